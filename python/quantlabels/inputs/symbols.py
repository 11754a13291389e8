"""One spelling for each symbol, across all the inputs."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection

# On the consolidated tape a small p, r or w marks a preferred share, a right or a new issue.
MARKED = re.compile(r"[A-Z]+[prw][A-Z]+|[A-Z]{2,}[prw]")


def clean_symbol(text: str) -> str:
    """A numeric id that passed through a float column is the same id."""
    return re.sub(r"^(\d+)\.0+$", r"\1", text.strip())


def spellings(
    texts: Collection[str], labelled: Collection[str], are_apart: Callable[[list[str]], bool]
) -> dict[str, str]:
    """A symbol is kept as written, unless it is written in several cases: then in capitals.

    An id that also occurs without its leading zeros is one id, unless `are_apart` finds that some
    file tells such texts apart. The inputs that are `labelled` decide whether it keeps them.
    """
    cleaned = {text: clean_symbol(text) for text in texts}
    forms = defaultdict(set)
    for symbol in cleaned.values():
        forms[_plain(symbol)].add(symbol)
    own = {*map(clean_symbol, labelled)}
    cases = {it: key for key, alike in forms.items() if len(alike) > 1 for it in alike}
    zeros = {
        it: max(forms[key], key=lambda form: (form in own, len(form)))
        for it, key in cases.items()
        if key.isdecimal() and key in forms[key] and len(forms[key]) == 2
    }
    if zeros and are_apart([text for text, it in cleaned.items() if it in zeros]):
        zeros = {}
    chosen = {it: key for it, key in cases.items() if not it.isdecimal()} | zeros
    return {text: chosen.get(it, it) for text, it in cleaned.items()}


def as_published(texts: Collection[str], published: Collection[str]) -> list[str]:
    """Each text as a finished study spells it, where neither has two symbols that it could mean."""
    cleaned = [clean_symbol(it) for it in texts]
    ours, theirs = Counter(map(_plain, published)), Counter(map(_plain, {*cleaned}))
    known = {_plain(it): it for it in published if ours[_plain(it)] == theirs[_plain(it)] == 1}
    return [known.get(_plain(it), it) for it in cleaned]


def _plain(symbol: str) -> str:
    if symbol.isdecimal():
        return symbol.lstrip("0")
    return symbol if MARKED.fullmatch(symbol) else symbol.upper()

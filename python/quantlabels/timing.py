"""What may be known when: the rules that a build and a published study both apply."""

import re
from collections.abc import Collection

from quantlabels.errors import Refusal

# Returns that may be the label itself, and prices, factors and end dates set with hindsight.
OUTCOMES = re.compile(
    r"(vendor_)?(ret|retx|ret_exc|ret_local|exret|mthretx?|dlretx?|dlstcd|dlprc|dlamt|in_universe)"
    r"|((log|ln|exc|excess|total|x)_?)?ret(urn)?(_?(log|excess|total))?"
    r"|.*adj(usted)?[_ .]?(open|high|low|close|price|prc|volume|factor)"
    r"|(open|high|low|close|price|prc|volume)_?adj(usted)?"
    r"|cf(adj|ret)|cfac(pr|shr)|(mth|dly)cumfac.*|.*end?dt"
    r"|.*(lead|fwd|forward|future|next).*|(vendor_)?delist.*|__.*",
    re.IGNORECASE,
)
BAR = re.compile(r"<?(open|high|low|close|volume|dividends)>?|<vol>", re.IGNORECASE)


def features(columns: Collection[str], firms_format: object) -> list[str]:
    """Those of a panel's columns whose names do not suggest hindsight. Yahoo restates a whole bar
    after each split, and so does a vendor whose only close is an adjusted one."""
    names = {it.lower().strip("<>") for it in columns}
    is_restated = str(firms_format).lower() == "yahoo"
    is_restated |= {"open", "adjusted_close"} <= names and "close" not in names
    return [
        it for it in columns if not (OUTCOMES.fullmatch(it) or (is_restated and BAR.fullmatch(it)))
    ]


def check_key(is_known_at: bool, return_timing: str | None, signal_timing: str | None) -> None:
    if return_timing == "paired" and not is_known_at and signal_timing != "paired":
        raise Refusal(
            "Under return_timing: paired a row's timestamp lies in its outcome, so a value dated "
            "by it may hold the label. Name the key known_at, to join each value by when it was "
            "known. But if these values were known by the row's decision_date, as predictions "
            "from X were, keep the key and set signal_timing: paired (--signal-timing paired)."
        )

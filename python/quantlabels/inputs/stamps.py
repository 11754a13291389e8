"""What a relation's rows depend on, in a form that two builds can compare."""

import hashlib
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

# Those that can change a value.
LIBRARIES = "duckdb numpy openpyxl pandas pyarrow pyreadstat scipy statsmodels"


class Piece(NamedTuple):
    """A part that bears only on the rows of some days, such as a file of the chain.

    One with a subject instead, such as a date's text, is what that subject means. Only files bring
    it or take it away, so it matters only if the subject comes to mean something else.
    """

    version: str
    first_day: str = ""
    last_day: str = ""
    subject: str = ""


class Stamp(NamedTuple):
    whole: str
    pieces: frozenset[Piece] = frozenset()


def fingerprint(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:24]


def identity(path: Path) -> list[int]:
    """The change time moves on every write, even one that keeps the size and restores mtime."""
    status = path.stat()
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino]


@cache
def code_version() -> str:
    code = [path.read_bytes() for path in sorted(Path(__file__).parents[1].rglob("*.py"))]
    return fingerprint(code, [version(it) for it in LIBRARIES.split()])

"""Find an input's files. A file is read, or passed over by name with a reason."""

import glob
import re
from collections.abc import Iterator
from pathlib import Path

from quantlabels.errors import Refusal

# What downloads and tools leave beside data. Any other file is read, or refused.
NOT_DATA = re.compile(
    r"([._]|~\$|readme|licen[cs]e).*|(manifest|metadata|condition|symbology)\.(json|csv)|.*~|thumbs\.db"
    r"|.*_\$folder\$"
    r"|.*\.(md|rst|pdf|docx?|html?|png|jpe?g|log|py|ipynb|r|do|sas|sql|sh|ya?ml|toml|ini"
    r"|crc|md5|sha\d*|checksum|lock|bak|tmp|part|crdownload)",
    re.IGNORECASE,
)
# A folder with one of these is a build's own output or scratch space.
OUR_FOLDERS = (".quantlabels.json", ".quantlabels.lock", "scratch.duckdb")
UNFINISHED = "_temporary"  # where Spark writes, until it commits


def find_files(name: str, location: str, *, only: str = "") -> tuple[list[Path], list[Path]]:
    """The files to read, and those passed over. `only` is the one suffix to take from a folder."""
    path = Path(location).expanduser()
    if path.is_file():
        return [path.absolute()], []
    matches = [path] if path.exists() else _matches(path)
    files = sorted({file.absolute() for match in matches for file in _walk(match)})
    wanted = [file for file in files if is_data(file.name) and file.name.lower().endswith(only)]
    if not wanted:
        raise Refusal(f"{name}: no {only or 'data'} file at {path.absolute()}. Check the path.")
    return wanted, sorted({*files} - {*wanted})


def is_data(name: str) -> bool:
    # A leading underscore marks Spark's own files, but also some vendors' indices: _SPX.csv.
    return not NOT_DATA.fullmatch(name.lstrip("_") if "." in name else name)


def _matches(pattern: Path) -> Iterator[Path]:
    """A wildcard enters no folder that a walk would not."""
    named = next((it for it in pattern.parents if it.is_dir()), Path())
    for match in map(Path, glob.glob(str(pattern), recursive=True)):  # noqa: PTH207
        entered = [match, *match.parents][: len(match.parts) - len(named.parts)]
        if not any(it.name == UNFINISHED or _is_ours(it) for it in entered):
            yield match


def _is_ours(folder: Path) -> bool:
    return any((folder / it).exists() for it in OUR_FOLDERS)


def _walk(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    if (path / "_delta_log").is_dir():
        raise Refusal(
            f"{path} is a Delta table, whose files also hold deleted rows. Export it to Parquet."
        )
    for inside in path.iterdir():
        if inside.name.startswith(".") or inside.name == UNFINISHED:
            yield inside
        elif not _is_ours(inside):
            yield from _walk(inside)

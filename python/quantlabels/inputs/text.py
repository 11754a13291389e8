"""Delimited text: where its header is, whether each row is whole, and what its columns hold."""

import csv
import gzip
import itertools
import mmap
import re
import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from quantlabels.errors import Refusal
from quantlabels.inputs import numbers
from quantlabels.inputs.columns import Layout
from quantlabels.inputs.formats import Member
from quantlabels.inputs.table import Table, folder_keys, folder_value
from quantlabels.sql import file_list, identifier, literal

SEPARATORS = ",;\t|"
HEAD_LINES = 200
EXCEL_ERROR = "#(DIV/0|VALUE|NUM|REF)!"
# What a column of a file holds is the union of these bits over its values.
WHOLE, FRACTION, DATE, OTHER = 1, 2, 4, 8


class Dialect(NamedTuple):
    """All of it comes from one file, so that no file is read differently beside others."""

    skip: int
    separator: str
    names: tuple[str, ...]
    keys: tuple[str, ...]
    ids: frozenset[str]
    blank: frozenset[str]  # those of our columns that have no value in the first lines
    decimal_mark: str | None
    may_quote: bool
    is_gzip: bool


def read_dialect(name: Path, path: Path, layouts: list[Layout], mark: str | None) -> Dialect:
    is_gzip = path.suffix.lower() == ".gz"
    with (gzip.open if is_gzip else open)(path, "rt", encoding="utf-8-sig") as file:
        lines = list(itertools.islice(file, HEAD_LINES))
    if not (head := "".join(lines)).strip():
        raise Refusal("the file is empty. Download it again, or remove it.")
    if "\0" in head:
        raise UnicodeError
    skip = _header_line(lines, layouts)
    separator, names = _split(lines[skip])
    seen = [name.casefold() for name in names]
    unique = tuple(
        name if name and seen.index(name.casefold()) == n else f"__unnamed_{n}"
        for n, name in enumerate(names)
    )
    found = {theirs for layout in layouts for theirs in layout.match(names, "number").values()}
    rows = list(csv.reader(lines[skip + 1 :], delimiter=separator))
    ours = (it for row in rows for name, it in zip(names, row, strict=False) if name in found)
    mark = mark or numbers.decimal_mark(ours) or numbers.decimal_mark(itertools.chain(*rows))
    keys = folder_keys(name, unique, layouts)
    ids = frozenset(
        it for layout in layouts for it in layout.match([*unique, *keys], "name").values()
    )
    filled = {name for row in rows for name, it in zip(names, row, strict=False) if it.strip()}
    blank = frozenset(it for layout in layouts for it in layout.match(names).values()) - filled
    may_quote = is_gzip or _has_quote(path)
    return Dialect(skip, separator, unique, keys, ids, blank, mark, may_quote, is_gzip)


def _split(line: str) -> tuple[str, list[str]]:
    separator = max(SEPARATORS, key=line.count)
    return separator, [name.strip() for name in next(csv.reader([line], delimiter=separator))]


def _header_line(lines: list[str], layouts: list[Layout]) -> int:
    """The line with most of our columns, or else the first that is as long as the rows."""
    scores, rows = [], []
    for number, line in enumerate(lines):
        rows.append(names := _split(line)[1])
        matches = [(layout, layout.match(names)) for layout in layouts]
        if any(not layout.missing(found) for layout, found in matches):
            return number
        scores.append(max(len(found) for _, found in matches))
    if max(scores) > 1:
        return scores.index(max(scores))
    widths = [sum(map(bool, names)) for names in rows]
    usual = statistics.median_low(widths)
    return next(number for number, width in enumerate(widths) if width >= usual * 0.75)


def _has_quote(path: Path) -> bool:
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        return data.find(b'"') >= 0


def read_text(
    database: DuckDBPyConnection, members: list[Member], dialect: Dialect, untyped: Sequence[str]
) -> Iterator[tuple[list[Member], Table]]:
    """The files as tables. Each `untyped` column gets the type that it has in that file."""
    alike = {(OTHER,) * len(untyped): members}
    if untyped:
        kinds = ", ".join(f"bit_or({_kind(identifier(it), dialect)})" for it in untyped)
        query = f"select __file, [{kinds}] from ({_rows(members, dialect)}) group by __file"
        found, alike = dict(database.execute(query).fetchall()), defaultdict(list)
        for member in members:
            alike[tuple(found.get(str(member.name), [0] * len(untyped)))].append(member)
    for bits, files in alike.items():
        typed = [
            f"{_typed(name, kind, dialect)} as {identifier(name)}"
            for name, kind in zip(untyped, bits, strict=True)
        ]
        columns = f"* replace ({', '.join(typed)})" if typed else "*"
        yield files, Table.of(database, f"select {columns} from ({_rows(files, dialect)})")


def _rows(members: list[Member], dialect: Dialect) -> str:
    """Strict mode refuses mixed line ends, and drops rows after a stray quote, so it is off: an
    empty field is then '', an absent one is NULL, and one too many lands in __surplus."""
    types = dict.fromkeys([*dialect.names, "__surplus"], "VARCHAR")
    reader = (
        f"read_csv({file_list(*(it.path for it in members if it.path))}, skip = {dialect.skip},"
        f" delim = {literal(dialect.separator)}, columns = {literal(types)}, header = true,"
        " quote = '\"', escape = '\"', auto_detect = false, strict_mode = false,"
        " null_padding = true, nullstr = chr(1), hive_partitioning = false,"
        f" compression = {literal('gzip' if dialect.is_gzip else 'none')},"
        f" parallel = {not dialect.may_quote})"
    )
    fields = [f"line.{identifier(name)}" for name in dialect.names]
    is_filled = "case " + " ".join(f"when trim({it}) <> '' then true" for it in fields) + " end"
    columns = [
        f"{literal([str(it.name) for it in members])}[file_index::integer + 1] as __file",
        f"case when {is_filled} then {_misread(fields, dialect)} end as __misread",
        *fields,
        *(f"if({is_filled}, {folder_value(it)}, null) as {identifier(it)}" for it in dialect.keys),
    ]
    return f"select {', '.join(columns)} from {reader} as line"


def _misread(fields: list[str], dialect: Dialect) -> str:
    """A field may hold a line break, but not a line with a row's fields, a date and a number."""
    separator, gaps = re.escape(dialect.separator), len(fields) - 1
    field = rf"[^\r\n{separator}]*"
    whole_row = rf"[\r\n]({field}{separator}){{{gaps}}}"
    numbered = (
        rf"[\r\n][^\r\n]*\d{field}{separator}[^\r\n]*(\d|{separator}{separator}|{separator}$)"
    )
    swallows = (
        f"(contains({it}, chr(10)) or contains({it}, chr(13))) and regexp_matches({it}, "
        f"{literal(whole_row)}) and regexp_matches({it}, {literal(numbered)})"
        for it in fields
    )
    stray = "".join(
        f" when {it} then 'a stray quote (\") that swallows the rows after it,'"
        for it in (swallows if dialect.may_quote else ())
    )
    last = [it for it in fields if "__unnamed_" not in it][-1]
    return (
        f"case{stray} when {last} is null then 'fewer fields than the header, as in a truncated "
        "file or after a stray quote,' when trim(__surplus) <> '' then 'more fields than the "
        "header' end"
    )


def _kind(text: str, dialect: Dialect) -> str:
    """A code with a leading zero is not a number."""
    return rf"""case
        when {numbers.parse_number(text, dialect.decimal_mark)} is not null then case
            when {text} like '0.%' or {text} like '-0.%' then {FRACTION}
            when regexp_matches({text}, '^\s*0\d|^\s*\d{{20}}|^\s*\d+[eE]\d+\s*$') then {OTHER}
            when try_cast({text} as bigint)::varchar = trim({text}) then {WHOLE}
            else {FRACTION} end
        when {numbers.is_blank(text, EXCEL_ERROR)} then 0
        when try_cast({text} as date)::varchar = trim({text}) then {DATE}
        else {OTHER} end"""


def _typed(name: str, kind: int, dialect: Dialect) -> str:
    text = identifier(name)
    if name in dialect.ids and kind != WHOLE:  # NA is a ticker, and 10001.10 is not 10001.1
        kind = OTHER
    if kind in (FRACTION, WHOLE | FRACTION):
        return numbers.parse_number(text, dialect.decimal_mark)
    if kind in (WHOLE, DATE):
        return f"try_cast({text} as {'bigint' if kind == WHOLE else 'date'})"
    return f"nullif(trim({text}), '')" if kind else "null"

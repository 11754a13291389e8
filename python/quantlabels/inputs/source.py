"""One input, from its parsed tables to a view with sound keys, counting each row left out."""

import re
import uuid
from collections import Counter
from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import NamedTuple

import pyarrow

from quantlabels.errors import Refusal
from quantlabels.inputs.closures import displaced_expirations
from quantlabels.inputs.columns import KEYS
from quantlabels.inputs.days import Lookup, read_days
from quantlabels.inputs.reader import Reader
from quantlabels.inputs.repeats import merge_repeats
from quantlabels.inputs.snapshots import snapshot
from quantlabels.inputs.stamps import Piece, Stamp, fingerprint
from quantlabels.inputs.symbols import clean_symbol
from quantlabels.inputs.table import Table, describe_rows, in_common_types, union
from quantlabels.sql import (
    column_types,
    create_table,
    fetch_column,
    identifier,
    is_numeric,
    literal,
)

RIGHTS = dict.fromkeys(["C", "CE", "CALL", "CALLS"], "C")
RIGHTS |= dict.fromkeys(["P", "PE", "PUT", "PUTS"], "P")
NAME_AN_OPTION = ("strike", "call_put", "contract")
ADVICE = {
    "call_put": "It must be C, P, call or put.",
    "symbol": "Fill it in.",
    "strike": "It must be a number.",
    "contract": "It must be an OCC symbol, such as AAPL240119C00150000.",
    "time": "For snapshot_time it must hold a time of day: map time in chain_columns.",
}
DATES = "It must be a date such as 2011-01-03, 20110103 or 1/3/2011 (see date_order)."


class Span(NamedTuple):
    file: str
    query: str  # a fingerprint of the SQL that reads it, whichever other files that reads
    first_day: date
    last_day: date


class Source:
    """`create_view` waits until all inputs' symbols are known, so that they are spelt alike."""

    def __init__(self, reader: Reader, tables: list[Table], indices: Mapping[str, str]) -> None:
        self.database, self.settings = reader.database, reader.settings
        self.layout = layout = reader.layouts[0]
        self.name, self.place = layout.input, getattr(self.settings, layout.input)
        self.id_types, self.identities = reader.id_types, reader.identities
        self.reading = reader.cache.reading
        self.left_out: Counter[str] = Counter()
        tables = [self._named(self._keyed(table), indices) for table in tables]
        self.tables = in_common_types(tables, besides=layout.columns)
        self.symbols = {
            it for table in self.tables for it in table.distinct(self.database, "symbol")
        }
        # A column that is blank throughout is an absent one.
        present = {
            name.casefold(): name
            for table in self.tables
            for name in table.columns
            if name not in layout.columns
            or self._has_value(table, name)
            or (name == "ret" and "adjusted_close" not in table.types)
        }
        self.columns = list(present.values())

    @property
    def id_type(self) -> str:
        """The type that the symbols came in. In text, they are numbers if they all read as such."""
        if not all(re.fullmatch(r"0|[1-9]\d{0,17}", clean_symbol(it)) for it in self.symbols):
            return "VARCHAR"
        kinds = self.id_types or {"BIGINT"}
        return min(kinds) if len(kinds) == 1 and is_numeric(min(kinds)) else "VARCHAR"

    def lacking(self) -> dict[str, str]:
        """Each of our columns that only some files have, and the first file that does not."""
        optional = {*self.columns} & self.layout.columns.keys() - {"contract", "root", "__time"}
        files = {
            name: file
            for table in reversed(self.tables)
            if (absent := optional - table.types.keys())
            for file in fetch_column(self.database, f"select min(__file) from {table.sql}")
            for name in sorted(absent)
            if file
        }
        for name in sorted(files.keys() & {"ret", "in_universe"}):
            raise Refusal(
                f"{self.name}: {files[name]} has no {name}, and other files do. Give it in every "
                f"file, fill it in with {self.name}_sql, or ignore it: {self.name}_columns: "
                f"{{{name}: null}}."
            )
        return files

    def all_have_one_of(self, names: set[str]) -> bool:
        return all(names & {*self.columns} & table.types.keys() for table in self.tables)

    def tells_apart(self, symbols: list[str]) -> bool:
        """Whether some file has, on one date, two of these that differ only by leading zeros."""
        group = f"__file, {KEYS[self.name][0]}, try_cast(symbol as double)"
        rows = f"where symbol in {literal(symbols)} group by {group}"
        return any(
            self._any(f"(select count(distinct symbol) as n from {table.sql} {rows})", "n > 1")
            for table in self.tables
        )

    def create_view(self, spellings: Mapping[str, str]) -> None:
        """Create `input.<name>`, with NULL for each of our columns that the files lack."""
        self.tables, days = read_days(self.database, self.tables, self.layout, self.settings)
        parts, meanings = [], set()
        for number, (table, stamps) in enumerate(zip(self.tables, days, strict=True)):
            lookups = {"symbol": {it: spellings[it] or None for it in self.symbols}, **stamps}
            if "call_put" in table.types and not self.layout.is_wide:
                texts = [
                    "C",
                    "P",
                    *table.distinct(self.database, "call_put", "call_put not in ('C', 'P')"),
                ]
                lookups["call_put"] = {it: RIGHTS.get(it.strip().upper()) for it in texts}
            self._check_keys(table, lookups)
            parts.append(self._looked_up(table, lookups, f"input.{self.name}_{number}"))
            meanings |= {(number, name, *it) for name in lookups for it in lookups[name].items()}
        self.meanings = meanings
        values = self.layout.nulls | {name: identifier(name) for name in self.columns}
        columns = ", ".join(f"{value} as {identifier(name)}" for name, value in values.items())
        query = f"select {columns} from ({union(parts)})"
        self.spans = [span for part in parts for span in self._spans(part)]
        if not self.spans:
            cause = f" after {self.name}_sql" * bool(getattr(self.settings, f"{self.name}_sql", ""))
            raise Refusal(f"{self.name}: {self.place} has no data rows{cause}. Check the file.")
        # The chain's duplicates are too many to look for here: the scans that use it find them.
        rows = query
        if self.name != "chain":
            rows = merge_repeats(self.database, query, self.layout, self.place)
        elif self.settings.snapshot_time:
            is_sparse = self.layout.implies.get("snapshot") == "latest"
            rows = snapshot(self.database, query, self.settings, is_sparse)
        if rows != query:
            reason = "other_snapshot" if self.name == "chain" else "repeated"
            self.left_out[reason] = self._count(f"({query})") - self._count(f"({rows})")
        self.displaced = self._displaced(rows)
        if self.displaced:
            self.left_out["closure"] = self._count(f"({rows})", self.displaced)
            rows = f"from ({rows}) where not ({self.displaced})"
        self.database.execute(f"create view input.{self.name} as {rows}")

    def stamp(self) -> Stamp:
        """Each file is a piece, so that a change to one bears only on its days."""
        if getattr(self.settings, f"{self.name}_sql", None):
            return Stamp(uuid.uuid4().hex)  # a query may read anything
        pieces = set()
        for name, query, first, last in self.spans:
            file = next(it for it in (Path(name), *Path(name).parents) if it in self.identities)
            version = fingerprint(name, self.identities[file], query)
            pieces.add(Piece(version, str(first), str(last)))
        pieces |= {
            Piece(fingerprint(meaning), subject=fingerprint(self.name, text))
            for *text, meaning in self.meanings
        }
        types = column_types(self.database, f"input.{self.name}")
        columns = sorted(self.columns), sorted(types.items())
        times = self.settings.snapshot_time, self.settings.calendar  # a half day has its own
        whole = fingerprint(columns, self.reading, times, self.displaced)
        return Stamp(whole, frozenset(pieces))

    def _displaced(self, rows: str) -> str | None:
        if self.name != "chain":
            return None
        days = [day for span in self.spans for day in (span.first_day, span.last_day)]
        calendar = self.settings.calendar
        return displaced_expirations(self.database, rows, calendar, min(days), max(days))

    def _spans(self, rows: str) -> list[Span]:
        day = KEYS[self.name][0]
        query = fingerprint(rows)
        spans = f"select __file, '{query}', min({day}), max({day}) from {rows} group by __file"
        return [Span(*it) for it in self.database.execute(spans).fetchall()]

    def _keyed(self, table: Table) -> Table:
        """Without the rows that are blank, or are not options."""
        reasons = {"blank": [name for name in self.layout.columns if name in table.types]}
        if "call_put" in table.types:
            reasons["not_an_option"] = [name for name in NAME_AN_OPTION if name in table.types]
        for reason, columns in reasons.items():
            is_out = " and ".join(self._is_blank(table, name) for name in columns)
            if count := self._count(table.sql, is_out):
                self.left_out[reason] += count
                table = Table(f"(from {table.sql} where not ({is_out}))", table.types)
        return table

    def _named(self, table: Table, indices: Mapping[str, str]) -> Table:
        """Without symbols of its own, a table takes the var's, or else its contracts' roots."""
        if "symbol" in table.types and self._has_value(table, "symbol"):
            return table
        symbol = literal(self.layout.symbol)
        if "root" in table.types:
            own = r"regexp_replace(root, '^([A-Z]+)\d$', '\1')"  # an adjusted root gains a digit
            symbol = f"coalesce({symbol}, (map {literal(indices)})[root], {own})"
        rest = "columns(lambda name: name <> 'symbol')"
        return Table.of(self.database, f"select {rest}, {symbol}::varchar symbol from {table.sql}")

    def _check_keys(self, table: Table, lookups: Mapping[str, Lookup]) -> None:
        faults = {"contract": "contract is not null"} if "contract" in table.types else {}
        for name in dict.fromkeys([*KEYS[self.name], *lookups]):
            unknown = [text for text, value in lookups.get(name, {}).items() if value is None]
            faults[name] = self._is_blank(table, name) if name == "strike" else f"{name} is null"
            faults[name] += f" or {name}::varchar in {literal(unknown[:100])}" if unknown else ""
        for name, condition in faults.items():
            fault = f"'column {name} has ' || coalesce(nullif({name}::varchar, ''), 'no value')"
            if rows := describe_rows(self.database, table.sql, condition, KEYS[self.name], fault):
                raise Refusal(
                    f"{self.name}: rows without a usable {name}:\n{rows}\n"
                    f"{ADVICE.get(name, DATES)} Correct or remove these rows"
                    + (
                        "."
                        if self.name in ("signals", "rates")
                        else f", or do so in {self.name}_sql."
                    )
                )

    def _looked_up(self, table: Table, lookups: Mapping[str, Lookup], prefix: str) -> str:
        values = {name: f"file.{identifier(name)}" for name in [*table.columns, "__file"]}
        joins = ""
        for name, lookup in lookups.items():
            is_date = self.layout.columns[name].kind == "date"
            if is_date or any(text != value for text, value in lookup.items()):
                meanings = pyarrow.array(lookup.values(), pyarrow.date32() if is_date else "string")
                texts = pyarrow.array(lookup, "string")
                create_table(
                    self.database, it := f"{prefix}_{name}", {"text": texts, "value": meanings}
                )
                key = f"{it}.text::{table.types[name]}" if lookup else "null"
                joins += f" left join {it} on {values[name]} = {key}"
                values[name] = f"{it}.value"
        columns = ", ".join(f"{value} as {identifier(name)}" for name, value in values.items())
        return f"(select {columns} from {table.sql} as file{joins})"

    def _is_blank(self, table: Table, name: str) -> str:
        column, kind = identifier(name), table.types[name]
        empty = {
            "DOUBLE": f" or isnan({column})",
            "VARCHAR": f" or {column} < '!' and trim({column}) = ''",
        }
        return f"({column} is null{empty.get(kind, '')})"

    def _has_value(self, table: Table, name: str) -> bool:
        return self._any(table.sql, f"not {self._is_blank(table, name)}")

    def _any(self, relation: str, condition: str) -> bool:
        return bool(
            fetch_column(self.database, f"select 1 from {relation} where {condition} limit 1")
        )

    def _count(self, relation: str, condition: str = "true") -> int:
        [count] = fetch_column(self.database, f"select count(*) from {relation} where {condition}")
        return int(count)

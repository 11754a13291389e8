"""An input's files as parsed tables. Parquet is read in place, and anything else from the cache."""

import csv
import errno
import lzma
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow.parquet
from duckdb import DuckDBPyConnection

from quantlabels.errors import Refusal
from quantlabels.inputs import formats, text
from quantlabels.inputs.cache import Cache, Entry, new_batch
from quantlabels.inputs.columns import KEYS, Layout, fit, fold
from quantlabels.inputs.formats import PARQUET, Member
from quantlabels.inputs.parse import other_columns, parse_table
from quantlabels.inputs.stamps import fingerprint, identity
from quantlabels.inputs.table import (
    Table,
    describe_rows,
    folder_keys,
    in_common_types,
    parquet_columns,
    union,
)
from quantlabels.settings import Settings
from quantlabels.sql import fetch_column, file_list, literal, parquet_file, write_parquet

DAMAGE = (
    *(OSError, EOFError, ValueError, KeyError, RuntimeError, csv.Error, zlib.error),
    *(lzma.LZMAError, zipfile.BadZipFile, pyarrow.ArrowException),
)


class Reader:
    def __init__(
        self, database: DuckDBPyConnection, layouts: list[Layout], settings: Settings, cache: Path
    ) -> None:
        self.database, self.layouts, self.settings = database, layouts, settings
        self.name = layouts[0].input
        self.query: str | None = getattr(settings, f"{self.name}_sql", None)
        reading: list[object] = [
            layouts,
            settings.decimal_mark,
            not self.query,
            not settings.snapshot_time,
        ]
        reading.append(list(settings.signals_columns) if self.name == "signals" else None)
        self.cache = Cache(cache / self.name, reading)
        self.id_types: set[str] = set()  # of the symbols in files that have types
        # Each file's rows. None for one that was passed over.
        self.counts: dict[str, int | None] = {}

    def read(self, paths: list[Path]) -> list[Table]:
        self.identities = {path: identity(path) for path in paths}  # as they were before reading
        in_place = [path for path in paths if PARQUET.fullmatch(path.name)]
        as_one = self.name == "signals"  # whether a column is a signal depends on all its rows
        entries = self.cache.entries(sorted({*paths} - {*in_place}), self._parse, as_one)
        self.counts = {it["name"]: it["n_rows"] if it["batch"] else None for it in entries}
        self.id_types.clear()
        tables = [*self._in_place(in_place), *self._cached(entries)]
        if not tables:
            raise Refusal(
                f"{self.name}: {paths[0]} has no table with any of our columns. Map them in "
                f"{self.name}_columns, or make them in {self.name}_sql, which can unnest JSON."
            )
        if self.query:
            tables = [self._recoded(tables)]
        return [it if "__problem" in it.types else self._ours(it) for it in tables]

    def _ours(self, table: Table, dialect: text.Dialect | None = None) -> Table:
        try:
            layout = fit(table.columns, self.layouts)
        except Refusal as refusal:
            files = fetch_column(self.database, f"select __file from {table.sql} limit 1")
            place = next(iter(files), getattr(self.settings, self.name))
            raise Refusal(f"{self.name}: {place}: {refusal}") from None
        self.id_types.add(table.types.get(layout.match(table.columns).get("symbol", ""), "VARCHAR"))
        return parse_table(self.database, table, layout, self.settings, dialect)

    def _in_place(self, paths: list[Path]) -> Iterator[Table]:
        """Types come from each file, never from the first, so a later 52.5 is not read as 52."""
        alike = defaultdict(list)
        for path in paths:
            with self._opening(path):
                file = pyarrow.parquet.ParquetFile(path)
                schema = file.schema_arrow
                self.counts[str(path)] = file.metadata.num_rows
                keys = folder_keys(path, schema.names, self.layouts)
                alike[schema.remove_metadata(), keys].append(path)
        for (schema, keys), members in alike.items():
            files = f"{file_list(*members)}, filename = '__file', hive_partitioning = false"
            columns = parquet_columns(schema, keys, self.layouts[0])
            yield self._as_view(f"select {columns} from read_parquet({files})", schema, keys)

    def _cached(self, entries: list[Entry]) -> Iterator[Table]:
        """A batch may also hold the rows of files that have since changed or gone."""
        batches = defaultdict(list)
        alike: dict[object, dict[str, list[Path]]] = defaultdict(lambda: defaultdict(list))
        for entry in (it for it in entries if it["batch"]):
            batches[self.cache.folder / str(entry["batch"])].append(entry)
        for path, members in batches.items():
            file = pyarrow.parquet.ParquetFile(path)
            is_whole = file.metadata.num_rows == sum(it["n_rows"] for it in members)
            rows = "true" if is_whole else f"__file in {literal([it['name'] for it in members])}"
            alike[file.schema_arrow.remove_metadata()][rows].append(path)
        for schema, parts in alike.items():
            reads = (f"(from {parquet_file(*paths)} where {rows})" for rows, paths in parts.items())
            yield self._as_view(union(reads), schema)

    def _as_view(self, query: str, schema: pyarrow.Schema, keys: object = None) -> Table:
        """Named after the files' layout, so that the SQL over it is the same whichever they are."""
        view = f"input.{self.name}_{fingerprint(schema.serialize().to_pybytes(), keys)}"
        self.database.execute(f"create view {view} as {query}")
        return Table.of(self.database, f"from {view}")

    def _recoded(self, tables: list[Table]) -> Table:
        """The user's query, over all the files as one relation."""
        rows = Table.of(self.database, union(it.sql for it in in_common_types(tables)))
        if "__misread" in rows.types:
            refuse_faults(self.database, self.name, rows, "__misread")
        is_taken = "filename" in map(fold, rows.columns)
        shown = f"columns(lambda name: name in {literal(rows.columns)})"
        shown += "" if is_taken else ", __file as filename"
        files = f"with files as not materialized (select {shown} from {rows.sql})"
        result = Table.of(self.database, f"{files} from (\n{self.query}\n)")
        named = "* exclude (filename), filename"
        if is_taken or "filename" not in result.types:
            named = "*, " + literal(f"{getattr(self.settings, self.name)}, after {self.name}_sql")
        return Table.of(self.database, f"select {named} as __file from {result.sql}")

    def _parse(self, paths: list[Path], draft: Path) -> dict[Path, list[Entry]]:
        entries: dict[Path, list[Entry]] = {path: [] for path in paths}
        origins: dict[str, Path] = {}
        dialects = defaultdict(list)

        def write(table: Table, members: list[Member]) -> None:
            batch = new_batch(draft)
            write_parquet(self.database, table.sql, batch)
            count = f"select __file, count(*) from {parquet_file(batch)} group by __file"
            counts = dict(self.database.execute(count).fetchall())
            for name in (str(it.name) for it in members):
                entry = Entry(name=name, batch=batch.name, n_rows=counts.get(name, 0))
                entries[origins[name]].append(entry)

        for path in paths:
            with self._opening(path):
                mark = self.settings.decimal_mark or "."
                for member in formats.unpack(self.database, path, path, draft, mark):
                    origins[str(member.name)] = path
                    match self._look_at(member):
                        case Table() as table:
                            write(table, [member])
                        case text.Dialect() as dialect:
                            dialects[dialect].append(member)
                        case None:
                            entries[path].append(Entry(name=str(member.name), batch=None, n_rows=0))
        for dialect, members in dialects.items():
            header = [*dialect.names, *dialect.keys]
            with self._opening(members[0].name):
                layout = None if self.query else fit(header, self.layouts)
            untyped = list(other_columns(header, layout).values()) if layout else header
            for files, table in text.read_text(self.database, members, dialect, untyped):
                write(self._ours(table, dialect) if layout else table, files)
        return entries

    def _look_at(self, member: Member) -> Table | text.Dialect | None:
        """How to read a member, or None if it is not data."""
        if member.path is None:
            return None
        found: Table | text.Dialect
        if PARQUET.fullmatch(member.path.name):
            schema = pyarrow.parquet.read_schema(member.path)
            header = schema.names
            keys = folder_keys(member.name, header, self.layouts)
            columns = parquet_columns(schema, keys, self.layouts[0])
            rows = (
                f"select *, {literal(str(member.name))} as __file from {parquet_file(member.path)}"
            )
            found = Table.of(self.database, f"select {columns} from ({rows})")
        else:
            mark = self.settings.decimal_mark
            found = text.read_dialect(member.name, member.path, self.layouts, mark)
            header = found.names
        is_notes = member.may_be_notes and not any(it.match(header) for it in self.layouts)
        return None if is_notes and not self.query else found

    @contextmanager
    def _opening(self, path: Path) -> Iterator[None]:
        try:
            if path.is_file() and not path.stat().st_size:
                raise Refusal("the file is empty. Download it again, or remove it.")
            yield
        except UnicodeError:
            raise Refusal(
                f"{self.name}: {path}: not UTF-8 text, nor a format that its name says. Save it as "
                f"CSV in UTF-8 or as Parquet, or give {self.name} a glob that leaves it out."
            ) from None
        except DAMAGE as error:
            if getattr(error, "errno", None) in (errno.ENOSPC, errno.EFBIG):
                raise
            problem = f"cannot be read ({error}). If it is truncated, download it again."
            raise Refusal(f"{self.name}: {path}: {problem}") from None
        except Refusal as refusal:
            raise Refusal(f"{self.name}: {path}: {refusal}") from None


def refuse_faults(database: DuckDBPyConnection, name: str, table: Table, column: str) -> None:
    if rows := describe_rows(database, table.sql, f"{column} is not null", KEYS[name], column):
        raise Refusal(
            f"{name}: rows that cannot be read:\n{rows}\nCorrect or remove them."
            + " If numbers have a decimal comma or thousands separators, set decimal_mark to ',' "
            "or '.'." * bool(re.search(r"\d[.,]\d+, not a number", rows))
        )

"""Which models a build keeps from the last one, and which days a scan of the chain reads again.

A table's comment records what it was built from. Whatever replaces the table loses the comment,
so a record can never describe other rows.
"""

import json
import re
import uuid
from collections.abc import Iterable, Iterator
from typing import Any

from duckdb import DuckDBPyConnection

from quantlabels.inputs.schema import Inputs
from quantlabels.inputs.stamps import Piece, Stamp, code_version, fingerprint, identity
from quantlabels.publish.database import Node
from quantlabels.sql import column_types, fetch_column, fetch_rows, identifier, literal

# Code that reads a file, the clock, or an input without source(), depends on more than its parents.
IMPURE = re.compile(
    r"\b(read_\w+|\w+_scan|glob|query\w*|now|today|random|getenv|open|load(txt)?)\s*\("
    r"|uuid|current_[dt]|localtime|\b(from|join)\s+input\."
    r"|\.(csv|tsv|txt|parquet|json|jsonl|ndjson|xlsx|gz|zst|duckdb)\b",
    re.IGNORECASE,
)
FEW_ROWS = 20_000
ALL_FILES = frozenset([Piece("all")])  # for a table that has no range of days to redo


class Reuse:
    def __init__(self, nodes: list[Node], inputs: Inputs, attached: Iterable[str] = ()) -> None:
        """`attached` names the user's own databases, whose changes cannot be followed."""
        self.nodes = {node["unique_id"]: node for node in nodes}
        self.stamps = {f"source.quantlabels.input.{name}": it for name, it in inputs.stamps.items()}
        self.settings, self.columns = inputs.values, inputs.columns
        self.identities = inputs.identities
        self.attached = {word for it in attached for word in re.findall(r"\w+", it.lower())}
        # Another start hook could define anything that a model reads.
        self.has_other_hooks = sum("on-run-start" in it.get("tags", ()) for it in nodes) > 1
        self.pending: dict[str, Stamp] = {}

    def plan(self, database: DuckDBPyConnection, node: str, sql: str, is_forced: bool) -> str:
        """`keep`; `create`, once the old table is dropped; or a condition for the rows to redo."""
        model, wanted = self.nodes[node], self._inputs(database, node, sql)
        if wanted.pieces and model["config"]["materialized"] != "incremental_scan":
            wanted = Stamp(_as_one(wanted), ALL_FILES)
        self.pending[node] = wanted
        found = self._look_up(database, node)
        record = {} if is_forced else _record(found)
        if record.get("whole") == wanted.whole:
            before = {Piece(*it) for it in record["pieces"]}
            reread = {it.subject for it in wanted.pieces - before if it.subject}
            changed = [
                it
                for it in before ^ wanted.pieces
                if not it.subject or (it in before and it.subject in reread)
            ]
            if not changed:
                return "keep"
            if all(it.first_day for it in changed):
                database.execute(f"comment on table {model['relation_name']} is null")
                first = min(it.first_day for it in changed)
                last = max(it.last_day for it in changed)
                return f"timestamp between date {literal(first)} and date {literal(last)}"
        if found:
            database.execute(f"drop {'view' if found['sql'] else 'table'} {model['relation_name']}")
        return "create"

    def record(self, database: DuckDBPyConnection, node: str) -> None:
        """Call it once the table is committed."""
        whole, pieces = self.pending.pop(node)
        files = self.identities.items() if pieces else ()
        if not all(path.exists() and identity(path) == before for path, before in files):
            return  # it read files, and they have changed meanwhile
        text = json.dumps({"built": uuid.uuid4().hex, "whole": whole, "pieces": sorted(pieces)})
        database.execute(f"comment on table {self.nodes[node]['relation_name']} is {literal(text)}")

    def version(self, database: DuckDBPyConnection, node: str) -> str:
        """Changes whenever the rows of a finished node may have."""
        return _as_one(self._stamp(database, node))

    def _inputs(self, database: DuckDBPyConnection, node: str, sql: str) -> Stamp:
        """A query's text, the settings and columns that it asks about, and its parents."""
        config = self.nodes[node]["config"]
        has_hooks = self.has_other_hooks or config.get("pre-hook") or config.get("post-hook")
        asked = {*re.findall(r"\bsetting\W*\(\s*(?:'(\w+)'\s*\))?", sql.lower())}
        is_impure = IMPURE.search(sql) or self.attached & {*re.findall(r"\w+", sql.lower())}
        parents = [self._stamp(database, it) for it in sorted({*self._parents(node)})]
        whole = fingerprint(
            sql,
            code_version(),
            {name: self.settings.get(name) for name in sorted(asked)},
            [it for it in self.columns if f"'{it.split('.')[0]}." in sql],
            [it.whole for it in parents],
            uuid.uuid4() if is_impure or has_hooks or "" in asked else None,
        )
        return Stamp(whole, frozenset().union(*(it.pieces for it in parents)))

    def _parents(self, node: str) -> Iterator[str]:
        for parent in self.nodes[node].get("depends_on", {}).get("nodes", []):
            if self.nodes[parent]["config"].get("materialized") == "ephemeral":
                yield from self._parents(parent)
            else:
                yield parent

    def _stamp(self, database: DuckDBPyConnection, node: str) -> Stamp:
        if node not in self.stamps:
            self.stamps[node] = self._identify(database, node)
        return self.stamps[node]

    def _identify(self, database: DuckDBPyConnection, node: str) -> Stamp:
        """A view is known by its query, a large table by its build, and any other by its rows."""
        found, table = self._look_up(database, node), self.nodes[node]["relation_name"]
        span = self.nodes[node]["config"].get("meta", {}).get("rows_span")
        if not found:
            return Stamp(uuid.uuid4().hex)
        if found["sql"]:
            return self._inputs(database, node, found["sql"])
        if not span and found["n_rows"] > FEW_ROWS and _record(found):
            return Stamp(_record(found)["built"])
        types = column_types(database, table)
        content = "sum(hash(md5_number(__row::varchar)))::varchar"
        if not span:
            rows = fetch_column(database, f"select {content} from {table} as __row")
            return Stamp(fingerprint(types, rows))
        first, last = map(identifier, span)
        pieces = database.execute(
            f"select {content}, {first}::varchar, max({last})::varchar"
            f" from {table} as __row group by {first}"
        ).fetchall()
        return Stamp(fingerprint(types), frozenset(Piece(*it) for it in pieces))

    def _look_up(self, database: DuckDBPyConnection, node: str) -> dict[str, Any] | None:
        it = self.nodes[node]
        place = f"database_name = {literal(it['database'])}"
        place += f" and schema_name = {literal(it['schema'])}"
        name = literal(it.get("alias") or it["identifier"])
        for kind, columns in (("table", "estimated_size as n_rows, null"), ("view", "sql")):
            query = f"select comment, {columns} as sql from duckdb_{kind}s()"
            query += f" where {place} and lower({kind}_name) = lower({name})"
            if rows := fetch_rows(database, query):
                return rows[0]
        return None


def _as_one(stamp: Stamp) -> str:
    return fingerprint(stamp.whole, sorted(stamp.pieces))


def _record(table: dict[str, Any] | None) -> dict[str, Any]:
    comment = (table and table["comment"]) or ""
    return dict(json.loads(comment)) if comment.startswith('{"built"') else {}

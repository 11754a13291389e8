"""Our columns, and how a vendor preset and the user's vars map a file's columns onto them."""

import csv
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Literal

from quantlabels.errors import Refusal, did_you_mean
from quantlabels.settings import Settings

Kind = Literal["date", "name", "text", "number", "right", "flag", "time"]


def _each(kind: Kind, names: str) -> dict[str, Kind]:
    return dict.fromkeys(names.split(), kind)


LEG = ("bid", "ask", "delta", "implied_vol", "volume", "open_interest")
# Found under their own names, in any file.
PLAIN: dict[str, dict[str, Kind]] = {
    "chain": _each("date", "date expiration")
    | _each("name", "symbol")
    | _each("right", "call_put")
    | _each("number", "strike bid ask delta implied_vol underlying_price volume open_interest")
    | _each("text", "iv_convergence root contract"),
    "bars": _each("date", "timestamp")
    | _each("name", "symbol")
    | _each("number", "close adjustment_factor adj_factor settlement_price")
    | _each("text", "sec_id adjustment_reason"),
    "firms": _each("date", "timestamp")
    | _each("name", "symbol")
    | _each("number", "ret adjusted_close ST_REV r12_2")
    | _each("flag", "in_universe"),
    "signals": _each("date", "timestamp") | _each("name", "symbol"),
    "rates": _each("date", "timestamp") | _each("name", "symbol") | _each("number", "rate"),
}
# Read only where a preset or a var maps them.
MAPPED: dict[str, dict[str, Kind]] = {
    "chain": _each("number", "underlying_bid underlying_ask index_price contract_size")
    | _each("name", "contract_id")
    | _each("number", " ".join(f"{side}_{name}" for side in ("call", "put") for name in LEG))
    | _each("flag", "is_non_standard is_am_settled")
    | _each("time", "time"),
    "bars": _each("number", "signed_close split_adjusted_close adjusted_close")
    | _each("number", "dividend split_ratio"),
    # Those with underscores are read besides the panel's own column, which stays as it is.
    "firms": _each("number", "delisting_ret delisting_code __size __close __adj_factor")
    | _each("text", "__group"),
    "signals": _each("flag", "__is_known_at") | _each("time", "__time"),
    "rates": {},
}
KEYS = {name: ["timestamp", "symbol"] for name in PLAIN} | {
    "chain": ["date", "symbol", "expiration", "strike"]
}
IN_CONTRACT = ("symbol", "root", "expiration", "call_put", "strike")


@dataclass(frozen=True)
class Column:
    """One of our columns, and where to look for it."""

    name: str
    kind: Kind
    candidates: tuple[str, ...] = ()
    scale: float = 1.0
    # Text: the group to extract. Flag: the values that mean true. Number: those that mean missing.
    pattern: str = ""
    is_demanded: bool = False


@dataclass(frozen=True)
class Layout:
    """How to find one input's columns in a header."""

    input: str
    columns: dict[str, Column]
    # What the preset says of its files, such as the order of a date's parts or their calendar.
    implies: dict[str, str] = field(default_factory=dict)
    symbol: str | None = None
    is_monthly: bool = False

    def match(self, header: Sequence[str], kind: Kind | None = None) -> dict[str, str]:
        """{our name: the header's spelling}, ignoring case, spaces and brackets."""
        found: dict[str, str] = {}
        folded = [(fold(name), name) for name in header]
        for column in self.columns.values():
            for candidate in column.candidates if kind in (None, column.kind) else ():
                alike = [name for it, name in folded if it == fold(candidate)]
                # DuckDB knows a name in any case as the first column that has it.
                if next((it for it in alike if it.lower() == candidate.lower()), "") == candidate:
                    alike = [name for name in alike if name == candidate]
                if len(alike) > 1:
                    raise Refusal(f"the header has {candidate} twice: remove or rename one.")
                if alike:
                    found[column.name] = alike[0]
                    break
        return found

    def missing(self, found: Mapping[str, str]) -> list[str]:
        required = {
            "chain": ["call_bid", "call_ask", "put_bid", "put_ask"]
            if self.is_wide
            else ["call_put", "bid", "ask"],
            "bars": ["split_ratio"]
            if "split_adjusted_close" in found
            else ["close"] * ("signed_close" not in found),
            "firms": ["ret"]
            * ("adjusted_close" not in found and not {"__close", "__adj_factor"} <= {*found}),
            "signals": [],
            "rates": ["rate"],
        }[self.input]
        demanded = [column.name for column in self.columns.values() if column.is_demanded]
        supplied = {*found, *(["symbol"] if self.symbol else [])}
        supplied |= {*IN_CONTRACT} if "contract" in found else set()
        supplied |= {"symbol"} if "root" in found else set()
        needed = dict.fromkeys([*KEYS[self.input], *required, *demanded])
        return [name for name in needed if name not in supplied]

    @property
    def nulls(self) -> dict[str, str]:
        """A typed NULL for each of our columns, to stand in where the files have none."""
        types = {"date": "date", "number": "double", "flag": "boolean"}
        return {name: f"null::{types.get(it.kind, 'varchar')}" for name, it in self.columns.items()}

    @property
    def is_wide(self) -> bool:
        """One row a strike, with the call and the put side by side."""
        return self.input == "chain" and bool(self.columns["call_bid"].candidates)


@cache
def fold(name: str) -> str:
    return re.sub(r"[\s_\[\]\ufeff]", "", name).casefold()


def fit(header: Sequence[str], layouts: list[Layout]) -> Layout:
    """The layout that finds every required column in a header."""
    matches = [(it, it.match(header)) for it in layouts]
    layout, _ = min(matches, key=lambda it: (len(it[0].missing(it[1])), -len(it[1])))
    missing = layout.missing(layout.match(header))
    if not missing:
        return layout
    wanted = ", ".join(
        f"{ours.lstrip('_')} "
        f"(looked for {' or '.join(layout.columns[ours].candidates) or 'nothing'})"
        for ours in missing
    )
    name = layout.input
    advice = f"Map it with {name}_columns: {{{missing[0].lstrip('_')}: their_name}}"
    advice += (
        ""
        if name in ("signals", "rates")
        else f", choose a {name}_format, or make it in {name}_sql"
    )
    advice += ". For a single-name file, set symbol." if "symbol" in missing else "."
    raise Refusal(f"missing column {wanted}. The file has: {', '.join(header):.600}. {advice}")


def layouts(name: str, settings: Settings, presets: Path) -> list[Layout]:
    """The layouts to try for an input: more than one where a vendor has changed its own."""
    with presets.open(newline="", encoding="utf-8-sig") as file:
        rows = [row for row in csv.DictReader(file) if row["input"] == name]
    chosen = getattr(settings, f"{name}_format", None)
    formats = list(dict.fromkeys(row["format"] for row in rows))
    variants = [variant for variant in formats if variant.split(":")[0] == str(chosen).lower()]
    if chosen and not variants:
        known = dict.fromkeys(variant.split(":")[0] for variant in formats)
        raise Refusal(f"{name}_format: {chosen} is not a preset. {did_you_mean(chosen, known)}")
    return [
        _layout(name, settings, [row for row in rows if row["format"] == variant])
        for variant in variants or [""]
    ]


def _layout(name: str, settings: Settings, preset: list[dict[str, str]]) -> Layout:
    kinds = PLAIN[name] | MAPPED[name]
    columns = {ours: Column(ours, kind) for ours, kind in kinds.items()}
    for row in preset:
        columns[row["column"]] = replace(
            columns[row["column"]],
            candidates=tuple(row["vendor_column"].split("|")),
            scale=float(row["scale"] or 1),
            pattern=row["pattern"],
        )

    renamed = getattr(settings, f"{name}_columns")
    if name == "chain" and "timestamp" in renamed:
        renamed = {"date" if ours == "timestamp" else ours: it for ours, it in renamed.items()}
    if name == "signals":
        columns["timestamp"] = replace(columns["timestamp"], candidates=("known_at",))
        renamed = {"timestamp" if ours == "known_at" else ours: it for ours, it in renamed.items()}
    renamed = {f"__{ours}" if f"__{ours}" in kinds else ours: it for ours, it in renamed.items()}
    scales = getattr(settings, f"{name}_scales", {})
    numbers = [ours for ours, kind in kinds.items() if kind == "number"]
    for var, given, known in (("columns", renamed, list(kinds)), ("scales", scales, numbers)):
        for ours in sorted(given.keys() - known):
            hint = did_you_mean(ours, (it.lstrip("_") for it in known))
            raise Refusal(
                f"{name}_{var}: {ours} is not one of our names, which are the keys. {hint}"
            )

    # Our own name finds a column too, unless the vendor means something else by it.
    taken = {fold(theirs) for column in columns.values() for theirs in column.candidates}
    taken |= {fold(theirs) for ours, theirs in renamed.items() if theirs and ours[0] != "_"}
    taken -= {fold("ST_REV"), fold("r12_2")}  # whatever else reads them, they are characteristics
    for ours, column in columns.items():
        if ours in renamed:
            theirs = renamed[ours]
            is_presets = theirs and fold(theirs) in map(fold, column.candidates)
            column = replace(
                column,
                candidates=(theirs,) if theirs else (),
                pattern=column.pattern if is_presets else "",
                is_demanded=bool(theirs),
            )
        elif ours in PLAIN[name] and fold(ours) not in taken and not _is_replaced(column):
            column = replace(column, candidates=_with_own_name(column))
        columns[ours] = replace(
            column, scale=scales.get(ours, scales.get(_shares_unit(ours), column.scale))
        )
    implies = dict(row["implies"].split("=", 1) for row in preset if row["implies"])
    if implies.get("return_timing") == "forward" and "ret" in renamed:
        del implies["return_timing"]  # only the vendor's lead return is next month's
    return Layout(
        name,
        columns,
        implies,
        "rate" if name == "rates" else settings.symbol,
        name == "firms" and settings.frequency == "monthly",
    )


def _is_replaced(column: Column) -> bool:
    """A panel's own `ret` is not the preset's return: JKP's is a month earlier."""
    return column.name == "ret" and bool(column.candidates)


def _with_own_name(column: Column) -> tuple[str, ...]:
    own = (column.name,)
    return own + column.candidates if column.name == "date" else column.candidates + own


def _shares_unit(name: str) -> str:
    """The column whose scale also applies to this one: `implied_vol` for `call_implied_vol`."""
    return re.sub(r"^(call|put|signed|split_adjusted|delisting)_", "", name)

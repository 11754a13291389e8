"""A label's definition as rows of legs. Labels that select the same contracts share a structure."""

import math
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from quantlabels.definitions import LabelDefinition

type Row = dict[str, Any]
SCREENS = ("min_bid", "max_spread", "min_volume", "min_open_interest")
TERMS = ("take_profit", "stop_loss", "max_hedge_gap", "financing", "form", "entry_lag")
TERMS_OF_COST = ("spread_paid", "commission", "hedge_cost_bps", "scale", "transform", "classes")


@dataclass(frozen=True)
class Target:
    """How one leg finds its contract. Under the rule `strike`, the target is the offset from
    the strike of the `anchor` leg. Legs of one `tenor` share an expiration, and 0 is the first."""

    is_call: bool
    quantity: int
    tenor: int
    dte: int | None
    min_dte: int
    max_dte: int
    rule: str
    target: float
    tolerance: float
    anchor: int | None


@dataclass(frozen=True)
class Selection:
    """Everything that decides which trades there are."""

    legs: tuple[Target, ...]
    screens: tuple[float, ...]
    form: str
    entry_lag: int
    expirations: str
    balance: bool

    @property
    def max_dte(self) -> int:
        return next(leg.max_dte for leg in self.legs if not leg.tenor)

    @property
    def n_tenors(self) -> int:
        return len({leg.tenor for leg in self.legs})


@dataclass(frozen=True)
class OptionLabel:
    definition: LabelDefinition
    selection: Selection
    sign: int  # the label holds this times the legs' quantities
    sessions_a_week: int
    structure: str = ""
    structure_id: int = 0

    @property
    def days_left(self) -> int | None:
        rule = str(self.definition.exit)
        return int(rule.removesuffix("dte")) if rule.endswith("dte") else None

    @property
    def longest_window(self) -> int:
        """In calendar days. Three spare days allow for a weekend and a holiday."""
        rule, longest = self.definition.exit, self.selection.max_dte
        if isinstance(rule, int):
            return min(math.ceil((rule + 1) * 7 / 5) + 3, longest)
        return min(longest, 38 if rule == "month_end" else longest - (self.days_left or 0) + 3)

    @property
    def days_quoted(self) -> int:
        """The most sessions after entry on which it needs quotes. Settlement needs none."""
        label = self.definition
        is_watched = label.hedge is True or label.take_profit or label.stop_loss
        if isinstance(label.exit, int):
            return label.exit
        if label.exit == "expiry" and not is_watched and self.selection.n_tenors == 1:
            return 0
        longest = {"expiry": self.selection.max_dte, "month_end": self.most_sessions(31)}
        return longest.get(str(label.exit), 0)

    def most_sessions(self, days: int) -> int:
        return self.sessions_a_week * (days // 7) + min(days % 7, self.sessions_a_week)

    @property
    def row(self) -> Row:
        label, first = self.definition, self.selection.legs[0]
        strikes = f"{round(100 * first.target)}{'delta' if first.rule == 'delta' else 'pct'}"
        days = first.dte or (first.min_dte + first.max_dte) // 2
        is_fixed = isinstance(label.exit, int)
        return {
            "label": label.name,
            "study": "options",
            "structure": self.structure,
            "structure_id": self.structure_id,
            "instrument_id": f"{self.structure}_{days}d_"
            + ("atm" if first.rule == "pair" else strikes),
            "side": "long" if self.sign > 0 else "short",
            "sign": self.sign,
            "max_dte": self.selection.max_dte,
            "exit_rule": "sessions"
            if is_fixed
            else label.exit
            if self.days_left is None
            else "dte",
            "exit_sessions": label.exit if is_fixed else None,
            "exit_days_left": self.days_left,
            "hedge": bool(label.hedge),
            "is_rehedged": label.hedge is True,
        } | label.model_dump(include={*TERMS, *TERMS_OF_COST})

    def structure_row(self, labels: list[OptionLabel]) -> Row:
        sharing = [it for it in labels if it.selection == self.selection]
        days_left = (it.days_left for it in sharing if it.days_left is not None)
        shared = ("structure_id", "structure", "instrument_id", "form", "entry_lag")
        return {key: self.row[key] for key in shared} | {
            "expirations": self.selection.expirations,
            "balance": self.selection.balance,
            "n_legs": len(self.selection.legs),
            "n_tenors": self.selection.n_tenors,
            "days_quoted": max(it.days_quoted for it in sharing),
            "days_left_quoted": min(days_left, default=None),
            "settles": any(it.definition.exit == "expiry" for it in sharing),
            "is_rehedged": any(it.definition.hedge is True for it in sharing),
        }

    def leg_rows(self) -> Iterator[Row]:
        screens = dict(zip(SCREENS, self.selection.screens, strict=True))
        for number, leg in enumerate(self.selection.legs, start=1):
            yield {"structure_id": self.structure_id, "leg": number} | asdict(leg) | screens


def reach(labels: list[OptionLabel]) -> Row:
    """What any leg could use, as constants that the scans of the chain filter on."""
    legs = [leg for label in labels for leg in label.leg_rows()]
    if not legs:
        return {}
    deltas = [
        (leg["target"] - leg["tolerance"], leg["target"] + leg["tolerance"])
        if leg["rule"] in ("pair", "delta")
        else (-2.0, 2.0)
        for leg in legs
    ]
    return {
        "reach_min_dte": min(leg["min_dte"] for leg in legs),
        "reach_max_dte": max(leg["max_dte"] for leg in legs),
        "reach_min_delta": min(low for low, _ in deltas) - 1e-6,
        "reach_max_delta": max(high for _, high in deltas) + 1e-6,
        "reach_min_bid": min(leg["min_bid"] for leg in legs),
        "reach_max_spread": max(leg["max_spread"] for leg in legs),
        "has_later_legs": any(leg["tenor"] for leg in legs),
        "has_max_loss": any(it.definition.scale == "max_loss" for it in labels),
        "has_financing": any(it.definition.financing for it in labels),
        "reaches_spot": any(leg["rule"] == "moneyness" for leg in legs),
        "reaches_volume": any(leg["min_volume"] or leg["min_open_interest"] for leg in legs),
    }


def held_rows(labels: list[OptionLabel]) -> int:
    """About how many label rows would take the memory that one day's trades take in quotes."""
    days = {it.selection: 0 for it in labels}
    for label in labels:
        quoted = min(label.longest_window * 5 // 7, label.days_quoted + 400 * bool(label.days_left))
        days[label.selection] = max(days[label.selection], quoted)
    return sum(len(selection.legs) * count for selection, count in days.items()) // 4

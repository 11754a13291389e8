"""Label definitions: what a user may declare."""

import re
from collections.abc import Callable
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator, model_validator

MAX_EXIT, MAX_DTE, DTE_MARGIN = 252, 400, 10
# A label names a file and a column of it, so it may not take a name that either already has.
RESERVED = {
    *("timestamp", "symbol", "instrument_id", "label_end", "weight", "dte_calendar", "prices"),
    *("scheduled_end", "decision_date"),
}


def _not_boolean(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("must be a number")
    return value


Number = Annotated[float, BeforeValidator(_not_boolean), Field(allow_inf_nan=False)]
Count = Annotated[int, BeforeValidator(_not_boolean)]
Share = Annotated[Number, Field(gt=0, lt=1)]
Days = Annotated[Count, Field(ge=1, le=MAX_DTE)]
Tenor = Annotated[Count, Field(ge=1, le=MAX_DTE - DTE_MARGIN)]


class Leg(BaseModel):
    """One contract of a trade, and how to find it."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    right: Literal["call", "put"]
    quantity: Count = Field(ge=-100, le=100)
    delta: Share | None = None
    moneyness: Number | None = Field(None, gt=0, le=10)
    strike_of: Count | None = Field(None, ge=1)
    offset: Number = Field(0.0, ge=-1e6, le=1e6)
    dte: Tenor | None = None

    @model_validator(mode="after")
    def _has_one_target(self) -> Self:
        if [self.delta, self.moneyness, self.strike_of].count(None) != 2:
            raise ValueError("needs exactly one of delta, moneyness and strike_of")
        if self.offset and not self.strike_of:
            raise ValueError("has an offset, which needs strike_of")
        if not self.quantity:
            raise ValueError("has a quantity of 0")
        return self


class Definition(BaseModel):
    """What the labels of both studies have."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    name: str
    form: Literal["daily", "weekly", "month_end", "after_expiry"] = "daily"
    entry_lag: Count = Field(1, ge=0, le=1)
    transform: Literal["none", "winsor", "class", "rank", "zscore"] = "none"
    classes: Count = Field(2, ge=2, le=100)

    @field_validator("name")
    @classmethod
    def _names_a_file_and_column(cls, name: str) -> str:
        if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]{0,62}", name):
            raise ValueError("must be a letter, then up to 62 letters, digits or underscores")
        if name.lower() in RESERVED:
            raise ValueError("is reserved: choose another name")
        return name

    @model_validator(mode="after")
    def _has_classes_only_as_a_class(self) -> Self:
        if self.classes != 2 and self.transform != "class":
            raise ValueError("has classes, which needs transform: class")
        return self


class FirmLabel(Definition):
    """One firm label. docs/firms.md describes each key."""

    horizon: Count = Field(ge=1, le=MAX_EXIT)
    benchmark: Literal["none", "risk_free", "market", "group"] = "none"
    value_weighted: bool = False


class LabelDefinition(Definition):
    """One option label. docs/labels.md describes each key. None stands for the var of that name."""

    structure: str = "straddle"
    side: Literal["short", "long"] = "short"
    legs: list[Leg] | None = Field(None, min_length=1, max_length=6)
    balance: bool = False

    dte: Tenor | None = None
    min_dte: Days | None = None
    max_dte: Days | None = None
    min_bid: Number | None = Field(None, gt=0)
    max_spread: Number | None = Field(None, ge=0, le=2)
    delta_tolerance: Share | None = None
    moneyness_tolerance: Number = Field(0.025, ge=0, lt=1)
    min_volume: Number = Field(0.0, ge=0)
    min_open_interest: Number = Field(0.0, ge=0)
    expirations: Literal["any", "monthly"] = "any"

    exit: int | str
    take_profit: Number | None = Field(None, gt=0)
    stop_loss: Number | None = Field(None, gt=0)
    hedge: Literal["once"] | bool = False
    max_hedge_gap: Count = Field(0, ge=0, le=MAX_EXIT)
    financing: bool = False
    spread_paid: Number = Field(0.0, ge=0, le=1)
    commission: Number = Field(0.0, ge=0, le=1000)
    hedge_cost_bps: Number = Field(0.0, ge=0, le=10_000)
    scale: Literal["premium", "spot", "capital", "max_loss"] = "premium"

    @field_validator("exit", mode="before")
    @classmethod
    def _is_a_rule(cls, value: Any) -> Any:
        if re.fullmatch(r"expiry|month_end|[0-9]{1,3}dte", str(value)):
            return value
        if not re.fullmatch(r"[0-9]{1,3}", str(value)) or not 1 <= int(value) <= MAX_EXIT:
            raise ValueError(
                "must be expiry, month_end, days left such as 21dte, or a number of sessions "
                f"from 1 to {MAX_EXIT}"
            )
        return int(value)

    @field_validator("hedge", mode="wrap")
    @classmethod
    def _is_a_hedge(cls, value: Any, parse: Callable[[Any], Any]) -> Any:
        try:
            return parse(value)
        except ValueError:
            raise ValueError("must be false, true or once") from None

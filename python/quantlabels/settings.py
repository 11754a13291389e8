"""Every var, with its default and its meaning, declared once."""

import datetime
from pathlib import Path
from typing import Any, Literal, Self

import yaml
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_core import ErrorDetails

from quantlabels.definitions import Count, FirmLabel, LabelDefinition, Leg, Number, Share
from quantlabels.errors import Refusal, did_you_mean
from quantlabels.var_types import (
    Columns,
    Date,
    Query,
    Rate,
    Scales,
    Size,
    Span,
    Text,
    Time,
    parse_date,
)

PACKAGE = Path(__file__).parent
# A wheel holds the project inside the package. A clone holds the package inside the project.
PROJECT = PACKAGE / "project" if (PACKAGE / "project").is_dir() else PACKAGE.parents[1]
MAX_LABELS = 50
MAX_SIGNALS = 100


def var(default: Any, description: str, **limits: Any) -> Any:
    return Field(default, description=description, **limits)


class Settings(BaseModel):
    """The vars of one build. Models read them in SQL as `setting('name')`."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    chain: Text | None = var(None, "Option quotes: a file, folder or glob.")
    bars: Text | None = var(None, "Daily unadjusted closes of the chain's underlyings.")
    firms: Text | None = var(None, "A firm panel, of returns or adjusted closes.")
    signals: Text | None = var(None, "Your signals, keyed by known_at (or timestamp) and symbol.")
    rates: Rate | None = var(None, "One annual rate (0.04), or a file of timestamp and rate.")
    holdout_start: Date | None = var(None, "A date, or none. Required with your own data.")
    output: Text | None = var(None, "Where to publish: output, or output/demo for the demo.")
    method: Literal["corrected", "book"] = var("corrected", "corrected, or book as published.")
    labels: list[LabelDefinition] = var(
        [], "Option label definitions; replaces the default five.", max_length=MAX_LABELS
    )
    firm_labels: list[FirmLabel] = var(
        [], "Firm label definitions; replaces the default three.", max_length=MAX_LABELS
    )
    layout: Literal["default", "ml4t"] = var(
        "default", "ml4t writes the files that the book's notebooks read."
    )
    frequency: Literal["monthly", "daily"] = var("monthly", "The panel's: monthly or daily.")
    return_timing: Literal["paired", "forward", "same_month"] | None = var(
        None, "Required for a monthly ret, unless a preset gives it: paired, forward or same_month."
    )

    chain_format: Text = var("algoseek", "The chain's vendor preset.")
    bars_format: Text = var("algoseek", "The bars' vendor preset.")
    firms_format: Text | None = var(None, "The panel's vendor preset.")
    chain_sql: Query | None = var(None, "Code: one SELECT over files, run before the preset.")
    bars_sql: Query | None = var(None, "The same for bars.")
    firms_sql: Query | None = var(None, "The same for firms.")
    chain_columns: Columns = var({}, "{our name: their name}; null ignores a column.")
    bars_columns: Columns = var({}, "The same for bars.")
    firms_columns: Columns = var({}, "The same for firms.")
    signals_columns: Columns = var({}, "The same for the keys of signals.")
    rates_columns: Columns = var({}, "The same for rates.")
    chain_scales: Scales = var({}, "{our name: multiplier}.")
    bars_scales: Scales = var({}, "The same for bars.")
    firms_scales: Scales = var({}, "The same for firms.")
    rates_scales: Scales = var({}, "The same for rates.")
    symbol: Text | None = var(None, "The name for files that have no symbol column.")
    date_order: Literal["mdy", "dmy", "ymd"] | None = var(
        None, "How to read 1/3/11: mdy, dmy or ymd."
    )
    decimal_mark: Literal[".", ","] | None = var(None, "The decimal mark of numbers in text.")
    snapshot_time: Time | None = var(None, "Which snapshot of an intraday chain to keep.")

    start_date: Date | None = var(None, "Ignore input rows before this date.")
    end_date: Date | None = var(None, "Ignore input rows after this date.")
    max_symbols: Count = var(0, "Keep this many of the most-quoted names; 0 keeps all.", ge=0)
    threads: Count | None = var(None, "DuckDB threads: the cores, up to 8.", ge=1, le=256)
    memory_limit: Size | None = var(None, "DuckDB spills past this: about 1GB, or as needed.")

    calendar: Text = var("XNYS", "The exchange_calendars calendar that sessions are counted on.")
    min_dte: Count = var(25, "Fewest calendar days to expiration at selection.", ge=1, le=400)
    max_dte: Count = var(35, "Most calendar days to expiration at selection.", ge=1, le=400)
    min_bid: Number = var(0.01, "Lowest bid of an eligible leg.", gt=0)
    max_spread: Number = var(0.30, "Widest (ask - bid) / mid of an eligible leg.", ge=0, le=2)
    call_delta: Share = var(0.5, "Target delta of a call.")
    put_delta: Share = var(0.5, "Target absolute delta of a put.")
    strangle_delta: Share = var(0.25, "Target absolute delta of each leg of a strangle.", le=0.5)
    delta_tolerance: Share = var(0.15, "How far a leg's absolute delta may lie from its target.")
    stub_moneyness: Share = var(
        0.01, "A zero bid further in the money, as a share of S, is a stub."
    )

    action_band: tuple[Number, Number] = var((0.95, 1.05), "Factors outside it are restatements.")
    jump_band: tuple[Number, Number] = var((0.7, 1.4), "Close ratios outside it are jumps.")
    blind_jump_band: tuple[Number, Number] = var(
        (0.85, 1.15), "The same where any file of bars has no column for corporate actions."
    )
    min_still_listed: Share = var(0.9, "Share of contracts that a market move leaves listed.")
    volatility_window: Count = var(21, "Daily returns in realised volatility.", ge=2, le=252)
    winsor_quantile: Share = var(0.01, "Share clipped from each tail of a cross-section.", lt=0.5)
    missing_delisting_return: Number = var(
        -0.3, "Earned by a performance delisting that has no return.", ge=-1, le=0
    )

    signal_timing: Literal["paired"] | None = var(
        None, "paired: signals keyed by timestamp were known at their row's decision."
    )
    characteristics: bool = var(False, "Score the panel's own columns as signals.")
    baseline: Text | None = var(None, "The signal that the others are set against: vrp, or r12_2.")
    score_labels: list[Text] = var([], "The labels that signals are scored against: all.")
    min_obs: Count | None = var(None, "Fewest names for an IC: half the median, and 3.", ge=2)

    n_folds: Count | None = var(None, "Folds: 2 for options, 10 for firms.", ge=1, le=100)
    train_size: Span | None = var(None, "Training window: 2 years for options, 10 for firms.")
    val_size: Span = var("1 year", "Validation window.")
    buffer: Span | None = var(
        None, "Gap before validation: 35 days or the most max_dte; firms, the longest horizon."
    )

    @field_validator("holdout_start", mode="before")
    @classmethod
    def _none_declares_no_holdout(cls, value: Any) -> Any:
        return None if isinstance(value, str) and value.lower() == "none" else parse_date(value)

    @field_validator("action_band", "jump_band", "blind_jump_band")
    @classmethod
    def _brackets_one(cls, band: tuple[float, float]) -> tuple[float, float]:
        if not 0 < band[0] < 1 < band[1]:
            raise ValueError("must be [low, high] with 0 < low < 1 < high")
        return band

    @model_validator(mode="after")
    def _agree(self) -> Self:
        given = self.model_fields_set
        names = [label.name.lower() for label in [*self.labels, *self.firm_labels]]
        repeated = ", ".join(sorted({name for name in names if names.count(name) > 1}))
        first, last = self.start_date or datetime.date.min, self.end_date or datetime.date.max
        rules = {
            "chain is null: give a path, or leave it out.": "chain" in given and not self.chain,
            "firms is null: give a path, or leave it out.": "firms" in given and not self.firms,
            "bars needs chain: give that too.": self.bars and not self.chain,
            **{
                f"{name}_sql needs {name}: give that too.": not getattr(self, name)
                for name in ("chain", "bars", "firms")
                if getattr(self, f"{name}_sql")
            },
            "signals needs chain or firms to be scored against.": self.signals and self.is_demo,
            "holdout_start is required with your own data: give the first date to hold out "
            "(2021-01-01), or none.": not self.is_demo and "holdout_start" not in given,
            "labels is empty: define a label, or leave it out.": (
                "labels" in given and not self.labels
            ),
            "firm_labels is empty: define a label, or leave it out.": (
                "firm_labels" in given and not self.firm_labels
            ),
            "firm_labels needs firms.": self.firm_labels and "firms" not in self.studies,
            "frequency: daily needs firms, and firm_labels with horizons in sessions.": (
                self.frequency == "daily" and not (self.firms and self.firm_labels)
            ),
            "return_timing is for monthly panels: a daily ret was earned on its own date.": (
                self.frequency == "daily" and self.return_timing not in (None, "same_month")
            ),
            "labels defines option labels, so it needs chain.": (
                self.labels and "options" not in self.studies
            ),
            f"labels: {repeated} is defined twice.": repeated,
            "min_dte is above max_dte.": self.min_dte > self.max_dte,
            "start_date is after end_date.": first > last,
        }
        for message, is_broken in rules.items():
            if is_broken:
                raise ValueError(message)
        return self

    def location(self, name: str) -> str | None:
        """Where an input's files are. `rates` may be a number instead."""
        place = getattr(self, name)
        return place if isinstance(place, str) else None

    @property
    def is_demo(self) -> bool:
        return not (self.chain or self.firms)

    @property
    def output_folder(self) -> Path:
        return Path(self.output or ("output/demo" if self.is_demo else "output")).expanduser()

    @property
    def studies(self) -> list[str]:
        inputs = {"options": self.chain, "firms": self.firms}
        return [study for study, path in inputs.items() if path or self.is_demo]


def project_vars(project: Path) -> dict[str, Any]:
    """The vars in the project's files, as they are written. Those under the project's name win."""
    given: dict[str, Any] = {}
    for path in filter(Path.exists, [project / "dbt_project.yml", project / "vars.yml"]):
        given |= (yaml.safe_load(path.read_bytes()) or {}).get("vars") or {}
    own = given.pop("quantlabels", None) or {}
    return given | dict(own)


def known_vars(project: Path) -> dict[str, Any]:
    return {it: value for it, value in project_vars(project).items() if it in Settings.model_fields}


def parse_settings(given: dict[str, Any]) -> Settings:
    """Check the vars, and refuse with one line for each that is wrong."""
    try:
        return Settings.model_validate(given)
    except ValidationError as error:
        raise Refusal("\n".join(_explain(fault, given) for fault in error.errors())) from None


def _label_name(labels: Any, place: int) -> str:
    label = list(labels)[place]
    return (
        str(label["name"]) if isinstance(label, dict) and "name" in label else f"number {place + 1}"
    )


def _explain(fault: ErrorDetails, given: dict[str, Any]) -> str:
    path = [str(part) for part in fault["loc"]]
    message = fault["msg"].removeprefix("Value error, ").removeprefix("Input ")
    if not path:
        return message
    is_in_label = path[0] in ("labels", "firm_labels") and len(path) > 1
    if is_in_label:
        path[1] = _label_name(given[path[0]], int(path[1]))
    if is_in_leg := is_in_label and len(path) > 3 and path[2] == "legs":
        path[2:4] = [f"leg {int(path[3]) + 1}"]
    if fault["type"] == "extra_forbidden":
        label = FirmLabel if path[0] == "firm_labels" else LabelDefinition
        known = (Leg if is_in_leg else label if is_in_label else Settings).model_fields
        message = f"is not a known {'key' if is_in_label else 'var'}. "
        message += did_you_mean(path[-1], known)
    elif fault["type"] == "dict_type":
        message = f"must be written like {{key: value, key: value}} (got {fault['input']!r:.80})."
    elif fault["type"] == "missing":
        message = "is required."
    else:
        message += f" (got {fault['input']!r:.80})."
    return f"{': '.join(path)} {message}"

"""A user's signals or features, from a DataFrame or from files, as rows keyed like a study's."""

import tempfile
from pathlib import Path
from typing import NamedTuple

import duckdb
import pandas as pd
from pandas.api.types import infer_dtype

from quantlabels.errors import Refusal
from quantlabels.inputs.columns import KEYS, fold, layouts
from quantlabels.inputs.dates import day_order, on_clock, parse_days, split_stamps
from quantlabels.inputs.exchange import timezone
from quantlabels.inputs.known_at import known_by
from quantlabels.inputs.symbols import as_published
from quantlabels.inputs.views import create_views
from quantlabels.settings import PROJECT, Settings

# Numbers that pandas holds as objects, as it does those read from a database.
BOXED = ("decimal", "floating", "integer", "mixed-integer-float", "boolean")
type Signals = pd.DataFrame | pd.Series | str | Path


class Keyed(NamedTuple):
    rows: pd.DataFrame  # timestamp, symbol, and then the numeric columns
    is_known_at: bool
    signal_timing: str | None

    @property
    def names(self) -> list[str]:
        return list(self.rows.columns[2:])


def keyed(signals: Signals, calendar: str, published: list[str]) -> Keyed:
    """`published` holds the study's own symbols."""
    frame = _read(signals, calendar) if isinstance(signals, str | Path) else signals
    if not isinstance(frame, pd.DataFrame | pd.Series):
        raise Refusal(
            "signals must be a pandas DataFrame or Series, or a path. Give predictions their keys, "
            "as in data.keys.assign(prediction=values)."
        )
    timing = frame.attrs.get("signal_timing")
    if isinstance(frame, pd.Series):
        frame = frame.to_frame(frame.name or "signal")
    in_index = [it for it in frame.index.names if it and it not in frame]
    frame = frame.reset_index(in_index).reset_index(drop=True).rename(columns=str)
    spelling = {fold(it): it for it in ("known_at", "timestamp", "symbol") if it not in frame}
    frame = frame.rename(columns=lambda it: spelling.get(fold(it), it))
    key = "known_at" if "known_at" in frame else "timestamp"
    if not {key, "symbol"} <= {*frame}:
        raise Refusal(
            f"signals need the columns known_at (or timestamp) and symbol. These have: "
            f"{', '.join(frame):.300}."
        )
    values = frame.drop(columns=[key, "symbol", "timestamp"], errors="ignore")
    boxed = values.select_dtypes(object, exclude="str")
    for name in (it for it in boxed if infer_dtype(boxed[it]) in BOXED):
        values[name] = boxed[name].dropna().astype(float)
    values = values.select_dtypes(["number", "bool"], exclude="timedelta").astype(float)
    if values.columns.empty or frame[[key, "symbol"]].isna().any(axis=None):
        raise Refusal(f"signals need a numeric column, and a {key} and a symbol in every row.")
    # Each distinct key is converted once.
    (days, stamps), (names, symbols) = (pd.factorize(frame[it]) for it in (key, "symbol"))
    if isinstance(stamps, pd.PeriodIndex):
        stamps = stamps.end_time
    dates, times = _moments(stamps.astype(str), calendar, key == "known_at")
    spelt = pd.Categorical(as_published([*map(str, symbols)], published))
    rows = pd.DataFrame({"timestamp": dates[days], "symbol": spelt.take(names)}, index=frame.index)
    order = pd.factorize(times, sort=True)[0][days]
    if (repeated := rows[rows.assign(order=order).duplicated()]).size:
        first = repeated.iloc[0]
        raise Refusal(
            f"signals have duplicate rows for {first['symbol']} on {first['timestamp']:%Y-%m-%d} "
            f"({len(repeated):,} in all). Keep one row for each symbol and date."
        )
    rows = pd.concat([rows, values], axis=1)
    if times.nunique() > dates.nunique():  # of several values before one close, the latest stands
        rows = rows.iloc[order.argsort()].groupby(["timestamp", "symbol"]).last().reset_index()
    return Keyed(rows, key == "known_at", timing)


def _moments(texts: pd.Index, calendar: str, is_known_at: bool) -> tuple[pd.Index, pd.Index]:
    """As in a file: each stamp's date, and what tells apart the stamps of one date."""
    stamps = split_stamps(texts)
    written = {it.day for it in stamps.values()}
    days = parse_days(written, day_order(written, None, None), allows_months=True, is_observed=True)
    for text in (text for text, it in stamps.items() if not days[it.day]):
        raise Refusal(f"signals: the date key must hold dates, not values such as {text:.40}.")
    if is_known_at:
        moments = known_by(stamps, days, calendar)
    else:
        moments = on_clock(stamps, days, timezone(calendar))
    dates = pd.to_datetime([moments[it][0] for it in texts])
    return dates, pd.Index([moments[it][1] for it in texts]) if is_known_at else dates


def _read(path: str | Path, calendar: str) -> pd.DataFrame:
    """Through the build's own reader, so that any file it takes will do."""
    settings = Settings().model_copy(update={"signals": str(path), "calendar": calendar})
    wanted = {name: layouts(name, settings, PROJECT / "seeds/vendor_presets.csv") for name in KEYS}
    with duckdb.connect() as database, tempfile.TemporaryDirectory() as cache:
        database.execute("set TimeZone = 'UTC'; create schema input")
        source = create_views(database, settings, wanted, {}, Path(cache))["signals"]
        rows = database.sql("select * exclude (__is_known_at, __time) from input.signals").df()
    is_known_at = "__is_known_at" in source.columns
    return rows.rename(columns={"timestamp": "known_at"} if is_known_at else {})

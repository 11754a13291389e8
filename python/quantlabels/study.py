"""A published study, from Python. The statistics are the build's own SQL models."""

import datetime
import json
from functools import cached_property
from pathlib import Path
from typing import Any

import duckdb
import filelock
import numpy as np
import pandas as pd

from quantlabels import engine, models
from quantlabels.datasets import Dataset, PurgedFolds
from quantlabels.errors import Refusal, did_you_mean
from quantlabels.features import characteristics
from quantlabels.frames import Keyed, Signals, keyed
from quantlabels.migrate import complete, migrate
from quantlabels.sql import (
    fetch_column,
    identifier,
    literal,
    parquet_file,
)
from quantlabels.timing import check_key

OPTION_FEATURES = ("iv_atm", "vrp", "signal_spread", "dte_calendar")
LOOKS = "holdout_looks.jsonl"
# A window that opens before the last development outcome shares returns with what a model has seen.
IS_UNSEEN = """is_holdout and missing_cause is distinct from 'screened_out' and decision_date >= (
    select coalesce(max(seen.label_end), '-infinity') from labels as seen
    where seen.label = labels.label and seen.value is not null and not seen.is_holdout
)"""


class Study:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.expanduser().absolute()
        if not (file := self.folder / "study.duckdb").is_file():
            raise Refusal(f"{file} does not exist. Give a study's folder, such as output/options.")
        # Attached to a new database: connecting to the path would return any older one still open.
        self._database = database = duckdb.connect(config=engine.READING)
        try:
            database.execute(f"attach {literal(str(file))} as study (read_only); use study")
        except duckdb.Error as error:
            raise Refusal(
                f"{file} cannot be opened. If a client has it open for writing, close that, or "
                f"connect with read_only=True. DuckDB says: {error}"
            ) from None
        self.labels: list[str] = fetch_column(database, "select label from label_audit")
        [self.name] = fetch_column(database, "select distinct study from label_audit")
        self._is_current = "build_settings" in fetch_column(database, "show tables")
        self.settings = self._session()[1]

    def sql(self, query: str) -> pd.DataFrame:
        return self._database.execute(query).df()

    def dataset(
        self, label: str, features: Signals | None = None, signal_timing: str | None = None
    ) -> Dataset:
        """The label's development rows, with features that were known at their decisions."""
        database, rows, X = self._rows(
            label, "value is not null and not is_holdout", features, signal_timing
        )
        roles = database.sql(
            f"""select list(place order by place) filter (role = 'train'),
                list(place order by place) filter (role = 'validation')
            from study.fold_rows join chosen using (timestamp, symbol)
            where fold_rows.label = {literal(label)} group by fold order by fold desc"""
        ).fetchall()
        folds = [(np.array(train), np.array(test)) for train, test in roles if train and test]
        keys = rows[["timestamp", "symbol"]]
        keys.attrs["signal_timing"] = "paired"  # what is predicted from X was known in time
        return Dataset(
            X, rows["value"].rename(label), rows["weight"], keys, PurgedFolds(folds, len(X))
        )

    def latest(
        self, label: str, features: Signals | None = None, signal_timing: str | None = None
    ) -> pd.DataFrame:
        """The same X for the last signal date, indexed by timestamp and symbol."""
        last = f"period = (select max(period) from labels where label = {literal(label)})"
        last += " and missing_cause is distinct from 'screened_out'"
        _, rows, X = self._rows(label, last, features, signal_timing)
        return X.set_axis(pd.MultiIndex.from_frame(rows[["timestamp", "symbol"]]))

    def holdout(
        self, label: str, features: Signals | None = None, signal_timing: str | None = None
    ) -> pd.DataFrame:
        """The same X for the holdout's rows, without their labels. Only `score` looks at those."""
        _, rows, X = self._rows(label, IS_UNSEEN, features, signal_timing)
        X = X.set_axis(pd.MultiIndex.from_frame(rows[["timestamp", "symbol"]]))
        X.attrs["signal_timing"] = "paired"
        return X

    def score(
        self,
        signals: Signals,
        label: str | None = None,
        holdout: bool = False,
        signal_timing: str | None = None,
    ) -> pd.DataFrame:
        """`ic_summary`'s columns for each signal, against one label or each."""
        return self.tear_sheet(signals, label, holdout, signal_timing, tables=())["ic_summary"]

    def tear_sheet(
        self,
        signals: Signals,
        label: str | None = None,
        holdout: bool = False,
        signal_timing: str | None = None,
        tables: tuple[str, ...] = (
            "ic_series",
            "quantile_returns",
            "signal_turnover",
            *models.DETAIL,
        ),
    ) -> dict[str, pd.DataFrame]:
        """`ic_summary`, and the tables behind it, by name."""
        labels = [self._known(label)] if label else self.settings.get("score_labels") or self.labels
        if holdout and not self.settings["holdout_start"]:
            raise Refusal("This study has no holdout. Build it with a holdout_start.")
        database, _ = self._session()
        given = self._stage(database, signals, labels, signal_timing)
        # The user's own baseline is known only for the labels that the build scored.
        [is_own] = fetch_column(database, "select count(*) > 0 from baseline_values")
        baseline = "null::double" if is_own else "baseline_signal"
        database.execute(
            f"""create or replace temp view development as
            select * replace ({baseline} as baseline_signal) from labels
            where value is not null and {IS_UNSEEN if holdout else "not is_holdout"}
                and label in {literal(labels)};
            update signal_labels set n_rows = counts.n
            from (select label, count(*) as n from development group by label) as counts
            where signal_labels.label = counts.label"""
        )
        models.run_models(database, models.SUMMARY + (models.DETAIL if tables else ()))
        hidden = "columns(lambda name: name not in ('signal_id', 'period', 'spearman'))"
        sheet = {
            name: database.sql(f"select {hidden} from {name} order by all").df()
            for name in ("ic_summary", *tables)
            if name != "rank_products"
        }
        summary = sheet["ic_summary"]
        if not summary["share_matched"].fillna(0).any():
            raise Refusal(_why_no_match(database, given, holdout))
        print(f"The signals match {summary['share_matched'].mean():.1%} of the labelled rows.")
        if holdout:
            summary["holdout_looks"] = looks = self._log_look(given.names, labels)
            print(f"This holdout has now been looked at {looks} time{'s' * (looks > 1)}.")
        return sheet

    @cached_property
    def _symbols(self) -> list[str]:
        return fetch_column(self._database, "select distinct symbol::varchar from labels")

    @cached_property
    def _panel(self) -> tuple[str, list[str]]:
        """The firms' panel, and those of its columns that are features."""
        if not (file := self.folder / "labels/prices.parquet").exists():
            raise Refusal(f"{file} holds the features, and is missing. Copy the whole folder.")
        database, source = self._session()[0], parquet_file(file)
        return source, characteristics(database, source, self.settings.get("firms_format"))

    def _session(self) -> tuple[duckdb.DuckDBPyConnection, dict[str, Any]]:
        """A connection for temporary tables of its own, and the build's settings."""
        database = self._database.cursor()
        database.execute("use study")
        if self._is_current:
            pairs = database.execute("select name, value from build_settings").fetchall()
            settings = {name: json.loads(value) for name, value in pairs}
            complete(database)
        else:
            settings = migrate(database, self.folder, self.name)
        models.define_settings(database, min_obs=settings.get("min_obs"))
        return database, settings

    def _known(self, label: str) -> str:
        if label not in self.labels:
            raise Refusal(
                f"{label} is not a label of this study. {did_you_mean(label, self.labels)}"
            )
        return label

    def _stage(
        self,
        database: duckdb.DuckDBPyConnection,
        signals: Signals,
        labels: list[str],
        timing: str | None,
    ) -> Keyed:
        """Create what the signal models read, in place of the build's own."""
        given = keyed(signals, self.settings["calendar"], self._symbols)
        timing = timing or given.signal_timing or self.settings.get("signal_timing")
        if self.name == "firms":
            check_key(given.is_known_at, self.settings["return_timing"], timing)
        columns = [f"signal_{number}" for number in range(1, len(given.names) + 1)]
        database.register("given", given.rows.set_axis(["timestamp", "symbol", *columns], axis=1))
        stacked = " union all ".join(
            f"select {number} as signal_id, timestamp::date as timestamp,"
            f" symbol::varchar as symbol, {it} as signal_value,"
            f" {given.is_known_at} as is_known_at from given where isfinite({it})"
            for number, it in enumerate(columns, start=1)
        )
        database.execute(
            f"""create temp view stg_signals as {stacked};
            create temp table signal_labels as
            select {literal(self.name)} as study, signal_id::integer as signal_id, signal,
                false as is_baseline, label_periods.*
            from unnest({literal(given.names)}) with ordinality as names (signal, signal_id),
                label_periods
            where label in {literal(labels)}"""
        )
        return given

    def _rows(
        self, label: str, condition: str, features: Signals | None, timing: str | None
    ) -> tuple[duckdb.DuckDBPyConnection, pd.DataFrame, pd.DataFrame]:
        database, _ = self._session()
        database.execute(
            f"""create temp table chosen as
            select row_number() over (order by timestamp, symbol) - 1 as place, * from labels
            where label = {literal(self._known(label))} and {condition}"""
        )
        if self.name == "options":
            own = list(OPTION_FEATURES)
            source = "(from trades semi join (from label_audit where label = $1) using (structure))"
            source = source.replace("$1", literal(label))
        else:
            source, own = self._panel
        values = "".join(
            f", {models.observed(f'own.{it}::double')} as {it}" for it in map(identifier, own)
        )
        X = database.sql(
            f"""select place as __place{values} from chosen left join {source} as own
            on chosen.timestamp = own.timestamp and chosen.symbol = own.symbol::varchar
            order by 1"""
        ).df()
        X = X.drop(columns="__place")
        if features is not None:
            names = self._stage(database, features, [label], timing).names
            models.run_models(database, models.MATCHING)
            found = database.sql(
                "select signal_id, place, signal_value from matched_signals"
                " join chosen using (symbol, period)"
            ).fetchnumpy()
            matrix = np.full((len(X), len(names)), np.nan)
            matrix[found["place"], found["signal_id"] - 1] = found["signal_value"]
            share = np.isfinite(matrix).any(axis=1).mean() if len(X) else 0
            print(f"The features match {share:.1%} of the rows.")
            names = [f"{it} (yours)" if it in X else it for it in names]
            X = pd.concat([X, pd.DataFrame(matrix, columns=names)], axis=1)
        rows = database.sql(
            "select timestamp, symbol, value, weight from chosen order by place"
        ).df()
        return database, rows, X

    def _log_look(self, signals: list[str], labels: list[str]) -> int:
        """Append this look to the log, and count the looks at the same holdout."""
        start, log = self.settings["holdout_start"], self.folder / LOOKS
        now = datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds")
        look = {"at": now, "holdout_start": start, "signals": signals, "labels": labels}
        with filelock.FileLock(self.folder.parent / ".quantlabels.lock"):
            with log.open("a", encoding="utf-8") as file:
                file.write(json.dumps(look) + "\n")
            lines = log.read_text("utf-8").splitlines()
        return sum(json.loads(line)["holdout_start"] == start for line in lines if line.strip())


def _why_no_match(database: duckdb.DuckDBPyConnection, given: Keyed, holdout: bool) -> str:
    if holdout and not fetch_column(database, "select 1 from development limit 1"):
        return (
            "The holdout has no labelled row that was decided after the last development outcome. "
            "Build it with an earlier holdout_start, or with more data."
        )
    if not np.isfinite(given.rows[given.names]).any(axis=None):
        return f"The signals have no values: {', '.join(given.names):.300} are blank throughout."
    first = " ".join(given.rows.iloc[:1, :2].astype(str).to_numpy().ravel())
    return (
        f"No signal matches a labelled {'holdout' if holdout else 'development'} row. "
        f"Their keys look like {first}: check the dates and the symbols."
        + " To score the holdout, give holdout=True or --holdout."
        * (not holdout)
    )

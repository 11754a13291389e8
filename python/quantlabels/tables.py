"""What the project's Python models compute."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd
import pyarrow
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from quantlabels.autocorrelation import lagged_sums, pearson
from quantlabels.inference import MIN_PERIODS, benjamini_hochberg, cosine_test, mean_test
from quantlabels.sql import literal
from quantlabels.weights import uniqueness_weights

BATCH_ROWS = 250_000


def whole_names(rows: DuckDBPyRelation) -> Iterator[dict[str, Any]]:
    """Batches of arrays that never split a `name`, so that memory does not grow with the rows."""
    held = None
    for batch in rows.order("name").to_arrow_reader(BATCH_ROWS):
        held = pyarrow.concat_tables([*([held] if held else []), pyarrow.table(batch)])
        names = held["name"].to_numpy()
        if cut := int(np.searchsorted(names, names[-1])):
            yield {it: held[it][:cut].to_numpy() for it in held.column_names}
            held = held[cut:]
    if held:
        yield {it: held[it].to_numpy() for it in held.column_names}


def weigh_labels(outcomes: DuckDBPyRelation) -> pyarrow.RecordBatchReader:
    """A weight for each labelled row. Development and holdout rows count only their own kind."""
    rows = outcomes.filter("value is not null").select(
        "enum_code(label) as label_code, row_id, bar, window_length,"
        " hash(label, is_holdout, text_key(symbol)) as name"
    )
    schema = pyarrow.schema(
        {"label_code": "uint8", "bar": "int32", "row_id": "int32", "weight": "float64"}
    )
    batches = (
        pyarrow.record_batch(
            it | {"weight": uniqueness_weights(it["name"], it["bar"], it["window_length"])}, schema
        )
        for it in whole_names(rows)
    )
    return pyarrow.RecordBatchReader.from_batches(schema, batches)


def autocorrelate(development: DuckDBPyRelation, wanted: DuckDBPyRelation) -> pyarrow.Table:
    schema = pyarrow.schema(
        {"label": "string", "lag": "int64", "autocorrelation": "float64", "n_pairs": "int64"}
    )
    tables = [schema.empty_table()]
    for label, lags in wanted.fetchall():
        rows = development.filter(f"label = {literal(label)}")
        sums = np.zeros((len(lags), 6))
        for it in whole_names(rows.select("text_key(symbol) as name, period, value")):
            sums += lagged_sums(it["name"], it["period"], it["value"], lags)
        values = pyarrow.array(pearson(sums), from_pandas=True)
        columns = {"lag": lags, "autocorrelation": values, "n_pairs": sums[:, 0].astype(int)}
        tables.append(pyarrow.table({"label": [label] * len(lags)} | columns, schema))
    return pyarrow.concat_tables(tables)


def summarise_ics(
    session: DuckDBPyConnection, pairs: DuckDBPyRelation, series: DuckDBPyRelation
) -> DuckDBPyRelation:
    """Test each signal's IC against each label, its lead over the baseline's, and its spread."""
    periods = series.select("* replace (label::varchar as label)").order("period").df()
    history = dict(iter(periods.groupby(["signal_id", "label"])))
    wanted = pairs.select("* replace (label::varchar as label)").order("signal_id, label").df()
    rows = []
    # Under dbt's --empty there is no pair, and a blank one gives the columns.
    for pair in wanted.reindex(range(len(wanted) or 1)).itertuples():
        own = history.get((pair.signal_id, pair.label), periods[:0])
        window, years = pair.longest_window, 1 / pair.windows_a_year
        test = asdict(mean_test(own["ic"], window))
        if own.empty:
            test["null_reason"] = "no development row has both the signal and the label"
        elif (own["n_names"] < own["min_obs"]).all():
            test["null_reason"] = f"no date has {own['min_obs'].max()} names: see ic_through_time"
        lead, spread = mean_test(own["lead"], window), mean_test(own["spread"], window)
        deviation = own["spread"].std()
        rows.append(
            {"study": pair.study, "signal": pair.signal, "label": pair.label}
            | {"is_baseline": pair.is_baseline, "min_obs": own["min_obs"].max()}
            | test
            | {"lead": lead.mean, "lead_se": lead.cosine_se, "lead_p_value": lead.p_value}
            | {"spread": spread.mean, "spread_se": spread.cosine_se, "spread_p": spread.p_value}
            | {"sharpe": own["spread"].mean() / deviation / years**0.5 if deviation > 0 else None}
            | {it: own[it].mean() for it in ("turnover", "rank_autocorrelation")}
            | {"share_matched": own["n_names"].sum() / pair.n_rows if pair.n_rows else None}
        )
    summary = pd.DataFrame(rows)
    summary[["low", "high"]] = summary[["low", "high"]].astype(float).clip(-1, 1)
    tested = summary["p_value"].astype(float).dropna()
    summary["adjusted"] = tested.groupby(summary["study"]).transform(benjamini_hochberg)
    # A column that is NULL throughout has no type of its own.
    return session.from_df(summary[: len(wanted)]).select(
        """signal, label, n_periods::integer as n_periods, min_obs::integer as min_obs,
        mean::double as mean_ic, low::double as ic_low, high::double as ic_high,
        naive_t_stat::double as naive_t_stat,
        hac_lags::integer as hac_lags, hac_se::double as hac_se, hac_t_stat::double as hac_t_stat,
        hac_p_value::double as hac_p_value, p_value::double as p_value,
        adjusted::double as p_value_bh, cosine_terms::integer as cosine_terms,
        cosine_se::double as cosine_se, lead::double as ic_over_baseline,
        lead_se::double as ic_over_baseline_se, lead_p_value::double as ic_over_baseline_p_value,
        is_baseline, null_reason::varchar as null_reason,
        if(cosine_terms::integer < 4, 'the test has little power', null) as p_value_note,
        share_matched::double as share_matched, spread::double as spread_mean,
        spread_se::double as spread_se, spread_p::double as spread_p_value,
        sharpe::double as spread_sharpe, turnover::double as turnover,
        rank_autocorrelation::double as rank_autocorrelation"""
    )


def summarise_histories(histories: DuckDBPyRelation) -> pyarrow.Table:
    """Test each symbol's IC through time."""
    batches = histories.select("* replace (label::varchar as label)").to_arrow_reader(1000)
    tables = [_test_histories(pyarrow.table(batch)) for batch in batches]
    return pyarrow.concat_tables(tables or [_test_histories(batches.schema.empty_table())])


def _test_histories(table: pyarrow.Table) -> pyarrow.Table:
    """Histories of one length are tested together."""
    products = table["products"].combine_chunks()
    starts, values = products.offsets.to_numpy(), products.values.to_numpy().astype(float)
    shapes = pd.DataFrame({"n": np.diff(starts), "window": table["longest_window"].to_numpy()})
    p_values, terms = np.full(len(table), np.nan), np.zeros(len(table), np.int32)
    for (n, window), places in shapes.groupby(["n", "window"]).indices.items():
        if n >= MIN_PERIODS:
            rows = values[starts[places, None] + np.arange(n)]
            terms[places], _, p_values[places] = cosine_test(rows, window)
    notes = [
        "the test has little power" if it else None for it in (terms < 4) & ~np.isnan(p_values)
    ]
    return pyarrow.table(
        {name: table[name] for name in ("signal", "label", "symbol", "ic")}
        | {"n_periods": shapes["n"].to_numpy(), "cosine_terms": terms}
        | {"p_value": pyarrow.array(p_values, from_pandas=True)}
        | {"p_value_note": pyarrow.array(notes, "string")}
    )

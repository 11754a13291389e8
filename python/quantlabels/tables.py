"""What the project's Python models compute."""

from dataclasses import asdict

import numpy as np
import pandas as pd
import pyarrow
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from quantlabels.inference import MIN_PERIODS, cosine_test, mean_test
from quantlabels.weights import uniqueness_weights


def weigh_labels(outcomes: DuckDBPyRelation) -> pyarrow.Table:
    """A weight for each labelled row. Development and holdout rows count only their own kind."""
    rows = (
        outcomes.filter("value is not null")
        .select(
            "enum_code(label) as label_code, row_id, bar, window_length,"
            " hash(label, is_holdout, symbol) as name"
        )
        .fetchnumpy()
    )
    weights = np.empty(len(rows["row_id"]))
    for code in np.unique(rows["label_code"]):
        own = rows["label_code"] == code
        weights[own] = uniqueness_weights(
            rows["name"][own], rows["bar"][own], rows["window_length"][own]
        )
    return pyarrow.table(
        {"label_code": rows["label_code"], "row_id": rows["row_id"], "weight": weights}
    )


def summarise_ics(
    session: DuckDBPyConnection, pairs: DuckDBPyRelation, series: DuckDBPyRelation
) -> DuckDBPyRelation:
    """Test each signal's IC against each label, its lead over the baseline's, and its spread."""
    from scipy.stats import false_discovery_control  # slow to import

    periods = series.select("* replace (label::varchar as label)").order("period").df()
    history = dict(iter(periods.groupby(["signal_id", "label"])))
    rows = []
    for pair in (
        pairs.select("* replace (label::varchar as label)")
        .order("signal_id, label")
        .df()
        .itertuples()
    ):
        own = history.get((pair.signal_id, pair.label), periods[:0])
        window, years = pair.longest_window, pair.longest_window / pair.periods_a_year
        test = asdict(mean_test(own["ic"], window))
        if own.empty:
            test["null_reason"] = "no development row has both the signal and the label"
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
    tested = summary["p_value"].astype(float).dropna()
    summary["adjusted"] = tested.groupby(summary["study"]).transform(false_discovery_control)
    # A column that is NULL throughout has no type of its own.
    return session.from_df(summary).select(
        """signal, label, n_periods::integer as n_periods, min_obs::integer as min_obs,
        mean::double as mean_ic, naive_t_stat::double as naive_t_stat,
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
    """Test each symbol's IC through time. Histories of one length are tested together."""
    table = histories.select("* replace (label::varchar as label)").to_arrow_table()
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

"""Each dbt test is seen to fail, on a defect planted in a build that passed."""

import numpy as np
import pytest

from quantlabels.simulate import write_parquet
from quantlabels.simulate.panel import simulate_panel

FIRST = "rowid = (select min(rowid) from {0} where value is not null and label = '{1}')"
PLAIN, HEDGED = (FIRST.format("option_labels", it) for it in ("fwd_ret_5d", "fwd_ret_dh_5d"))
ROW = FIRST.format("labels", "fwd_ret_5d")
LEDGER = "a_value_is_the_balance_of_a_cash_account"
ONE_CAUSE = "a_row_has_a_finite_value_and_a_weight_or_one_known_cause"
EXITS = "exits_are_the_declared_sessions_out_and_inside_the_contract"
FOLDS = "no_fold_touches_the_holdout_or_trains_on_its_validation_window"
ROWS = "every_input_row_is_used_or_counted_under_a_reason"
SUMMARIES = "summaries_agree_with_the_rows_that_they_summarise"
TRANSFORM = "a_transform_keeps_the_order_of_its_cross_section"
PRODUCT = "a_firms_return_is_the_product_of_those_in_its_window"
NET = "each_firm_row_has_each_label_net_of_its_benchmark"
FIRM_LABELS = [
    {"name": "year", "horizon": 12, "benchmark": "market"},
    *({"name": f"by_{it}", "horizon": 1, "transform": it} for it in ("winsor", "class", "rank")),
]

OPTION_DEFECTS = [
    (LEDGER, f"update option_labels set value = value + 1e-6 where {PLAIN}"),
    (
        LEDGER,
        f"update option_labels set hedge_pnl = 0, value = option_pnl / divisor where {HEDGED}",
    ),
    (
        LEDGER,
        "update sampled_marks set delta = null where bar = 100",
    ),
    (LEDGER, "update dividends set cash = 2 * cash"),
    (ONE_CAUSE, f"update labels set missing_cause = 'no_exit_quote' where {ROW}"),
    (ONE_CAUSE, f"update labels set value = 'nan' where {ROW}"),
    (ONE_CAUSE, f"update labels set value = null, weight = null where {ROW}"),
    (ONE_CAUSE, "update labels set missing_cause = 'other' where value is null"),
    (EXITS, f"update option_labels set label_end = label_end + 7 where {PLAIN}"),
    (EXITS, "update selections set expiration = timestamp + 1"),
    (FOLDS, "update cv_folds set train_end = val_start - 1, purge_from = '2030-01-01'"),
    (FOLDS, "update labels set is_holdout = false; update cv_folds set val_end = '2030-01-01'"),
    ("keys_are_unique", f"insert into labels from labels where {ROW}"),
    (
        "an_unhedged_short_never_earns_over_its_premium",
        f"update option_labels set value = 1.01 where {PLAIN}",
    ),
    (
        "labelled_rows_and_causes_add_up_to_the_trades",
        "delete from label_coverage where missing_cause = 'no_exit_quote'",
    ),
    (
        "a_label_is_void_exactly_where_it_spans_a_restatement",
        "update option_labels set missing_cause = null where missing_cause = 'corporate_action'",
    ),
    (ROWS, "update input_rows set n_rows = n_rows - 1 where input = 'bars'"),
    (ROWS, "delete from input_rows where input = 'chain'"),
    (
        "a_label_is_void_exactly_where_it_spans_a_restatement",
        f"update option_labels set missing_cause = 'corporate_action' where {PLAIN}",
    ),
    (
        "a_trade_closes_on_its_first_trigger_or_else_as_scheduled",
        "update input.label_definitions set take_profit = 0.1",
    ),
    (SUMMARIES, "update ic_by_year set mean_ic = -mean_ic"),
    (SUMMARIES, "update label_gaps set place = if(place = 'leading', 'trailing', 'leading')"),
    (SUMMARIES, "update break_even_spreads set spread_quintile = 6 - spread_quintile"),
    ("dates_are_not_shifted", "update input_days set timestamp = timestamp - 1"),
    ("some_trade_is_selected", "delete from selections"),
    ("units_and_symbols_agree", "update trades set iv_atm = 100 * iv_atm"),
]
FIRM_DEFECTS = [
    (PRODUCT, "update firm_returns set ret = 0 where missing_cause = 'no_return'"),
    (PRODUCT, "update firm_returns set ret = null where row_id = 5"),
    (PRODUCT, "update firm_returns set ret = ret + 1e-6 where horizon = 12"),
    (NET, "delete from firm_returns where row_id = 5"),
    (
        NET,
        "alter view firm_labels rename to given; create view firm_labels as "
        "select * replace (2 * ret as ret, 2 * value as value) from given",
    ),
    (NET, "update benchmarks set ret = ret + 1e-6"),
    (TRANSFORM, "update labels set value = 1 - value where label = 'by_class'"),
    (TRANSFORM, "update labels set value = -value where label = 'by_rank'"),
    (TRANSFORM, "update labels set value = least(value, 0.05) where label = 'by_winsor'"),
    ("one_period_labels_are_worth_their_row_count", "update label_summary set n_eff = n_eff - 1"),
    ("returns_are_decimals", "update firm_periods set ret_as_given = 100 * ret_as_given"),
    (
        "the_reversal_carries_the_previous_label_and_no_other",
        "update alignment set is_carried = true",
    ),
]
# These judge input alone, and fail in the tests of evidence, presets, cases and statistics.
ON_INPUT = {
    "prices_are_on_the_basis_of_the_quotes",
    "rates_are_decimals_and_cover_the_labels",
    "yahoo_closes_are_not_adjusted_for_dividends",
    "duplicate_quotes_agree",
    "signals_match_some_row",
}


@pytest.fixture(scope="module")
def builds(project, market, tmp_path_factory):
    path = tmp_path_factory.mktemp("panel") / "firms.parquet"
    write_parquet(simulate_panel(np.random.default_rng(1), 300, 0, 24, missing_share=0.02), path)
    folds = {"holdout_start": "2021-01-01", "train_size": "3 months", "val_size": "2 months"}
    return {
        "chain": project.build(**market, **folds),
        "firms": project.build(firms=path, return_timing="paired", firm_labels=FIRM_LABELS),
    }


@pytest.mark.xdist_group("identities")
@pytest.mark.parametrize(("identity", "defect"), OPTION_DEFECTS + FIRM_DEFECTS)
def test_an_identity_fails_on_its_defect(builds, identity, defect):
    built = builds["chain" if (identity, defect) in OPTION_DEFECTS else "firms"]
    try:
        built.database.execute(f"begin; {defect}")
        assert built.failures(it for it in built.nodes if it["name"] == identity)
    finally:
        built.database.execute("rollback")


def test_every_dbt_test_has_a_defect(project):
    nodes = project.nodes("chain") + project.nodes("firms")
    tests = {node["name"] for node in nodes if node["resource_type"] == "test"}
    assert tests == {identity for identity, _ in OPTION_DEFECTS + FIRM_DEFECTS} | ON_INPUT

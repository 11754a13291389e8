"""Faults planted at random in a simulated market."""

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quantlabels.simulate.faults import FAULTS, plant
from quantlabels.simulate.market import Market, simulate_names


@pytest.fixture(scope="module")
def clean(project, tmp_path_factory):
    market = Market(3, "2020-03-02", "2020-08-31", 1.5, event_share=0, weekly_share=1, gap_share=0)
    names, folder = list(simulate_names(market)), tmp_path_factory.mktemp("faults")

    def outcomes(names, has_bars):
        inputs = {"chain": folder / "chain.parquet", "bars": folder / "bars.parquet"}
        pd.concat(it.chain for it in names).to_parquet(inputs["chain"])
        pd.concat(it.bars for it in names).to_parquet(inputs["bars"])
        built = project.build(**inputs if has_bars else {"chain": inputs["chain"]})
        query = """select label, symbol, timestamp, expiration, entry_mid, value, missing_cause,
            strike from labels join trades using (timestamp, symbol)"""
        return built.database.sql(query).df(), built.one("select count(*) from data_faults")

    return names, outcomes, {it: outcomes(names, it) for it in (False, True)}


@pytest.mark.xdist_group("faults")
@pytest.mark.parametrize("fault", FAULTS)
@settings(max_examples=2)
@given(session=st.integers(20, 100), has_bars=st.booleans())
def test_after_one_fault_each_label_is_near_its_clean_value_or_missing(
    clean, fault, session, has_bars
):
    names, outcomes, before = clean
    assert before[has_bars][1] == 0
    after, _ = outcomes([plant(names[0], fault, session), *names[1:]], has_bars)
    both = before[has_bars][0].merge(after, on=["label", "symbol", "timestamp", "expiration"])
    same = both[
        ((both["strike_x"] - both["strike_y"]).abs() < 1e-9) | (fault == "special_dividend")
    ]
    assert len(same) > 0.98 * len(after)
    assert (same["value_y"].isna() == same["missing_cause_y"].notna()).all()
    # A narrowed quote is known only to within the gap between strikes, which is at most 5.
    limit = 2.5 / same["entry_mid_x"] if fault == "absurd_ask" else 0.01
    assert not ((same["value_x"] - same["value_y"]).abs() > limit).any()

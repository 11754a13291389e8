"""Random definitions, and the manual's recipes, against the plain-Python reference."""

import random

import numpy as np
import pandas as pd
import pytest
import yaml
from pytest import approx

from commands import ROOT
from quantlabels.definitions import LabelDefinition
from quantlabels.errors import Refusal
from quantlabels.inputs.tables import option_labels
from quantlabels.settings import parse_settings
from quantlabels.simulate.market import Market, simulate_names
from reference import NAMED, Reference

pytestmark = pytest.mark.xdist_group("reference")
CHOICES = {
    "structure": list(NAMED), "side": ["long", "short"], "balance": [True], "dte": [12, 30, 40],
    "min_dte": [1, 20], "max_dte": [45], "min_bid": [0.2], "max_spread": [0.2, 1, 2],
    "delta_tolerance": [0.07, 0.2], "moneyness_tolerance": [0.01, 0.05], "min_volume": [1],
    "min_open_interest": [2], "expirations": ["monthly"], "entry_lag": [0],
    "form": ["weekly", "weekly", "month_end", "after_expiry"], "take_profit": [0.2, 0.5],
    "stop_loss": [0.3, 1], "hedge": [True, True, "once"], "max_hedge_gap": [1], "financing": [True],
    "spread_paid": [0.4], "commission": [0.65], "hedge_cost_bps": [3],
    "scale": ["spot", "capital", "max_loss"],
}  # fmt: skip


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """A split, a delisting and a recorded 5-for-4, with gaps in quotes and bars."""
    market = Market(4, "2020-03-02", "2020-10-30", 1.6, 1, weekly_share=0.7, gap_share=0.008)
    names = [it for it in simulate_names(market) if it.event[2] != "crash"]
    chain = pd.concat(it.chain for it in names).dropna(subset="delta").reset_index(drop=True)
    rng = np.random.default_rng(1)
    chain[["volume", "open_interest"]] = rng.integers(0, 20, (len(chain), 2))
    months = pd.date_range("2020-01-15", periods=12, freq="30D")
    frames = {"chain": chain, "bars": pd.concat(it.bars for it in names)}
    frames["rates"] = pd.DataFrame({"timestamp": months, "rate": rng.uniform(0, 0.08, 12)})
    folder = tmp_path_factory.mktemp("small")
    for name, frame in frames.items():
        for column in frame.select_dtypes("datetime"):
            frame[column] = frame[column].dt.date
        frame.to_parquet(folder / f"{name}.parquet")
    return {name: str(folder / f"{name}.parquet") for name in frames}, Reference(**frames)


def draw_label(rng):
    label = {key: rng.choice(values) for key, values in CHOICES.items() if rng.random() < 0.35}
    label["exit"] = rng.choice(["expiry", "expiry", "month_end", "21dte", "3dte", 1, 4, 15])
    if "structure" not in label and rng.random() < 0.7:
        label["legs"] = []
        for earlier in range(rng.randint(1, 4)):
            targets = [
                {"delta": rng.choice([0.2, 0.35, 0.5])},
                {"moneyness": rng.choice([0.97, 1])},
            ]
            if earlier:
                targets.append({"strike_of": rng.randint(1, earlier), "offset": rng.choice([0, 5])})
            leg = {"right": rng.choice(["call", "put"]), "quantity": rng.choice([-2, -1, 1])}
            later = {"dte": 65} if earlier and rng.random() < 0.15 else {}
            label["legs"].append(leg | rng.choice(targets) | later)
    return label


def assert_matches(project, small, labels):
    inputs, reference = small
    expected = {label["name"]: reference.labels(label) for label in labels}
    built = project.build(**inputs, labels=[it for it in labels if expected[it["name"]]])
    query = """select symbol, timestamp, value, missing_cause, if(value is null, null, label_end),
        exit_reason from labels where label::varchar = ?"""
    for label in labels:
        rows = built.rows(query, label["name"])
        found = {(symbol, day): (cause or value, *end) for symbol, day, value, cause, *end in rows}
        wanted = expected[label["name"]].items()
        assert found == {key: (approx(it, abs=1e-8), *end) for key, (it, *end) in wanted}, label
    return built.one("select count(value) from labels")


def test_the_draws_cover_every_key():
    ranks = ("transform", "classes")  # both studies share these, and test_firm_labels draws them
    assert {*CHOICES, "name", "exit", "legs", *ranks} == LabelDefinition.model_fields.keys()


@pytest.mark.parametrize("seed", range(4))
def test_random_definitions_match_the_reference(project, small, seed):
    rng, labels = random.Random(seed), []
    while len(labels) < 25:
        label = draw_label(rng) | {"name": f"label_{len(labels)}"}
        try:
            given = small[0] | {"holdout_start": "none", "labels": [label]}
            option_labels(parse_settings(given), ROOT / "seeds")
            labels.append(label)
        except Refusal:
            continue
    assert assert_matches(project, small, labels) > 1000


@pytest.mark.parametrize("path", sorted(ROOT.glob("docs/recipes/*.yml")), ids=lambda it: it.stem)
def test_a_recipe_matches_the_reference(project, small, path):
    assert assert_matches(project, small, yaml.safe_load(path.read_text())["labels"]) > 4

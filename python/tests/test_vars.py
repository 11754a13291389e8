"""Any vars give a right result or a Refusal: never another exception, and never injected SQL."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from quantlabels.definitions import LabelDefinition
from quantlabels.errors import Refusal
from quantlabels.settings import Settings, parse_settings
from scenes import Scene

OWN = {"chain": "quotes", "holdout_start": "none"}
awkward = st.text("ab '\"{}%$*[]\\;-é<>", min_size=1, max_size=10)
scalars = st.none() | st.booleans() | st.integers() | st.floats() | awkward
anything = st.recursive(
    scalars, lambda it: st.lists(it) | st.dictionaries(scalars, it), max_leaves=4
)
definitions = st.dictionaries(st.sampled_from([*LabelDefinition.model_fields, "x"]), anything)


@pytest.mark.parametrize(
    ("vars", "message"),
    [
        ({"chain": "quotes"}, "holdout_start is required"),
        (
            OWN | {"holdout_strat": 1},
            "holdout_strat is not a known var. Did you mean holdout_start",
        ),
        (OWN | {"method": "books"}, "method should be 'corrected' or 'book'"),
        (OWN | {"symbol": True}, "symbol was read by YAML as true or false"),
        ({"labels": [{"name": "a"}]}, "labels: a: exit is required"),
        ({"labels": [{"name": "a", "exit": 253}]}, "labels: a: exit must be .* 1 to 252"),
        ({"labels": [{"name": "a", "exit": 1, "hedged": 1}]}, "a: hedged .* Did you mean hedge"),
        ({"labels": [{"name": "../a", "exit": 1}]}, "name must be a letter"),
        ({"labels": [{"name": "a", "exit": 1}] * 2}, "a is defined twice"),
        ({"labels": [{"name": f"a{n}", "exit": 1} for n in range(51)]}, "at most 50"),
    ],
)
def test_a_wrong_var_is_refused_by_name(vars, message):
    with pytest.raises(Refusal, match=message):
        parse_settings(vars)


@pytest.mark.parametrize(
    ("vars", "message"),
    [
        ({"chain_format": "orat"}, "Did you mean orats"),
        ({"chain_columns": {"strik": "k"}}, "Did you mean strike"),
        ({"chain_columns": {"delta": "absent"}}, r"missing column delta \(looked for absent"),
        ({"calendar": "XNYZ"}, "XNYZ is not known"),
        ({"buffer": "10 days"}, "does not cover ret_to_expiry. Give 35 days"),
        ({"start_date": "2030-01-01"}, "leave no rows"),
    ],
)
def test_a_var_that_does_not_fit_is_refused_by_name(project, save, vars, message):
    with pytest.raises(Refusal, match=message):
        project.open(**save(**Scene().frames), **vars)


@settings(max_examples=400)
@given(
    st.dictionaries(st.sampled_from(list(Settings.model_fields)) | scalars, anything, max_size=2)
    | st.fixed_dictionaries({"labels": st.lists(definitions, max_size=2)})
)
def test_any_vars_parse_or_are_refused(vars):
    try:
        assert parse_settings(OWN | vars).studies
    except Refusal as refusal:
        assert any(str(name) in str(refusal) for name in vars)


@settings(max_examples=12)
@given(awkward, awkward, awkward)
@example("it's {{ x }}", 'a"; drop table x; --', "<b>X</b>")
def test_users_text_stays_text(project, tmp_path_factory, name, column, symbol):
    path = tmp_path_factory.mktemp("text") / f"{name}.parquet".replace("\\", "")
    column, symbol = f"x{column}", f"x{symbol}x"
    Scene().chain.drop(columns="symbol").rename(columns={"bid": column}).to_parquet(path)
    built = project.build(chain=path, chain_columns={"bid": column}, symbol=symbol)
    assert built.outcomes(symbol)["ret_to_expiry"] == 1

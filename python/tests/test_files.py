"""Files as people save them give the clean file's rows, or a message that names the cause."""

import gzip
import re

import pandas as pd
import pytest

from quantlabels.errors import Refusal
from scenes import Scene

CLEAN = Scene(strike=1052.5).chain.to_csv(index=False)
HEADER, BODY = CLEAN.split("\n", 1)


def redate(form, text=CLEAN):
    return re.sub(r"(\d{4})-(\d\d)-(\d\d)", form, text)


def european(text):
    return text.replace(",", ";").replace(".", ",")


SAVED = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "bom and crlf": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "mixed line ends": CLEAN.replace("Failed\n", "Failed\r\n"),
    "spaces": CLEAN.replace(",", " , "),
    "header case": HEADER.upper().replace("_", " ") + "\n" + BODY,
    "rights": CLEAN.replace(",C,", ",call,").replace(",P,", ",Put,"),
    "blank rows": CLEAN.replace("Converged\n", "Converged\n\n  \n,,,,,,,,,,\n"),
    "title": "Quotes, end of day\n\n" + CLEAN,
    "quoted": "\n".join('"' + line.replace(",", '","') + '"' for line in CLEAN.splitlines()),
    "compact dates": redate(r"\1\2\3"),
    "month first": redate(r"\2/\3/\1"),
    "day first": redate(r"\3.\2.\1"),
    "timestamps": redate(r"\1-\2-\3T16:00:00-05:00"),
    "decimal comma": european(CLEAN),
    "thousands": CLEAN.replace("1052.5", '"1,052.5"'),
}


@pytest.fixture
def staged(project, tmp_path):
    def read(content, name="chain.csv", **given):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        given = {"chain": tmp_path / name} | given
        return project.open(**given).rows("from stg_chain order by all")

    return read


@pytest.mark.parametrize("way", SAVED)
def test_an_ordinary_saving_changes_nothing(staged, way):
    assert staged(SAVED[way]) == staged(CLEAN)


def test_gzip_and_parquet_of_any_types_change_nothing(staged):
    clean = staged(CLEAN)
    assert len(clean) == 48
    assert staged(gzip.compress(CLEAN.encode()), "chain.csv.gz") == clean
    frame = Scene(strike=1052.5).chain
    narrow = frame.astype(
        dict.fromkeys(["strike", "bid", "ask", "delta", "implied_vol"], "float32")
    )
    stamped = frame.assign(date=pd.to_datetime(frame["date"]) + pd.Timedelta(hours=20))
    stamped["date"] = stamped["date"].dt.tz_localize("America/New_York").dt.tz_convert("UTC")
    for other in (narrow, frame.astype(str), stamped):
        assert staged(other.to_parquet(), "chain.parquet") == clean


def test_no_file_takes_its_types_or_order_from_another(project, tmp_path):
    chain = Scene().chain[:2]
    chain.assign(strike=52, symbol=["F", "T"]).to_csv(tmp_path / "1.csv", index=False)
    chain.assign(strike=52.5, symbol="NA").iloc[:, ::-1].to_csv(tmp_path / "2.csv", index=False)
    chain.assign(strike=52, symbol="F").to_parquet(tmp_path / "3.parquet")
    chain.assign(strike=52.5, symbol="T").to_parquet(tmp_path / "4.parquet")
    rows = project.open(chain=tmp_path).rows(
        "select distinct symbol, strike from stg_chain order by all"
    )
    assert rows == [("F", 52), ("NA", 52.5), ("T", 52), ("T", 52.5)]


def test_ambiguous_dates_are_settled_by_a_var(staged):
    early = HEADER + "\n" + BODY.split("\n")[0].replace("-17", "-03") + "\n"
    with pytest.raises(Refusal, match=r"ambiguous.*date_order"):
        staged(redate(r"\2/\3/\1", early))
    assert staged(redate(r"\2/\3/\1", early), date_order="mdy") == staged(early)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "chain.csv: the file is empty"),
        (HEADER + "\n", "has no data rows"),
        (CLEAN.replace("bid,", "b,"), r"missing column bid .*chain_columns: \{bid: their_name\}"),
        (
            CLEAN.replace("1.9", "abc", 1),
            r"chain.csv: column bid has abc, not a number, at date 2012-01-17",
        ),
        (CLEAN.replace(",C,", ",X,", 1), "column call_put has X"),
        (CLEAN.replace("2012-01-17", "2012-13-45", 1), "column date has 2012-13-45"),
        (CLEAN.replace(",A,", ",,", 1), "column symbol has no value"),
        (CLEAN[:-30], "fewer fields than the header"),
        (CLEAN.replace("0.3,", "0,3,", 1), "more fields than the header"),
        (CLEAN.replace(",A,", ',"A,', 1), "chain.csv: a stray quote"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
    ],
    ids=range(11),
)
def test_a_bad_file_is_refused_by_name(staged, content, message):
    with pytest.raises(Refusal, match=message):
        staged(content)


def test_a_missing_or_truncated_file_is_refused_by_name(staged, tmp_path):
    with pytest.raises(Refusal, match=r"no data file at .*absent"):
        staged(CLEAN, chain=tmp_path / "absent")
    with pytest.raises(Refusal, match=r"cut.parquet: cannot be read.*truncated"):
        staged(Scene().chain.to_parquet()[:-100], "cut.parquet")


def test_conflicting_bars_are_refused_with_their_keys(project, save):
    scene = Scene()
    bars = pd.concat([scene.bars, scene.bars[:1]])
    assert project.build(**save(chain=scene.chain, bars=bars)).outcomes()["ret_to_expiry"] == 1
    bars = pd.concat([scene.bars, scene.bars[:1].assign(close=51)])
    with pytest.raises(Refusal, match="conflicting duplicate rows for A on 2012-01-17"):
        project.open(**save(chain=scene.chain, bars=bars))


def test_a_blank_column_in_one_file_does_not_decide_for_another(project, save, tmp_path):
    (bars := tmp_path / "bars").mkdir()
    days = pd.bdate_range("2000-01-03", periods=2501)
    rows = pd.DataFrame({"date": days, "ticker": "A", "close": 50, "cfadj": 1.0, "cfret": None})
    rows[:-1].to_csv(bars / "1.csv", index=False)
    rows[-1:].assign(cfret=1.25).to_csv(bars / "2.csv", index=False)
    built = project.open(**save(chain=Scene().chain), bars=bars, bars_format="optionmetrics")
    assert built.one("select arg_max(adj_factor, timestamp) from input.bars") == 1.25

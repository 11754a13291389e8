"""Every format gives the same rows, and every row and file is used or counted."""

import datetime
import json
import os
import zipfile

import pandas as pd
import pyreadstat
import pytest

from quantlabels.errors import Refusal
from quantlabels.inputs import formats
from scenes import Scene, panel

PANEL = panel({"A": [0.01, 0.03, 0.05], "007": [0.02, None, 0.06]})
STAMPED = PANEL.astype({"timestamp": "datetime64[ms]"})
TEXT = PANEL.astype({"timestamp": str})
WRITERS = {
    **dict.fromkeys(
        ["csv.zip", "csv.xz", "csv.bz2", "csv.gz", "dat"], lambda to: TEXT.to_csv(to, index=False)
    ),
    "json": lambda to: TEXT.to_json(to, orient="records"),
    "jsonl.gz": lambda to: STAMPED.to_json(to, orient="records", lines=True, date_format="iso"),
    "dta": lambda to: STAMPED.astype({"ret": "float32"}).to_stata(to, write_index=False),
    "xpt": lambda to: pyreadstat.write_xport(PANEL, to),
    "feather": STAMPED.to_feather,
    "xlsx": lambda to: STAMPED.to_excel(to, index=False, startrow=2),
    "parquet.gzip": lambda to: PANEL.to_parquet(to, compression="gzip"),
}
ROWS = [
    (it.timestamp, it.symbol, None if pd.isna(it.ret) else it.ret)
    for it in PANEL.sort_values(["timestamp", "symbol"]).itertuples()
]


@pytest.fixture
def rows(project):
    def read(firms, **given):
        built = project.open(firms=firms, return_timing="forward", **given)
        return built.rows("select timestamp, symbol, ret from stg_firms order by all")

    return read


def accounts(built):
    return dict(built.rows("select reason, sum(n_rows) from input_rows group by reason"))


@pytest.mark.parametrize("suffix", WRITERS)
def test_each_format_is_read_from_a_folder(rows, tmp_path, suffix):
    WRITERS[suffix](str(tmp_path / f"panel.{suffix}"))
    assert rows(tmp_path) == ROWS


def test_a_file_is_read_named_in_a_warning_or_refused(project, tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("2000/a.csv", PANEL[:3].to_csv(index=False))
        archive.writestr("2000/b.parquet", PANEL[3:].to_parquet())
        archive.writestr("README.txt", "Simulated.")
    (tmp_path / "settings.json").write_text('{"vendor": "nobody"}')
    (tmp_path / "_SUCCESS").touch()
    built = project.build(firms=tmp_path, return_timing="forward")
    assert accounts(built) == {"used": 6}
    warning = built.one("select message from build_warnings where kind = 'files_passed_over'")
    assert warning.endswith("README.txt, _SUCCESS, settings.json.")
    PANEL.to_pickle(tmp_path / "more.pkl")
    with pytest.raises(Refusal, match=r"more\.pkl: not UTF-8 text, nor a format"):
        project.open(firms=tmp_path, return_timing="forward")


@pytest.mark.parametrize("write", ["to_csv", "to_parquet", "to_feather"])
def test_a_folder_supplies_a_column_and_overrides_none(rows, tmp_path, write):
    for symbol, frame in PANEL.groupby("symbol"):
        (folder := tmp_path / f"ret=1/symbol={symbol}").mkdir(parents=True)
        getattr(frame.drop(columns="symbol"), write)(folder / f"part.{write[3:]}")
    assert rows(tmp_path) == ROWS


@pytest.mark.parametrize(
    "names", [['"Big Co', "b", "c"], ["a", '"Big Co', '"Big Co'], ['"Big', "b", 'Co"']]
)
@pytest.mark.parametrize("end", ["\n", "\r"])
def test_a_stray_quote_swallows_no_row(rows, tmp_path, names, end):
    lines = [f"1{n}jan200{n},A,.1,{name}" for n, name in enumerate([*names, "d"])]
    (tmp_path / "panel.csv").write_text(end.join(["timestamp,symbol,ret,name", *lines]))
    with pytest.raises(Refusal, match="stray quote"):
        rows(tmp_path)


def test_a_field_may_hold_a_line_break(rows, tmp_path):
    PANEL.assign(name='Big,\n12, "Main" St, Boston, MA, USA').to_csv(tmp_path / "panel.csv")
    assert rows(tmp_path) == ROWS


def test_each_row_of_a_chain_is_used_or_counted(project, tmp_path):
    scene = Scene()
    chain, first = scene.chain.assign(root="A"), scene.chain[:1]
    others = [
        first.assign(strike=None, call_put=None),
        *[first.assign(root="A1")] * 2,
        *[first.assign(date=datetime.date(2012, 1, 21))] * 3,
        *[first.assign(date=datetime.date(2011, 1, 21))] * 4,
        *[first.assign(symbol="B")] * 5,
        *[first.assign(symbol="C")] * 6,
    ]
    text = pd.concat([chain, *others]).to_csv(index=False) + ",,,,,,,,,,,\n" * 7
    (tmp_path / "chain.csv").write_text(text)
    built = project.build(
        chain=tmp_path,
        chain_sql="select * from files where symbol is distinct from 'C';",
        start_date="2012-01-01",
        max_symbols=1,
    )
    assert accounts(built) == {
        **{"used": 48, "not_an_option": 1, "non_standard": 2, "closed_day": 3},
        **{"outside_dates": 4, "max_symbols": 5, "chain_sql": 6, "blank": 7},
    }
    assert built.one("select count(*) from build_warnings where kind = 'rows_left_out'") == 2


def test_a_blank_column_is_an_absent_one(project, save):
    scene = Scene().move(3, 40)
    scene.bars = scene.bars[["timestamp", "symbol", "close", "adjustment_factor"]]
    assert project.build(**save(**scene.frames)).outcomes()["ret_to_expiry"] == "corporate_action"
    scene = Scene().move(2, 52)
    scene.chain["underlying_price"] = float("nan")
    assert project.build(**save(**scene.frames)).outcomes()["fwd_ret_dh_5d"] == pytest.approx(0.05)


def test_a_blank_column_gives_way_to_the_contract_or_another_name(project, tmp_path):
    chain = Scene().chain
    codes = "SPXW120217" + chain["call_put"] + "00050000"
    chain = chain.assign(contract=codes, timestamp=chain["date"], symbol="SPX")
    text = chain.assign(root=None, expiration=None, date=None).to_csv(index=False)
    (tmp_path / "chain.csv").write_text(text + "     \n")
    assert project.build(chain=tmp_path).outcomes("SPX")["ret_to_expiry"] == 1


def test_rows_of_one_month_merge_if_they_agree(project, tmp_path):
    def build(lines, **given):
        (tmp_path / "ciz.csv").write_text("PERMNO,MthCalDt,MthRet,DisDivAmt,size\n" + lines)
        return project.build(firms=tmp_path, firms_format="crsp", **given)

    month = "1,2000-01-31,0.5,,1\n1,2000-02-29,0.1,0.2,1\n"
    built = build(month + "1,2000-02-29,0.1,0.3,1\n1,2000-02-07,,,\n")
    assert (built.outcomes("1")["fwd_ret_1m"], accounts(built)) == (0.1, {"used": 2, "repeated": 2})
    with pytest.raises(Refusal, match=r"1 on 2000-02-29 \(1 keys in all; see size\)"):
        build(month + "1,2000-02-29,0.1,0.2,2\n")
    with pytest.raises(Refusal, match="looks daily"):
        build("".join(f"1,2000-01-1{day},0.0{day},,1\n" for day in range(5)))


def test_a_loss_beyond_everything_is_missing(project, save):
    frame = panel({1: [-1.6], 2: [-1.0]} | {n: [0.1] for n in range(3, 99)})
    built = project.build(**save(firms=frame), return_timing="paired")
    assert [built.outcomes(it)["fwd_ret_1m"] for it in "12"] == ["no_return", -1]
    assert "1 2000-01-31 -1.6" in str(built.rows("from build_warnings"))


def test_a_query_sees_typed_columns_and_can_unnest(rows, tmp_path):
    PANEL.assign(ret=PANEL["ret"] * 4).to_csv(tmp_path / "2000.csv", index=False)
    query = """select * replace (ret / 4 as ret) from files
        where year(timestamp) = parse_filename(filename, true)::integer -- by {{ year }}"""
    assert rows(tmp_path / "2000.csv", firms_sql=query) == ROWS
    (tmp_path / "api.json").write_text(
        json.dumps({"data": json.loads(TEXT.to_json(orient="records"))})
    )
    query = "select unnest(data, recursive := true) from files"
    assert rows(tmp_path / "api.json", firms_sql=query) == ROWS
    with pytest.raises(Refusal, match="firms_sql, which can unnest"):
        rows(tmp_path / "api.json")


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("drop table files", "must be one SELECT"),
        ("from files; from files", "must be one SELECT"),
        ("select absent from files", r"firms_sql failed[\s\S]*absent"),
        ("from files where false", "no data rows after firms_sql"),
    ],
)
def test_a_wrong_query_is_refused_by_name(rows, save, query, message):
    with pytest.raises(Refusal, match=message):
        rows(save(firms=PANEL)["firms"], firms_sql=query)


def test_a_rebuild_parses_only_new_or_changed_files(rows, tmp_path, monkeypatch):
    parsed, unpack = [], formats.unpack
    monkeypatch.setattr(formats, "unpack", lambda *it: parsed.append(it[1].stem) or unpack(*it))
    (data := tmp_path / "data").mkdir()

    def write(name, ret):
        (data / f"{name}.csv").write_text(f"timestamp,symbol,ret\n2000-01-31,{name},{ret}\n")
        os.utime(data / f"{name}.csv", (0, 0))

    def rebuild(**given):
        parsed.clear()
        return [row[1:] for row in rows(data, cache=tmp_path / "cache", **given)], parsed

    write("a", 0.1), write("b", 0.2)
    assert rebuild() == ([("a", 0.1), ("b", 0.2)], ["a", "b"])
    assert rebuild(val_size="2 years") == ([("a", 0.1), ("b", 0.2)], [])
    write("b", 0.4), write("c", 0.3)  # b keeps its size and its modification time
    assert rebuild() == ([("a", 0.1), ("b", 0.4), ("c", 0.3)], ["b", "c"])
    (data / "a.csv").unlink()
    assert rebuild() == ([("b", 0.4), ("c", 0.3)], [])
    assert rebuild(firms_scales={"ret": 0.5}) == ([("b", 0.2), ("c", 0.15)], ["b", "c"])
    assert len(list(tmp_path.glob("cache/*/*.parquet"))) == 1

"""When a signal was known, and each way that it could leak."""

from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from quantlabels.errors import Refusal
from quantlabels.frames import keyed
from scenes import FIRMS, LABEL, sessions


def test_a_value_dated_at_its_own_close_cannot_leak(study, project, save, frame):
    own_close = frame[["timestamp", "symbol"]].assign(last_return=frame["ret"])
    with pytest.raises(Refusal, match="Name the key known_at"):
        study.score(own_close)
    with pytest.raises(Refusal, match="Name the key known_at"):
        project.open(**save(firms=frame, signals=own_close), **FIRMS)
    known = own_close.rename(columns={"timestamp": "known_at"})
    assert abs(study.score(known, LABEL)["mean_ic"][0]) < 0.05
    assert study.score(own_close, LABEL, signal_timing="paired")["mean_ic"][0] == approx(1)
    data = study.dataset(LABEL, features=known)
    before = frame.set_index(["symbol", frame["timestamp"].dt.to_period("M") + 1])["ret"]
    keys = zip(
        data.keys["symbol"].astype(int), data.keys["timestamp"].dt.to_period("M"), strict=True
    )
    assert data.X["last_return"].to_numpy() == approx(before.reindex(keys).to_numpy(), nan_ok=True)


def test_a_value_known_in_the_evening_is_not_known_at_that_close(publish, save):
    days = pd.to_datetime(sessions("2023-01-03", "2023-02-28"))
    index = pd.MultiIndex.from_product([days, list("ABCDE")], names=["timestamp", "symbol"])
    frame = index.to_frame(index=False)
    frame["ret"] = np.random.default_rng(0).normal(0, 0.01, len(frame))
    labels = [{"name": "day", "horizon": 1, "entry_lag": 0}]
    study = publish(frames={"firms": frame}, frequency="daily", firm_labels=labels)
    # 02:00 UTC is the evening before in New York, when news could foretell the day's return.
    stamps = (frame["timestamp"] + pd.Timedelta(hours=2)).dt.tz_localize("UTC")
    signals = pd.DataFrame({"known_at": stamps, "symbol": frame["symbol"], "news": frame["ret"]})
    for it in (signals, save(signals=signals)["signals"]):
        assert abs(study.score(it)["mean_ic"][0]) < 0.3


@pytest.mark.parametrize("form", ["frame", "parquet", "csv"])
@pytest.mark.parametrize("zone", [None, "UTC", "America/Chicago", "-08:00"])
def test_a_time_counts_from_the_next_close(form, zone, tmp_path):
    rows = [
        ("2023-11-21 16:00:00", 1, 1),  # at the close
        ("2023-11-21 16:00:45", 2, 2),
        ("2023-11-22 00:00:00", 9, None),
        ("2023-11-22 09:00:00", 3, None),  # later, before the same close
        ("2023-11-24 14:00:00", 4, 4),  # a Friday that closed at 13:00
    ]
    signals = pd.DataFrame(rows, columns=["known_at", "a", "b"]).assign(symbol="A")[::-1]
    stamps = pd.to_datetime(signals["known_at"]).dt.tz_localize("America/New_York")
    signals["known_at"] = stamps.dt.tz_convert(zone) if zone else stamps.dt.tz_localize(None)

    def read(frame):
        if form != "frame":
            getattr(frame, f"to_{form}")(path := tmp_path / f"signals.{form}", index=False)
        return keyed(frame if form == "frame" else path, "XNYS", ["A"]).rows

    found = read(signals).set_index("timestamp").sort_index()
    assert list(found.index.day) == [21, 22, 25]
    assert found[["a", "b"]].to_numpy().tolist() == [[1, 1], [3, 2], [4, 4]]
    with pytest.raises(Refusal, match="duplicate rows for A on 2023-11-25"):
        read(pd.concat([signals, signals[:1]]))


def one_signal(stamp, **values):
    signals = pd.DataFrame({"Known_At": [stamp], "timestamp": "2000-01-03", "symbol": "A", "a": 1})
    return keyed(signals.assign(**values), "XNYS", ["A"]).rows.iloc[0]


@pytest.mark.parametrize(
    ("stamp", "day"),
    [
        *(("2023-09-30 23:59:59", 30), ("2023-09-30 00:00", 30), ("2023-09", 30)),
        *(("2023-09-29 13:30-07:00", 1), ("2023-09-29 13:30 GMT-7", 1)),
        *(("2023-09-30 04:00Z", 30), ("2023-09-29 13:30:00 -0700 PDT", 1)),
        *(("2023-09-29 4:30 p.m.", 1), ("2023-09-29 15:30 ET", 29)),
    ],
)
def test_a_stamp_is_read_as_people_write_it(stamp, day):
    assert one_signal(stamp)["timestamp"].day == day


def test_a_stamp_that_could_leak_is_refused_and_decimals_are_numbers():
    for stamp, message in [("2023-09-29 13:30 PST", "zone PST"), (2023, "such as 2023")]:
        with pytest.raises(Refusal, match=message):
            one_signal(stamp)
    assert one_signal("2023-09-29", b=Decimal("1.5"))["b"] == 1.5
    gaps = pd.DataFrame({"known_at": "2023-09-29", "symbol": ["A", "B"], "a": [1.5, pd.NA]})
    assert keyed(gaps, "XNYS", []).rows["a"].fillna(0).tolist() == [1.5, 0]


def test_prices_from_the_middle_of_a_month_are_decided_then(publish):
    days = pd.date_range("2010-01-01", periods=24, freq="MS") + pd.Timedelta(days=14)
    keys = pd.MultiIndex.from_product([days, list("ABCDE")], names=["timestamp", "symbol"])
    frame = keys.to_frame(index=False).assign(ret=np.random.default_rng(0).normal(0, 0.1, 120))
    study = publish(frames={"firms": frame}, return_timing="same_month")
    answers = frame.assign(ret=frame.groupby("symbol")["ret"].shift(-1))

    late = answers["timestamp"] + pd.Timedelta(days=1)

    def ic(signals):
        return study.score(signals, LABEL)["mean_ic"][0]

    assert ic(answers.assign(known_at=answers["timestamp"])) == approx(1)
    assert abs(ic(answers.assign(known_at=late))) < 0.3
    assert abs(ic(pd.concat([frame, answers.assign(timestamp=late)]))) < 0.3

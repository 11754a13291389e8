"""What an earlier release stored still opens, scores and is replaced."""

import json
import shutil
import subprocess
import sys

import duckdb
import pandas as pd
from pytest import approx

import quantlabels
from commands import ROOT, run
from scenes import FIRMS, LABEL


def test_a_study_stored_without_windows_a_year_scores_as_before(project, save, frame, tmp_path):
    project.build(**save(firms=frame), **FIRMS).publish(tmp_path / "output")
    study = quantlabels.open(tmp_path / "output/firms")
    signals = frame[["timestamp", "symbol", "x00"]]
    (older := study.folder.with_name("older")).mkdir()
    with duckdb.connect(shutil.copy(study.folder / "study.duckdb", older)) as database:
        database.execute("alter table label_periods drop column windows_a_year")
    scores = (it.score(signals, signal_timing="paired") for it in (study, quantlabels.open(older)))
    pd.testing.assert_frame_equal(*scores)


def test_a_study_of_the_first_release_opens_scores_and_is_replaced(
    project, market, save, frame, tmp_path
):
    archive = subprocess.run(
        ["git", "archive", "9f957c7"], cwd=ROOT, capture_output=True, check=True
    )
    subprocess.run(["tar", "-x", "-C", tmp_path], input=archive.stdout, check=True)
    given = market | save(firms=frame) | FIRMS | {"holdout_start": "2021-01-01"}
    command = ["env", f"PYTHONPATH={tmp_path / 'python'}", sys.executable, "-m", "dbt.cli.main"]
    command += ["build", "--no-version-check", "--vars", json.dumps(given, default=str)]
    done = run(command, tmp_path)
    assert done.returncode == 0, done.stdout
    for name, label, baseline in [("options", "fwd_ret_5d", "vrp"), ("firms", LABEL, "r12_2")]:
        study = quantlabels.open(tmp_path / "output" / name)
        data = study.dataset(label)
        score = study.score(data.keys.assign(mine=data.X[baseline]), label).iloc[0]
        stored = study.sql(f"from ic_summary where label = '{label}'").iloc[0]
        assert (score["mean_ic"], score["hac_se"]) == approx((stored["mean_ic"], stored["hac_se"]))
        assert score["ic_over_baseline"] == 0
    printed = project.build(**market, holdout_start="2021-01-01").publish(tmp_path / "output")
    assert "Changed fwd_ret_dh_5d" in printed
    assert "Changed fwd_ret_5d" not in printed
    assert "Kept your" not in printed

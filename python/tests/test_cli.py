"""The `quantlabels` command, from a built wheel."""

import sys
import zipfile

import pytest

import quantlabels
from commands import BIN, ROOT, run
from harness import digests, snapshot
from quantlabels.cli import main
from quantlabels.errors import Refusal
from scenes import Scene


def test_the_wheel_builds_and_writes_only_under_the_current_folder(tmp_path, save):
    built = run([sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, ROOT])
    assert built.returncode == 0, built.stdout
    site, work = tmp_path / "site", tmp_path / "empty folder"
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site)
    installed = snapshot(site)
    work.mkdir()
    chain = save(chain=Scene().chain.drop(columns="symbol"))["chain"]
    (work / "my.yml").write_text(f"chain: ../{chain.name}\nholdout_start: 2030-01-01\nsymbol: X")
    command = ["env", f"PYTHONPATH={site}", "PYTHONDONTWRITEBYTECODE=1", BIN / "quantlabels"]

    done = run([*command, "build", "--config", "my.yml", "--symbol", "ON"], cwd=work)
    assert "Published the options study to output/options" in done.stdout
    assert len(digests(work / "output")) == 5
    assert run([*command, "docs", "--no-serve"], cwd=work).returncode == 0
    assert "option_labels" in (work / ".quantlabels/static_index.html").read_text()
    assert str(site) in (work / ".quantlabels/manifest.json").read_text()
    assert sorted(path.name for path in work.iterdir()) == [".quantlabels", "my.yml", "output"]
    assert snapshot(site) == installed


def test_python_builds_a_study_or_raises_the_cause(parsed, tmp_path, save, monkeypatch):
    monkeypatch.chdir(tmp_path)
    given = save(chain=Scene().chain) | {"holdout_start": None}
    with pytest.raises(Refusal, match=r"^chain: .* missing column bid"):
        quantlabels.build(**given, chain_columns={"bid": "b"})
    values = quantlabels.build(**given).sql("select value from labels order by all")["value"]
    assert list(values) == [0, 0, 0, 0, 1]


def test_a_failure_opens_with_its_cause(parsed, tmp_path, save):
    chain, flags = save(chain=Scene().chain)["chain"], ["--chain-scales", "{implied_vol: 100}"]
    done = run(
        ["quantlabels", "build", "--chain", chain, "--holdout-start", "none", *flags], tmp_path
    )
    lines = [line for line in done.stdout.splitlines() if " s  " not in line[:8]]
    assert (done.returncode, len(lines)) == (1, 2)
    assert lines[0].startswith("error: chain: the median implied_vol")


def test_wrong_flags_are_refused_before_dbt_starts(capsys):
    assert main(["build", "--chain", "quotes"]) == 1
    assert "holdout_start is required" in capsys.readouterr().err
    assert main(["build", "--holdout_start", "none"]) == 1
    assert "Did you mean --holdout-start?" in capsys.readouterr().err
    with pytest.raises(SystemExit, match="0"):
        main(["build", "--help"])
    assert "--holdout-start" in capsys.readouterr().out

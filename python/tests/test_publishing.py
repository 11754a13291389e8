"""What a build writes, what it says has changed, and what it leaves alone."""

import hashlib
import json
import multiprocessing
import os
import shutil
import signal
import struct
import subprocess
import sys

import duckdb
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness import digests, snapshot
from quantlabels.digest import file_digest, relation_digest
from quantlabels.errors import Refusal
from quantlabels.publish import folder
from scenes import LABELS, Scene, panel


@pytest.fixture
def publish(project, save, tmp_path):
    def build(scene, **given):
        return project.build(**save(**scene.frames), **given).publish(tmp_path / "output")

    return build


def query(study, sql):
    with duckdb.connect(study / "study.duckdb", read_only=True) as database:
        return database.execute(sql).fetchall()


def test_label_files_have_their_columns_and_sidecars(publish, tmp_path):
    publish(Scene())
    for label in LABELS:
        path = tmp_path / f"output/options/labels/{label}.parquet"
        sidecar = json.loads(path.with_name(f"{path.name}.digest.json").read_text())
        columns = {"timestamp", "symbol", "instrument_id", label, "label_end", "weight"}
        columns |= {"dte_calendar"} if label == "ret_to_expiry" else set()
        assert set(pd.read_parquet(path)) == set(sidecar["columns"]) == columns
        assert (sidecar["digest"], sidecar["n_rows"]) == (file_digest(path), 1)
        assert set(sidecar["inputs"]) == {"trades", "held_quotes", "bars"}


def test_firm_sidecars_chain_from_the_panel_to_the_variants(project, save, tmp_path):
    frame = panel({1: [0.1, 0.2], 2: [0.3, 0.1]}).assign(size=1.5, split="train")
    project.build(**save(firms=frame), return_timing="paired").publish(tmp_path)
    labels, known = tmp_path / "firms/labels", digests(tmp_path)
    assert list(pd.read_parquet(labels / "prices.parquet")) == [
        "timestamp",
        "symbol",
        "ret",
        "size",
    ]
    for name, parent in [("fwd_ret_1m", "prices"), ("fwd_class_1m", "fwd_ret_1m")]:
        sidecar = json.loads((labels / f"{name}.parquet.digest.json").read_text())
        assert sidecar["inputs"][parent] == known[parent]


@given(st.lists(st.tuples(st.text("abé"), st.floats(allow_nan=False)), min_size=1, max_size=5))
def test_a_digest_follows_its_documented_recipe(rows):
    def stir(word):
        word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        word = (word ^ word >> 27) * 0x94D049BB133111EB % 2**64
        return word ^ word >> 31

    def row_hash(text, number):
        [first] = struct.unpack("<Q", hashlib.sha256(text.encode()).digest()[:8])
        [second] = struct.unpack("<Q", struct.pack("<d", number + 0.0))
        return stir(stir(1 ^ first) ^ second)

    hashes = struct.pack(f"<{len(rows)}Q", *sorted(row_hash(*row) for row in rows))
    database = duckdb.default_connection()
    database.register("given", pd.DataFrame(rows, columns=["a", "b"])[["b", "a"]])
    assert relation_digest(database, "given") == hashlib.sha256(b'["a", "b"]' + hashes).hexdigest()


def test_the_database_opens_after_a_move_with_every_column_described(publish, tmp_path):
    publish(Scene())
    moved = (tmp_path / "output/options").rename(tmp_path / "moved")
    (tmp_path / "chain.parquet").unlink()
    assert query(moved, "select count(*), max(day) from trade_ledger") == [(11, 10)]
    assert query(moved, "from duckdb_columns() where not internal and comment is null") == []
    with duckdb.connect() as other:
        other.execute(f"attach '{moved}/study.duckdb' as theirs (read_only)")
        assert other.execute("select count(*) from theirs.trade_ledger").fetchall() == [(11,)]


def test_a_rebuild_reports_exactly_the_rows_that_moved(publish, tmp_path):
    study = tmp_path / "output/options"
    assert "previous output" not in publish(Scene())
    assert "No label row differs" in publish(Scene())
    assert query(study, "from changed_rows") == query(study, "from input_changes") == []

    printed = publish(Scene().quote(6, "C", ask=2.3).drop(11))
    assert query(study, "select label, change from changed_rows order by all") == [
        *[("fwd_ret_10d", "removed"), ("fwd_ret_5d", "changed")],
        *[("fwd_ret_dh_10d", "removed"), ("fwd_ret_dh_5d", "changed")],
    ]
    assert "Changed fwd_ret_5d: 0 rows added, 0 removed, 1 changed" in printed
    assert "Input differs: held_quotes" in printed
    assert 'method, from "corrected" to "book"' in publish(Scene(), method="book")


def test_unchanged_rows_are_copied_unless_their_file_was_touched(project, save, tmp_path):
    built, study = project.build(**save(**Scene().frames)).finish(), tmp_path / "out/options"
    path = study / "labels/fwd_ret_5d.parquet"
    built.rows("update ic_summary set signal = 'withdrawn'")
    built.publish(study.parent)
    assert b"withdrawn" in (study / "study.duckdb").read_bytes()
    # The harness still calls these the same rows, so a 7 shows what was written again.
    built.rows("update labels set value = 7; update ic_summary set signal = '7'")
    for is_touched in (False, True):
        if is_touched:
            status = path.stat()
            path.write_bytes(path.read_bytes())
            os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
        built.publish(study.parent)
        assert query(study, "select distinct signal from ic_summary") == [("7",)]
        assert query(study, "select distinct value = 7 from labels") == [(False,)]
        assert list(pd.read_parquet(path)["fwd_ret_5d"] == 7) == [is_touched]
        assert digests(study.parent)["fwd_ret_5d"] == file_digest(path)
        assert b"withdrawn" not in (study / "study.duckdb").read_bytes()


def test_a_large_table_that_gains_the_published_tag_is_published(project, save, tmp_path):
    built, study = project.build(**save(**Scene().frames)), tmp_path / "out/options"
    nodes = built.nodes
    built.nodes = [it | {"tags": ["large"]} if it["name"] == "trade_legs" else it for it in nodes]
    built.publish(study.parent)
    assert ("trade_legs",) not in query(study, "show tables")
    built.nodes = nodes
    built.publish(study.parent)
    assert query(study, "select count(*) from trade_legs") == [(2,)]


def test_a_file_kept_for_a_writer_goes_once_it_is_closed_unwritten(publish, tmp_path):
    publish(Scene())
    study, pipes = tmp_path / "output/options", dict.fromkeys(["stdin", "stdout"], subprocess.PIPE)
    client = "import duckdb; it = duckdb.connect('study.duckdb'); input('ready\\n')"
    with subprocess.Popen([sys.executable, "-c", client], cwd=study, **pipes) as notebook:
        notebook.stdout.readline()
        printed = publish(Scene())
        publish(Scene())
        [aside] = study.glob("study.open-*")
        assert aside.name in printed
        notebook.communicate(b"\n")
    publish(Scene())
    assert not aside.exists()


def test_a_study_copied_without_its_record_is_replaced(publish, tmp_path):
    publish(Scene())
    (tmp_path / "output/options/.quantlabels.json").unlink()
    assert "Kept your" not in publish(Scene())


def test_users_files_are_kept_and_our_stale_ones_removed(publish, tmp_path):
    publish(Scene())
    theirs = ["notes.txt", "options/notes.txt", "options/labels/mine.parquet", "firms/old/a.csv"]
    for name in theirs:
        (tmp_path / "output" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "output" / name).write_text(name)
    publish(Scene(), labels=[{"name": "short", "exit": 1}])
    files = snapshot(tmp_path / "output")
    assert [files[name].decode() for name in theirs] == theirs
    assert list(digests(tmp_path / "output")) == ["short"]
    with pytest.raises(Refusal, match=r"mine\.parquet was not written by quantlabels"):
        publish(Scene(), labels=[{"name": "mine", "exit": 1}])
    assert snapshot(tmp_path / "output") == files


def test_an_output_that_cannot_be_written_is_refused_at_once(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Refusal, match="not a folder that can be written"):
        folder.prepare(tmp_path / "file/output", ["options"])


def swap_until_killed(study, operations):
    """Replace a study, and die by SIGKILL just before its nth file operation."""
    countdown = iter(range(operations, -1, -1))

    def audit(event, _):
        if event.split(".")[0] in ("open", "os", "shutil") and next(countdown, 1) == 0:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(audit)
    with folder.replacing(study) as draft:
        write_study(draft, "new")
        folder.seal(draft, study)


def write_study(study, age):
    (study / "labels").mkdir(parents=True, exist_ok=True)
    sidecar = {"written_by": "quantlabels", "config": {"definition": {"label": "a"}}}
    (study / "labels/a.parquet.digest.json").write_text(json.dumps(sidecar))
    for name in ("labels/a.parquet", "study.duckdb"):
        (study / name).write_text(age)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_kill_at_any_file_operation_leaves_the_old_study_or_the_new(tmp_path):
    study, ages = tmp_path / "options", []
    for operations in range(500):
        shutil.rmtree(study, ignore_errors=True)
        write_study(study, "old")
        (study / "notes.txt").write_text("mine")
        child = multiprocessing.get_context("fork").Process(
            target=swap_until_killed, args=(study, operations)
        )
        child.start()
        child.join()
        folder.prepare(tmp_path, ["options"])
        files = snapshot(study)
        assert files["notes.txt"] == b"mine"
        assert files["labels/a.parquet"] == files["study.duckdb"]
        ages.append(files["study.duckdb"])
        with folder.replacing(study) as draft:
            write_study(draft, "next")
        assert list(tmp_path.glob(".options*")) == []
        if child.exitcode == 0:
            break
    assert ages == sorted(ages, reverse=True)
    assert min(ages.count(b"old"), ages.count(b"new")) > 5

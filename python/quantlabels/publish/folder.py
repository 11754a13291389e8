"""Replace a study's folder as a whole, keeping every file in it that we did not write."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import filelock

from quantlabels.errors import Refusal
from quantlabels.inputs.stamps import identity

WRITER = "quantlabels"
SIDECAR = ".digest.json"
RECORD = ".quantlabels.json"
STUDY_FILES = ("study.duckdb", "cv_config.json", "report.html")


def prepare(output: Path, studies: list[str], is_demo: bool = False) -> None:
    """Before any work: refuse an output that cannot be written, and finish an interrupted swap."""
    existing = next(path for path in (output, *output.absolute().parents) if os.path.lexists(path))
    if not existing.is_dir() or not os.access(existing, os.W_OK):
        raise Refusal(f"output: {existing} is not a folder that can be written. Choose another.")
    for study in studies:
        folder = (output / study).resolve()
        if folder.exists() and not folder.is_dir():
            raise Refusal(f"output: {folder} is a file. Move it, or choose another output.")
        if _beside(folder, "old").exists():
            with locked(output):
                _recover(folder)
        check_replaceable(folder, is_demo)


def check_replaceable(folder: Path, is_demo: bool) -> None:
    if (folder / "labels").is_symlink():
        raise Refusal(
            f"output: {folder / 'labels'} is a symbolic link, so it cannot be replaced together "
            f"with the rest of the study. Link {folder} itself, or choose another output."
        )
    if is_demo and (record := read_record(folder))["files"] and not record["is_demo"]:
        raise Refusal(
            f"output: {folder} holds labels of real data, which the demo would replace. Give chain "
            "or firms, or choose another output."
        )


@contextmanager
def locked(output: Path) -> Iterator[None]:
    """Builds that share an output take turns to publish."""
    output.mkdir(parents=True, exist_ok=True)
    with filelock.FileLock(output / ".quantlabels.lock"):
        yield


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """Yield an empty draft. Unless the block fails, it then takes the folder's place."""
    folder = folder.resolve()
    _recover(folder)
    draft = _beside(folder, "new")
    (draft / "labels").mkdir(parents=True)
    try:
        yield draft
        if folder.exists():
            folder.rename(_beside(folder, "old"))
        draft.rename(folder)
    finally:
        _recover(folder)


def seal(draft: Path, folder: Path, **facts: Any) -> None:
    """Record the draft's files, flush them to disk, and link in the user's own."""
    files = sorted(it.relative_to(draft).as_posix() for it in draft.rglob("*") if it.is_file())
    facts["identities"] = {name: identity(draft / name) for name in files}
    (draft / RECORD).write_text(json.dumps({"files": files, **facts}, indent=2), "utf-8")
    for path in draft.rglob("*.*"):
        with path.open("rb+") as file:
            os.fsync(file.fileno())
    if not folder.exists():
        return
    ours = {folder / name for name in read_record(folder)["files"]}
    ours |= {folder / RECORD, folder / "study.duckdb.wal"} if ours else set()
    for path in draft.rglob("*.*"):
        twin = folder / path.relative_to(draft)
        if os.path.lexists(twin) and twin not in ours:
            raise Refusal(
                f"output: {twin} was not written by quantlabels, and would be replaced. Move it, "
                "or choose another output."
            )
    shutil.copytree(
        folder,
        draft,
        symlinks=True,
        ignore=lambda parent, names: [name for name in names if Path(parent, name) in ours],
        copy_function=_link,
        dirs_exist_ok=True,
    )


def read_record(folder: Path) -> dict[str, Any]:
    """What the last build wrote here. Without its record, the files must vouch for themselves."""
    if "files" in (record := _read_json(folder / RECORD)):
        return record
    files = []
    for path in folder.glob(f"labels/*.parquet{SIDECAR}"):
        sidecar = _read_json(path)
        name = sidecar.get("config", {}).get("definition", {}).get("label", "prices")
        if _is_ours(sidecar) and path.name == f"{name}.parquet{SIDECAR}":
            files += [f"labels/{name}.parquet", f"labels/{path.name}"]
    files += STUDY_FILES if files or _is_ours(_read_json(folder / "cv_config.json")) else ()
    report = folder / "report.html"
    is_demo = report.is_file() and b"All data here is simulated" in report.read_bytes()
    return {"files": files, "is_demo": is_demo}


def is_as_published(folder: Path, *names: str) -> bool:
    """Whether nobody has written to these files since the last build."""
    before = read_record(folder).get("identities", {})
    return all((folder / it).exists() and identity(folder / it) == before.get(it) for it in names)


def sidecars(folder: Path) -> dict[str, dict[str, Any]]:
    """{name: its sidecar}, for the Parquet files that the last build wrote."""
    names = sorted(it for it in read_record(folder)["files"] if it.endswith(SIDECAR))
    found = {Path(name).name.split(".")[0]: _read_json(folder / name) for name in names}
    return {name: sidecar for name, sidecar in found.items() if sidecar}


def _is_ours(record: dict[str, Any]) -> bool:
    return str(record.get("written_by")).startswith(WRITER)


def _read_json(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
    except OSError, ValueError, TypeError:
        return {}


def _link(source: str, target: str) -> None:
    try:
        os.link(source, target)
    except OSError:  # not every file system has hard links
        shutil.copy2(source, target)


def _recover(folder: Path) -> None:
    """A build that died between the two renames left the last output under its other name."""
    old = _beside(folder, "old")
    if old.exists() and not folder.exists():
        old.rename(folder)
    shutil.rmtree(old, ignore_errors=True)
    shutil.rmtree(_beside(folder, "new"), ignore_errors=True)


def _beside(folder: Path, age: str) -> Path:
    return folder.with_name(f".{folder.name}.quantlabels-{age}")

"""Parsed files, kept between builds as Parquet. It deletes only the files in its own record."""

import json
import shutil
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypedDict

from quantlabels.inputs.stamps import code_version, fingerprint, identity


class Entry(TypedDict):
    """What became of one table in a user's file. Files parsed together share a batch."""

    name: str
    batch: str | None  # None if it is not data
    n_rows: int


type Parser = Callable[[list[Path], Path], dict[Path, list[Entry]]]


class Cache:
    def __init__(self, folder: Path, settings: object) -> None:
        """`settings` is everything besides a file's bytes that its parsing depends on."""
        self.folder, self.record = folder, folder / "record.json"
        self.reading = fingerprint(settings, code_version())

    def entries(self, paths: list[Path], parse: Parser, as_one: bool) -> list[Entry]:
        """Parse the files that are new or changed, or `as_one` all of them if any is. Returns the
        entries of all."""
        reading = fingerprint(self.reading, [identity(it) for it in paths if as_one])
        # A file is identified before it is read, so one that changes meanwhile is read again.
        keys = {str(path): [reading, *identity(path)] for path in paths}
        before = self._load()
        kept = {path: it for path, it in before.items() if self._holds(path, it, keys.get(path))}
        if new := [path for path in paths if str(path) not in kept]:
            draft = self.folder / ".quantlabels-draft"
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir(parents=True)
            try:
                parsed = parse(new, draft)
                fresh = {str(it): {"key": keys[str(it)], "entries": parsed[it]} for it in new}
                for batch in _batches(fresh):
                    (draft / batch).rename(self.folder / batch)
            finally:
                shutil.rmtree(draft, ignore_errors=True)
            kept |= fresh
        if kept != before:
            self.record.with_suffix(".draft").write_text(json.dumps(kept), "utf-8")
            self.record.with_suffix(".draft").replace(self.record)
            for batch in _batches(before) - _batches(kept):
                (self.folder / batch).unlink(missing_ok=True)
        return [entry for path in keys for entry in kept[path]["entries"]]

    def clear(self) -> None:
        for batch in _batches(self._load()):
            (self.folder / batch).unlink(missing_ok=True)

    def _load(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self.record.read_bytes()))
        except FileNotFoundError, ValueError:
            return {}

    def _holds(self, path: str, known: dict[str, Any], key: list[Any] | None) -> bool:
        """A file that this build does not read stays for as long as it is unchanged."""
        if key is None and Path(path).exists():
            key = [known["key"][0], *identity(Path(path))]
        batches = _batches({path: known})
        return known["key"] == key and all((self.folder / it).exists() for it in batches)


def new_batch(draft: Path) -> Path:
    return draft / f"{uuid.uuid4().hex}.parquet"


def _batches(record: dict[str, Any]) -> set[str]:
    return {it["batch"] for known in record.values() for it in known["entries"] if it["batch"]}

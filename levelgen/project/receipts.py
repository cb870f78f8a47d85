"""Receipts, by which a build skips each pack whose inputs and files have not changed.

A receipt is kept in the user's cache, never with the pack. Losing it costs only time.
"""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from datetime import date
from functools import cache, cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from levelgen.definitions.workspace import Workspace
from levelgen.export.word_files import MAX_LIST_BYTES
from levelgen.model.brand import NO_BRAND
from levelgen.model.options import BuildOptions
from levelgen.model.outcomes import BuildResult
from levelgen.release.marks import mark_file
from levelgen.revise.edits import edit_files, revision_turn
from levelgen.support.errors import LevelgenError
from levelgen.support.owned_folder import MANIFEST, OwnedFolder, changed_files, owned_folder
from levelgen.support.progress import Progress
from levelgen.support.sources import package_digest
from levelgen.support.text_files import file_hash, write_whole
from levelgen.words.store.database import words_digest
from levelgen.words.store.shipped import shipped_stamp

# These libraries decide the bytes, so the manifest records their versions.
SOLVER_LIBRARIES = ("numba", "numpy", "ortools")


@cache
def solver_versions() -> dict[str, str]:
    return {name: version(name) for name in SOLVER_LIBRARIES}


class NoteKeeper(Progress):
    """Passes everything on, and keeps the notes so that a skipped build can give them again."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self.notes: list[str] = []

    def note(self, message: str) -> None:
        self.notes.append(message)
        self._progress.note(message)

    def waiting(self, message: str) -> None:
        self._progress.waiting(message)

    def start(self, label: str, total: int) -> None:
        self._progress.start(label, total)

    def advance(self, steps: int = 1) -> None:
        self._progress.advance(steps)

    def finish(self) -> None:
        self._progress.finish()


class Receipts:
    """The receipts of one language's packs. Each input is hashed once, before a build reads it."""

    def __init__(self, workspace: Workspace, code: str, progress: Progress) -> None:
        self._workspace, self._code, self._progress = workspace, code, progress
        self._sources: dict[str, str] = {}

    def may_stand(self, name: str, options: BuildOptions) -> bool:
        """A quick guess at whether the receipt stands, which reads no level."""
        with suppress(OSError, ValueError, LookupError, TypeError):
            if (self._workspace.pack_folder(name) / MANIFEST).exists():
                recorded = json.loads(self._file(name).read_bytes())["inputs"]
                return bool(recorded == self._inputs(name, options))
        return False

    def standing(self, name: str, options: BuildOptions) -> tuple[BuildResult, list[str]] | None:
        """The last build's result and its notes, if building again would give just the same."""
        inputs, folder = self._inputs(name, options), self._workspace.pack_folder(name)
        if self._workspace.is_named(name):
            self._all_sources()  # The build may read them, so they are hashed now.
        with suppress(OSError, ValueError, LookupError, TypeError, LevelgenError):
            receipt = json.loads(self._file(name).read_bytes())
            if receipt["inputs"] != inputs or receipt["others"] != self._others(receipt["read"]):
                return None
            with owned_folder(folder, progress=self._progress) as built:
                if receipt["output"] != folder_digest(folder, built):
                    return None
                if any(changed_files(folder, built.manifest, MAX_LIST_BYTES)):
                    return None
            return BuildResult(folder, receipt["figures"], receipt["repairs"]), receipt["notes"]
        return None

    def record(
        self,
        name: str,
        options: BuildOptions,
        result: BuildResult,
        notes: list[str],
        others_read: Iterable[str],
        output: str,
    ) -> None:
        """`output` is the `folder_digest` of what the build wrote."""
        read = sorted(set(others_read) - {name})
        receipt = {
            "inputs": self._inputs(name, options),
            "read": read,
            "others": self._others(read),
            "output": output,
            "figures": result.figures,
            "repairs": result.repairs,
            "notes": notes,
        }
        with suppress(LevelgenError):  # A read-only home only costs the time again.
            write_whole(self._file(name), json.dumps(receipt).encode())

    def _inputs(self, name: str, options: BuildOptions) -> str:
        asked = replace(options, jobs=None, force=False)
        return _digest([self._shared, self._source(name), asked])

    def _others(self, names: list[str]) -> str:
        """A pack that reads another's levels may depend on any pack of its language."""
        manifests = [self._workspace.pack_folder(name) / MANIFEST for name in names]
        return _digest([self._all_sources(), manifests] if names else [])

    def _all_sources(self) -> list[str]:
        names = [self._code, *self._workspace.named_packs(self._code)]
        return [self._source(name, or_error=True) for name in names]

    @cached_property
    def _shared(self) -> str:
        workspace = self._workspace
        settings = repr(replace(workspace, brand=NO_BRAND, app={}, economy={}, site_preview=False))
        words = words_digest(workspace.db, self._code, self._progress)
        # A newer shipped list changes no level, but a build tells of it.
        return _digest([package_digest(), solver_versions(), settings, words, shipped_stamp()])

    def _source(self, name: str, *, or_error: bool = False) -> str:
        """The pack's own definitions, released file and edits."""
        workspace = self._workspace
        if name not in self._sources:
            try:
                definition = workspace.definition(name)
            except LevelgenError as error:
                if or_error:  # A faulty file stops only the packs that need it.
                    return str(error)
                raise
            with revision_turn(workspace, self._progress):
                files = [workspace.released_file(name), mark_file(workspace, name)]
                files += edit_files(workspace.level_edits / name)
                self._sources[name] = _digest([definition, files])
        return self._sources[name]

    def _file(self, name: str) -> Path:
        folder = str(self._workspace.pack_folder(name).resolve())
        return user_cache_path("levelgen") / "receipts" / file_hash(ascii(folder).encode())


def folder_digest(path: Path, folder: OwnedFolder) -> str:
    """Covers the manifest, and the names of the files that it does not list."""
    return _digest([path / MANIFEST, folder.foreign_files()])


def _digest(value: object) -> str:
    return file_hash(ascii(_plain(value)).encode())


def _plain(value: Any) -> object:
    """The value in a form that is the same in every run. A file stands for its content."""
    if value is None or isinstance(value, str | int | float | date):
        return value
    if isinstance(value, Path):
        return file_hash(value.read_bytes()) if value.is_file() else None
    if isinstance(value, Mapping):
        return [(_plain(key), _plain(inner)) for key, inner in value.items()]
    if isinstance(value, set | frozenset):
        return sorted(map(ascii, map(_plain, value)))
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    if is_dataclass(value):
        return [_plain(getattr(value, field.name)) for field in fields(value)]
    return _plain(vars(value))

"""Records built packs as released, and takes back the last such freeze."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from levelgen.definitions.workspace import Workspace
from levelgen.model.level_edits import LevelEdits
from levelgen.model.released import LevelFile, Released
from levelgen.plan.inputs import Inputs
from levelgen.release.marks import MARKS_FOLDER, mark_file, mark_text
from levelgen.release.record import MAX_RELEASED_BYTES, format_released
from levelgen.revise.edits import changed_edit_files
from levelgen.support.errors import FileError, LevelgenError, some_of
from levelgen.support.text_files import file_hash, read_bytes
from levelgen.support.together import write_together
from levelgen.support.toml_files import refuse_newer

Changes = dict[Path, bytes | None]  # None deletes a file.
UNDO_FILE = ".last-freeze.txt"
UNDO_FORMAT = 1


@dataclass(frozen=True)
class FreezeResult:
    file: Path
    levels: int
    new_levels: int
    repaired_levels: list[int]
    days: int
    changed_days: list[date]


def freeze(
    workspace: Workspace, inputs: Inputs, new: Released, kept: list[LevelFile], built: int
) -> tuple[FreezeResult, Changes]:
    """What must be written to release `new`, whose first `built` levels come from the built pack.

    `kept` are the levels that were released before, with their repairs.
    """
    name, old = inputs.rules.name, inputs.released
    record = workspace.released_file(name)
    changes: Changes = {
        record: format_released(record, new),
        mark_file(workspace, name): mark_text(workspace, inputs.rules),
        **changed_edit_files(_left_after(inputs.edits, kept, built, inputs.last_level)),
    }
    pairs = enumerate(zip(old.levels, new.levels, strict=False), 1)
    result = FreezeResult(
        file=record,
        levels=len(new.levels),
        new_levels=len(new.levels) - len(old.levels),
        repaired_levels=[number for number, (was, now) in pairs if was.data != now.data],
        days=len(new.days),
        changed_days=[day for day, word in old.days.items() if new.days[day] != word],
    )
    return result, changes


def _left_after(edits: LevelEdits, kept: list[LevelFile], frozen: int, last: int) -> LevelEdits:
    """The edits of the first `frozen` levels are released now, so they are edits no more."""
    planned = {}
    if frozen <= len(kept) < last:  # The same levels are still to be planned, and must not move.
        planned = {n: kept[n - 1].level for n in edits.levels if n <= frozen} | edits.planned
    return replace(
        edits,
        levels={number: level for number, level in edits.levels.items() if number > frozen},
        origins={n: o for n, o in edits.origins.items() if min(n, o.number) > frozen},
        planned=planned,
    )


def write_freeze(workspace: Workspace, changes: Changes) -> None:
    """Writes all of the files or none, and keeps what they were on this machine for an undo."""
    before = {path: _content(path) for path in changes}
    changes = {path: data for path, data in changes.items() if data != before[path]}
    if not changes:
        return
    files = [
        {
            "file": _name_of(workspace, path),
            "before": None if (old := before[path]) is None else old.decode("latin-1"),
            "after": _hash_of(data),
        }
        for path, data in changes.items()
    ]
    undo = workspace.root / MARKS_FOLDER / UNDO_FILE
    changes[undo] = json.dumps({"format": UNDO_FORMAT, "files": files}).encode()
    changes[undo.with_name(".gitignore")] = f"{UNDO_FILE}\n".encode()
    write_together(workspace.level_edits, changes)


def undo_freeze(workspace: Workspace) -> list[Path]:
    """Puts back the released files and the edits, and returns the released files that changed."""
    undo = workspace.root / MARKS_FOLDER / UNDO_FILE
    if not undo.exists():
        raise LevelgenError(
            "No freeze was made in this copy of the workspace since the last undo. Take back an "
            "earlier one by reverting its commit."
        )
    changes: Changes = {}
    changed_since = []
    try:
        stored = json.loads(read_bytes(undo, 10 * MAX_RELEASED_BYTES))
        refuse_newer(undo, stored["format"], UNDO_FORMAT)
        for entry in stored["files"]:
            path, before = _path_of(workspace, *entry["file"]), entry["before"]
            changes[path] = None if before is None else before.encode("latin-1")
            if _hash_of(_content(path)) != entry["after"]:
                changed_since.append(path)
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        raise FileError(undo, "is damaged. Revert the freeze's commit instead.") from error
    if changed_since:
        raise LevelgenError(
            f"{some_of(changed_since)}: changed since the last freeze, and an undo would lose "
            "that. Revert the freeze's commit instead."
        )
    write_together(workspace.level_edits, {**changes, undo: None})
    return [path for path in changes if path.is_relative_to(workspace.released)]


def _folders(workspace: Workspace) -> Mapping[str, Path]:
    marks = workspace.root / MARKS_FOLDER
    return {"marks": marks, "edits": workspace.level_edits, "released": workspace.released}


def _name_of(workspace: Workspace, path: Path) -> tuple[str, str]:
    key, folder = next(item for item in _folders(workspace).items() if path.is_relative_to(item[1]))
    return key, path.relative_to(folder).as_posix()


def _path_of(workspace: Workspace, key: str, name: str) -> Path:
    folder = _folders(workspace)[key]
    if not (folder / name).resolve().is_relative_to(folder.resolve()) or not name.endswith(".txt"):
        raise ValueError(name)
    return folder / name


def _content(path: Path) -> bytes | None:
    return read_bytes(path, MAX_RELEASED_BYTES) if path.exists() else None


def _hash_of(data: bytes | None) -> str | None:
    """Git may have changed the line ends, which is no change."""
    return None if data is None else file_hash(data.replace(b"\r\n", b"\n"))

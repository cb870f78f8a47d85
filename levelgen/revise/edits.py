"""A pack's level edits, with a file for each level so that git merges two branches' edits.

Format 1 had the same lines for all the levels in one file, beside the folder. It is read with the
folder, and the next change splits it up.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from levelgen.definitions.workspace import Workspace
from levelgen.model.level import Board, Level, Placement, fingerprint
from levelgen.model.level_edits import LevelEdits, Marks, Origin
from levelgen.model.limits import LARGEST_LIMIT
from levelgen.model.released import LevelFile
from levelgen.model.validity import level_faults, runs
from levelgen.support.errors import FileError
from levelgen.support.locks import locked
from levelgen.support.progress import SILENT, Progress
from levelgen.support.text_files import MEGABYTE, read_text
from levelgen.support.together import finish_writing, write_together
from levelgen.support.toml_files import refuse_newer

EDITS_FORMAT = 2
MAX_EDITS_BYTES = 100 * MEGABYTE
_TITLE = re.compile(r"levelgen level edits, format (\d{1,9})")
_HEAD = re.compile(r"(level|over|from|planned|locked|seen) ([1-9][0-9]{0,5}):((?: +\S+)+)")
_ROW = re.compile(r"\S( \S)*")


def can_record(level: Level) -> bool:
    """False for a faulty level, or an adopted one whose spelling a drawing cannot hold."""
    is_plain = (level.dial + "".join(level.board.words)).isalpha()
    return is_plain and not level_faults(level, limit=LARGEST_LIMIT)


@contextmanager
def revision_turn(workspace: Workspace, progress: Progress = SILENT) -> Iterator[None]:
    """Takes the lock on all edits and released files, and finishes a write that was cut short."""
    with locked(workspace.released, progress):
        finish_writing(workspace.level_edits)
        yield


def write_level_edits(edits: LevelEdits) -> None:
    """Writes all of the edits or none. The caller holds the `revision_turn`."""
    write_together(edits.folder.parent, changed_edit_files(edits))


def changed_edit_files(edits: LevelEdits) -> dict[Path, bytes | None]:
    """The files that must change for the folder to hold these edits. None deletes a file."""
    numbers = sorted({*edits.levels, *edits.planned, *edits.locked, *edits.seen, *edits.origins})
    wanted = {edits.file(number): _text_of(edits, number) for number in numbers}
    present = {path: read_text(path, MAX_EDITS_BYTES) for path in edit_files(edits.folder)}
    changed = {path: text.encode() for path, text in wanted.items() if present.get(path) != text}
    return {**dict.fromkeys(path for path in present if path not in wanted), **changed}


def _text_of(edits: LevelEdits, n: int) -> str:
    lines = [f"levelgen level edits, format {EDITS_FORMAT}"]
    if level := edits.levels.get(n):
        lines += [f"level {n}: {level.dial}", *("  " + " ".join(r) for r in level.board.rows())]
        if n in edits.over:
            lines.append(f"over {n}: {edits.over[n]}")
    if origin := edits.origins.get(n):
        lines.append(f"from {n}: {origin.number} {'edited' if origin.was_edited else 'unedited'}")
    if level := edits.planned.get(n):
        words = (word if word.isalpha() else "?" for word in [level.dial, *level.board.words])
        lines.append(f"planned {n}: {' '.join(words)}")
    if n in edits.locked:
        lines.append(f"locked {n}: {' '.join(sorted(edits.locked[n]))}")
    if n in edits.seen:
        lines.append(f"seen {n}: {edits.seen[n]}")
    return "\n".join([*lines, ""])


def edit_files(folder: Path) -> list[Path]:
    whole_pack = folder.with_name(f"{folder.name}.txt")
    return [path for path in (whole_pack, *sorted(folder.glob("[!.]*.txt"))) if path.is_file()]


def read_level_edits(folder: Path) -> LevelEdits:
    edits = LevelEdits(folder)
    stated: dict[tuple[str, int], Path] = {}
    for path in edit_files(folder):
        _read_file(path, edits, stated)
    return edits


def following_their_boards(edits: LevelEdits, released: Sequence[LevelFile]) -> LevelEdits:
    """Moves each edit to where the board that it replaces is now.

    That board has another number if a merged branch moved it and froze the move.
    """
    astray = {
        number: board
        for number, board in edits.over.items()
        if number <= len(released) and fingerprint(released[number - 1].level) != board
    }
    if not astray:
        return edits
    places = {fingerprint(file.level): number for number, file in enumerate(released, 1)}
    targets = {number: places[board] for number, board in astray.items() if board in places}
    if taken := [n for n, to in targets.items() if to in edits.levels and to not in targets]:
        raise FileError(
            edits.file(taken[0]),
            f"edits a board that is now level {targets[taken[0]]}, which has an edit of its own. "
            "Delete one of the two files.",
        )
    marks = dict.fromkeys(targets, Marks()) | {to: edits.marks(n) for n, to in targets.items()}
    moved = edits.with_marks(marks)
    origins = {
        number: origin._replace(number=targets.get(origin.number, origin.number))
        for number, origin in moved.origins.items()
    }
    over = {targets.get(number, number): board for number, board in edits.over.items()}
    return replace(moved, origins=origins, over=over)


def _read_file(path: Path, edits: LevelEdits, stated: dict[tuple[str, int], Path]) -> None:
    title, *lines = read_text(path, MAX_EDITS_BYTES).split("\n")
    if not (named := _TITLE.fullmatch(title.strip())):
        raise _damaged(path, 1, "this is not the title of a file of level edits")
    refuse_newer(path, int(named[1]), EDITS_FORMAT)
    drawings: dict[int, tuple[int, str, list[str]]] = {}
    rows: list[str] | None = None
    for line, text in enumerate(map(str.strip, lines), 2):
        if head := _HEAD.fullmatch(text):
            kind, number, (first, *rest), rows = head[1], int(head[2]), head[3].split(), None
            if other := stated.get((kind, number)):
                where = "there twice" if other == path else f"in {other} too"
                raise _damaged(path, line, f"{kind} {number} is {where}")
            stated[kind, number] = path
            if kind == "level":
                drawings[number] = line, "".join([first, *rest]), (rows := [])
            elif kind == "planned":
                # Planning looks at a level's dial and words, and never at their places.
                words = tuple(Placement(word, 0, 0, "across") for word in rest)
                edits.planned[number] = Level(first, Board(0, 0, words))
            elif kind == "over":
                edits.over[number] = first
            elif kind == "from":
                if not re.fullmatch("[1-9][0-9]{0,5}", first):
                    raise _damaged(path, line, f"{first} is not a level's number")
                edits.origins[number] = Origin(int(first), rest != ["unedited"])
            elif kind == "locked":
                edits.locked[number] = frozenset([first, *rest])
            else:
                edits.seen[number] = " ".join([first, *rest])
        elif rows is not None and _ROW.fullmatch(text):
            rows.append(text[::2])
        elif text:
            raise _damaged(path, line, "this is neither an edit nor a row of a board")
    for number, (line, dial, rows) in drawings.items():
        try:
            edits.levels[number] = _drawn_level(dial, rows)
        except ValueError as error:
            raise _damaged(path, line, f"level {number}: {error}") from error


def _drawn_level(dial: str, rows: list[str]) -> Level:
    letters = {(x, -y): c for y, row in enumerate(rows) for x, c in enumerate(row) if c != "."}
    words = runs(letters)
    if not words or letters.keys() - {cell for word in words for cell in word.cells()}:
        raise ValueError("its board is empty, or has a letter that is in no word")
    level = Level(dial, Board.around(words))
    if faults := level_faults(level, limit=LARGEST_LIMIT):
        raise ValueError(faults[0])
    return level


def _damaged(path: Path, line: int, cause: str) -> FileError:
    advice = "Finish the merge, or restore the file from version control."
    return FileError(path, f"is damaged: {cause}. {advice}", f"line {line}")

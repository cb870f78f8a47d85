"""The file of a pack's hand edits. docs/reference/editor.md describes the format."""

import re
from pathlib import Path

from levelgen.model.level import Board, Level, Placement
from levelgen.model.level_edits import LevelEdits
from levelgen.model.limits import LARGEST_LIMIT
from levelgen.model.validity import level_faults, runs
from levelgen.support.errors import FileError
from levelgen.support.text_files import MEGABYTE, read_text, write_whole
from levelgen.support.toml_files import refuse_newer

EDITS_FORMAT = 1
MAX_EDITS_BYTES = 100 * MEGABYTE
_TITLE = re.compile(r"levelgen level edits, format (\d{1,9})")
_HEAD = re.compile(r"(level|planned|locked|seen) ([1-9][0-9]{0,5}):((?: +\S+)+)")
_ROW = re.compile(r"\S( \S)*")


def can_record(level: Level) -> bool:
    """False for a faulty level, or an adopted one whose spelling a drawing cannot hold."""
    is_plain = (level.dial + "".join(level.board.words)).isalpha()
    return is_plain and not level_faults(level, limit=LARGEST_LIMIT)


def write_level_edits(edits: LevelEdits) -> None:
    """In order of level, so that two people's edits merge. With no edits there is no file."""
    lines = []
    for n in sorted({*edits.levels, *edits.planned, *edits.locked, *edits.seen}):
        if level := edits.levels.get(n):
            lines += [f"level {n}: {level.dial}", *("  " + " ".join(r) for r in level.board.rows())]
        if level := edits.planned.get(n):
            words = (word if word.isalpha() else "?" for word in [level.dial, *level.board.words])
            lines.append(f"planned {n}: {' '.join(words)}")
        if n in edits.locked:
            lines.append(f"locked {n}: {' '.join(sorted(edits.locked[n]))}")
        if n in edits.seen:
            lines.append(f"seen {n}: {edits.seen[n]}")
    if lines:
        title = f"levelgen level edits, format {EDITS_FORMAT}"
        write_whole(edits.path, "\n".join([title, *lines, ""]).encode())
    else:
        edits.path.unlink(missing_ok=True)


def read_level_edits(path: Path) -> LevelEdits:
    edits = LevelEdits(path)
    if not path.exists():
        return edits
    title, *lines = read_text(path, MAX_EDITS_BYTES).split("\n")
    if not (named := _TITLE.fullmatch(title.strip())):
        raise _damaged(path, 1, "this is not the title of a file of level edits")
    refuse_newer(path, int(named[1]), EDITS_FORMAT)
    drawings: dict[int, tuple[int, str, list[str]]] = {}
    rows: list[str] | None = None
    stated = set()
    for line, text in enumerate(map(str.strip, lines), 2):
        if head := _HEAD.fullmatch(text):
            kind, number, (first, *rest), rows = head[1], int(head[2]), head[3].split(), None
            if (kind, number) in stated:
                raise _damaged(path, line, f"{kind} {number} is there twice")
            stated.add((kind, number))
            if kind == "level":
                drawings[number] = line, "".join([first, *rest]), (rows := [])
            elif kind == "planned":
                # Planning looks at a level's dial and words, and never at their places.
                words = tuple(Placement(word, 0, 0, "across") for word in rest)
                edits.planned[number] = Level(first, Board(0, 0, words))
            elif kind == "locked":
                edits.locked[number] = frozenset([first, *rest])
            else:
                edits.seen[number] = first
        elif rows is not None and _ROW.fullmatch(text):
            rows.append(text[::2])
        elif text:
            raise _damaged(path, line, "this is neither an edit nor a row of a board")
    for number, (line, dial, rows) in drawings.items():
        try:
            edits.levels[number] = _drawn_level(dial, rows)
        except ValueError as error:
            raise _damaged(path, line, f"level {number}: {error}") from error
    return edits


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

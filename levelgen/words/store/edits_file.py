"""Reads the edits file of format 1, which has the latest state of each edited word.

It is never written: it counts as the first of the language's change files.
"""

import csv
import io
from pathlib import Path

from levelgen.support.errors import LevelgenError
from levelgen.support.toml_files import refuse_newer
from levelgen.words.store.text import (
    CREDIT,
    MEANING,
    NO,
    NO_ID,
    SCORES,
    YES,
    ChangeFile,
    Row,
    id_in,
)
from levelgen.words.word_list import REMOVED

__all__ = ["REMOVED", "is_whole_list", "parse_edits"]

EDITS_FORMAT = 1
_TITLE = "# levelgen word edits, format "
_ADOPTED = "# This is the whole list: it was adopted from another game."
_CREDIT = "# credit"
_COLUMNS = ["word", "id", "score", "family", "adopted", "meaning"]


def is_whole_list(data: bytes) -> bool:
    return _ADOPTED.encode() in data[:200]


def parse_edits(path: Path, data: bytes) -> ChangeFile:
    try:
        # Not `decode`: an adopted spelling must come back exactly, composed or not.
        title, _, text = data.decode("utf-8-sig").partition("\n")
    except UnicodeDecodeError as error:
        raise LevelgenError(f"{path}: is not UTF-8. Restore it from version control.") from error
    version = title.removeprefix(_TITLE).strip()
    if not (title.startswith(_TITLE) and version.isdecimal() and len(version) < 10):
        raise LevelgenError(f"{path}: line 1: is not '{_TITLE}{EDITS_FORMAT}'.")
    refuse_newer(path, int(version), EDITS_FORMAT)
    rows: dict[int | tuple[str, str], Row] = {}
    reader = csv.reader(io.StringIO(text, newline=""), "excel-tab", strict=True)
    try:
        for cells in reader:
            if cells and cells != [_ADOPTED] and cells[:2] != _COLUMNS[:2]:
                _add_row(rows, cells)
    except (ValueError, csv.Error) as error:
        raise LevelgenError(
            f"{path}: line {reader.line_num + 1}: is not a row of {', '.join(_COLUMNS)} with an "
            "id of its own. Finish the merge, or restore the file from version control."
        ) from error
    return ChangeFile(path.name, frozenset(), list(rows.values()))


def _add_row(rows: dict[int | tuple[str, str], Row], cells: list[str]) -> None:
    word, cell, score, family, adopted, meaning = [*cells, *[""] * (len(_COLUMNS) - len(cells))]
    if word == _CREDIT:
        subject, line = cell, score
        credit = rows.setdefault((CREDIT, subject), Row(subject, NO_ID, {CREDIT: ""}))
        credit.values[CREDIT] += f"{line}\n"
    elif meaning and not cell:
        rows[MEANING, word] = Row(word, NO_ID, {MEANING: meaning})
    elif (number := id_in(cell)) in rows or score not in SCORES:
        raise ValueError(cells)
    elif score == REMOVED:
        rows[number] = Row(word, number, {"score": score})
    else:
        values = {"score": score, "family": family or word, "adopted": YES if adopted else NO}
        rows[number] = Row(word, number, values)

"""A whole pack in one file: JSON for any engine, or CSV with a row for each level.

The JSON has no maps and no arrays of arrays, which Unity's JsonUtility cannot read.
"""

import csv
import io
from collections.abc import Callable
from pathlib import Path

from levelgen.model.pack import Pack
from levelgen.support.errors import FileError
from levelgen.support.spreadsheets import guarded
from levelgen.support.text_files import compact_json

COLUMNS = (
    "number", "chapter", "dial", "width", "height", "difficulty", "rows", "words", "placements",
    "bonus", "seconds", "hints_per_100", "sticking_word", "hit_percent",
)  # fmt: skip


def pack_csv(pack: Pack, draft: bool = False) -> bytes:
    """A draft has one more column, which says so in every row."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*COLUMNS, "draft"] if draft else COLUMNS)
    for number in pack.levels:
        cells = [guarded(str(cell)) for cell in _row(pack, number)]
        writer.writerow([*cells, "yes"] if draft else cells)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to see UTF-8


def _row(pack: Pack, number: int) -> list[object]:
    level = pack.level(number)
    board, play = level.board, pack.play(number)
    return [
        number,
        pack.chapter(number) or "",
        level.dial,
        board.width,
        board.height,
        # Numbers are whole, since Excel reads 3.4 as a date where the decimal mark is a comma.
        round(play.difficulty),
        "/".join(board.rows()),
        " ".join(board.words),
        " ".join(f"{board.height - 1 - y}:{x}:{way}" for _, x, y, way in board.placements),
        " ".join(pack.bonus_words(number)),
        round(play.seconds),
        round(100 * play.hints),
        play.sticking_word,
        round(100 * pack.coverage(number).hit_rate),
    ]


JSON_FORMAT = 1


def pack_json(pack: Pack, draft: bool = False) -> bytes:
    """A level takes one line, so that version control shows which levels changed."""
    facts = {"format": JSON_FORMAT, "language": pack.language.code, "pack": pack.name}
    head = compact_json(facts | {"draft": True} if draft else facts)
    levels = ",\n".join(compact_json(_level(pack, number)) for number in pack.levels)
    return f'{head.removesuffix("}")},"levels":[\n{levels}\n]}}\n'.encode()


def _level(pack: Pack, number: int) -> dict[str, object]:
    level = pack.level(number)
    board, play = level.board, pack.play(number)
    return {
        "number": number,
        "chapter": pack.chapter(number) or "",
        "dial": level.dial,
        "width": board.width,
        "height": board.height,
        "difficulty": round(play.difficulty, 1),
        "seconds": round(play.seconds),
        "hints": round(play.hints, 2),
        "sticking_word": play.sticking_word,
        "hit_rate": round(pack.coverage(number).hit_rate, 2),
        "rows": board.rows(),
        "words": [
            {"word": word, "row": board.height - 1 - y, "column": x, "direction": direction}
            for word, x, y, direction in board.placements
        ],
        "bonus": pack.bonus_words(number),
    }


WRITERS: dict[str, Callable[[Pack, bool], bytes]] = {
    ".csv": pack_csv,
    ".json": pack_json,
}


def writer_for(file: Path) -> Callable[[Pack, bool], bytes]:
    if file.suffix.lower() not in WRITERS:
        raise FileError(file, f"the name must end in {' or '.join(WRITERS)}, to choose the format.")
    return WRITERS[file.suffix.lower()]

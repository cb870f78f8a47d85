"""A pack as a spreadsheet, with a row for each level. docs/exports.md describes it."""

import csv
import io

from levelgen.model.pack import Pack
from levelgen.support.spreadsheets import guarded

COLUMNS = (
    "number", "chapter", "dial", "width", "height", "difficulty", "rows", "words", "placements",
    "bonus",
)  # fmt: skip


def pack_csv(pack: Pack) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    writer.writerows([guarded(str(cell)) for cell in _row(pack, number)] for number in pack.levels)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to see UTF-8


def _row(pack: Pack, number: int) -> list[object]:
    level = pack.level(number)
    board = level.board
    return [
        number,
        pack.chapter(number) or "",
        level.dial,
        board.width,
        board.height,
        # Whole, since Excel reads 3.4 as a date where the decimal mark is a comma.
        round(pack.difficulty(number)),
        "/".join(board.rows()),
        " ".join(board.words),
        " ".join(f"{board.height - 1 - y}:{x}:{way}" for _, x, y, way in board.placements),
        " ".join(pack.bonus_words(number)),
    ]

"""A pack as a spreadsheet, with a row for each level."""

import csv
import io

from levelgen.model.pack import Pack
from levelgen.support.spreadsheets import guarded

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

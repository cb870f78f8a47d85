"""Reads a pin, and names the conflicts that show without looking at the words' scores."""

import re
import textwrap
from typing import Any

from levelgen.definitions.rules import Pin
from levelgen.definitions.values import rising_span
from levelgen.model.alphabet import END_KEEP_ORDER, KEEP_ORDER, Alphabet
from levelgen.model.level import Board, Level, can_spell
from levelgen.model.limits import MIN_WORD_LENGTH, BoardLimit
from levelgen.model.validity import level_faults, runs
from levelgen.support.errors import LevelgenError

EMPTY_CELLS = ".·#_- "


def parse_pin(table: dict[str, Any], alphabet: Alphabet, limit: BoardLimit) -> Pin:
    board = _drawn_board(table["board"], alphabet) if "board" in table else None
    dial = alphabet.word(table["dial"]) if "dial" in table else None
    if board and not dial:
        dial = max(board.words, key=len)
    pin = Pin(
        dial=dial,
        include=tuple(map(alphabet.word, table.get("include", ()))),
        exclude=tuple(map(alphabet.word, table.get("exclude", ()))),
        max_board=BoardLimit(*table["max_board"]) if "max_board" in table else None,
        board=board,
        difficulty=table.get("difficulty"),
        word_count=rising_span("words", table["words"]) if "words" in table else None,
        max_score=table.get("max_score"),
    )
    if board and (settled := sorted(table.keys() & {"difficulty", "words", "max_score"})):
        raise LevelgenError(f"the drawn board already decides its {settled[0]}. Take one out.")
    if pin.word_count and len(pin.words) > pin.word_count.most:
        raise LevelgenError(f"it names {len(pin.words)} words, and words is {pin.word_count}.")
    if pin.max_board and not limit.holds(*pin.max_board):
        raise LevelgenError(
            f"max_board {list(pin.max_board)} is larger than the pack's limit of {limit}. "
            "Lower it, or raise the max_board at the top of the file."
        )
    if board and dial:
        _check_drawn(pin, Level(dial, board), limit)
    for word in pin.words:
        if word in pin.exclude:
            raise LevelgenError(f"{word} must appear, and is also under exclude.")
        if dial and not can_spell(word, dial):
            raise LevelgenError(f"{word} cannot be spelled from the dial {dial}.")
        if pin.max_board and len(word) > max(pin.max_board):
            raise LevelgenError(f"{word} does not fit max_board {list(pin.max_board)}.")
    return pin


def _check_drawn(pin: Pin, level: Level, limit: BoardLimit) -> None:
    board = level.board
    if faults := level_faults(level, limit=limit):
        raise LevelgenError(f"the drawn board is not valid: {'; '.join(faults)}.")
    if missing := [word for word in pin.words if word not in board.words]:
        raise LevelgenError(f"{', '.join(missing)} must appear, but is not on the drawn board.")
    if pin.max_board and not pin.max_board.holds(board.width, board.height):
        raise LevelgenError(
            f"the drawn board is {board.width} x {board.height}, "
            f"larger than max_board {list(pin.max_board)}."
        )


def _drawn_board(drawing: str, alphabet: Alphabet) -> Board:
    # `levelgen show` mirrors a right-to-left board, and marks its rows.
    drawing = re.sub(f"{KEEP_ORDER}(.*){END_KEEP_ORDER}", lambda row: row[1][::-1], drawing)
    rows = [row.rstrip() for row in textwrap.dedent(drawing).splitlines() if row.strip()]
    if all(not row[1::2].strip() for row in rows):  # spaced out, as `levelgen show` draws it
        rows = [row[::2] for row in rows]
    letters = {
        (x, -y): alphabet.letters(cell)
        for y, row in enumerate(rows)
        for x, cell in enumerate(row)
        if cell not in EMPTY_CELLS
    }
    words = runs(letters)
    if not words:
        raise LevelgenError("the drawn board has no words.")
    if short := [word.word for word in words if len(word.word) < MIN_WORD_LENGTH]:
        raise LevelgenError(f"on the drawn board, letters touch and read {', '.join(short)}.")
    if stray := letters.keys() - {cell for word in words for cell in word.cells()}:
        x, y = min(stray)
        raise LevelgenError(f"row {1 - y} of the drawn board: {letters[x, y]} is in no word.")
    return Board.around(words)

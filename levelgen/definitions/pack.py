"""Reads a pack's rules: its board limit, tiers, pins and chapters' names."""

import re
import textwrap
from dataclasses import fields
from pathlib import Path
from typing import Any

from levelgen.definitions.chapters import chapters_in
from levelgen.definitions.rules import PackRules, Pin, Tier
from levelgen.definitions.values import FileFaults, parse_span, parse_tags, rising_span
from levelgen.model.language import END_KEEP_ORDER, KEEP_ORDER, Alphabet
from levelgen.model.level import Board, Level, can_spell
from levelgen.model.limits import (
    DEFAULT_LIMIT,
    LARGEST_LIMIT,
    MAX_LEVELS,
    MIN_WORD_LENGTH,
    BoardLimit,
)
from levelgen.model.validity import level_faults, runs
from levelgen.support.errors import LevelgenError

EMPTY_CELLS = ".·#_- "

DEFAULT_RULES = {
    "min_word_length": MIN_WORD_LENGTH,
    "max_word_uses": MAX_LEVELS,
    "max_shared": 50,
    "max_score_4_words": 1,
    "min_easy_share": 0,
    "rhythm": [0, 25, 50, 75, 100],
    "difficulty": None,
    "prove_smallest": False,
    "hard_word_gap": 0,
    "hit_rate": 100,
    "coverage": 100,
    "max_shortest_word": 4,
    "tags_off_dials": (),
    "tags_off_boards": (),
}


def parse_pack(
    path: Path, tables: dict[str, Any], alphabet: Alphabet, faults: FileFaults
) -> PackRules:
    if "tier" not in tables:
        raise LevelgenError(f"{path}: has no [[tier]]. Add one, or name a file under `extends`.")
    tiers, next_level = [], 1
    for position, table in enumerate(tables["tier"], 1):
        levels = parse_span(table["levels"])
        # After inheriting, a tier's position says nothing about where it is written.
        place = f"levels {levels}" if "extends" in tables else f"tier {position} (levels {levels})"
        with faults.at(place):
            expected, next_level = next_level, levels.most + 1
            rules = DEFAULT_RULES | tables.get("defaults", {}) | table
            tiers.append(_tier(rules | _board_rules(rules, tables), expected))

    limit = _pack_limit(tables, tiers)
    pins: dict[int, Pin] = {}
    for table in tables.get("pin", ()):
        with faults.at(f"pin for level {table['level']}"):
            if table["level"] in pins:
                raise LevelgenError("the level has another pin. Join the two.")
            if table["level"] >= next_level:
                raise LevelgenError(f"the tiers end at level {next_level - 1}.")
            pins[table["level"]] = parse_pin(table, alphabet, limit)

    chapters: dict[int, str] = {}
    with faults.at("chapters"):
        chapters = {first: chapter["name"] for first, chapter in chapters_in(tables).items()}
    return PackRules(
        path,
        path.stem,
        tuple(tiers),
        dict(sorted(pins.items())),
        limit,
        chapters,
        tables.get("seed"),
        parse_tags(tables.get("tags_off_list", ())),
    )


def _tier(rules: dict[str, Any], first_level: int) -> Tier:
    if missing := [field.name for field in fields(Tier) if field.name not in rules]:
        raise LevelgenError(f"has no {', '.join(missing)}. Set that here or under [defaults].")
    for key in ("levels", "dial_length", "dial_score", "words", "difficulty"):
        if rules[key] is not None:
            rules[key] = rising_span(key, rules[key])
    rules["rhythm"] = tuple(rules["rhythm"])
    for key in ("tags_off_dials", "tags_off_boards"):
        rules[key] = parse_tags(rules[key])
    tier = Tier(**rules)
    if tier.levels.least != first_level:
        raise LevelgenError(f"must start at level {first_level}: tiers have no holes or overlaps.")
    if tier.dial_score.most > tier.max_score:
        raise LevelgenError(
            f"dial_score {tier.dial_score} goes above max_score {tier.max_score}, and the dial "
            "word is on the board. Lower dial_score, or raise max_score."
        )
    if tier.min_word_length > tier.dial_length.least:
        raise LevelgenError(
            f"min_word_length {tier.min_word_length} is more than a dial of "
            f"{tier.dial_length.least} letters can spell. Lower it, or raise dial_length."
        )
    if tier.dial_length.least > max(tier.max_board):
        raise LevelgenError(
            f"a dial word of {tier.dial_length.least} letters does not fit max_board "
            f"{list(tier.max_board)}. Allow a side of {tier.dial_length.least}."
        )
    return tier


def _board_rules(rules: dict[str, Any], tables: dict[str, Any]) -> dict[str, Any]:
    """Turns a tier's limit to suit a portrait pack, and cuts it to the pack's own limit."""
    stated = _stated_limit(tables)
    limit = BoardLimit(*rules.get("max_board", stated or DEFAULT_LIMIT))
    shape = stated or limit
    portrait = rules.get("portrait", shape.height > shape.width)
    if portrait:
        limit = BoardLimit(min(limit), max(limit))
    return {"max_board": limit.within(stated or LARGEST_LIMIT), "portrait": portrait}


def _pack_limit(tables: dict[str, Any], tiers: list[Tier]) -> BoardLimit:
    """A pack that states no limit has the default one, widened to whatever its tiers allow."""
    limit = DEFAULT_LIMIT
    for tier in tiers:
        limit = limit.at_least(*tier.max_board)
    return _stated_limit(tables) or limit


def _stated_limit(tables: dict[str, Any]) -> BoardLimit | None:
    return BoardLimit(*tables["max_board"]) if "max_board" in tables else None


def parse_pin(table: dict[str, Any], alphabet: Alphabet, limit: BoardLimit) -> Pin:
    """Reads a pin, and refuses the conflicts that show without looking at the words' scores."""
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

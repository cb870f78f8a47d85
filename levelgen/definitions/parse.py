"""Reads a definitions file, and checks what its schema cannot."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from datetime import date
from pathlib import Path
from typing import Any

from levelgen.definitions.alphabet import Alphabet
from levelgen.definitions.model import GUESS_LENGTH, Definition, GuessRules, Pin, Span, Tier
from levelgen.definitions.pins import parse_pin
from levelgen.errors import LevelgenError
from levelgen.level import MAX_HEIGHT, MAX_LEVELS, MAX_WIDTH, MIN_WORD_LENGTH
from levelgen.toml_files import read_toml

SCHEMA = Path(__file__).with_name("definition.schema.json")
DEFAULT_RULES = {
    "min_word_length": MIN_WORD_LENGTH,
    "max_board": [MAX_WIDTH, MAX_HEIGHT],
    "max_word_uses": MAX_LEVELS,
    "max_shared": 50,
    "max_score_4_words": 1,
    "min_easy_share": 0,
    "rhythm": [0, 25, 50, 75, 100],
    "difficulty": None,
    "prove_smallest": False,
}
DEFAULT_SCHEDULE_DAYS = 1826  # five years


class _Faults:
    """Collects the faults of a whole file, so that one run reports them all."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lines: list[str] = []

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        try:
            yield
        except LevelgenError as error:
            self._lines.append(f"{self._path}: {place}: {error}")

    def stop_if_any(self) -> None:
        if self._lines:
            raise LevelgenError("\n".join(self._lines))


def load_definition(path: Path) -> Definition:
    tables = read_toml(path, SCHEMA)
    faults = _Faults(path)
    with faults.at("alphabet"):
        alphabet = _alphabet(tables["alphabet"])
    faults.stop_if_any()
    with faults.at("keyboard"):
        keyboard = _keyboard(tables.get("keyboard"), alphabet)

    tiers, next_level = [], 1
    for position, table in enumerate(tables["tier"], 1):
        with faults.at(f"tier {position} (levels {_span(table['levels'])})"):
            expected, next_level = next_level, _span(table["levels"]).most + 1
            tiers.append(_tier(DEFAULT_RULES | tables.get("defaults", {}) | table, expected))

    pins: dict[int, Pin] = {}
    for table in tables.get("pin", ()):
        with faults.at(f"pin for level {table['level']}"):
            if table["level"] in pins:
                raise LevelgenError("the level has another pin. Join the two.")
            if table["level"] >= next_level:
                raise LevelgenError(f"the tiers end at level {next_level - 1}.")
            pins[table["level"]] = parse_pin(table, alphabet)

    with faults.at("guess"):
        guess = _guess(tables["guess"], alphabet) if "guess" in tables else None
    faults.stop_if_any()
    return Definition(
        path=path,
        language=path.stem,
        name=tables["name"],
        alphabet=alphabet,
        code_page=tables.get("code_page", "cp1252"),
        keyboard=keyboard,
        dictionary=tables.get("dictionary"),
        tiers=tuple(tiers),
        pins=dict(sorted(pins.items())),
        guess=guess,
        meanings=tables.get("meanings"),
    )


def _span(value: int | list[int]) -> Span:
    return Span(value, value) if isinstance(value, int) else Span(*value)


def _rising_span(key: str, value: int | list[int]) -> Span:
    span = _span(value)
    if span.least > span.most:
        raise LevelgenError(f"{key} is {value}. Write the smaller number first.")
    return span


def _alphabet(table: dict[str, Any]) -> Alphabet:
    upper, lower, fold = table["upper"], table["lower"], table.get("fold", {})
    if len(upper) != len(lower):
        raise LevelgenError(
            f"upper has {len(upper)} letters and lower has {len(lower)}. They must pair up."
        )
    for letter, count in (Counter(upper) | Counter(lower)).items():
        if count > 1:
            raise LevelgenError(f"{letter!r} is there twice.")
        if not letter.isalpha() or ord(letter) > 0xFFFF:
            raise LevelgenError(f"{letter!r} is not a letter that fits one cell (one UTF-16 unit).")
    for letter, folded in fold.items():
        if len(letter) != 1 or letter in upper + lower:
            raise LevelgenError(f"fold: {letter!r} must be one character outside upper and lower.")
        if not set(folded) <= set(upper):
            raise LevelgenError(f"fold: {letter!r} becomes {folded!r}, which is not in upper.")
    return Alphabet(upper, lower, fold)


def _keyboard(rows: list[str] | None, alphabet: Alphabet) -> tuple[str, ...]:
    upper = alphabet.upper
    if rows is None:
        return tuple(upper[start : start + 10] for start in range(0, len(upper), 10))
    keyboard = tuple(alphabet.letters(row) for row in rows)
    keys = Counter("".join(keyboard))
    if wrong := [letter for letter in upper if keys[letter] != 1]:
        raise LevelgenError(f"each letter needs exactly one key, unlike {', '.join(wrong)}.")
    return keyboard


def _tier(rules: dict[str, Any], first_level: int) -> Tier:
    if missing := [field.name for field in fields(Tier) if field.name not in rules]:
        raise LevelgenError(f"has no {', '.join(missing)}. Set that here or under [defaults].")
    for key in ("levels", "dial_length", "dial_score", "words", "difficulty"):
        rules[key] = rules[key] and _rising_span(key, rules[key])
    for key in ("max_board", "rhythm"):
        rules[key] = tuple(rules[key])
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


def _guess(table: dict[str, Any], alphabet: Alphabet) -> GuessRules:
    start, days = _date(table["start"]), table.get("days", DEFAULT_SCHEDULE_DAYS)
    pins = {_date(day): alphabet.word(word) for day, word in table.get("pins", {}).items()}
    for day, word in pins.items():
        if len(word) != GUESS_LENGTH:
            raise LevelgenError(f"pin for {day}: {word} does not have {GUESS_LENGTH} letters.")
    return GuessRules(_rising_span("scores", table["scores"]), start, days, pins)


def _date(value: object) -> date:
    try:
        day = date.fromisoformat(str(value))
    except ValueError:
        raise LevelgenError(f"'{value}' is not a date such as 2027-01-31.") from None
    if not 2000 <= day.year <= 2200:
        raise LevelgenError(f"{day} is not within the years 2000 to 2200.")
    return day

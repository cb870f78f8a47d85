"""Reads a language's own part of its definitions file."""

from collections import Counter
from typing import Any

from levelgen.definitions.values import FileFaults
from levelgen.model.alphabet import Alphabet
from levelgen.model.language import Language
from levelgen.support.errors import LevelgenError

MAX_FOLDED = 3  # Hungarian dzs


def parse_language(code: str, tables: dict[str, Any], faults: FileFaults) -> Language:
    with faults.at("alphabet"):
        alphabet = _alphabet(tables["alphabet"])
    faults.stop_if_any()
    keyboard: tuple[str, ...] = ()
    with faults.at("keyboard"):
        keyboard = _keyboard(tables.get("keyboard"), alphabet)
    return Language(
        code=code,
        name=tables["name"],
        alphabet=alphabet,
        code_page=tables.get("code_page", "cp1252"),
        keyboard=keyboard,
        dictionary=tables.get("dictionary"),
        meanings=tables.get("meanings"),
    )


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
        if letter in {*upper, *lower} or not 1 <= len(letter) <= MAX_FOLDED:
            raise LevelgenError(
                f"fold: {letter[:20]!r} must be one character outside upper and lower, or up to "
                f"{MAX_FOLDED} that are played as one."
            )
        if not set(folded) <= set(upper):
            raise LevelgenError(
                f"fold: {letter!r} becomes {folded!r}, which is not in upper. Add it there, and "
                "its small letter to lower."
            )
    return Alphabet(upper, lower, fold)


def _keyboard(rows: list[str] | None, alphabet: Alphabet) -> tuple[str, ...]:
    upper = alphabet.upper
    if rows is None:
        return tuple(upper[start : start + 10] for start in range(0, len(upper), 10))
    # Key by key, since I beside J is not the tile Ĳ.
    keyboard = tuple("".join(map(alphabet.letters, row)) for row in rows)
    keys = Counter("".join(keyboard))
    if wrong := [letter for letter in upper if keys[letter] != 1]:
        raise LevelgenError(f"each letter needs exactly one key, unlike {', '.join(wrong)}.")
    return keyboard

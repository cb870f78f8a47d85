"""A language's definitions file: reads it, checks what its schema cannot, and writes a new one."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import Any

from levelgen.definitions.chapters import scenes_in
from levelgen.definitions.extends import with_inherited
from levelgen.definitions.pack import parse_pack
from levelgen.definitions.rules import Definition, GuessRules, Span
from levelgen.definitions.values import FileFaults, parse_date, parse_scores, parse_tags
from levelgen.model.language import Alphabet, Language
from levelgen.model.limits import GUESS_LENGTH
from levelgen.support.errors import LevelgenError
from levelgen.support.toml_files import read_toml

MAX_FOLDED = 3  # Hungarian dzs

SCHEMA = Path(__file__).with_name("definition.schema.json")
DEFAULT_SCHEDULE_DAYS = 1826  # five years

SHARED_TIERS = "tiers/campaign.toml"
TierChanges = Mapping[str, int | Span]


def load_definition(path: Path) -> Definition:
    tables = read_toml(path, SCHEMA, required=("name", "alphabet"))
    faults = FileFaults(path)
    language = parse_language(path.stem, tables, faults)
    pack = parse_pack(path, with_inherited(path, tables, SCHEMA), language.alphabet, faults)
    with faults.at("guess"):
        guess = _guess(path, tables["guess"], language.alphabet) if "guess" in tables else None
    faults.stop_if_any()
    return Definition(path, language, pack, guess, scenes=scenes_in(path, tables))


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


def _guess(path: Path, table: dict[str, Any], alphabet: Alphabet) -> GuessRules:
    start, days = parse_date(table["start"]), table.get("days", DEFAULT_SCHEDULE_DAYS)
    pins = {parse_date(day): alphabet.word(word) for day, word in table.get("pins", {}).items()}
    for day, word in pins.items():
        if len(word) != GUESS_LENGTH:
            raise LevelgenError(f"pin for {day}: {word} does not have {GUESS_LENGTH} letters.")
    tags = (parse_tags(table.get(key, ())) for key in ("tags_off_answers", "tags_off_days"))
    return GuessRules(path, parse_scores(table["scores"]), start, days, pins, *tags)


def definition_text(
    language: Language, tiers: Sequence[TierChanges], last_level: int, guess_start: date | None
) -> str:
    """Writes the file of a new language.

    Each of `tiers` holds its `levels`, and the rules in which it differs from the shared tier.
    """
    alphabet = language.alphabet
    lines = [
        "# Proposed by `levelgen language new`. Read it through, and change what is not right.",
        "# docs/reference/definitions.md in the levelgen project explains every key.",
        "format = 1",
        f"name = {_value(language.name)}  # as players see it",
        f"code_page = {_value(language.code_page)}  # for word lists that are not saved as Unicode",
        f"dictionary = {_value(language.dictionary)}  # for a word that has no meaning",
        f"keyboard = {_value(language.keyboard)}",
        "",
        f"extends = {_value(SHARED_TIERS)}  # the tiers that the languages share",
        f"last_level = {last_level}  # raise it for a longer pack",
        "",
        "# The words are stored in these letters. To change them, see docs/reference/languages.md.",
        "[alphabet]",
        f"upper = {_value(alphabet.upper)}",
        f"lower = {_value(alphabet.lower)}",
    ]
    if alphabet.fold:
        lines += ["", "# These are played as other letters.", "[alphabet.fold]"]
        lines += [f"{_value(letter)} = {_value(to)}" for letter, to in alphabet.fold.items()]
    for at, tier in enumerate(tiers):
        lines.append("")
        if at == 0:
            lines.append("# Where the words cannot meet the shared tiers.")
        lines.append("[[tier]]")
        lines += [f"{rule} = {_value(value)}" for rule, value in tier.items()]
    if guess_start:
        lines += ["", "# The five-letter guessing game.", "[guess]"]
        lines += ["scores = [1, 2]  # of its answers", f"start = {guess_start}"]
    return "\n".join(lines) + "\n"


def _value(value: object) -> str:
    """JSON spells strings, numbers and lists as TOML does."""
    return json.dumps(value, ensure_ascii=False)

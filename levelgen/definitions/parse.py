"""Reads a language's definitions file, and checks what its schema cannot."""

from pathlib import Path
from typing import Any

from levelgen.definitions.extending import with_inherited
from levelgen.definitions.language import parse_language
from levelgen.definitions.pack import parse_pack
from levelgen.definitions.rules import Definition, GuessRules
from levelgen.definitions.values import FileFaults, parse_date, parse_scores, parse_tags
from levelgen.model.alphabet import Alphabet
from levelgen.model.limits import GUESS_LENGTH
from levelgen.support.errors import LevelgenError
from levelgen.support.toml_files import read_toml

SCHEMA = Path(__file__).with_name("definition.schema.json")
DEFAULT_SCHEDULE_DAYS = 1826  # five years


def load_definition(path: Path) -> Definition:
    tables = read_toml(path, SCHEMA, required=("name", "alphabet"))
    faults = FileFaults(path)
    language = parse_language(path.stem, tables, faults)
    pack = parse_pack(path, with_inherited(path, tables, SCHEMA), language.alphabet, faults)
    with faults.at("guess"):
        guess = _guess(path, tables["guess"], language.alphabet) if "guess" in tables else None
    faults.stop_if_any()
    return Definition(path, language, pack, guess)


def _guess(path: Path, table: dict[str, Any], alphabet: Alphabet) -> GuessRules:
    start, days = parse_date(table["start"]), table.get("days", DEFAULT_SCHEDULE_DAYS)
    pins = {parse_date(day): alphabet.word(word) for day, word in table.get("pins", {}).items()}
    for day, word in pins.items():
        if len(word) != GUESS_LENGTH:
            raise LevelgenError(f"pin for {day}: {word} does not have {GUESS_LENGTH} letters.")
    tags = (parse_tags(table.get(key, ())) for key in ("tags_off_answers", "tags_off_days"))
    return GuessRules(path, parse_scores(table["scores"]), start, days, pins, *tags)

"""Reads a pack's rules: its board limit, tiers, pins and chapters."""

import re
from dataclasses import fields
from pathlib import Path
from typing import Any

from levelgen.definitions.pins import parse_pin
from levelgen.definitions.rules import PackRules, Pin, Tier
from levelgen.definitions.values import FileFaults, parse_span, parse_tags, rising_span
from levelgen.model.alphabet import Alphabet
from levelgen.model.limits import (
    DEFAULT_LIMIT,
    LARGEST_LIMIT,
    MAX_LEVELS,
    MIN_WORD_LENGTH,
    BoardLimit,
)
from levelgen.support.errors import LevelgenError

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
    "coverage": 0,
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
        chapters = _chapters(tables.get("chapters", {}))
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


def _stated_limit(tables: dict[str, Any]) -> BoardLimit | None:
    return BoardLimit(*tables["max_board"]) if "max_board" in tables else None


def _pack_limit(tables: dict[str, Any], tiers: list[Tier]) -> BoardLimit:
    """A pack that states no limit has the default one, widened to whatever its tiers allow."""
    limit = DEFAULT_LIMIT
    for tier in tiers:
        limit = limit.at_least(*tier.max_board)
    return _stated_limit(tables) or limit


def _board_rules(rules: dict[str, Any], tables: dict[str, Any]) -> dict[str, Any]:
    """A tier's limit, turned to suit a portrait pack and cut to the pack's own limit."""
    stated = _stated_limit(tables)
    limit = BoardLimit(*rules.get("max_board", stated or DEFAULT_LIMIT))
    shape = stated or limit
    portrait = rules.get("portrait", shape.height > shape.width)
    if portrait:
        limit = BoardLimit(min(limit), max(limit))
    return {"max_board": limit.within(stated or LARGEST_LIMIT), "portrait": portrait}


def _chapters(table: dict[str, str]) -> dict[int, str]:
    for key in table:
        if not re.fullmatch("[1-9][0-9]{0,5}", key):
            raise LevelgenError(f"'{key}' is not a level. Write a chapter as 21 = \"Meadow\".")
    return dict(sorted((int(first), name) for first, name in table.items()))


def _tier(rules: dict[str, Any], first_level: int) -> Tier:
    if missing := [field.name for field in fields(Tier) if field.name not in rules]:
        raise LevelgenError(f"has no {', '.join(missing)}. Set that here or under [defaults].")
    for key in ("levels", "dial_length", "dial_score", "words", "difficulty"):
        rules[key] = rules[key] and rising_span(key, rules[key])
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

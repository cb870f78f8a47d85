"""Writes the definitions file of a new language."""

import json
from collections.abc import Mapping, Sequence
from datetime import date

from levelgen.definitions.rules import Span
from levelgen.model.language import Language

SHARED_TIERS = "tiers/campaign.toml"
TierChanges = Mapping[str, int | Span]


def definition_text(
    language: Language, tiers: Sequence[TierChanges], last_level: int, guess_start: date | None
) -> str:
    """Each of `tiers` has its `levels`, and the rules in which it differs from the shared one."""
    alphabet = language.alphabet
    lines = [
        "# Proposed by `levelgen language new`. Read it through, and change what is not right.",
        "# docs/definitions.md in the levelgen project explains every key.",
        "format = 1",
        f"name = {_value(language.name)}  # as players see it",
        f"code_page = {_value(language.code_page)}  # for word lists that are not saved as Unicode",
        f"dictionary = {_value(language.dictionary)}  # for a word that has no meaning",
        f"keyboard = {_value(language.keyboard)}",
        "",
        f"extends = {_value(SHARED_TIERS)}  # the tiers that the languages share",
        f"last_level = {last_level}  # raise it for a longer pack",
        "",
        "# The words are stored in these letters. To change them, see docs/adding-a-language.md.",
        "[alphabet]",
        f"upper = {_value(alphabet.upper)}",
        f"lower = {_value(alphabet.lower)}",
    ]
    if alphabet.fold:
        lines += ["", "# These are played as other letters.", "[alphabet.fold]"]
        lines += [f"{_value(letter)} = {_value(to)}" for letter, to in alphabet.fold.items()]
    for at, tier in enumerate(tiers):
        lines += ["", *["# Where the words cannot meet the shared tiers."] * (at == 0), "[[tier]]"]
        lines += [f"{rule} = {_value(value)}" for rule, value in tier.items()]
    if guess_start:
        lines += ["", "# The five-letter guessing game.", "[guess]"]
        lines += ["scores = [1, 2]  # of its answers", f"start = {guess_start}"]
    return "\n".join(lines) + "\n"


def _value(value: object) -> str:
    """JSON spells strings, numbers and lists as TOML does."""
    return json.dumps(value, ensure_ascii=False)

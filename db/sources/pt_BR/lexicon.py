"""The spellings that the Hunspell dictionary allows, and the game's folding of them."""

import re
import unicodedata
from collections import defaultdict
from typing import NamedTuple

from ..downloads import debian

LONGEST = 8
PLAYABLE = re.compile(f"[a-záàâãéêíóôõúüç]{{3,{LONGEST}}}")


class Rule(NamedTuple):
    strip: str
    add: str
    condition: re.Pattern[str]


class Lexicon(NamedTuple):
    spellings: set[str]  # Many of these exist only by rule.
    names: set[str]  # In lower case.


def fold(spelling: str) -> str:
    letters = unicodedata.normalize("NFD", spelling.upper())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def read_lexicon() -> Lexicon:
    folder = debian("hunspell-pt-br", "1:7.5.0-1") / "usr/share/hunspell"
    affixes = (folder / "pt_BR.aff").read_text(encoding="utf-8-sig")
    suffixes, prefixes = _rules(affixes, "SFX", "{}$"), _rules(affixes, "PFX", "^{}")
    lexicon = Lexicon(set(), set())
    for line in (folder / "pt_BR.dic").read_text(encoding="utf-8-sig").splitlines()[1:]:
        stem, _, flags = line.strip().partition("/")
        if len(stem) > LONGEST + 2 or not stem.isalpha():
            continue
        if not stem.islower():
            lexicon.names.add(stem.lower())
            continue
        forms = [stem] + [
            stem.removesuffix(rule.strip) + rule.add
            for flag in flags
            for rule in suffixes.get(flag, [])
            if len(stem) - len(rule.strip) + len(rule.add) <= LONGEST
            and rule.condition.search(stem)
        ]
        prefixed = (
            rule.add + form.removeprefix(rule.strip)
            for flag in flags
            for rule in prefixes.get(flag, [])
            if rule.condition.search(stem)
            for form in forms
        )
        lexicon.spellings.update(filter(PLAYABLE.fullmatch, [*forms, *prefixed]))
    return lexicon


def _rules(affixes: str, kind: str, anchor: str) -> dict[str, list[Rule]]:
    """The rules of one kind by flag, without those that add a hyphen."""
    rules: dict[str, list[Rule]] = defaultdict(list)
    for fields in map(str.split, affixes.splitlines()):
        if len(fields) >= 5 and fields[0] == kind and "-" not in fields[3]:
            strip, add = (text.partition("/")[0].replace("0", "") for text in fields[2:4])
            rules[fields[1]].append(Rule(strip, add, re.compile(anchor.format(fields[4]))))
    return rules

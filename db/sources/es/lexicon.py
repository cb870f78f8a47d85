"""Reads the two Spanish dictionaries into headwords, their inflections and names."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from spylls.hunspell import Dictionary

from levelgen.words.importing.hunspell import Affixes

from .. import downloads

# Suffix flags of the Hunspell dictionary that make a new word (-ción, -dura, -ble, -ito...).
# All the others inflect: conjugation, gender, number and attached pronouns.
DERIVING_FLAGS = frozenset("ABCFHJKLMNOPQTU")
CONJUGATING_FLAGS = frozenset("REIX")
FOLDING = str.maketrans("ÁÉÍÓÚÜ", "AEIOUU")


@dataclass
class Lexicon:
    """Words as the dictionaries spell them, in lower case with their accents."""

    modern: set[str] = field(default_factory=set)
    """Headwords of the Hunspell dictionary."""
    academic: set[str] = field(default_factory=set)
    """Headwords of wspanish, a great many of them archaic or local."""
    verbs: set[str] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    forms: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """The inflections of each headword."""


def fold(word: str) -> str:
    return word.upper().translate(FOLDING)


def fits(folded: str) -> bool:
    return re.fullmatch("[A-ZÑ]{3,8}", folded) is not None


def plural(word: str) -> str:
    """The regular plural, right in its letters though not always in its accent."""
    if word.endswith("z"):
        return word[:-1] + "ces"
    return word + ("s" if word[-1] in "aeiouáéó" else "es")


def read_lexicon() -> Lexicon:
    listed = downloads.debian("wspanish", "1.0.30") / "usr/share/dict/spanish"
    folder = downloads.debian("hunspell-es", "1:7.5.0-1") / "usr/share/hunspell"
    hunspell = Dictionary.from_files(str(folder / "es_ES"))
    lexicon = Lexicon(academic=set(listed.read_text(encoding="utf-8").split()))
    affixes = Affixes(hunspell.aff)
    for entry in hunspell.dic.words:
        if not entry.stem.islower():
            lexicon.names.add(entry.stem.lower())
        # An ending never shortens a word by more than two letters (hablar, hablo; hacer, haz).
        elif len(entry.stem) <= 10:
            prefixed = (form for form, _ in affixes.prefixed(entry.stem, entry.flags))
            for stem in (entry.stem, *prefixed):
                _add(lexicon, affixes, stem, entry.flags)
    return lexicon


def _add(lexicon: Lexicon, affixes: Affixes, stem: str, flags: set[str]) -> None:
    lexicon.modern.add(stem)
    if flags & CONJUGATING_FLAGS:
        lexicon.verbs.add(stem)
    for form, rule in affixes.suffixed(stem, flags):
        if rule.flag in DERIVING_FLAGS:
            _add(lexicon, affixes, form, rule.flags)
        else:
            lexicon.forms[stem].add(form)
            if "S" in rule.flags:
                lexicon.forms[stem].add(plural(form))

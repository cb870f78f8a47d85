"""Sorts a source's entries into words, and the names and abbreviations that are left out."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from levelgen.words.hunspell import Dictionary, Headword
from levelgen.words.starting.writing import Customs


@dataclass
class Candidates:
    """Headwords in small letters, with their accents.

    A `doubtful` one could be a name, so it is only a bonus word. `names` may spell a word too.
    """

    headwords: dict[str, Headword] = field(default_factory=dict)
    doubtful: set[str] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    dropped: Counter[str] = field(default_factory=Counter)


def candidates_of(dictionary: Dictionary, customs: Customs) -> Candidates:
    found, small = Candidates(), customs.small
    found.names = set(map(small, dictionary.names))
    found.dropped.update({"names": len(dictionary.names), "unfit": len(dictionary.unfit)})
    style = "small" if dictionary.has_rules else _usual_case(dictionary.headwords)
    sure = set()
    for spelling, headword in dictionary.headwords.items():
        word = small(spelling)
        if spelling in dictionary.unfit:
            continue
        if _is_abbreviation(spelling, word, style, customs):
            found.dropped["abbreviations"] += 1
            found.names.add(word)
            continue
        if not spelling.isalpha():
            found.dropped["other"] += 1
            continue
        has_capital = style == "small" and spelling != word
        if not has_capital or (customs.capital_nouns and _is_noun(spelling, headword, dictionary)):
            sure.add(word)
        elif not (customs.capital_nouns and word in dictionary.compound_parts):
            found.dropped["names"] += 1
            found.names.add(word)
            continue
        merged = found.headwords.setdefault(word, Headword())
        merged.forms.update(map(small, headword.forms - dictionary.unfit))
        merged.stem = merged.stem or (headword.stem and small(headword.stem))
    found.doubtful = found.headwords.keys() - sure
    return found


def _usual_case(spellings: Iterable[str]) -> str:
    """Only in a list that has words in small letters does a capital say something."""
    cases = Counter(
        "small" if s.islower() else "capitals" if s.isupper() else "" for s in spellings
    )
    if 10 * cases["small"] > cases.total():
        return "small"
    return "capitals" if 2 * cases["capitals"] > cases.total() else "mixed"


def _is_abbreviation(spelling: str, word: str, style: str, customs: Customs) -> bool:
    if spelling.endswith(".") or (style != "capitals" and any(map(str.isupper, spelling[1:]))):
        return True
    # Only for the languages whose vowels are known: Welsh has cwm, and Slovak vlk.
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))
    is_known = customs.code_page is not None and bare.isascii() and bare.isalpha()
    return is_known and set(bare).isdisjoint("aeiouy" + customs.vowels)


def _is_noun(spelling: str, headword: Headword, dictionary: Dictionary) -> bool:
    """In German a name takes an s and no other ending, and begins no compound."""
    is_plain_list = not dictionary.has_rules
    return is_plain_list or headword.begins_compounds or bool(headword.forms - {f"{spelling}s"})

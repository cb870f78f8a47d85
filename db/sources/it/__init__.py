"""The Italian word list."""

import gzip
import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from simplemma.strategies.dictionaries import DefaultDictionaryFactory
from wordfreq import get_frequency_dict

from ..downloads import pypi
from ..review import HERE, NOT_A_WORD, Entry, from_lemmas, read_pairs

PARTS_OF_SPEECH = ("adj", "adp", "adv", "aux", "det", "noun", "num", "pron", "verb")
PLAYABLE = re.compile("[A-Z]{3,8}")
PRONOUNS = ("MI", "TI", "SI", "CI", "VI", "LO", "LA", "LI", "LE", "NE", "GLI")


def entries() -> dict[str, Entry]:
    return from_lemmas("it", lemmas())


@cache
def lemmas() -> dict[str, set[str]]:
    """Each accepted word, with the headwords that it is a form of."""
    verdicts = read_pairs(HERE / "it" / "verdicts.tsv")
    found: dict[str, set[str]] = defaultdict(set)
    for form, headword in _source_pairs():
        if form.islower() and headword.islower() and verdicts.get(_fold(headword)) != NOT_A_WORD:
            found[_fold(form)].add(_fold(headword))
    in_use = {_fold(word) for word in get_frequency_dict("it", "large")}
    known = set(found)
    for headword, verdict in verdicts.items():
        if verdict != NOT_A_WORD:
            for form in _regular_forms(headword):
                if form in in_use and form not in known:
                    found[form].add(headword)
    return {word: headwords for word, headwords in found.items() if PLAYABLE.fullmatch(word)}


def _source_pairs() -> Iterator[tuple[str, str]]:
    """The forms in Morph-it! and simplemma, each with a headword."""
    tables = pypi("spacy-lookups-data", "1.0.5") / "spacy_lookups_data" / "data"
    for part in PARTS_OF_SPEECH:
        with gzip.open(tables / f"it_lemma_lookup_{part}.json.gz") as table:
            yield from json.load(table).items()
    yield from DefaultDictionaryFactory().get_dictionary("it").items()


def _regular_forms(headword: str) -> list[str]:
    """The plural that a headword would have or, for an infinitive, its forms with a pronoun."""
    stem, ending = headword[:-1], headword[-1]
    if len(headword) < 5:
        return []
    if headword.endswith(("ARE", "ERE", "IRE")):
        return [stem + pronoun for pronoun in PRONOUNS]
    if headword.endswith("IO"):
        return [stem]
    if headword.endswith(("CO", "GO", "CA", "GA")):
        stem += "H"
    return [stem + plural for plural in {"O": "I", "A": "E", "E": "I"}.get(ending, "")]


def _fold(word: str) -> str:
    letters = unicodedata.normalize("NFD", word)
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).upper()

"""The German word list."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from simplemma.strategies.dictionaries import DefaultDictionaryFactory
from wordfreq import get_frequency_dict

from ..downloads import pypi
from ..review import HERE, Entry, from_lemmas, read_pairs

FOLD = str.maketrans("ÉÈÊ", "EEE")
PLAYABLE = re.compile("[A-ZÄÖÜ]{3,8}")
# An abbreviation has a capital after its first letter.
PLAIN = re.compile("[A-ZÄÖÜa-zäöü][a-zäöüßéèê]+")
NOT_COMMON = {"Abkürzung", "Eigenname", "Nachname", "Straßenname", "Toponym", "Vorname"}
CASES = ("nominativ", "genitiv", "dativ", "akkusativ")


def entries() -> dict[str, Entry]:
    return from_lemmas("de", lemmas())


@cache
def lemmas() -> dict[str, set[str]]:
    """Each accepted word, with the headwords that it is a form of."""
    verdicts = read_pairs(HERE / "de" / "verdicts.tsv")
    judged = {word for word, verdict in verdicts.items() if verdict != "x"}
    nouns = list(_noun_forms(judged))
    headwords = defaultdict(set)
    for form, lemma in [*nouns, *_lemmatiser_forms(judged, {lemma for _, lemma in nouns})]:
        is_plain = PLAIN.fullmatch(form) and PLAIN.fullmatch(lemma)
        if is_plain and PLAYABLE.fullmatch(_fold(form)) and verdicts.get(_fold(lemma)) != "x":
            headwords[_fold(form)].add(_fold(lemma))
    return dict(headwords)


def _noun_forms(judged: set[str]) -> Iterator[tuple[str, str]]:
    """The declensions of common nouns. A noun that is also a name needs a verdict."""
    with (pypi("german-nouns", "1.2.5") / "german_nouns/nouns.csv").open(encoding="utf-8") as table:
        for row in csv.DictReader(table):
            lemma = row["lemma"]
            if NOT_COMMON.isdisjoint(row["pos"].split(",")) or _fold(lemma) in judged:
                yield lemma, lemma
                for column, form in row.items():
                    if form and column.startswith(CASES):
                        yield form, lemma


def _lemmatiser_forms(judged: set[str], nouns: set[str]) -> Iterator[tuple[str, str]]:
    """The lemmatiser's forms, without its names and its stray English words."""
    forms = defaultdict(set)
    for form, lemma in DefaultDictionaryFactory().get_dictionary("de").items():
        forms[lemma].add(form)
    german, english = get_frequency_dict("de"), get_frequency_dict("en")
    for lemma, own in forms.items():
        key = lemma.casefold()
        # A name takes only the -s of the genitive, and a stray word has no forms at all.
        inflects = len({form.casefold() for form in own} - {key, key + "s"}) > 1
        is_in_use = lemma.islower() and german.get(key, 0) > english.get(key, 0)
        if _fold(lemma) in judged or lemma in nouns or (lemma.islower() and inflects) or is_in_use:
            yield from ((form, lemma) for form in own | {lemma})


def _fold(word: str) -> str:
    """The game's spelling, in which ß is SS."""
    return word.upper().translate(FOLD)

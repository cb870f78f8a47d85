"""The Russian word list."""

import re
from collections import defaultdict
from functools import cache

import pymorphy3
import wordfreq

from ..review import HERE, NOT_A_WORD, Entry, from_lemmas, read_pairs

PLAYABLE = re.compile("[а-яё]{3,8}")
# OpenCorpora's marks for names, abbreviations and misspellings.
REFUSED = {"Name", "Surn", "Patr", "Geox", "Orgn", "Trad", "Abbr", "Init", "Erro", "Dist"}
# Every form of a known headword is accepted up to this length.
SHORT = 5
# The frequency that a longer form needs, by its length. A headword only has to be in the corpus.
FLOORS = {6: 0.0, 7: 2.5e-7, 8: 5e-7}


def fold(word: str) -> str:
    return word.replace("ё", "е").upper()


@cache
def lemmas() -> dict[str, set[str]]:
    """Each accepted word with its headwords."""
    analyser = pymorphy3.MorphAnalyzer()
    corpus: dict[str, float] = defaultdict(float)
    for word, frequency in wordfreq.get_frequency_dict("ru").items():
        corpus[fold(word)] += frequency
    judged = read_pairs(HERE / "ru" / "verdicts.tsv")
    found = defaultdict(set)
    for word, (paradigm, index) in analyser.dictionary.words.iteritems():
        if not PLAYABLE.fullmatch(word):
            continue
        if REFUSED & analyser.dictionary.build_tag_info(paradigm, index).grammemes:
            continue
        form = fold(word)
        headword = fold(analyser.dictionary.build_normal_form(paradigm, index, word))
        if judged.get(headword) == NOT_A_WORD:
            continue
        if len(form) <= SHORT or judged.get(headword) == "-1":
            is_accepted = form in corpus or headword in corpus or headword in judged
        else:
            is_accepted = corpus.get(form, 0.0) > (0.0 if form == headword else FLOORS[len(form)])
        if is_accepted or form in judged:
            found[form].add(headword)
    return dict(found)


def entries() -> dict[str, Entry]:
    # A verdict may ban a headword that is too long to play, for the sake of its forms.
    words = from_lemmas("ru", lemmas())
    return {word: entry for word, entry in words.items() if PLAYABLE.fullmatch(word.lower())}

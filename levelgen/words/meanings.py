"""Gathers what a pack's dictionary shows: meanings, spellings, and the headwords of inflections."""

from collections.abc import Collection

from levelgen.model.anagrams import Anagrams
from levelgen.model.lexicon import BANNED
from levelgen.model.pack import Meanings, Pack
from levelgen.words.word_list import NO_MEANING, WordList, split_senses

# More dials than this spell most of a list, and finding which words they leave out takes too long.
MAX_DIALS_SEARCHED = 500


def gather_meanings(stored: WordList, pack: Pack) -> Meanings:
    """Covers every word that a player can find, on a board or as a bonus.

    A designer's meaning comes before the shipped one. An inflection has its headword's.
    """
    capitals, listed = pack.language.alphabet.capitals, pack.lexicon.by_word
    found = _findable_words(pack)
    texts = stored.shipped_meanings | stored.meanings
    for word in found:
        if word not in texts and word in listed and listed[word].adopted:  # It may be unfolded.
            texts[word] = texts.get(capitals(word), "")
    headwords = {
        form: headword
        for headword, forms in stored.shipped_forms.items()
        if pack.lexicon.score(headword) not in (None, BANNED)
        and texts.get(headword, NO_MEANING) != NO_MEANING
        for form in forms.split()
        if form in found and not texts.get(form)
    }
    shown = {*found, *headwords.values()}
    senses = {
        word: split_senses(text)
        for word, text in texts.items()
        if word in shown and text not in ("", NO_MEANING)
    }
    has_own = not stored.meanings.keys().isdisjoint(senses)
    return Meanings(
        senses,
        credit=stored.credit(f"meanings_{pack.language.code}").strip() if has_own else "",
        spellings={word: text for word, text in stored.shipped_spellings.items() if word in shown},
        headwords=headwords,
    )


def _findable_words(pack: Pack) -> Collection[str]:
    words = {entry.word for entry in pack.lexicon.entries if entry.is_listed}
    dials = {level.dial for level in pack.levels.values()}
    if len(dials) <= MAX_DIALS_SEARCHED:
        anagrams = Anagrams(words)
        words = {word for dial in dials for word in anagrams.spelled_by(dial)}
    if pack.guess:
        words.update(pack.guess.answers, pack.guess.days.values())
    return words

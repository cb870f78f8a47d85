"""The Spanish word list."""

from collections import defaultdict

from ..review import HERE, Entry, read_pairs, reviewed, rooted
from .inflections import banned_forms, with_lemma_families
from .lexicon import fold, plural, read_lexicon
from .scores import bonus_words, draft_scores


def lemmas() -> dict[str, set[str]]:
    """The headwords of each inflection."""
    lexicon, found = read_lexicon(), defaultdict(set)
    for headword in lexicon.modern | lexicon.academic:
        plurals = [] if headword in lexicon.verbs else [plural(headword)]
        for form in (*lexicon.forms.get(headword, ()), *plurals):
            found[fold(form)].add(fold(headword))
    return found


def entries() -> dict[str, Entry]:
    lexicon = read_lexicon()
    draft = {word: Entry(score, word) for word, score in draft_scores(lexicon).items()}
    board = {word for word, entry in reviewed("es", draft).items() if entry.score > 0}
    bonus = {word: Entry(0, word) for word in bonus_words(lexicon, board)}
    words = with_lemma_families(reviewed("es", bonus | draft), lexicon)
    judged = read_pairs(HERE / "es" / "verdicts.tsv")
    # A form with a verdict of its own is also an innocent word (FUELLE), or is banned already.
    banned = {w: e for w, e in banned_forms(words, lexicon).items() if w not in judged}
    return rooted(words | banned)

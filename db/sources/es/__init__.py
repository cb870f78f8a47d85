"""The Spanish word list."""

from ..review import HERE, Entry, read_pairs, reviewed, rooted
from .inflections import banned_forms, with_lemma_families
from .lexicon import read_lexicon
from .scores import bonus_words, draft_scores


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

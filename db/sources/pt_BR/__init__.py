"""The Brazilian Portuguese word list."""

from collections import defaultdict
from functools import cache

import simplemma
import wordfreq

from ..review import HERE, Entry, from_lemmas, read_pairs
from .lexicon import PLAYABLE, fold, read_lexicon

# The least frequency of a bonus word that is no form of a board word, by its length. Most short
# strings in the corpus are names or foreign words, so short words need more support.
LEAST_FREQUENCY = {3: 1e-7, 4: 1e-7, 5: 3e-8}


@cache
def lemmas() -> dict[str, set[str]]:
    """Each accepted word, with the headwords that it is a form of."""
    lexicon = read_lexicon()
    frequencies = wordfreq.get_frequency_dict("pt")
    verdicts = read_pairs(HERE / "pt_BR" / "verdicts.tsv")
    board = {word for word, verdict in verdicts.items() if verdict in {"1", "2", "3", "4"}}
    spelled = lexicon.spellings
    found: dict[str, set[str]] = defaultdict(set)
    for spelling in spelled | set(filter(PLAYABLE.fullmatch, frequencies)):
        headword = _headword(spelling, board)
        is_used = frequencies.get(spelling, 0) > LEAST_FREQUENCY.get(len(spelling), 0)
        if spelling not in spelled:
            # The dictionary lacks some loans, so their plurals rest on the corpus.
            is_plural = is_used and fold(spelling) == f"{headword}S"
            is_accepted = is_plural and headword in board and spelling[:-1] not in spelled
        elif headword in board:
            # A verb drops the S of -MOS before a pronoun, which leaves no word.
            is_accepted = is_used or not spelling.endswith("mo")
        else:
            is_accepted = is_used and spelling not in lexicon.names
        if is_accepted:
            found[fold(spelling)].add(headword)
    return dict(found)


def _headword(spelling: str, board: set[str]) -> str:
    """The lemmatiser's headword, or the singular of a board word's plural that it lacks."""
    headword = fold(simplemma.lemmatize(spelling, "pt"))
    if headword not in board and spelling.endswith("s") and fold(spelling[:-1]) in board:
        return fold(spelling[:-1])
    return headword if headword.isalpha() else fold(spelling)


def entries() -> dict[str, Entry]:
    return from_lemmas("pt_BR", lemmas())

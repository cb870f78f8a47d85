"""Says in a designer's words how a level departs from its tier.

The planner names each conflict by its key in the definitions file, as in "words: it has 3". That
suits an error about the file, but someone who is looking at a board may never have opened it.
"""

from collections.abc import Iterable, Sequence

from levelgen.definitions import Tier
from levelgen.model.level import Level, dial_key

# `fact` is the planner's own text after the key.
SENTENCES = {
    "dial_length": "the dial {fact}, where levels here have {tier.dial_length}.",
    "dial_score": "the dial {fact}, where dials here have score {tier.dial_score}.",
    "tags_off_dials": "{fact}, and dials here avoid such words.",
    "dial_gap": "{fact}, and a dial should rest for {tier.dial_gap} levels.",
    "words": "this level has {count} words, where levels here have {tier.words}.",
    "max_board": "the board is larger than the {tier.max_board} of the levels here.",
    "min_word_length": "{fact} than the {tier.min_word_length} letters that words here have.",
    "max_shortest_word": "this level has no short word for players to start with.",
    "max_score": "{fact}, where words here have {tier.max_score} at most.",
    "tags_off_boards": "{fact}, and boards here avoid such words.",
    "word_gap": "{fact}, and a word should rest for {tier.word_gap} levels.",
    "hard_word_gap": "{fact}, and a hard word should rest for {tier.hard_word_gap} levels.",
    "max_word_uses": "{fact}, which is too many.",
    "max_score_4_words": "this level has too many words of score 4 ({fact}).",
    "min_easy_share": "this level has too few easy words: {fact}.",
    "family": "{fact}.",
    "max_shared": "this level shares too many words with {twin}.",
}


def in_plain_words(
    conflicts: Iterable[str], level: Level, number: int, tier: Tier, levels: Sequence[Level]
) -> list[str]:
    """A sentence for each of the planner's conflicts with `level` at place `number` of `levels`."""
    sentences = []
    for conflict in conflicts:
        key, _, fact = conflict.partition(": ")
        twin = _twin(level, number, tier, levels) if key == "max_shared" else ""
        template = SENTENCES.get(key, "{fact}.")
        text = template.format(fact=fact, tier=tier, count=len(level.board.words), twin=twin)
        sentences.append(text[0].upper() + text[1:])
    return sentences


def _twin(level: Level, number: int, tier: Tier, levels: Sequence[Level]) -> str:
    """Names the first other level that has the same dial and too many of the same words."""
    dial, words = dial_key(level.dial), set(level.board.words)
    for other_number, other in enumerate(levels, 1):
        if other_number != number and dial_key(other.dial) == dial:
            theirs = other.board.words
            if len(words.intersection(theirs)) > tier.most_shared_words(len(words), len(theirs)):
                return f"level {other_number}"
    return "a level of another pack"

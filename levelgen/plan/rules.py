"""Checks a finished level against its tier. It trusts nothing that the chooser worked out."""

from collections.abc import Iterable, Iterator, Sequence

from levelgen.definitions import Tier
from levelgen.model.level import Level, dial_key
from levelgen.model.lexicon import HARD, HARDEST, Lexicon
from levelgen.plan.history import History
from levelgen.plan.index import WordIndex


def broken_rules(
    level: Level, number: int, tier: Tier, index: WordIndex, history: History
) -> list[str]:
    """Lists the level's conflicts with the tier's rules. Each starts with the rule's name."""
    words = level.board.words
    return [
        *dial_conflicts(level.dial, number, tier, index, history),
        *size_conflicts(level, tier),
        *(fault for word in words for fault in word_conflicts(word, number, tier, index, history)),
        *mix_conflicts(words, level.dial, tier, index, history),
    ]


def dial_conflicts(
    dial: str, number: int, tier: Tier, index: WordIndex, history: History
) -> Iterator[str]:
    if not tier.dial_length.holds(len(dial)):
        yield f"dial_length: {dial} has {len(dial)} letters"
    if not tier.dial_score.holds(score := index.lexicon.score(dial) or 0):
        yield f"dial_score: {dial} has score {score}"
    if tags := tier.tags_off_dials & index.lexicon.tags(dial):
        yield f"tags_off_dials: {dial} is tagged {min(tags)}"
    known = index.dial_numbers.get(dial_key(dial))
    if known is not None and number - history.dial_last[known] < tier.dial_gap:
        yield f"dial_gap: level {history.dial_last[known]} has the same dial"


def size_conflicts(level: Level, tier: Tier) -> Iterator[str]:
    board = level.board
    if not tier.words.holds(len(board.placements)):
        yield f"words: it has {len(board.placements)}"
    if not tier.max_board.holds(board.width, board.height):
        yield f"max_board: it is {board.width} x {board.height}"


def word_conflicts(
    word: str, number: int, tier: Tier, index: WordIndex, history: History
) -> Iterator[str]:
    if len(word) < tier.min_word_length:
        yield f"min_word_length: {word} is shorter"
    if (known := index.numbers.get(word)) is None:
        return  # an adopted word
    entry = index.lexicon.by_word[word]
    if entry.score > tier.max_score:
        yield f"max_score: {word} has score {entry.score}"
    if tags := tier.tags_off_boards & entry.tags:
        yield f"tags_off_boards: {word} is tagged {min(tags)}"
    if (since := number - history.word_last[known]) < tier.gap(entry.score):
        rule = "word_gap" if since < tier.word_gap else "hard_word_gap"
        yield f"{rule}: level {history.word_last[known]} has {word} too"
    if history.word_uses[known] >= tier.max_word_uses:
        yield f"max_word_uses: {word} is on {history.word_uses[known]} other levels"


def mix_conflicts(
    words: Sequence[str], dial: str, tier: Tier, index: WordIndex, history: History
) -> Iterator[str]:
    scores = [index.lexicon.score(word) or 0 for word in words]
    if scores.count(HARDEST) > tier.max_score_4_words:
        yield f"max_score_4_words: it has {scores.count(HARDEST)}"
    if (hard := sum(score >= HARD for score in scores)) > tier.most_hard_words(len(words)):
        yield f"min_easy_share: {hard} of its words have score {HARD} or more"
    for kin, word in kindred(sorted(words), index.lexicon):
        yield f"family: {kin} and {word} are of one family"
    own, key = set(words), dial_key(dial)
    for other in (*history.boards.get(key, ()), *history.forbidden.get(key, ())):
        if len(own.intersection(other)) > tier.most_shared_words(len(own), len(other)):
            yield "max_shared: another level has the same dial and too many of the same words"
            break


def kindred(words: Iterable[str], lexicon: Lexicon) -> Iterator[tuple[str, str]]:
    """Yields (earlier word, word) for each word that shares a family with an earlier one."""
    first_of: dict[str, str] = {}
    for word in words:
        firsts = [first_of.setdefault(family, word) for family in lexicon.families(word)]
        if kin := next((first for first in firsts if first != word), None):
            yield kin, word

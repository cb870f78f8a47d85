"""A pack's figures. docs/figures.md defines each."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import pairwise

from levelgen.model.level import Board, Level, dial_key
from levelgen.model.results import Figures

LATE_FROM = 1001
LONG_WORD = 6
REMEMBERED = 50  # levels, for the share of words that a player has just seen


def measure(levels: Mapping[int, Level]) -> Figures:
    """`levels` goes by number, rising. A figure that does not apply is None."""
    word_uses: dict[str, list[int]] = defaultdict(list)
    dial_uses: dict[str, list[int]] = defaultdict(list)
    for number, level in levels.items():
        dial_uses[dial_key(level.dial)].append(number)
        for word in set(level.board.words):
            word_uses[word].append(number)
    duplicates = near_duplicates = 0
    for numbers in dial_uses.values():
        earlier: set[frozenset[str]] = set()
        for words in (frozenset(levels[number].board.words) for number in numbers):
            duplicates += words in earlier
            near_duplicates += any(2 * len(words & e) > len(words | e) for e in earlier)
            earlier.add(words)
    return {
        "levels": len(levels),
        "duplicates": duplicates,
        "near_duplicates": near_duplicates,
        "distinct_dials": len(dial_uses),
        "min_dial_gap": _smallest_gap(dial_uses.values()),
        "distinct_board_words": len(word_uses),
        "max_word_uses": max(map(len, word_uses.values()), default=0),
        "min_word_gap": _smallest_gap(word_uses.values()),
        "late_min_word_gap": _smallest_gap(word_uses.values(), LATE_FROM),
        "repeats_within_50": _repeats(list(word_uses.values())),
        **_late_figures([v.board for n, v in levels.items() if n >= LATE_FROM and v.board.words]),
    }


def _smallest_gap(uses: Iterable[list[int]], start: int = 1) -> int | None:
    return min((b - a for at in uses for a, b in pairwise(at) if a >= start), default=None)


def _repeats(uses: list[list[int]]) -> float | None:
    soon = sum(b - a < REMEMBERED for at in uses for a, b in pairwise(at))
    return round(soon / sum(map(len, uses)), 3) if uses else None


def _late_figures(boards: list[Board]) -> Figures:
    words = letters = crossings = long_words = hanging = 0
    fill = 0.0
    for board in boards:
        lengths, crossed = [len(word) for word in board.words], board.crossings()
        words += len(lengths)
        letters += sum(lengths)
        crossings += sum(crossed) // 2
        fill += (sum(lengths) - sum(crossed) // 2) / max(board.area, 1)
        long_crossed = [
            n for n, length in zip(crossed, lengths, strict=True) if length >= LONG_WORD
        ]
        long_words += len(long_crossed)
        hanging += long_crossed.count(1)

    def ratio(part: float, whole: int, digits: int) -> float | None:
        return round(part / whole, digits) if whole else None

    return {
        "late_words_per_board": ratio(words, len(boards), 2),
        "late_word_length": ratio(letters, words, 2),
        "late_area": ratio(sum(board.area for board in boards), len(boards), 1),
        "late_fill": ratio(fill, len(boards), 3),
        "late_crossings_per_word": ratio(crossings, words, 3),
        "late_hanging_long_words": ratio(hanging, long_words, 3),
        "late_strips": sum(board.is_strip for board in boards) if boards else None,
    }

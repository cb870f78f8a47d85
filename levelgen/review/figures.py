"""A pack's figures. The figures page of the docs defines each."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from levelgen.model.coverage import Coverage, coverage
from levelgen.model.level import Board, Level, dial_key
from levelgen.model.lexicon import EASIEST, Lexicon
from levelgen.model.limits import MAX_WORD_LENGTH
from levelgen.model.outcomes import Figures

BANDS = ((1, 100), (101, 500), (501, 1000), (1001, 2000))  # of levels, where most players are
MANY_LEVELS = 1000  # For more than this, it is quicker to spell all the dials at once.
STRETCH = 1000  # levels: the worst stretch shows whether a pack runs out of good dials


def spelled_by_each(levels: Mapping[int, Level], words: Sequence[str]) -> dict[int, list[str]]:
    """Finds the words that each level's dial spells. A dial too long to play spells none."""
    from levelgen.plan.index import Speller

    dials = [level.dial if len(level.dial) <= MAX_WORD_LENGTH else "" for level in levels.values()]
    starts, places = Speller(words).spelled_by(dials)
    found = [words[place] for place in places.tolist()]
    return {n: found[a:b] for n, (a, b) in zip(levels, pairwise(starts.tolist()), strict=True)}


def level_coverages(levels: Mapping[int, Level], lexicon: Lexicon) -> dict[int, Coverage]:
    """A pack whose words have no scores has no coverage."""
    if not lexicon.entries:
        return {}
    if len(levels) > MANY_LEVELS:
        dials = {level.dial: level for level in levels.values()}
        spelled = spelled_by_each(dict(enumerate(dials.values())), sorted(lexicon.everyday))
        lexicon.remember_everyday_words(zip(dials, spelled.values(), strict=True))
    return {number: coverage(level, lexicon) for number, level in levels.items()}


def coverage_figures(coverages: Mapping[int, Coverage], lexicon: Lexicon) -> Figures:
    """Gives the hit rate and the coverage of the whole pack and of its opening."""
    if not coverages:
        return {}
    easiest = {word for word, entry in lexicon.by_word.items() if entry.score == EASIEST}
    hits = [(len(c.on_board), len(c.missed)) for c in coverages.values()]
    everyday = [(len(c.on_board), len(c.left_out)) for c in coverages.values()]
    first = [
        (len(easiest.intersection(c.on_board)), len(easiest.intersection(c.left_out)))
        for c in coverages.values()
    ]
    starts = range(0, max(1, len(first) - STRETCH + 1), STRETCH)
    stretches = (_share(first[start : start + STRETCH]) for start in starts)
    return {
        "hit_rate": _share(hits),
        **{f"hit_rate_{a}_{b}": _share(hits[a - 1 : b]) for a, b in BANDS},
        "everyday_coverage": _share(everyday),
        "everyday_coverage_to_100": _share(everyday[:100]),
        "everyday_coverage_to_2000": _share(everyday[:2000]),
        "score_1_coverage": _share(first),
        "score_1_coverage_worst_1000": min((s for s in stretches if s is not None), default=None),
    }


def _share(counts: Iterable[tuple[int, int]]) -> float | None:
    on_board, left_out = map(sum, zip((0, 0), *counts, strict=True))
    return round(on_board / (on_board + left_out), 3) if on_board + left_out else None


LATE_FROM = 1001
LONG_WORD = 6
REMEMBERED = 50  # levels, for the share of words that a player has just seen


def measure(levels: Mapping[int, Level]) -> Figures:
    """Measures levels that are in rising order. A figure that does not apply is None."""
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
    import numpy as np  # A command that measures nothing starts sooner without it.

    from levelgen.review.board_table import BoardTable

    table = BoardTable(boards)
    lengths, crossed = table.lengths, table.crossings()
    words, letters = len(lengths), int(lengths.sum())
    shared = np.bincount(table.owners, crossed) // 2
    cells = np.bincount(table.owners, lengths) - shared
    fill = sum((cells / [max(board.area, 1) for board in boards]).tolist())
    crossings, of_long_words = int(shared.sum()), crossed[lengths >= LONG_WORD]
    long_words, hanging = len(of_long_words), int((of_long_words == 1).sum())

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

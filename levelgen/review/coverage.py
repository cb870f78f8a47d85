"""A pack's coverage figures, which need the words' scores. docs/figures.md defines each."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from levelgen.model.coverage import Coverage, coverage, is_everyday
from levelgen.model.level import Level
from levelgen.model.lexicon import EASIEST, Lexicon
from levelgen.model.limits import MAX_WORD_LENGTH
from levelgen.model.results import Figures

STRETCH = 1000  # levels: the worst stretch shows whether a pack runs out of good dials


def spelled_by_each(levels: Mapping[int, Level], words: Sequence[str]) -> dict[int, list[str]]:
    """For each level, which of the words its dial spells. A dial too long to play spells none."""
    from levelgen.words.speller import Speller  # loads numpy

    dials = [level.dial if len(level.dial) <= MAX_WORD_LENGTH else "" for level in levels.values()]
    starts, places = Speller(words).spelled_by(dials)
    found = [words[place] for place in places.tolist()]
    return {n: found[a:b] for n, (a, b) in zip(levels, pairwise(starts.tolist()), strict=True)}


def level_coverages(levels: Mapping[int, Level], lexicon: Lexicon) -> dict[int, Coverage]:
    scores = {word: e.score for word, e in lexicon.by_word.items() if is_everyday(e.score)}
    spelled = spelled_by_each(levels, list(scores)) if scores else {}
    return {n: coverage(levels[n], words, scores.get) for n, words in spelled.items()}


def coverage_figures(coverages: Mapping[int, Coverage], lexicon: Lexicon) -> Figures:
    """With no scores there are none."""
    easiest = {word for word, entry in lexicon.by_word.items() if entry.score == EASIEST}
    everyday = [(len(on), len(off)) for on, off in coverages.values()]
    first = [
        (len(easiest.intersection(on)), len(easiest.intersection(off)))
        for on, off in coverages.values()
    ]
    starts = range(0, max(1, len(first) - STRETCH + 1), STRETCH)
    stretches = (_share(first[start : start + STRETCH]) for start in starts)
    figures = {
        "everyday_coverage": _share(everyday),
        "everyday_coverage_to_100": _share(everyday[:100]),
        "everyday_coverage_to_2000": _share(everyday[:2000]),
        "score_1_coverage": _share(first),
        "score_1_coverage_worst_1000": min((s for s in stretches if s is not None), default=None),
    }
    return figures if coverages else {}


def _share(counts: Iterable[tuple[int, int]]) -> float | None:
    on_board, left_out = map(sum, zip((0, 0), *counts, strict=True))
    return round(on_board / (on_board + left_out), 3) if on_board + left_out else None

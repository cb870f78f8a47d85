"""Which levels are worth a second look, and why. docs/reference/reviewing.md lists the reasons."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from math import log2
from statistics import median
from typing import NamedTuple

from levelgen.model.level import dial_key
from levelgen.model.lexicon import BANNED, EASIEST, HARD, HARDEST
from levelgen.review.figures import spelled_by_each
from levelgen.review.report.subject import Subject

# What each kind weighs. Below 30 is a matter of taste; above it, something wants doing.
WEIGHTS = {
    "fault": 1000,
    "banned word": 500,
    "word unfit for boards": 200,
    "not as released": 100,
    "players quit": 60,
    "repeated level": 50,
    "word too hard": 15,
    "word of the wrong tone": 15,
    "easy words left out": 6,
    "thin board": 12,
    "difficulty spike": 12,
    "difficulty dip": 8,
    "loose board": 8,
    "hanging hard word": 10,
    "narrow board": 6,
    "word back too soon": 4,
    "unscored word": 3,
    "dial spells a banned word": 1,
}
NEIGHBOURS = 10  # on each side
FEWEST_TO_COMPARE = 5
# Each of these three picks out about one level in a hundred of the shipped packs, or fewer.
SPIKE, DIP, LOOSE = 1.45, 0.62, 0.85
NOTICEABLE = 8  # points of difficulty, about two short words
# Even the low end of a quit rate's range must be so far above the usual, or among thousands of
# levels chance alone would fill the list.
QUIT_TIMES, QUIT_POINTS = 1.5, 0.03
THIN = 0.6  # of the neighbours' words, where no tier sets a least number
MANY_LEFT_OUT = 5  # words of score 1
HANGING_LENGTHS = {HARD: 6, HARDEST: 4}  # by score; shorter words are soon found by trying


class Concern(NamedTuple):
    """`degree` multiplies the kind's weight."""

    level: int
    kind: str
    text: str
    degree: float = 1


def ranked_concerns(subject: Subject) -> list[list[Concern]]:
    """The concerns of each level that has any, weightiest first."""
    by_level: dict[int, list[Concern]] = defaultdict(list)
    for find in (_faults, _quits, _words, _repeats, _difficulty, _boards, _coverage, _tone):
        for concern in find(subject):
            by_level[concern.level].append(concern)
    lists = [sorted(found, key=_weight, reverse=True) for found in by_level.values()]
    return sorted(lists, key=lambda found: (-round(sum(map(_weight, found)), 3), found[0].level))


def _weight(concern: Concern) -> float:
    return WEIGHTS[concern.kind] * concern.degree


def _faults(subject: Subject) -> Iterator[Concern]:
    for number, fault in subject.level_faults.items():
        yield Concern(number, "fault", fault)
    for number, file in enumerate(subject.released.levels, 1):
        if subject.levels.get(number, file.level) != file.level:
            text = "It differs from the released level. If that is meant, `freeze` records it."
            yield Concern(number, "not as released", text)


def _quits(subject: Subject) -> Iterator[Concern]:
    rates = {number: tally.quit_rate for number, tally in subject.tallies.items()}
    for number, usual in _usual(rates, lambda _: None).items():
        tally = subject.tallies[number]
        least, most = tally.quit_range
        bar = max(QUIT_TIMES * usual, usual + QUIT_POINTS)
        if least < bar or tally.starts - tally.finishes < FEWEST_TO_COMPARE:
            continue
        text = (
            f"{tally.quit_rate:.0%} of {tally.starts:,} starts end here (likely {least:.0%} "
            f"to {most:.0%}), where {usual:.0%} is usual."
        )
        yield Concern(number, "players quit", text, 1 + 10 * (least - bar))


def _words(subject: Subject) -> Iterator[Concern]:
    lexicon, definition = subject.lexicon, subject.definition
    if definition is None:
        return
    for number, level in subject.levels.items():
        board, most = level.board, definition.pack.tier(number).max_score
        for word, crossings in zip(board.words, board.crossings(), strict=True):
            score = lexicon.score(word) or 0
            if score == BANNED:
                yield Concern(number, "banned word", f"{word} is now banned.")
            elif lexicon.must_leave(word):
                text = f"{word} is now {lexicon.objection(word)}."
                yield Concern(number, "word unfit for boards", text)
            elif not score:
                yield Concern(number, "unscored word", f"{word} was adopted, and has no score.")
            elif score > most and number not in definition.pack.pins:
                text = f"{word} has score {score}, and the tier allows {most}."
                yield Concern(number, "word too hard", text)
            if crossings == 1 and score >= HARD and len(word) >= HANGING_LENGTHS[score]:
                text = f"{word} (score {score}) hangs by one letter."
                yield Concern(number, "hanging hard word", text, len(word) / HANGING_LENGTHS[score])


def _coverage(subject: Subject) -> Iterator[Concern]:
    for number, tried in subject.coverages.items():
        easiest = [word for word in tried.left_out if subject.lexicon.score(word) == EASIEST]
        if len(easiest) >= MANY_LEFT_OUT:
            text = f"Players will try {', '.join(easiest)}, which fill nothing."
            yield Concern(number, "easy words left out", text, len(easiest) / MANY_LEFT_OUT)


def _tone(subject: Subject) -> Iterator[Concern]:
    lexicon = subject.lexicon
    for number, banned in spelled_by_each(subject.levels, list(lexicon.filtered)).items():
        level, tier = subject.levels[number], subject.tier(number)
        if banned:
            text = f"The dial spells {', '.join(sorted(banned))}, which the game refuses."
            yield Concern(number, "dial spells a banned word", text)
        for word in level.board.words:
            if tier and (own := lexicon.tags(word)):
                unwanted = own & tier.tags_off_boards
                unwanted |= own & tier.tags_off_dials if word == level.dial else set()
                if unwanted:
                    text = f"{word} is tagged {min(unwanted)}, which the tier keeps away."
                    yield Concern(number, "word of the wrong tone", text)


def _repeats(subject: Subject) -> Iterator[Concern]:
    first_with: dict[Hashable, int] = {}
    last_with: dict[str, int] = {}
    for number, level in subject.levels.items():
        words, tier = sorted(set(level.board.words)), subject.tier(number)
        first = first_with.setdefault((dial_key(level.dial), *words), number)
        if first != number:
            yield Concern(number, "repeated level", f"Level {first} has the same dial and words.")
        elif tier:
            soon = [
                f"{word} on level {last_with[word]}"
                for word in words
                if word in last_with
                and number - last_with[word] < tier.gap(subject.lexicon.score(word) or 0)
            ]
            if soon:
                text = f"Seen within the tier's gap: {', '.join(soon)}."
                yield Concern(number, "word back too soon", text)
        last_with.update(dict.fromkeys(words, number))


def _difficulty(subject: Subject) -> Iterator[Concern]:
    def beat(number: int) -> Hashable:
        tier = subject.tier(number)
        return tier and (tier.levels, tier.beat(number))

    # The rhythm's own peaks are meant, so a level is compared with others on its beat.
    values = subject.difficulties
    usual_at = _usual(values, lambda n: _tier_key(subject, n)) | _usual(values, beat)
    for number, usual in usual_at.items():
        value = values[number]
        if min(value, usual) <= 0 or abs(value - usual) < NOTICEABLE:
            continue
        ratio = value / usual
        text = f"Difficulty {value:.0f}, where {usual:.0f} is usual for its place."
        if ratio >= SPIKE:
            yield Concern(number, "difficulty spike", text, log2(ratio) / log2(SPIKE))
        elif ratio <= DIP:
            yield Concern(number, "difficulty dip", text, log2(ratio) / log2(DIP))


def _boards(subject: Subject) -> Iterator[Concern]:
    boards = {n: v.board for n, v in subject.levels.items() if n not in subject.level_faults}
    fills = {number: board.fill for number, board in boards.items()}
    counts = {number: len(board.placements) for number, board in boards.items()}
    usual_fills = _usual(fills, lambda n: _tier_key(subject, n))
    usual_counts = {} if subject.definition else _usual(counts, lambda _: None)
    for number, board in boards.items():
        fill, count, tier = fills[number], counts[number], subject.tier(number)
        if fill < LOOSE * (usual := usual_fills.get(number, 0)):
            text = f"Letters fill {fill:.0%} of the board, where {usual:.0%} is usual."
            yield Concern(number, "loose board", text, (1 - fill / usual) / (1 - LOOSE))
        if tier and count < tier.words.least:
            text = f"It has {count} words, and the tier asks for {tier.words}."
            yield Concern(number, "thin board", text, tier.words.least / count)
        elif count < THIN * (usual := usual_counts.get(number, 0)):
            yield Concern(number, "thin board", f"It has {count} words, where {usual:g} is usual.")
        if board.is_strip:
            text = f"At {board.width} x {board.height} it wastes a phone's screen."
            yield Concern(number, "narrow board", text)


def _tier_key(subject: Subject, number: int) -> Hashable:
    tier = subject.tier(number)
    return tier and tier.levels


def _usual(values: Mapping[int, float], group_of: Callable[[int], Hashable]) -> dict[int, float]:
    """For each level, the median over its nearest levels in the same group, if there are enough."""
    groups: dict[Hashable, list[int]] = defaultdict(list)
    for number in values:
        groups[group_of(number)].append(number)
    return {
        number: median(values[n] for n in group[max(at - NEIGHBOURS, 0) : at + NEIGHBOURS + 1])
        for group in groups.values()
        if len(group) >= FEWEST_TO_COMPARE
        for at, number in enumerate(group)
    }

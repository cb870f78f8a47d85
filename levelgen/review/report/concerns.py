"""Which levels are worth a second look, and why. docs/reference/reviewing.md lists the reasons."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from math import log2
from statistics import median
from typing import NamedTuple

from levelgen.model.coverage import coverage
from levelgen.model.difficulty import difficulty
from levelgen.model.level import Level, dial_key, fingerprint
from levelgen.model.lexicon import BANNED, EASIEST, HARD, HARDEST
from levelgen.review.report.subject import Subject

# What each kind of concern weighs. One that weighs less than PRESSING is a matter of taste.
WEIGHTS = {
    "fault": 1000,
    "banned word": 500,
    "word unfit for boards": 200,
    "not as released": 100,
    "players quit": 60,
    "repeated level": 50,
    "word of the wrong tone": 30,
    "word too hard": 15,
    "thin board": 12,
    "difficulty spike": 12,
    "hanging hard word": 10,
    "difficulty dip": 8,
    "loose board": 8,
    "easy words left out": 6,
    "narrow board": 6,
    "word back too soon": 4,
    "dial hides a banned word": 4,
    "unscored word": 3,
}
PRESSING = 30
LAYOUT_KINDS = ("hanging hard word", "loose board", "narrow board")
# Every player sees the first levels, so anything lists one of those. Far fewer see a later one:
# the weight that lists it grows by BAR_STEP each time the number doubles, up to PRESSING.
ALL_LISTED_TO, BAR_STEP = 1000, 5
NO_REASON = "none"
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
    """`degree` multiplies the kind's weight. `word` is the board word that it is about, if any."""

    level: int
    kind: str
    text: str
    degree: float = 1
    word: str = ""

    @property
    def key(self) -> str:
        """Names the concern in a Seen mark. It has no spaces."""
        return "-".join(f"{self.kind} {self.word}".split())


def ranked_concerns(subject: Subject, numbers: Iterable[int] | None = None) -> list[list[Concern]]:
    """The concerns of each level that is worth a second look, with the weightiest level first."""
    judge = Judge(subject)
    by_level: dict[int, list[Concern]] = defaultdict(list)
    for concern in (*_faults(subject), *_quits(subject)):
        by_level[concern.level].append(concern)
    for number in subject.levels if numbers is None else numbers:
        by_level[number] += judge.concerns(number, subject.levels[number])
    lists = [sorted(found, key=_weight, reverse=True) for found in by_level.values()]
    listed = filter(_is_worth_a_look, lists)
    return sorted(listed, key=lambda found: (-total_weight(found), found[0].level))


def total_weight(concerns: Iterable[Concern]) -> float:
    return round(sum(map(_weight, concerns)), 3)


def seen_mark(level: Level, keys: Iterable[str]) -> str:
    """Records that someone has seen this level with the concerns that have these keys."""
    return " ".join([fingerprint(level), *(sorted(keys) or [NO_REASON])])


def is_seen(mark: str, level: Level, concerns: Iterable[Concern]) -> bool:
    """A mark lapses when the level changes or has a new concern.

    A mark of format 1 names no concerns, and covers the matters of taste.
    """
    board, *keys = mark.split()
    if board != fingerprint(level):
        return False
    if not keys:
        return all(WEIGHTS[concern.kind] < PRESSING for concern in concerns)
    return all(concern.key in keys for concern in concerns)


def masked(word: str) -> str:
    """A banned word may be a slur, so only its first letter is shown."""
    return word[:1] + "•" * (len(word) - 1)


def _is_worth_a_look(concerns: Sequence[Concern]) -> bool:
    if not concerns:
        return False
    bar = BAR_STEP * log2(concerns[0].level / ALL_LISTED_TO)
    return total_weight(concerns) >= min(bar, PRESSING)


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


class Judge:
    """Judges a level among its neighbours in the pack. It need not be the one that is there."""

    def __init__(self, subject: Subject) -> None:
        self._subject, self._lexicon = subject, subject.lexicon

    def concerns(self, number: int, level: Level) -> list[Concern]:
        """All that can be said against the level itself, however slight."""
        checks = (self._words, self._left_out, self._tone, self._repeats, self._difficulty)
        found = [concern for check in checks for concern in check(number, level)]
        if number not in self._subject.level_faults or not self._is_there(number, level):
            found += self._board(number, level)
        return found

    def listed(self, number: int, level: Level) -> list[Concern]:
        """The level's concerns if they are worth a second look, and otherwise none."""
        found = self.concerns(number, level)
        return found if _is_worth_a_look(found) else []

    def _is_there(self, number: int, level: Level) -> bool:
        return level is self._subject.levels.get(number)

    def _words(self, number: int, level: Level) -> Iterator[Concern]:
        lexicon, definition = self._lexicon, self._subject.definition
        if definition is None:
            return
        board, most = level.board, definition.pack.tier(number).max_score
        for word, crossings in zip(board.words, board.crossings(), strict=True):
            score = lexicon.score(word) or 0
            if score == BANNED:
                yield Concern(number, "banned word", f"{word} is now banned.", word=word)
            elif lexicon.must_leave(word):
                text = f"{word} is now {lexicon.objection(word)}."
                yield Concern(number, "word unfit for boards", text, word=word)
            elif not score:
                text = f"{word} was adopted, and has no score."
                yield Concern(number, "unscored word", text, word=word)
            elif score > most and number not in definition.pack.pins:
                text = f"{word} has score {score}, where words here have {most} at most."
                yield Concern(number, "word too hard", text, word=word)
            if crossings == 1 and score >= HARD and len(word) >= HANGING_LENGTHS[score]:
                text = f"{word} (score {score}) hangs by one letter."
                degree = len(word) / HANGING_LENGTHS[score]
                yield Concern(number, "hanging hard word", text, degree, word)

    def _left_out(self, number: int, level: Level) -> Iterator[Concern]:
        """A word of a board word's family does not count, since the two cannot share a board."""
        lexicon = self._lexicon
        tried = self._subject.coverages.get(number) if self._is_there(number, level) else None
        left_out = (tried or coverage(level, lexicon)).left_out
        if len(left_out) < MANY_LEFT_OUT:
            return
        taken = {family for word in level.board.words for family in lexicon.families(word)}
        easiest = [
            word
            for word in left_out
            if lexicon.score(word) == EASIEST and taken.isdisjoint(lexicon.families(word))
        ]
        if len(easiest) >= MANY_LEFT_OUT:
            text = f"Players will try {', '.join(easiest)}, which fill nothing."
            yield Concern(number, "easy words left out", text, len(easiest) / MANY_LEFT_OUT)

    def _tone(self, number: int, level: Level) -> Iterator[Concern]:
        if banned := self._banned_by_dial.get(dial_key(level.dial)):
            text = f"All its letters spell {masked(banned)}, which the game refuses."
            yield Concern(number, "dial hides a banned word", text)
        if (tier := self._subject.tier(number)) is None:
            return
        for word in level.board.words:
            avoided = tier.tags_off_boards
            if word == level.dial:
                avoided |= tier.tags_off_dials
            if unwanted := avoided & self._lexicon.tags(word):
                text = f"{word} is tagged {min(unwanted)}, and levels here avoid such words."
                yield Concern(number, "word of the wrong tone", text, word=word)

    def _repeats(self, number: int, level: Level) -> Iterator[Concern]:
        first = self._first_levels.get(_dial_and_words(level), number)
        if first < number:
            yield Concern(number, "repeated level", f"Level {first} has the same dial and words.")
        elif tier := self._subject.tier(number):
            soon = []
            for word in sorted(set(level.board.words)):
                uses = self._uses.get(word, [])
                earlier = bisect_left(uses, number)
                gap = tier.gap(self._lexicon.score(word) or 0)
                if earlier and number - uses[earlier - 1] < gap:
                    soon.append(f"{word} on level {uses[earlier - 1]}")
            if soon:
                text = f"Players have just had {', '.join(soon)}."
                yield Concern(number, "word back too soon", text)

    def _difficulty(self, number: int, level: Level) -> Iterator[Concern]:
        if self._is_there(number, level):
            value = self._subject.difficulties[number]
        else:
            value = difficulty(level, self._lexicon)
        usual = self._usual_difficulties.get(number, 0)
        if min(value, usual) <= 0 or abs(value - usual) < NOTICEABLE:
            return
        ratio = value / usual
        text = f"Difficulty {value:.0f}, where {usual:.0f} is usual for its place."
        if ratio >= SPIKE:
            yield Concern(number, "difficulty spike", text, log2(ratio) / log2(SPIKE))
        elif ratio <= DIP:
            yield Concern(number, "difficulty dip", text, log2(ratio) / log2(DIP))

    def _board(self, number: int, level: Level) -> Iterator[Concern]:
        board, tier = level.board, self._subject.tier(number)
        fill, count = board.fill, len(board.placements)
        if fill < LOOSE * (usual := self._usual_fills.get(number, 0)):
            text = f"Letters fill {fill:.0%} of the board, where {usual:.0%} is usual."
            yield Concern(number, "loose board", text, (1 - fill / usual) / (1 - LOOSE))
        if tier and count < tier.words.least:
            text = f"It has {count} words, where levels here have {tier.words}."
            yield Concern(number, "thin board", text, tier.words.least / count)
        elif not tier and count < THIN * (usual := self._usual_counts.get(number, 0)):
            yield Concern(number, "thin board", f"It has {count} words, where {usual:g} is usual.")
        if board.is_strip:
            text = f"At {board.width} x {board.height} it wastes a phone's screen."
            yield Concern(number, "narrow board", text)

    @cached_property
    def _banned_by_dial(self) -> dict[str, str]:
        return {dial_key(word): word for word in self._lexicon.filtered}

    @cached_property
    def _first_levels(self) -> dict[Hashable, int]:
        return {_dial_and_words(level): n for n, level in reversed(self._subject.levels.items())}

    @cached_property
    def _uses(self) -> dict[str, list[int]]:
        uses = defaultdict(list)
        for number, level in self._subject.levels.items():
            for word in level.board.words:
                uses[word].append(number)
        return uses

    @cached_property
    def _usual_difficulties(self) -> dict[int, float]:
        """The rhythm's own peaks are meant, so a level is compared with others on its beat.

        If a short tier has too few of those, the level is compared with the difficulty that its
        beat asks for, or else with the whole tier.
        """
        subject = self._subject

        def beat(number: int) -> Hashable:
            tier = subject.tier(number)
            return tier and (tier.levels, tier.beat(number))

        usual = _usual(subject.difficulties, lambda number: _tier_key(subject, number))
        for number in usual:
            if (tier := subject.tier(number)) and tier.difficulty:
                usual[number] = tier.difficulty.at(tier.beat(number))
        return usual | _usual(subject.difficulties, beat)

    @cached_property
    def _sound_levels(self) -> dict[int, Level]:
        subject = self._subject
        return {n: level for n, level in subject.levels.items() if n not in subject.level_faults}

    @cached_property
    def _usual_fills(self) -> dict[int, float]:
        fills = {number: level.board.fill for number, level in self._sound_levels.items()}
        return _usual(fills, lambda number: _tier_key(self._subject, number))

    @cached_property
    def _usual_counts(self) -> dict[int, float]:
        counts = {n: len(level.board.placements) for n, level in self._sound_levels.items()}
        return _usual(counts, lambda _: None)


def _dial_and_words(level: Level) -> Hashable:
    return dial_key(level.dial), frozenset(level.board.words)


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

"""Repair: takes words off a released board, and keeps what players have found on it.

Keeping the other words comes before the tier's least number of words, and before the hit rate. A
level gets the first of these that is possible:

1. The other words keep their cells.
2. The other words are laid out again.
3. As few of them go as will let the rest make a board.

A level that loses its dial word first takes the dial that spells the most of its other words. It is
made anew only if no dial spells any. Nothing here depends on the seed or on another pack.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby, islice
from typing import NamedTuple

import numpy as np

from levelgen.definitions import Pin
from levelgen.layout.request import MAX_POOL, MAX_WORDS, Request
from levelgen.layout.solver import Solver
from levelgen.model.coverage import coverage_of_words
from levelgen.model.level import Board, Cell, Direction, Level, Placement, can_spell, dial_key
from levelgen.model.lexicon import HARD
from levelgen.model.limits import MAX_WORD_LENGTH, MIN_WORD_LENGTH, BoardLimit
from levelgen.model.released import LevelFile
from levelgen.model.validity import board_faults, level_faults
from levelgen.plan.history import History
from levelgen.plan.index import Array
from levelgen.plan.inputs import Inputs
from levelgen.plan.order import LevelOrder
from levelgen.plan.rules import dial_conflicts, mix_conflicts, size_conflicts, word_conflicts
from levelgen.support.progress import Progress
from levelgen.support.rng import draw

DIALS_TRIED = 8  # Of the dials that spell equally many of a level's words.
LAYOUT_EFFORTS = (1, 16)  # The wider search finds boards that the narrow one misses.
MOST_BRIDGES = 2  # Words that are added only so that the others can be joined.
# A new word waits for these rules, unless the board cannot be kept without it.
_SPACING_RULES = ("word_gap", "hard_word_gap", "max_word_uses")
_DIRECTIONS: tuple[Direction, ...] = ("across", "down")


class Patch(NamedTuple):
    """`shifts` says that the board's corner moved, so the kept words have new coordinates."""

    board: Board
    added: Placement | None
    shifts: bool


def patches(
    board: Board, leaving: Placement | None, words: Sequence[str], limit: BoardLimit
) -> Iterator[Patch]:
    """Every valid board without `leaving`, and with one of `words` or none in its place."""
    kept = list(board.placements)
    if leaving:
        kept.remove(leaving)
    if not kept:
        return
    letters = Board(board.width, board.height, tuple(kept)).letters()
    options: list[Placement | None] = [None]
    for word in words:
        spots = {
            Placement(word, x - step * (d == "across"), y + step * (d == "down"), d)
            for (x, y), letter in letters.items()
            for step in range(len(word))
            if word[step] == letter
            for d in _DIRECTIONS
        }
        options += sorted(spot for spot in spots if _fits(spot, letters))
    for added in options:
        placements = [*kept, added] if added else kept
        patched = Board.around(placements)
        if limit.holds(patched.width, patched.height) and not board_faults(patched, limit):
            yield Patch(patched, added, shifts=kept[0] not in patched.placements)


def _fits(spot: Placement, letters: dict[Cell, str]) -> bool:
    """Rules out most places at a glance: a clash, a letter at either end, or a new one beside."""
    word, x, y, direction = spot
    dx, dy = (1, 0) if direction == "across" else (0, -1)
    if (x - dx, y - dy) in letters or (x + dx * len(word), y + dy * len(word)) in letters:
        return False
    for letter in word:
        if (there := letters.get((x, y))) is None:
            if (x + dy, y + dx) in letters or (x - dy, y - dx) in letters:
                return False
        elif there != letter:
            return False
        x, y = x + dx, y + dy
    return True


class Repair(NamedTuple):
    level: Level
    how: str


class Repairer:
    """Changes levels in the middle of a pack, and keeps the gaps on both sides of them."""

    def __init__(self, inputs: Inputs, files: Sequence[LevelFile], progress: Progress) -> None:
        related = replace(inputs.related, campaign=(), earlier=(), later=())
        self.inputs = replace(inputs, related=related, sibling=inputs)
        self.index, self.limit, self._progress = inputs.index, inputs.limit, progress
        self._levels = [file.level for file in files]
        self.history = self._recorded(History(self.index))
        self._letter_counts: dict[str, Array] = {}

    def repair(self, number: int, *, also_filtered: bool = False) -> Repair:
        """Mends the level's faults, and takes off the words that must leave."""
        level, lexicon = self._levels[number - 1], self.inputs.lexicon
        leaving = [
            word
            for word in level.board.words
            if lexicon.must_leave(word)
            or (also_filtered and word in lexicon.filtered)
            or not can_spell(word, level.dial)
        ]
        self.history.forget(level)
        self.history.look_from(number, self._levels, self.inputs.rules)
        repair = _Damage(self, level, leaving, self._order(number)).repaired()
        return self._put(number, repair or self._made_anew(number))

    def make_anew(self, number: int) -> Repair:
        """Makes the level anew, with none of its words kept on purpose."""
        self.history.forget(self._levels[number - 1])
        return self._put(number, self._made_anew(number))

    def spelling(self, word: str) -> Array:
        """For each board word, whether its letters spell this one."""
        spells = np.ones(len(self.index.words), np.bool_)
        for letter, needed in Counter(word).items():
            if letter not in self._letter_counts:
                self._letter_counts[letter] = np.char.count(self._words, letter)
            spells &= self._letter_counts[letter] >= needed
        return spells

    def lay_out(self, request: Request) -> Board | None:
        return next(filter(None, (solver.attempt(request) for solver in self._solvers)), None)

    @cached_property
    def _solvers(self) -> list[Solver]:
        Solver().prepare(self._progress)
        return [Solver(effort=effort) for effort in LAYOUT_EFFORTS]

    @cached_property
    def _words(self) -> Array:
        return np.array(self.index.words, np.str_)

    def _order(self, number: int) -> LevelOrder:
        """A released level need not follow its pin, but for what the pin keeps out."""
        order = LevelOrder.of(self.inputs.rules, number, draw("repair", number))
        return replace(order, pin=Pin(exclude=order.pin.exclude, max_board=order.pin.max_board))

    def _recorded(self, history: History, but: int = 0) -> History:
        for number, level in enumerate(self._levels, 1):
            if number != but:
                history.record(number, level)
        return history

    def _made_anew(self, number: int) -> Repair:
        # These load numba, which most repairs do without.
        from levelgen.plan.planner import make_or_explain
        from levelgen.plan.theme import maker_for

        rules, maker = self.inputs.rules, maker_for(self.inputs, self._solvers[0], self._progress)
        self._recorded(maker.history, but=number).look_from(number, self._levels, rules)
        level = make_or_explain(maker, rules, self._order(number))
        return Repair(level, f"made anew with the dial {level.dial}")

    def _put(self, number: int, repair: Repair) -> Repair:
        if faults := level_faults(repair.level, limit=self.limit):
            raise AssertionError(f"level {number} was repaired wrongly: {faults}")
        self._levels[number - 1] = repair.level
        self.history.record(number, repair.level)
        return repair


class _Plan(NamedTuple):
    """A dial, the old words that it keeps, and its dial word if that has to join them."""

    dial: str
    kept: list[str]
    joining: str | None

    @property
    def words(self) -> list[str]:
        return [self.joining, *self.kept] if self.joining else self.kept


class _Damage:
    """One level, from which the `leaving` words must go."""

    def __init__(
        self, repairer: Repairer, level: Level, leaving: list[str], order: LevelOrder
    ) -> None:
        self._repairer, self._old, self._leaving, self._order = repairer, level, leaving, order
        self._index, self._lexicon = repairer.index, repairer.index.lexicon
        self._rule_facts = (order.number, order.tier, repairer.index, repairer.history)
        words = (w for w in dict.fromkeys(level.board.words) if w not in leaving)
        self._sound = [w for w in words if MIN_WORD_LENGTH <= len(w) <= MAX_WORD_LENGTH]
        del self._sound[MAX_WORDS - MOST_BRIDGES - 1 :]
        old_size = level.board.width, level.board.height
        self._box = order.max_board.at_least(*old_size).within(repairer.limit)

    def repaired(self) -> Repair | None:
        for plans in self._plans():
            for way in (self._in_place, self._laid_out_again, self._thinned):
                if repair := next(filter(None, map(way, plans)), None):
                    return self._with_shortfall(repair)
        return None

    # Choosing the dial.

    def _plans(self) -> Iterator[list[_Plan]]:
        """Groups of plans that keep equally many words, with the most first."""
        dial = self._old.dial
        if whole := [word for word in self._sound if len(word) == len(dial)]:
            # A dial that reads as a word that has left would show that word.
            yield [_Plan(whole[0] if dial in self._leaving else dial, self._sound, None)]
        if not self._sound:
            # No word is left, but the bonus words that players found stay under the same letters.
            spelled_words = (self._index.words[n] for n in self._spelled_by(dial))
            anagrams = [w for w in spelled_words if len(w) == len(dial) and self._may_be_dial(w)]
            yield sorted(map(self._plan_for, anagrams), key=self._dial_cost)
            return
        spelled = sum(self._repairer.spelling(word).astype(np.int64) for word in self._sound)
        tiers = self._repairer.inputs.rules.tiers
        longest = max(len(dial), *(tier.dial_length.most for tier in tiers))
        longest = min(longest, max(len(dial), self._order.tier.dial_length.most) + 1)
        counts = np.where(self._index.lengths <= longest, spelled, 0)
        waiting: list[_Plan] = []
        for count in range(int(counts.max(initial=0)), 0, -1):
            words = (self._index.words[n] for n in np.flatnonzero(counts == count))
            waiting += [self._plan_for(word) for word in words if self._may_be_dial(word)]
            ready = sorted((p for p in waiting if len(p.kept) == count), key=self._dial_cost)
            # Where the letters can stay, they do, even if the words must then move.
            for _, plans in groupby(ready[:DIALS_TRIED], key=self._changes_letters):
                yield list(plans)

    def _may_be_dial(self, word: str) -> bool:
        tier = self._order.tier
        if not tier.tags_off_dials.isdisjoint(self._lexicon.tags(word)):
            return False
        if word in self._sound:
            return True
        return self._may_join(word, spaced=False) and not self._are_kin(word, self._leaving)

    def _plan_for(self, word: str) -> _Plan:
        spelled = [old for old in self._sound if can_spell(old, word)]
        if word in spelled:
            return _Plan(word, spelled, None)
        return _Plan(word, [old for old in spelled if not self._are_kin(word, [old])], word)

    def _changes_letters(self, plan: _Plan) -> bool:
        return dial_key(plan.dial) != dial_key(self._old.dial)

    def _dial_cost(self, plan: _Plan) -> tuple[object, ...]:
        facts = self._rule_facts
        conflicts = [*dial_conflicts(plan.dial, *facts), *word_conflicts(plan.dial, *facts)]
        return (
            self._changes_letters(plan),
            self._order.theme.isdisjoint(plan.words),
            len(conflicts),
            abs(len(plan.dial) - len(self._old.dial)),
            self._lexicon.score(plan.dial),
            plan.dial,
        )

    # Choosing new words.

    def _newcomers(self, words: Sequence[str], dial: str, *, spaced: bool = True) -> list[str]:
        """The words that may join these on a board of this dial, best first."""
        index, tier = self._index, self._order.tier
        broken = self._broken_mix(words, dial)
        found = [
            word
            for word in (index.words[number] for number in self._spelled_by(dial))
            if self._may_join(word, spaced=spaced)
            and not self._are_kin(word, words)
            and (len(word) < len(dial) or tier.tags_off_dials.isdisjoint(self._lexicon.tags(word)))
            and self._broken_mix([*words, word], dial) <= broken
        ]
        lacks_theme = self._order.theme.isdisjoint(words)

        def cost(word: str) -> tuple[object, ...]:
            number = index.numbers[word]
            return (
                not (lacks_theme and word in self._order.theme),
                not self._is_first_foothold(word, words),
                self._misses([*words, word], dial),
                index.scores[number],
                self._repairer.history.word_uses[number],
            )

        return sorted(found, key=cost)

    def _spelled_by(self, dial: str) -> list[int]:
        is_playable = 0 < len(dial) <= MAX_WORD_LENGTH
        return list(self._index.spelled_by(dial).tolist()) if is_playable else []

    def _misses(self, words: Sequence[str], dial: str) -> int:
        """The everyday words that fill nothing. One that fits a slot misleads twice as much."""
        coverage = coverage_of_words(words, dial, self._lexicon)
        return 2 * len(coverage.left_out) + len(coverage.without_slot)

    def _is_welcome(self, word: str, words: Sequence[str], dial: str) -> bool:
        """Whether a board of these words is the better for one more."""
        if len(words) < self._order.tier.words.least or self._is_first_foothold(word, words):
            return True
        return self._misses([*words, word], dial) <= self._misses(words, dial)

    def _is_first_foothold(self, word: str, words: Sequence[str]) -> bool:
        """A board needs one short word for a player to begin with."""
        longest = self._order.tier.max_shortest_word
        return len(word) <= longest < min(map(len, words), default=0)

    def _may_join(self, word: str, *, spaced: bool) -> bool:
        if word in self._old.board.words or word in self._order.pin.exclude:
            return False
        conflicts = word_conflicts(word, *self._rule_facts)
        return all(not spaced and conflict.startswith(_SPACING_RULES) for conflict in conflicts)

    def _are_kin(self, word: str, others: Sequence[str]) -> bool:
        families = self._lexicon.families
        return any(not set(families(word)).isdisjoint(families(other)) for other in others)

    def _broken_mix(self, words: Sequence[str], dial: str) -> set[str]:
        return _rule_names(mix_conflicts(words, dial, *self._rule_facts[1:]))

    # The three ways.

    def _in_place(self, plan: _Plan) -> Repair | None:
        """Takes the words off one at a time, so that the board is sound after each."""
        old = self._old.board
        if not old.placements:
            return None
        board, steps = Board.around(set(old.placements)), []
        if (board.width, board.height, board.letters()) != (old.width, old.height, old.letters()):
            steps.append("corrected the size")
        # The dial word goes first, so that the new one can take its cells.
        going = sorted((w for w in board.words if w not in plan.kept), key=len, reverse=True)
        joining = [plan.joining] if plan.joining else []
        if joining and not going:
            going = [""]  # Another generator's board lacked a dial word, so nothing makes room.
        for word in going:
            place = next((p for p in board.placements if p.word == word), None)
            staying = [w for w in board.words if w not in going]
            offered = joining or self._newcomers(staying, plan.dial)
            welcome = joining or [w for w in offered if self._is_welcome(w, staying, plan.dial)]
            patch = self._best_patch(board, place, welcome, must_add=bool(joining))
            if not patch or patch.shifts:
                # Any new word is worth it if it holds the board together, or holds its corner.
                patch = self._best_patch(board, place, offered, must_add=bool(joining))
            if not patch:
                return None
            board, joining = patch.board, []
            steps.append(_described(place, patch.added))
        if board_faults(board, self._repairer.limit):
            if not (untangled := self._untangled(board)):
                return None
            board, step = untangled
            steps.append(step)
        while self._leaving and (patch := self._top_up(board, plan.dial)):
            board = patch.board
            steps.append(_described(None, patch.added))
        return self._if_sound(Level(plan.dial, board), "; ".join(steps) or "listed each word once")

    def _best_patch(
        self, board: Board, leaving: Placement | None, words: list[str], *, must_add: bool
    ) -> Patch | None:
        """A game that saves cells keeps a half-solved board only while its corner stays."""

        def cost(patch: Patch) -> tuple[object, ...]:
            if not (added := patch.added):
                return patch.shifts, True
            is_hard = (self._lexicon.score(added.word) or 0) >= HARD
            takes_its_cells = leaving is not None and added.cells() == leaving.cells()
            rank = words.index(added.word)
            return patch.shifts, False, is_hard, not takes_its_cells, patch.board.area, rank

        found = patches(board, leaving, words[:MAX_POOL], self._box)
        return min((p for p in found if p.added or not must_add), key=cost, default=None)

    def _untangled(self, board: Board) -> tuple[Board, str] | None:
        """Mends another generator's faulty board by moving one word, the shorter the better."""
        for place in sorted(board.placements, key=lambda placement: len(placement.word)):
            is_twice = board.words.count(place.word) > 1
            words = [] if is_twice else [place.word]
            if patch := self._best_patch(board, place, words, must_add=not is_twice):
                return patch.board, _described(place, patch.added)
        return None

    def _top_up(self, board: Board, dial: str) -> Patch | None:
        """One more word, for a board that has fewer than it had."""
        if len(board.words) >= len(self._old.board.words):
            return None
        newcomers = self._newcomers(board.words, dial)
        welcome = [word for word in newcomers if self._is_welcome(word, board.words, dial)]
        patch = self._best_patch(board, None, welcome, must_add=True)
        is_short = len(board.words) < self._order.tier.words.least
        return patch if patch and (is_short or not patch.shifts) else None

    def _laid_out_again(self, plan: _Plan) -> Repair | None:
        """First with as many words as it had, then with fewer, and last with words to join them."""
        words = list(plan.words)
        while self._leaving and len(words) < min(len(self._old.board.words), MAX_WORDS):
            newcomers = self._newcomers(words, plan.dial)
            if not newcomers or not self._is_welcome(newcomers[0], words, plan.dial):
                break
            words.append(newcomers[0])
        for box in dict.fromkeys([self._box, self._repairer.limit]):
            for count in range(len(words), len(plan.words) - 1, -1):
                if repair := self._solved(plan, words[:count], [], count, box):
                    return repair
        bridges: list[str] = []
        for word in self._newcomers(plan.words, plan.dial, spaced=False):
            if not self._are_kin(word, bridges):
                bridges.append(word)
        for extra in range(1, min(MOST_BRIDGES, len(bridges)) + 1):
            count = len(plan.words) + extra
            if repair := self._solved(plan, plan.words, bridges, count, self._repairer.limit):
                return repair
        return None

    def _thinned(self, plan: _Plan) -> Repair | None:
        dial_word = max(plan.words, key=len)
        others = [word for word in plan.words if word != dial_word]
        for count in range(len(others), 1, -1):
            if repair := self._solved(plan, [dial_word], others, count, self._repairer.limit):
                return repair
        return None

    def _solved(
        self, plan: _Plan, required: list[str], optional: list[str], count: int, box: BoardLimit
    ) -> Repair | None:
        """A board of `count` words, with all the `required` ones."""
        if count < 2:
            return None
        pool = (*Request.exactly(required).pool, *islice(optional, MAX_POOL - len(required)))
        if not (board := self._repairer.lay_out(Request(pool, count, len(required), *box))):
            return None
        old, changes = self._old.board.words, []
        if gone := [word for word in old if word not in board.words]:
            changes.append(f"without {', '.join(gone)}")
        if new := [word for word in board.words if word not in old]:
            changes.append(f"with {', '.join(new)}")
        how = f"laid out again {' and '.join(changes)}".strip()
        return self._if_sound(Level(plan.dial, self._order.shaped(board)), how)

    def _if_sound(self, level: Level, how: str) -> Repair | None:
        """A repair that takes words off never makes a copy of another level."""
        others = self._repairer.history.boards.get(dial_key(level.dial), ())
        is_repeat = any(set(other) == set(level.board.words) for other in others)
        if level_faults(level, limit=self._repairer.limit) or (is_repeat and self._leaving):
            return None
        return Repair(level, how)

    def _with_shortfall(self, repair: Repair) -> Repair:
        """Names the tier's rules that the level kept before, and now does not."""
        tier = replace(self._order.tier, max_board=self._order.max_board)

        def broken(level: Level) -> set[str]:
            of_dial = dial_conflicts(level.dial, *self._rule_facts)
            rules = _rule_names([*size_conflicts(level, tier), *of_dial])
            return rules | self._broken_mix(level.board.words, level.dial)

        if rules := sorted(broken(repair.level) - broken(self._old)):
            how = f"{repair.how}; to keep its words it falls short of its tier's"
            return Repair(repair.level, f"{how} {' and '.join(rules)}")
        return repair


def _rule_names(conflicts: Iterable[str]) -> set[str]:
    return {conflict.partition(":")[0] for conflict in conflicts}


def _described(leaving: Placement | None, added: Placement | None) -> str:
    if leaving and added:
        is_same = added.word == leaving.word
        return f"moved {added.word}" if is_same else f"swapped {leaving.word} for {added.word}"
    return f"dropped {leaving.word}" if leaving else f"added {added.word if added else 'nothing'}"

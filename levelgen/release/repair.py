"""Repair: takes a word off a released board, and changes the level as little as it can.

Nothing here depends on the seed.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from levelgen.definitions import Pin
from levelgen.layout.request import MAX_POOL, MAX_WORDS, Request
from levelgen.layout.solver import Solver
from levelgen.model.level import Board, Cell, Direction, Level, Placement, can_spell
from levelgen.model.lexicon import HARD
from levelgen.model.limits import MAX_WORD_LENGTH, MIN_WORD_LENGTH, BoardLimit
from levelgen.model.released import LevelFile
from levelgen.model.validity import board_faults, level_faults
from levelgen.plan.history import History
from levelgen.plan.index import WordIndex
from levelgen.plan.inputs import Inputs
from levelgen.plan.maker import Maker
from levelgen.plan.order import LevelOrder
from levelgen.plan.pins import holding_for_pins
from levelgen.plan.planner import make_or_explain
from levelgen.plan.rules import dial_conflicts, mix_conflicts, size_conflicts, word_conflicts
from levelgen.plan.theme import maker_for
from levelgen.support.progress import Progress
from levelgen.support.rng import draw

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


MOST_CANDIDATES = MAX_POOL  # tried for one gap


class Replacements:
    """For one level, whose `old_words` are either on the board already or have to leave it."""

    def __init__(
        self, index: WordIndex, history: History, order: LevelOrder, old_words: Sequence[str]
    ) -> None:
        self._index, self._history, self._order = index, history, order
        self._facts = (order.number, order.tier, index, history)
        self._not_again = {*old_words, *order.pin.exclude}
        self._everyday: dict[str, set[str]] = {}  # by dial

    def beside(self, stays: Sequence[str], dial: str) -> list[str]:
        """Words of this dial that keep the tier's rules beside `stays`."""
        words = self._free(self._spelled(dial), stays, dial)
        return sorted(words, key=lambda word: self._cost(word, stays, dial))[:MOST_CANDIDATES]

    def dial_words(self, stays: Sequence[str], dial: str) -> list[str]:
        """For a board that lost its dial word: the dial's anagrams, then other dials."""
        words = [word for word in self._spelled(dial) if len(word) == len(dial)]
        words += [w for w in self._dials_of(stays) if not any(dial_conflicts(w, *self._facts))]
        free = self._free(words, stays, dial)
        free.sort(key=lambda word: (not can_spell(word, dial), self._wear(word)))
        return sorted(
            free[:MOST_CANDIDATES],
            key=lambda word: (not can_spell(word, dial), self._cost(word, stays, word)),
        )

    def left_out(self, words: Sequence[str], dial: str) -> int:
        """How many everyday words would fill nothing, if the tier cares."""
        if not self._order.tier.coverage:
            return 0
        if dial not in self._everyday:
            score = self._index.lexicon.score
            self._everyday[dial] = {w for w in self._spelled(dial) if (score(w) or 0) < HARD}
        lengths = set(map(len, words))
        return sum(len(word) in lengths for word in self._everyday[dial].difference(words))

    def _cost(self, word: str, stays: Sequence[str], dial: str) -> tuple[int, ...]:
        return self.left_out([*stays, word], dial), *self._wear(word)

    def _wear(self, word: str) -> tuple[int, int]:
        """Easiest and least used first. With no coverage aim, scores 1 and 2 are as good."""
        number, least = self._index.numbers[word], 0 if self._order.tier.coverage else HARD - 1
        return max(self._index.scores[number], least), self._history.word_uses[number]

    def _spelled(self, dial: str) -> list[str]:
        numbers = self._index.spelled_by(dial).tolist() if len(dial) <= MAX_WORD_LENGTH else []
        return [self._index.words[number] for number in numbers]

    def _free(self, words: Sequence[str], stays: Sequence[str], dial: str) -> list[str]:
        lexicon, off_dials = self._index.lexicon, self._order.tier.tags_off_dials
        families = {family for word in stays for family in lexicon.families(word)}
        return [
            word
            for word in dict.fromkeys(words)
            if word not in self._not_again
            and families.isdisjoint(lexicon.families(word))
            and (len(word) < len(dial) or off_dials.isdisjoint(lexicon.tags(word)))
            and not any(word_conflicts(word, *self._facts))
        ]

    def _dials_of(self, words: Sequence[str]) -> Iterator[str]:
        needed: Counter[str] = Counter()
        for word in words:
            needed |= Counter(word)
        letters = "".join(needed.elements())
        return (w for w in self._index.words if len(w) >= len(letters) and can_spell(letters, w))


LAYOUT_TRIES = 8  # sets of words, for a board that is laid out again


class Mender:
    """`bad` are the words that have to leave. Each way gives the level, and says what it did."""

    def __init__(self, maker: Maker, limit: BoardLimit) -> None:
        self._maker, self._index, self._limit = maker, maker.index, limit

    def in_place(self, level: Level, bad: list[str], order: LevelOrder) -> tuple[Level, str] | None:
        if not level.board.placements:
            return None
        board = Board.around(set(level.board.placements))
        resized = (board.width, board.height, board.letters()) != (
            level.board.width, level.board.height, level.board.letters()
        )  # fmt: skip
        steps = ["corrected the size"] * resized
        old = level = Level(level.dial, board)
        # The dial word goes first, since the other words' replacements depend on the dial.
        for leaving in sorted((p for p in board.placements if p.word in bad), key=_longest_first):
            # An earlier patch may have shifted the board.
            now = next(p for p in level.board.placements if p.word == leaving.word)
            if not (step := self._patched(level, now, bad, order)):
                return None
            level, steps = step[0], [*steps, step[1]]
        if board_faults(level.board, self._limit):
            shortest_first = sorted(level.board.placements, key=lambda p: len(p.word))
            tries = (self._patched(level, p, bad, order) for p in shortest_first)
            if not (step := next(filter(None, tries), None)):
                return None
            level, steps = step[0], [*steps, step[1]]
        if level_faults(level, limit=self._limit):
            return None
        if bad:
            level, added = self._topped_up(level, old, bad, order)
            steps += added
        return level, "; ".join(steps) or "listed each word once"

    def _topped_up(
        self, level: Level, old: Level, bad: list[str], order: LevelOrder
    ) -> tuple[Level, list[str]]:
        """Adds words while it is under its tier's least, or leaves out more than it used to."""
        choice, (least, most) = self._replacements(old, bad, order), order.tier.words
        steps: list[str] = []

        def left_out(level: Level) -> int:
            return choice.left_out(level.board.words, level.dial)

        while (count := len(level.board.words)) < most:
            is_short = count < min(least, len(old.board.words))
            wants_more = is_short or left_out(level) > left_out(old)
            step = self._patched(level, None, bad, order) if wants_more else None
            if not step or not (is_short or left_out(step[0]) < left_out(level)):
                break
            level, steps = step[0], [*steps, step[1]]
        return level, steps

    def _patched(
        self, level: Level, leaving: Placement | None, bad: list[str], order: LevelOrder
    ) -> tuple[Level, str] | None:
        """The level without one word and perhaps with another, or with none `leaving`, one more."""
        kept = level.board.words
        if leaving:
            kept.remove(leaving.word)
        stays = [word for word in kept if word not in bad]
        needs_dial = not any(len(word) == len(level.dial) for word in stays)
        choice = self._replacements(level, bad, order)
        words = (choice.dial_words if needs_dial else choice.beside)(stays, level.dial)
        if leaving and leaving.word not in bad and leaving.word not in kept:
            words = [leaving.word, *words]

        def cost(patch: Patch) -> tuple[object, ...]:
            added = patch.added
            same_cells = added and leaving and added.cells() == leaving.cells()
            is_short = added is None and len(kept) < order.tier.words.least
            grows = patch.board.width > level.board.width or patch.board.height > level.board.height
            rank = words.index(added.word) if added else 0
            new_dial = added is not None and not can_spell(added.word, level.dial)
            dial = added.word if added and new_dial else level.dial
            left_out = choice.left_out([*stays, added.word] if added else stays, dial)
            looks = not same_cells, grows, added is None, rank
            return new_dial, patch.shifts, is_short, left_out, looks

        found = patches(level.board, leaving, words, self._limit)
        for patch in sorted((patch for patch in found if leaving or patch.added), key=cost):
            dial = self._dial_for(level, [w for w in patch.board.words if w not in bad], needs_dial)
            if dial and self._is_no_worse(Level(dial, patch.board), level, order):
                return Level(dial, patch.board), _describe(leaving, patch.added)
        return None

    def _replacements(self, level: Level, bad: list[str], order: LevelOrder) -> Replacements:
        return Replacements(self._index, self._maker.history, order, [*level.board.words, *bad])

    def _dial_for(self, level: Level, words: list[str], needs_dial: bool) -> str | None:
        """The old dial, unless it shows a word that has left."""
        whole = [word for word in words if all(can_spell(other, word) for other in words)]
        if needs_dial:
            return next((word for word in whole if len(word) >= len(level.dial)), None)
        is_gone = level.dial in level.board.words and level.dial not in words
        return next(iter(whole), None) if is_gone else level.dial

    def _is_no_worse(self, new: Level, old: Level, order: LevelOrder) -> bool:
        """A released level may already break today's rules; a repair breaks no further one.

        Except that losing a word is a smaller change than a new board, even if too few words, or
        too few easy ones, are left.
        """
        if order.theme and order.theme.isdisjoint(new.board.words):
            return False
        is_loss = set(new.board.words) < set(old.board.words)
        return self.newly_broken(new, old, order) <= {"words", *["min_easy_share"] * is_loss}

    def newly_broken(self, new: Level, old: Level, order: LevelOrder) -> set[str]:
        tier = replace(order.tier, max_board=order.max_board)

        def broken(level: Level) -> Counter[str]:
            mix = mix_conflicts(
                level.board.words, level.dial, tier, self._index, self._maker.history
            )
            return Counter(
                fault.partition(":")[0] for fault in (*mix, *size_conflicts(level, tier))
            )

        return set(broken(new) - broken(old))

    def laid_out_again(
        self, level: Level, bad: list[str], order: LevelOrder
    ) -> tuple[Level, str] | None:
        usable = (w for w in level.board.words if MIN_WORD_LENGTH <= len(w) <= MAX_WORD_LENGTH)
        stays = [word for word in dict.fromkeys(usable) if word not in bad][: MAX_WORDS - 1]
        needs_dial = not any(len(word) == len(level.dial) for word in stays)
        limit = order.max_board.at_least(level.board.width, level.board.height).within(self._limit)
        for words in self._word_sets(level, stays, bad, order):
            dial = self._dial_for(level, words, needs_dial)
            if not dial or len(words) < 2:
                continue
            solved = self._maker.solver.attempt(Request.exactly(words, *limit))
            if solved and self._is_no_worse(new := Level(dial, order.shaped(solved)), level, order):
                added = ", ".join(words[len(stays) :])
                changes = [f"without {', '.join(bad)}"] * bool(bad) + [f"with {added}"] * bool(
                    added
                )
                return new, f"laid out again {' and '.join(changes)}".strip()
        return None

    def _word_sets(
        self, level: Level, stays: list[str], bad: list[str], order: LevelOrder
    ) -> list[list[str]]:
        """`stays` and the words that fill the board back to its size and tier, best first."""
        choice, (least, most) = self._replacements(level, bad, order), order.tier.words
        size = max(least, min(len(level.board.words), max(most, len(stays) + 1))) if bad else 0

        def broken(words: list[str], dial: str) -> set[str]:
            found = mix_conflicts(words, dial, order.tier, self._index, self._maker.history)
            return {fault.partition(":")[0] for fault in found}

        def filled(words: list[str], dial: str, skipped: int) -> list[str]:
            was_broken, barred = broken(words, dial), choice.beside(words, dial)[:skipped]
            while len(words) < max(size, most * bool(bad)):
                free = (w for w in choice.beside(words, dial) if w not in barred)
                word = next((w for w in free if broken([*words, w], dial) <= was_broken), None)
                if word is None:
                    break
                gain = choice.left_out(words, dial) - choice.left_out([*words, word], dial)
                # A word of a new length has players try all the others of that length.
                if (len(words) >= size and gain <= 0) or (len(words) >= least and gain < 0):
                    break
                words = [*words, word]
            return words

        if any(len(word) == len(level.dial) for word in stays):
            sets = [
                filled(stays, level.dial, skipped) for skipped in range(LAYOUT_TRIES * bool(bad))
            ]
        else:
            dials = choice.dial_words(stays, level.dial)[:LAYOUT_TRIES]
            sets = [filled([*stays, dial], dial, 0) for dial in dials]
        sets.sort(key=lambda words: -min(len(words), least))
        return [list(words) for words in dict.fromkeys(map(tuple, [*sets, stays]))]


def _longest_first(placement: Placement) -> int:
    return -len(placement.word)


def _describe(leaving: Placement | None, added: Placement | None) -> str:
    if leaving and added:
        is_same = added.word == leaving.word
        return f"moved {added.word}" if is_same else f"swapped {leaving.word} for {added.word}"
    return f"dropped {leaving.word}" if leaving else f"added {added.word if added else 'nothing'}"


# A player keeps a half-solved board only if its words stay in their cells. That is worth being one
# word under the tier's least, and no more.
SHORT_IN_PLACE = 1


class Repair(NamedTuple):
    level: Level
    how: str


class Repairer:
    """Replaces levels in the middle of a pack, keeping the gaps on both sides of them."""

    def __init__(self, inputs: Inputs, files: Sequence[LevelFile], progress: Progress) -> None:
        self._rules, self._index, self._lexicon = inputs.rules, inputs.index, inputs.lexicon
        self._limit = inputs.limit
        self._levels = [file.level for file in files]
        self._maker = maker_for(inputs, Solver(), progress)
        self._mender = Mender(self._maker, self._limit)
        self._maker.solver.prepare(progress)
        for number, level in enumerate(self._levels, 1):
            self._maker.history.record(number, level)

    def repair(self, number: int, *, also_filtered: bool = False) -> Repair:
        """Mends the level's faults, and takes off the words that must leave."""
        level, order = self._open(number, "repair")
        order = replace(order, pin=Pin(exclude=order.pin.exclude, max_board=order.pin.max_board))
        filtered = self._lexicon.filtered if also_filtered else {}
        bad = [
            word
            for word in level.board.words
            if self._lexicon.must_leave(word) or word in filtered or not can_spell(word, level.dial)
        ]
        mended, how = self._mended(level, bad, order)
        if broken := sorted(self._mender.newly_broken(mended, level, order)):
            rules = " and ".join(broken)
            how += f"; no word could take its place, so it falls short of its tier's {rules}"
        return Repair(self._close(number, mended), how)

    def _open(self, number: int, purpose: str) -> tuple[Level, LevelOrder]:
        level, rules = self._levels[number - 1], self._rules
        self._maker.history.forget(level)
        self._maker.history.look_from(number, self._levels, rules)
        return level, LevelOrder.of(rules, number, draw(purpose, number))

    def _close(self, number: int, level: Level) -> Level:
        if faults := level_faults(level, limit=self._limit):
            raise AssertionError(f"level {number} was repaired wrongly: {faults}")
        self._levels[number - 1] = level
        self._maker.history.record(number, level)
        return level

    def _mended(self, level: Level, bad: list[str], order: LevelOrder) -> tuple[Level, str]:
        """The smallest change that leaves enough words or, failing that, any that works."""
        least = min(order.tier.words.least, len(set(level.board.words))) if bad else 0
        in_place = self._mender.in_place(level, bad, order)
        if in_place and len(in_place[0].board.words) >= least - SHORT_IN_PLACE:
            return in_place
        again = self._mender.laid_out_again(level, bad, order)
        if again and len(again[0].board.words) >= least:
            return again
        if thin := in_place or again:
            with holding_for_pins(self._maker, self._rules, order.number):
                new = self._maker.make(order)
            if new is None:
                return thin
            new = self._maker.finished(new, order)
        else:
            new = make_or_explain(self._maker, self._rules, order)
        return new, f"made anew with the dial {new.dial}"

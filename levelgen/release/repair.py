"""Changes a released level as little as it can. Nothing here depends on the seed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import NamedTuple

from levelgen.definitions import Pin
from levelgen.layout.request import MAX_POOL, MAX_WORDS, Request
from levelgen.layout.solver import Solver
from levelgen.model.level import Board, Level, Placement, can_spell
from levelgen.model.limits import MAX_WORD_LENGTH, MIN_WORD_LENGTH
from levelgen.model.released import LevelFile
from levelgen.model.validity import board_faults, level_faults
from levelgen.plan.inputs import Inputs
from levelgen.plan.order import NO_PIN, LevelOrder
from levelgen.plan.pins import holding_for_pins
from levelgen.plan.planner import make_or_explain
from levelgen.plan.rules import dial_conflicts, mix_conflicts, size_conflicts, word_conflicts
from levelgen.plan.setting_up import maker_for
from levelgen.release.patching import Patch, patches
from levelgen.support.progress import Progress
from levelgen.support.rng import draw

MOST_CANDIDATES = MAX_POOL  # replacement words tried for one gap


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
        mended, how = (
            self._in_place(level, bad, order)
            or self._laid_out_again(level, bad, order)
            or self._with_new_dial(order)
        )
        if broken := sorted(self._newly_broken(mended, level, order)):
            rules = " and ".join(broken)
            how += f"; no word could take its place, so it falls short of its tier's {rules}"
        return Repair(self._close(number, mended), how)

    def reroll(self, number: int, seed: int) -> Level:
        """Makes the level anew. The old level seeds the new one, so each reroll differs."""
        old, order = self._open(number, "reroll")
        order = replace(order, random_stream=draw(seed, number, old.dial, *old.board.rows()))
        with nullcontext() if order.pin.dial else self._maker.history.unlike(old):
            level = self._with_other_dial(order, old.dial)
            level = level or make_or_explain(self._maker, self._rules, order)
        return self._close(number, level)

    def _with_other_dial(self, order: LevelOrder, old_dial: str) -> Level | None:
        maker = self._maker
        # Choosing among a random part of the dials keeps rerolls from swinging between two.
        others = [key for key in self._index.dial_numbers if draw(order.random_stream, key) % 4]
        for held in ([old_dial, *others], [old_dial]) if order.pin == NO_PIN else ():
            with (
                maker.chooser.holding([], held),
                holding_for_pins(maker, self._rules, order.number),
            ):
                if level := maker.make(order):
                    return maker.finished(level, order)
        return None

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

    def _in_place(
        self, level: Level, bad: list[str], order: LevelOrder
    ) -> tuple[Level, str] | None:
        if not level.board.placements:
            return None
        board = Board.around(set(level.board.placements))
        resized = (board.width, board.height, board.letters()) != (
            level.board.width, level.board.height, level.board.letters()
        )  # fmt: skip
        steps = ["corrected the size"] * resized
        level = Level(level.dial, board)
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
        return (
            None
            if level_faults(level, limit=self._limit)
            else (level, "; ".join(steps) or "listed each word once")
        )

    def _patched(
        self, level: Level, leaving: Placement, bad: list[str], order: LevelOrder
    ) -> tuple[Level, str] | None:
        kept = level.board.words
        kept.remove(leaving.word)
        stays = [word for word in kept if word not in bad]
        needs_dial = not any(len(word) == len(level.dial) for word in stays)
        words = self._replacements(level, stays, order, needs_dial=needs_dial)
        if leaving.word not in bad and leaving.word not in kept:
            words = [leaving.word, *words]

        def cost(patch: Patch) -> tuple[object, ...]:
            added = patch.added
            same_cells = added is not None and added.cells() == leaving.cells()
            is_short = added is None and len(kept) < order.tier.words.least
            grows = patch.board.width > level.board.width or patch.board.height > level.board.height
            rank = words.index(added.word) if added else 0
            new_dial = added is not None and not can_spell(added.word, level.dial)
            return new_dial, patch.shifts, is_short, not same_cells, grows, added is None, rank

        for patch in sorted(patches(level.board, leaving, words, self._limit), key=cost):
            dial = self._dial_for(level, [w for w in patch.board.words if w not in bad], needs_dial)
            if dial and self._is_no_worse(Level(dial, patch.board), level, order):
                return Level(dial, patch.board), _describe(leaving.word, patch.added)
        return None

    def _replacements(
        self, level: Level, stays: list[str], order: LevelOrder, *, needs_dial: bool
    ) -> list[str]:
        """The words that could join `stays`, easiest and least used first."""
        index, history = self._index, self._maker.history
        facts = (order.number, order.tier, index, history)
        fits_index = len(level.dial) <= MAX_WORD_LENGTH
        words = [index.words[n] for n in index.spelled_by(level.dial)] if fits_index else []
        if needs_dial:
            words = [word for word in words if len(word) == len(level.dial)]
            words += [w for w in self._other_dials(stays) if not any(dial_conflicts(w, *facts))]
        families = {family for word in stays for family in self._lexicon.families(word)}
        free = [
            word
            for word in dict.fromkeys(words)
            if word not in (*level.board.words, *order.pin.exclude)
            and families.isdisjoint(self._lexicon.families(word))
            and not any(word_conflicts(word, *facts))
        ]
        free.sort(
            key=lambda word: (
                not can_spell(word, level.dial),
                max(index.scores[index.numbers[word]], 2),
                history.word_uses[index.numbers[word]],
            )
        )
        return free[:MOST_CANDIDATES]

    def _other_dials(self, words: list[str]) -> Iterator[str]:
        needed: Counter[str] = Counter()
        for word in words:
            needed |= Counter(word)
        letters = "".join(needed.elements())
        return (w for w in self._index.words if len(w) >= len(letters) and can_spell(letters, w))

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
        return self._newly_broken(new, old, order) <= {"words", *["min_easy_share"] * is_loss}

    def _newly_broken(self, new: Level, old: Level, order: LevelOrder) -> set[str]:
        tier = replace(order.tier, max_board=order.max_board)

        def broken(level: Level) -> Counter[str]:
            mix = mix_conflicts(
                level.board.words, level.dial, tier, self._index, self._maker.history
            )
            return Counter(
                fault.partition(":")[0] for fault in (*mix, *size_conflicts(level, tier))
            )

        return set(broken(new) - broken(old))

    def _laid_out_again(
        self, level: Level, bad: list[str], order: LevelOrder
    ) -> tuple[Level, str] | None:
        usable = (w for w in level.board.words if MIN_WORD_LENGTH <= len(w) <= MAX_WORD_LENGTH)
        stays = [word for word in dict.fromkeys(usable) if word not in bad][: MAX_WORDS - 1]
        needs_dial = not any(len(word) == len(level.dial) for word in stays)
        spare = (
            self._replacements(level, stays, order, needs_dial=needs_dial)
            if bad or needs_dial
            else []
        )
        limit = order.max_board.at_least(level.board.width, level.board.height).within(self._limit)
        for added in [*([word] for word in spare[:8]), []]:
            words = [*stays, *added]
            dial = self._dial_for(level, words, needs_dial)
            solved = self._maker.solver.attempt(Request.exactly(words, *limit)) if dial else None
            board = solved and order.shaped(solved)
            if (
                dial
                and board
                and len(words) > 1
                and self._is_no_worse(Level(dial, board), level, order)
            ):
                changes = [f"without {', '.join(bad)}"] * bool(bad) + [f"with {w}" for w in added]
                return Level(dial, board), f"laid out again {' and '.join(changes)}".strip()
        return None

    def _with_new_dial(self, order: LevelOrder) -> tuple[Level, str]:
        level = make_or_explain(self._maker, self._rules, order)
        return level, f"made anew with the dial {level.dial}"


def _longest_first(placement: Placement) -> int:
    return -len(placement.word)


def _describe(word: str, added: Placement | None) -> str:
    if added is None:
        return f"dropped {word}"
    return f"moved {word}" if added.word == word else f"swapped {word} for {added.word}"

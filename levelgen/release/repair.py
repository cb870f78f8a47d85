"""Changes a released level as little as it can. Nothing here depends on the seed."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import NamedTuple

from levelgen.definitions import Pin
from levelgen.layout.solver import Solver
from levelgen.model.level import Level, can_spell
from levelgen.model.released import LevelFile
from levelgen.model.validity import level_faults
from levelgen.plan.inputs import Inputs
from levelgen.plan.order import NO_PIN, LevelOrder
from levelgen.plan.pins import holding_for_pins
from levelgen.plan.planner import make_or_explain
from levelgen.plan.setting_up import maker_for
from levelgen.release.mending import Mender
from levelgen.support.progress import Progress
from levelgen.support.rng import draw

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

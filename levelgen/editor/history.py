"""Undo and redo. Neither overwrites what another command has done meanwhile."""

from collections.abc import Callable, Set
from typing import Any, NamedTuple

from levelgen.support.errors import LevelgenError


class Step(NamedTuple):
    """One change by the designer, from the state `before` to the state `after`.

    `replace(expected, wanted)` writes a state. If it does not find the one that is `expected`, it
    writes nothing and returns False. `numbers` are the levels that the step is about, starting
    with the one that the designer had open. A step that edits a `word` has none.
    """

    label: str
    pack: str
    numbers: list[int]
    replace: Callable[[Any, Any], bool]
    before: object
    after: object
    word: str = ""


class History:
    def __init__(self) -> None:
        self.done: list[Step] = []
        self.undone: list[Step] = []

    def do(self, step: Step) -> Step:
        if step.before != step.after:
            self._apply(step, step.before, step.after, "Nothing was changed. Try again.")
            self.done.append(step)
            self.undone.clear()
        return step

    def undo(self) -> Step:
        step = self._take(self.done, "undo")
        self._apply(step, step.after, step.before, "That stays, so this step cannot be undone.")
        self.undone.append(step)
        return step

    def redo(self) -> Step:
        step = self._take(self.undone, "redo")
        self._apply(step, step.before, step.after, "That stays, so this step cannot be redone.")
        self.done.append(step)
        return step

    def forget(self, pack: str, numbers: Set[int]) -> None:
        """Drops the steps about these levels, which a freeze has made final."""
        for steps in (self.done, self.undone):
            steps[:] = [s for s in steps if s.pack != pack or numbers.isdisjoint(s.numbers)]

    @staticmethod
    def _take(steps: list[Step], verb: str) -> Step:
        """A step that fails is dropped, so that it does not block those behind it."""
        if not steps:
            raise LevelgenError(f"There is nothing to {verb}.")
        return steps.pop()

    @staticmethod
    def _apply(step: Step, expected: object, wanted: object, advice: str) -> None:
        if not step.replace(expected, wanted):
            raise LevelgenError(f"{step.label}: something else has changed this since. {advice}")

"""Undo and redo that take nothing away from what another command has done meanwhile."""

from collections.abc import Callable
from typing import Any, NamedTuple

from levelgen.support.errors import LevelgenError


class Step(NamedTuple):
    """`replace(expected, wanted)` is false, and does nothing, unless it finds `expected`.

    `numbers` are the levels that the step changes, or None if it may change any.
    """

    label: str
    pack: str
    numbers: list[int] | None
    replace: Callable[[Any, Any], bool]
    before: object
    after: object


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

    def clear(self) -> None:
        self.done.clear()
        self.undone.clear()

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

"""Changes to a draft's levels, as steps that can be undone."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from levelgen.model.level import Board, Level, Placement, fingerprint
from levelgen.model.limits import LONGEST_SIDE
from levelgen.project.draft import Draft
from levelgen.project.editing.history import Step
from levelgen.support.errors import LevelgenError

MOST_PLACEMENTS = 60  # more than any board holds
FURTHEST = 10 * LONGEST_SIDE  # cells from the origin that a dragged word may be
_Value = TypeVar("_Value")


class Marks(NamedTuple):
    """All that the file of edits says about one level."""

    level: Level | None
    locked: frozenset[str] | None
    seen: str | None


def marks_of(draft: Draft, number: int) -> Marks:
    edits = draft.edits
    return Marks(edits.levels.get(number), edits.locked.get(number), edits.seen.get(number))


def marks_with(draft: Draft, number: int, level: Level) -> Marks:
    """Locks stay on the words that stay. A released level as it is released is no edit."""
    level = Level(level.dial, Board.around(level.board.placements))
    released, marks = draft.inputs.released.levels, marks_of(draft, number)
    is_released = number <= len(released) and (
        fingerprint(released[number - 1].level) == fingerprint(level)
    )
    locked = (marks.locked or frozenset()).intersection(level.board.words)
    return Marks(None if is_released else level, locked or None, marks.seen)


def level_step(draft: Draft, label: str, after: Mapping[int, Marks]) -> Step:
    before = {number: marks_of(draft, number) for number in after}
    # A reroll beside the editor changes a released level and leaves its marks as they were.
    under = _released_fingerprints(draft, after)

    def put(expected: Mapping[int, Marks], wanted: Mapping[int, Marks]) -> bool:
        with draft.current():
            is_as_expected = all(marks_of(draft, n) == marks for n, marks in expected.items())
            if not is_as_expected or _released_fingerprints(draft, after) != under:
                return False
            edits = draft.edits
            levels = _merged(edits.levels, {n: marks.level for n, marks in wanted.items()})
            locked = _merged(edits.locked, {n: marks.locked for n, marks in wanted.items()})
            seen = _merged(edits.seen, {n: marks.seen for n, marks in wanted.items()})
            draft.save(replace(edits, levels=levels, locked=locked, seen=seen))
        return True

    return Step(label, draft.name, sorted(after), put, before, dict(after))


def level_from(dial: str, placed: list[Any]) -> Level:
    """The level that the page sends, with each word as [word, x, y, is down]."""
    placements = []
    for entry in placed[: MOST_PLACEMENTS + 1]:
        match entry:
            case [str(word), int(x), int(y), 0 | 1 as is_down] if (
                0 < len(word) <= LONGEST_SIDE and max(abs(x), abs(y)) <= FURTHEST
            ):
                placements.append(Placement(word, x, y, "down" if is_down else "across"))
            case _:
                raise LevelgenError(f"{str(entry)[:60]} is not a word with its place.")
    if not 0 < len(placements) <= MOST_PLACEMENTS:
        raise LevelgenError(f"A board takes 1 to {MOST_PLACEMENTS} words.")
    return Level(dial, Board.around(placements))


def _released_fingerprints(draft: Draft, numbers: Iterable[int]) -> list[str]:
    released = draft.inputs.released.levels
    return [fingerprint(released[n - 1].level) for n in numbers if n <= len(released)]


def _merged(old: Mapping[int, _Value], new: Mapping[int, _Value | None]) -> dict[int, _Value]:
    return {number: value for number, value in {**old, **new}.items() if value is not None}

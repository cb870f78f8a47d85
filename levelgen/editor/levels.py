"""What the page can ask about one level and do to it, as steps that can be undone.

An action's `shown` is the fingerprint of the level that the page shows.
"""

from collections.abc import Iterable, Mapping
from typing import Any, get_args

from levelgen.editor import views
from levelgen.editor.history import Step
from levelgen.editor.session import Session
from levelgen.editor.views import Json
from levelgen.model.level import Board, Level, Placement, fingerprint
from levelgen.model.level_edits import Aim, Marks
from levelgen.model.limits import LONGEST_SIDE
from levelgen.project.draft import Draft
from levelgen.revise.rework import laid_out, level_objections
from levelgen.support.errors import LevelgenError

MOST_PLACEMENTS = 60  # more than any board holds
FURTHEST = 10 * LONGEST_SIDE  # cells from the origin that a dragged word may be


def level_step(draft: Draft, label: str, after: Mapping[int, Marks]) -> Step:
    before = {number: draft.marks(number) for number in after}
    # A freeze beside the editor changes a released level and may leave its marks as they were.
    under = _released_fingerprints(draft, after)

    def put(expected: Mapping[int, Marks], wanted: Mapping[int, Marks]) -> bool:
        with draft.current():
            is_as_expected = all(draft.marks(n) == marks for n, marks in expected.items())
            if not is_as_expected or _released_fingerprints(draft, after) != under:
                return False
            draft.put(wanted)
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


CANDIDATES = 6  # one row of boards


def level(session: Session, pack: str, number: int) -> Json:
    with session.draft(pack) as draft:
        return views.level_view(draft, number)


def candidates(session: Session, pack: str, number: int, aim: str, batch: int) -> Json:
    known: Aim | None = next((known for known in get_args(Aim) if known == aim), None)
    if known is None:
        raise LevelgenError(f"Choose candidates that are {', '.join(get_args(Aim))}.")
    with session.draft(pack) as draft:
        found = draft.candidates(number, known, CANDIDATES, batch)
    return {"candidates": list(map(views.candidate_view, found))}


def faults(session: Session, pack: str, dial: str, placed: list[Any]) -> Json:
    with session.draft(pack) as draft:
        return {"faults": level_objections(draft.inputs, level_from(dial, placed))}


def place(
    session: Session, pack: str, number: int, shown: str, dial: str, placed: list[Any]
) -> Json:
    """Takes a board that was arranged by hand, or a candidate."""
    with session.draft(pack) as draft:
        old, new = _as_shown(draft, number, shown), level_from(dial, placed)
        if objections := level_objections(draft.inputs, new):
            raise LevelgenError(f"Level {number}: {'; '.join(objections)}.")
        is_same = sorted(old.board.words) == sorted(new.board.words)
        how = "arranged by hand" if is_same else f"replaced, with the dial {dial}"
        return _put(session, draft, number, new, how)


def lay_out(
    session: Session, pack: str, number: int, shown: str, add: str = "", drop: str = ""
) -> Json:
    with session.draft(pack) as draft:
        old = _as_shown(draft, number, shown)
        added = draft.inputs.language.alphabet.word(add) if add else ""
        words = [word for word in [*old.board.words, added] if word and word != drop]
        new = laid_out(draft.inputs, number, old, words, draft.edits.locked.get(number, ()))
        how = f"added {added}" if add else f"dropped {drop}" if drop else "new layout"
        return _put(session, draft, number, new, how)


def revert(session: Session, pack: str, number: int, shown: str) -> Json:
    with session.draft(pack) as draft:
        _as_shown(draft, number, shown)
        after = draft.marks_after_revert(number)
        label = f"Level {number}: {'move' if len(after) > 1 else 'edits'} taken back"
        return session.do(level_step(draft, label, after))


def lock(session: Session, pack: str, number: int, shown: str, word: str, on: bool) -> Json:
    with session.draft(pack) as draft:
        words, marks = _as_shown(draft, number, shown).board.words, draft.marks(number)
        locked = frozenset(w for w in words if (on if w == word else w in (marks.locked or ())))
        label = f"Level {number}: {'locked' if on else 'unlocked'} {word}"
        return session.do(level_step(draft, label, {number: marks._replace(locked=locked or None)}))


def see(session: Session, pack: str, number: int, shown: str, on: bool) -> Json:
    with session.draft(pack) as draft:
        _as_shown(draft, number, shown)
        marks = draft.marks(number)._replace(seen=shown if on else None)
        label = f"Level {number}: {'seen' if on else 'not seen'}"
        return session.do(level_step(draft, label, {number: marks}))


def move(
    session: Session, pack: str, number: int, shown: str, target: int, swap: bool, dry_run: bool
) -> Json:
    with session.draft(pack) as draft:
        _as_shown(draft, number, shown)
        planned = draft.planned_move(number, target, swap)
        if dry_run:
            return {"effects": planned.effects}
        after = draft.marks_after_move(planned)
        label = f"Level {number}: {'swapped with' if swap else 'moved to'} {target}"
        return session.do(level_step(draft, label, after))


def _as_shown(draft: Draft, number: int, shown: str) -> Level:
    """Nobody may overwrite a level that they have not seen."""
    if fingerprint(found := draft.level(number)) != shown:
        raise LevelgenError(f"Level {number} was changed meanwhile. Look at it, and try again.")
    return found


def _put(session: Session, draft: Draft, number: int, new: Level, how: str) -> Json:
    marks = draft.marks_with(number, new)
    return session.do(level_step(draft, f"Level {number}: {how}", {number: marks}))

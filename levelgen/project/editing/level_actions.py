"""What the page can ask about one level, and do to it. `shown` is the fingerprint it shows."""

from typing import Any, get_args

from levelgen.model.level import Level, fingerprint
from levelgen.model.level_edits import Aim
from levelgen.project.draft import Draft
from levelgen.project.editing import views
from levelgen.project.editing.level_steps import level_from, level_step, marks_of, marks_with
from levelgen.project.editing.session import Session
from levelgen.project.editing.views import Json
from levelgen.project.revising import planned_move
from levelgen.release.reworking import laid_out, level_objections
from levelgen.support.errors import LevelgenError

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
        marks = marks_of(draft, number)._replace(level=None, locked=None)
        return session.do(level_step(draft, f"Level {number}: edits taken back", {number: marks}))


def lock(session: Session, pack: str, number: int, shown: str, word: str, on: bool) -> Json:
    with session.draft(pack) as draft:
        words, marks = _as_shown(draft, number, shown).board.words, marks_of(draft, number)
        locked = frozenset(w for w in words if (on if w == word else w in (marks.locked or ())))
        label = f"Level {number}: {'locked' if on else 'unlocked'} {word}"
        return session.do(level_step(draft, label, {number: marks._replace(locked=locked or None)}))


def see(session: Session, pack: str, number: int, shown: str, on: bool) -> Json:
    with session.draft(pack) as draft:
        _as_shown(draft, number, shown)
        marks = marks_of(draft, number)._replace(seen=shown if on else None)
        label = f"Level {number}: {'seen' if on else 'not seen'}"
        return session.do(level_step(draft, label, {number: marks}))


def move(
    session: Session, pack: str, number: int, shown: str, target: int, swap: bool, dry_run: bool
) -> Json:
    with session.draft(pack) as draft:
        _as_shown(draft, number, shown)
        planned = planned_move(draft, number, target, swap)
        if dry_run:
            return {"effects": planned.effects}
        after = {
            new: marks_of(draft, old)._replace(level=marks_with(draft, new, draft.level(old)).level)
            for new, old in planned.sources.items()
        }
        label = f"Level {number}: {'swapped with' if swap else 'moved to'} {target}"
        return session.do(level_step(draft, label, after))


def _as_shown(draft: Draft, number: int, shown: str) -> Level:
    """Nobody may overwrite a level that they have not seen."""
    if fingerprint(found := draft.level(number)) != shown:
        raise LevelgenError(f"Level {number} was changed meanwhile. Look at it, and try again.")
    return found


def _put(session: Session, draft: Draft, number: int, new: Level, how: str) -> Json:
    marks = marks_with(draft, number, new)
    return session.do(level_step(draft, f"Level {number}: {how}", {number: marks}))

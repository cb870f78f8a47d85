"""What the page can ask about one level and do to it, as steps that can be undone.

An action's `shown` is the fingerprint of the level that the page shows.
"""

from collections.abc import Iterable, Mapping
from typing import Any, get_args

from levelgen.editor import views
from levelgen.editor.history import Step
from levelgen.editor.options import Options
from levelgen.editor.session import Session
from levelgen.editor.views import Json
from levelgen.model.level import Board, Level, Placement, fingerprint
from levelgen.model.level_edits import Aim, Marks
from levelgen.model.limits import LONGEST_SIDE
from levelgen.project.draft import Draft
from levelgen.review.report.concerns import seen_mark
from levelgen.revise.rework import level_objections
from levelgen.support.errors import LevelgenError

MOST_PLACEMENTS = 60  # more than any board holds
FURTHEST = 10 * LONGEST_SIDE  # cells from the origin that a dragged word may be


def level_step(draft: Draft, number: int, what: str, after: Mapping[int, Marks]) -> Step:
    """The step that gives levels the marks `after`, made while the level `number` was open."""
    before = {n: draft.marks(n) for n in after}
    # A freeze beside the editor changes a released level and may leave its marks as they were.
    under = _released_fingerprints(draft, after)

    def put(expected: Mapping[int, Marks], wanted: Mapping[int, Marks]) -> bool:
        with draft.current():
            is_as_expected = all(draft.marks(n) == marks for n, marks in expected.items())
            if not is_as_expected or _released_fingerprints(draft, after) != under:
                return False
            draft.put(wanted)
        return True

    numbers = [number, *sorted(after.keys() - {number})]
    return Step(f"Level {number}: {what}", draft.name, numbers, put, before, dict(after))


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


def level(session: Session, pack: str, number: int) -> Json:
    """The level, with what can and cannot be done to it."""
    with session.draft(pack) as draft:
        view, options = views.level_view(draft, number), Options(draft, number)
        return view | {
            "cannotAdd": options.obstacles_to_adding([word for word, _ in view["bonus"]]),
            "cannotDrop": options.obstacles_to_dropping(),
            "hasOtherLayout": options.has_other_layout(),
            "mendedByLayout": options.mended_by_layout(),
        }


def candidates(session: Session, pack: str, number: int, aim: str, batch: int) -> Json:
    known: Aim | None = next((known for known in get_args(Aim) if known == aim), None)
    if known is None:
        raise LevelgenError(f"Choose candidates that are {', '.join(get_args(Aim))}.")
    with session.draft(pack) as draft:
        found = Options(draft, number).candidates(known, batch)
    offers = [
        views.candidate_view(candidate)
        | {"concerns": [c.text for c in concerns], "keys": [c.key for c in concerns]}
        for candidate, concerns in found
    ]
    return {"candidates": offers}


def faults(session: Session, pack: str, dial: str, placed: list[Any]) -> Json:
    with session.draft(pack) as draft:
        return {"faults": level_objections(draft.inputs, level_from(dial, placed))}


def place(
    session: Session,
    pack: str,
    number: int,
    shown: str,
    dial: str,
    placed: list[Any],
    keys: list[Any] | None = None,
) -> Json:
    """Takes a board that was arranged by hand, or a candidate.

    `keys` name the concerns that the designer saw on the candidate, which then counts as seen.
    """
    with session.draft(pack) as draft:
        old, new = _as_shown(draft, number, shown), level_from(dial, placed)
        if objections := level_objections(draft.inputs, new):
            raise LevelgenError(f"Level {number}: {'; '.join(objections)}.")
        is_same = sorted(old.board.words) == sorted(new.board.words)
        what = "arranged by hand" if is_same else f"replaced, with the dial {dial}"
        marks = draft.marks_with(number, new)
        if keys:
            marks = marks._replace(seen=seen_mark(new, _keys_from(keys)))
        return session.do(level_step(draft, number, what, {number: marks}))


def lay_out(
    session: Session,
    pack: str,
    number: int,
    shown: str,
    add: str = "",
    drop: str = "",
    without: str = "",
) -> Json:
    """Adds a word, drops one, or takes another layout, perhaps `without` one kind of flaw."""
    with session.draft(pack) as draft:
        old, options = _as_shown(draft, number, shown), Options(draft, number)
        if add:
            added = draft.inputs.language.alphabet.word(add)
            new, what = options.with_words([*old.board.words, added]), f"added {added}"
        elif drop:
            words = [word for word in old.board.words if word != drop]
            new, what = options.with_words(words), f"dropped {drop}"
        else:
            earlier = [each for each in session.layouts.get((pack, number), []) if each != shown]
            session.layouts[pack, number] = [*earlier, shown]
            new, what = options.next_layout(earlier, without), "new layout"
        return session.do(level_step(draft, number, what, {number: draft.marks_with(number, new)}))


def revert(session: Session, pack: str, number: int, shown: str) -> Json:
    with session.draft(pack) as draft:
        _as_shown(draft, number, shown)
        after = draft.marks_after_revert(number)
        what = "move taken back" if len(after) > 1 else "edits taken back"
        return session.do(level_step(draft, number, what, after))


def lock(session: Session, pack: str, number: int, shown: str, word: str, on: bool) -> Json:
    with session.draft(pack) as draft:
        words, marks = _as_shown(draft, number, shown).board.words, draft.marks(number)
        locked = marks.locked or frozenset()
        locked = locked | {word} if on else locked - {word}
        marks = marks._replace(locked=locked.intersection(words) or None)
        what = f"locked {word}" if on else f"unlocked {word}"
        return session.do(level_step(draft, number, what, {number: marks}))


def see(session: Session, pack: str, number: int, shown: str, on: bool, keys: list[Any]) -> Json:
    """`keys` name the concerns that the page shows, since only those have been seen."""
    with session.draft(pack) as draft:
        mark = seen_mark(_as_shown(draft, number, shown), _keys_from(keys))
        marks = draft.marks(number)._replace(seen=mark if on else None)
        return session.do(level_step(draft, number, "seen" if on else "not seen", {number: marks}))


def move(
    session: Session, pack: str, number: int, shown: str, target: int, swap: bool, dry_run: bool
) -> Json:
    with session.draft(pack) as draft:
        _as_shown(draft, number, shown)
        planned = draft.planned_move(number, target, swap)
        if dry_run:
            return {"effects": planned.effects}
        what = f"swapped with {target}" if swap else f"moved to {target}"
        return session.do(level_step(draft, number, what, draft.marks_after_move(planned)))


def _keys_from(keys: list[Any]) -> list[str]:
    if not all(isinstance(key, str) and key.split() == [key] for key in keys):
        raise LevelgenError("The key of a concern is a text with no spaces.")
    return keys


def _as_shown(draft: Draft, number: int, shown: str) -> Level:
    """Returns the level, or refuses if it is no longer the one that the page shows."""
    if fingerprint(found := draft.level(number)) != shown:
        raise LevelgenError(f"Level {number} was changed meanwhile. Look at it, and try again.")
    return found

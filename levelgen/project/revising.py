"""`reroll` and `move`: changes to single levels that are recorded at once."""

from levelgen.model.level import Level
from levelgen.model.level_edits import Aim, Move
from levelgen.project.draft import Draft
from levelgen.revise.move import plan_move
from levelgen.support.errors import LevelgenError, counted
from levelgen.support.progress import Progress


def aim_of(easier: bool, harder: bool) -> Aim:
    if easier and harder:
        raise LevelgenError("A level cannot be both easier and harder. Choose one.")
    return "easier" if easier else "harder" if harder else "other"


def reroll_level(
    draft: Draft, number: int, aim: Aim, pick: int | None, progress: Progress
) -> Level:
    from levelgen.release.reroll import reroll  # loads numba

    with draft.current():
        draft.level(number)
        if aim == "other" and pick is None:
            level = reroll(draft.inputs, draft.files, number, progress)
        else:
            wanted = 1 if pick is None else pick
            if len(found := draft.candidates(number, aim, wanted)) < wanted:
                has = counted(len(found), "candidate")
                raise LevelgenError(f"Level {number} has only {has}, so {wanted} cannot be picked.")
            level = found[-1].level
        draft.release({number: draft.file_of(level)})
    return level


def planned_move(draft: Draft, source: int, target: int, swap: bool) -> Move:
    for number in (source, target):
        draft.level(number)
    return plan_move(draft.inputs, [file.level for file in draft.files], source, target, swap)


def move_level(draft: Draft, source: int, target: int, swap: bool, dry_run: bool) -> Move:
    with draft.current():
        move = planned_move(draft, source, target, swap)
        if not dry_run:
            draft.release({new: draft.files[old - 1] for new, old in move.sources.items()})
    return move

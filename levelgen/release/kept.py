"""The levels that a build keeps: the released ones, and the designers' edits over them.

A kept level changes only by a repair, when one of its words must leave the boards.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from levelgen.definitions import PackRules
from levelgen.export.level_file import level_file
from levelgen.model.level_edits import LevelEdits
from levelgen.model.released import LevelFile
from levelgen.model.validity import repeated_levels
from levelgen.plan.inputs import Inputs
from levelgen.support.errors import FileError, some_of
from levelgen.support.progress import Progress


class KeptLevels(NamedTuple):
    """`repairs` has a sentence for each level that had to change."""

    files: list[LevelFile]
    repairs: dict[int, str]


def kept_levels(inputs: Inputs, progress: Progress) -> KeptLevels:
    """The released levels, with each word that must leave taken off its board."""
    files = inputs.released.levels
    return _repaired(inputs, list(files), range(1, len(files) + 1), progress)


def with_edits(
    inputs: Inputs, edits: LevelEdits, files: Sequence[LevelFile], progress: Progress
) -> KeptLevels:
    """An edited level loses a word that must leave as a released level does, by a repair."""
    edited, lexicon, limit = list(files), inputs.lexicon, inputs.limit
    numbers = [number for number in sorted(edits.levels) if number <= len(files)]
    for number in numbers:
        level = edits.levels[number]
        if not limit.holds(level.board.width, level.board.height):
            raise FileError(
                edits.file(number),
                f"its board is larger than the pack's limit of {limit}. "
                "Delete the edit, or raise max_board.",
                f"level {number}",
            )
        needs_repair = any(map(lexicon.must_leave, level.board.words))
        edited[number - 1] = LevelFile(level, b"") if needs_repair else level_file(level, lexicon)
    return _repaired(inputs, edited, numbers, progress)


def _repaired(
    inputs: Inputs, files: list[LevelFile], numbers: Iterable[int], progress: Progress
) -> KeptLevels:
    """Repairs, in `files`, those of these levels that hold a word that must leave."""
    lexicon, repairs = inputs.lexicon, {}
    boards = {number: files[number - 1].level.board.words for number in numbers}
    if unfit := set(filter(lexicon.must_leave, set(chain.from_iterable(boards.values())))):
        from levelgen.release.repair import Repairer  # This loads the planner.

        repairer = Repairer(inputs, files, progress)
        for number, on_board in boards.items():
            if words := [word for word in on_board if word in unfit]:
                repair = repairer.repair(number)
                files[number - 1] = level_file(repair.level, lexicon)
                why = ", ".join(f"{word} is {lexicon.objection(word)}" for word in words)
                repairs[number] = f"level {number}: {repair.how} ({why})"
    return KeptLevels(files, repairs)


def without_repeats(inputs: Inputs, files: list[LevelFile], progress: Progress) -> list[LevelFile]:
    """The planner never sees an edit, so a planned level that turns out to repeat one gives way."""
    edits, rules = inputs.edits, inputs.rules
    if not (edits.levels or edits.planned):
        return files
    levels = dict(enumerate((file.level for file in files), 1))
    planned = {
        number: levels.pop(number)
        for number in range(len(inputs.released.levels) + 1, len(files) + 1)
        if number not in edits.levels and number not in rules.pins and rules.is_own(number)
    }
    if numbers := [number for number in repeated_levels(levels | planned) if number in planned]:
        from levelgen.release.repair import Repairer  # This loads the planner.

        repairer, files = Repairer(inputs, files, progress), list(files)
        for number in numbers:
            files[number - 1] = level_file(repairer.make_anew(number).level, inputs.lexicon)
    return files


def adopted_repeats(inputs: Inputs, files: Sequence[LevelFile]) -> list[int]:
    """The levels that repeat an earlier one just as they did in the game that was adopted."""
    if not inputs.lexicon.is_adopted:
        return []
    pairs = enumerate(zip(files, inputs.released.levels, strict=False), 1)
    return list(repeated_levels({n: new.level for n, (new, old) in pairs if new.data == old.data}))


def note_faulty(rules: PackRules, kept: list[LevelFile], progress: Progress) -> None:
    if faulty := [number for number, file in enumerate(kept, 1) if file.is_faulty]:
        progress.note(
            f"{rules.name}: adopted levels with faults, kept as they are: "
            f"{some_of(faulty)}. `levelgen adopt --repair` mends them."
        )

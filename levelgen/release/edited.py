"""Lays a pack's hand edits over its levels."""

from collections.abc import Sequence

from levelgen.export.level_file import level_file
from levelgen.model.level_edits import LevelEdits
from levelgen.model.released import LevelFile
from levelgen.plan.inputs import Inputs
from levelgen.release.repair import KeptLevels, repair_levels
from levelgen.support.errors import FileError
from levelgen.support.progress import Progress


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
                edits.path,
                f"its board is larger than the pack's limit of {limit}. "
                "Delete the edit, or raise max_board.",
                f"level {number}",
            )
        needs_repair = any(map(lexicon.must_leave, level.board.words))
        edited[number - 1] = LevelFile(level, b"") if needs_repair else level_file(level, lexicon)
    return repair_levels(inputs, edited, numbers, progress)

"""Replaces one released level, and no other."""

from pathlib import Path

from levelgen.export.level_file import level_file
from levelgen.export.released_file import write_released
from levelgen.model.level import Level
from levelgen.plan.inputs import Inputs
from levelgen.plan.pins import check_pins
from levelgen.release.repair import Repairer
from levelgen.release.upkeep import kept_levels
from levelgen.support.errors import LevelgenError
from levelgen.support.progress import Progress


def reroll(inputs: Inputs, number: int, record: Path, progress: Progress) -> Level:
    """Makes the level anew by today's rules and words, and writes the released file `record`."""
    released = inputs.released
    if not 1 <= number <= len(released.levels):
        raise LevelgenError(
            f"{record}: level {number} is not released ({len(released.levels):,} levels are). "
            f"Run `levelgen freeze --lang {inputs.rules.name}` first, or pin the level."
        )
    check_pins(inputs.rules, inputs.lexicon, range(number, number + 1))
    repairer = Repairer(inputs, kept_levels(inputs, progress).files, progress)
    level = repairer.reroll(number, inputs.seed)
    released.levels[number - 1] = level_file(level, inputs.lexicon)
    write_released(record, released)
    return level

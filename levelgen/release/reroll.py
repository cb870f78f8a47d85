"""Makes one level anew, and no other."""

from collections.abc import Sequence

from levelgen.model.level import Level
from levelgen.model.released import LevelFile
from levelgen.plan.inputs import Inputs
from levelgen.plan.pins import check_pins
from levelgen.release.repair import Repairer
from levelgen.support.progress import Progress


def reroll(inputs: Inputs, files: Sequence[LevelFile], number: int, progress: Progress) -> Level:
    """By today's rules and words. Unlike a search for candidates, it gives a level or says why."""
    check_pins(inputs.rules, inputs.lexicon, range(number, number + 1))
    return Repairer(inputs, files, progress).reroll(number, inputs.seed)

"""Gives a pack the level maker that suits it."""

from levelgen.layout.solver import Solver
from levelgen.plan.inputs import Inputs
from levelgen.plan.maker import Maker
from levelgen.plan.theme import ThemeMaker
from levelgen.support.progress import Progress


def maker_for(inputs: Inputs, solver: Solver, progress: Progress) -> Maker:
    """It follows the pack's theme, and knows the boards that the pack avoids."""
    maker = (ThemeMaker if inputs.rules.theme else Maker)(inputs.index, solver, progress)
    longest = max(tier.dial_length.most for tier in inputs.rules.tiers)
    for level in inputs.related.avoided():
        if len(level.dial) <= longest or inputs.rules.pins:
            maker.history.avoid(level)
    return maker

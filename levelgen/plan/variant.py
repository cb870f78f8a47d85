"""Makes a variant's own levels between those that it takes from its base."""

from collections.abc import Iterator, Sequence

from levelgen.definitions import PackRules
from levelgen.model.level import Level
from levelgen.plan.maker import Maker
from levelgen.plan.order import LevelOrder
from levelgen.plan.planner import make_or_explain
from levelgen.support.rng import draw


def plan_variant(
    maker: Maker,
    rules: PackRules,
    released: Sequence[Level],
    base: Sequence[Level],
    count: int,
    seed: int,
) -> Iterator[Level]:
    """Yields the levels after the released ones, up to level `count`.

    Each new level keeps its gaps to the levels on both sides of it.
    """
    after = enumerate(base[len(released) :], len(released) + 1)
    levels = [*released, *(None if rules.is_own(number) else level for number, level in after)]
    for number, known in enumerate(levels, 1):
        if known:
            maker.history.record(number, known)
    for number in range(len(released) + 1, count + 1):
        if (level := levels[number - 1]) is None:
            maker.history.look_from(number, levels, rules)
            order = LevelOrder.of(rules, number, draw(seed, rules.name, number))
            level = levels[number - 1] = make_or_explain(maker, rules, order)
            maker.history.record(number, level)
        yield level

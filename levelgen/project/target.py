"""Holds a build, or a check, to what the workspace's target game can take."""

from collections.abc import Mapping
from dataclasses import replace

from levelgen.definitions.workspace import SETTINGS_NAME, Workspace
from levelgen.model.options import BuildOptions
from levelgen.model.pack import Pack
from levelgen.model.target import LARGEST_BOARD, LIBGDX, LONGEST_DIAL, Target, excesses
from levelgen.plan.inputs import Inputs
from levelgen.support.errors import LevelgenError, some_of
from levelgen.support.progress import Progress


def chosen_target(
    workspace: Workspace, name: str | None, levels: Mapping[str, int] | None
) -> Target | None:
    """The target of a check. Counts that are given take the place of the workspace's."""
    if name is None and not levels:
        return None
    if name != LIBGDX:
        raise LevelgenError(f"{name!r} is not a target. The only one is {LIBGDX!r}.")
    return Target(levels) if levels else workspace.target or Target()


def held_to_target(
    workspace: Workspace, inputs: Inputs, options: BuildOptions, progress: Progress
) -> BuildOptions:
    """The options with the game's level count. Refuses tiers that allow more than it takes."""
    for code in workspace.target.levels if workspace.target else ():
        if not workspace.defines(code):
            raise LevelgenError(
                f"{workspace.root / SETTINGS_NAME}: target.levels: {code!r} is not a language. "
                f"Choose from {', '.join(workspace.languages())}."
            )
    if not workspace.target or inputs.rules.name != inputs.language.code:
        return options
    options = _with_level_count(workspace, workspace.target, inputs, options, progress)
    first, last = len(inputs.released.levels) + 1, options.levels or inputs.last_level
    faults = []
    for tier in inputs.rules.tiers:
        if max(first, tier.levels.least) > min(last, tier.levels.most):
            continue
        place = f"{inputs.rules.path}: {tier.label}"
        if tier.dial_length.most > LONGEST_DIAL:
            faults.append(f"{place}: dial_length is {tier.dial_length}. Keep to {LONGEST_DIAL}.")
        if not LARGEST_BOARD.holds(*tier.max_board):
            faults.append(f"{place}: max_board is {tier.max_board}. Keep to {LARGEST_BOARD}.")
    if faults:
        raise LevelgenError("\n".join([*faults, _cause(workspace)]))
    return options


def refuse_beyond_target(workspace: Workspace, pack: Pack) -> None:
    """Pins and released levels need not follow the tiers, so the levels themselves are read."""
    if not workspace.target or pack.name != pack.language.code:
        return
    found = [f"level {n} ({text})" for n, level in pack.levels.items() for text in excesses(level)]
    if found:
        raise LevelgenError(
            f"{pack.name}: {some_of(found)}. Change the level's pin, or reroll it if it is "
            f"released.\n{_cause(workspace)}"
        )


def _with_level_count(
    workspace: Workspace, target: Target, inputs: Inputs, options: BuildOptions, progress: Progress
) -> BuildOptions:
    code, available = inputs.language.code, inputs.last_level
    if (count := target.levels.get(code)) is None:
        return options
    setting = f"{workspace.root / SETTINGS_NAME}: target.levels.{code} is {count}"
    if options.levels not in (None, count):
        raise LevelgenError(
            f"{setting}, and {options.levels} levels were asked for. The game needs exactly its "
            "count: leave out --levels, or change the count here and in its GameConfig."
        )
    if available < count:
        raise LevelgenError(
            f"{setting}, and the tiers of {inputs.rules.path} end at level {available}. "
            "A shorter pack crashes the game: make the last tier longer."
        )
    if available > count:
        progress.note(
            f"{setting}, so levels {count + 1} to {available} are not built. To add them, raise "
            "the count here and in the game's GameConfig."
        )
    return replace(options, levels=count)


def _cause(workspace: Workspace) -> str:
    return f"The target in {workspace.root / SETTINGS_NAME} is a libGDX game, which takes no more."

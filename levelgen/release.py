"""Changes what is released: `freeze` adds to it, and `reroll` replaces one level."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import date

from levelgen.errors import LevelgenError, some_of
from levelgen.export.owned_folder import MANIFEST, changed_files, read_manifest
from levelgen.inputs import Inputs
from levelgen.level import Level
from levelgen.locks import locked
from levelgen.pack.read import MAX_LIST_BYTES, Pack
from levelgen.plan.released import LevelFile, Released, check_ids, write_released
from levelgen.plan.schedule import plan_schedule
from levelgen.progress import SILENT, Progress
from levelgen.workspace import Workspace


@dataclass(frozen=True)
class FreezeResult:
    levels: int
    new_levels: int
    repaired_levels: list[int]
    days: int
    changed_days: list[date]


def releasing(
    workspace: Workspace, language: str, progress: Progress
) -> AbstractContextManager[None]:
    """Keeps other commands from changing the released file between its reading and writing."""
    return locked(workspace.root / language, progress)


def freeze(workspace: Workspace, language: str, progress: Progress = SILENT) -> FreezeResult:
    """Records the built pack as released. Levels past the pack's end stay as they were."""
    with releasing(workspace, language, progress):
        inputs = Inputs.load(workspace, language)
        pack, old = Pack.built(workspace.pack_folder(language)), inputs.released
        built = _built_levels(pack, language)
        repaired, _ = inputs.repaired(progress)
        levels = [*built, *old.levels[len(built) :]]
        stale: list[str] = []
        for at, (file, before, after) in enumerate(zip(built, old.levels, repaired, strict=False)):
            if file.data == before.data:
                levels[at] = before  # with its mark, if it is faulty
            elif file.data != after.data:
                stale.append(f"level {at + 1}")
        changed_days = [day for day, word in old.days.items() if pack.days.get(day, word) != word]
        if changed_days:
            schedule = plan_schedule(inputs.definition, inputs.lexicon, old.days, workspace.seed)
            due = schedule.days if schedule else {}
            stale += [str(day) for day in changed_days if due.get(day) != pack.days[day]]
        if stale:
            raise LevelgenError(
                f"{pack.folder}: is out of date, and freezing it would change what is released "
                f"({some_of(stale)}). Run `levelgen build --lang {language}` first."
            )
        new = Released(levels, old.days | pack.days)
        check_ids(pack.folder, new, inputs.lexicon)
        write_released(workspace.released_file(language), new)
    changed = [n for n, before in enumerate(old.levels, 1) if before.data != levels[n - 1].data]
    return FreezeResult(
        len(levels), len(levels) - len(old.levels), changed, len(new.days), changed_days
    )


def _built_levels(pack: Pack, language: str) -> list[LevelFile]:
    manifest = read_manifest(pack.folder)
    if manifest is None:
        raise LevelgenError(
            f"{pack.folder}: has no {MANIFEST} of levelgen's. Run `levelgen build --lang "
            f"{language}`, or `levelgen adopt` if another generator made it."
        )
    numbers = [n for n in pack.numbers if f"levels/{n - 1}" in manifest["files"]]
    files = [LevelFile(*pack.level_and_data(number)) for number in numbers]
    # After the reading, so that a build that swaps the pack meanwhile is noticed too.
    if changed := list(changed_files(pack.folder, manifest, MAX_LIST_BYTES)):
        raise LevelgenError(
            f"{pack.folder}: has changed since it was built ({some_of(changed)}). "
            f"Run `levelgen build --lang {language}` first."
        )
    return files


def reroll(
    workspace: Workspace,
    language: str,
    number: int,
    seed: int | None = None,
    progress: Progress = SILENT,
) -> Level:
    """Replaces one released level, by today's definitions and words."""
    from levelgen.plan.pins import check_pins  # loads numba

    path = workspace.released_file(language)
    with releasing(workspace, language, progress):
        inputs = Inputs.load(workspace, language)
        released = inputs.released
        if not 1 <= number <= len(released.levels):
            raise LevelgenError(
                f"{path}: level {number} is not released ({len(released.levels):,} levels are). "
                f"Run `levelgen freeze --lang {language}` first, or pin the level."
            )
        check_pins(inputs.definition, inputs.lexicon, range(number, number + 1))
        repairer = inputs.repairer(inputs.repaired(progress)[0], progress)
        level = repairer.reroll(number, workspace.seed if seed is None else seed)
        released.levels[number - 1] = LevelFile.of(level, inputs.lexicon)
        write_released(path, released)
    return level

"""Records a built pack as released."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

from levelgen.export.level_file import level_name
from levelgen.export.owned_folder import MANIFEST, changed_files
from levelgen.export.pack_folder import PackFolder
from levelgen.export.released_file import check_ids, write_released
from levelgen.export.word_lists import MAX_LIST_BYTES
from levelgen.guess.schedule import plan_schedule
from levelgen.model.released import LevelFile, Released
from levelgen.plan.inputs import Inputs
from levelgen.release.upkeep import kept_levels
from levelgen.support.errors import LevelgenError, some_of
from levelgen.support.progress import Progress


@dataclass(frozen=True)
class FreezeResult:
    file: Path
    levels: int
    new_levels: int
    repaired_levels: list[int]
    days: int
    changed_days: list[date]


def freeze(inputs: Inputs, pack: PackFolder, record: Path, progress: Progress) -> FreezeResult:
    """Writes the released file `record`. Levels past the pack's end stay as they were."""
    old, rebuild = inputs.released, f"`levelgen build --lang {inputs.rules.name}`"
    built = _built_levels(pack, rebuild)
    repaired = kept_levels(inputs, progress).files
    levels = [*built, *old.levels[len(built) :]]
    stale: list[str] = []
    for at, (file, before, after) in enumerate(zip(built, old.levels, repaired, strict=False)):
        if file.data == before.data:
            levels[at] = before  # with its mark, if it is faulty
        elif file.data != after.data:
            stale.append(f"level {at + 1}")
    changed_days = [day for day, word in old.days.items() if pack.days.get(day, word) != word]
    due = _due_days(inputs) if changed_days else {}
    stale += [str(day) for day in changed_days if due.get(day) != pack.days[day]]
    if stale:
        raise LevelgenError(
            f"{pack.folder}: is out of date, and freezing it would change what is released "
            f"({some_of(stale)}). Run {rebuild} first."
        )
    new = Released(levels, old.days | pack.days)
    check_ids(pack.folder, new, inputs.lexicon)
    write_released(record, new)
    changed = [n for n, before in enumerate(old.levels, 1) if before.data != levels[n - 1].data]
    return FreezeResult(
        record, len(levels), len(levels) - len(old.levels), changed, len(new.days), changed_days
    )


def _due_days(inputs: Inputs) -> dict[date, str]:
    if inputs.guess is None:
        return {}
    alphabet, days = inputs.language.alphabet, inputs.released.days
    return plan_schedule(inputs.guess, alphabet, inputs.lexicon, days, inputs.seed).days


def _built_levels(pack: PackFolder, rebuild: str) -> list[LevelFile]:
    if not pack.manifest:
        raise LevelgenError(
            f"{pack.folder}: has no {MANIFEST} of levelgen's. Run {rebuild}, "
            "or `levelgen adopt` if another generator made it."
        )
    numbers = [n for n in pack.numbers if level_name(n) in pack.manifest["files"]]
    files = [LevelFile(*pack.level_and_data(number)) for number in numbers]
    # After the reading, so that a build that swaps the pack meanwhile is noticed too.
    if changed := list(changed_files(pack.folder, pack.manifest, MAX_LIST_BYTES)):
        raise LevelgenError(
            f"{pack.folder}: has changed since it was built ({some_of(changed)}). "
            f"Run {rebuild} first."
        )
    return files

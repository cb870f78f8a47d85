"""Records a built pack as released."""

from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from levelgen.export.level_file import level_name
from levelgen.export.pack_folder import PackFolder
from levelgen.export.word_files import MAX_LIST_BYTES
from levelgen.guess.schedule import plan_schedule
from levelgen.model.level_edits import LevelEdits
from levelgen.model.released import LevelFile, Released
from levelgen.plan.inputs import Inputs
from levelgen.release.kept import kept_levels, with_edits
from levelgen.release.record import check_ids, write_released
from levelgen.revise.edits import write_level_edits
from levelgen.support.errors import LevelgenError, some_of
from levelgen.support.owned_folder import MANIFEST, changed_files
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
    old, rebuild = inputs.released, f"`levelgen build {inputs.rules.option}`"
    built = _built_levels(pack, rebuild)
    kept, edits = kept_levels(inputs, progress).files, inputs.edits
    due_files = with_edits(inputs, edits, [*kept, *built[len(kept) :]], progress).files
    levels = [*built, *old.levels[len(built) :]]
    stale: list[str] = []
    for at, (file, due_file) in enumerate(zip(built, due_files, strict=False)):
        is_as_released = at < len(old.levels) and file.data == old.levels[at].data
        if is_as_released:
            levels[at] = old.levels[at]  # with its mark, if it is faulty
        if file.data != due_file.data and (at + 1 in edits.levels or not is_as_released):
            stale.append(f"level {at + 1}")
    changed_days = [day for day, word in old.days.items() if pack.days.get(day, word) != word]
    due = _due_days(inputs) if changed_days else {}
    stale += [str(day) for day in changed_days if due.get(day) != pack.days[day]]
    listing = inputs.rules.listing
    start = listing.start if listing and listing.kind == "daily" else None
    if start and pack.manifest.get("start") != str(start):
        stale.append("its start")
    if stale:
        raise LevelgenError(
            f"{pack.folder}: is out of date, and freezing it would change what is released "
            f"({some_of(stale)}). Run {rebuild} first."
        )
    new = Released(levels, old.days | pack.days, start)
    check_ids(pack.folder, new, inputs.lexicon)
    write_released(record, new)
    write_level_edits(_left_after(edits, kept, len(built), inputs.last_level))
    changed = [n for n, before in enumerate(old.levels, 1) if before.data != levels[n - 1].data]
    return FreezeResult(
        record, len(levels), len(levels) - len(old.levels), changed, len(new.days), changed_days
    )


def _left_after(edits: LevelEdits, kept: list[LevelFile], frozen: int, last: int) -> LevelEdits:
    """The edits of the frozen levels are released now."""
    planned = {}
    if frozen <= len(kept) < last:  # the same levels are still to be planned, and must not move
        planned = {n: kept[n - 1].level for n in edits.levels if n <= frozen} | edits.planned
    levels = {number: level for number, level in edits.levels.items() if number > frozen}
    return replace(edits, levels=levels, planned=planned)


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

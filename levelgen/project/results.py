"""Stores the players' results that a file holds."""

from collections.abc import Iterable
from pathlib import Path

from levelgen.definitions.workspace import Workspace
from levelgen.export.pack_folder import PackFolder, is_pack_folder
from levelgen.model.level import fingerprint
from levelgen.release.record import read_released
from levelgen.results.readers import read_results_export
from levelgen.results.statistics import ResultsImport
from levelgen.results.store import read_results, write_results
from levelgen.support.errors import FileError, some_of
from levelgen.support.locks import locked
from levelgen.support.progress import Progress


def import_results(
    workspace: Workspace, name: str, file: Path, sheet: str | None, add: bool, progress: Progress
) -> ResultsImport:
    """Unless they are added, the file's variants and refused words replace those stored."""
    reading = read_results_export(file, workspace.definition(name).language, name, sheet)
    new, path = reading.results, workspace.results_file(name)
    numbers = sorted({number for levels in new.variants.values() for number in levels})
    boards = _boards_played(workspace, name, numbers)
    if unknown := [number for number in numbers if number not in boards]:
        reading.notes.append(f"Neither released nor built, and kept: level {some_of(unknown)}.")
    with locked(path, progress):
        stored = read_results(path)
        if add and new.sources[0] in stored.sources:
            raise FileError(file, "is imported already, and adding it would count it twice.")
        if not add:
            if replaced := [v or name for v in new.variants if stored.variants.pop(v, None)]:
                reading.notes.append(f"Replaced the earlier results of {some_of(replaced)}.")
            if new.refused and stored.refused:
                reading.notes.append("Replaced the earlier refused words.")
                stored.refused.clear()
            if not stored.variants and not stored.refused:
                stored.sources.clear()
        for variant, levels in new.variants.items():
            for number, tally in levels.items():
                stored.count(variant, number, tally)
        stored.refused += new.refused
        stored.boards |= boards
        stored.sources = sorted({*stored.sources, *new.sources})
        write_results(path, stored)
    starts = sum(tally.starts for levels in new.variants.values() for tally in levels.values())
    variants = sorted(filter(None, new.variants))
    return ResultsImport(path, len(numbers), starts, variants, len(new.refused), reading.notes)


def _boards_played(workspace: Workspace, name: str, numbers: Iterable[int]) -> dict[int, str]:
    """Players have the released levels, and testers the built ones after those."""
    released, folder = (
        read_released(workspace.released_file(name)).levels,
        workspace.pack_folder(name),
    )
    pack = PackFolder(folder)
    built = set(pack.numbers) if is_pack_folder(folder) else set()
    return {
        n: fingerprint(released[n - 1].level if n <= len(released) else pack.level(n))
        for n in numbers
        if n <= len(released) or n in built
    }

"""Brings players' results into the workspace, and opens the file that collects them."""

from functools import lru_cache
from pathlib import Path

from levelgen.definitions.workspace import Workspace
from levelgen.export.pack_folder import PackFolder, is_pack_folder
from levelgen.model.level import Level, board_id
from levelgen.release.record import read_released
from levelgen.results.boards import covers, credited
from levelgen.results.collected import Batch, Collector, Receipt, Reporters
from levelgen.results.intake import Intake
from levelgen.results.readers import read_export
from levelgen.results.statistics import PlayerResults, ResultsImport, Tallies, total
from levelgen.results.store import Import, read_results, write_import
from levelgen.support.errors import FileError, LevelgenError, counted, some_of
from levelgen.support.locks import locked
from levelgen.support.progress import Progress

__all__ = ["Batch", "Collector", "Receipt", "import_results", "open_collector"]

FAR_MORE = 2  # An import that would replace over this many times what it brings must be forced.


def import_results(
    workspace: Workspace,
    name: str,
    file: Path,
    progress: Progress,
    *,
    sheet: str | None,
    add: bool,
    force: bool,
    named_only: bool,
) -> ResultsImport:
    """Unless they are added, the file's variants and refused words replace those stored."""
    others = [
        pack for pack in (*workspace.languages_in_use(), *workspace.named_packs()) if pack != name
    ]
    variants = [pack for pack in others if workspace.variant_named(name, pack)]
    intake = Intake(workspace.definition(name).language, name, others, variants)
    intake.named_only = named_only
    read_export(file, sheet, intake)
    new, notes, folder = intake.results, intake.notes, workspace.results_folder(name)
    levels = _levels_played(workspace, name)
    with locked(folder, progress):
        stored = read_results(workspace, name, levels.values())
        if add and not intake.keeps_growing and not stored.sources.isdisjoint(intake.sources):
            raise FileError(file, "is imported already, and adding it would count it twice.")
        if not add:
            if not force:
                _refuse_great_loss(file, new, stored, name)
            notes += _notes_on_replacing(new, stored, name)
        kept = PlayerResults(refused=new.refused)
        for variant, tallies in new.variants.items():
            pack = workspace.variant_named(name, variant)
            played = levels | _levels_played(workspace, pack) if pack else levels
            earlier = {} if add else stored.tallies_of(variant)
            kept.variants[pack or variant] = _with_boards(tallies, played, earlier, notes)
        replaced = [] if add else sorted(kept.variants)
        write_import(folder, Import(kept, intake.sources, replaced, bool(new.refused) and not add))
    places = [place for tallies in new.variants.values() for place in tallies]
    if unknown := sorted({n for n, board in places if not board and n not in levels}):
        notes.append(f"Neither released nor built, and kept: level {some_of(unknown)}.")
    return ResultsImport(
        file=folder,
        levels=len({place.number for place in places}),
        starts=sum(total(tallies.values()).starts for tallies in new.variants.values()),
        variants=sorted(filter(None, kept.variants)),
        refused_words=len(new.refused),
        notes=list(dict.fromkeys(notes)),
    )


def open_collector(workspace: Workspace, file: Path, progress: Progress) -> Collector:
    @lru_cache(maxsize=1)
    def reporters_at(_stamp: object) -> Reporters:
        return _reporters(workspace, progress)

    def reporters() -> Reporters:
        files = [*workspace.own_packs.glob("*.toml"), *workspace.own_definitions.glob("*.toml")]
        return reporters_at(tuple((path, path.stat().st_mtime_ns) for path in files))

    reporters()
    return Collector(file, reporters)


def _reporters(workspace: Workspace, progress: Progress) -> Reporters:
    """Only a pack that is known not to be for children may report."""
    found = {}
    for name in (*workspace.languages_in_use(), *workspace.named_packs()):
        try:
            definition = workspace.definition(name)
            listing = definition.pack.listing
            base = listing.base if listing else None
            own = workspace.definition(base).pack.listing if base else listing
        except LevelgenError as error:
            progress.note(f"The results of {name} are not collected: {error}")
            continue
        if own is None or own.kind != "kids":
            found[(base, name) if base else (name, "")] = definition.language.alphabet
    return found


def _with_boards(
    new: Tallies, levels: dict[int, Level], earlier: Tallies, notes: list[str]
) -> Tallies:
    numbers = {place.number for place in (*new, *earlier)}
    boards = {n: board_id(levels[n].board) for n in numbers & levels.keys()}
    unnamed = {place.number for place in new if not place.board}
    changed = sorted({n for n, board in earlier if board not in ("", boards.get(n))} & unnamed)
    is_all_time = covers(new, earlier)
    if changed and is_all_time:
        notes.append(
            f"What was imported before stays with the old board: level {some_of(changed)}."
        )
    elif changed:
        notes.append(
            "The counts are lower than those stored, so they are taken for a later period, "
            f"played on today's boards: level {some_of(changed)}."
        )
    return credited(new, boards, earlier if is_all_time else {})


def _refuse_great_loss(file: Path, new: PlayerResults, stored: PlayerResults, name: str) -> None:
    def compare(brought: int, lost: int, unit: str, whose: str) -> None:
        if lost > FAR_MORE * brought:
            raise FileError(
                file,
                f"has {counted(brought, unit)} {whose}, and would replace {lost:,}. Pass --add if "
                "it has only new results, or --force to replace the stored ones.",
            )

    for variant, tallies in new.variants.items():
        old, whose = stored.tallies_of(variant), f"of {variant or name}"
        compare(total(tallies.values()).starts, total(old.values()).starts, "start", whose)
        compare(len({n for n, _ in tallies}), len({n for n, _ in old}), "level", whose)
    if new.refused:
        compare(new.refused.total(), stored.refused.total(), "attempt", "at refused words")


def _notes_on_replacing(new: PlayerResults, stored: PlayerResults, name: str) -> list[str]:
    notes = []
    if replaced := [variant or name for variant in new.variants if stored.tallies_of(variant)]:
        notes.append(f"Replaced the earlier results of {some_of(replaced)}.")
    if new.refused and stored.refused:
        notes.append("Replaced the earlier refused words.")
    return notes


def _levels_played(workspace: Workspace, name: str) -> dict[int, Level]:
    """Players have the released levels, and testers the built ones after those."""
    released = read_released(workspace.released_file(name)).levels
    levels = {number: file.level for number, file in enumerate(released, 1)}
    if is_pack_folder(folder := workspace.pack_folder(name)):
        pack = PackFolder(folder)
        levels |= {number: pack.level(number) for number in pack.numbers if number not in levels}
    return levels

"""The road to players: asks the gate about a workspace's packs, and freezes or adopts them."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from levelgen.definitions import load_definition
from levelgen.definitions.workspace import Workspace
from levelgen.export.pack_folder import PackFolder
from levelgen.model.fault import Fault
from levelgen.model.pack import pack_option
from levelgen.project.build import Loader
from levelgen.project.packs import built_among, chosen_packs, words_of
from levelgen.publish.gate import Refusal, Shipment, stale_words, stopping
from levelgen.publish.site import built_packs
from levelgen.release.adopt import Adoption, adopt, adoptable
from levelgen.release.freeze import Changes, FreezeResult, freeze, write_freeze
from levelgen.release.marks import mark_file, mark_text, require_released_file
from levelgen.release.record import check_ids
from levelgen.review.check import list_faults, numbering_faults, read_levels
from levelgen.review.variant_check import variant_faults
from levelgen.revise.edits import revision_turn
from levelgen.support.errors import LevelgenError, some_of
from levelgen.support.owned_folder import MANIFEST
from levelgen.support.progress import Progress


def game_faults(
    workspace: Workspace, named: Collection[str] | None, progress: Progress
) -> Iterator[Fault]:
    """The faults of all that a site or an app would hold. `named` leaves other named packs out."""

    def is_wanted(name: str) -> bool:
        return named is None or name in named or not workspace.is_named(name)

    built = list(filter(is_wanted, built_packs(workspace.out)))
    for name in filter(is_wanted, [*workspace.languages(), *workspace.named_packs()]):
        require_released_file(workspace, name)
        if name not in built and _is_frozen(workspace, name):
            remedy = f"levelgen build {pack_option(name, is_named=workspace.is_named(name))}"
            message = "is not built, and players have it."
            yield Fault("missing", workspace.pack_folder(name), message, remedy=remedy)
    yield from pack_faults(workspace, built, progress)
    yield from variant_faults(map(workspace.pack_folder, built))


def pack_faults(workspace: Workspace, names: Sequence[str], progress: Progress) -> Iterator[Fault]:
    """Another generator's folder can be held only against the banned words."""
    ours = []
    for name in names:
        pack = PackFolder.built(workspace.pack_folder(name))
        if pack.manifest and workspace.defines(name):
            ours.append(name)
        elif pack.manifest:
            message = "has no file in this workspace, so no build keeps it up to date. Put its"
            yield Fault("orphan", pack.folder, f"{message} file back, or delete this folder.")
        elif workspace.defines(name) and (fault := stale_words(pack, words_of(workspace, name))):
            yield fault
    for shipment in _shipments(workspace, ours, progress):
        yield from shipment.faults()


def _shipments(
    workspace: Workspace, names: Sequence[str], progress: Progress
) -> Iterator[Shipment]:
    by_language: dict[str, list[str]] = {}
    for name in names:
        by_language.setdefault(workspace.definition(name).language.code, []).append(name)
    counts = workspace.target.levels if workspace.target else {}
    for code, packs in by_language.items():
        loader = Loader(workspace, progress)
        has_release = any(_is_frozen(workspace, n) for n in (code, *workspace.named_packs(code)))
        for name in packs:
            pack = PackFolder(workspace.pack_folder(name))
            yield Shipment(loader.inputs(name), pack, has_release, counts.get(name), progress)


def _is_frozen(workspace: Workspace, name: str) -> bool:
    return workspace.released_file(name).exists()


def packs_to_freeze(
    workspace: Workspace, languages: Sequence[str], packs: Sequence[str], progress: Progress
) -> list[str]:
    """The packs that `build` takes with the same options, as far as they are built."""
    if not (languages or packs):
        built = list(filter(workspace.defines, built_packs(workspace.out)))
        if not built:
            raise LevelgenError(f"{workspace.out}: holds no pack. Run `levelgen build` first.")
        return built
    chosen = chosen_packs(workspace, languages, packs, built_only=False)
    names = [name for of_language in chosen.values() for name in of_language]
    built = built_among(workspace, names)
    if unbuilt := [name for name in names if name not in (*built, *languages, *packs)]:
        progress.note(f"Not built, and so not frozen: {some_of(unbuilt)}.")
    return [name for name in names if name not in unbuilt]


def freeze_packs(
    workspace: Workspace, names: Sequence[str], progress: Progress
) -> dict[str, FreezeResult]:
    """Freezes all of the packs, or none if the gate stops any."""
    for name in names:
        workspace.definition(name)
        pack = PackFolder.built(workspace.pack_folder(name))
        if not pack.manifest:
            raise LevelgenError(
                f"{pack.folder}: has no {MANIFEST} of levelgen's. Run `levelgen build "
                f"{pack.option}`, or `levelgen adopt` if another generator made it."
            )
    results, changes = {}, Changes()
    faults = list(variant_faults(map(workspace.pack_folder, names)))
    with revision_turn(workspace, progress):
        for shipment in _shipments(workspace, names, progress):
            faults += stopping(shipment.faults(), "freeze")
            if not faults:
                inputs, new, built = shipment.inputs, shipment.as_released, len(shipment.files)
                check_ids(shipment.pack.folder, new, inputs.lexicon)
                result, files = freeze(workspace, inputs, new, shipment.kept, built)
                results[inputs.rules.name] = result
                changes |= files
        if faults:
            raise Refusal(faults, "freeze")
        write_freeze(workspace, changes)
    return results


def adopt_folder(
    workspace: Workspace,
    folder: Path,
    language: str,
    progress: Progress,
    *,
    repair: bool,
    add_words: bool,
) -> Adoption:
    definition = load_definition(workspace.definition_file(language))
    database, record = workspace.writable_db(), workspace.released_file(language)
    pack = adoptable(folder, language)
    if holes := list(numbering_faults(pack)):
        raise LevelgenError("\n".join(map(str, holes[:20])))
    files, faults = read_levels(pack)
    levels = {number: file.level for number, file in files.items()}
    faults += list_faults(pack)
    with revision_turn(workspace, progress):
        return adopt(
            definition,
            pack,
            levels,
            faults,
            database,
            record,
            (mark_file(workspace, language), mark_text(workspace, definition.pack)),
            repair=repair,
            add_words=add_words,
            progress=progress,
        )

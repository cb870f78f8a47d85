"""Chooses the packs of one `levelgen build`, and builds each after those that it stands on."""

from collections.abc import Iterator
from dataclasses import replace

from levelgen.definitions.workspace import Workspace
from levelgen.export.pack_folder import pack_folders
from levelgen.model.options import BuildOptions
from levelgen.model.outcomes import BuildResult
from levelgen.model.pack import NAMED_PACKS
from levelgen.project.building import build
from levelgen.project.related import BuildRun
from levelgen.review.target_check import STRINGS_FILE
from levelgen.support.errors import LevelgenError
from levelgen.support.owned_folder import read_manifest
from levelgen.support.progress import Progress


def build_all(
    workspace: Workspace,
    languages: list[str],
    packs: list[str],
    options: BuildOptions,
    progress: Progress,
) -> Iterator[tuple[str, BuildResult]]:
    """With `packs`, only those. Otherwise the languages, or all of them, with their named packs."""
    for code, names in _chosen(workspace, languages, packs, options).items():
        run = BuildRun()
        for name in names:
            # --levels cuts the packs that are asked for. The others are only kept up to date.
            run.options = options if name in (code, *packs) else replace(options, levels=None)
            yield name, build(workspace, name, run.options, progress, run)
    if not packs:
        for folder in pack_folders(workspace.out / NAMED_PACKS):
            if not workspace.defines(folder.name):
                progress.note(
                    f"{folder}: has no file in {workspace.own_packs}, so it is not kept up to "
                    "date. Delete the folder to take the pack out of the game."
                )


def packs_to_offer(workspace: Workspace, code: str) -> list[str]:
    """The language's named packs. An existing libGDX game gets only those that are built."""
    names = workspace.named_packs(code)
    is_for_libgdx = workspace.target or any(workspace.out.glob(f"data/*/{STRINGS_FILE}"))
    return _built(workspace, names) if is_for_libgdx else names


def _chosen(
    workspace: Workspace, languages: list[str], packs: list[str], options: BuildOptions
) -> dict[str, list[str]]:
    """By language. Every file is read here, so that a mistake shows before any work."""
    for code in languages:
        workspace.definition_file(code)
    if packs:
        codes = {name: language_of(workspace, name, languages) for name in packs}
        return {
            code: [name for name in (code, *workspace.named_packs(code)) if name in codes]
            for code in dict.fromkeys(codes.values())
        }
    chosen = {}
    for code in languages or workspace.languages():
        names = packs_to_offer(workspace, code)
        chosen[code] = [code, *(_built(workspace, names) if options.levels else names)]
        for name in chosen[code][1:]:
            workspace.definition(name)
    if not languages:
        known = {name for code in workspace.languages() for name in workspace.named_packs(code)}
        # A pack of a language that is merely left out is left out too. A mistyped one is not.
        for name in sorted(set(workspace.named_packs()) - known):
            workspace.definition(name)
    return chosen


def language_of(workspace: Workspace, pack: str, allowed: list[str]) -> str:
    """Refuses a pack that is not there, or is not of an `allowed` language, if any is named."""
    path = workspace.pack_file(pack)
    code = workspace.definition(pack).language.code
    if allowed and code not in allowed:
        raise LevelgenError(f"{path}: is a pack of the language {code}. Leave --lang out.")
    return code


def _built(workspace: Workspace, names: list[str]) -> list[str]:
    return [name for name in names if read_manifest(workspace.pack_folder(name))]

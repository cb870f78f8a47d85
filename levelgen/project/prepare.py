"""Builds what the games need and the output folder lacks. What is there is left as it is."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from levelgen.definitions.workspace import Workspace
from levelgen.model.options import BuildOptions
from levelgen.project.building import build
from levelgen.project.building_all import packs_to_offer
from levelgen.project.loading import load_inputs
from levelgen.project.related import BuildRun, recorded_options
from levelgen.publish.site import built_languages
from levelgen.support.errors import LevelgenError
from levelgen.support.owned_folder import read_manifest
from levelgen.support.progress import SILENT, Progress


def build_missing(
    workspace: Workspace, pack: str | None = None, level: int = 1, progress: Progress = SILENT
) -> None:
    """Afterwards there are atlases, and a pack (`pack`, if given) that reaches `level`.

    A named pack needs its language's campaign, and a language gets its named packs.
    """
    built = built_languages(workspace.out)
    named = pack if pack and workspace.is_named(pack) else None
    language = workspace.definition(named).language.code if named else pack
    for code in [language] if language else built or workspace.languages():
        run = BuildRun()
        _reach(workspace, code, 1 if named else level, run, progress)
        if named:
            _reach(workspace, named, level, run, progress)
        else:
            _add_named_packs(workspace, code, run, progress)
    build_missing_art(workspace, progress)


def build_missing_art(workspace: Workspace, progress: Progress) -> None:
    if not read_manifest(workspace.out / "textures"):
        from levelgen.art import build_art

        progress.note(f"{workspace.out / 'textures'}: building the atlases")
        build_art(workspace, progress=progress)


def _add_named_packs(workspace: Workspace, code: str, run: BuildRun, progress: Progress) -> None:
    """A pack that cannot be built does not keep the others from being played."""
    names = []
    with _noting(progress):
        names = packs_to_offer(workspace, code)
    for name in names:
        with _noting(progress):
            _reach(workspace, name, 1, run, progress)


@contextmanager
def _noting(progress: Progress) -> Iterator[None]:
    try:
        yield
    except LevelgenError as error:
        progress.note(str(error))


def _reach(workspace: Workspace, name: str, level: int, run: BuildRun, progress: Progress) -> None:
    manifest = read_manifest(workspace.pack_folder(name)) or {}
    if manifest.get("levels", 0) >= level:
        return
    inputs = load_inputs(workspace, name, run=run)
    last = inputs.last_level
    if level > last:
        raise LevelgenError(
            f"{inputs.rules.path}: has no level {level}. Choose one from 1 to {last}."
        )
    # A short pack grows as it was begun, so the levels already seen stay the same.
    run.options = BuildOptions(**recorded_options(manifest))
    if inputs.rules.remade:
        last = max(level, len(inputs.related.base()))
        run.options = replace(run.options, levels=last)
    progress.note(f"{workspace.pack_folder(name)}: building {last:,} levels")
    for repair in build(workspace, name, run.options, progress, run).repairs:
        progress.note(repair)

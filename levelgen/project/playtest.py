"""Builds what a playtest needs and the output folder lacks. What is there is left as it is."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from levelgen.art import build_art
from levelgen.definitions.workspace import Workspace
from levelgen.model.options import BuildOptions
from levelgen.project.build import Loader, build, recorded_options
from levelgen.project.packs import packs_to_offer
from levelgen.project.shipped_language import add_if_lacking
from levelgen.publish.site import built_languages
from levelgen.support.errors import LevelgenError
from levelgen.support.owned_folder import read_manifest
from levelgen.support.progress import SILENT, Progress


def build_missing(
    workspace: Workspace, pack: str | None = None, level: int = 1, progress: Progress = SILENT
) -> None:
    """Afterwards there are atlases, and a pack (`pack`, if it is given) that reaches `level`.

    A named pack needs its language's campaign, and a language gets its named packs.
    """
    add_if_lacking(workspace, [pack] if pack else [], progress)
    if pack and workspace.is_named(pack):
        loader = Loader(workspace, progress)
        _reach(loader, workspace.definition(pack).language.code, 1)
        _reach(loader, pack, level)
    else:
        for code in [pack] if pack else built_languages(workspace.out) or workspace.languages():
            loader = Loader(workspace, progress)
            _reach(loader, code, level)
            _add_named_packs(loader, code)
    build_missing_art(workspace, progress)


def build_missing_art(workspace: Workspace, progress: Progress) -> None:
    if not read_manifest(workspace.out / "textures"):
        progress.note(f"{workspace.out / 'textures'}: building the atlases")
        build_art(workspace, progress=progress)


def _add_named_packs(loader: Loader, code: str) -> None:
    """A pack that cannot be built does not keep the others from being played."""
    names = []
    with _errors_as_notes(loader.progress):
        names = packs_to_offer(loader.workspace, code)
    for name in names:
        with _errors_as_notes(loader.progress):
            _reach(loader, name, 1)


@contextmanager
def _errors_as_notes(progress: Progress) -> Iterator[None]:
    try:
        yield
    except LevelgenError as error:
        progress.note(str(error))


def _reach(loader: Loader, name: str, level: int) -> None:
    folder = loader.workspace.pack_folder(name)
    manifest = read_manifest(folder) or {}
    if manifest.get("levels", 0) >= level:
        return
    inputs = loader.inputs(name)
    last = inputs.last_level
    if level > last:
        raise LevelgenError(
            f"{inputs.rules.path}: has no level {level}. Choose one from 1 to {last}."
        )
    # A short pack grows as it was begun, so the levels that were already seen stay the same.
    options = BuildOptions(**recorded_options(manifest))
    if inputs.rules.remade:
        last = max(level, len(inputs.related.base))
        options = replace(options, levels=last)
    loader.progress.note(f"{folder}: building {last:,} levels")
    for repair in build(loader, name, options).repairs:
        loader.progress.note(repair)

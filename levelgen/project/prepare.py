"""Builds what the games need and the output folder lacks. What is there is left as it is."""

from typing import Any

from levelgen.definitions.workspace import Workspace
from levelgen.export.owned_folder import read_manifest
from levelgen.model.options import BuildOptions
from levelgen.project.site import built_languages
from levelgen.support.errors import LevelgenError
from levelgen.support.progress import SILENT, Progress


def build_missing(
    workspace: Workspace, language: str | None = None, level: int = 1, progress: Progress = SILENT
) -> None:
    """Afterwards there are atlases, and a pack (of `language`, if given) that reaches `level`."""
    built = built_languages(workspace.out)
    for code in [language] if language else built or workspace.languages():
        manifest = (code in built and read_manifest(workspace.pack_folder(code))) or {}
        if manifest.get("levels", 0) < level:
            _build_pack(workspace, code, level, manifest, progress)
    if not read_manifest(workspace.out / "textures"):
        from levelgen.art import build_art

        progress.note(f"{workspace.out / 'textures'}: building the atlases")
        build_art(workspace, progress=progress)


def _build_pack(
    workspace: Workspace, language: str, level: int, manifest: dict[str, Any], progress: Progress
) -> None:
    from levelgen.project.building import build
    from levelgen.project.loading import load_inputs

    inputs = load_inputs(workspace, language)
    last = inputs.last_level
    if level > last:
        raise LevelgenError(
            f"{inputs.rules.path}: has no level {level}. Choose one from 1 to {last}."
        )
    # A short pack grows as it was begun, so the levels already seen stay the same.
    options = {key: manifest[key] for key in ("seed", "effort", "engine") if key in manifest}
    progress.note(f"{workspace.pack_folder(language)}: building {last:,} levels")
    for repair in build(workspace, language, BuildOptions(**options), progress).repairs:
        progress.note(repair)

"""Builds what the games need and the output folder lacks. What is there is left as it is."""

from levelgen.errors import LevelgenError
from levelgen.export.owned_folder import read_manifest
from levelgen.progress import SILENT, Progress
from levelgen.server.site import built_languages
from levelgen.workspace import Workspace


def build_missing(
    workspace: Workspace, language: str | None = None, level: int = 1, progress: Progress = SILENT
) -> None:
    """Afterwards there are atlases, and a pack (of `language`, if given) that reaches `level`."""
    if language:
        missing = [language] if _built_levels(workspace, language) < level else []
    else:
        missing = [] if built_languages(workspace.out) else workspace.languages()
    for code in missing:
        from levelgen.build import BuildOptions, build_language

        workspace.definition_file(code)  # refuses an unknown language before the note below
        progress.note(f"{workspace.pack_folder(code)}: building the pack")
        build_language(workspace, code, BuildOptions(), progress)
    if language and (levels := _built_levels(workspace, language)) < level:
        raise LevelgenError(
            f"{workspace.pack_folder(language)}: has no level {level:,}. "
            f"Choose one from 1 to {levels:,}."
        )
    if not read_manifest(workspace.out / "textures"):
        from levelgen.art import build_art

        progress.note(f"{workspace.out / 'textures'}: building the atlases")
        build_art(workspace, progress=progress)


def _built_levels(workspace: Workspace, language: str) -> int:
    if language not in built_languages(workspace.out):
        return 0
    levels = (read_manifest(workspace.pack_folder(language)) or {}).get("levels")
    return levels if isinstance(levels, int) else 0

"""The ways out to players: the site, the served site, the app and the export.

Each asks the gate, and hands out only the very build that the gate has passed.
"""

import os
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from levelgen.definitions.workspace import Workspace
from levelgen.export.pack_folder import PackFolder
from levelgen.export.pack_json import JsonExport
from levelgen.export.portable import form_of, write_export
from levelgen.model.outcomes import AppResult
from levelgen.model.pack import Pack
from levelgen.project.draft import stamps_of
from levelgen.project.packs import load_built
from levelgen.project.release import game_faults, pack_faults
from levelgen.publish.app import app_settings, write_app
from levelgen.publish.edition import with_edition
from levelgen.publish.gate import Refusal, Way, stopping
from levelgen.publish.live import LiveSite
from levelgen.publish.site import (
    Site,
    built_packs,
    intact_files,
    load_site,
    require_built,
    site_stamp,
    write_site,
)
from levelgen.release.record import read_released
from levelgen.support.errors import FileError
from levelgen.support.locks import locked
from levelgen.support.owned_folder import read_manifest
from levelgen.support.progress import Progress


def site(
    workspace: Workspace,
    folder: Path,
    scoreboard_url: str | None,
    packs: Collection[str] | None,
    force: bool,
    draft: bool,
    progress: Progress,
) -> None:
    with _past_the_gate(workspace, "site", packs, draft, progress):
        write_site(
            workspace.out,
            folder,
            scoreboard=scoreboard_url,
            runtime=workspace.own_runtime,
            preview=workspace.site_preview,
            brand=workspace.brand,
            economy=workspace.economy,
            packs=packs,
            collect_url=workspace.collect_url,
            draft=draft,
            force=force,
            progress=progress,
            finish=lambda found: with_edition(found, workspace, progress, record=not draft),
        )


def app(
    workspace: Workspace,
    folder: Path,
    packs: Collection[str] | None,
    force: bool,
    draft: bool,
    progress: Progress,
) -> AppResult:
    app_settings(workspace, packs)  # A mistake here should show before the gate's slower work.
    with _past_the_gate(workspace, "app", packs, draft, progress):
        return write_app(workspace, folder, packs, force, draft, progress)


def served_site(
    workspace: Workspace, scoreboard_url: str | None, draft: bool, progress: Progress
) -> LiveSite:
    """It is held in memory, since a build replaces the files before the gate has seen them."""
    out, runtime = workspace.out, workspace.own_runtime
    has_had_packs = False

    def load() -> Site:
        nonlocal has_had_packs
        if has_had_packs:
            require_built(out)
        with _past_the_gate(workspace, "serve", None, draft, progress):
            preview, brand = workspace.site_preview, workspace.brand
            found = load_site(
                out,
                scoreboard_url,
                runtime,
                preview=preview,
                brand=brand,
                economy=workspace.economy,
                draft=draft,
                collect_url=workspace.collect_url,
            )
            # A server may not be able to write to its workspace.
            found = with_edition(found, workspace, progress, record=False)
            files = found.loaded | intact_files(found, out)
        has_had_packs = bool(built_packs(out)) and read_manifest(out / "textures") is not None
        return Site(files, {})

    def stamp() -> object:
        return site_stamp(out, runtime), list(map(partial(stamps_of, workspace), built_packs(out)))

    return LiveSite(load, stamp)


def export(
    workspace: Workspace, name: str, place: str | os.PathLike[str], draft: bool, progress: Progress
) -> Pack:
    form, folder = form_of(place), workspace.pack_folder(name)
    if form == "folder":
        _refuse_busy_folder(workspace, Path(place))
    with locked(folder, progress):
        if faults := stopping(pack_faults(workspace, [name], progress), "export", draft=draft):
            raise Refusal(faults, "export")
        built = PackFolder(folder)
        # A level file that no build wrote has not passed the gate.
        count = built.manifest.get("levels")
        pack = built.completed(load_built(workspace, name, range(1, count + 1) if count else None))
        hashes = set(built.manifest.get("files", {}).values())
        released = read_released(workspace.released_file(name), hashes)
    write_export(JsonExport(pack, released, draft), Path(place), form, progress)
    return pack


def _refuse_busy_folder(workspace: Workspace, folder: Path) -> None:
    """An export's folder is replaced as a whole, so nothing that is in use may lie within it."""
    for used in (workspace.root, workspace.out, Path.cwd()):
        if used.resolve().is_relative_to(folder.resolve()):
            raise FileError(
                folder, "holds the workspace, its output or this terminal. Name a new folder in it."
            )


@contextmanager
def _past_the_gate(
    workspace: Workspace, way: Way, packs: Collection[str] | None, draft: bool, progress: Progress
) -> Iterator[None]:
    """Within the block, no build replaces a pack that the gate has passed."""
    with ExitStack() as locks:
        for name in built_packs(workspace.out):
            locks.enter_context(locked(workspace.pack_folder(name), progress))
        if faults := stopping(game_faults(workspace, packs, progress), way, draft=draft):
            raise Refusal(faults, way)
        yield

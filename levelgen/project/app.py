"""Writes the games and packs as a Capacitor project. docs/app.md describes it."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import Path

from levelgen.definitions.workspace import Workspace
from levelgen.export import editable_files
from levelgen.export.owned_folder import owned_folder
from levelgen.model.results import AppResult
from levelgen.project.app_icons import icon_files
from levelgen.project.app_settings import app_settings, cautions
from levelgen.project.site import (
    SERVICE_WORKER,
    intact_files,
    load_site,
    refuse_overlap,
    require_packs,
)
from levelgen.project.stale_packs import refuse_banned_in
from levelgen.support.locks import locked
from levelgen.support.package import bundled
from levelgen.support.progress import Progress
from levelgen.support.text_files import compact_json, write_whole

TEMPLATE = Path(__file__).with_name("app_template")
WEB_FOLDER, SETTINGS_FILE, HOST_FILE = "www", "settings.json", "host.js"
LEVELS_A_BUNDLE = 100  # the template's src/files.js reads them, and says why they are bundled


def write_app(
    workspace: Workspace,
    folder: Path,
    packs: Collection[str] | None,
    force: bool,
    progress: Progress,
) -> AppResult:
    """All is read and checked before anything is written."""
    settings = app_settings(workspace)
    refuse_overlap(folder, workspace.out, workspace.own_runtime)
    content = _web_files(workspace, packs, progress)
    project = _template_files() | icon_files(workspace)
    with locked(folder, progress):
        offered = editable_files.claim(folder, force)
        with owned_folder(folder / WEB_FOLDER, force=force, progress=progress) as web:
            web.publish(content, {})
        text = json.dumps(settings, ensure_ascii=False, indent=2)
        write_whole(folder / SETTINGS_FILE, f"{text}\n".encode())
        edits = editable_files.update(folder, project, offered, force)
    for caution in cautions(workspace, settings):
        progress.note(caution)
    own_host = workspace.own_runtime / HOST_FILE
    if own_host.is_file() and not own_host.samefile(bundled("runtime") / HOST_FILE):
        progress.note(f"{own_host}: is for the web. The app's is {folder / 'src' / HOST_FILE}.")
    return AppResult(folder, *edits)


def _web_files(
    workspace: Workspace, packs: Collection[str] | None, progress: Progress
) -> dict[str, bytes]:
    out, scoreboard = workspace.out, workspace.app.get("scoreboard")
    require_packs(out, packs)
    refuse_banned_in(workspace, packs, progress)
    site = load_site(
        out,
        scoreboard and scoreboard.removesuffix("/") + "/",
        workspace.own_runtime,
        preview=False,
        brand=workspace.brand,
        packs=packs,
    )
    # The app brings its own host, and the store updates it.
    left_out = (SERVICE_WORKER, HOST_FILE, "host/")
    runtime = {name: data for name, data in site.loaded.items() if not name.startswith(left_out)}
    return dict(sorted((runtime | _with_levels_bundled(intact_files(site, out))).items()))


def _with_levels_bundled(files: Mapping[str, bytes]) -> dict[str, bytes]:
    others = {}
    bundles: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for name, data in files.items():
        if match := re.fullmatch(r"(.+)/([0-9]+)", name):
            bundle = f"{match[1]}/{int(match[2]) // LEVELS_A_BUNDLE}.json"
            bundles[bundle][match[2]] = data.decode("latin-1")  # a character for each byte
        else:
            others[name] = data
    return others | {name: compact_json(levels).encode() for name, levels in bundles.items()}


def _template_files() -> dict[str, bytes]:
    paths = (path for path in sorted(TEMPLATE.rglob("[!.]*")) if path.is_file())
    files = {path.relative_to(TEMPLATE).as_posix(): path.read_bytes() for path in paths}
    # Under its real name it would apply to levelgen's own repository.
    files[".gitignore"] = files.pop("gitignore")
    files["src/host-types.js"] = (bundled("runtime") / HOST_FILE).read_bytes()
    return files

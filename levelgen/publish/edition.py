"""Numbers each version of a game's content, so that an app can tell a site that is older than it.

A clock would make two builds of one workspace differ. So the workspace keeps a count instead,
which rises whenever the content that goes out is not what went out last.
"""

import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from levelgen.definitions.workspace import SETTINGS_NAME, Workspace
from levelgen.publish.brand import PAGE
from levelgen.publish.site import SERVICE_WORKER, SITE_INDEX, Site, built_packs, index_file
from levelgen.support.errors import FileError
from levelgen.support.owned_folder import read_manifest
from levelgen.support.progress import Progress
from levelgen.support.text_files import MEGABYTE, file_hash, read_text, write_whole
from levelgen.support.toml_files import refuse_newer

RECORD = "levelgen-edition.json"
RECORD_FORMAT = 1
DEFAULT_VERSION = "1.0.0"
# These follow a command's options, so a site and an app of one edition may differ in them.
OPTIONAL_FACTS = ("hash", "scoreboard", "preview", "draft", "packs")
OPTIONAL_FILES = ("packs/", SERVICE_WORKER, PAGE)


def version_code(workspace: Workspace) -> int:
    """The app's version as the one number that the stores compare."""
    major, minor, patch = map(int, workspace.app.get("version", DEFAULT_VERSION).split("."))
    return int((major * 1000 + minor) * 1000 + patch)


def with_edition(site: Site, workspace: Workspace, progress: Progress, *, record: bool) -> Site:
    """The site with its edition in its index, if the workspace has an app that takes content."""
    if "content_url" not in workspace.app:
        return site
    if not workspace.brand.id:
        raise FileError(
            workspace.root / SETTINGS_NAME,
            "app.content_url needs the app's id, which tells the app that the site is its own. "
            'Under [game], add id = "com.example.mywords".',
        )
    index, path = json.loads(site.loaded[SITE_INDEX]), workspace.root / RECORD
    content = _content_hash(index, workspace)
    edition, last_content = _read_record(path) if path.exists() else (0, "")
    if content != last_content:
        edition += 1
        if record:
            _write_record(path, edition, content, progress)
    index["app"] = {
        "id": workspace.brand.id,
        "version": version_code(workspace),
        "edition": edition,
    }
    return replace(site, loaded=site.loaded | {SITE_INDEX: index_file(index)})


def _content_hash(index: Mapping[str, Any], workspace: Workspace) -> str:
    content = {key: value for key, value in index.items() if key not in OPTIONAL_FACTS}
    content["files"] = {
        name: listed
        for name, listed in index["files"].items()
        if not name.startswith(OPTIONAL_FILES)
    }
    content["packs"] = {
        name: (read_manifest(workspace.pack_folder(name)) or {}).get("hash")
        for name in built_packs(workspace.out)
    }
    return file_hash(json.dumps(content, sort_keys=True).encode())


def _read_record(path: Path) -> tuple[int, str]:
    try:
        record = json.loads(read_text(path, MEGABYTE))
    except (ValueError, RecursionError):
        record = None
    if isinstance(record, dict):
        refuse_newer(path, record.get("format"), RECORD_FORMAT)
    match record:
        case {"edition": int(edition), "content": str(content)} if edition > 0:
            return edition, content
    raise FileError(
        path,
        "is damaged, so apps could not tell whether the site is newer than they are. Restore it "
        "from git. After a merge, keep the side with the higher edition.",
    )


def _write_record(path: Path, edition: int, content: str, progress: Progress) -> None:
    record = {"format": RECORD_FORMAT, "edition": edition, "content": content}
    write_whole(path, (json.dumps(record, indent=2) + "\n").encode())
    note = f"{path}: this content is edition {edition}. Commit the file."
    if edition == 1:
        note += " If players already have an app that takes content, restore it from git instead."
    progress.note(note)

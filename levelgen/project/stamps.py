"""Tells quickly whether the files behind a pack have changed."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from levelgen.definitions.workspace import SETTINGS_NAME, Workspace
from levelgen.export.owned_folder import MANIFEST
from levelgen.support.package import edits_folder
from levelgen.support.text_files import file_hash


class Stamps(NamedTuple):
    """`sources` stands for the words, the definitions and the settings."""

    sources: str
    released: str
    built: str
    edits: str
    results: str


def stamps_of(workspace: Workspace, name: str) -> Stamps:
    sources = [
        workspace.root / SETTINGS_NAME,
        workspace.db,
        *edits_folder(workspace.db).rglob("[!.]*.tsv"),
        *workspace.own_definitions.rglob("*.toml"),
        *workspace.own_packs.rglob("*.*"),
    ]
    if workspace.is_named(name):  # it may follow or avoid another pack
        own = (workspace.released_file(name), workspace.level_edits_file(name))
        others = [*workspace.released.rglob("*.txt"), *own[1].parent.glob("*.txt")]
        sources += [path for path in others if path not in own]
        sources += [workspace.pack_folder(code) / MANIFEST for code in workspace.languages()]
    return Stamps(
        _stamp(sorted(sources)),
        _stamp([workspace.released_file(name)]),
        _stamp([workspace.pack_folder(name) / MANIFEST]),
        _stamp([workspace.level_edits_file(name)]),
        _stamp([workspace.results_file(name)]),
    )


def _stamp(paths: Iterable[Path]) -> str:
    found = []
    for path in paths:
        try:
            status = path.stat()
        except OSError:
            continue
        found.append((path, status.st_ino, status.st_mtime_ns, status.st_size))
    return file_hash(ascii(found).encode())

"""What the page can ask about one pack and do to it: read it, undo a step, and play it."""

import json
from dataclasses import replace

from levelgen.editor import views
from levelgen.editor.session import Session
from levelgen.editor.views import Json
from levelgen.model.released import LevelFile
from levelgen.project.draft import Draft
from levelgen.project.playtest import build_missing_art
from levelgen.publish.site import SITE_INDEX, Site, load_site
from levelgen.release.kept import with_edits
from levelgen.support.errors import LevelgenError
from levelgen.support.owned_folder import MANIFEST
from levelgen.support.text_files import compact_json, file_hash


def packs(session: Session) -> Json:
    return {"packs": [{"language": n, "name": session.title(n)} for n in session.pack_names()]}


def content(session: Session, pack: str) -> Json:
    with session.draft(pack) as draft:
        return {"content": views.pack_view(draft), "stamp": "".join(draft.stamps or ())}


def undo(session: Session, pack: str) -> Json:
    return session.change(pack, session.history.undo, "Undone. ")


def redo(session: Session, pack: str) -> Json:
    return session.change(pack, session.history.redo, "Redone. ")


def play(session: Session, pack: str) -> Json:
    """Prepares the game. `outdated` are the levels that it has only in a repaired form."""
    if session.workspace.is_named(pack):
        session.project.build_missing(pack)  # A named pack needs its language's main pack.
    build_missing_art(session.workspace, session.progress)
    with session.draft(pack) as draft:
        outdated = views.outdated_levels(draft)
        session.site = _site(draft, _playable(session, draft, outdated))
        return {"language": draft.inputs.language.code, "outdated": outdated}


def _playable(session: Session, draft: Draft, outdated: list[int]) -> list[LevelFile]:
    """The game cannot load a word that has left the list, so it is repaired away as in an edit."""
    as_edits = replace(draft.edits, levels={number: draft.level(number) for number in outdated})
    return with_edits(draft.inputs, as_edits, draft.files, session.progress).files


def _site(draft: Draft, levels: list[LevelFile]) -> Site:
    """The built site with these levels and today's words.

    The game checks every file against its manifest, and that against the site's index, so both
    get the new hashes.
    """
    workspace = draft.workspace
    site = load_site(
        workspace.out,
        runtime=workspace.own_runtime,
        brand=workspace.brand,
        economy=workspace.economy,
    )
    folder = workspace.pack_folder(draft.name).relative_to(workspace.out).as_posix()
    manifest_name = f"{folder}/{MANIFEST}"
    if manifest_name not in site.loaded:
        raise LevelgenError("This pack is not built yet. Build it, under Changes.")
    manifest, index = (json.loads(site.loaded[name]) for name in (manifest_name, SITE_INDEX))
    files = views.game_files(draft, levels)
    manifest["files"] |= {name: file_hash(data) for name, data in files.items()}
    manifest["levels"] = len(levels)
    loaded = {f"{folder}/{name}": data for name, data in files.items()}
    loaded[manifest_name] = compact_json(manifest).encode()
    index["files"][manifest_name] = file_hash(loaded[manifest_name])
    loaded[SITE_INDEX] = compact_json(index).encode()
    return Site(site.loaded | loaded, site.exported)

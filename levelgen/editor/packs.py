"""What the page can ask about whole packs and do to them: list, build, freeze and play."""

import json

from levelgen.editor import views
from levelgen.editor.session import Session
from levelgen.editor.views import Json, unbuilt_files
from levelgen.model.options import BuildOptions
from levelgen.project.build import Loader
from levelgen.project.build import build as build_pack
from levelgen.project.draft import Draft
from levelgen.project.playtest import build_missing, build_missing_art
from levelgen.project.release import freeze_packs
from levelgen.publish.site import SITE_INDEX, Site, load_site
from levelgen.support.errors import LevelgenError, counted
from levelgen.support.owned_folder import MANIFEST
from levelgen.support.text_files import compact_json, file_hash


def draft_site(draft: Draft) -> Site:
    """The game checks every file against its manifest, and that against the site's index."""
    workspace = draft.workspace
    site = load_site(workspace.out, runtime=workspace.own_runtime, brand=workspace.brand)
    folder = workspace.pack_folder(draft.name).relative_to(workspace.out).as_posix()
    manifest_name = f"{folder}/{MANIFEST}"
    if manifest_name not in site.loaded:
        raise LevelgenError(f"{draft.name}: is not built yet. Build it, under Changes.")
    manifest, index = (json.loads(site.loaded[name]) for name in (manifest_name, SITE_INDEX))
    files = unbuilt_files(draft, manifest)
    manifest["files"] |= {name: file_hash(data) for name, data in files.items()}
    manifest["levels"] = len(draft.files)
    loaded = {f"{folder}/{name}": data for name, data in files.items()}
    loaded[manifest_name] = compact_json(manifest).encode()
    index["files"][manifest_name] = file_hash(loaded[manifest_name])
    loaded[SITE_INDEX] = compact_json(index).encode()
    return Site(site.loaded | loaded, site.exported)


def packs(session: Session) -> Json:
    def title(name: str) -> str:
        try:
            language = session.workspace.definition(name).language
        except LevelgenError:
            return name  # opening the pack shows the error
        return language.name if language.code == name else name

    return {"packs": [{"language": name, "name": title(name)} for name in session.pack_names()]}


def content(session: Session, pack: str) -> Json:
    with session.draft(pack) as draft:
        return {"content": views.pack_view(draft), "stamp": "".join(draft.stamps or ())}


def undo(session: Session, pack: str) -> Json:
    return session.change(pack, session.history.undo, "Undone. ")


def redo(session: Session, pack: str) -> Json:
    return session.change(pack, session.history.redo, "Redone. ")


def changes(session: Session, pack: str) -> Json:
    with session.draft(pack) as draft:
        return views.changes_view(draft)


def build(session: Session, pack: str, whole: bool) -> Json:
    """A pack that was built in part stays as long as it is, unless the `whole` is asked for."""
    with session.draft(pack) as draft:
        count = None if whole else len(draft.files) or None
    session.notes = []
    built = build_pack(Loader(session.workspace, session.progress), pack, BuildOptions(count))
    with session.draft(pack) as draft:  # now, while it knows which built levels are edits
        said = f"Built {counted(len(draft.files), 'level')} into {built.folder}"
    return {"said": said, "notes": [*built.repairs, *session.notes], **session.state(pack)}


def freeze(session: Session, pack: str) -> Json:
    with session.draft(pack):
        frozen = freeze_packs(session.workspace, [pack], session.progress)[pack]
    session.history.clear()
    said = (
        f"{frozen.file}: {counted(frozen.levels, 'level')} released, {frozen.new_levels:,} new and "
        f"{len(frozen.repaired_levels):,} changed"
    )
    return {"said": said, **session.state(pack)}


def play(session: Session, pack: str) -> Json:
    if session.workspace.is_named(pack):
        build_missing(session.workspace, pack, progress=session.progress)  # with its campaign
    build_missing_art(session.workspace, session.progress)
    with session.draft(pack) as draft:
        session.site = draft_site(draft)
        return {"language": draft.inputs.language.code}

"""The games with a draft's levels in place of the built ones, so that an edit plays at once."""

import json

from levelgen.export.owned_folder import MANIFEST
from levelgen.project.draft import Draft
from levelgen.project.editing.views import unbuilt_files
from levelgen.project.site import SITE_INDEX, Site, load_site
from levelgen.support.errors import LevelgenError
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

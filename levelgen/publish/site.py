"""What a site holds: the runtime, the typeface, and what the packs' manifests list."""

import contextlib
import functools
import io
import json
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, fields
from importlib.metadata import version
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from levelgen.definitions.economy import economy_with
from levelgen.definitions.workspace import LANGUAGE_CODE, PACK_NAME
from levelgen.export.pack_folder import PackFolder, pack_folders
from levelgen.model.brand import NO_BRAND, Brand
from levelgen.model.economy import Economy
from levelgen.model.pack import NAMED_PACKS, Listing
from levelgen.publish.brand import PAGE, brand_facts, branded_files
from levelgen.support.errors import LevelgenError, some_of
from levelgen.support.owned_folder import MANIFEST, owned_folder, read_manifest
from levelgen.support.package import bundled, unused_languages
from levelgen.support.progress import SILENT, Progress
from levelgen.support.text_files import file_hash, write_whole
from levelgen.support.typeface import montserrat_file, montserrat_licence


@functools.cache
def typeface_files() -> dict[str, bytes]:
    return {
        "typeface/LICENSE.txt": montserrat_licence().read_bytes(),
        "typeface/montserrat.woff2": _cached_woff2(montserrat_file().read_bytes()),
    }


def _cached_woff2(font: bytes) -> bytes:
    """Compressing takes seconds, so the result is kept in the user's cache, behind its hash."""
    key = file_hash(font + f"{version('fonttools')} {version('brotli')}".encode())
    path = user_cache_path("levelgen") / f"typeface-{key}"
    with contextlib.suppress(OSError):
        checksum, _, cached = path.read_bytes().partition(b"\n")
        if checksum == file_hash(cached).encode():
            return cached
    packed = _woff2(font)
    with contextlib.suppress(LevelgenError):  # a read-only home only costs the time again
        write_whole(path, file_hash(packed).encode() + b"\n" + packed)
    return packed


def _woff2(font: bytes) -> bytes:
    from fontTools.ttLib import woff2

    packed = io.BytesIO()
    woff2.compress(io.BytesIO(font), packed)  # keeps the font's own timestamps
    return packed.getvalue()


# Installed apps read later sites. Raise this for any change that their code would misread.
SITE_FORMAT = 1
SITE_INDEX = "site.json"
SERVICE_WORKER = "sw.js"
HASH_PLACEHOLDER = b"__SITE_HASH__"
# Only here may a studio add files: an unrelated folder named runtime must not be published.
OPEN_FOLDERS = ("text/", "host/")
LISTED_KEYS = ("language", "levels", "hash", *(field.name for field in fields(Listing)))


@dataclass(frozen=True)
class ExportedFile:
    """A file that a manifest lists. There are tens of thousands, so each is read when asked for."""

    folder: Path
    name: str
    listed_hash: str

    def read(self) -> bytes | None:
        """None if it is missing, or if its name or a link leads out of its folder."""
        try:
            path = (self.folder / self.name).resolve()
            return path.read_bytes() if path.is_relative_to(self.folder.resolve()) else None
        except (OSError, ValueError):
            return None


@dataclass(frozen=True)
class Site:
    """Names are URL paths from the site's root."""

    loaded: dict[str, bytes]
    exported: dict[str, ExportedFile]

    def read(self, name: str) -> bytes | None:
        if name in self.loaded:
            return self.loaded[name]
        return self.exported[name].read() if name in self.exported else None


def load_site(
    out: Path,
    scoreboard: str | None = None,
    runtime: Path | None = None,
    *,
    preview: bool = True,
    brand: Brand = NO_BRAND,
    economy: Economy | None = None,
    packs: Collection[str] | None = None,
    draft: bool = False,
    collect_url: str | None = None,
) -> Site:
    """The site for the packs in `out`. `scoreboard` is the URL that the game is to call.

    With `packs`, other named packs are left out.
    """
    loaded = {name: path.read_bytes() for name, path in runtime_files(runtime).items()}
    loaded |= typeface_files() | branded_files(brand, loaded)
    if draft:
        loaded[PAGE] = _marked_as_draft(loaded[PAGE])
    exported: dict[str, ExportedFile] = {}
    languages, named, texture_hashes = [], [], {}
    for folder in _exported_folders(out, packs):
        manifest = read_manifest(folder)
        if manifest is None:
            continue
        prefix = folder.relative_to(out).as_posix()
        loaded[f"{prefix}/{MANIFEST}"] = (folder / MANIFEST).read_bytes()
        listed = _listed_files(folder, manifest)
        exported |= {f"{prefix}/{file.name}": file for file in listed}
        if prefix == "textures":
            texture_hashes = {f"{prefix}/{file.name}": file.listed_hash for file in listed}
        elif folder.parent.name == NAMED_PACKS:
            named.append(
                {"name": folder.name} | {k: manifest[k] for k in LISTED_KEYS if k in manifest}
            )
        else:
            name = manifest.get("name", folder.name)
            languages.append({"code": folder.name, "name": name, "hash": manifest.get("hash")})
    for code in unused_languages(built_languages(out)):
        loaded.pop(f"text/{code}.json", None)
    hashes = {name: file_hash(data) for name, data in loaded.items()} | texture_hashes
    facts: dict[str, Any]
    facts = {"languages": languages, "packs": named, "scoreboard": scoreboard, "preview": preview}
    facts |= brand_facts(brand)
    facts["economy"] = {"usual": economy_with(), "own": economy or {}}
    if collect_url:
        facts["collect"] = collect_url
    if draft:
        facts["draft"] = True
    site_hash = file_hash(json.dumps([facts, hashes], sort_keys=True).encode())
    if SERVICE_WORKER in loaded:
        # Browsers update an installed app only when its worker's bytes change.
        worker = loaded[SERVICE_WORKER].replace(HASH_PLACEHOLDER, site_hash.encode())
        loaded[SERVICE_WORKER], hashes[SERVICE_WORKER] = worker, file_hash(worker)
    files = dict(sorted(hashes.items()))
    index = {"format": SITE_FORMAT, "hash": site_hash, **facts, "files": files}
    loaded[SITE_INDEX] = index_file(index)
    return Site(loaded, exported)


def index_file(index: dict[str, Any]) -> bytes:
    return (json.dumps(index, ensure_ascii=False, indent=1) + "\n").encode()


def _marked_as_draft(page: bytes) -> bytes:
    """Testers see a ribbon, and search engines are asked to stay away."""
    page = page.replace(b"</head>", b'<meta name="robots" content="noindex" /></head>', 1)
    return page.replace(b"</body>", b'<div class="draft-ribbon">Draft</div></body>', 1)


def site_stamp(out: Path, runtime: Path | None = None) -> list[object]:
    """Quick to take, and different once a pack is rebuilt or the runtime is edited."""
    manifests = [folder / MANIFEST for folder in _exported_folders(out)]
    stamp: list[object] = []
    for path in [*runtime_files(runtime).values(), *manifests]:
        try:
            status = path.stat()
        except OSError:
            continue
        stamp.append((path, status.st_ino, status.st_mtime_ns, status.st_size))
    return stamp


def runtime_files(runtime: Path | None = None) -> dict[str, Path]:
    """The shipped runtime's files, and in their place those of a studio's own `runtime` folder."""
    shipped = dict(_visible_files(bundled("runtime")))
    if runtime is None or runtime.resolve() == bundled("runtime").resolve():
        return shipped
    own = {name: runtime / name for name in shipped if (runtime / name).is_file()}
    for folder in OPEN_FOLDERS:
        own |= _visible_files(runtime / folder, folder)
    # The game takes from these whatever keys a studio's own text lacks.
    texts = {
        f"shipped/{name}": shipped[name]
        for name in own
        if name.startswith("text/") and name in shipped
    }
    return shipped | own | texts


def built_languages(out: Path) -> list[str]:
    return [folder.name for folder in _language_folders(out) if read_manifest(folder)]


def built_packs(out: Path) -> list[str]:
    """The languages' own packs, and the named ones."""
    return [folder.name for folder in _exported_folders(out)[1:] if read_manifest(folder)]


def require_built(out: Path) -> None:
    if not built_languages(out):
        raise LevelgenError(f"{out}: holds no pack. Run `levelgen build` first.")
    if not read_manifest(out / "textures"):
        raise LevelgenError(f"{out}: holds no atlases. Run `levelgen build --only art` first.")


def refuse_unsafe_place(private_file: Path, out: Path, runtime: Path | None = None) -> None:
    """A private file that is in use must not be published, nor have its folder swapped."""
    place = private_file.resolve()
    sites = [up for up in place.parents if (up / SITE_INDEX).is_file() and read_manifest(up)]
    for folder in [*_source_folders(out, runtime), *sites]:
        if place.is_relative_to(folder.resolve()):
            raise LevelgenError(
                f"{private_file}: is inside {folder}, which levelgen publishes or replaces. "
                "Choose a file elsewhere."
            )


def _source_folders(out: Path, runtime: Path | None) -> list[Path]:
    runtimes = [bundled("runtime"), *([runtime] if runtime else [])]
    return [*runtimes, out / "data", out / NAMED_PACKS, out / "textures", out / "fonts"]


def write_site(
    out: Path,
    target: Path,
    *,
    scoreboard: str | None = None,
    runtime: Path | None = None,
    preview: bool = False,
    brand: Brand = NO_BRAND,
    economy: Economy | None = None,
    packs: Collection[str] | None = None,
    draft: bool = False,
    collect_url: str | None = None,
    force: bool = False,
    progress: Progress = SILENT,
    finish: Callable[[Site], Site] | None = None,
) -> None:
    """Writes the games and the packs in `out` to `target`, for any static host.

    `finish` may add to the site once it has passed every check.
    """
    refuse_overlap(target, out, runtime)
    require_packs(out, packs)
    site = load_site(
        out,
        scoreboard,
        runtime,
        preview=preview,
        brand=brand,
        economy=economy,
        packs=packs,
        draft=draft,
        collect_url=collect_url,
    )
    exported = intact_files(site, out)
    with owned_folder(target, force=force, progress=progress) as folder:
        if folder.manifest and SITE_INDEX not in folder.manifest["files"]:
            raise LevelgenError(
                f"{target}: holds other levelgen output. Choose a folder of its own for the site."
            )
        files = (finish(site) if finish else site).loaded | exported
        folder.publish(dict(sorted(files.items())), {})


def require_packs(out: Path, packs: Collection[str] | None) -> None:
    """Refuses to publish packs that are not built."""
    require_built(out)
    for name in set(packs or ()).difference(built_packs(out)):
        PackFolder.built(out / NAMED_PACKS / name)


def refuse_overlap(target: Path, out: Path, runtime: Path | None) -> None:
    place = target.resolve()
    for source in _source_folders(out, runtime):
        if place.is_relative_to(source.resolve()) or source.resolve().is_relative_to(place):
            raise LevelgenError(
                f"{target}: overlaps {source}, which levelgen reads or builds. "
                "Choose a folder of its own."
            )


def intact_files(site: Site, out: Path) -> dict[str, bytes]:
    """The game refuses a file that differs from its manifest, so such a site is never written."""
    files, changed = {}, []
    for name, file in site.exported.items():
        data = file.read()
        if data is None or file_hash(data) != file.listed_hash:
            changed.append(name)
        else:
            files[name] = data
    if changed:
        raise LevelgenError(
            f"{out}: {some_of(changed)}: missing, or changed since the build. "
            "Run `levelgen build` again."
        )
    return files


def _listed_files(folder: Path, manifest: dict[str, Any]) -> list[ExportedFile]:
    for name in manifest["files"]:
        if "\\" in name or ":" in name or not {"", ".", ".."}.isdisjoint(name.split("/")):
            raise LevelgenError(
                f"{folder / MANIFEST}: lists {name!r}, which is not a file of that folder. "
                "Run `levelgen build` again."
            )
    return [ExportedFile(folder, name, listed) for name, listed in manifest["files"].items()]


def _exported_folders(out: Path, packs: Collection[str] | None = None) -> list[Path]:
    return [out / "textures", *_language_folders(out), *_named_folders(out, packs)]


def _named_folders(out: Path, packs: Collection[str] | None) -> list[Path]:
    found = (path for path in pack_folders(out / NAMED_PACKS) if PACK_NAME.fullmatch(path.name))
    return [path for path in found if packs is None or path.name in packs]


def _language_folders(out: Path) -> list[Path]:
    return [path for path in pack_folders(out / "data") if LANGUAGE_CODE.fullmatch(path.name)]


def _visible_files(folder: Path, prefix: str = "") -> Iterator[tuple[str, Path]]:
    """Leaves out hidden files and editors' backups."""
    for path in sorted(folder.glob("[!.]*")):
        if path.is_dir():
            yield from _visible_files(path, f"{prefix}{path.name}/")
        elif path.is_file() and not path.name.endswith("~"):
            yield prefix + path.name, path

"""Finds an atlas's source files, and names their regions as libGDX does."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from levelgen.art.atlas.texture_packer import FOLDER_KEYS, PACK_JSON, read_pack_json
from levelgen.art.faults import refuse, try_each
from levelgen.art.specs import AtlasSpec, SourceRoot
from levelgen.export.atlas import NO_INDEX, Insets, is_region_name
from levelgen.support.errors import LevelgenError
from levelgen.support.progress import Progress
from levelgen.support.text_files import MEGABYTE

MAX_SPRITES = 10_000  # about a minute of work; more is most likely the wrong folder
MAX_IMAGE_BYTES = 64 * MEGABYTE  # a whole 4096 page with no compression
MAX_INDEX = 2**31 - 1  # a Java int
IMAGE_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}
SUFFIXES = (*IMAGE_FORMATS, ".svg")
# Pictures that somebody may expect to find in the atlas, so leaving them out deserves a word.
OTHER_PICTURES = (".avif", ".bmp", ".gif", ".heic", ".jfif", ".svgz", ".tga", ".tif", ".tiff")
ACCEPTED = "PNG, JPEG, WebP or SVG"
PROJECT_SUFFIX = ".tpproj"


@dataclass(frozen=True)
class Source:
    path: Path
    name: str
    index: int
    has_guides: bool  # a .9.png
    split: Insets | None  # from a TexturePacker project
    pad: Insets | None

    @property
    def is_svg(self) -> bool:
        return self.path.suffix.lower() == ".svg"


@dataclass(frozen=True)
class _FolderRules:
    """What a pack.json says of its folder and of those below it."""

    use_indexes: bool = True
    flatten: bool = False
    ignore: bool = False


class _Picture(NamedTuple):
    path: Path
    root: SourceRoot
    rules: _FolderRules


def find_sources(spec: AtlasSpec, progress: Progress) -> list[Source]:
    """Lists the sources by region name and index, whatever order the file system gives."""
    distinct: dict[_Picture, None] = {}
    for picture in (found for root in spec.sources for found in _pictures(root, spec, progress)):
        distinct[picture] = None
        if len(distinct) > MAX_SPRITES:
            raise LevelgenError(
                f"{spec.origin}: has more than {MAX_SPRITES:,} sprites. "
                "Split it into several atlases."
            )
    if not distinct:
        raise LevelgenError(f"{spec.origin}: has no sprites. Add {ACCEPTED} files.")
    # A project lists a file of one of its folders again to give it a name or a nine-patch.
    described = {root.path for root in spec.sources if root.region or root.split}
    found = [p for p in distinct if p.path not in described or p.path == p.root.path]
    sources = list(dict.fromkeys(try_each(lambda picture: _named(picture, spec), found)))
    first: dict[tuple[str, int], Source] = {}
    refuse(
        f"{source.path}: gives the same region, {source.name!r}, as {other.path}. Rename one."
        for source in sources
        if (other := first.setdefault((source.name, source.index), source)) is not source
    )
    return [first[key] for key in sorted(first)]


def _pictures(root: SourceRoot, spec: AtlasSpec, progress: Progress) -> Iterator[_Picture]:
    def walk(folder: Path, rules: _FolderRules, above: frozenset[Path]) -> Iterator[_Picture]:
        real = folder.resolve()
        if real in above:  # a link that leads back up
            return
        if (folder / PACK_JSON).is_file():
            rules = _folder_rules(folder / PACK_JSON, rules, spec, progress)
        for path in sorted(folder.iterdir()):
            ending = path.suffix.lower()
            if path.name.startswith(".") or path.name == "__MACOSX":
                continue
            if spec.left_out and path.resolve() in spec.left_out:
                continue
            if path.is_dir():
                yield from walk(path, rules, above | {real}) if root.recursive else ()
            elif rules.ignore:
                continue
            elif ending in SUFFIXES:
                yield _Picture(path, root, rules)
            elif ending in OTHER_PICTURES:
                progress.note(f"{path}: left out. Save it as {ACCEPTED} to pack it.")
            elif ending == PROJECT_SUFFIX and path.resolve() != spec.origin.resolve():
                progress.note(f"{path}: not read. To pack its atlases, run `levelgen atlas` on it.")

    if root.path.is_dir():
        yield from walk(root.path, _FolderRules(), frozenset())
    elif root.path.suffix.lower() not in SUFFIXES:
        raise LevelgenError(f"{root.path}: is not a folder, nor a {ACCEPTED} file.")
    elif root.path.resolve() not in spec.left_out:
        yield _Picture(root.path, root, _FolderRules())


def _folder_rules(
    pack_json: Path, inherited: _FolderRules, spec: AtlasSpec, progress: Progress
) -> _FolderRules:
    settings = read_pack_json(pack_json)
    in_force = read_pack_json(spec.pack_json).values if spec.pack_json else {}
    for key, value in settings.values.items():
        if key not in FOLDER_KEYS and value != in_force.get(key):
            instead = f"the whole atlas takes its settings from {spec.pack_json or spec.origin}"
            progress.note(settings.not_honoured(key, instead))
    return _FolderRules(
        settings.switch("useIndexes", inherited.use_indexes),
        settings.switch("flattenPaths", inherited.flatten),
        settings.switch("ignore", inherited.ignore),
    )


def _named(picture: _Picture, spec: AtlasSpec) -> Source:
    path, root, rules = picture
    if not path.is_file():
        raise LevelgenError(f"{path}: is a broken link, or is not a regular file.")
    has_guides = path.stem.endswith(".9")
    if has_guides and path.suffix.lower() != ".png":
        raise LevelgenError(
            f"{path}: only a PNG has a guide border. Save it as .9.png, or drop the .9 "
            "(an SVG gives its insets in data-split)."
        )
    name, index = path.stem.removesuffix(".9"), NO_INDEX
    if path == root.path:
        name = root.region or name
    else:
        flatten = rules.flatten if root.flatten is None else root.flatten
        folders = () if flatten else path.parent.relative_to(root.path).parts
        name = root.prefix + "/".join([*folders, name])
    use_indexes = rules.use_indexes if spec.use_indexes is None else spec.use_indexes
    if use_indexes and (numbered := re.fullmatch(r"(.*[^/])_([0-9]+)", name)):
        name, index = numbered[1], int(numbered[2])
    if not is_region_name(name):
        raise LevelgenError(
            f"{path}: {name!r} cannot name a region. Rename the file: libGDX needs ASCII, "
            "with no colon and no space at either end."
        )
    if index > MAX_INDEX:
        raise LevelgenError(
            f"{path}: the number after _ is the region's index, and {MAX_INDEX:,} is the most. "
            "Rename the file, or set use_indexes = false."
        )
    split, pad = (root.split, root.pad) if path == root.path else (None, None)
    return Source(path, name, index, has_guides, split, pad)

"""Finds an atlas's source files, and names their regions as libGDX does."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from levelgen.art.atlas.libgdx_json import Value
from levelgen.art.atlas.texture_packer import (
    FOLDER_KEYS,
    PACK_JSON,
    Settings,
    read_pack_json,
    translate,
)
from levelgen.art.faults import refuse, try_each
from levelgen.art.specs import PROJECT_SUFFIX, AtlasSpec, Packing, SourceRoot, take_packing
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


@dataclass(frozen=True)
class Source:
    path: Path
    name: str
    index: int
    full_name: str  # This is the name before its index was split off.
    has_guides: bool  # a .9.png
    split: Insets | None  # from a TexturePacker project
    pad: Insets | None
    packing: Packing

    @property
    def is_svg(self) -> bool:
        return self.path.suffix.lower() == ".svg"


@dataclass(frozen=True)
class _FolderRules:
    """What holds for a folder and for those below it, once each pack.json above has had its say."""

    packing: Packing
    settings: Mapping[str, Value] = field(default_factory=dict, compare=False)
    use_indexes: bool = True
    flatten: bool = False
    ignore: bool = False


class _Picture(NamedTuple):
    path: Path
    root: SourceRoot
    rules: _FolderRules


def find_sources(spec: AtlasSpec, progress: Progress) -> list[Source]:
    """Lists the sources by region name and index, whatever order the file system gives."""
    pictures = _distinct_pictures(spec, progress)
    # A project lists a file of one of its folders again to give it a name or a nine-patch.
    described = {root.path for root in spec.sources if root.region or root.split}
    pictures = [p for p in pictures if p.path not in described or p.path == p.root.path]
    if spec.is_from_project:
        # Its own program takes the folders first and the single files last.
        pictures.sort(key=lambda picture: picture.path == picture.root.path)
    sources = try_each(lambda picture: _named(picture, spec), pictures)
    return _one_for_each_region(sources, spec, progress)


def _distinct_pictures(spec: AtlasSpec, progress: Progress) -> list[_Picture]:
    settings = read_pack_json(spec.pack_json).values if spec.pack_json else {}
    rules = _FolderRules(spec.packing, settings)
    distinct: dict[_Picture, None] = {}
    for root in spec.sources:
        for picture in _pictures(root, rules, spec, progress):
            distinct[picture] = None
            if len(distinct) > MAX_SPRITES:
                raise LevelgenError(
                    f"{spec.origin}: has more than {MAX_SPRITES:,} sprites. "
                    "Split it into several atlases."
                )
    if not distinct:
        raise LevelgenError(f"{spec.origin}: has no sprites. Add {ACCEPTED} files.")
    return list(distinct)


def _one_for_each_region(
    sources: list[Source], spec: AtlasSpec, progress: Progress
) -> list[Source]:
    """Two files may not give one region. In a project the later one wins, as in its own program."""
    by_region: dict[tuple[str, int], Source] = {}
    faults = []
    for source in sources:
        other = by_region.get((source.name, source.index), source)
        by_region[source.name, source.index] = source
        if other.path == source.path:
            continue
        clash = f"{source.path}: gives the same region, {source.name!r}, as {other.path}"
        if spec.is_from_project and other.full_name == source.full_name:
            progress.note(f"{clash}, and takes its place.")
        else:
            faults.append(f"{clash}. Rename one.")
    if "json" in spec.formats:
        frames = Counter(source.full_name for source in by_region.values())
        faults += [
            f"{spec.origin}: two sprites give the frame {name!r}. Rename one."
            for name, count in frames.items()
            if count > 1
        ]
    refuse(faults)
    return [by_region[key] for key in sorted(by_region)]


def _pictures(
    root: SourceRoot, rules: _FolderRules, spec: AtlasSpec, progress: Progress
) -> Iterator[_Picture]:
    def walk(folder: Path, rules: _FolderRules, above: frozenset[Path]) -> Iterator[_Picture]:
        real = folder.resolve()
        if real in above:  # A link has led back up.
            return
        if (folder / PACK_JSON).is_file():
            rules = _folder_rules(folder / PACK_JSON, rules, spec, progress)
        # Windows sorts paths without regard to case, and every system must give the same order.
        for path in sorted(folder.iterdir(), key=lambda path: path.name):
            ending = path.suffix.lower()
            if path.name.startswith(".") or path.name == "__MACOSX":
                continue
            if spec.left_out and path.resolve() in spec.left_out:
                continue
            if path.is_dir():
                if root.recursive:
                    yield from walk(path, rules, above | {real})
            elif rules.ignore:
                continue
            elif ending in SUFFIXES:
                yield _Picture(path, root, rules)
            elif ending in OTHER_PICTURES:
                progress.note(f"{path}: left out. Save it as {ACCEPTED} to pack it.")
            elif ending == PROJECT_SUFFIX and path.resolve() != spec.origin.resolve():
                progress.note(f"{path}: not read. To pack its atlases, run `levelgen atlas` on it.")

    if root.path.is_dir():
        yield from walk(root.path, rules, frozenset())
    elif root.path.suffix.lower() not in SUFFIXES:
        raise LevelgenError(f"{root.path}: is not a folder, nor a {ACCEPTED} file.")
    elif root.path.resolve() not in spec.left_out:
        yield _Picture(root.path, root, rules)


def _folder_rules(
    pack_json: Path, inherited: _FolderRules, spec: AtlasSpec, progress: Progress
) -> _FolderRules:
    """Lays a folder's pack.json over the settings from above, as TexturePacker does."""
    own = read_pack_json(pack_json)
    rules = replace(
        inherited,
        use_indexes=own.switch("useIndexes", inherited.use_indexes),
        flatten=own.switch("flattenPaths", inherited.flatten),
        ignore=own.switch("ignore", inherited.ignore),
    )
    changed = {
        key: value
        for key, value in own.values.items()
        if key not in FOLDER_KEYS and value != inherited.settings.get(key)
    }
    for key in list(changed):
        if spec.is_from_project or key in ("scale", "scaleSuffix"):
            instead = f"the whole atlas takes that from {spec.pack_json or spec.origin}"
            progress.note(own.not_honoured(key, instead))
            del changed[key]
    if not changed:
        return rules

    merged = Settings({**inherited.settings, **changed}, own.place)
    fields, notes = translate(merged, [pack_json.parent])
    _, given_above = translate(Settings(dict(inherited.settings), own.place), [pack_json.parent])
    for note in notes:
        if note not in given_above:
            progress.note(note)
    packing = take_packing({**fields, **spec.own_settings}, spec.origin)
    return replace(rules, packing=packing, settings=merged.values)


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
    full_name = name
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
    return Source(path, name, index, full_name, has_guides, split, pad, rules.packing)

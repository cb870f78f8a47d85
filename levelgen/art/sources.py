"""Finds an atlas's source files, and names their regions as libGDX does."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from levelgen.art.faults import refuse, try_each
from levelgen.art.specs import AtlasSpec
from levelgen.export.atlas import NO_INDEX, is_region_name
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
    has_guides: bool  # a .9.png

    @property
    def is_svg(self) -> bool:
        return self.path.suffix.lower() == ".svg"


def find_sources(spec: AtlasSpec, progress: Progress) -> list[Source]:
    """Lists the sources by region name and index, whatever order the file system gives."""
    pictures = (found for root in spec.sources for found in _pictures(root, progress))
    found = list(dict.fromkeys(islice(pictures, MAX_SPRITES + 1)))
    if not found:
        raise LevelgenError(f"{spec.origin}: has no sprites. Add {ACCEPTED} files.")
    if len(found) > MAX_SPRITES:
        raise LevelgenError(
            f"{spec.origin}: has more than {MAX_SPRITES:,} sprites. Split it into several atlases."
        )
    sources = try_each(lambda picture: _named(*picture), found)
    first: dict[tuple[str, int], Source] = {}
    refuse(
        f"{source.path}: gives the same region, {source.name!r}, as {other.path}. Rename one."
        for source in sources
        if (other := first.setdefault((source.name, source.index), source)) is not source
    )
    return [first[key] for key in sorted(first)]


def _pictures(root: Path, progress: Progress) -> Iterator[tuple[Path, str]]:
    """Each picture, with its path below `root`."""
    if not root.is_dir():
        if root.suffix.lower() not in SUFFIXES:
            raise LevelgenError(f"{root}: is not a folder, nor a {ACCEPTED} file.")
        yield root, root.name
        return
    for path in _files_below(root, frozenset()):
        if path.suffix.lower() in SUFFIXES:
            yield path, path.relative_to(root).as_posix()
        elif path.suffix.lower() in OTHER_PICTURES:
            progress.note(f"{path}: left out. Save it as {ACCEPTED} to pack it.")


def _files_below(folder: Path, above: frozenset[Path]) -> Iterator[Path]:
    real = folder.resolve()
    if real in above:  # a link that leads back up
        return
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.name == "__MACOSX":
            continue
        if path.is_dir():
            yield from _files_below(path, above | {real})
        else:
            yield path


def _named(path: Path, relative: str) -> Source:
    if not path.is_file():
        raise LevelgenError(f"{path}: is a broken link, or is not a regular file.")
    name, index = relative.rpartition(".")[0], NO_INDEX
    has_guides = name.endswith(".9")
    if has_guides and path.suffix.lower() != ".png":
        raise LevelgenError(
            f"{path}: only a PNG has a guide border. Save it as .9.png, or drop the .9 "
            "(an SVG gives its insets in data-split)."
        )
    name = name.removesuffix(".9")
    if numbered := re.fullmatch(r"(.*[^/])_([0-9]+)", name):
        name, index = numbered[1], int(numbered[2])
    if not is_region_name(name):
        raise LevelgenError(
            f"{path}: {name!r} cannot name a region. Rename the file: libGDX needs ASCII, "
            "with no colon and no space at either end."
        )
    if index > MAX_INDEX:
        raise LevelgenError(
            f"{path}: the number after _ is the region's index, and {MAX_INDEX:,} is the most. "
            "Rename the file."
        )
    return Source(path, name, index, has_guides)

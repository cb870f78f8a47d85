"""Finds the faults of exported atlases and fonts, whichever tool made them."""

import codecs
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from levelgen.art.images import Size, intact_size
from levelgen.export.atlas import NO_INDEX, SCALES, Region, is_region_name, read_atlas
from levelgen.export.bitmap_font import FALLBACK_ID, KERNING_RANGE, MAX_ID, SPACE_ID, read_font
from levelgen.model.fault import Fault, FaultKind
from levelgen.support.errors import LevelgenError, some_of
from levelgen.support.owned_folder import MANIFEST, changed_files, read_manifest
from levelgen.support.text_files import MEGABYTE, decode, read_bytes

MAX_TEXT_BYTES = 16 * MEGABYTE  # several times the text of our largest atlas
MAX_FILE_BYTES = 512 * MEGABYTE  # twice our largest page with no compression
MOST_OVERLAPS = 20  # a scrambled page has them by the million

Names = set[str]  # what one file offers a game: its regions, or its characters


class _Area(NamedTuple):
    x: int
    y: int
    width: int
    height: int


def art_faults(root: Path) -> list[Fault]:
    """The faults in `root`'s textures/ and fonts/, and in atlases and fonts that lie in `root`."""
    faults: list[Fault] = []
    fonts: dict[Path, Names] = {}
    for folder, pattern in ((root, "*"), (root / "textures", "**/*"), (root / "fonts", "**/*")):
        atlases = _check_files(folder.glob(f"{pattern}.atlas"), _check_atlas, faults)
        found = _check_files(folder.glob(f"{pattern}.fnt"), _check_font, faults)
        faults += [*_scale_faults(atlases), *_scale_faults(found), *_manifest_faults(folder)]
        fonts |= found
    return [*faults, *_alphabet_faults(root, fonts)]


def _check_files(
    paths: Iterable[Path], check: Callable[[Path, list[str]], Names], faults: list[Fault]
) -> dict[Path, Names]:
    offered = {}
    for path in sorted(path for path in paths if path.is_file() and path.name[0] != "."):
        messages: list[str] = []
        try:
            offered[path] = check(path, messages)
        except LevelgenError as error:
            faults.append(Fault.of(_kind(path), path, error))
        faults += [Fault(_kind(path), path, message) for message in messages]
    return offered


def _kind(path: Path) -> FaultKind:
    return "font" if path.suffix == ".fnt" else "atlas"


def _text(path: Path) -> str:
    data = read_bytes(path, MAX_TEXT_BYTES)
    if data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise LevelgenError("starts with a byte-order mark. Save it as UTF-8 without one.")
    if b"\0" in data:
        raise LevelgenError("is not UTF-8 text. Export it in the text format.")
    return decode(data, str(path), "latin-1")


def _check_atlas(path: Path, faults: list[str]) -> Names:
    pages = read_atlas(_text(path), path)
    for page in pages:
        size = _page_size(path, page.file, faults)
        if size and page.size and size != page.size:
            faults.append(f"{page.file} is {_shown(size)}, and is listed as {_shown(page.size)}.")
        areas = []
        for region in page.regions:
            faults += [f"{_label(region)} {fault}." for fault in _region_faults(region)]
            stored = region.size[::-1] if region.rotate else region.size
            areas.append((_Area(*region.xy, *stored), _label(region)))
        faults += _place_faults(areas, page.file, size or page.size)
    names = Counter(_label(region) for page in pages for region in page.regions)
    faults += [f"{name} is listed {count} times." for name, count in names.items() if count > 1]
    if not names:
        faults.append("has no regions.")
    return set(names)


def _label(region: Region) -> str:
    return f"region {region.name!r}" + (f" {region.index}" if region.index != NO_INDEX else "")


def _region_faults(region: Region) -> Iterator[str]:
    if not is_region_name(region.name):
        yield "has a name that is not plain ASCII"
    if min(region.size) < 1:
        yield f"has the size {_shown(region.size)}"
    sides = zip(region.offset, region.size, region.orig, strict=True)
    # libGDX takes an orig of 0, 0 to mean untrimmed.
    if any(region.orig) and not all(0 <= offset <= orig - size for offset, size, orig in sides):
        yield "has an offset and a size that do not fit its orig"
    if split := region.split:
        width, height = region.size
        if min(split) < 0 or split.left + split.right > width or split.top + split.bottom > height:
            yield f"has a split that does not fit its {_shown(region.size)}"
        if region.rotate or any(region.offset) or region.orig not in (region.size, (0, 0)):
            yield "is a nine-patch, and is rotated or trimmed"


def _check_font(path: Path, faults: list[str]) -> Names:
    font = read_font(_text(path), path)
    if font.page_count != len(font.pages):
        faults.append(f"says pages={font.page_count}, and lists {len(font.pages)}.")
    for number, file in enumerate(font.pages):
        areas = [(_Area(*char[1:5]), _glyph(char.id)) for char in font.chars if char.page == number]
        size = _skin_page_size(path, number, faults) or _page_size(path, file, faults)
        faults += _place_faults(areas, file, size)
    for char in font.chars:
        if char.page not in range(len(font.pages)):
            faults.append(f"{_glyph(char.id)} is on page {char.page}, which is not listed.")
        if char.id > MAX_ID:
            faults.append(f"{_glyph(char.id)} has an id above {MAX_ID}.")
    ids = Counter(max(char.id, FALLBACK_ID) for char in font.chars)  # libGDX reads -1 as 0
    faults += [f"{_glyph(id_)} is listed {count} times." for id_, count in ids.items() if count > 1]
    if SPACE_ID not in ids:
        faults.append(f"has no space (id {SPACE_ID}).")
    faults += [
        f"the kerning of {first} and {second} is {amount}, and libGDX holds -128 to 127."
        for first, second, amount in font.kernings
        if amount not in KERNING_RANGE
    ]
    return set(map(_glyph, ids.keys() - {FALLBACK_ID}))  # a game runs well without glyph 0


def _skin_page_size(font: Path, page: int, faults: list[str]) -> Size | None:
    """A Scene2D skin takes a font's page from its atlas, where a region has the font's name.

    The skin's atlas and its .json lie together, beside the font or in the folder above it.
    """
    indexes = (page, NO_INDEX) if page == 0 else (page,)
    for atlas in sorted([*font.parent.glob("*.atlas"), *font.parent.parent.glob("*.atlas")]):
        if atlas.parent != font.parent and not atlas.with_suffix(".json").is_file():
            continue
        try:
            regions = [r for sheet in read_atlas(_text(atlas), atlas) for r in sheet.regions]
        except LevelgenError:
            continue  # The check of the atlas reports this.
        for region in regions:
            if region.name == font.stem and region.index in indexes:
                if region.rotate:
                    faults.append(f"its page is a rotated region of {atlas.name}.")
                return region.orig if any(region.orig) else region.size
    return None


def _glyph(code: int) -> str:
    printable = 0 <= code <= MAX_ID and chr(code).isprintable()
    return f"glyph {code} {chr(code)!r}" if printable else f"glyph {code}"


def _page_size(owner: Path, file: str, faults: list[str]) -> Size | None:
    path = owner.parent / file
    try:
        # Compared by name, since a phone tells the cases apart where a laptop may not.
        if not (path.is_file() and any(other.name == path.name for other in path.parent.iterdir())):
            raise LevelgenError(f"its page {file} is missing.")
        return intact_size(path, MAX_FILE_BYTES)
    except LevelgenError as error:
        faults.append(str(error))
    except OSError as error:
        faults.append(f"its page {file[:80]} cannot be read: {error.strerror}.")
    return None


def _place_faults(areas: list[tuple[_Area, str]], page: str, size: Size | None) -> Iterator[str]:
    for area, label in areas:
        corner = area.x + area.width, area.y + area.height
        if size and (min(area) < 0 or corner[0] > size[0] or corner[1] > size[1]):
            yield f"{label} is not inside the {_shown(size)} page {page}."
    # Names with exactly the same area share one picture.
    distinct = {area: label for area, label in reversed(areas) if min(area[2:]) > 0}
    for one, other in islice(_overlaps(sorted(distinct)), MOST_OVERLAPS):
        yield f"{distinct[one]} and {distinct[other]} overlap on {page}."


def _overlaps(from_the_left: list[_Area]) -> Iterator[tuple[_Area, _Area]]:
    reaching: list[_Area] = []
    for area in from_the_left:
        reaching = [other for other in reaching if other.x + other.width > area.x]
        for other in reaching:
            if other.y < area.y + area.height and area.y < other.y + other.height:
                yield other, area
        reaching.append(area)


def _scale_faults(offered: dict[Path, Names]) -> Iterator[Fault]:
    families: dict[Path, list[Path]] = {}
    for path in offered:
        name, _, scale = path.stem.rpartition("_")
        if scale in SCALES:
            families.setdefault(path.parent / name, []).append(path)
    for paths in families.values():
        everything = set().union(*(offered[path] for path in paths))
        for path in paths:
            if lacking := sorted(everything - offered[path]):
                yield Fault(_kind(path), path, f"lacks what another scale has: {some_of(lacking)}.")


def _manifest_faults(folder: Path) -> Iterator[Fault]:
    try:
        manifest = read_manifest(folder) or {}
        if "contents" not in manifest:  # not a folder of our art
            return
        for name in changed_files(folder, manifest, MAX_FILE_BYTES):
            if not (folder / name).is_file():
                yield Fault("manifest", folder / name, "is in the manifest, and is missing.")
            else:
                yield Fault("manifest", folder / name, "has changed since it was built.")
    except LevelgenError as error:
        yield Fault.of("manifest", folder / MANIFEST, error)


def _alphabet_faults(root: Path, fonts: dict[Path, Names]) -> Iterator[Fault]:
    """One font may be for digits alone, but some font must be able to draw each language."""
    if not fonts:
        return
    for folder in sorted(root.glob("data/*/")):
        try:
            letters = str((read_manifest(folder) or {})["alphabet"]["upper"])
        except (LevelgenError, KeyError, TypeError):
            continue  # another tool's, or a fault that the check of its levels reports
        gaps = ([c for c in letters if _glyph(ord(c)) not in names] for names in fonts.values())
        if lacking := min(gaps, key=len):
            yield Fault(
                "font",
                root / "fonts",
                f"no font has all the letters of {folder.name}; the nearest "
                f"lacks {some_of(lacking)}. Run `levelgen atlas`.",
            )


def _shown(size: Size) -> str:
    return f"{size[0]}x{size[1]}"

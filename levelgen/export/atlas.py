"""The atlas text of libGDX 1.9.11. Its reader goes by position: keep the order, add no field."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

# A game picks sd, hd or hdr for a screen up to 480, up to 1024, or over 1024 pixels high.
SCALES = {"sd": 0.25, "hd": 0.5, "hdr": 1.0}
NO_INDEX = -1


class Insets(NamedTuple):
    left: int
    right: int
    top: int
    bottom: int


@dataclass(frozen=True)
class Region:
    name: str
    rotate: bool  # stored 90 degrees counter-clockwise
    xy: tuple[int, int]  # from the page's top left
    size: tuple[int, int]  # trimmed, before rotation
    split: Insets | None
    pad: Insets | None
    orig: tuple[int, int]
    offset: tuple[int, int]  # trimmed from the left and from the bottom
    index: int


@dataclass(frozen=True)
class AtlasPage:
    file: str
    size: tuple[int, int] | None  # older packers leave it out
    filter: str
    regions: list[Region]


def is_region_name(name: str) -> bool:
    plain = name.isascii() and name.isprintable() and ":" not in name
    return plain and name != "" and name == name.strip()


def atlas_text(pages: Iterable[AtlasPage]) -> str:
    return "".join(f"{line}\n" for page in pages for line in _page_lines(page))


def _page_lines(page: AtlasPage) -> Iterator[str]:
    yield from ("", page.file)
    if page.size:
        yield f"size: {page.size[0]},{page.size[1]}"
    yield from ("format: RGBA8888", f"filter: {page.filter}", "repeat: none")
    for region in page.regions:
        yield region.name
        yield f"  rotate: {str(region.rotate).lower()}"
        for key in ("xy", "size", "split", "pad", "orig", "offset"):
            if numbers := getattr(region, key):
                yield f"  {key}: {', '.join(map(str, numbers))}"
        yield f"  index: {region.index}"

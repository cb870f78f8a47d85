"""Writes and reads an atlas in the text format of libGDX 1.9.11.

That version finds each field by its position, so the order is fixed and no field may be added.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from levelgen.support.errors import FileError, LevelgenError, counted

# A game picks sd, hd or hdr for a screen up to 480, up to 1024, or over 1024 pixels high.
SCALES = {"sd": 0.25, "hd": 0.5, "hdr": 1.0}
NO_INDEX = -1
MAG_FILTERS = ("Nearest", "Linear")
MIN_FILTERS = (
    *MAG_FILTERS,
    "MipMap",
    "MipMapNearestNearest",
    "MipMapNearestLinear",
    "MipMapLinearNearest",
    "MipMapLinearLinear",
)

_FILTER = f"({'|'.join(MIN_FILTERS)})"
_FORMAT = "Alpha|Intensity|LuminanceAlpha|RGB565|RGBA4444|RGB888|RGBA8888"
_NUMBER = "[-+]?[0-9]{1,10}"
_NEWER_FIELDS = ("pma", "bounds", "offsets", "scale")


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
    full_name: str = ""  # This keeps the index as the file spells it: coin_03. Only JSON has it.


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


def read_atlas(text: str, file: Path) -> list[AtlasPage]:
    """Raises LevelgenError, naming the line, at the first thing that the game cannot read."""
    lines = _Lines(text, file)
    pages: list[AtlasPage] = []
    page = None
    while not lines.at_end():
        if not lines.peek():
            lines.take()
            page = None
        elif page is None:
            page = _page(lines)
            pages.append(page)
        else:
            page.regions.append(_region(lines))
    return pages


class _Lines:
    """Hands out an atlas's lines one by one, and refuses any that is not the one expected."""

    def __init__(self, text: str, file: Path) -> None:
        self._file = file
        self._lines = [line.strip() for line in text.removesuffix("\n").split("\n")]
        self._next = 0

    def at_end(self) -> bool:
        return self._next >= len(self._lines)

    def peek(self) -> str:
        return "" if self.at_end() else self._lines[self._next]

    def take(self) -> str:
        line = self.peek()
        self._next += 1
        return line

    def next_is(self, key: str) -> bool:
        return self.peek().partition(":")[0].strip() == key

    def name(self) -> str:
        if ":" in self.peek():
            raise self._fault("a name, with no colon,")
        return self.take()

    def value(self, key: str, pattern: str, expected: str) -> str:
        value = self.peek().partition(":")[2].strip()
        if not (self.next_is(key) and re.fullmatch(pattern, value)):
            raise self._fault(f"`{key}:` with {expected}")
        self.take()
        return value

    def numbers(self, key: str, count: int) -> list[int]:
        pattern = r"\s*,\s*".join([_NUMBER] * count)
        expected = counted(count, "whole number")
        return [int(part) for part in self.value(key, pattern, expected).split(",")]

    def pair(self, key: str) -> tuple[int, int]:
        first, second = self.numbers(key, 2)
        return first, second

    def _fault(self, expected: str) -> LevelgenError:
        found = "the end of the file" if self.at_end() else repr(self.peek()[:60])
        newer = any(map(self.next_is, _NEWER_FIELDS))
        advice = " Export the atlas in the legacy format." if newer else ""
        return FileError(
            self._file,
            f"libGDX 1.9.11 expects {expected} and finds {found}.{advice}",
            f"line {self._next + 1}",
        )


def _page(lines: _Lines) -> AtlasPage:
    file = lines.name()
    size = lines.pair("size") if lines.next_is("size") else None
    lines.value("format", _FORMAT, "a format such as RGBA8888")
    filters = lines.value("filter", rf"{_FILTER}\s*,\s*{_FILTER}", "two filters")
    lines.value("repeat", "none|x|y|xy", "none, x, y or xy")
    return AtlasPage(file, None if size == (0, 0) else size, filters, [])


def _region(lines: _Lines) -> Region:
    name = lines.name()
    rotate = lines.value("rotate", "(?i)true|false|0|90", "true or false").lower() in ("true", "90")
    xy, size = lines.pair("xy"), lines.pair("size")
    split = Insets(*lines.numbers("split", 4)) if lines.next_is("split") else None
    pad = Insets(*lines.numbers("pad", 4)) if split and lines.next_is("pad") else None
    orig, offset = lines.pair("orig"), lines.pair("offset")
    return Region(name, rotate, xy, size, split, pad, orig, offset, lines.numbers("index", 1)[0])

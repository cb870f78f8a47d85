"""Reads atlas text as libGDX 1.9.11 does: by position, so a field out of place is a fault."""

import re

from levelgen.errors import LevelgenError, counted
from levelgen.export.atlas import AtlasPage, Insets, Region

_MIPMAPS = ("", "NearestNearest", "LinearNearest", "NearestLinear", "LinearLinear")
_FILTER = f"(Nearest|Linear|MipMap({'|'.join(_MIPMAPS)}))"
_FORMAT = "Alpha|Intensity|LuminanceAlpha|RGB565|RGBA4444|RGB888|RGBA8888"
_NUMBER = "[-+]?[0-9]{1,10}"
_NEWER_FIELDS = ("pma", "bounds", "offsets", "scale")


def read_atlas(text: str) -> list[AtlasPage]:
    """Raises LevelgenError, naming the line, at the first thing that the game cannot read."""
    lines = _Lines(text)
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
    def __init__(self, text: str) -> None:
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
        return LevelgenError(
            f"line {self._next + 1}: libGDX 1.9.11 expects {expected} and finds {found}.{advice}"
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

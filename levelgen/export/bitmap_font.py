"""Writes a bitmap font in BMFont's text and XML forms, and reads the text as libGDX does.

libGDX finds the fields of a line by their position, so they must keep the standard order.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from levelgen.support.errors import FileError, LevelgenError

FALLBACK_ID = 0
SPACE_ID = 32
MAX_ID = 0xFFFF
KERNING_RANGE = range(-128, 128)  # libGDX keeps an amount in one byte

# Which kinds of line may come after each. Hiero and libGDX's own writer may end with `metrics`.
_FOLLOWERS = {
    "": ("info",),
    "info": ("common",),
    "common": ("page",),
    "page": ("page", "chars"),
    "chars": ("char",),
    "char": ("char", "kernings", "metrics"),
    "kernings": ("kerning", "metrics"),
    "kerning": ("kerning", "metrics"),
    "metrics": (),
}
_NUMBER = "(-?[0-9]{1,10})"
_QUOTED_KEYS = ("face", "charset", "file")
_ALL_CHANNELS = 15

Fields = dict[str, int | str]


class Char(NamedTuple):
    """The fields of a `char` line, in their order."""

    id: int
    x: int
    y: int
    width: int
    height: int
    xoffset: int
    yoffset: int
    xadvance: int
    page: int


class Padding(NamedTuple):
    """The margin round the letter in every glyph's box. A game subtracts it to measure text."""

    up: int
    right: int
    down: int
    left: int


@dataclass(frozen=True)
class BitmapFont:
    face: str
    size: int
    padding: Padding
    spacing: int
    line_height: int
    base: int
    page_size: tuple[int, int]
    pages: list[str]
    chars: list[Char]
    kernings: dict[tuple[int, int], int]


def font_text(font: BitmapFont) -> str:
    lines = [
        _entry("info", _info(font)),
        _entry("common", _common(font)),
        *(_entry("page", page) for page in _pages(font)),
        f"chars count={len(font.chars)}",
        *(_entry("char", char) for char in _chars(font)),
        f"kernings count={len(font.kernings)}",
        *(_entry("kerning", pair) for pair in _kernings(font)),
    ]
    return "".join(f"{line}\n" for line in lines)


def _entry(kind: str, fields: Fields) -> str:
    parts = [kind]
    for key, value in fields.items():
        parts.append(f'{key}="{value}"' if key in _QUOTED_KEYS else f"{key}={value}")
    return " ".join(parts)


def font_xml(font: BitmapFont) -> bytes:
    """The same fields in BMFont's XML form, which is the only one that Phaser reads."""

    def add(parent: Element, kind: str, fields: Fields) -> Element:
        return SubElement(parent, kind, {key: str(value) for key, value in fields.items()})

    root = Element("font")
    add(root, "info", _info(font))
    add(root, "common", _common(font))
    lists = {"page": _pages(font), "char": _chars(font), "kerning": _kernings(font)}
    for kind, entries in lists.items():
        parent = add(root, f"{kind}s", {} if kind == "page" else {"count": len(entries)})
        for fields in entries:
            add(parent, kind, fields)
    indent(root)
    return f'<?xml version="1.0"?>\n{tostring(root, "unicode")}\n'.encode()


def _info(font: BitmapFont) -> Fields:
    return {
        "face": font.face,
        "size": font.size,
        "bold": 0,
        "italic": 0,
        "charset": "",
        "unicode": 1,
        "stretchH": 100,
        "smooth": 1,
        "aa": 1,
        "padding": ",".join(map(str, font.padding)),
        "spacing": f"{font.spacing},{font.spacing}",
    }


def _common(font: BitmapFont) -> Fields:
    return {
        "lineHeight": font.line_height,
        "base": font.base,
        "scaleW": font.page_size[0],
        "scaleH": font.page_size[1],
        "pages": len(font.pages),
        "packed": 0,
    }


def _pages(font: BitmapFont) -> list[Fields]:
    return [{"id": number, "file": file} for number, file in enumerate(font.pages)]


def _chars(font: BitmapFont) -> list[Fields]:
    return [{**char._asdict(), "chnl": _ALL_CHANNELS} for char in sorted(font.chars)]


def _kernings(font: BitmapFont) -> list[Fields]:
    return [
        {"first": first, "second": second, "amount": amount}
        for (first, second), amount in sorted(font.kernings.items())
    ]


@dataclass
class FontFile:
    """What `read_font` finds in any tool's font, sound or not."""

    page_count: int = 0
    pages: list[str] = field(default_factory=list)
    chars: list[Char] = field(default_factory=list)
    kernings: list[list[int]] = field(default_factory=list)  # first, second, amount


def read_font(text: str, file: Path) -> FontFile:
    """Raises LevelgenError, naming the line, at the first thing that the game cannot read."""
    font, last = FontFile(), ""
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip() and last in ("chars", "char", "kernings", "kerning", "metrics"):
            continue
        try:
            last = _read_line(font, line, _FOLLOWERS[last])
        except LevelgenError as error:
            raise FileError(file, str(error), f"line {number}") from error
    return font


def _read_line(font: FontFile, line: str, allowed: Sequence[str]) -> str:
    """Adds the line's content to the font, and returns the line's kind."""
    kind = line.partition(" ")[0]
    if kind not in allowed:
        expected = " or ".join(f"`{name}`" for name in allowed) or "the end of the file"
        raise LevelgenError(f"libGDX expects {expected} and finds {line[:40]!r}.")
    if kind == "info" and not re.search(f"padding={','.join([_NUMBER] * 4)} ", line):
        raise LevelgenError("libGDX expects padding=a,b,c,d with a space after it.")
    if kind == "common":
        font.page_count = _fields(line, ("lineHeight", "base", "scaleW", "scaleH", "pages"))[-1]
    elif kind == "page":
        page = re.match(rf'page +id={len(font.pages)} +file="?([^"]+)', line)
        if not page:
            raise LevelgenError(f"libGDX expects id={len(font.pages)}, then file.")
        font.pages.append(page[1].strip())
    elif kind == "char":
        font.chars.append(Char(*_fields(line, Char._fields)))
    elif kind == "kerning":
        font.kernings.append(_fields(line, ("first", "second", "amount")))
    return kind


def _fields(line: str, keys: Sequence[str]) -> list[int]:
    found = re.match(r"\w+" + "".join(f" +{key}={_NUMBER}" for key in keys) + r"(?!\S)", line)
    if not found:
        raise LevelgenError(f"libGDX expects whole numbers for {', '.join(keys)}, in that order.")
    return [int(value) for value in found.groups()]

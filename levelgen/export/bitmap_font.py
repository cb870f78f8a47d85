"""BMFont text. libGDX reads `common`, `page` and `char` by position: keep the standard order."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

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
    """What every glyph's box holds beyond the plain letter. Readers take it off to measure text."""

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
        f'info face="{font.face}" size={font.size} bold=0 italic=0 charset="" unicode=1 '
        f"stretchH=100 smooth=1 aa=1 padding={','.join(map(str, font.padding))} "
        f"spacing={font.spacing},{font.spacing}",
        f"common lineHeight={font.line_height} base={font.base} scaleW={font.page_size[0]} "
        f"scaleH={font.page_size[1]} pages={len(font.pages)} packed=0",
        *(f'page id={number} file="{file}"' for number, file in enumerate(font.pages)),
        f"chars count={len(font.chars)}",
        *(_char_line(char) for char in sorted(font.chars)),
        f"kernings count={len(font.kernings)}",
        *(
            f"kerning first={first} second={second} amount={amount}"
            for (first, second), amount in sorted(font.kernings.items())
        ),
    ]
    return "".join(f"{line}\n" for line in lines)


def _char_line(char: Char) -> str:
    return f"char {' '.join(f'{key}={value}' for key, value in char._asdict().items())} chnl=15"


@dataclass
class FontFile:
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

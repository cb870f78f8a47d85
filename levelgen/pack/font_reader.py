"""Reads BMFont text as libGDX does: lines in their order, and most fields by position."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from levelgen.errors import LevelgenError
from levelgen.export.bitmap_font import Char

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


@dataclass
class FontFile:
    page_count: int = 0
    pages: list[str] = field(default_factory=list)
    chars: list[Char] = field(default_factory=list)
    kernings: list[list[int]] = field(default_factory=list)  # first, second, amount


def read_font(text: str) -> FontFile:
    """Raises LevelgenError, naming the line, at the first thing that the game cannot read."""
    font, last = FontFile(), ""
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip() and last in ("chars", "char", "kernings", "kerning", "metrics"):
            continue
        try:
            last = _read_line(font, line, _FOLLOWERS[last])
        except LevelgenError as error:
            raise LevelgenError(f"line {number}: {error}") from error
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

"""BMFont text. libGDX reads `common`, `page` and `char` by position: keep the standard order."""

from dataclasses import dataclass
from typing import NamedTuple

FALLBACK_ID = 0
SPACE_ID = 32
MAX_ID = 0xFFFF
KERNING_RANGE = range(-128, 128)  # libGDX keeps an amount in one byte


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

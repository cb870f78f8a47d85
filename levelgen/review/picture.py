"""Draws a level as an image: its board above its dial."""

import io
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from levelgen.art.font.characters import describe
from levelgen.art.font.typeface import Typeface
from levelgen.art.spec_files import read_specs, spec_files
from levelgen.art.specs import FontSpec
from levelgen.model.language import is_right_to_left
from levelgen.model.level import Level
from levelgen.support.errors import FileError, LevelgenError
from levelgen.support.package import bundled
from levelgen.support.text_files import write_whole
from levelgen.support.typeface import montserrat_file

CELL = 48
OVERSAMPLING = 3  # Pillow draws shapes without smoothing their edges
PAPER, TILE, DIAL_TILE, INK = "#fdf6e7", "#17807e", "#d9533f", "#ffffff"
LETTER_SIZE, BOLD = 0.56 * CELL * OVERSAMPLING, 700


def draw_level(level: Level, atlas_specs: Path | None = None) -> Image.Image:
    """Letters that Montserrat lacks come from the fonts of the specs in `atlas_specs`."""
    board, cell = level.board, CELL * OVERSAMPLING
    columns = max(board.width, len(level.dial)) + 1
    image = Image.new("RGB", (columns * cell, (2 * board.height + 5) * cell // 2), PAPER)
    pen = ImageDraw.Draw(image)
    fonts = _fonts({*level.dial, *board.letters().values()}, atlas_specs or bundled("atlas_specs"))
    is_mirrored = is_right_to_left(level.dial)

    def tile(left: float, top: float, letter: str, colour: str, rounding: float) -> None:
        left = columns - 1 - left if is_mirrored else left
        box = ((left + 0.04) * cell, (top + 0.04) * cell, (left + 0.96) * cell, (top + 0.96) * cell)
        pen.rounded_rectangle(box, int(rounding * cell), colour)
        pen.text(((left + 0.5) * cell, (top + 0.7) * cell), letter, INK, fonts[letter], anchor="ms")

    for (x, y), letter in board.letters().items():
        tile((columns - board.width) / 2 + x, board.height - y - 0.5, letter, TILE, 0.16)
    for x, letter in enumerate(level.dial):
        tile((columns - len(level.dial)) / 2 + x, board.height + 1, letter, DIAL_TILE, 0.45)
    return image.reduce(OVERSAMPLING)


def save_png(level: Level, path: Path, atlas_specs: Path) -> None:
    encoded = io.BytesIO()
    draw_level(level, atlas_specs).save(encoded, "PNG")
    write_whole(path, encoded.getvalue())


def _fonts(letters: set[str], atlas_specs: Path) -> dict[str, ImageFont.FreeTypeFont]:
    fonts: dict[str, ImageFont.FreeTypeFont] = {}
    for file in _font_files(atlas_specs):
        if drawn := set(filter(Typeface(file, BOLD).can_draw, letters - fonts.keys())):
            fonts |= dict.fromkeys(drawn, _bold(file))
        if len(fonts) == len(letters):
            return fonts
    raise LevelgenError(
        f"{atlas_specs}: no font here has the letter {describe(min(letters - fonts.keys()))}. "
        "Name one that does in a font spec, as its file or among its fallback_fonts."
    )


def _font_files(atlas_specs: Path) -> Iterator[Path]:
    yield montserrat_file()
    for path in spec_files(atlas_specs):
        for spec in read_specs(path):
            if isinstance(spec, FontSpec):
                yield from (spec.file, *(font.file for font in spec.fallback_fonts))


def _bold(file: Path) -> ImageFont.FreeTypeFont:
    try:
        font = ImageFont.truetype(file, LETTER_SIZE)
    except OSError as error:
        raise FileError(file, f"cannot be drawn with ({error}). Use it as TTF or OTF.") from error
    with suppress(OSError):  # only a variable font has axes
        font.set_variation_by_axes(
            [
                BOLD if axis["name"] == b"Weight" else axis["default"] or 0
                for axis in font.get_variation_axes()
            ]
        )
    return font

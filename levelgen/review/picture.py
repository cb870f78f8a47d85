"""Draws a level as an image: its board above its dial."""

import io
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from levelgen.model.level import Level
from levelgen.support.text_files import write_whole
from levelgen.support.typeface import montserrat_file

CELL = 48
OVERSAMPLING = 3  # Pillow draws shapes without smoothing their edges
PAPER, TILE, DIAL_TILE, INK = "#fdf6e7", "#17807e", "#d9533f", "#ffffff"


def draw_level(level: Level) -> Image.Image:
    board, cell = level.board, CELL * OVERSAMPLING
    columns = max(board.width, len(level.dial)) + 1
    image = Image.new("RGB", (columns * cell, (2 * board.height + 5) * cell // 2), PAPER)
    pen = ImageDraw.Draw(image)
    font = ImageFont.truetype(montserrat_file(), cell * 0.56)
    font.set_variation_by_axes([700])

    def tile(left: float, top: float, letter: str, colour: str, rounding: float) -> None:
        box = ((left + 0.04) * cell, (top + 0.04) * cell, (left + 0.96) * cell, (top + 0.96) * cell)
        pen.rounded_rectangle(box, int(rounding * cell), colour)
        pen.text(((left + 0.5) * cell, (top + 0.7) * cell), letter, INK, font, anchor="ms")

    for (x, y), letter in board.letters().items():
        tile((columns - board.width) / 2 + x, board.height - y - 0.5, letter, TILE, 0.16)
    for x, letter in enumerate(level.dial):
        tile((columns - len(level.dial)) / 2 + x, board.height + 1, letter, DIAL_TILE, 0.45)
    return image.reduce(OVERSAMPLING)


def save_png(level: Level, path: Path) -> None:
    encoded = io.BytesIO()
    draw_level(level).save(encoded, "PNG")
    write_whole(path, encoded.getvalue())

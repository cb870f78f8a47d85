"""Draws a studio's logo and icon at the sizes that browsers and phones ask for."""

import io
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from levelgen.art.images import Size, half_up, read_pixels, resized, size_of
from levelgen.art.svg import read_drawing
from levelgen.support.errors import FileError

LOGO_SIDE = 1024  # as wide as the title is on a sharp phone
ICON_SIDE = 1024  # the App Store's, which is the largest
SMALLEST_ICON = 512  # Google Play's, and an installed web app's
# Android shows the middle 72 of an adaptive icon's 108 units, and never crops a circle of 66.
# At 80 units, that circle holds the central 80% that a maskable icon keeps its motif in.
ADAPTIVE_SHARE = 80 / 108


def draw_logo(path: Path) -> bytes:
    return png(_fitted(path, LOGO_SIDE)[0])


def draw_icon(path: Path, background: str) -> Image.Image:
    """Draws the icon on the background colour, since the stores refuse transparency."""
    picture, stored = _fitted(path, ICON_SIDE)
    if picture.width != picture.height or (stored and min(stored) < SMALLEST_ICON):
        width, height = stored or picture.size
        raise FileError(
            path,
            f"is {width}x{height}, and an icon must be a square of {SMALLEST_ICON} pixels or more.",
        )
    ground = Image.new("RGBA", picture.size, background)
    return scaled(Image.alpha_composite(ground, picture).convert("RGB"), ICON_SIDE)


def scaled(icon: Image.Image, side: int) -> Image.Image:
    return icon.resize((side, side), Image.Resampling.LANCZOS)


def round_icon(icon: Image.Image) -> Image.Image:
    mask = Image.new("L", icon.size)
    ImageDraw.Draw(mask).ellipse((0, 0, *icon.size), fill=255)
    return Image.merge("RGBA", [*icon.split(), mask])


def adaptive_icon(icon: Image.Image) -> Image.Image:
    """Extends the icon's edges into the margin that an Android launcher crops."""
    margin = round(icon.width * (1 / ADAPTIVE_SHARE - 1) / 2)
    margins = ((margin, margin), (margin, margin), (0, 0))
    return Image.fromarray(np.pad(np.asarray(icon), margins, "edge"))


def notification_icon() -> Image.Image:
    """A small crossword. Android shows only a notification icon's outline, so it is all white."""
    unit = ICON_SIDE // 24
    mask = Image.new("L", (24 * unit, 24 * unit))
    for column, row in ((0, 0), (1, 0), (2, 0), (1, 1), (1, 2), (2, 2)):
        left, top = (2 + 7 * column) * unit, (2 + 7 * row) * unit
        tile = (left, top, left + 6 * unit - 1, top + 6 * unit - 1)
        ImageDraw.Draw(mask).rounded_rectangle(tile, radius=unit, fill=255)
    icon = Image.new("RGBA", mask.size, "white")
    icon.putalpha(mask)
    return icon


def plain(colour: str, side: int) -> Image.Image:
    return Image.new("RGB", (side, side), colour)


def png(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def _fitted(path: Path, side: int) -> tuple[Image.Image, Size | None]:
    """Fits the picture within `side`, and also returns its stored size if it is a bitmap.

    A drawing is enlarged to fit. A bitmap is only ever made smaller.
    """

    def within(width: float, height: float, longest: float) -> Size:
        factor = longest / max(width, height)
        return max(half_up(width * factor), 1), max(half_up(height * factor), 1)

    if path.suffix.lower() == ".svg":
        drawing = read_drawing(path)
        return Image.fromarray(drawing.draw(within(drawing.width, drawing.height, side))), None
    pixels = read_pixels(path)
    size = size_of(pixels)
    return Image.fromarray(resized(pixels, within(*size, min(side, max(size))))), size

"""Turns source files into sprites: scaled, trimmed, and sure to fit a page."""

from dataclasses import dataclass

import numpy as np

from levelgen.art.faults import try_each
from levelgen.art.images import (
    Pixels,
    Size,
    half_up,
    read_pixels,
    refuse_oversized,
    resized,
    size_of,
    stored_size,
)
from levelgen.art.nine_patch import NinePatch, cut_guides
from levelgen.art.sources import Source
from levelgen.art.specs import AtlasSpec
from levelgen.art.svg import read_drawing
from levelgen.support.errors import LevelgenError

# All of an atlas's sprites are in memory at once: this is 2 GB.
MAX_ATLAS_PIXELS = 512 * 2**20


@dataclass(frozen=True)
class Sprite:
    source: Source
    pixels: Pixels
    original: Size
    offset: tuple[int, int]  # trimmed from the left and from the bottom
    patch: NinePatch | None


def load_sprites(sources: list[Source], spec: AtlasSpec) -> list[tuple[Sprite, ...]]:
    """Returns all the sprites for each of the spec's scales."""
    # Headers first, so that too much input is refused before any of it is decoded.
    area = sum(try_each(lambda source: _checked_area(source, spec), sources))
    area *= max(1, sum(factor**2 for _, factor in spec.scales))
    if area > MAX_ATLAS_PIXELS:
        raise LevelgenError(
            f"{spec.origin}: its sprites have {area:,.0f} pixels over all scales, and the limit "
            f"is {MAX_ATLAS_PIXELS:,}. Split it into several atlases."
        )
    return list(zip(*try_each(lambda source: _sprites(source, spec), sources), strict=True))


def _checked_area(source: Source, spec: AtlasSpec) -> float:
    width: float
    height: float
    if source.is_svg:
        drawing = read_drawing(source.path)
        width, height = drawing.width, drawing.height
    else:
        width, height = (side - 2 * source.has_guides for side in stored_size(source.path))
    scale, factor = spec.scales[-1]
    largest = _scaled_size(width, height, factor, None)
    if not spec.trim:
        _check_fits(source, largest, scale, spec)
    refuse_oversized(largest, f"{source.path}: at scale {scale}")
    return width * height


def _sprites(source: Source, spec: AtlasSpec) -> list[Sprite]:
    width: float
    height: float
    if source.is_svg:
        drawing = read_drawing(source.path)
        width, height, patch, draw = drawing.width, drawing.height, drawing.patch, drawing.draw
    else:
        pixels, patch = read_pixels(source.path), None
        if source.has_guides:
            pixels, patch = cut_guides(pixels, source.path)
        width, height = size_of(pixels)

        def draw(size: Size) -> Pixels:
            return resized(pixels, size, blocky=spec.filter == "nearest" and size[0] > width)

    sprites = []
    for scale, factor in spec.scales:
        scaled_patch = patch.scaled(factor) if patch else None
        size = _scaled_size(width, height, factor, scaled_patch)
        kept, offset = _trimmed(draw(size)) if spec.trim and not patch else (draw(size), (0, 0))
        _check_fits(source, size_of(kept), scale, spec)
        sprites.append(Sprite(source, kept, size, offset, scaled_patch))
    return sprites


def _scaled_size(width: float, height: float, factor: float, patch: NinePatch | None) -> Size:
    least_width, least_height = patch.least_size if patch else (1, 1)
    return max(half_up(width * factor), least_width), max(half_up(height * factor), least_height)


def _trimmed(pixels: Pixels) -> tuple[Pixels, tuple[int, int]]:
    alpha = pixels[..., 3]
    rows, columns = np.flatnonzero(alpha.any(axis=1)), np.flatnonzero(alpha.any(axis=0))
    if not rows.size:  # the game still asks for it by name, and a region cannot be empty
        return np.zeros((1, 1, 4), np.uint8), (0, 0)
    kept = pixels[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1].copy()
    return kept, (int(columns[0]), len(pixels) - 1 - int(rows[-1]))


def _check_fits(source: Source, size: Size, scale: str, spec: AtlasSpec) -> None:
    page = spec.pages.max_page
    if max(size) > page:
        raise LevelgenError(
            f"{source.path}: is {size[0]}x{size[1]} at scale {scale}, and the largest page is "
            f"{page}x{page}. Make the sprite smaller, or raise max_page in a spec."
        )

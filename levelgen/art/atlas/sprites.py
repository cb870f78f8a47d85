"""Turns source files into sprites: scaled, trimmed, and sure to fit a page."""

from dataclasses import dataclass

import numpy as np

from levelgen.art.atlas.sources import Source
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
from levelgen.art.specs import AtlasSpec, Packing, Scale
from levelgen.art.svg import read_drawing
from levelgen.export.atlas import Insets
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
    notes: list[str]  # about its file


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
        width, height = stored_size(source.path)
        if source.has_guides:
            width, height = width - 2, height - 2
    scale = spec.scales[-1]
    largest = _scaled_size(width, height, scale.factor, None)
    if not source.packing.trims:
        # The header does not tell whether EXIF turns the picture, so either way up will do here.
        _check_fits(source, largest, scale, may_turn=True)
    refuse_oversized(largest, f"{source.path}: at scale {scale.name}")
    return width * height


def _sprites(source: Source, spec: AtlasSpec) -> list[Sprite]:
    packing = source.packing
    notes: list[str] = []
    width: float
    height: float
    if source.is_svg:
        drawing = read_drawing(source.path)
        width, height, patch, draw = drawing.width, drawing.height, drawing.patch, drawing.draw
    else:
        pixels, patch = read_pixels(source.path), None
        if source.has_guides:
            pixels, patch = cut_guides(pixels, source.path, notes)
        width, height = size_of(pixels)

        def draw(size: Size) -> Pixels:
            return resized(pixels, size, blocky=packing.filter[1] == "Nearest" and size[0] > width)

    if source.split:
        patch = _project_patch(source, source.split, (half_up(width), half_up(height)))
    sprites = []
    for scale in spec.scales:
        scaled_patch = patch.scaled(scale.factor) if patch else None
        size = _scaled_size(width, height, scale.factor, scaled_patch)
        kept, offset = (draw(size), (0, 0)) if patch else _trimmed(draw(size), packing)
        _check_fits(source, size_of(kept), scale, may_turn=packing.rotate and not patch)
        sprites.append(Sprite(source, kept, size, offset, scaled_patch, notes))
    return sprites


def _scaled_size(width: float, height: float, factor: float, patch: NinePatch | None) -> Size:
    least_width, least_height = patch.least_size if patch else (1, 1)
    return max(half_up(width * factor), least_width), max(half_up(height * factor), least_height)


def _trimmed(pixels: Pixels, packing: Packing) -> tuple[Pixels, tuple[int, int]]:
    """Returns what is kept, and how much was cut from the left and from the bottom."""
    if not packing.trims:
        return pixels, (0, 0)
    alpha = pixels[..., 3]
    if not alpha.any():  # The game still asks for it by name, and a region cannot be empty.
        return np.zeros((1, 1, 4), np.uint8), (0, 0)
    width, height = size_of(pixels)
    left, right, top, bottom = 0, width, 0, height
    if packing.trim_x:
        columns = np.flatnonzero(alpha.any(axis=0))
        left, right = int(columns[0]), int(columns[-1]) + 1
    if packing.trim_y:
        rows = np.flatnonzero(alpha.any(axis=1))
        top, bottom = int(rows[0]), int(rows[-1]) + 1
    return pixels[top:bottom, left:right].copy(), (left, height - bottom)


def _project_patch(source: Source, split: Insets, size: Size) -> NinePatch:
    patch = NinePatch(split, source.pad)
    if not patch.fits(size):
        raise LevelgenError(
            f"{source.path}: the project's nine-patch leaves nothing of {size[0]}x{size[1]} to "
            "stretch. Make its splits smaller."
        )
    return patch


def _check_fits(source: Source, size: Size, scale: Scale, may_turn: bool) -> None:
    rules = source.packing.pages
    if not (rules.holds(*size) or (may_turn and rules.holds(*size[::-1]))):
        border = f", less {rules.border} of edge padding on each side" if rules.border else ""
        raise LevelgenError(
            f"{source.path}: is {size[0]}x{size[1]} at scale {scale.name}, and the largest page is "
            f"{rules.max_page[0]}x{rules.max_page[1]}{border}. Make the sprite smaller, or raise "
            "max_page in a spec (maxWidth and maxHeight in TexturePacker's settings)."
        )

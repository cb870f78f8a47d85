"""Paints pictures onto pages, each inside a rim that keeps filtering clean, and compresses them."""

import hashlib
import io
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from levelgen.art.images import Pixels, size_of
from levelgen.art.outputs import PageFigures
from levelgen.art.packer import MAX_PAGES, Box, Position, TooManyPages, pack
from levelgen.art.specs import PageRules, Scale, Spec
from levelgen.support.errors import LevelgenError

# Linear filtering reaches one pixel past an edge; the second is for a sprite drawn smaller.
BLEED_STEPS = 2
# On the shipped pages, level 3 takes over three times as long to save about 1%.
OXIPNG_LEVEL = 2


@dataclass(frozen=True)
class Page:
    """A page that is laid out, and not yet painted."""

    figures: PageFigures
    positions: dict[int, Position]  # by the picture's position in the input
    contents: list[tuple[Pixels, Position]]  # Identical pictures are here once.
    rules: PageRules

    def png(self, *, clockwise: bool = False) -> bytes:
        """A turned picture lies counter-clockwise, as libGDX has it, unless `clockwise` is set."""
        return _compressed(_painted(self, quarter_turns=-1 if clockwise else 1))


def lay_out_pages(
    spec: Spec,
    scale: Scale,
    rules: PageRules,
    pictures: Sequence[Pixels],
    may_turn: Sequence[bool],
    *,
    first: int = 1,
    same_size: bool = False,
) -> list[Page]:
    """Packs the pages, and numbers them from `first` as libGDX does: ui_hd.png, ui_hd2.png, ..."""
    groups = _groups_of_identical(pictures, rules)
    stored = [pictures[group[0]] for group in groups]
    boxes = [
        Box(*size_of(pixels), all(may_turn[number] for number in group))
        for pixels, group in zip(stored, groups, strict=True)
    ]
    try:
        layouts = pack(boxes, rules)
    except TooManyPages as error:
        raise LevelgenError(
            f"{spec.origin}: needs more than {MAX_PAGES} pages at scale {scale.name}. "
            "Raise max_page."
        ) from error
    if same_size:
        width, height = max(page.width for page in layouts), max(page.height for page in layouts)
        layouts = [replace(layout, width=width, height=height) for layout in layouts]
    pages = []
    for count, layout in enumerate(layouts, first):
        used = sum(boxes[box].width * boxes[box].height for box in layout.positions)
        name = f"{spec.name}{scale.suffix}{count if count > 1 else ''}.png"
        positions = {
            number: position for box, position in layout.positions.items() for number in groups[box]
        }
        contents = [(stored[box], position) for box, position in layout.positions.items()]
        figures = PageFigures(name, layout.width, layout.height, used)
        pages.append(Page(figures, dict(sorted(positions.items())), contents, rules))
    return pages


def _groups_of_identical(pictures: Sequence[Pixels], rules: PageRules) -> list[list[int]]:
    groups: dict[object, list[int]] = {}
    for number, pixels in enumerate(pictures):
        # Bleeding replaces the colour of invisible pixels, so it makes no difference.
        seen = np.where(pixels[..., 3:] > 0, pixels, 0) if rules.bleed else pixels
        content = pixels.shape, hashlib.sha256(seen.tobytes()).digest()
        groups.setdefault(content if rules.share_identical else number, []).append(number)
    return list(groups.values())


def _painted(page: Page, quarter_turns: int) -> Pixels:
    rules, size = page.rules, page.figures
    # Each picture colours its own half of the padding. An odd pixel in the middle is shared.
    margin = (rules.padding + 1) // 2
    rim = rules.extrude + margin
    canvas = np.zeros((size.height + 2 * rim, size.width + 2 * rim, 4), np.uint8)
    for picture, (x, y, turned) in page.contents:
        pixels = np.rot90(picture, quarter_turns) if turned else picture
        if rules.extrude:
            both_sides = rules.extrude, rules.extrude
            pixels = np.pad(pixels, [both_sides, both_sides, (0, 0)], mode="edge")
        height, width = pixels.shape[:2]
        cell = canvas[y : y + height + 2 * margin, x : x + width + 2 * margin]
        cell[margin : margin + height, margin : margin + width] = pixels
        if rules.bleed:
            cell[..., :3] = _bled_colours(cell)
    if rules.premultiply:
        colours = canvas[..., :3].astype(np.uint16) * canvas[..., 3:]
        canvas[..., :3] = (colours + 127) // 255
    return canvas[rim : rim + size.height, rim : rim + size.width]


def _bled_colours(pixels: Pixels) -> Pixels:
    """Invisible pixels take the colours next to them, and farther out the picture's average."""
    known = pixels[..., 3] > 0
    colours: Pixels = np.where(known[..., None], pixels[..., :3], np.uint8(0))
    if not known.any():
        return colours
    average = colours.sum(axis=0, dtype=np.int64).sum(axis=0) // np.count_nonzero(known)
    height, width = known.shape
    for _ in range(BLEED_STEPS):
        around = np.zeros((height + 2, width + 2, 4), np.uint16)
        around[1:-1, 1:-1, :3], around[1:-1, 1:-1, 3] = colours, known
        rows = around[:-2] + around[1:-1] + around[2:]
        sums = rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]
        edge = ~known & (sums[..., 3] > 0)
        neighbours = sums[edge]
        colours[edge] = neighbours[:, :3] // neighbours[:, 3:]
        known |= edge
    colours[~known] = average
    return colours


def _compressed(pixels: Pixels) -> bytes:
    try:
        import oxipng
    except ImportError:  # it has no build for the newest Pythons
        png = io.BytesIO()
        Image.fromarray(pixels).save(png, "PNG", optimize=True)
        return png.getvalue()
    return oxipng.RawImage(pixels.tobytes(), *size_of(pixels)).create_optimized_png(
        level=OXIPNG_LEVEL,
        optimize_alpha=False,  # it would destroy the bleed
        # Always 8-bit RGBA: libGDX loads a grey PNG as bare alpha.
        bit_depth_reduction=False,
        color_type_reduction=False,
        palette_reduction=False,
        grayscale_reduction=False,
    )

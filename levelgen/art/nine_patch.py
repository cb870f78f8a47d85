"""A nine-patch's insets: read from the guide border of a .9.png, and scaled."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from levelgen.art.images import Pixels, Size, half_up
from levelgen.export.atlas import Insets
from levelgen.support.errors import LevelgenError

UNSET = -1  # a pad that libGDX takes from the split
_GUIDE_TOLERANCE = 32  # how far from pure an editor may leave a guide's colour


@dataclass(frozen=True)
class NinePatch:
    split: Insets
    pad: Insets | None = None

    def scaled(self, factor: float) -> "NinePatch":
        def scale(insets: Insets) -> Insets:
            return Insets(*(n if n == UNSET else half_up(n * factor) for n in insets))

        return NinePatch(scale(self.split), scale(self.pad) if self.pad else None)

    @property
    def least_size(self) -> Size:
        """The smallest size that holds the corners and one pixel between them to stretch."""
        return self.split.left + self.split.right + 1, self.split.top + self.split.bottom + 1


def cut_guides(pixels: Pixels, path: Path) -> tuple[Pixels, NinePatch]:
    """Returns the sprite inside the guide border, and the insets that the border marks."""
    if min(pixels.shape[:2]) < 3:
        raise LevelgenError(f"{path}: a .9.png needs a sprite inside its one-pixel guide border.")
    across = _guide(pixels[0, 1:-1], "top", path) or (0, 0)
    down = _guide(pixels[1:-1, 0], "left", path) or (0, 0)
    pads = _guide(pixels[-1, 1:-1], "bottom", path), _guide(pixels[1:-1, -1], "right", path)
    pad_across, pad_down = (pad or (UNSET, UNSET) for pad in pads)
    pad = Insets(*pad_across, *pad_down) if any(pads) else None
    return pixels[1:-1, 1:-1], NinePatch(Insets(*across, *down), pad)


def _guide(line: Pixels, side: str, path: Path) -> tuple[int, int] | None:
    """How many pixels lie before and after the black run of one border line."""
    low, high = line < _GUIDE_TOLERANCE, line > 255 - _GUIDE_TOLERANCE
    black = low[:, :3].all(axis=1) & high[:, 3]
    red = high[:, 0] & low[:, 1] & low[:, 2]  # Android's optical bounds
    stray = np.flatnonzero(~(black | red | low[:, 3] | high.all(axis=1)))
    if stray.size:
        raise LevelgenError(
            f"{path}: pixel {stray[0] + 1} of the {side} border is #{bytes(line[stray[0]]).hex()}. "
            "A guide border is transparent, with solid black guides."
        )
    marks = np.flatnonzero(black)
    if not marks.size:
        return None
    first, last = int(marks[0]), int(marks[-1])
    if not (black | red)[first:last].all():
        raise LevelgenError(
            f"{path}: the {side} border has more than one black run, and libGDX takes only one. "
            "Join them, or keep one."
        )
    return first, len(line) - 1 - last

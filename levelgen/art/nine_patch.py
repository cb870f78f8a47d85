"""A nine-patch's insets, and the guide border that marks them in a .9.png."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from levelgen.art.images import Pixels, Size, half_up
from levelgen.export.atlas import Insets
from levelgen.support.errors import LevelgenError

UNSET = -1  # libGDX takes such a pad from the split.
_GUIDE_TOLERANCE = 32  # An editor may leave a guide's colour this far from pure.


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

    def fits(self, size: Size) -> bool:
        return self.least_size[0] <= size[0] and self.least_size[1] <= size[1]


def cut_guides(pixels: Pixels, path: Path, notes: list[str]) -> tuple[Pixels, NinePatch]:
    """Returns the sprite inside the guide border, and the insets that the border marks."""
    if min(pixels.shape[:2]) < 3:
        raise LevelgenError(f"{path}: a .9.png needs a sprite inside its one-pixel guide border.")
    top = _guide(pixels[0, 1:-1], "top", path, notes)
    left = _guide(pixels[1:-1, 0], "left", path, notes)
    bottom = _guide(pixels[-1, 1:-1], "bottom", path, notes)
    right = _guide(pixels[1:-1, -1], "right", path, notes)
    split = Insets(*(top or (0, 0)), *(left or (0, 0)))
    pad = None
    if bottom or right:
        pad = Insets(*(bottom or (UNSET, UNSET)), *(right or (UNSET, UNSET)))
    return pixels[1:-1, 1:-1], NinePatch(split, pad)


def _guide(line: Pixels, side: str, path: Path, notes: list[str]) -> tuple[int, int] | None:
    """Counts the pixels before and after the first black run of one border line."""
    low, high = line < _GUIDE_TOLERANCE, line > 255 - _GUIDE_TOLERANCE
    black = low[:, :3].all(axis=1) & high[:, 3]
    red = high[:, 0] & low[:, 1] & low[:, 2]  # Android marks its optical bounds in red.
    clear, white = low[:, 3], high.all(axis=1)
    stray = np.flatnonzero(~(black | red | clear | white))
    if stray.size:
        raise LevelgenError(
            f"{path}: pixel {stray[0] + 1} of the {side} border is #{bytes(line[stray[0]]).hex()}. "
            "A guide border is transparent, with solid black guides."
        )
    marks = np.flatnonzero(black)
    if not marks.size:
        return None
    first = int(marks[0])
    gaps = first + np.flatnonzero(~(black | red)[first : marks[-1]])
    if gaps.size:
        notes.append(
            f"{path}: the {side} border has more than one black run. As in libGDX, only the "
            "first counts."
        )
        marks = marks[marks < gaps[0]]
    return first, len(line) - 1 - int(marks[-1])

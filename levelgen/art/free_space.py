"""The MaxRects method, which keeps a list of the largest empty rectangles of a page."""

from collections.abc import Callable

Area = tuple[int, int, int, int]  # left, top, right, bottom
# A rule rates a box of some width and height at an empty area's top left. The lowest rating wins.
Rule = Callable[[Area, int, int], int]


def nearest_the_top(area: Area, width: int, height: int) -> int:
    return area[1] + height


def tightest_side(area: Area, width: int, height: int) -> int:
    return min(area[2] - area[0] - width, area[3] - area[1] - height)


def least_area_left(area: Area, width: int, height: int) -> int:
    return (area[2] - area[0]) * (area[3] - area[1]) - width * height


class FreeSpace:
    """The empty part of one page, as areas that may overlap and that cannot be made larger."""

    def __init__(self, width: int, height: int, rule: Rule, narrowest_box: int) -> None:
        self._areas: list[Area] = [(0, 0, width, height)]
        self._rule = rule
        self._narrowest_box = narrowest_box

    def place(self, width: int, height: int, may_turn: bool) -> Area | None:
        """Takes the best place for a box, or returns None if it fits nowhere."""
        sizes = [(width, height), (height, width)] if may_turn else [(width, height)]
        fits = [
            (area, w, h)
            for w, h in sizes
            for area in self._areas
            if area[2] - area[0] >= w and area[3] - area[1] >= h
        ]
        if not fits:
            return None
        best, width, height = min(fits, key=lambda fit: self._rule(*fit))
        left, top = best[0], best[1]
        taken = left, top, left + width, top + height
        self._remove(taken)
        return taken

    def _remove(self, taken: Area) -> None:
        left, top, right, bottom = taken
        apart, touching, pieces = [], [], []
        for area in self._areas:
            if area[0] > right or area[1] > bottom or area[2] < left or area[3] < top:
                apart.append(area)
            elif area[0] == right or area[1] == bottom or area[2] == left or area[3] == top:
                touching.append(area)
            else:
                pieces += self._pieces_around(taken, area)
        # Every piece borders on the box, so only an area that touches the box can contain one.
        for piece in sorted(pieces, key=_pixels_in, reverse=True):
            if not any(_contains(area, piece) for area in touching):
                touching.append(piece)
        self._areas = apart + touching

    def _pieces_around(self, taken: Area, area: Area) -> list[Area]:
        """Returns what is left of the area round the box, less the slivers that no box fits."""
        left, top, right, bottom = area
        pieces = (
            (left, top, taken[0], bottom),
            (taken[2], top, right, bottom),
            (left, taken[3], right, bottom),
            (left, top, right, taken[1]),
        )
        return [p for p in pieces if min(p[2] - p[0], p[3] - p[1]) >= self._narrowest_box]


def _pixels_in(area: Area) -> int:
    return (area[2] - area[0]) * (area[3] - area[1])


def _contains(outer: Area, inner: Area) -> bool:
    return (
        outer[0] <= inner[0]
        and outer[1] <= inner[1]
        and outer[2] >= inner[2]
        and outer[3] >= inner[3]
    )

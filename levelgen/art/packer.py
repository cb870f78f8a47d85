"""Packs rectangles onto the smallest pages that hold them.

The method is MaxRects, which keeps a list of the largest empty rectangles of a page.

The search counts attempts, never time, so its result is the same on every machine.
"""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from levelgen.art.specs import PageRules

Area = tuple[int, int, int, int]  # left, top, right, bottom
# Rates putting a box of some width and height at an empty area's top left. The lowest wins.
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
        (left, top, _, _), width, height = min(fits, key=lambda fit: self._rule(*fit))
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
        """What is left of the area on each side of the box, but for slivers that no box fits."""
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


# Boxes that one search may place, over all its attempts: a fraction of a second. A few boxes
# thus get many orderings, and it is with few boxes that the order matters.
PLACEMENTS = 12_000
# A handful of boxes has only so many orderings worth trying.
MOST_ATTEMPTS = 400
# Thousands of boxes still get two likely page widths and the widest one.
LEAST_ATTEMPTS = 3
# A page whose boxes spill over anyway gets this many times fewer attempts, as they gain little.
SPILLING_ATTEMPTS_DIVISOR = 8
# Page widths to start from when sizes are free, in sides of a square of the boxes' area.
# The squarest goes first, since a large set gets to try no more than the first two.
WIDTH_FACTORS = (1.02, 1.2, 0.85, 1.45)
# A changed attempt's width stays within this share of the best, so that it refines that layout.
WIDTH_CHANGE = 0.15
# Power-of-two shapes tried for one area. Further ones are long strips, which seldom fit.
SHAPES_FOR_AN_AREA = 4
# More than any game loads, so reaching it means that max_page is a mistake.
MAX_PAGES = 256


class TooManyPages(Exception):
    """The boxes need more than MAX_PAGES."""


class Box(NamedTuple):
    width: int
    height: int
    may_turn: bool = False


class Position(NamedTuple):
    x: int
    y: int
    turned: bool


@dataclass(frozen=True)
class PageLayout:
    width: int
    height: int
    positions: dict[int, Position]  # by the box's position in the input


def pack(boxes: Sequence[Box], rules: PageRules) -> list[PageLayout]:
    """Lays the boxes out on pages, `rules.gap` apart. Each must fit the largest page."""
    # Each box carries the gap on its right and below. The last in a row needs none, so `_room`
    # adds one gap to the page: a 1024-pixel sprite then fits a 1024-pixel page.
    left = {
        number: Box(box.width + rules.gap, box.height + rules.gap, box.may_turn)
        for number, box in enumerate(boxes)
    }
    layouts: list[PageLayout] = []
    page_area = math.prod(_room(rules.max_page, rules))
    while left:
        search = _Search(left, rules)
        if search.area > (MAX_PAGES - len(layouts)) * page_area:
            raise TooManyPages
        layout = search.best_page()
        layouts.append(layout)
        left = {number: box for number, box in left.items() if number not in layout.positions}
    return layouts


def _room(page: tuple[int, int], rules: PageRules) -> tuple[int, int]:
    """Returns the width and height that a page offers to boxes which carry their gap."""
    extra = rules.gap - 2 * rules.border
    return page[0] + extra, page[1] + extra


# Sort keys for the boxes, which are placed largest first: by height, area, long side and width.
_ORDERINGS: tuple[Callable[[Box], tuple[int, int]], ...] = (
    lambda box: (min(box[:2]), max(box[:2])) if box.may_turn else (box.height, box.width),
    lambda box: (box.width * box.height, box.height),
    lambda box: (max(box[:2]), min(box[:2])),
    lambda box: (box.width, box.height),
)


@dataclass(frozen=True)
class _Attempt:
    width: int
    height: int
    rule: Rule
    order: list[int]


class _Outcome(NamedTuple):
    cost: tuple[int, int]  # the area left out, then the page's area
    attempt: _Attempt
    layout: PageLayout


class _Search:
    """Finds one page: the smallest that holds all the boxes, or else the fullest."""

    def __init__(self, boxes: dict[int, Box], rules: PageRules) -> None:
        self._boxes = boxes
        self._rules = rules
        self.area = sum(box.width * box.height for box in boxes.values())
        self._narrowest = min(min(box[:2]) for box in boxes.values())
        self._attempts = min(max(PLACEMENTS // len(boxes), LEAST_ATTEMPTS), MOST_ATTEMPTS)
        self._random = random.Random(0).random  # the one method that Python keeps stable

    def best_page(self) -> PageLayout:
        largest = self._rules.max_page
        if not self._could_hold(*largest):
            self._attempts = max(self._attempts // SPILLING_ATTEMPTS_DIVISOR, LEAST_ATTEMPTS)
            return self._search([largest]).layout
        if not self._rules.power_of_two:
            return self._search([(width, largest[1]) for width in self._free_widths()]).layout
        for shapes in self._power_of_two_shapes():
            best = self._search(shapes)
            if not best.cost[0]:
                break
        return best.layout

    def _could_hold(self, width: int, height: int) -> bool:
        width, height = _room((width, height), self._rules)
        return width * height >= self.area and all(
            (box.width <= width and box.height <= height)
            or (box.may_turn and box.height <= width and box.width <= height)
            for box in self._boxes.values()
        )

    def _power_of_two_shapes(self) -> Iterator[list[tuple[int, int]]]:
        """Yields the page shapes of each possible area: smallest area first, squarest first."""
        widths, heights = (
            [1 << power for power in range(most.bit_length()) if 1 << power >= least]
            for least, most in zip(self._rules.min_page, self._rules.max_page, strict=True)
        )
        shapes = [(w, h) for w in widths for h in heights if self._could_hold(w, h)]
        shapes.sort(key=lambda shape: (max(shape), shape[1]))
        for area in sorted({w * h for w, h in shapes}):
            yield [(w, h) for w, h in shapes if w * h == area][:SHAPES_FOR_AN_AREA]

    def _free_widths(self) -> list[int]:
        rules = self._rules
        most, height = rules.max_page
        widest = max(box.width for box in self._boxes.values()) - rules.gap + 2 * rules.border
        least = max(widest, rules.min_page[0])
        widths = [min(max(int(math.isqrt(self.area) * f), least), most) for f in WIDTH_FACTORS]
        # The widest page goes early: it is the likeliest to hold everything.
        widths.insert(LEAST_ATTEMPTS - 1, most)
        return [width for width in dict.fromkeys(widths) if self._could_hold(width, height)]

    def _search(self, shapes: list[tuple[int, int]]) -> _Outcome:
        """Tries the plain orderings on each shape, then small changes to the best so far."""
        starts = self._starts(shapes)
        best = self._try(next(starts))
        for _ in range(self._attempts - 1):
            if self._rules.power_of_two and not best.cost[0]:
                break
            outcome = self._try(next(starts, None) or self._changed(best))
            if outcome.cost <= best.cost:
                best = outcome
        return best

    def _starts(self, shapes: list[tuple[int, int]]) -> Iterator[_Attempt]:
        # Only the first rule keeps the boxes together on a page with room to spare.
        fixed_size = self._rules.power_of_two or len(shapes) == 1
        for rule in (
            (nearest_the_top, tightest_side, least_area_left) if fixed_size else (nearest_the_top,)
        ):
            for key in _ORDERINGS:
                order = sorted(self._boxes, key=lambda n: key(self._boxes[n]), reverse=True)
                for width, height in shapes:
                    yield _Attempt(width, height, rule, order)

    def _changed(self, best: _Outcome) -> _Attempt:
        order, width = list(best.attempt.order), best.attempt.width
        # Squaring favours the front of the order, where the large boxes shape the page.
        moved = order.pop(int(self._random() ** 2 * len(order)))
        order.insert(int(self._random() ** 2 * (len(order) + 1)), moved)
        if not self._rules.power_of_two and not best.cost[0] and self._random() < 0.5:
            width = round(best.layout.width * (1 + WIDTH_CHANGE * (2 * self._random() - 1)))
        return replace(best.attempt, order=order, width=min(width, self._rules.max_page[0]))

    def _try(self, attempt: _Attempt) -> _Outcome:
        rules = self._rules
        room = _room((attempt.width, attempt.height), rules)
        space = FreeSpace(*room, attempt.rule, self._narrowest)
        border, past_box = rules.border, 2 * rules.border - rules.gap
        positions, left_out = {}, self.area
        width, height = rules.min_page
        for number in attempt.order:
            box = self._boxes[number]
            if taken := space.place(*box):
                left, top, right, bottom = taken
                positions[number] = Position(left + border, top + border, right - left != box.width)
                left_out -= box.width * box.height
                width, height = max(width, right + past_box), max(height, bottom + past_box)
        if self._rules.power_of_two:
            width, height = (1 << (side - 1).bit_length() for side in (width, height))
        return _Outcome((left_out, width * height), attempt, PageLayout(width, height, positions))

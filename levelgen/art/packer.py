"""Packs rectangles onto the smallest pages that hold them.

For each page size, the search puts the boxes into the page's free space in a few plain orders, and
then tries small changes to the best order. It counts attempts, never time, so its result is the
same on every machine.
"""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from levelgen.art.free_space import FreeSpace, Rule, least_area_left, nearest_the_top, tightest_side
from levelgen.art.specs import PageRules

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


def _power_of_two_over(pixels: int) -> int:
    return 1 << (pixels - 1).bit_length()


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
    area_left_out: int
    attempt: _Attempt
    layout: PageLayout

    @property
    def holds_all(self) -> bool:
        return self.area_left_out == 0

    @property
    def cost(self) -> tuple[int, int]:
        """A page that holds more is better, and then a smaller one."""
        return self.area_left_out, self.layout.width * self.layout.height


class _Search:
    """Finds one page: the smallest that holds all the boxes, or else the fullest."""

    def __init__(self, boxes: dict[int, Box], rules: PageRules) -> None:
        self._boxes = boxes
        self._rules = rules
        self.area = sum(box.width * box.height for box in boxes.values())
        self._narrowest = min(min(box[:2]) for box in boxes.values())
        self._attempts = min(max(PLACEMENTS // len(boxes), LEAST_ATTEMPTS), MOST_ATTEMPTS)
        self._random = random.Random(0).random  # Python keeps only this method stable.

    def best_page(self) -> PageLayout:
        largest = self._rules.max_page
        if not self._could_hold(*largest):
            self._attempts = max(self._attempts // SPILLING_ATTEMPTS_DIVISOR, LEAST_ATTEMPTS)
            return self._search([largest]).layout
        if not self._rules.power_of_two:
            return self._search([(width, largest[1]) for width in self._free_widths()]).layout
        for shapes in self._power_of_two_shapes():
            best = self._search(shapes)
            if best.holds_all:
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
        """Lists the page widths to start from, for a page that may have any size."""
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
            if self._rules.power_of_two and best.holds_all:
                break
            outcome = self._try(next(starts, None) or self._changed(best))
            if outcome.cost <= best.cost:
                best = outcome
        return best

    def _starts(self, shapes: list[tuple[int, int]]) -> Iterator[_Attempt]:
        # Only the first rule keeps the boxes together on a page with room to spare.
        placement_rules: list[Rule] = [nearest_the_top]
        if self._rules.power_of_two or len(shapes) == 1:
            placement_rules += [tightest_side, least_area_left]
        for rule in placement_rules:
            for key in _ORDERINGS:
                order = sorted(self._boxes, key=lambda n: key(self._boxes[n]), reverse=True)
                for width, height in shapes:
                    yield _Attempt(width, height, rule, order)

    def _changed(self, best: _Outcome) -> _Attempt:
        """Moves one box in the order, and may also change the page's width a little."""
        order, width = list(best.attempt.order), best.attempt.width
        # Squaring favours the front of the order, where the large boxes shape the page.
        moved = order.pop(int(self._random() ** 2 * len(order)))
        order.insert(int(self._random() ** 2 * (len(order) + 1)), moved)
        if not self._rules.power_of_two and best.holds_all and self._random() < 0.5:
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
                turned = right - left != box.width
                positions[number] = Position(left + border, top + border, turned)
                left_out -= box.width * box.height
                width, height = max(width, right + past_box), max(height, bottom + past_box)
        if self._rules.power_of_two:
            width, height = _power_of_two_over(width), _power_of_two_over(height)
        return _Outcome(left_out, attempt, PageLayout(width, height, positions))

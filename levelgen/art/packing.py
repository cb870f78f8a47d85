"""Places rectangles on as little page area as a seeded search finds. Knows nothing of pixels.

The search counts attempts, never time, so its result is the same on every machine.
"""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from rectpack import MaxRectsBaf, MaxRectsBl, MaxRectsBssf

from levelgen.art.specs import PageRules

# Placements that one search may try. Few boxes get many orderings, which is where order matters.
PLACEMENTS = 12_000
MOST_ATTEMPTS = 400
LEAST_ATTEMPTS = 3
# Page widths to start from when sizes are free, in sides of a square of the boxes' area.
WIDTH_FACTORS = (1.02, 1.2, 0.85, 1.45)
MAX_PAGES = 256


class TooManyPages(Exception):
    """The boxes need more than MAX_PAGES."""


class Box(NamedTuple):
    width: int
    height: int
    may_turn: bool = False


class Spot(NamedTuple):
    x: int
    y: int
    turned: bool


@dataclass(frozen=True)
class Layout:
    width: int
    height: int
    spots: dict[int, Spot]  # by the box's position in the input


def pack(boxes: Sequence[Box], rules: PageRules) -> list[Layout]:
    """Pages that hold every box, `rules.gap` apart. No box may be larger than the largest page."""
    # Each box carries the gap on two sides, and the page lends the same. Its edge needs none,
    # since textures clamp there: so a 1024-pixel sprite fits a 1024-pixel page.
    left = {
        number: Box(box.width + rules.gap, box.height + rules.gap, box.may_turn)
        for number, box in enumerate(boxes)
    }
    layouts: list[Layout] = []
    page_area = (rules.max_page + rules.gap) ** 2
    while left:
        search = _Search(left, rules)
        if search.area > (MAX_PAGES - len(layouts)) * page_area:
            raise TooManyPages
        layout = search.best_page()
        layouts.append(layout)
        left = {number: box for number, box in left.items() if number not in layout.spots}
    return layouts


class _PruneNewOnly:
    """rectpack compares all pairs of free areas after each placement; only new ones can be spare.

    This also drops the slivers that no box fits.
    """

    narrowest = 1
    _max_rects: list[Any]
    _generate_splits: Callable[[Any, Any], list[Any]]

    def _split(self, rect: Any) -> None:
        left, bottom, right, top = rect.left, rect.bottom, rect.right, rect.top
        kept, touching, pieces = [], [], []
        for free in self._max_rects:
            if free.x > right or free.y > top or free.right < left or free.top < bottom:
                kept.append(free)
            elif free.intersects(rect):
                pieces += self._generate_splits(free, rect)
            else:
                touching.append(free)
        # A piece borders on `rect`, so only an area that touches `rect` can contain it.
        for piece in sorted(pieces, key=lambda piece: -piece.area()):
            if min(piece.width, piece.height) >= self.narrowest and not any(
                other.contains(piece) for other in touching
            ):
                touching.append(piece)
        self._max_rects = kept + touching

    def _remove_duplicates(self) -> None:
        pass


_BOTTOM_LEFT, _SHORT_SIDE, _BEST_AREA = (
    type(rule.__name__, (_PruneNewOnly, rule), {})
    for rule in (MaxRectsBl, MaxRectsBssf, MaxRectsBaf)
)

# What comes first, largest first.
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
    rule: type
    order: list[int]


class _Outcome(NamedTuple):
    cost: tuple[int, int]  # the area left out, then the page's area
    attempt: _Attempt
    layout: Layout


class _Search:
    """Finds one page: the smallest that holds all the boxes, or else the fullest."""

    def __init__(self, boxes: dict[int, Box], rules: PageRules) -> None:
        self._boxes = boxes
        self._rules = rules
        self.area = sum(box.width * box.height for box in boxes.values())
        self._narrowest = min(min(box[:2]) for box in boxes.values())
        self._attempts = min(max(PLACEMENTS // len(boxes), LEAST_ATTEMPTS), MOST_ATTEMPTS)
        self._random = random.Random(0).random  # the one method that Python keeps stable

    def best_page(self) -> Layout:
        most = self._rules.max_page
        if not self._could_hold(most, most):
            # The rest spills over anyway, so a long search would gain little.
            self._attempts = max(self._attempts // 8, LEAST_ATTEMPTS)
            return self._search([(most, most)]).layout
        if not self._rules.power_of_two:
            return self._search([(width, most) for width in self._free_widths()]).layout
        for shapes in self._power_of_two_shapes():
            best = self._search(shapes)
            if not best.cost[0]:
                break
        return best.layout

    def _could_hold(self, width: int, height: int) -> bool:
        width, height = width + self._rules.gap, height + self._rules.gap
        return width * height >= self.area and all(
            (box.width <= width and box.height <= height)
            or (box.may_turn and box.height <= width and box.width <= height)
            for box in self._boxes.values()
        )

    def _power_of_two_shapes(self) -> Iterator[list[tuple[int, int]]]:
        """For each area that might do, from the smallest: its shapes, squarest first."""
        sides = [1 << power for power in range(self._rules.max_page.bit_length())]
        shapes = [(w, h) for w in sides for h in sides if self._could_hold(w, h)]
        shapes.sort(key=lambda shape: (max(shape), shape[1]))
        for area in sorted({w * h for w, h in shapes}):
            yield [(w, h) for w, h in shapes if w * h == area][:4]

    def _free_widths(self) -> list[int]:
        most = self._rules.max_page
        widths = [min(int(math.isqrt(self.area) * factor), most) for factor in WIDTH_FACTORS]
        widest = max(box.width for box in self._boxes.values()) - self._rules.gap
        widths = [max(width, widest) for width in widths]
        # The widest page goes early: it is the likeliest to hold everything.
        widths.insert(LEAST_ATTEMPTS - 1, most)
        return [width for width in dict.fromkeys(widths) if self._could_hold(width, most)]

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
        # Only bottom-left keeps the boxes together on a page with room to spare.
        snug = self._rules.power_of_two or len(shapes) == 1
        for rule in (_BOTTOM_LEFT, _SHORT_SIDE, _BEST_AREA) if snug else (_BOTTOM_LEFT,):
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
            width = round(best.layout.width * (0.85 + 0.3 * self._random()))
        return replace(best.attempt, order=order, width=min(width, self._rules.max_page))

    def _try(self, attempt: _Attempt) -> _Outcome:
        gap = self._rules.gap
        page = attempt.rule(attempt.width + gap, attempt.height + gap)
        page.narrowest = self._narrowest
        spots, left_out, width, height = {}, self.area, 1, 1
        for number in attempt.order:
            box = self._boxes[number]
            page.rot = box.may_turn
            if rect := page.add_rect(box.width, box.height):
                spots[number] = Spot(rect.x, rect.y, rect.width != box.width)
                left_out -= box.width * box.height
                width, height = max(width, rect.right - gap), max(height, rect.top - gap)
        if self._rules.power_of_two:
            width, height = (1 << (side - 1).bit_length() for side in (width, height))
        return _Outcome((left_out, width * height), attempt, Layout(width, height, spots))

"""Turns the words that were picked for a level into a request for the solver."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from levelgen.layout.request import Limit, Request
from levelgen.model.lexicon import HARD, HARDEST
from levelgen.plan import preferences
from levelgen.plan.order import LevelOrder

# The search places the most welcome words first, and the required ones must not be left to last.
REQUIRED_GAIN = 0
# The search cannot tell apart boards whose values lie very far below its best.
LEAST_GAIN = -1500


class Offer(NamedTuple):
    """A word, and what the planner knows of it."""

    word: str
    score: int
    families: Sequence[int]
    gain: int


class Proposal(NamedTuple):
    """A dial and a request for its board.

    The first `sure` words of the pool stay on the board even if the request is loosened.
    """

    dial: str
    request: Request
    sure: int

    def loosened(self, order: LevelOrder) -> Request | None:
        """Gives the solver more choice among the same words, or returns None if there is none."""
        request = self.request
        if request.required == self.sure:
            return None
        has_spare = len(request.pool) > request.count and not request.limits
        count = request.count if has_spare else request.count - 1
        count = max(count, order.words.least, self.sure)
        if count == len(request.pool):
            return None
        # A smaller board may have fewer hard words, and share fewer with the dial's other boards.
        less = request.count - count
        limits = tuple(Limit(words, max(most - less, 1)) for words, most in request.limits)
        return replace(request, count=count, required=self.sure, limits=limits)


def propose(
    order: LevelOrder,
    dial: str,
    pool: Sequence[Offer],
    count: int,
    sure: int,
    required: int,
    earlier_boards: Sequence[Sequence[str]],
) -> Proposal:
    """Asks for a board of `count` words from the pool, among them its first `required`."""
    tier = order.tier
    best = max((offer.gain for offer in pool[required:]), default=0)
    families = defaultdict(list)
    for place, offer in enumerate(pool):
        for family in dict.fromkeys(offer.families):
            families[family].append(place)
    places = {offer.word: place for place, offer in enumerate(pool)}
    # Each group of places in the pool comes with the most of them that the board may hold.
    groups = [
        *((kin, 1) for kin in families.values()),
        ([p for p, offer in enumerate(pool) if offer.score >= HARD], tier.most_hard_words(count)),
        ([p for p, offer in enumerate(pool) if offer.score == HARDEST], tier.max_score_4_words),
        *(
            ([places[w] for w in other if w in places], tier.most_shared_words(count, len(other)))
            for other in earlier_boards
        ),
    ]
    gains = [max(offer.gain - best, LEAST_GAIN) for offer in pool[required:]]
    request = Request(
        tuple(places),
        count,
        required,
        *order.max_board,
        gains=(*[REQUIRED_GAIN] * required, *gains),
        loose_costs=tuple(
            preferences.LOOSE_BY_SCORE[offer.score] + preferences.LOOSE_BY_LENGTH[len(offer.word)]
            for offer in pool
        ),
        limits=tuple(Limit(tuple(group), most) for group, most in groups if len(group) > most),
    )
    return Proposal(dial, request, sure)

"""Proposes a level's dial and its pool of words, best first, as requests for the solver."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from levelgen.definitions import Pin, Span, Tier
from levelgen.layout.request import MAX_POOL, Limit, Request
from levelgen.model.level import Board, can_spell, dial_key
from levelgen.model.lexicon import HARD, HARDEST
from levelgen.model.limits import BoardLimit
from levelgen.plan import preferences
from levelgen.plan.dial_table import DialTable, dial_words, make_dial_table
from levelgen.plan.history import History
from levelgen.plan.ranking import MOST_SPARE, UNFIT, Allowance, WordState, best_words, rate_dials
from levelgen.words.index import WordIndex

# Dials looked at for a level. A fixed number keeps the time in step with the number of levels.
SAMPLE = 64
SLACK = 3  # hard words offered beyond the rules' share, so that the solver can choose among them
WORDS_FOR_A_SPARE = 8  # a large board with no choice of words comes out loose, or not at all
NO_PIN = Pin()


@dataclass(frozen=True)
class LevelOrder:
    """One level to be made: its number, its rules and its random stream."""

    number: int
    tier: Tier
    random_stream: int
    pin: Pin = NO_PIN

    @property
    def max_board(self) -> BoardLimit:
        return self.pin.max_board or self.tier.max_board

    def shaped(self, board: Board) -> Board:
        """The solvers give wide boards. In a portrait tier they are turned, if they then fit."""
        is_wide = board.width > board.height
        can_turn = self.max_board.holds(board.height, board.width)
        return board.turned() if self.tier.portrait and is_wide and can_turn else board

    def word_counts(self) -> list[int]:
        """The sizes that the level may have, starting with the one that its beat asks for."""
        least, most = (max(limit, len(self.pin.words)) for limit in self.tier.words)
        if self.pin.include and not self.pin.dial:
            most = max(most, len(self.pin.words) + 1)
        wanted = Span(least, most).at(self.tier.beat(self.number))
        return sorted(range(least, most + 1), key=lambda count: (abs(count - wanted), count))


class Proposal(NamedTuple):
    dial: str
    request: Request


class Chooser:
    def __init__(self, index: WordIndex, history: History) -> None:
        self.index, self.history = index, history
        self._words = WordState(
            index.scores,
            index.lengths,
            index.families,
            index.dials,
            history.word_uses,
            history.word_last,
            np.zeros(len(index.words), np.int32),
            history.dial_uses,
            history.dial_last,
            np.zeros(len(index.dial_numbers), np.int32),
        )
        self._facts = list(zip(index.scores.tolist(), index.families.tolist(), strict=True))
        self._best = np.empty((MAX_POOL + 1, 2), np.int64)
        self._dial_tables: dict[object, DialTable] = {}

    @contextmanager
    def holding(self, words: Iterable[str], dials: Iterable[str] = ()) -> Iterator[None]:
        """Within the block, no proposal has these words or dials."""
        keys, known = map(dial_key, dials), self.index.dial_numbers
        held = np.array(self.index.numbers_of(words), np.int64)
        held_dials = np.array([known[key] for key in keys if key in known], np.int64)
        self._words.held[held] += 1
        self._words.dial_held[held_dials] += 1
        try:
            yield
        finally:
            self._words.held[held] -= 1
            self._words.dial_held[held_dials] -= 1

    def proposals(
        self, order: LevelOrder, count: int, spare: int, sample: int | None = SAMPLE
    ) -> Iterator[Proposal]:
        """Boards of `count` words, from pools with up to `spare` more. No sample means all."""
        tier, pin = order.tier, order.pin
        table = self._dial_table(order)
        allowance = Allowance(
            words=max(1, count - len(pin.include)),
            most_hard=tier.most_hard_words(count),
            most_hardest=tier.max_score_4_words,
            word_last=order.number - tier.word_gap,
            dial_last=order.number - tier.dial_gap,
            max_uses=tier.max_word_uses,
            difficulty=tier.difficulty.at(tier.beat(order.number)) if tier.difficulty else 0,
            random_stream=order.random_stream,
        )
        gains = preferences.word_gains(tier.max_word_uses, tier.beat(order.number))
        shared = (self._words, allowance, gains, preferences.BY_LENGTH)
        can_choose = sample is not None and not pin.dial
        sample = sample or len(table.dial_words)
        # Rating needs only a dial's best few words, unless it is the last chance to find any.
        rows = self._best[: count + MOST_SPARE] if sample < len(table.dial_words) else self._best
        rated = rate_dials(table, sample, *shared, preferences.DIAL_WEIGHTS, bool(pin.dial), rows)
        for row in np.argsort(-rated[:, 1], kind="stable"):
            at, value = rated[row].tolist()
            if value == UNFIT:
                return
            dial_word = int(table.dial_words[at])
            members = table.members[table.starts[at] : table.starts[at + 1]]
            size = best_words(
                dial_word, members, *shared, preferences.DIAL_WEIGHTS.jitter, SLACK, self._best
            )
            required = dict.fromkeys([dial_word, *self.index.numbers_of(pin.include)], 0)
            offered = required | {w: g for w, g in self._best[:size].tolist() if w not in required}
            pool = dict(list(offered.items())[: min(count + spare, MAX_POOL)])
            request = self._request(order, count, pool, len(required))
            is_returning = self.history.dial_uses[self.index.dials[dial_word]] > 0
            if request and not (can_choose and is_returning and _looks_worn_out(request)):
                yield Proposal(self.index.words[dial_word], request)

    def _dial_table(self, order: LevelOrder) -> DialTable:
        index, tier, pin = self.index, order.tier, order.pin
        if pin.dial:
            return make_dial_table(index, tier, [index.numbers[pin.dial]])
        if pin.include or pin.max_board:
            dials = ((dial, index.words[dial]) for dial in dial_words(index, tier))
            able = [
                dial
                for dial, word in dials
                if len(word) <= max(order.max_board)
                and all(can_spell(wanted, word) for wanted in pin.include)
                and index.families[dial]
                not in index.families[index.numbers_of(set(pin.include) - {word})]
            ]
            return make_dial_table(index, tier, able)
        key = (
            tier.dial_length,
            tier.dial_score,
            tier.max_score,
            tier.min_word_length,
            tier.words.least,
            max(tier.max_board),
        )
        if key not in self._dial_tables:
            if len(self._dial_tables) > 3:  # a large list's tables are large
                del self._dial_tables[next(iter(self._dial_tables))]
            self._dial_tables[key] = make_dial_table(
                index, tier, dial_words(index, tier), tier.words.least
            )
        return self._dial_tables[key]

    def _request(
        self, order: LevelOrder, count: int, pool: dict[int, int], required: int
    ) -> Request | None:
        """None if the pool is seen to be too small under the tier's limits."""
        tier = order.tier
        words = [self.index.words[word] for word in pool]
        scores = [self._facts[word][0] for word in pool]
        families = defaultdict(list)
        for place, word in enumerate(pool):
            families[self._facts[word][1]].append(place)
        groups = [
            *((kin, 1) for kin in families.values() if len(kin) > 1),
            ([p for p, score in enumerate(scores) if score >= HARD], tier.most_hard_words(count)),
            ([p for p, score in enumerate(scores) if score == HARDEST], tier.max_score_4_words),
        ]
        places = {word: place for place, word in enumerate(words)}
        for other in self.history.boards.get(dial_key(words[0]), ()):
            shared = [places[word] for word in other if word in places]
            most = tier.most_shared_words(count, len(other))
            if words[0] in other and most == 0 and not order.pin.dial:
                return None
            groups.append((shared, most))
        limits = tuple(Limit(tuple(group), most) for group, most in groups if len(group) > most)
        optional = (sum(p >= required for p in limit.words) for limit in limits)
        lost = (min(n, len(lim.words) - lim.most) for n, lim in zip(optional, limits, strict=True))
        if required > count or len(pool) - max(lost, default=0) < count:
            return None
        loose_costs = (
            preferences.LOOSE_BY_SCORE[score] + preferences.LOOSE_BY_LENGTH[len(word)]
            for score, word in zip(scores, words, strict=True)
        )
        return Request(
            tuple(words),
            count,
            required,
            *order.max_board,
            gains=tuple(pool.values()),
            loose_costs=tuple(loose_costs),
            limits=limits,
        )


def _looks_worn_out(request: Request) -> bool:
    """Whether a greedy pick finds too few words within the limits. A good guess, and no proof.

    In a long pack such dials rate well, as they are used no more, and the solver fails on them.
    """
    limits_of: list[list[int]] = [[] for _ in request.pool]
    for number, limit in enumerate(request.limits):
        for place in limit.words:
            limits_of[place].append(number)
    room = [limit.most for limit in request.limits]
    missing = request.count + request.count // WORDS_FOR_A_SPARE
    for limits in limits_of[: request.required] + sorted(limits_of[request.required :], key=len):
        if all(room[number] for number in limits):
            missing -= 1
            if not missing:
                return False
            for number in limits:
                room[number] -= 1
    return True

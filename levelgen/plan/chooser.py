"""Proposes a level's dial and its pool of words, best first, as requests for the solver."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import numpy as np

from levelgen.definitions import Span
from levelgen.layout.request import MAX_POOL
from levelgen.model.difficulty import SECONDS_A_POINT, is_vowel
from levelgen.model.level import can_spell, dial_key
from levelgen.model.lexicon import EASIEST, HARD
from levelgen.plan.dial_table import DialTable, dial_words, make_dial_table
from levelgen.plan.history import History
from levelgen.plan.index import WordIndex
from levelgen.plan.kernel import LAST_CHOICE, UNFIT, VALUE, WORD_BITS, rate_candidates
from levelgen.plan.order import LevelOrder
from levelgen.plan.preferences import OFFERED_SPARE, Weights, word_gains, word_tenths
from levelgen.plan.proposal import Offer, Proposal, propose
from levelgen.plan.state import SCRATCH, Allowance, Array

# At the last chance, words that the dial's other boards lack come before all others.
SHARED_AT_LAST = 4000
MISSED_ASKED_DIFFICULTY = 400  # takes the place of the usual weight
KEPT_TABLES = 4  # a large list's tables are large


class Chooser:
    """Prepares the kernel's tables, and turns the candidates that it rates best into proposals."""

    def __init__(self, index: WordIndex, history: History) -> None:
        self.index, self.history = index, history
        words = history.words
        words["score"], words["length"], words["dial"] = index.scores, index.lengths, index.dials
        words["family"], words["second_family"] = index.families.T
        words["vowel_first"] = [is_vowel(word[0]) for word in index.words]
        # Where no word is approved, none is to be preferred.
        words["is_unapproved"] = ~index.approved & index.approved.any()
        self._held, self._dial_held = words["held"], history.dials["held"]
        self._scores, self._families = index.scores.tolist(), index.families.tolist()
        self._family_taken = np.zeros(index.family_count, np.bool_)
        self._scratch = np.zeros(1, SCRATCH)
        self._roles_from: DialTable | None = None
        self._dial_tables: dict[object, DialTable] = {}

    @contextmanager
    def holding(self, words: Iterable[str], dials: Iterable[str] = ()) -> Iterator[None]:
        """Within the block, no proposal has these words or dials."""
        keys, known = map(dial_key, dials), self.index.dial_numbers
        held = np.array(self.index.numbers_of(words), np.int64)
        held_dials = np.array([known[key] for key in keys if key in known], np.int64)
        self._held[held] += 1
        self._dial_held[held_dials] += 1
        try:
            yield
        finally:
            self._held[held] -= 1
            self._dial_held[held_dials] -= 1

    def proposals(
        self, order: LevelOrder, counts: Span, sample: int | None, most_spare: int = MAX_POOL
    ) -> Iterator[Proposal]:
        """Yields proposals of `counts` words from a random sample of the candidates, best first.

        No sample means the last chance: every candidate is tried, and every aim gives way.
        """
        table, allowance = self._dial_table(order), _allowance(order, counts)
        size, is_last = len(table.candidates), sample is None
        weights = Weights(shared=SHARED_AT_LAST) if is_last else Weights()
        if order.difficulty_first:
            weights = weights._replace(missed_difficulty=MISSED_ASKED_DIFFICULTY)
        if not is_last:
            most_spare = min(most_spare, OFFERED_SPARE)
        rated = self._rate(order, table, slice(size), min(sample or size, size), allowance, weights)
        worst = UNFIT if is_last or order.pin.words else LAST_CHOICE // 2
        for row in np.argsort(-rated[:, VALUE], kind="stable"):
            at, count, value = rated[row].tolist()
            if value <= worst:
                return
            # Rating it again leaves its words in the scratch space.
            exact = allowance._replace(least_words=count, most_words=count)
            self._rate(order, table, slice(at, at + 1), 1, exact, weights)
            dial = self.index.words[table.candidates["dial_word"][at]]
            spare = min(most_spare, MAX_POOL - count)
            yield self._proposal(order, dial, count, spare, is_last)

    def _rate(
        self,
        order: LevelOrder,
        table: DialTable,
        among: slice,
        sample: int,
        allowance: Allowance,
        weights: Weights,
    ) -> Array:
        history, rated = self.history, np.empty((sample, 3), np.int64)
        if self._roles_from is not table:
            self._roles_from = table
            history.words["role"], history.words["is_off_dials"] = table.roles, table.off_dials
        rate_candidates(
            table.candidates[among],
            table.members,
            history.words,
            history.dials,
            history.board_log,
            allowance,
            word_gains(order.tier.max_word_uses, order.beat),
            word_tenths(),
            weights,
            self._family_taken,
            self._scratch,
            rated,
        )
        return rated

    def _proposal(
        self, order: LevelOrder, dial: str, count: int, spare: int, is_last: bool
    ) -> Proposal:
        """Makes a proposal of the words that the last rating picked, with some to spare."""
        scratch, scores, names = self._scratch[0], self._scores, self.index.words
        size, sure_places = int(scratch["ranked_count"]), int(scratch["sure_count"])
        ranked = (scratch["ranked"][:size] & WORD_BITS).tolist()
        taken = scratch["taken"][:count].tolist()
        required = sure = len(set(ranked[:sure_places]).intersection(taken))
        others = [word for word in ranked[sure_places:] if word not in taken]
        if not is_last:
            # The board keeps a word for the first swipe, whatever the solver swaps or drops.
            shortest = min(taken, key=lambda word: len(names[word]))
            if shortest in taken[sure:]:
                taken.remove(shortest)
                taken.insert(sure, shortest)
                required = sure = sure + 1
            # The solver may only swap a word for one that leaves the hit rate as it is.
            taken[sure:] = sorted(taken[sure:], key=scores.__getitem__)
            lengths = {len(names[word]) for word in taken}
            swappable = min(max(map(scores.__getitem__, taken[sure:]), default=0), HARD)
            others = [
                word
                for word in others
                if min(scores[word], HARD) == swappable and len(names[word]) in lengths
            ]
            required += sum(scores[word] < swappable or not others for word in taken[sure:])
        pool = [*taken, *others[:spare]]
        offers = [
            Offer(names[word], scores[word], self._families[word], gain)
            for word, gain in zip(pool, self.history.words["gain"][pool].tolist(), strict=True)
        ]
        earlier = self.history.boards.get(dial_key(dial), ())
        return propose(order, dial, offers, count, sure, required, earlier)

    def _dial_table(self, order: LevelOrder) -> DialTable:
        index, tier, pin = self.index, order.tier, order.pin
        key = (
            (tier.dial_length, tier.dial_score, tier.max_score, tier.min_word_length),
            (tier.words.least, max(tier.max_board), tier.max_shortest_word),
            (tier.tags_off_dials, tier.tags_off_boards, order.theme, order.dials),
            (pin.dial, pin.include, pin.max_board),
        )
        # The table is put back last, so that the table used longest ago goes first.
        table = self._dial_tables.pop(key, None)
        if table is None:
            table = make_dial_table(index, tier, self._dials(order), pin, order.theme)
        if len(self._dial_tables) == KEPT_TABLES:
            del self._dial_tables[next(iter(self._dial_tables))]
        self._dial_tables[key] = table
        return table

    def _dials(self, order: LevelOrder) -> list[int]:
        index, pin = self.index, order.pin
        if pin.dial:
            return index.numbers_of([pin.dial])
        return [
            dial
            for dial in dial_words(index, order.tier)
            if len(word := index.words[dial]) <= max(order.max_board)
            and (order.dials is None or word in order.dials)
            and all(can_spell(wanted, word) for wanted in pin.include)
        ]


def _allowance(order: LevelOrder, counts: Span) -> Allowance:
    tier = order.tier
    difficulty = tier.difficulty.at(order.beat) if tier.difficulty else 0
    return Allowance(
        number=order.number,
        least_words=counts.least,
        most_words=counts.most,
        wanted_words=order.words.at(order.beat),
        hard_share=100 - tier.min_easy_share,
        most_hardest=tier.max_score_4_words,
        max_shared=tier.max_shared,
        easy_gap=tier.gap(EASIEST),
        hard_gap=tier.gap(HARD),
        dial_gap=tier.dial_gap,
        max_uses=tier.max_word_uses,
        tenths=round(10 * SECONDS_A_POINT * difficulty),
        hit_rate=tier.hit_rate,
        coverage=tier.coverage,
        max_shortest_word=max(tier.max_shortest_word, tier.min_word_length),
        needs_theme=bool(order.theme) and not order.pin.words,
        has_pinned_dial=bool(order.pin.dial),
        random_stream=order.random_stream,
    )

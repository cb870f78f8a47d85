"""What the other levels have used. It is worked out from those levels alone."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from levelgen.definitions import PackRules
from levelgen.model.level import Level, dial_key
from levelgen.model.limits import MAX_LEVELS
from levelgen.words.index import WordIndex

NEVER = -2 * MAX_LEVELS  # further back than any gap


class History:
    """The arrays are indexed by the index's word and dial numbers; `_last` is a level number."""

    def __init__(self, index: WordIndex) -> None:
        self._index = index
        self.word_uses = np.zeros(len(index.words), np.int64)
        self.word_last = np.full(len(index.words), NEVER, np.int64)
        self.dial_uses = np.zeros(len(index.dial_numbers), np.int64)
        self.dial_last = np.full(len(index.dial_numbers), NEVER, np.int64)
        self.boards: dict[str, list[tuple[str, ...]]] = defaultdict(list)

    def record(self, number: int, level: Level) -> None:
        words, dials = self._numbers(level)
        for word in words:
            self.word_uses[word] += 1
            self.word_last[word] = number
        for dial in dials:
            self.dial_uses[dial] += 1
            self.dial_last[dial] = number
        self.boards[dial_key(level.dial)].append(tuple(level.board.words))

    def forget(self, level: Level) -> None:
        """Takes a level out of the counts. Call `look_from` afterwards."""
        words, dials = self._numbers(level)
        for word in words:
            self.word_uses[word] -= 1
        self.dial_uses[dials] -= 1
        self.boards[dial_key(level.dial)].remove(tuple(level.board.words))

    def look_from(self, number: int, levels: Sequence[Level | None], rules: PackRules) -> None:
        """Makes the gaps hold in both directions, for a level in the middle of `levels`."""
        self.word_last[:], self.dial_last[:] = NEVER, NEVER
        reach = max(max(tier.word_gap, tier.dial_gap) for tier in rules.tiers)
        for other in range(max(1, number - reach), min(len(levels), number + reach) + 1):
            level = levels[other - 1]
            if other == number or level is None:
                continue
            words, dials = self._numbers(level)
            tier = rules.tier(other)
            if other < number or other - number < tier.word_gap:
                self.word_last[words] = other
            if other < number or other - number < tier.dial_gap:
                self.dial_last[dials] = other

    def _numbers(self, level: Level) -> tuple[list[int], list[int]]:
        dial = self._index.dial_numbers.get(dial_key(level.dial))
        return self._index.numbers_of(level.board.words), [] if dial is None else [dial]

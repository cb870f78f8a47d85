"""What the other levels have used. It is worked out from those levels alone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from levelgen.definitions import PackRules
from levelgen.model.level import Level, dial_key
from levelgen.model.limits import MAX_LEVELS
from levelgen.plan.index import WordIndex
from levelgen.plan.state import DIAL, FIRST_WORD, WORD

NEVER = -2 * MAX_LEVELS  # further back than any gap


class History:
    """Counts how often each word and dial has been used, and on which level last.

    The rows of `words` and `dials` are numbered as in the index. `boards` lists the words of each
    dial's boards, and `board_log` holds the same for the compiled kernel.
    """

    def __init__(self, index: WordIndex) -> None:
        self._index = index
        self.words = np.zeros(len(index.words), WORD)
        self.dials = np.zeros(len(index.dial_numbers), DIAL)
        self.word_uses, self.word_last = self.words["uses"], self.words["last"]
        self.dial_uses, self.dial_last = self.dials["uses"], self.dials["last"]
        self.word_last[:], self.dial_last[:] = NEVER, NEVER
        self.boards: dict[str, list[tuple[str, ...]]] = defaultdict(list)
        self.forbidden: dict[str, list[tuple[str, ...]]] = defaultdict(list)
        self.board_log = np.zeros(1 << 12, np.int32)
        self._dial_board, self._log_end = self.dials["board"], 1

    def record(self, number: int, level: Level) -> None:
        words, dials = self._numbers(level)
        for word in words:
            self.word_uses[word] += 1
            self.word_last[word] = number
        for dial in dials:
            self.dial_uses[dial] += 1
            self.dial_last[dial] = number
        self._add_board(dial_key(level.dial), tuple(level.board.words))

    def avoid(self, level: Level, *, uses_dial: bool = True) -> None:
        """Records another pack's board, which no new board may be like."""
        key = dial_key(level.dial)
        if uses_dial and key in self._index.dial_numbers:
            self.dial_uses[self._index.dial_numbers[key]] += 1
        self._add_board(key, tuple(level.board.words))

    def forbid(self, level: Level) -> None:
        """Records another pack's board for the rules alone, so that it sways no choice."""
        self.forbidden[dial_key(level.dial)].append(tuple(level.board.words))

    def forget(self, level: Level) -> None:
        """Takes a level out of the counts. Call `look_from` afterwards."""
        words, dials = self._numbers(level)
        for word in words:
            self.word_uses[word] -= 1
        self.dial_uses[dials] -= 1
        self._remove_board(dial_key(level.dial), tuple(level.board.words))

    @contextmanager
    def unlike(self, level: Level) -> Iterator[None]:
        """Within the block, no new board may share too many words with this one."""
        board = dial_key(level.dial), tuple(level.board.words)
        self._add_board(*board)
        try:
            yield
        finally:
            self._remove_board(*board)

    @contextmanager
    def looking_ahead(self) -> Iterator[None]:
        """Whatever is promised within the block is forgotten at its end."""
        word_last = self.word_last.copy()
        try:
            yield
        finally:
            self.word_last[:] = word_last

    def promise(self, number: int, words: Iterable[str]) -> None:
        """Starts the gaps of words that level `number` may have, before it has a board."""
        self.word_last[self._index.numbers_of(words)] = number

    def look_from(self, number: int, levels: Sequence[Level | None], rules: PackRules) -> None:
        """Makes the gaps hold in both directions, for a level in the middle of `levels`."""
        self.word_last[:], self.dial_last[:] = NEVER, NEVER
        word_reach = max(tier.longest_word_gap for tier in rules.tiers)
        reach = max(word_reach, *(tier.dial_gap for tier in rules.tiers))
        scores, dial_numbers = self._index.scores, self._index.dial_numbers
        for other in range(max(1, number - reach), min(len(levels), number + reach) + 1):
            level, ahead = levels[other - 1], other - number
            if not ahead or level is None:
                continue
            tier = rules.tier(other)
            if abs(ahead) <= word_reach:
                for word in self._index.numbers_of(level.board.words):
                    if ahead < tier.gap(scores[word]):
                        self.word_last[word] = other
            if ahead < tier.dial_gap and (key := dial_key(level.dial)) in dial_numbers:
                self.dial_last[dial_numbers[key]] = other

    def _numbers(self, level: Level) -> tuple[list[int], list[int]]:
        """Returns the numbers of the level's words, and of its dial if the index knows it."""
        dial = self._index.dial_numbers.get(dial_key(level.dial))
        return self._index.numbers_of(level.board.words), [] if dial is None else [dial]

    def _add_board(self, key: str, words: tuple[str, ...]) -> None:
        self.boards[key].append(words)
        if (dial := self._index.dial_numbers.get(key)) is None:
            return
        numbers, start = self._index.numbers_of(words), self._log_end
        end = self._log_end = start + FIRST_WORD + len(numbers)
        if end > len(self.board_log):
            self.board_log = np.resize(self.board_log, 2 * end)
        self.board_log[start:end] = self._dial_board[dial], len(words), end, *numbers
        self._dial_board[dial] = start

    def _remove_board(self, key: str, words: tuple[str, ...]) -> None:
        others = self.boards.pop(key)
        others.remove(words)
        if key in self._index.dial_numbers:
            self._dial_board[self._index.dial_numbers[key]] = 0
        for other in others:
            self._add_board(key, other)

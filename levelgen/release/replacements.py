"""The words that could join a released level's, best first."""

from collections import Counter
from collections.abc import Iterator, Sequence

from levelgen.layout.request import MAX_POOL
from levelgen.model.level import can_spell
from levelgen.model.lexicon import HARD
from levelgen.model.limits import MAX_WORD_LENGTH
from levelgen.plan.history import History
from levelgen.plan.order import LevelOrder
from levelgen.plan.rules import dial_conflicts, word_conflicts
from levelgen.words.index import WordIndex

MOST_CANDIDATES = MAX_POOL  # tried for one gap


class Replacements:
    """For one level, whose `old_words` are either on the board already or have to leave it."""

    def __init__(
        self, index: WordIndex, history: History, order: LevelOrder, old_words: Sequence[str]
    ) -> None:
        self._index, self._history, self._order = index, history, order
        self._facts = (order.number, order.tier, index, history)
        self._not_again = {*old_words, *order.pin.exclude}
        self._everyday: dict[str, set[str]] = {}  # by dial

    def beside(self, stays: Sequence[str], dial: str) -> list[str]:
        """Words of this dial that keep the tier's rules beside `stays`."""
        words = self._free(self._spelled(dial), stays, dial)
        return sorted(words, key=lambda word: self._cost(word, stays, dial))[:MOST_CANDIDATES]

    def dial_words(self, stays: Sequence[str], dial: str) -> list[str]:
        """For a board that lost its dial word: the dial's anagrams, then other dials."""
        words = [word for word in self._spelled(dial) if len(word) == len(dial)]
        words += [w for w in self._dials_of(stays) if not any(dial_conflicts(w, *self._facts))]
        free = self._free(words, stays, dial)
        free.sort(key=lambda word: (not can_spell(word, dial), self._wear(word)))
        return sorted(
            free[:MOST_CANDIDATES],
            key=lambda word: (not can_spell(word, dial), self._cost(word, stays, word)),
        )

    def left_out(self, words: Sequence[str], dial: str) -> int:
        """How many everyday words would fill nothing, if the tier cares."""
        if not self._order.tier.coverage:
            return 0
        if dial not in self._everyday:
            score = self._index.lexicon.score
            self._everyday[dial] = {w for w in self._spelled(dial) if (score(w) or 0) < HARD}
        lengths = set(map(len, words))
        return sum(len(word) in lengths for word in self._everyday[dial].difference(words))

    def _cost(self, word: str, stays: Sequence[str], dial: str) -> tuple[int, ...]:
        return self.left_out([*stays, word], dial), *self._wear(word)

    def _wear(self, word: str) -> tuple[int, int]:
        """Easiest and least used first. With no coverage aim, scores 1 and 2 are as good."""
        number, least = self._index.numbers[word], 0 if self._order.tier.coverage else HARD - 1
        return max(self._index.scores[number], least), self._history.word_uses[number]

    def _spelled(self, dial: str) -> list[str]:
        numbers = self._index.spelled_by(dial).tolist() if len(dial) <= MAX_WORD_LENGTH else []
        return [self._index.words[number] for number in numbers]

    def _free(self, words: Sequence[str], stays: Sequence[str], dial: str) -> list[str]:
        lexicon, off_dials = self._index.lexicon, self._order.tier.tags_off_dials
        families = {family for word in stays for family in lexicon.families(word)}
        return [
            word
            for word in dict.fromkeys(words)
            if word not in self._not_again
            and families.isdisjoint(lexicon.families(word))
            and (len(word) < len(dial) or off_dials.isdisjoint(lexicon.tags(word)))
            and not any(word_conflicts(word, *self._facts))
        ]

    def _dials_of(self, words: Sequence[str]) -> Iterator[str]:
        needed: Counter[str] = Counter()
        for word in words:
            needed |= Counter(word)
        letters = "".join(needed.elements())
        return (w for w in self._index.words if len(w) >= len(letters) and can_spell(letters, w))

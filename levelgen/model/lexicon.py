"""One language's words, in memory."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from levelgen.model.anagrams import Anagrams
from levelgen.model.limits import MAX_WORD_LENGTH

BANNED, BONUS_ONLY, EASIEST, HARDEST = -1, 0, 1, 4
HARD = 3  # scores from here up are the hard words; those below are the easy ones
SCORE_NAMES = {-1: "banned", 0: "bonus only", 1: "easy", 2: "everyday", 3: "known", 4: "hard"}
TONE_TAGS = frozenset({"crude", "grim", "adult", "divisive"})  # any other tag is a theme


class Entry(NamedTuple):
    """`adopted` marks a word that is as another game had it, until a designer edits it.

    Such a word stays in words.txt and on released boards whatever its score or spelling.
    A compound that belongs with both its halves has a `second_family`. A word is not `approved`
    while it came from a list that nobody has read.
    """

    id: int
    word: str
    score: int
    family: str
    adopted: bool = False
    tags: frozenset[str] = frozenset()
    second_family: str = ""
    approved: bool = True

    @property
    def families(self) -> tuple[str, ...]:
        second = self.second_family
        return (self.family, second) if second and second != self.family else (self.family,)

    @property
    def is_listed(self) -> bool:
        return self.score >= BONUS_ONLY or self.adopted


class Lexicon:
    """`hidden` says, for each word that a pack keeps out of its list, the tags that do so."""

    def __init__(
        self, entries: Iterable[Entry], hidden: Mapping[str, frozenset[str]] | None = None
    ) -> None:
        self.hidden = hidden or {}
        self.entries = sorted(entries)
        # An adopted list may hold a word twice. New boards use its first id.
        self.by_word = {entry.word: entry for entry in reversed(self.entries)}
        self._everyday_by_dial: dict[str, list[str]] = {}

    @cached_property
    def by_id(self) -> dict[int, Entry]:
        return {entry.id: entry for entry in self.entries}

    @cached_property
    def filtered(self) -> dict[str, None]:
        """The banned words, as an ordered set."""
        return dict.fromkeys(entry.word for entry in self.entries if entry.score == BANNED)

    @cached_property
    def is_adopted(self) -> bool:
        """Whether the list came from another generator's game."""
        return any(entry.adopted for entry in self.entries)

    def without_tags(self, tags: frozenset[str]) -> "Lexicon":
        """The words that have none of these tags. Banned words stay, for the game to refuse."""
        tagged = (e for e in self.entries if e.score != BANNED and not tags.isdisjoint(e.tags))
        hidden = {entry.word: tags & entry.tags for entry in tagged} if tags else {}
        return (
            Lexicon((e for e in self.entries if e.word not in hidden), hidden) if hidden else self
        )

    def score(self, word: str) -> int | None:
        return self.by_word[word].score if word in self.by_word else None

    def everyday_words(self, dial: str) -> list[str]:
        """Lists the words of score 1 or 2 that the dial spells, which are those that players try.

        They are in alphabetical order. A dial that is too long to play spells none.
        """
        if dial not in self._everyday_by_dial:
            spelled = self._everyday.spelled_by(dial) if len(dial) <= MAX_WORD_LENGTH else []
            self._everyday_by_dial[dial] = sorted(spelled)
        return self._everyday_by_dial[dial]

    def remember_everyday_words(self, by_dial: Iterable[tuple[str, list[str]]]) -> None:
        """Takes what `everyday_words` would find, from a caller that found it for many at once."""
        self._everyday_by_dial.update(by_dial)

    @cached_property
    def everyday(self) -> list[str]:
        return [word for word, entry in self.by_word.items() if EASIEST <= entry.score < HARD]

    @cached_property
    def _everyday(self) -> Anagrams:
        return Anagrams(self.everyday)

    def family(self, word: str) -> str:
        return self.by_word[word].family if word in self.by_word else word

    def families(self, word: str) -> tuple[str, ...]:
        """Two words that share one of these may not share a board."""
        return self.by_word[word].families if word in self.by_word else (word,)

    def tags(self, word: str) -> frozenset[str]:
        return self.by_word[word].tags if word in self.by_word else frozenset()

    def objection(self, word: str) -> str | None:
        """Why the word may not be put on a board, if it may not."""
        score = self.score(word)
        if word in self.hidden:
            return f"tagged {min(self.hidden[word])}, which this pack keeps out"
        if score is None:
            return "not in the word database"
        return SCORE_NAMES[score] if score < EASIEST else None

    def must_leave(self, word: str) -> bool:
        """Whether a released board that holds the word needs a repair."""
        entry = self.by_word.get(word)
        return entry is None or (entry.score < EASIEST and not entry.adopted)

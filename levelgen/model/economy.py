"""A typical player's coins along a campaign, by the rules of runtime/connect/rules/.

The player plays only the campaign, watches no video and buys no coins. They catch every UFO and
defuse every bomb. When they are stuck they use a hint in hand, or else buy a random tile, or else
go without. A test plays the same way through the game's own rules, and compares every balance.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

Economy = Mapping[str, Mapping[str, Any]]
"""The groups of an [economy] table, each with its keys."""

# These habits are assumed.
LEVELS_A_DAY = 10
WORDS_A_MISS = 5  # board words between two misses, each of which breaks the combo

# These are the game's, from runtime/connect/settings.js and pack-settings.js.
FIRST_BOOSTER, BOOSTER_GAP, BOOSTERS = 15, 5, ("ufo", "bomb", "gold", "monster")
FREE_HINTS = {4: "random", 6: "chosen", 8: "several", 10: "rocket"}  # by their tutorials' levels
NAMELESS_CHAPTER_LEVELS = 20

HINTS = ("rocket", "several", "chosen", "random")  # in the order in which the player uses them
SOURCES = ("level", "combo", "chapter", "bonus", "boosters", "wheel")


class Demand(NamedTuple):
    """What a level asks and offers. `hints` is an average, and `longest` a word's letters."""

    words: int
    longest: int
    bonus_words: int
    hints: float
    ends_chapter: bool


class Entry(NamedTuple):
    """A level's line in the ledger. Of the hints `wanted`, the player could not pay for `unmet`."""

    earned: Counter[str]
    spent: int
    wanted: int
    unmet: int
    balance: int


def ledger(levels: Iterable[Demand], economy: Economy) -> Iterator[Entry]:
    """Plays the levels from the first."""
    player = _Player(economy)
    for number, level in enumerate(levels, 1):
        yield player.play(number, level)


class _Player:
    def __init__(self, economy: Economy) -> None:
        self._rewards, self._every = economy["rewards"], economy["every"]
        self._price: int = economy["prices"]["random"]
        self._coins: int = economy["start"]["coins"]
        self._hand = Counter({hint: economy["start"][hint] for hint in HINTS})
        self._earned: Counter[str] = Counter()
        self._words = self._bonus_words = self._spins = 0
        self._need = 0.0  # the part of a hint that earlier levels have left over
        self._next_spin = 0  # in hours

    def play(self, number: int, level: Demand) -> Entry:
        self._earned = Counter()
        self._spin_if_due(number)
        if number in FREE_HINTS:
            self._hand[FREE_HINTS[number]] += 1
        wanted, self._need = int(self._need + level.hints), (self._need + level.hints) % 1
        bought, unmet = self._take_hints(wanted, level)
        self._spell(level)
        self._meet_booster(number)
        self._earn("level", self._rewards["level"])
        if level.ends_chapter:
            self._earn("chapter", self._rewards["chapter"])
        return Entry(self._earned, bought * self._price, wanted, unmet, self._coins)

    def _earn(self, source: str, coins: int) -> None:
        self._coins += coins
        self._earned[source] += coins

    def _spin_if_due(self, number: int) -> None:
        """Each day opens with a spin, if the wheel is ready. The slices come up in turn."""
        day, played = divmod(number - 1, LEVELS_A_DAY)
        if played or 24 * day < self._next_spin:
            return
        slices = self._rewards["wheel"]
        prize = slices[self._spins % len(slices)]
        self._spins += 1
        self._next_spin = 24 * day + self._every["wheel_hours"]
        if prize["item"] == "coins":
            self._earn("wheel", prize["count"])
        else:
            self._hand[prize["item"]] += prize["count"]

    def _take_hints(self, wanted: int, level: Demand) -> tuple[int, int]:
        """Returns how many were bought, and how many the player went without."""
        bought = unmet = rocket_coins = 0
        for taken in range(wanted):
            # A rocket does most on an empty board, where it takes the longest word.
            usable = HINTS[1:] if taken else HINTS
            if hint := next((hint for hint in usable if self._hand[hint]), None):
                self._hand[hint] -= 1
                if hint == "rocket":
                    rocket_coins = (level.longest - 2) * self._rewards["rocket_tile"]
            elif self._coins >= self._price:
                self._coins -= self._price
                bought += 1
            else:
                unmet += 1
        self._earn("boosters", rocket_coins)
        return bought, unmet

    def _spell(self, level: Demand) -> None:
        rewards, self._bonus_words = divmod(
            self._bonus_words + level.bonus_words, self._every["bonus_words"]
        )
        self._earn("bonus", rewards * self._rewards["bonus"])
        pays, combo = self._rewards["combo"], 0
        for _ in range(level.words):
            if self._words % WORDS_A_MISS == 0:
                combo = 0
            self._earn("combo", pays[min(combo, len(pays) - 1)])
            self._words += 1
            combo += 1

    def _meet_booster(self, number: int) -> None:
        turn, since = divmod(number - FIRST_BOOSTER, BOOSTER_GAP)
        booster = BOOSTERS[turn % len(BOOSTERS)]
        if turn >= 0 and since == 0 and booster != "bomb":
            self._earn("boosters", self._rewards[booster])

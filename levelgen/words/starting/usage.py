"""How often words are used: from a list of frequencies, or from the optional wordfreq."""

from collections import defaultdict
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import pairwise

from levelgen.support.errors import LevelgenError
from levelgen.words.importing.frequency import frequency_column, relative_frequencies
from levelgen.words.importing.table import WordTable
from levelgen.words.starting.alphabet import Customs

# About this share of any other language's text on the web is English.
ENGLISH_SHARE = 0.015
WORDFREQ_CREDIT = (
    "Word scores are drawn from wordfreq by Robyn Speer (https://github.com/rspeer/wordfreq), "
    "whose data is under CC BY-SA 4.0."
)


@dataclass(frozen=True)
class Usage:
    """The unit of `weights` does not matter, as words are only compared with each other."""

    source: str
    weights: dict[str, float]
    credit: str = ""

    def of(self, word: str) -> float:
        return self.weights.get(word.casefold(), 0.0)


def usage_from_table(table: WordTable, customs: Customs) -> Usage:
    """A list with no numbers is taken to begin with the commonest word."""
    words = {row.line: customs.small(table.cell(row, "word")).casefold() for row in table.rows}
    if frequency_column(table, None):
        values = relative_frequencies(table)
    elif 10 * sum(a > b for a, b in pairwise(words.values())) < len(words):
        raise LevelgenError(
            f"{table.source}: has no frequencies, and is in the order of the alphabet. Give each "
            "word its count, or list the commonest first."
        )
    else:
        values = {line: 1 / rank for rank, line in enumerate(words, 1)}
    weights: dict[str, float] = defaultdict(float)
    for line, value in values.items():
        weights[words[line]] += value
    return Usage(table.source, weights)


def usage_from_wordfreq(customs: Customs) -> Usage | None:
    """None if the package is not installed, or lacks the language."""
    if find_spec("wordfreq") is None:
        return None
    import wordfreq

    if customs.base not in wordfreq.available_languages():
        return None
    weights = dict(wordfreq.get_frequency_dict(customs.base))
    if customs.base != "en":
        for word, english in wordfreq.get_frequency_dict("en", "small").items():
            if own := weights.get(word):
                weights[word] = max(own - ENGLISH_SHARE * english, ENGLISH_SHARE * own)
    return Usage("wordfreq", weights, WORDFREQ_CREDIT)

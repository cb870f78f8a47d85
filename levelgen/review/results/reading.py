"""What a table and a file of events have in common: whose rows count, and what was left out."""

from collections import Counter, defaultdict

from levelgen.model.language import Language
from levelgen.model.limits import MAX_WORD_LENGTH, MIN_WORD_LENGTH
from levelgen.model.player_results import PlayerResults
from levelgen.support.errors import some_of

MAX_VARIANTS = 20
MAX_VARIANT_LENGTH = 60
# How analytics tools write that there is no value.
NOTHING = frozenset(
    {"", "-", "–", "—", "null", "(null)", "none", "(none)", "(not set)", "n/a", "nan"}
)


class Reading:
    def __init__(self, language: Language, pack: str) -> None:
        self.language, self.pack = language, pack
        self.results = PlayerResults()
        self.notes: list[str] = []
        self._left_out: dict[str, Counter[str]] = defaultdict(Counter)

    def leave_out(self, what: str, value: str) -> None:
        self._left_out[what][value[:40]] += 1

    def is_ours(self, language: str, pack: str, variant: str) -> bool:
        """An empty language or pack is taken to be ours. A language may have a region: en-US."""
        names = (self.language.code, self.language.name.lower())
        spoken = language.lower().replace("-", "_")
        if language and spoken not in names and spoken.partition("_")[0] not in names:
            self.leave_out("other languages", language)
            return False
        if pack and self.pack not in (pack, variant):
            self.leave_out("other packs", pack)
            return False
        return True

    def variant_named(self, text: str) -> str:
        name = "" if text.lower() in NOTHING else text
        if len(name) > MAX_VARIANT_LENGTH or not name.isprintable():
            raise ValueError(f"a variant's name has at most {MAX_VARIANT_LENGTH} plain characters")
        if name not in self.results.variants and len(self.results.variants) >= MAX_VARIANTS:
            raise ValueError(f"there are more than the limit of {MAX_VARIANTS} variants")
        return name

    def refuse(self, text: str, attempts: int) -> None:
        word = self.language.alphabet.capitals(text)
        if not self.language.alphabet.can_write(word):
            lengths = f"{MIN_WORD_LENGTH} to {MAX_WORD_LENGTH}"
            self.leave_out(f"words that are not {lengths} letters of the alphabet", text)
        elif attempts:
            self.results.refused[word] += attempts

    def finish(self) -> None:
        for what, values in self._left_out.items():
            self.notes.append(f"Left out {values.total():,} for {what}: {some_of(list(values))}.")
        tallies = (pair for levels in self.results.variants.values() for pair in levels.items())
        if over := sorted({number for number, tally in tallies if tally.finishes > tally.starts}):
            self.notes.append(f"More finishes than starts, so no quits: level {some_of(over)}.")

"""Finds the word that an inflection, a derivation or a compound is made from."""

import re
from collections.abc import Iterator

from .wordnet import WordNet

# These affixes seldom mislead. The others count only where WordNet relates the two words.
PLAIN_SUFFIXES = ("LY", "NESS", "LESS", "FUL", "ISH", "MENT", "ABLE", "HOOD", "SHIP", "LIKE")
PLAIN_PREFIXES = ("UN", "NON", "OVER", "UNDER", "OUT", "MIS")
OTHER_SUFFIXES = (
    *("ER", "OR", "Y", "ING", "ED", "EN", "N", "AL", "IC", "ICAL", "IST", "ISM", "IZE", "IFY"),
    *("ITY", "IVE", "ION", "ATION", "OUS", "AGE", "ANCE", "ENCE", "ANT", "ENT", "ERY", "RY", "ARY"),
    *("ESS", "EE", "LET", "IE", "TH", "DOM", "URE", "ATE", "IAL", "IAN", "TY", "WARD", "SOME"),
)
OTHER_PREFIXES = (
    *("RE", "DIS", "PRE", "IN", "IM", "IL", "IR", "EN", "EM", "DE"),
    *("UP", "SUB", "MID", "BE", "CO", "A"),
)
COMMON_CLASS = 40
SHARED_STEM = 4


class Morphology:
    def __init__(self, classes: dict[str, int], wordnet: WordNet) -> None:
        self._classes = classes
        self._wordnet = wordnet

    def regular_lemma(self, word: str) -> str | None:
        """The headword, if the word is its -S, -ED, -ING, -ER or -EST form."""
        parts = self._wordnet.parts
        if word.endswith("S") and not word.endswith("SS"):
            if word[:-1] in self._classes and not word.endswith("ES"):
                return word[:-1] if len(word) > 3 or not parts[word] else None
            if word.endswith("SSES") and self._is_common(word[:-2]):
                return word[:-2]
            stems = [word[:-1], *self._stems(word, "ES"), re.sub("VES$", "F", word)]
            known = [stem for stem in stems if stem != word and stem in self._classes]
            return min(known, key=lambda stem: self._classes[stem] > COMMON_CLASS, default=None)
        for suffix, part in (("ED", "v"), ("ING", "v"), ("EST", "a"), ("ER", "a")):
            if suffix.startswith("E") and part == "a" and parts[word] & {"n", "v"}:
                continue
            stems = self._stems(word, suffix)
            for stem in stems:
                if part in parts[stem]:
                    return stem
            if stems and not parts[word] and suffix != "ER":
                return stems[0]
        return None

    def irregular_lemma(self, word: str) -> str | None:
        lemma = self._wordnet.irregular.get(word)
        if lemma is None and word.endswith("MEN"):
            lemma = word[:-3] + "MAN"
        return lemma if lemma != word and lemma in self._classes else None

    def parent(self, word: str) -> str:
        """The word one step nearer to the family's root, or the word itself."""
        lemma = self.regular_lemma(word) or self.irregular_lemma(word)
        return lemma or next(self._bases(word), word)

    def _bases(self, word: str) -> Iterator[str]:
        for suffix in PLAIN_SUFFIXES:
            yield from filter(self._is_common, self._stems(word, suffix))
        for suffix in OTHER_SUFFIXES:
            yield from (stem for stem in self._stems(word, suffix) if self._related(word, stem))
        for prefix in (*PLAIN_PREFIXES, *OTHER_PREFIXES):
            rest = word.removeprefix(prefix)
            if rest != word and self._is_common(rest):
                undefined = not self._wordnet.parts[word]
                if prefix in PLAIN_PREFIXES or undefined or self._related(word, rest):
                    yield rest
        for other in sorted(self._wordnet.derived[word], key=lambda other: (len(other), other)):
            shorter = (len(other), other) < (len(word), word)
            if shorter and other[:SHARED_STEM] == word[:SHARED_STEM] and self._is_common(other):
                yield other
        for cut in range(3, len(word) - 2):
            head, tail = word[:cut], word[cut:]
            if self._is_common(head) and self._is_common(tail):
                yield from (half for half in (tail, head) if self._related(word, half))
                if len(head) == len(tail) == SHARED_STEM:
                    yield tail

    def _stems(self, word: str, suffix: str) -> list[str]:
        """The known words that give this one with the suffix, likeliest first."""
        stem = word.removesuffix(suffix)
        if stem == word or len(stem) < 2:
            return []
        stems = [stem]
        if suffix[0] in "AEIOUY":
            would_double = re.fullmatch("[^AEIOU]*[AEIOU][^AEIOUWXY]", stem)
            stems = [stem + "E"] if would_double else [stem, stem + "E"]
            if stem[-1] == stem[-2]:
                stems.append(stem[:-1])
        if stem.endswith("I"):
            stems.append(stem[:-1] + "Y")
        if suffix == "LY":
            stems += [stem + "LE", stem + "L"]
        known = [stem for stem in stems if stem in self._classes and stem != word]
        return sorted(known, key=self._classes.__getitem__)

    def _is_common(self, word: str) -> bool:
        return len(word) > 2 and self._classes.get(word, COMMON_CLASS + 1) <= COMMON_CLASS

    def _related(self, word: str, base: str) -> bool:
        if not self._wordnet.parts[word]:
            return self._is_common(base)
        forms = {base, base + "S", base + "ES", base + "ED", base + "D", base + "ING"}
        described = not forms.isdisjoint(self._wordnet.described_by[word])
        return len(base) > 2 and (described or base in self._wordnet.derived[word])

"""The headwords, the derivations that the corpus attests, and the inflections of both."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from .morphology import derivations, guessed, inflections, verbal_nouns
from .zemberek import LONGEST, Headword, read_dictionary, read_frequencies

# A root rarer than this, in uses per thousand million words, only makes accidental derivations.
LEAST_ROOT_USES = 100


@dataclass
class Lexicon:
    names: set[str]
    uses: dict[str, float]
    listed: set[str] = field(default_factory=set)
    """The dictionary's own headwords."""
    verbs: set[str] = field(default_factory=set)
    forms: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """The inflections of every headword, listed or derived."""
    bases: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """The headwords that a word could be derived from."""
    verbal_nouns: dict[str, set[str]] = field(default_factory=dict)

    def add(self, headword: Headword) -> None:
        self.forms[headword.word] |= inflections(headword)
        if headword.part_of_speech == "Verb":
            self.verbs.add(headword.word)
            self.verbal_nouns[headword.word] = verbal_nouns(headword)


def read_lexicon(additions: Iterable[str] = ()) -> Lexicon:
    """The dictionary with the additions that it lacks, whose grammar is guessed."""
    headwords, names = read_dictionary()
    known = {headword.word for headword in headwords}
    headwords += [guessed(word) for word in additions if word not in known]
    lexicon = Lexicon(names, read_frequencies(), {headword.word for headword in headwords})
    for headword in headwords:
        lexicon.add(headword)
    # Twice, for a derivation of a derivation: AÇMAK, AÇILMAK, AÇILMA.
    for _ in range(2):
        headwords = [new for base in headwords for new in _add_derivations(lexicon, base)]
    return lexicon


def _add_derivations(lexicon: Lexicon, base: Headword) -> list[Headword]:
    added = []
    for derived in derivations(base):
        word, is_verb = derived.word, derived.part_of_speech == "Verb"
        # A verb whose infinitive is too long for a dial still has forms that fit.
        if len(word) > LONGEST + 2 * is_verb:
            continue
        if word in lexicon.listed:
            lexicon.bases[word].add(base.word)
        elif word in lexicon.uses and lexicon.uses.get(base.word, 0) >= LEAST_ROOT_USES:
            lexicon.bases[word].add(base.word)
            lexicon.add(derived)
            added.append(derived)
    return added

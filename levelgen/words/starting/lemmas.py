"""Tells headwords from their forms with simplemma, a lemmatiser for some fifty languages.

A spelling dictionary cannot: its affixes make TABLE a form of TABLA, and list KAM beside KOMMEN.
"""

from dataclasses import dataclass

from simplemma.strategies.dictionaries import DefaultDictionaryFactory
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from levelgen.words.importing.hunspell import Headword
from levelgen.words.starting.alphabet import Customs

LEMMAS_CREDIT = (
    "Headwords were told from their forms with simplemma by Adrien Barbaresi "
    "(https://github.com/adbar/simplemma), whose data is under the ODbL and other open licences."
)
_OTHER_CODES = {"bs": "hbs", "hr": "hbs", "sr": "hbs", "no": "nb", "fil": "tl"}


@dataclass(frozen=True)
class Lemmas:
    """`of` gives a form its likeliest headword. A word may be both: PORTA, of PORTE and PORTARE."""

    of: dict[str, str]
    headwords: set[str]

    def regrouped(self, listed: dict[str, Headword]) -> dict[str, Headword]:
        """The same words under their true headwords. Those that it lacks stay as they were."""
        forms = {form for headword in listed.values() for form in headword.forms}
        words = sorted(forms.union(listed))
        # The dictionary lists LAVORO with endings of its own, though LAVORARE makes it too.
        twice_listed = {
            word
            for word, headword in listed.items()
            if headword.forms and word in listed.get(self.of.get(word, ""), Headword()).forms
        }
        grouped = {
            word: Headword() for word in words if word in self.headwords or word in twice_listed
        }
        grouped |= {
            word: Headword(stem=headword.stem)
            for word, headword in listed.items()
            if word not in grouped and word not in self.of
        }
        for word in words:
            lemma = self.of.get(word, word)
            if lemma in grouped and lemma != word:
                grouped[lemma].forms.add(word)
            elif lemma != word and word not in grouped:  # Its headword is too long, or not listed.
                grouped[word] = Headword(stem=lemma)
        for word, headword in listed.items():
            owner = word if word in grouped else self.of[word]
            unknown = (f for f in headword.forms if f not in self.of and f not in self.headwords)
            grouped[owner].forms.update(headword.forms if word in twice_listed else unknown)
        return grouped


def lemmas_for(customs: Customs, longest: int) -> Lemmas | None:
    """Covers the words of up to `longest` letters. None if the lemmatiser lacks the language."""
    code = _OTHER_CODES.get(customs.base, customs.base)
    if code not in SUPPORTED_LANGUAGES:
        return None
    lemmas = Lemmas({}, set())
    for form, lemma in DefaultDictionaryFactory().get_dictionary(code).items():
        # Where nouns have no capital, a name must not make a headword of the form that it spells.
        if lemma.islower() or customs.capital_nouns:
            lemma = customs.small(lemma)
            if len(lemma) <= longest:
                lemmas.headwords.add(lemma)
            if len(form) <= longest:
                lemmas.of.setdefault(customs.small(form), lemma)
    return lemmas

"""Gives a bonus word the tone of its headword, so that tags.tsv need not list every form."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from levelgen.model.lexicon import BONUS_ONLY, TONE_TAGS, Entry

# What a headword's ending may become in its forms: BOOZE, BOOZING; BIÇAK, BIÇAĞI; MATAR, MATO.
# A Spanish plural is spelled out, so that ARMAS goes by ARMA and not by ARMAR.
ENDINGS = {
    "de": {"EN": [""], "N": [""], "E": [""]},
    "fr": {"ER": ["", "E"], "IR": ["", "I"], "RE": [""], "E": ["ES"], "X": ["S"], "F": ["V"]},
    "it": {**{vowel + "RE": ["", vowel] for vowel in "AEI"}, "A": [""], "E": [""], "O": [""]},
    "pt-BR": {
        **{vowel + "R": ["", vowel] for vowel in "AEI"},
        **{vowel: ["", vowel + "S"] for vowel in "AEO"},
        "AO": ["OE"],
        "L": ["I"],
        "M": ["N"],
    },
    "ru": {ending: [""] for ending in ("ТЬ", "ЫЙ", "ИЙ", *"АЯОЕЬЙЫИ")},
    "en": {"E": [""], "Y": ["I"]},
    "es": {
        **{vowel + "R": ["", vowel] for vowel in "AEI"},
        **{vowel: ["", vowel + "S"] for vowel in "AEO"},
        "Z": ["C"],
    },
    "tr": {"MAK": [""], "MEK": [""], "K": ["Ğ"], "P": ["B"], "Ç": ["C"], "T": ["D"]},
}


def inherited_tones(
    language: str, entries: Iterable[Entry], tags: Mapping[str, frozenset[str]]
) -> dict[str, frozenset[str]]:
    """The tone tags of the bonus words that `tags` does not list."""
    families = defaultdict(list)
    for entry in entries:
        families[entry.family].append(entry)
    tones = {}
    for root, members in families.items():
        headwords = {root} | {e.word for e in members if e.score > BONUS_ONLY or e.word in tags}
        if any(tags.get(word) for word in headwords):
            for form in (e.word for e in members if e.score == BONUS_ONLY and e.word not in tags):
                headword = _headword(language, form, headwords) or root
                tones[form] = tags.get(headword, frozenset()) & TONE_TAGS
    return tones


def _headword(language: str, form: str, headwords: Iterable[str]) -> str | None:
    """The word that begins the most of the form: SHOOTERS goes by SHOOTER, and SHOOTS by SHOOT."""
    fitting = [
        (len(stem), len(word), word)
        for word in headwords
        for stem in _stems(language, word)
        if form.startswith(stem)
    ]
    return max(fitting)[-1] if fitting else None


def _stems(language: str, word: str) -> Iterator[str]:
    yield word
    for ending, changes in ENDINGS.get(language, {}).items():
        if word.endswith(ending):
            yield from (word.removesuffix(ending) + change for change in changes)

"""Carries a headword's family, and its ban, over to its inflections."""

from ..review import Entry
from .lexicon import Lexicon, fits, fold, plural
from .scores import zipf

BANNED = -1
AR_ENDINGS = (
    *("o", "as", "a", "amos", "ais", "an", "e", "es", "emos", "eis", "en", "ad", "ando"),
    *("aba", "abas", "aban", "aste", "aron", "ado", "ada", "ados", "adas"),
    *("are", "ares", "aren", "ara", "aras", "aran", "aria", "ase", "ases", "asen"),
    *("arse", "arme", "arte", "arla", "arlo", "arle", "ate", "ame"),
)


def with_lemma_families(entries: dict[str, Entry], lexicon: Lexicon) -> dict[str, Entry]:
    """Gives each bonus form the family of its most familiar headword."""
    lemmas = sorted(
        (word for word in lexicon.forms if fold(word) in entries),
        key=lambda word: (entries[fold(word)].score <= 0, -zipf(word), word),
    )
    result = dict(entries)
    # Plurals first: HACHAS belongs with HACHA, whatever else it may be a form of.
    for word, entry in entries.items():
        form = fold(plural(word.lower()))
        if result.get(form) == Entry(0, form) and entry.score > 0:
            result[form] = Entry(0, entry.family)
    for lemma in lemmas:
        family = result[fold(lemma)].family
        for form in map(fold, lexicon.forms[lemma]):
            if result.get(form) == Entry(0, form):
                result[form] = Entry(0, family)
    return result


def banned_forms(entries: dict[str, Entry], lexicon: Lexicon) -> dict[str, Entry]:
    """Every inflection of a banned word, attested or not."""
    banned = {word: entry for word, entry in entries.items() if entry.score == BANNED}
    forms = {word: _regular_forms(word.lower()) for word in banned}
    for lemma, known in lexicon.forms.items():
        if fold(lemma) in banned:
            forms[fold(lemma)] |= known
    return {
        fold(form): banned[word]
        for word in sorted(banned)
        for form in forms[word]
        if fits(fold(form))
    }


def _regular_forms(word: str) -> set[str]:
    """The dictionaries lack most slang, so its forms are made by rule."""
    if word.endswith("ar"):
        stem = word[:-2]
        before_e = stem + "u" if stem.endswith("g") else stem
        return {(before_e if ending[0] == "e" else stem) + ending for ending in AR_ENDINGS}
    return set() if word.endswith(("s", "er", "se")) else {plural(word)}

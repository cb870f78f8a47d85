"""The French word list."""

from collections import defaultdict
from functools import cache

from ..review import Entry, from_lemmas
from .lexicon import fits, fold, grammalecte, lexique


@cache
def lemmas() -> dict[str, set[str]]:
    """Each accepted word with its headwords. Lexique has the last say on a spelling it knows."""
    known = list(lexique())
    spellings = {form for form, _ in known}
    rarer = [(form, headword) for form, headword in grammalecte() if form not in spellings]
    headwords = defaultdict(set)
    for form, headword in known + rarer:
        if form.islower() and fits(fold(form)):
            headwords[fold(form)].add(fold(headword if headword.isalpha() else form))
    return dict(headwords)


def entries() -> dict[str, Entry]:
    return from_lemmas("fr", lemmas())

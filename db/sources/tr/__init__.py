"""The Turkish word list, made from Zemberek's dictionary and corpus counts."""

from collections import defaultdict

from ..review import HERE, NOT_A_WORD, Entry, read_pairs, reviewed, rooted
from .families import roots
from .lexicon import LEAST_ROOT_USES, Lexicon, read_lexicon
from .scores import draft_scores
from .zemberek import fits

BANNED = -1
# The corpus misses many forms of familiar words, and short ones are what players try.
LONGEST_UNATTESTED = 5


def lemmas() -> dict[str, set[str]]:
    """The headwords of each inflection. A word that the dictionary lists is no inflection."""
    verdicts = read_pairs(HERE / "tr" / "verdicts.tsv")
    lexicon = read_lexicon(w for w, score in verdicts.items() if score not in ("0", NOT_A_WORD))
    found = defaultdict(set)
    for headword, forms in lexicon.forms.items():
        for form in (forms - lexicon.listed) | lexicon.verbal_nouns.get(headword, set()):
            found[form].add(headword)
    return found


def entries() -> dict[str, Entry]:
    verdicts = read_pairs(HERE / "tr" / "verdicts.tsv")
    judged = {word: int(score) for word, score in verdicts.items() if score != NOT_A_WORD}
    lexicon = read_lexicon(word for word, score in judged.items() if score)
    for word in verdicts.keys() - judged.keys():
        lexicon.forms.pop(word, None)
    scores = draft_scores(lexicon) | judged
    families = roots(lexicon, scores, read_pairs(HERE / "tr" / "families.tsv"))

    candidates = _verbal_nouns(lexicon, scores, families) | _inflections(lexicon, scores, families)
    candidates |= {w: Entry(scores[w], families[w]) for w in lexicon.forms if w in scores}
    for word, lemma in _offensive_forms(lexicon, scores).items():
        if word not in verdicts:
            candidates[word] = Entry(BANNED, families[lemma])
    found = rooted(reviewed("tr", candidates))
    return {word: entry for word, entry in found.items() if fits(word)}


def _inflections(
    lexicon: Lexicon, scores: dict[str, int], families: dict[str, str]
) -> dict[str, Entry]:
    """The bonus forms, each in the family of the most familiar headword that has it."""
    owners = defaultdict(list)
    for lemma, forms in lexicon.forms.items():
        score = scores.get(lemma, 0)
        for form in forms:
            if len(form) <= LONGEST_UNATTESTED:
                # A short form of an obscure word is in the corpus as a name or a typing error.
                accepted = 0 < score < 3 or (
                    form in lexicon.uses and (score > 0 or not fits(lemma))
                )
            else:
                accepted = form in lexicon.uses and (score > 0 or form not in lexicon.names)
            if accepted:
                owners[form].append((score if score > 0 else 5, -len(lemma), lemma))
    return {form: Entry(0, families[min(found)[-1]]) for form, found in owners.items()}


def _verbal_nouns(
    lexicon: Lexicon, scores: dict[str, int], families: dict[str, str]
) -> dict[str, Entry]:
    """The -mA and -Iş nouns of familiar verbs, attested or not."""
    nouns: dict[str, Entry] = {}
    for verb in sorted(lexicon.verbs & families.keys()):
        # A verb too long for a dial has no score, so the corpus says whether it is familiar.
        if scores.get(verb, lexicon.uses.get(verb, 0) >= LEAST_ROOT_USES) > 0:
            nouns |= dict.fromkeys(lexicon.verbal_nouns[verb], Entry(0, families[verb]))
    return nouns


def _offensive_forms(lexicon: Lexicon, scores: dict[str, int]) -> dict[str, str]:
    """The derivations and inflections of banned words, each with its banned word."""
    banned = {word: word for word, score in sorted(scores.items()) if score == BANNED}
    for word, bases in sorted(lexicon.bases.items()):
        offensive = [base for base in bases if scores.get(base) == BANNED]
        if offensive and word in lexicon.forms and word not in lexicon.listed:
            banned[word] = max(offensive)
    return {form: lemma for word, lemma in banned.items() for form in (word, *lexicon.forms[word])}

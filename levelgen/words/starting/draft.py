"""Sorts a source's entries into words, names and abbreviations, and drafts scores and families."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from levelgen.model.language import Alphabet
from levelgen.model.lexicon import BONUS_ONLY, HARDEST
from levelgen.words.importing.hunspell import Dictionary, Headword
from levelgen.words.starting.alphabet import Customs
from levelgen.words.starting.usage import Usage


@dataclass
class Candidates:
    """Headwords in small letters, with their accents.

    A `doubtful` one could be a name, so it is only a bonus word. `names` may spell a word too.
    """

    headwords: dict[str, Headword] = field(default_factory=dict)
    doubtful: set[str] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    dropped: Counter[str] = field(default_factory=Counter)


def candidates_of(dictionary: Dictionary, customs: Customs) -> Candidates:
    found, small = Candidates(), customs.small
    found.names = set(map(small, dictionary.names))
    found.dropped.update({"names": len(dictionary.names), "unfit": len(dictionary.unfit)})
    style = "small" if dictionary.has_rules else _usual_case(dictionary.headwords)
    sure = set()
    for spelling, headword in dictionary.headwords.items():
        word = small(spelling)
        if spelling in dictionary.unfit:
            continue
        if _is_abbreviation(spelling, word, style, customs):
            found.dropped["abbreviations"] += 1
            found.names.add(word)
            continue
        if not spelling.isalpha():
            found.dropped["other"] += 1
            continue
        has_capital = style == "small" and spelling != word
        if not has_capital or (customs.capital_nouns and _is_noun(spelling, headword, dictionary)):
            sure.add(word)
        elif not (customs.capital_nouns and word in dictionary.compound_parts):
            found.dropped["names"] += 1
            found.names.add(word)
            continue
        merged = found.headwords.setdefault(word, Headword())
        merged.forms.update(map(small, headword.forms - dictionary.unfit))
        merged.stem = merged.stem or (headword.stem and small(headword.stem))
    found.doubtful = found.headwords.keys() - sure
    return found


def _usual_case(spellings: Iterable[str]) -> str:
    """Only in a list that has words in small letters does a capital say something."""
    cases = Counter(
        "small" if s.islower() else "capitals" if s.isupper() else "" for s in spellings
    )
    if 10 * cases["small"] > cases.total():
        return "small"
    return "capitals" if 2 * cases["capitals"] > cases.total() else "mixed"


def _is_abbreviation(spelling: str, word: str, style: str, customs: Customs) -> bool:
    if spelling.endswith(".") or (style != "capitals" and any(map(str.isupper, spelling[1:]))):
        return True
    # Only for the languages whose vowels are known: Slovak has vlk.
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))
    is_known = customs.code_page is not None and bare.isascii() and bare.isalpha()
    return is_known and set(bare).isdisjoint("aeiouy" + customs.vowels)


def _is_noun(spelling: str, headword: Headword, dictionary: Dictionary) -> bool:
    """In German a name takes an s and no other ending, and begins no compound."""
    is_plain_list = not dictionary.has_rules
    return is_plain_list or headword.begins_compounds or bool(headword.forms - {f"{spelling}s"})


LONGEST_WORD = 8  # the longest dial of the shared tiers
# Scores 1 to 4 end at these places in the order of familiarity, about as in the shipped lists.
# A short list is cut at the shares instead.
LAST_PLACES = (1200, 4500, 8000, 11000)
LAST_SHARES = (0.3, 0.7, 0.9, 1.0)
# Words this short are tried on many dials, so they are accepted even if no text has them.
SHORT_WORD = 6
# Some form of nearly any rare word spells a common one, so forms count only up to this multiple.
MAX_GAIN_FROM_FORMS = 3
# A word's count may be a name's or another word's. Then it counts up to this multiple of the
# forms that are its own: a low one if the dictionary shows the other use, and a high one if not.
MAX_RATIO_IF_SHARED, MAX_RATIO = 10, 300
# The count of a very short word is swollen by abbreviations, nicknames and other languages, the
# more so if it never inflects. And short words come up most, so a doubtful one does most harm.
SHORT_DISCOUNTS, UNINFLECTED_DISCOUNT = {3: 0.25, 4: 0.7}, 0.2


class Draft(NamedTuple):
    score: int
    family: str


def draft_words(
    candidates: Candidates, alphabet: Alphabet, usage: Usage | None, all_spellings: list[str]
) -> dict[str, Draft]:
    """By folded word. Without `usage`, a word seems as familiar as it has longer relatives."""
    headwords, owners = candidates.headwords, defaultdict(list)
    for word, headword in headwords.items():
        for form in headword.forms - {word}:
            owners[form].append(word)
    weights = _by_usage(candidates, usage, owners) if usage else _by_kin(candidates, all_spellings)
    ranked = sorted(headwords, key=lambda word: (-weights[word], len(word), word))
    folded = {word: alphabet.capitals(word) for word in ranked}
    playable = [word for word in ranked if alphabet.can_write(folded[word])]
    # What the dictionary itself calls an irregular form is no headword.
    barred = candidates.doubtful | {w for w in ranked if headwords[w].stem not in (None, w)}
    scores = _scores([folded[w] for w in playable if weights[w] and w not in barred])

    drafts: dict[str, Draft] = {}
    for word in playable:
        if not usage or usage.of(word) or len(word) <= SHORT_WORD or not owners:
            kin = [
                base for base in (headwords[word].stem, *owners.get(word, ())) if base in weights
            ]
            base = max(kin, key=weights.__getitem__, default=word)
            family = (
                alphabet.capitals(headwords[word].stem or word) if base == word else folded[base]
            )
            draft = Draft(scores.get(folded[word], BONUS_ONLY), family)
            drafts.setdefault(folded[word], draft)
    for word in ranked:
        is_common = folded[word] in scores
        for form in sorted(headwords[word].forms):
            is_tried = is_common and (not usage or len(form) <= SHORT_WORD)
            # A rare word's form may be in texts only as a name that is spelled alike.
            is_used = usage and usage.of(form) and (is_common or form not in candidates.names)
            if is_tried or is_used:
                capitals = alphabet.capitals(form)
                if alphabet.can_write(capitals):
                    drafts.setdefault(capitals, Draft(BONUS_ONLY, folded[word]))
    return {word: Draft(draft.score, _root(word, drafts)) for word, draft in drafts.items()}


def _by_usage(
    candidates: Candidates, usage: Usage, owners: dict[str, list[str]]
) -> dict[str, float]:
    rarest, weights = min(filter(None, usage.weights.values()), default=0), {}
    for word, headword in candidates.headwords.items():
        own = [form for form in sorted(headword.forms) if form not in candidates.headwords]
        forms = sum(usage.of(form) / len(owners[form]) for form in own)
        weight = min(usage.of(word) + forms, MAX_GAIN_FROM_FORMS * usage.of(word))
        if word in candidates.names:
            weight = min(weight, MAX_RATIO_IF_SHARED * max(forms, rarest))
        elif own:
            ratio = MAX_RATIO_IF_SHARED if word in owners else MAX_RATIO
            weight = min(weight, ratio * max(forms, rarest))
        is_bare = bool(owners) and not headword.forms and len(word) in SHORT_DISCOUNTS
        if is_bare:
            weight *= UNINFLECTED_DISCOUNT
        weights[word] = weight * SHORT_DISCOUNTS.get(len(word), 1)
    return weights


def _by_kin(candidates: Candidates, all_spellings: list[str]) -> dict[str, float]:
    """Everyday words begin many others. Short ones also do so by chance, so length counts too."""
    spellings, counts = sorted(all_spellings), {}
    for word, headword in candidates.headwords.items():
        longer = bisect_left(spellings, f"{word}\uffff") - bisect_left(spellings, word)
        counts[word] = (1 + longer) * (1 + len(headword.forms)) ** 0.5
    sizes = Counter(map(len, counts))
    places: Counter[int] = Counter()
    weights = {}
    for word in sorted(counts, key=lambda word: (-counts[word], word)):
        places[len(word)] += 1
        weights[word] = sizes[len(word)] ** 0.5 / places[len(word)]
    return weights


def _scores(familiar_first: list[str]) -> dict[str, int]:
    words = [word for word in dict.fromkeys(familiar_first) if len(word) <= LONGEST_WORD]
    ends = [min(p, share * len(words)) for p, share in zip(LAST_PLACES, LAST_SHARES, strict=True)]
    scores = {word: 1 + sum(place >= end for end in ends) for place, word in enumerate(words)}
    return {word: score for word, score in scores.items() if score <= HARDEST}


def _root(word: str, drafts: dict[str, Draft]) -> str:
    """Follows a form to its headword, and that to any headword that it is a form of."""
    trail = [word]
    while (base := drafts[trail[-1]].family) in drafts and base not in trail:
        trail.append(base)
    return min(trail[trail.index(base) :]) if base in trail else base

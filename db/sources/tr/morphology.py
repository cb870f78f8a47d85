"""Spells a headword's inflections and derivations.

In a suffix, `a` stands for A/E, `i` for I/İ/U/Ü, `d` for D/T and `c` for C/Ç, as harmony decides.
A leading `y`, `s` or `n` is spelled only after a vowel, and a leading `i` only after a consonant.
"""

from collections.abc import Iterator
from functools import cache

from .zemberek import LONGEST, Headword

VOWELS = "AIOUEİÖÜ"
HIGH_VOWELS = dict(zip(VOWELS, "IIUUİİÜÜ", strict=True))
FRONTED = str.maketrans("AIOU", "EİÖÜ")
VOICED = str.maketrans("PÇTKG", "BCDĞĞ")
VOICELESS = "FSTKÇŞHP"

CASES = ("", "yi", "ya", "da", "daN", "niN", "yLa", "daKİ", "niNKİ")
CASES_AFTER_POSSESSIVE = ("", "Ni", "Na", "Nda", "NdaN", "NiN", "yLa", "NdaKİ")
OWNERS = ("", "iM", "iN", "iMiZ", "iNiZ")
COPULAS = ("", "diR", "ydi", "ydiM", "ydiN", "ydiK", "yMiŞ", "ySa", "yKEN")
PERSONS = ("yiM", "SiN", "yiZ", "SiNiZ")

AFTER_TENSE = (*PERSONS, "", "LaR", "di", "diM", "diN", "diK", "MiŞ", "Sa", "SaM", "SaK", "KEN")
VERB_ENDINGS = (
    *(tense + end for tense in ("di", "Sa") for end in ("", "M", "N", "K", "NiZ", "LaR", "Ydi")),
    *("MiŞ" + end for end in ("", "iM", "SiN", "iZ", "LaR", "di", "diM", "diR", "Sa")),
    *("yaN" + end for end in ("", "i", "a", "iN", "LaR", "daN")),
    *("diĞ" + end for end in ("i", "iM", "iN", "iNi", "iNa")),
    *("Ma" + end for end in ("", "M", "N", "Si", "Ya", "Yi", "da", "daN", "NiN", "LaR", "MiZ")),
    *("", "yiN", "yiNiZ", "SiN", "SaNa", "ya", "yaYiM", "yaLiM", "yaCaK", "yaCaĞi", "yiP"),
    *("yaRaK", "yiNCa", "yaLi", "MaLi", "MaK", "MaKTa", "MaKLa", "MaZ", "MaZdi", "MiYOR"),
    *("yaBİLİR", "yaBİLEN", "diKÇa", "diKTaN", "MaKTaN", "SiNLaR", "diYSa", "diĞiMi", "yaCaKTi"),
    *("yaNLaRi", "yaNLaRa", "yaCaĞiM", "yaCaĞiZ", "MiŞKEN", "MiŞTiK", "SaYdiM"),
)
NEGATIVE_ENDINGS = ("Z", "ZSa", "Zdi", "ZSiN", "ZLaR", "YiZ")

NOUN_MAKERS = ("Li", "SiZ", "LiK", "ci", "SaL", "ciLiK", "SiZLiK", "LiLiK", "ca", "ciK", "iMSi")
VERB_MAKERS = ("La", "LaN", "LaŞ")
DEVERBAL_MAKERS = ("Ma", "yiŞ", "yiCi")


def _last_vowel(text: str) -> str:
    return next((letter for letter in reversed(text) if letter in VOWELS), "E")


@cache
def _spelled(suffix: str, vowel: str, last: str) -> str:
    if suffix[:1] in ("y", "s", "n"):
        suffix = suffix[0].upper() + suffix[1:] if last in VOWELS else suffix[1:]
    elif suffix[:1] == "i" and last in VOWELS:
        suffix = suffix[1:]
    text = ""
    for letter in suffix:
        last = {
            "a": "A" if vowel in "AIOU" else "E",
            "i": HIGH_VOWELS[vowel],
            "d": "T" if last in VOICELESS else "D",
            "c": "Ç" if last in VOICELESS else "C",
        }.get(letter, letter)
        vowel = last if last in VOWELS else vowel
        text += last
    return text


def attach(stem: str, suffix: str, traits: frozenset[str] = frozenset()) -> str:
    vowel = _last_vowel(stem)
    if "InverseHarmony" in traits:
        vowel = vowel.translate(FRONTED)
    ending = _spelled(suffix, vowel, stem[-1])
    if stem in ("DE", "YE") and ending[:1] == "Y" and not ending.startswith("YİŞ"):
        stem = stem[0] + "İ"
    elif stem == "SU" and suffix[:1] in ("s", "n", "i") and suffix != "iMSi":
        return attach("SUY", suffix)
    elif ending and ending[0] in VOWELS:
        if "LastVowelDrop" in traits:
            stem = stem[:-2] + stem[-1]
        if "Voicing" in traits:
            stem = stem[:-1] + ("G" if stem.endswith("NK") else stem[-1].translate(VOICED))
        if "Doubling" in traits:
            stem += stem[-1]
    return stem + ending


def inflections(headword: Headword) -> set[str]:
    """The regular forms that fit a dial. Not all are in use."""
    forms = _conjugated(headword) if headword.part_of_speech == "Verb" else _declined(headword)
    return {form for form in forms if len(form) <= LONGEST} - {headword.word}


def _declined(headword: Headword) -> Iterator[str]:
    word, part_of_speech, traits = headword
    if part_of_speech in ("Interj", "Conj", "Dup") or len(word) >= LONGEST:
        return

    def extended(stems: list[str], suffixes: tuple[str, ...]) -> list[str]:
        return [
            attach(stem, suffix, traits if stem == word else frozenset())
            for stem in stems
            if len(stem) < LONGEST
            for suffix in suffixes
        ]

    stems = extended([word], ("", "LaR"))
    owned, possessed = extended(stems, OWNERS), extended(stems, ("si",))
    if "CompoundP3sg" in traits:
        possessed.append(word)
    cased = extended(owned, CASES) + extended(possessed, CASES_AFTER_POSSESSIVE)
    yield from stems + owned + possessed + cased + extended(cased, COPULAS)
    yield from extended([word, *extended([word], ("da",))], PERSONS)


def _conjugated(verb: Headword) -> Iterator[str]:
    stem, traits = verb.word[:-3], verb.traits - {"LastVowelDrop"}
    if not 2 <= len(stem) <= LONGEST:
        return
    yield from (attach(stem, ending, traits) for ending in VERB_ENDINGS)
    for negative in (attach(stem, "Ma"), attach(stem, "yaMa", traits)):
        yield from (attach(negative, ending) for ending in (*VERB_ENDINGS, *NEGATIVE_ENDINGS))
    aorist = attach(stem, "aR" if "Aorist_A" in traits and stem[-1] not in VOWELS else "iR", traits)
    progressive = attach(stem[:-1] if stem[-1] in VOWELS else stem, "iYOR", traits)
    for tense in (aorist, progressive):
        yield from (attach(tense, ending) for ending in AFTER_TENSE)


def verbal_nouns(verb: Headword) -> set[str]:
    """The -mA and -Iş nouns, which every verb has."""
    stem, traits = verb.word[:-3], verb.traits - {"LastVowelDrop"}
    return {attach(stem, suffix, traits) for suffix in ("Ma", "yiŞ")} if len(stem) > 1 else set()


def derivations(headword: Headword) -> Iterator[Headword]:
    """The words that productive suffixes could make of a headword."""
    word, part_of_speech, traits = headword
    if part_of_speech == "Verb" and len(word) > 4:
        stem = word[:-3]
        for suffix in DEVERBAL_MAKERS:
            yield Headword(attach(stem, suffix, traits - {"LastVowelDrop"}), "Noun")
        passive = "iN" if stem[-1] in VOWELS + "L" else "iL"
        for suffix in (passive, "T" if "Causative_t" in traits else "diR"):
            yield _verb(attach(stem, suffix, traits))
    elif part_of_speech in ("Noun", "Adj", "Num") and len(word) < LONGEST:
        for suffix in NOUN_MAKERS:
            voicing = frozenset(["Voicing"] if suffix.endswith("K") else [])
            yield Headword(attach(word, suffix, traits), "Noun", voicing)
        for suffix in VERB_MAKERS:
            yield _verb(attach(word, suffix, traits))


def _verb(stem: str) -> Headword:
    causative = ["Causative_t"] if stem[-1] in VOWELS + "LR" else []
    return Headword(attach(stem, "MaK"), "Verb", frozenset(causative))


def guessed(word: str) -> Headword:
    """The likeliest grammar of a word that the dictionary lacks."""
    if word.endswith(("MAK", "MEK")):
        return _verb(word[:-3])
    return Headword(word, "Noun", frozenset(["Voicing"] if word.endswith("K") else []))

"""Proposes a language's alphabet, folding and keyboard from its customs and its words."""

import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from itertools import combinations
from pathlib import Path

from levelgen.model.language import Alphabet, Language
from levelgen.support.errors import LevelgenError

# An accent in fewer words than this share comes from loans, and is folded.
OWN_LETTER_SHARE = 0.005
MAX_MARKED_SHARE = 0.1  # A script whose words have more loose marks than this needs them.
MAX_ROWS, MAX_LETTERS = 6, 56  # what a phone's keyboard has room for
_QWERTY = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
# Letters that Unicode does not take apart, and the forms that letters have at a word's end.
_PLAIN = {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"}
_FINAL = dict(zip("ςךםןףץ", "σכמנפצ", strict=True))


@dataclass(frozen=True)
class Customs:
    """What customs.toml says of a language. One that it lacks has no keyboard or code page."""

    base: str
    name: str
    keyboard: str = ""
    code_page: str | None = None
    fold: Mapping[str, str] = field(default_factory=dict)
    vowels: str = ""
    capital_nouns: bool = False
    digraphs: str = ""

    @classmethod
    def of(cls, code: str, keyboard: str | None = None) -> "Customs":
        """A `keyboard` takes the place of the customary one."""
        base = re.split("[-_]", code)[0]
        known = tomllib.loads(Path(__file__).with_name("customs.toml").read_text("utf-8"))
        has_other_script = re.search("[-_][A-Z][a-z]{3}", code)
        customs = cls(base, code)
        if base in known and not has_other_script:
            customs = cls(base, **{"code_page": "cp1252"} | known[base])
        if keyboard is None:
            return customs
        rows = customs.small(unicodedata.normalize("NFC", keyboard)).split()
        keys = "".join(rows)
        if not keys.isalpha() or len(set(keys)) < len(keys) or len(rows) > MAX_ROWS:
            raise LevelgenError(
                f"keyboard {keyboard[:80]!r}: give each letter once, in up to {MAX_ROWS} rows "
                "with spaces between them."
            )
        return replace(customs, keyboard=" ".join(rows))

    def small(self, text: str) -> str:
        return (text.replace("I", "ı") if self._has_dotless_i else text).replace("İ", "i").lower()

    def capital(self, letter: str) -> str:
        if letter == "i" and self._has_dotless_i:
            return "İ"
        return letter.upper() if len(letter.upper()) == 1 else letter

    @property
    def _has_dotless_i(self) -> bool:
        return self.base in ("tr", "az")


def propose_language(code: str, customs: Customs, words: Collection[str]) -> Language:
    counts = Counter(letter for word in words for letter in set(customs.small(word)))
    letters = set(customs.keyboard) - {" "} or _own_letters(counts, len(words))
    if not 2 <= len(letters) <= MAX_LETTERS:
        raise LevelgenError(
            f"its words have {len(letters):,} letters in all, and an alphabet needs 2 to "
            f"{MAX_LETTERS}. If accents or tones make so many, give the tiles with --keyboard, and "
            "the other letters are folded to them. Scripts of syllables or ideographs, such as "
            "Korean and Chinese, are not supported."
        )
    lower = "".join(sorted(letters, key=lambda letter: unicodedata.normalize("NFKD", letter)))
    rows = customs.keyboard.split() or _keyboard(lower)

    def capitals(text: str) -> str:
        return "".join(map(customs.capital, text))

    fold: dict[str, str] = {}
    for letter in sorted({*counts, *customs.fold} - letters):
        plain = customs.fold.get(letter) or _nearest(letter, letters)
        if plain and letters.issuperset(plain):
            spellings = {letter, customs.capital(letter)} if len(letter) == 1 else {letter}
            fold |= dict.fromkeys(sorted(spellings - set(capitals(lower))), capitals(plain))
    return Language(
        code=code,
        name=customs.name,
        alphabet=Alphabet(capitals(lower), lower, fold),
        code_page=customs.code_page or "cp1252",
        keyboard=tuple(map(capitals, rows)),
        dictionary=f"https://{customs.base}.wiktionary.org/wiki/{{word}}",
    )


def refuse_loose_marks(words: Collection[str]) -> None:
    """A tile holds one character, and some scripts write their vowels as marks on another."""
    marked = [w for w in words if any(unicodedata.category(c).startswith("M") for c in w)]
    if len(marked) > MAX_MARKED_SHARE * len(words):
        raise LevelgenError(
            f"{len(marked):,} of its {len(words):,} words, such as {marked[0]}, have vowel signs "
            "or other marks that fit no tile. Scripts that need them, such as those of Hindi, "
            "Tamil and Thai, are not supported."
        )


def _own_letters(counts: Counter[str], words: int) -> set[str]:
    """The letters of the words' main script, without the rare ones that can be folded."""
    scripts = Counter(map(_script, counts.elements()))
    main = scripts.most_common(1)[0][0] if scripts else None
    seen = {c for c in counts if _script(c) == main and c.isalpha() and c <= "\uffff"}
    uses: Counter[str] = Counter()
    for letter in seen:
        uses[_accent(letter)] += counts[letter]
    rare = {letter for letter in seen if uses[_accent(letter)] < OWN_LETTER_SHARE * words}
    folded = rare | seen.intersection([*_FINAL, "ß"])
    return (seen - folded) | {plain for letter in folded for plain in _plain(letter)}


def _accent(letter: str) -> str:
    """The letter's marks, or else the letter. Letters with one accent are kept or folded alike."""
    return unicodedata.normalize("NFD", letter)[1:] or letter


def _nearest(letter: str, letters: Collection[str]) -> str:
    """The tile that keeps most of the letter's marks, so Vietnamese ấ is played as â."""
    bare, *marks = list(unicodedata.normalize("NFD", letter))
    for count in range(len(marks) - 1, 0, -1):
        for kept in combinations(marks, count):
            if (tile := unicodedata.normalize("NFC", bare + "".join(kept))) in letters:
                return tile
    return _plain(letter)


def _script(letter: str) -> str:
    return unicodedata.name(letter, "?").split()[0]


def _plain(letter: str) -> str:
    bare = "".join(c for c in unicodedata.normalize("NFKD", letter) if c.isalpha())
    return _PLAIN.get(bare) or _FINAL.get(bare) or bare


def _keyboard(lower: str) -> list[str]:
    """QWERTY with the other letters on rows of their own, or the alphabet in rows of ten."""
    rows = ["".join(letter for letter in row if letter in lower) for row in _QWERTY]
    others = "".join(letter for letter in lower if not letter.isascii())
    return [*filter(None, rows), *(others[at : at + 10] for at in range(0, len(others), 10))]

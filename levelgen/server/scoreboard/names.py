"""Which names are allowed, and when two are the same name."""

import json
import re
import unicodedata
from itertools import combinations, pairwise
from pathlib import Path

from levelgen.publish.site import built_languages
from levelgen.server.refusal import Refusal

MIN_LENGTH, MAX_LENGTH = 2, 20
# Signs that draw nothing: fillers, joiners, variation selectors, blank braille and a flag's tags.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0020-\U000e007f\U000e0100-\U000e01ef]"
)
# Persian and the Indic scripts are spelled with these, though Unicode files them with controls.
_JOINERS = "\u200c\u200d"
# By range, since a phone knows emoji that are newer than Python's tables.
_PICTURE = "[\u2190-\u2bff\U0001f000-\U0001faff][\ufe0f\U0001f3fb-\U0001f3ff]?"
# What a player sees as one emoji: a country's flag, a region's flag, or up to four joined pictures.
_EMOJI = re.compile(
    "[\U0001f1e6-\U0001f1ff]{2}|\U0001f3f4[\U000e0020-\U000e007f]{1,8}"
    f"|{_PICTURE}(?:\u200d{_PICTURE}){{0,3}}"
)

# A puzzle filters these words for their other sense, but people are called so.
_REAL_NAMES = frozenset(
    {"bok", "cumming", "goy", "göte", "hymie", "jodi", "kanaka", "mick", "mong", "nance", "nancy"}
    | {"pau", "pinto", "ponce", "poon", "sarasa"}
)
# These are names only after the given word, where "" is the start of the name.
_REAL_NAMES_AFTER = frozenset({("", "dick"), ("", "dicky"), ("van", "dyke"), ("von", "dyke")})


def checked_name(given: object) -> str:
    """The name as it is shown: composed, and with single spaces."""
    if not isinstance(given, str):
        raise Refusal(400, "bad_name", "name must be text.")
    name = " ".join(unicodedata.normalize("NFC", given).split())
    counted = _EMOJI.sub("*", name)
    for sign in counted:
        if unicodedata.category(sign).startswith("C") and sign not in _JOINERS:
            raise Refusal(400, "bad_name", f"name must not hold U+{ord(sign):04X}.")
    seen = visible(name).strip()
    if len(seen) < MIN_LENGTH or len(counted) > MAX_LENGTH:
        raise Refusal(400, "bad_name", f"name must have {MIN_LENGTH} to {MAX_LENGTH} characters.")
    if not any(sign.isalnum() for sign in seen):
        raise Refusal(400, "bad_name", "name must have a letter or a digit.")
    return name


def visible(name: str) -> str:
    return _BLANK.sub("", name)


def name_key(name: str) -> str:
    """Equal for names that differ only in case, in Unicode form, or in what cannot be seen."""
    key = visible(name)
    for _ in range(2):  # folding can undo a normal form, and the other way round
        key = unicodedata.normalize("NFKD", key).casefold()
    # Turkish pairs I with ı and İ with i, and other languages I with i: all four are one letter.
    key = key.replace("ı", "i").replace("i\u0307", "i")
    return " ".join(unicodedata.normalize("NFC", key).split())


def is_banned(name: str, out: Path) -> bool:
    """Every language counts, as all players see one table. A rebuilt pack counts at once."""
    phrases = _phrases(name)
    for language in built_languages(out):
        folder = out / "data" / language
        try:
            banned = (folder / "vulgar.txt").read_text(encoding="utf-8").replace(" ", "")
            manifest = json.loads((folder / "manifest.json").read_bytes())
        except FileNotFoundError:
            continue  # the pack was removed just now, or has no such list
        # By the pack's own alphabet: in Turkish the capital of i is İ, and I is another letter.
        alphabet = manifest["alphabet"]
        capitals = dict(zip(alphabet["lower"], alphabet["upper"], strict=True)) | alphabet["fold"]
        spelled = {"".join(capitals.get(sign, sign) for sign in phrase) for phrase in phrases}
        if not spelled.isdisjoint(banned.split(",")):
            return True
    return False


def _phrases(name: str) -> set[str]:
    """Each word, and each run of neighbouring words joined up, so that dots hide nothing.

    Never a part of a word, which would refuse Cassie and Scunthorpe, and never a real name.
    """
    text = unicodedata.normalize("NFKC", visible(name))
    spaced = ""
    for before, sign in pairwise(f" {text}"):
        spaced += " " if before.islower() and sign.isupper() else ""
        spaced += sign if sign.isalpha() else " "
    words = spaced.split()
    phrases = set()
    for start, end in combinations(range(len(words) + 1), 2):
        phrase = "".join(words[start:end])
        before = words[start - 1].casefold() if start else ""
        key = phrase.casefold()
        if key not in _REAL_NAMES and (before, key) not in _REAL_NAMES_AFTER:
            phrases.add(phrase)
    return phrases

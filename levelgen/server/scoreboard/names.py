"""Which names are allowed, and when two are the same name."""

import re
import unicodedata

from levelgen.server.scoreboard.refusal import Refusal

MIN_LENGTH, MAX_LENGTH = 2, 20
# Letters, marks and symbols that draw nothing (fillers, variation selectors, blank braille).
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)


def checked_name(given: object) -> str:
    """The name as it is shown: composed, and with single spaces."""
    if not isinstance(given, str):
        raise Refusal(400, "bad_name", "name must be text.")
    name = " ".join(unicodedata.normalize("NFC", given).split())
    for sign in name:
        if unicodedata.category(sign).startswith("C"):
            raise Refusal(400, "bad_name", f"name must not hold U+{ord(sign):04X}.")
    seen = _BLANK.sub("", name).strip()
    if len(seen) < MIN_LENGTH or len(name) > MAX_LENGTH:
        raise Refusal(400, "bad_name", f"name must have {MIN_LENGTH} to {MAX_LENGTH} characters.")
    if not any(sign.isalnum() for sign in seen):
        raise Refusal(400, "bad_name", "name must have a letter or a digit.")
    return name


def name_key(name: str) -> str:
    """Equal for names that differ only in case, in Unicode form, or in what cannot be seen."""
    key = _BLANK.sub("", name)
    for _ in range(2):  # folding can undo a normal form, and the other way round
        key = unicodedata.normalize("NFKD", key).casefold()
    # Turkish pairs I with ı and İ with i, and other languages I with i: all four are one letter.
    key = key.replace("ı", "i").replace("i\u0307", "i")
    return " ".join(unicodedata.normalize("NFC", key).split())

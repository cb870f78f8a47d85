"""Words for `layout`, as people type them and as they save a file of one set a line."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path

from levelgen.model.language import Language
from levelgen.support.errors import LevelgenError
from levelgen.support.text_files import MEGABYTE, read_text

MAX_SETS_BYTES = 16 * MEGABYTE
MAX_SETS = 100_000
_SEPARATORS = re.compile(r"""[\s,;|"“”\u200b\ufeff]+""")


def split_words(text: str) -> list[str]:
    return [word for word in _SEPARATORS.split(text) if word]


def read_sets(path: Path, code_page: str | None) -> dict[int, list[str]]:
    """The sets by line number. Empty lines and those starting with # are not sets."""
    lines = read_text(path, MAX_SETS_BYTES, code_page).replace("\x1a", "").split("\n")
    split = ((number, split_words(line)) for number, line in enumerate(lines, 1))
    sets = {n: words for n, words in split if words and not words[0].startswith(("#", "sep="))}
    if not sets:
        raise LevelgenError(f"{path}: has no words. Write one set a line.")
    if len(sets) > MAX_SETS:
        raise LevelgenError(f"{path}: has more than the limit of {MAX_SETS:,} sets.")
    return sets


def capitaliser(language: Language | None) -> Callable[[Sequence[str]], list[str]]:
    """Capitals by the language's rules. With none, by Unicode's, where that cannot be wrong."""
    if language is None:
        return _plain_capitals
    return lambda words: [language.alphabet.letters(word) for word in words]


def _plain_capitals(words: Sequence[str]) -> list[str]:
    words = [unicodedata.normalize("NFC", word.strip()) for word in words]
    # Only alphabets with a dotted capital I have these letters.
    dotted = not set("ıİğĞşŞ").isdisjoint("".join(words))
    for word in words:
        for letter in word:
            if not letter.isalpha() or len(letter.upper()) > 1 or letter.upper() > "\uffff":
                raise LevelgenError(
                    f"{word[:40]!r}: {letter!r} is not a letter that fits one cell."
                )
    return [(word.replace("i", "İ") if dotted else word).upper() for word in words]

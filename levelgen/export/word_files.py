"""A pack's word list, words.txt, and its filter, vulgar.txt.

Each has one line, with no byte-order mark and no final newline.
"""

import re
from functools import lru_cache
from pathlib import Path

from levelgen.model.lexicon import Lexicon
from levelgen.support.errors import FileError
from levelgen.support.text_files import MEGABYTE, decode_as_spelled, read_bytes

WORDS_FILE, FILTER_FILE = "words.txt", "vulgar.txt"
MAX_LIST_BYTES = 64 * MEGABYTE
_ID = re.compile(r"-?[0-9]{1,10}")


def word_list_files(lexicon: Lexicon) -> dict[str, bytes]:
    listed = (f"{entry.id}:{entry.word}" for entry in lexicon.entries if entry.is_listed)
    return {WORDS_FILE: ":".join(listed).encode(), FILTER_FILE: ",".join(lexicon.filtered).encode()}


def read_listed(folder: Path) -> list[tuple[int, str]]:
    """The ids and words of words.txt, in its order."""
    return list(_parse_listed(read_line(folder / WORDS_FILE).removesuffix(":"), folder))


@lru_cache(maxsize=2)  # A program may load one level after another from the same pack.
def _parse_listed(text: str, folder: Path) -> list[tuple[int, str]]:
    fields = text.split(":") if text else []
    for at in range(0, len(fields), 2):
        has_word = at + 1 < len(fields) and fields[at + 1] != ""
        if not (_ID.fullmatch(fields[at]) and has_word):
            pair = ":".join(fields[at : at + 2])[:40]
            raise FileError(
                folder / WORDS_FILE, f"{pair!r} is not id:WORD.", f"entry {at // 2 + 1}"
            )
    return list(zip(map(int, fields[::2]), fields[1::2], strict=True))


def read_filtered(folder: Path) -> dict[str, None]:
    """The words of vulgar.txt, as an ordered set."""
    return dict.fromkeys(filter(None, read_line(folder / FILTER_FILE).split(",")))


def read_line(path: Path) -> str:
    """Reads the text as it is spelled, less any byte-order mark or newline that an editor added."""
    return decode_as_spelled(read_bytes(path, MAX_LIST_BYTES), str(path)).strip()

"""The text that word lists and changes are kept in: a title, then lines of tab-separated cells.

A backslash escapes what would break a line, so that git and people see one line for each row.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from levelgen.model.lexicon import BANNED, HARDEST
from levelgen.support.errors import FileError
from levelgen.support.text_files import MEGABYTE
from levelgen.support.toml_files import refuse_newer
from levelgen.words.ids import MAX_ID
from levelgen.words.word_list import REMOVED

MAX_TEXT_BYTES = 200 * MEGABYTE
SCORES = frozenset({REMOVED, *map(str, range(BANNED, HARDEST + 1))})
_ESCAPES = {"\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r", "#": "\\#"}
_PLAIN = {escape: plain for plain, escape in _ESCAPES.items()}
_NEEDS_ESCAPE = re.compile(r"[\\\t\n\r]|^#")
_ESCAPE = re.compile(r"\\[\\tnr#]")


def line_of(cells: Sequence[str]) -> str:
    if _NEEDS_ESCAPE.search("".join(cells)):
        cells = [_NEEDS_ESCAPE.sub(lambda found: _ESCAPES[found[0]], cell) for cell in cells]
    return "\t".join(cells).rstrip("\t")


def text_of(title: str, version: int, facts: Iterable[Sequence[str]], lines: list[str]) -> bytes:
    """Each fact about the whole file is a line that starts with `#` and its name."""
    head = [f"# {title}, format {version}", *(f"# {line_of(fact)}" for fact in facts)]
    return "\n".join([*head, *lines, ""]).encode()


def read_lines(
    path: Path, data: bytes, title: str, newest: int
) -> Iterator[tuple[int, bool, list[str]]]:
    """Each line after the title: its number, whether it starts with `#`, and its cells."""
    try:
        # Not `decode`: an adopted spelling must come back exactly, composed or not.
        first, *lines = data.decode("utf-8-sig").replace("\r\n", "\n").split("\n")
    except UnicodeDecodeError as error:
        raise FileError(path, "is not UTF-8. Save it as that, or restore it.") from error
    version = re.fullmatch(rf"# {title}, format (\d{{1,9}})\s*", first)
    if not version:
        raise damaged(path, 1, f"it should be '# {title}, format {newest}'")
    refuse_newer(path, int(version[1]), newest)
    for number, line in enumerate(lines, 2):
        if line.strip():
            is_fact = line[0] == "#"
            cells = (line[1:].lstrip(" ") if is_fact else line).split("\t")
            if "\\" in line:
                cells = [_ESCAPE.sub(lambda found: _PLAIN[found[0]], cell) for cell in cells]
            yield number, is_fact, cells


def id_in(cell: str) -> int:
    if not (cell.isdecimal() and len(cell) <= 10 and 1 <= int(cell) <= MAX_ID):
        raise ValueError(f"the id {cell[:40]!r} is not a whole number from 1 to {MAX_ID}")
    return int(cell)


def damaged(path: Path, line: int, cause: object) -> FileError:
    advice = "Correct it, finish the merge, or restore the file from version control."
    return FileError(path, f"{str(cause).removesuffix('.')}. {advice}", f"line {line}")

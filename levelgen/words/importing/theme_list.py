"""Reads a designer's list of theme words: a sheet with a word column, or a page of notes.

Notes may have a title, headings, bullets or numbers, and a definition after each word.
"""

import re
from pathlib import Path

from levelgen.model.language import Language
from levelgen.support.errors import FileError, counted, some_of
from levelgen.support.progress import Progress
from levelgen.words.importing.cells import Row, column_named, find_header, header_columns, is_number
from levelgen.words.importing.table import read_rows

MAX_THEME_WORDS = 10_000
HEADER_ROWS = 3  # A header under a title may be this far down.
_BULLET = re.compile(r"^([-*•–—·]\s*|\(?([0-9]+|[a-z])[.)](\s+|$)|[0-9]+[.)]|[0-9]+\s+(- )?)")
_DEFINITION = re.compile(r"\s[-=]+\s.*|\s*[–—:=(].*|\t\S+ [^\t]*$")
_LABELLED_LIST = re.compile(r"^[^:,]+:(?=(\s*\w+\s*[,;])+\s*\w+\.?$)")  # Fruit: pear, plum
_BETWEEN_ENTRIES = re.compile(r"[,;|\t\n]")


def read_theme_list(path: Path, language: Language, progress: Progress) -> list[str]:
    """The words as they are written, each once. Whatever is left out is named in a note."""
    table = read_rows(path, language.code, language.code_page, None, splits_at_spaces=False)
    if header := find_header(table.rows):
        at = header[1]
        column = header_columns(table.rows[at].cells).index("word")
        cells = (row.cells[column] for row in table.rows[at + 1 :] if row.cells[column:])
        entries = [_BULLET.sub("", cell) for cell in cells]
    else:
        _refuse_doubtful_header(path, table.rows)
        entries, headings = _entries_in_notes(table.rows, table.separator)
        if headings:
            progress.note(f"{path}: taken for a title or a heading: {some_of(headings, 30)}.")
    entries = list(dict.fromkeys(entry for entry in entries if entry and not is_number(entry)))
    if phrases := [repr(entry[:40]) for entry in entries if " " in entry]:
        progress.note(f"{path}: unusable, since a board takes no phrase: {some_of(phrases, 30)}.")
    words = [entry for entry in entries if " " not in entry]
    if not 0 < len(words) <= MAX_THEME_WORDS:
        raise FileError(path, f"has {len(words):,} words. A theme takes 1 to {MAX_THEME_WORDS:,}.")
    progress.note(f"{path}: {counted(len(words), 'theme word')}: {some_of(words)}.")
    return words


def _refuse_doubtful_header(path: Path, rows: list[Row]) -> None:
    for line, cells in rows[1:HEADER_ROWS]:
        if len(cells) > 1 and column_named(cells[0]) == "word":
            advice = "If it is the header, delete the lines above it. If not, move that word."
            raise FileError(path, f"starts with {cells[0]!r}. {advice}", f"line {line}")


def _entries_in_notes(rows: list[Row], separator: str) -> tuple[list[str], list[str]]:
    """Returns the entries, and the lines that are headings."""
    texts = [separator.join(filter(None, row.cells)).replace("\xa0", " ") for row in rows]
    is_bulleted = 2 * sum(bool(_BULLET.match(text)) for text in texts) > len(texts)
    has_title = len(rows) > 1 and rows[1].line > rows[0].line + 1 and _is_title(texts)
    lines, headings = [], []
    for at, text in enumerate(texts):
        is_heading = len(text.strip(".)")) == 1 or text.endswith(":") or (at == 0 and has_title)
        if is_heading or (is_bulleted and not _BULLET.match(text)):
            headings.append(repr(text[:40]))
        else:
            lines.append(_DEFINITION.sub("", _LABELLED_LIST.sub("", _BULLET.sub("", text))))
    entries = [part.strip(" .*") for line in lines for part in _BETWEEN_ENTRIES.split(line)]
    # Spaces part words where lines have nothing else between them, and most are too long for names.
    long_lines = sum(len(line.split()) > 2 for line in lines)
    if len(entries) == len(lines) and (2 * long_lines > len(lines) or len(lines) == 1):
        entries = [word for entry in entries for word in entry.split()]
    return entries, headings


def _is_title(texts: list[str]) -> bool:
    """Whether the first line, which stands apart, is unlike the list below it."""
    first, *others = texts
    if " " not in first or any(
        mark.search(first) for mark in (_BULLET, _BETWEEN_ENTRIES, _DEFINITION)
    ):
        return False
    is_capitalised = first[0].isupper() and not all(text[0].isupper() for text in others)
    entries = (_DEFINITION.sub("", _BULLET.sub("", text)) for text in others)
    most_are_one_word = 2 * sum(" " not in text for text in entries) > len(others)
    return is_capitalised or most_are_one_word

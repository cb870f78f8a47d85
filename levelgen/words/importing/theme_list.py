"""Reads a designer's list of theme words."""

import re
from pathlib import Path

from levelgen.model.language import Language
from levelgen.support.errors import FileError, counted, some_of
from levelgen.support.progress import Progress
from levelgen.words.importing.cells import column_named, find_header, is_number
from levelgen.words.importing.table import read_rows, read_table

MAX_THEME_WORDS = 10_000
HEADER_ROWS = 3  # how far down a header under a title may be
_BULLET = re.compile(r"^\s*([-*•–]|[0-9]+[.)])(\s+|$)")


def read_theme_list(path: Path, language: Language, progress: Progress) -> list[str]:
    """The entries as they are written, each once. With no header, every cell is an entry."""
    table = read_rows(path, language.code, language.code_page, None)
    for line, cells in table.rows[1:HEADER_ROWS] if not find_header(table.rows) else ():
        if len(cells) > 1 and column_named(cells[0]) == "word":
            advice = "If it is the header, delete the lines above it. If not, move that word."
            raise FileError(path, f"starts with {cells[0]!r}. {advice}", f"line {line}")
    if table.rows and find_header(table.rows):
        table = read_table(path, language.code, language.code_page)
    if table.columns:
        cells = [table.cell(row, "word") for row in table.rows]
    else:
        cells = [p for row in table.rows for cell in row.cells for p in re.split("[,;\t]", cell)]
    for note in table.notes:
        progress.note(f"{path}: {note}")
    entries = (_BULLET.sub("", cell).strip() for cell in cells)
    words = list(dict.fromkeys(entry for entry in entries if entry and not is_number(entry)))
    if not 0 < len(words) <= MAX_THEME_WORDS:
        raise FileError(path, f"has {len(words):,} words. A theme takes 1 to {MAX_THEME_WORDS:,}.")
    progress.note(f"{path}: {counted(len(words), 'theme word')}: {some_of(words)}.")
    return words

"""A word list's file as rows of named cells, whatever form it was saved in."""

import re
import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from itertools import product
from math import isclose
from pathlib import Path

from levelgen.model.limits import MAX_WORD_LENGTH
from levelgen.support.errors import FileError, LevelgenError, some_of
from levelgen.support.spreadsheets import unguarded
from levelgen.support.sqlite import connect
from levelgen.support.text_files import MEGABYTE, decode, read_bytes
from levelgen.words.importing.cells import (
    FREQUENCY_COLUMNS,
    Row,
    find_header,
    header_columns,
    is_number,
    number,
    tidy,
)
from levelgen.words.importing.delimited import delimited_rows, has_content, infer_columns
from levelgen.words.importing.json_list import json_rows
from levelgen.words.store.tables import MAX_WORDS

MAX_IMPORT_BYTES = 100 * MEGABYTE
_TOTALS = {"total", "totals", "sum", "toplam", "suma"}
SQLITE_MARK = b"SQLite format 3\0"
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# The number of entries, and soon an entry with its flags.
_HUNSPELL_START = re.compile(r"\s*[0-9]+\s*\n(.*\n){0,50}?\w+/\w")


@dataclass
class WordTable:
    """`columns` gives the place of each column that we know. `notes` say how the file was read.

    `unit` is what the rows' numbers count. A database's ids come before ours.
    """

    source: str
    rows: list[Row]
    unit: str = "line"
    is_database: bool = False
    columns: dict[str, int] = field(default_factory=dict)
    width: int = 1
    separator: str = "\t"
    notes: list[str] = field(default_factory=list)

    def cell(self, row: Row, column: str) -> str:
        at = self.columns.get(column)
        return unguarded(row.cells[at]).strip() if at is not None and at < len(row.cells) else ""


def read_table(
    path: Path,
    language: str,
    code_page: str | None,
    sheet: str | None = None,
    *,
    has_frequencies: bool = False,
) -> WordTable:
    """With `has_frequencies`, the numbers of a list with no header are not taken for scores."""
    table = read_rows(path, language, code_page, sheet)
    if table.rows and not table.columns:
        if header := find_header(table.rows):
            _take_header(table, header[1])
        else:
            _infer_columns(table, has_frequencies)
    if not table.rows:
        raise LevelgenError(f"{table.source}: has no words.")
    if _ends_in_a_total(table):
        table.notes.append(f"Line {table.rows.pop().line} is taken for a total, not a word.")
    return table


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_rows(
    path: Path,
    language: str,
    code_page: str | None,
    sheet: str | None,
    *,
    splits_at_spaces: bool = True,
) -> WordTable:
    """The file's rows, with any header still among them."""
    data = read_bytes(path, MAX_IMPORT_BYTES)
    if data.startswith(_OLD_EXCEL):
        raise LevelgenError(
            f"{path}: is an old xls workbook, or has a password. Save it as xlsx or CSV."
        )
    if data.startswith(_ZIP):
        from levelgen.words.importing.workbook import workbook_rows

        name, rows = workbook_rows(data, str(path), language, sheet)
        return WordTable(f"{path}: sheet {name}", rows)
    if sheet is not None:
        raise LevelgenError(f"{path}: is not a workbook, so it has no sheets. Leave --sheet out.")
    if data.startswith(SQLITE_MARK):
        name, rows = _database_rows(path, language)
        return WordTable(f"{path}: table {name}", rows, "row", is_database=True)
    if path.suffix.lower() == ".dic" and (table := _hunspell_headwords(path)):
        return table
    text = decode(data, str(path), code_page)
    if text.count("\n") > MAX_WORDS + 1:
        raise LevelgenError(f"{path}: has more than the limit of {MAX_WORDS:,} rows.")
    if path.suffix.lower() == ".dic" or _HUNSPELL_START.match(text):
        return _without_flags(text, path)
    if (entries := json_rows(text, path)) is not None:
        return WordTable(str(path), entries, "entry")
    rows, separator = delimited_rows(text, str(path), splits_at_spaces=splits_at_spaces)
    return WordTable(str(path), rows, separator=separator)


def _database_rows(path: Path, language: str) -> tuple[str, list[Row]]:
    """The name of the language's table, and its rows under a header."""
    try:
        with closing(connect(path, "ro")) as database:
            table = database[_table_of(language, database.table_names(), path)]
            rows = [Row(0, list(table.columns_dict))]
            for line, values in enumerate(table.rows_where(limit=MAX_WORDS + 1), 1):
                rows.append(Row(line, ["" if v is None else tidy(str(v)) for v in values.values()]))
    except sqlite3.Error as error:
        raise FileError(path, f"is a database that cannot be read: {error}.") from error
    if len(rows) > MAX_WORDS + 1:
        raise FileError(path, f"has more than the limit of {MAX_WORDS:,} rows.")
    return table.name, rows


def _table_of(language: str, tables: list[str], path: Path) -> str:
    wanted = f"words_{language}".lower().replace("-", "_")
    for table in tables:
        if table.lower().replace("-", "_") == wanted:
            return table
    others = f"only {some_of(tables, 10)}" if tables else "nor any other"
    raise FileError(path, f"has no table words_{language}, {others}. Check --lang.")


def _hunspell_headwords(path: Path) -> WordTable | None:
    """Only the .aff says which entries are forbidden, or are mere parts of compounds."""
    from levelgen.words.importing.hunspell import affix_file, read_dictionary

    if not (aff := affix_file(path)):
        return None
    dictionary = read_dictionary(path, aff, MAX_WORD_LENGTH, with_forms=False)
    words = [word for word in dictionary.headwords if word not in dictionary.unfit]
    rows = [Row(at, [word]) for at, word in enumerate(words + dictionary.longer_words, 1)]
    note = (
        f"Only the headwords are read, without those that {aff.name} marks as unfit. "
        "`levelgen language new` also makes their forms."
    )
    return WordTable(str(path), rows, "headword", columns={"word": 0}, notes=[note])


def _without_flags(text: str, path: Path) -> WordTable:
    lines = enumerate(text.split("\n"), 1)
    rows = [Row(at, [tidy(re.split(r"[/\t]| \w\w:", line)[0])]) for at, line in lines]
    rows = [row for row in rows if has_content(row.cells)]
    rows = rows[1:] if rows and rows[0].cells[0].isdecimal() else rows
    note = "This is read as a Hunspell dictionary: its headwords, without their flags."
    return WordTable(str(path), rows, columns={"word": 0}, notes=[note])


def _take_header(table: WordTable, at: int) -> None:
    line, titles = table.rows[at]
    ignored = []
    for place, (title, column) in enumerate(zip(titles, header_columns(titles), strict=True)):
        if column in table.columns:
            raise LevelgenError(
                f"{table.source}: line {line}: {titles[table.columns[column]]!r} and {title!r} "
                f"both name the {column} column. Rename one of them."
            )
        if column:
            table.columns[column] = place
        elif title:
            ignored.append(repr(title[:40]))
    table.width = len(titles)
    is_one_cell = sum(map(bool, titles)) == 1
    if line and (at or is_one_cell):
        table.notes.append(f"The header is line {line}, and the words begin below it.")
    if ignored:
        table.notes.append(f"Columns that are not read: {some_of(ignored, 10)}.")
    # Files that were joined repeat their header.
    table.rows = [row for row in table.rows[at + 1 :] if is_one_cell or row.cells != titles]


def _infer_columns(table: WordTable, has_frequencies: bool) -> None:
    trimmed = ((line, [cell.rstrip(",; ") for cell in cells]) for line, cells in table.rows)
    rows = table.rows = [Row(line, [*filter(None, cells)]) for line, cells in trimmed if any(cells)]
    if len(rows) == 1 and table.unit == "line" and not any(map(is_number, rows[0].cells)):
        rows[:] = [Row(rows[0].line, [cell]) for cell in rows[0].cells]
    # Without an empty line below it, it could be a bad entry, which must be reported.
    if len(rows) > 1 and rows[1].line > rows[0].line + 1 and _is_title(rows[0]):
        table.notes.append(f"Line {rows.pop(0).line} is taken for a title.")
    place = f"{table.source}: {table.unit} {rows[0].line if rows else 1}"
    table.columns = infer_columns(rows, place, has_frequencies)
    for column in table.columns.keys() - {"word"}:
        table.width = Counter(len(row.cells) for row in rows if row.cells[1:]).most_common(1)[0][0]
        table.notes.append(f"There is no header, so the numbers are read as the {column}.")


def _ends_in_a_total(table: WordTable) -> bool:
    """TOTAL is a word too, so its frequency must be the sum of the others."""
    if len(table.rows) < 3 or table.cell(table.rows[-1], "word").lower() not in _TOTALS:
        return False
    for column, point in product(FREQUENCY_COLUMNS, ".,"):
        *others, last = (number(table.cell(row, column), point) or 0 for row in table.rows)
        if last and isclose(sum(others), last, rel_tol=1e-4):
            return True
    return False


def _is_title(row: Row) -> bool:
    return " " in " ".join(row.cells) and not (len(row.cells) == 2 and is_number(row.cells[1]))

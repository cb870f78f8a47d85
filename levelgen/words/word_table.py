"""A word list's file as rows of named cells, whatever form it was saved in."""

from dataclasses import dataclass, field
from itertools import product
from math import isclose
from pathlib import Path

from levelgen.model.language import Language
from levelgen.model.lexicon import BANNED, HARDEST
from levelgen.support.errors import LevelgenError, some_of
from levelgen.support.spreadsheets import unguarded
from levelgen.support.text_files import MEGABYTE, decode, read_bytes
from levelgen.words.cells import Row, number, whole_number
from levelgen.words.columns import FREQUENCY_COLUMNS, column_named, find_header
from levelgen.words.database import MAX_WORDS
from levelgen.words.delimited import delimited_rows

MAX_IMPORT_BYTES = 100 * MEGABYTE
_TOTALS = {"total", "totals", "sum", "toplam", "suma"}
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


@dataclass
class WordTable:
    """`columns` gives the place of each column that we know. `notes` say how the file was read."""

    source: str
    rows: list[Row]
    columns: dict[str, int] = field(default_factory=dict)
    width: int = 1
    notes: list[str] = field(default_factory=list)

    def cell(self, row: Row, column: str) -> str:
        at = self.columns.get(column)
        return unguarded(row.cells[at]).strip() if at is not None and at < len(row.cells) else ""


def read_table(
    path: Path, language: Language, sheet: str | None = None, *, has_frequencies: bool = False
) -> WordTable:
    """`has_frequencies` says what the numbers of a list with no header are."""
    table = _read_rows(path, language, sheet)
    if header := find_header(table.rows):
        _take_header(table, header[1])
    elif table.rows:
        _infer_columns(table, has_frequencies)
    if not table.rows:
        raise LevelgenError(f"{table.source}: has no words.")
    if _ends_in_a_total(table):
        table.notes.append(f"Line {table.rows.pop().line} is taken for a total, not a word.")
    return table


def _read_rows(path: Path, language: Language, sheet: str | None) -> WordTable:
    data = read_bytes(path, MAX_IMPORT_BYTES)
    if data.startswith(_OLD_EXCEL):
        raise LevelgenError(
            f"{path}: is an old xls workbook, or has a password. Save it as xlsx or CSV."
        )
    if data.startswith(_ZIP):
        from levelgen.words.workbook import workbook_rows  # slow to import

        name, rows = workbook_rows(data, str(path), language.code, sheet)
        return WordTable(f"{path}: sheet {name}", rows)
    if sheet is not None:
        raise LevelgenError(f"{path}: is not a workbook, so it has no sheets. Leave --sheet out.")
    text = decode(data, str(path), language.code_page)
    if text.count("\n") > MAX_WORDS + 1:
        raise LevelgenError(f"{path}: has more than the limit of {MAX_WORDS:,} rows.")
    return WordTable(str(path), delimited_rows(text, str(path)))


def _take_header(table: WordTable, at: int) -> None:
    line, titles = table.rows[at]
    ignored = []
    for place, title in enumerate(titles):
        column = column_named(title)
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
    if at or is_one_cell:
        table.notes.append(f"The header is line {line}, and the words begin below it.")
    if ignored:
        table.notes.append(f"Columns that are not read: {some_of(ignored, 10)}.")
    # Files that were joined repeat their header.
    table.rows = [row for row in table.rows[at + 1 :] if is_one_cell or row.cells != titles]


def _infer_columns(table: WordTable, has_frequencies: bool) -> None:
    """With no header: words alone, or words with one column of numbers."""
    trimmed = ((line, [cell.rstrip(",; ") for cell in cells]) for line, cells in table.rows)
    rows = table.rows = [Row(line, [*filter(None, cells)]) for line, cells in trimmed if any(cells)]
    if len(rows) == 1 and not any(map(_is_number, rows[0].cells)):
        rows[:] = [Row(rows[0].line, [cell]) for cell in rows[0].cells]
    # Without an empty line below it, it could be a bad entry, which must be reported.
    if len(rows) > 1 and rows[1].line > rows[0].line + 1 and _is_title(rows[0]):
        table.notes.append(f"Line {rows.pop(0).line} is taken for a title.")
    table.columns = {"word": 0}
    if not rows or 2 * sum(len(row.cells) == 1 for row in rows) > len(rows):
        return
    pairs = [row.cells for row in rows if len(row.cells) == 2]
    for at in (1, 0):
        numbers = [pair[at] for pair in pairs if _is_number(pair[at])]
        scores = [text for text in numbers if whole_number(text, BANNED, HARDEST) is not None]
        # Numbers in front of the words could be their places in the list.
        is_score = at == 1 and 2 * len(scores) > len(numbers)
        if 2 * len(numbers) >= len(rows) and (has_frequencies or is_score):
            column = "frequency" if has_frequencies else "score"
            table.columns, table.width = {"word": 1 - at, column: at}, 2
            table.notes.append(f"There is no header, so the numbers are read as the {column}.")
            return
    raise LevelgenError(
        f"{table.source}: line {rows[0].line}: there are several columns, and none is headed "
        "'word'. Add a header such as id,word,score,family; or pass --frequency if each line "
        "is a word and its frequency."
    )


def _ends_in_a_total(table: WordTable) -> bool:
    """TOTAL is a word too, so its frequency must be the sum of the others."""
    if len(table.rows) < 3 or table.cell(table.rows[-1], "word").lower() not in _TOTALS:
        return False
    for column, point in product(FREQUENCY_COLUMNS, ".,"):
        *others, last = (number(table.cell(row, column), point) or 0 for row in table.rows)
        if last and isclose(sum(others), last, rel_tol=1e-4):
            return True
    return False


def _is_number(text: str) -> bool:
    return any(number(text, point) is not None for point in ".,")


def _is_title(row: Row) -> bool:
    return " " in " ".join(row.cells) and not (len(row.cells) == 2 and _is_number(row.cells[1]))

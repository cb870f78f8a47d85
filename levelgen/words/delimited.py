"""Splits CSV, TSV or a plain list into rows, finding out what separates the cells."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from levelgen.support.errors import LevelgenError
from levelgen.words.cells import SPREADSHEET_ERROR, Row, tidy
from levelgen.words.columns import HEADER_WITHIN, column_named, find_header

MAX_LINE_LENGTH = 100_000
_SEPARATORS = "\t;,| "
_NONE = "\x1f"  # no text has it, so that every line is one cell


def delimited_rows(text: str, source: str) -> list[Row]:
    """Without the empty rows and the comments."""
    if hint := re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE):
        return list(_rows(text[hint.end() - 1 :], hint[1], source))
    return list(_rows(text, _separator(text[: 10 * MAX_LINE_LENGTH], source), source))


def has_content(cells: list[str]) -> bool:
    """False for an empty row, a ruled line, a code fence and a comment."""
    first = cells[0] if cells else ""
    if first.startswith("#") and not SPREADSHEET_ERROR.fullmatch(first):
        columns = {column_named(cell) for cell in cells} - {None}
        return "word" in columns and len(columns) > 1
    return any(cell.strip("-=_") for cell in cells) and not first.startswith("```")


def _separator(text: str, source: str) -> str:
    """The one that gives the best header or, with no header, that splits most of the rows."""

    def merit(separator: str) -> tuple[int, bool]:
        rows: list[Row] = []
        with suppress(LevelgenError):
            rows.extend(islice(_rows(text, separator, source), 2 * HEADER_WITHIN))
        columns, at = find_header(rows) or (0, 0)
        splits_most = 2 * sum(len(row.cells) > 1 for row in rows[at:]) > len(rows[at:])
        if separator == " " and not splits_most:
            return 0, False  # a title such as "Word and score" is not a header
        return columns, splits_most

    return max(_NONE + _SEPARATORS, key=merit)


def _rows(text: str, separator: str, source: str) -> Iterator[Row]:
    record: list[str] = []

    def lines() -> Iterator[str]:
        for line in io.StringIO(text):
            if len(line) > MAX_LINE_LENGTH:
                raise csv.Error(f"is longer than the limit of {MAX_LINE_LENGTH:,} characters")
            record.append(line)
            yield line

    start = 1
    try:
        for cells in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
            if len(record) > 1:
                _refuse_open_quote(record, separator)
            cells = [tidy(cell) for cell in cells]
            if has_content(cells):
                yield Row(start, cells)
            start += len(record)
            record.clear()
    except csv.Error as error:
        cause = "a quotation mark opens and never closes" if len(record) > 1 else error
        raise LevelgenError(f"{source}: line {start}: {cause}.") from error


def _refuse_open_quote(record: list[str], separator: str) -> None:
    """A cell may span lines, but a stray quotation mark would swallow the rows after it."""
    list(csv.reader(record, delimiter=separator, skipinitialspace=True, strict=True))

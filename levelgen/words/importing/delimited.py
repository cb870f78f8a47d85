"""Splits CSV, TSV or a plain list into rows, and works out its separator and its columns."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise

from levelgen.support.errors import LevelgenError
from levelgen.words.importing.cells import (
    HEADER_WITHIN,
    SPREADSHEET_ERROR,
    Row,
    column_named,
    find_header,
    header_columns,
    is_number,
    tidy,
)

MAX_LINE_LENGTH = 100_000
MAX_HEADER_LINES = 5  # a spreadsheet's titles may be wrapped
MIN_RANKS = 3  # Fewer rising numbers than this could as well be counts.
_SEPARATORS = "\t;,|"
_NONE = "\x1f"  # no text has it, so that every line is one cell


def delimited_rows(text: str, source: str, *, splits_at_spaces: bool) -> tuple[list[Row], str]:
    """The text's rows, without the empty ones and the comments, and its separator."""
    if hint := re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE):
        text, separator = text[hint.end() - 1 :], hint[1]
    else:
        choices = _NONE + _SEPARATORS + (" " if splits_at_spaces else "")
        separator = _separator(text[: 10 * MAX_LINE_LENGTH], source, choices)
    return list(_rows(text, separator, source)), separator


def has_content(cells: list[str]) -> bool:
    """False for an empty row, a ruled line, a code fence and a comment."""
    first = cells[0] if cells else ""
    if first.startswith("#") and not SPREADSHEET_ERROR.fullmatch(first):
        columns = {column_named(cell) for cell in cells} - {None}
        return "word" in columns and len(columns) > 1
    return any(cell.strip("-=_") for cell in cells) and not first.startswith("```")


def _separator(text: str, source: str, choices: str) -> str:
    """The separator that gives the best header or, with none, that splits most of the rows."""

    def merit(separator: str) -> tuple[int, bool]:
        rows: list[Row] = []
        with suppress(LevelgenError):
            rows.extend(islice(_rows(text, separator, source), 2 * HEADER_WITHIN))
        columns, at = find_header(rows) or (0, 0)
        splits_most = 2 * sum(len(row.cells) > 1 for row in rows[at:]) > len(rows[at:])
        if separator == " " and not splits_most:
            return 0, False  # a title such as "Word and score" is not a header
        return columns, splits_most

    return max(choices, key=merit)


def _rows(text: str, separator: str, source: str) -> Iterator[Row]:
    lines, at = text.split("\n"), 0
    header: list[str | None] = []
    while at < len(lines):
        try:
            cells, taken = _record(lines, at, separator, header)
        except csv.Error as error:
            raise LevelgenError(f"{source}: line {at + 1}: {error}.") from error
        cells = [tidy(cell) for cell in cells]
        if has_content(cells):
            if not header and at < HEADER_WITHIN * MAX_HEADER_LINES and _is_header(cells):
                header = header_columns(cells)
            yield Row(at + 1, cells)
        at += taken


def _record(
    lines: list[str], at: int, separator: str, header: list[str | None]
) -> tuple[list[str], int]:
    """The cells of the row that begins on this line, and how many lines it takes.

    A spreadsheet quotes a cell that has several lines, while a corpus lists the quotation mark as
    one of its tokens. So a word never goes on in the next line.
    """
    line = lines[at]
    if len(line) > MAX_LINE_LENGTH:
        raise csv.Error(f"is longer than the limit of {MAX_LINE_LENGTH:,} characters")
    if '"' not in line:
        return _split(line, separator), 1
    cells = next(csv.reader([f"{line}\n"], delimiter=separator, skipinitialspace=True))
    if not cells[-1].endswith("\n"):
        return (_split(line, separator) if separator == "\t" and "\t" in cells else cells), 1
    if not header:
        with suppress(csv.Error):
            titles, taken = _spanning(lines, at, min(at + MAX_HEADER_LINES, len(lines)), separator)
            if _is_header(titles):
                return titles, taken
        return _split(line, separator), 1
    column = header[len(cells) - 1] if len(cells) <= len(header) else None
    is_export = {"id", "score", "family"} <= set(header)  # an adopted word may be any text
    if column == "word" and not is_export:
        return _split(line, separator), 1
    cells, taken = _spanning(lines, at, len(lines), separator)
    spanned = (_split(line, separator) for line in lines[at : at + taken])
    if column is None and all(len(row) == len(header) for row in spanned):
        return _split(line, separator), 1
    return cells, taken


def _split(line: str, separator: str) -> list[str]:
    cells = line.split(separator)
    return [*filter(None, cells)] if separator == " " else cells


def _spanning(lines: list[str], start: int, end: int, separator: str) -> tuple[list[str], int]:
    following = (f"{lines[at]}\n" for at in range(start, end))
    reader = csv.reader(following, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error as error:
        raise csv.Error("a quotation mark opens and never closes") from error


def _is_header(cells: list[str]) -> bool:
    named = "word" in map(column_named, cells)
    return named and sum(map(bool, cells)) > 1 and not any(map(is_number, cells))


def infer_columns(rows: list[Row], place: str, has_frequencies: bool) -> dict[str, int]:
    """Words alone, words with their scores, or words with frequencies and perhaps ranks.

    `place` names the first row in an error.
    """
    if not rows or 2 * sum(len(row.cells) == 1 for row in rows) > len(rows):
        return {"word": 0}
    width = Counter(len(row.cells) for row in rows if len(row.cells) > 1).most_common(1)[0][0]
    columns = list(zip(*(row.cells for row in rows if len(row.cells) == width), strict=True))
    numeric = [at for at, cells in enumerate(columns) if 2 * _count_numbers(cells) >= len(rows)]
    word = next((at for at in range(width) if at not in numeric), None)
    if word is not None and has_frequencies:
        figures = [at for at in numeric if not _are_ranks(columns[at], len(numeric) > 1, at < word)]
        if len(figures) == 1:
            return {"word": word, "frequency": figures[0]}
        if numeric and not figures:
            raise LevelgenError(
                f"{place}: the numbers are ranks, which do not say how common a word is. "
                "Use a list with counts, or head the columns rank and word and pass --score."
            )
    elif word == 0 and width == 2 and numeric:
        return {"word": 0, "score": 1}
    advice = (
        "Add a header that names the word and the frequency, such as rank,word,count."
        if has_frequencies
        else "Add a header such as id,word,score,family; or pass --frequency if each line has a "
        "word and its frequency."
    )
    raise LevelgenError(f"{place}: there are several columns, and none is headed 'word'. {advice}")


def _count_numbers(cells: tuple[str, ...]) -> int:
    return sum(map(is_number, cells))


def _are_ranks(cells: tuple[str, ...], has_rival: bool, is_in_front: bool) -> bool:
    numbers = [int(text) for cell in cells if (text := cell.rstrip(".")).isdecimal()]
    if has_rival:  # tied words may share a rank
        return is_in_front and all(a <= b for a, b in pairwise(numbers))
    return len(numbers) >= MIN_RANKS and numbers == list(range(1, len(numbers) + 1))

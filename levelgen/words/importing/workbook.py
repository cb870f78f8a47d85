"""Reads the rows of an xlsx workbook's word list."""

import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from levelgen.support.errors import LevelgenError, some_of
from levelgen.support.text_files import MEGABYTE
from levelgen.words.importing.cells import HEADER_WITHIN, Row, find_header, tidy
from levelgen.words.importing.delimited import has_content

HeaderTest = Callable[[list[Row]], object]

MAX_UNPACKED_BYTES = 256 * MEGABYTE
MAX_PACKING_RATIO = 100  # real sheets pack about 10 to 1
MAX_SHEET_ROWS = 1_048_576  # a spreadsheet's own limit
MAX_COLUMNS = 100
# A spreadsheet turns these words into truth values as they are typed.
_TRUTH_WORDS = {
    "en": ("FALSE", "TRUE"),
    "tr": ("YANLIŞ", "DOĞRU"),
    "es": ("FALSO", "VERDADERO"),
    "de": ("FALSCH", "WAHR"),
    "pt": ("FALSO", "VERDADEIRO"),
}


def workbook_rows(
    data: bytes, source: str, language: str, sheet: str | None, has_header: HeaderTest = find_header
) -> tuple[str, list[Row]]:
    """The sheet's name, and its rows without the empty ones and the comments."""
    truths = _TRUTH_WORDS.get(re.split("[-_]", language)[0], ("(false)", "(true)"))
    try:
        _refuse_bomb(data, source)
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            name = _chosen(book, sheet, source, truths, has_header)
            return name, list(_rows(book[name], source, truths))
    except LevelgenError:
        raise
    except Exception as error:  # openpyxl passes on whatever a damaged part causes
        raise LevelgenError(
            f"{source}: is damaged, or is not an xlsx workbook. Save it again as xlsx or CSV."
        ) from error


def _refuse_bomb(data: bytes, source: str) -> None:
    """zipfile never unpacks more than a part's stated size, so the sizes can be trusted."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        unpacked = sum(part.file_size for part in archive.infolist())
    if unpacked > min(MAX_UNPACKED_BYTES, max(MEGABYTE, MAX_PACKING_RATIO * len(data))):
        raise LevelgenError(
            f"{source}: unpacks to {unpacked // MEGABYTE:,} MB, past the limit of "
            f"{MAX_UNPACKED_BYTES // MEGABYTE} MB or {MAX_PACKING_RATIO} times its size. "
            "Save the list as CSV."
        )


def _chosen(
    book: Any, wanted: str | None, source: str, truths: tuple[str, ...], has_header: HeaderTest
) -> str:
    names = [sheet.title for sheet in book.worksheets]
    if wanted is not None:
        if wanted not in names:
            raise LevelgenError(f"{source}: has no sheet {wanted!r}, only {some_of(names, 20)}.")
        return wanted
    shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    tops = {s.title: list(islice(_rows(s, source, truths), HEADER_WITHIN)) for s in shown}
    lists = [n for n in tops if has_header(tops[n])] or [n for n in tops if tops[n]] or names[:1]
    if len(lists) > 1:
        raise LevelgenError(
            f"{source}: the list could be on any of the sheets {some_of(lists, 20)}. "
            "Choose one with --sheet."
        )
    return str(lists[0])


def _rows(sheet: Any, source: str, truths: tuple[str, ...]) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs state a size that cuts the list short
    for line, values in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True), 1):
        if line > MAX_SHEET_ROWS:
            raise LevelgenError(f"{source}: has more than the limit of {MAX_SHEET_ROWS:,} rows.")
        filled = len(values) - values.count(None)
        cells: list[str] = []
        for value in values:
            if not filled:
                break
            filled -= value is not None
            cells.append(_text(value, truths))
        if has_content(cells):
            yield Row(line, cells)


def _text(value: object, truths: tuple[str, ...]) -> str:
    if isinstance(value, bool):
        return truths[value]
    if isinstance(value, float):
        # With a fourth decimal, 1.234 cannot be taken for a thousand and more.
        return re.sub(r"\.[0-9]{3}$", r"\g<0>0", str(value))
    return "" if value is None else tidy(unescape(str(value)))  # _x000D_ is a line break

"""Opens a file of players' results, and hands it to the reader of its kind."""

import csv
import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from levelgen.results.collected import read_collected
from levelgen.results.columns import column_titled, has_header
from levelgen.results.events import read_events
from levelgen.results.intake import Intake, NoResults, level_in
from levelgen.results.tables import read_table
from levelgen.support.errors import FileError
from levelgen.support.text_files import MEGABYTE, decode, file_hash, read_bytes
from levelgen.words.importing.cells import HEADER_WITHIN, Row, tidy
from levelgen.words.importing.delimited import has_content
from levelgen.words.importing.table import SQLITE_MARK, is_workbook

MAX_EXPORT_BYTES = 200 * MEGABYTE
MAX_ROWS = 2_000_000
_GZIP = b"\x1f\x8b"
_SEPARATORS = ",\t;|"


def read_export(path: Path, sheet: str | None, intake: Intake) -> None:
    """Rows and events of other languages and packs are left out."""
    if _is_database(path) and sheet is None:
        read_collected(path, intake)
    else:
        data = read_bytes(path, MAX_EXPORT_BYTES)
        content = _read_content(path, data, sheet, intake)
        # The first hash is the same however the file was saved. Format 1 knows it by its bytes.
        intake.sources += [file_hash(f"content\n{content}".encode()), file_hash(data)]
    intake.finish()
    if not intake.results:
        raise NoResults(path, " ".join([f"has no results for {intake.pack}.", *intake.notes]))


def _is_database(path: Path) -> bool:
    """A pipe can be read only once, and is no database."""
    if path.is_file():
        with suppress(OSError), path.open("rb") as file:
            return file.read(len(SQLITE_MARK)) == SQLITE_MARK
    return False


def _read_content(path: Path, data: bytes, sheet: str | None, intake: Intake) -> str:
    """Returns what the file says, without its encoding, line ends and separators."""
    if is_workbook(data):
        from levelgen.words.importing.workbook import workbook_rows  # It is slow to import.

        name, rows = workbook_rows(data, str(path), "en", sheet, has_header)
        read_table(rows, f"{path}: sheet {name}", intake)
    elif sheet is not None:
        raise FileError(path, "is not a workbook, so it has no sheets. Leave --sheet out.")
    else:
        unpacked = _unpacked(path, data) if data.startswith(_GZIP) else data
        text = decode(unpacked, str(path), intake.language.code_page)
        if text.lstrip().startswith(("{", "[")):
            read_events(path, text, intake)
            return text.strip()
        rows = _text_rows(path, text)
        read_table(rows, str(path), intake)
    return "\n".join("\t".join(row.cells).rstrip() for row in rows)


def _unpacked(path: Path, data: bytes) -> bytes:
    try:
        with gzip.open(io.BytesIO(data)) as file:
            unpacked = file.read(MAX_EXPORT_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise FileError(path, "is a damaged gzip file. Download it again.") from error
    if len(unpacked) > MAX_EXPORT_BYTES:
        raise FileError(path, f"unpacks to more than {MAX_EXPORT_BYTES // MEGABYTE} MB, the limit.")
    return unpacked


def _text_rows(path: Path, text: str) -> list[Row]:
    """The separator is the one that gives a header, or else the most titles that we know."""

    def merit(separator: str) -> tuple[bool, int]:
        top: list[Row] = []
        with suppress(FileError):
            top.extend(islice(_rows(path, start, separator), HEADER_WITHIN))
        known = (len({*map(column_titled, row.cells)} - {None}) for row in top)
        return has_header(top), max(known, default=0)

    start = text[:MEGABYTE]
    # A space also splits a title of two words, so it serves only where nothing else can.
    separator = max(_SEPARATORS if set(start) & set(_SEPARATORS) else ", ", key=merit)
    rows = list(islice(_rows(path, text, separator), MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise FileError(path, f"has more than the limit of {MAX_ROWS:,} rows.")
    return rows


def _rows(path: Path, text: str, separator: str) -> Iterator[Row]:
    """Returns the rows that are not empty or comments. A quoted cell may have several lines."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line, has_odd_quote = 1, text.count('"') % 2
    try:
        for record in reader:
            cells = [tidy(cell) for cell in record]
            if reader.line_num > line and has_odd_quote:
                raise csv.Error("a quotation mark opens and never closes")
            if has_content(cells) or (cells and level_in(cells[0])):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise FileError(path, f"{error}.", f"line {line}") from error

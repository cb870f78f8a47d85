"""Reads players' results, as analytics tools export them or as the game tracks them."""

from pathlib import Path

from levelgen.model.language import Language
from levelgen.review.results.events import read_events
from levelgen.review.results.reading import Reading
from levelgen.review.results.tables import read_result_table
from levelgen.support.errors import FileError
from levelgen.support.text_files import MEGABYTE, decode, file_hash, read_bytes
from levelgen.words.word_table import is_workbook, read_rows

MAX_EVENTS_BYTES = 200 * MEGABYTE


def read_results_export(path: Path, language: Language, pack: str, sheet: str | None) -> Reading:
    """Rows and events of other languages and packs are left out."""
    data = read_bytes(path, MAX_EVENTS_BYTES)
    reading = Reading(language, pack)
    text = "" if is_workbook(data) else decode(data, str(path), language.code_page)
    if text.lstrip().startswith(("{", "[")) and sheet is None:
        read_events(path, text, reading)
    else:
        read_result_table(read_rows(path, language.code, language.code_page, sheet), reading)
    reading.finish()
    if not reading.results.variants and not reading.results.refused:
        raise FileError(path, " ".join([f"has no results for {pack}.", *reading.notes]))
    reading.results.sources.append(file_hash(data))
    return reading

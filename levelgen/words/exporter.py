"""A language's words as CSV that is safe to open in a spreadsheet, and that imports unchanged."""

import csv
import io
from collections.abc import Mapping

from levelgen.model.lexicon import Lexicon
from levelgen.support.spreadsheets import guarded


def words_csv(lexicon: Lexicon, meanings: Mapping[str, str]) -> str:
    """There is a meaning column only if a designer imported meanings."""
    text = io.StringIO()
    writer = csv.writer(text)
    width = 5 if meanings else 4
    writer.writerow(["id", "word", "score", "family", "meaning"][:width])
    for number, word, score, family, *_ in lexicon.entries:
        row = [number, guarded(word), score, guarded(family), guarded(meanings.get(word, ""))]
        writer.writerow(row[:width])
    return text.getvalue()

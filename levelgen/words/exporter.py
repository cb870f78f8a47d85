"""A language's words as CSV that is safe to open in a spreadsheet, and that imports unchanged."""

import csv
import io
from collections.abc import Mapping

from levelgen.model.lexicon import Lexicon
from levelgen.support.spreadsheets import guarded
from levelgen.words.word_list import joined_tags


def words_csv(lexicon: Lexicon, meanings: Mapping[str, str]) -> str:
    """A column after the family is there only if some word needs it."""
    entries = lexicon.entries
    texts = {
        "meaning": [meanings.get(entry.word, "") for entry in entries],
        "tags": [joined_tags(entry.tags) for entry in entries],
        "second_family": [entry.second_family for entry in entries],
    }
    more = {name: list(map(guarded, cells)) for name, cells in texts.items() if any(cells)}
    if not all(entry.approved for entry in entries):
        more["approved"] = ["yes" if entry.approved else "no" for entry in entries]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["id", "word", "score", "family", *more])
    for entry, *cells in zip(entries, *more.values(), strict=True):
        writer.writerow([entry.id, guarded(entry.word), entry.score, guarded(entry.family), *cells])
    return text.getvalue()

"""Recognises a word list's header, in English, Turkish or Spanish."""

import re
import unicodedata

from levelgen.words.cells import Row

HEADER_WITHIN = 50  # rows from the top
UNITS = ("zipf", "per-million", "counts")
FREQUENCY_COLUMNS = (*UNITS, "frequency")

_NAMES = {
    "word": "word words term lemma kelime kelimeler sozcuk palabra palabras",
    "id": "id wordid",
    "score": "score scores puan skor puntuacion puntaje",
    "family": "family aile familia",
    "second_family": "secondfamily",
    "meaning": "meaning meanings definition anlam tanim significado definicion",
    "tags": "tags tag etiket etiketler etiqueta etiquetas",
    "approved": "approved onay onayli aprobado aprobada",
    "zipf": "zipf zipfvalue zipffrequency frequencyzipf",
    "per-million": "permillion frequencypermillion freqpermillion fpm fpmw ppm subtlwf",
    "counts": "count counts freqcount frequencycount occurrences",
    "frequency": "frequency freq siklik frekans frecuencia",
}
_COLUMNS = {name: column for column, names in _NAMES.items() for name in names.split()}


def column_named(title: str) -> str | None:
    """Letter case, accents and punctuation do not count, nor does a remark in brackets."""
    plain = unicodedata.normalize("NFD", title[:80]).lower().replace("ı", "i")
    readings = (re.sub("[^a-z0-9]", "", text) for text in (plain, re.split(r"[(\[]", plain)[0]))
    return next((_COLUMNS[name] for name in readings if name in _COLUMNS), None)


def header_columns(titles: list[str]) -> list[str | None]:
    """A corpus may list each word beside its lemma, which is then not the word."""
    columns = [column_named(title) for title in titles]
    if columns.count("word") > 1:
        return [None if t.lower() == "lemma" else c for t, c in zip(titles, columns, strict=True)]
    return columns


def find_header(rows: list[Row]) -> tuple[int, int] | None:
    """How many columns the header names that we know, and its place among the rows."""
    found = []
    for at, row in enumerate(rows[:HEADER_WITHIN]):
        columns = {column_named(cell) for cell in row.cells} - {None}
        if "word" in columns and (len(columns) > 1 or _only_titles_above(rows, at)):
            found.append((len(columns), at))
    return min(found, key=lambda header: -header[0], default=None)


def _only_titles_above(rows: list[Row], at: int) -> bool:
    """Otherwise this is the word WORD, in the middle of a list."""
    above = [[cell for cell in row.cells if cell] for row in rows[:at]]
    stands_apart = at == 1 and rows[1].line > rows[0].line + 1
    return stands_apart or not any(cell.isalpha() for cells in above for cell in cells)

"""The cells of a word list as spreadsheets hold them: headers, text, numbers, ids and scores."""

import re
import unicodedata
from collections import defaultdict
from typing import NamedTuple

from levelgen.model.lexicon import BANNED, HARDEST, SCORE_NAMES
from levelgen.support.errors import LevelgenError, counted
from levelgen.words.store.ids import MAX_ID

# Zero-width spaces, direction marks, soft hyphens, stray byte-order and end-of-file marks.
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff\xad\x1a]")
SPREADSHEET_ERROR = re.compile(r"#[^\s!?]+[!?]|#N/[AD]|#YOK")

_NUMBER = {
    point: re.compile(
        rf"(?!.*[{group}].*[eE])"  # 1.200E+03 has no thousands
        rf"[-+]?(?=[{point}]?[0-9])([0-9]{{0,20}}|[1-9][0-9]{{0,2}}([{group}\s'’][0-9]{{3}}){{1,6}})"
        rf"([{point}][0-9]{{0,30}})?([eE][-+]?[0-9]{{1,2}})?"
    )
    for point, group in (".,", ",.")
}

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

REMOVE = BANNED - 1  # stands for the score of a word that is to be removed
LIKE_FAULTS_SHOWN = 10
MAX_RATING = 100  # crossword lists rate their words up to 50 or 100

_NAMED_SCORES = {name: score for score, name in SCORE_NAMES.items()}
_NAMED_SCORES |= {"x": REMOVE, "removed": REMOVE}
# An x is in neither, since it may be a tick or a strike.
_YES = "yes y 1 true (true) ok ✓ ✔ approved evet doğru sí si verdadero ja wahr sim verdadeiro"
_NO = "no n 0 false (false) unreviewed hayır hayir yanlış yanliş falso nein falsch não nao"
_APPROVALS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)
# Two faults are of one kind if they differ only in these: their words, quotations and numbers.
_PARTICULARS = re.compile(r"""^\S+ |'.*'|".*"|[0-9]+|\b\w*[^\W a-z]\w*\b""")


class Row(NamedTuple):
    line: int
    cells: list[str]


def tidy(text: str) -> str:
    """The text in NFC, with Unix line ends and without characters that cannot be seen."""
    if text.isascii() and text.isalnum():
        return text
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return text.replace("\r\n", "\n").replace("\r", "\n").strip()


def number(text: str, point: str) -> float | None:
    """The value if `point` is the decimal mark, and the other mark or a space groups digits."""
    text = unicodedata.normalize("NFKC", text).lstrip("'").replace("−", "-").replace("–", "-")
    if not _NUMBER[point].fullmatch(text):
        return None
    return float(re.sub(rf"[^-0-9eE{point}]", "", text).replace(point, "."))


def is_number(text: str) -> bool:
    return text.isdecimal() or any(number(text, point) is not None for point in ".,")


def whole_number(text: str, least: int, most: int) -> int | None:
    """The reading that is whole and in the range: 1.000 is a thousand, and 2,0 is two."""
    if text.isascii() and text.isdecimal() and len(text) < 12:
        return int(text) if least <= int(text) <= most else None
    readings = [value for point in ".," if (value := number(text, point)) is not None]
    return max((int(v) for v in readings if least <= v <= most and v.is_integer()), default=None)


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
    """If there are words above the row, it is the word WORD in the middle of a list."""
    above = [[cell for cell in row.cells if cell] for row in rows[:at]]
    stands_apart = at == 1 and rows[1].line > rows[0].line + 1
    return stands_apart or not any(cell.isalpha() for cells in above for cell in cells)


def read_id(text: str) -> int | None:
    value = whole_number(text, 1, MAX_ID) if text else None
    if text and value is None:
        raise LevelgenError(f"the id {text[:40]!r} is not a whole number from 1 to {MAX_ID}.")
    return value


def read_score(text: str) -> int | None:
    if not text:
        return None
    score = _NAMED_SCORES.get(text.lower(), whole_number(text, BANNED, HARDEST))
    if score is None:
        raise LevelgenError(
            f"the score {text[:40]!r} is not a whole number from {BANNED} to {HARDEST}."
        )
    return score


def read_approval(text: str) -> bool | None:
    if not text:
        return None
    value = whole_number(text, 0, 1)
    approval = _APPROVALS.get(text.lower()) if value is None else bool(value)
    if approval is None:
        raise LevelgenError(f"under approved, {text[:40]!r} is neither yes nor no.")
    return approval


def other_scale(cells: list[str]) -> str | None:
    """What is wrong and what to do, if too many scores are too high for that to be a slip."""
    value_of = {cell: number(cell, ".") or number(cell, ",") for cell in set(cells)}
    values = [value for cell in cells if (value := value_of[cell]) is not None]
    high = [value for value in values if value > HARDEST]
    if len(high) < 2 or (2 * len(high) < len(values) and len(high) <= LIKE_FAULTS_SHOWN):
        return None
    fault = (
        f"these scores run to {max(high):,.15g}, and ours run from {BANNED} to {HARDEST}: 1 is the "
        "easiest, 4 the hardest, 0 bonus only and -1 banned. Convert them in a spreadsheet, or "
        "pass --score S to give every new word one score."
    )
    if max(high) > MAX_RATING:
        fault += " If they are counts, pass --frequency counts; under a header, name them 'count'."
    return fault


def summed_up(faults: dict[int, str], place: str) -> list[str]:
    """The first few faults of each kind, and how many more there are. `place` lacks the number."""
    kinds = defaultdict(list)
    for row, fault in sorted(faults.items()):
        kinds[_PARTICULARS.sub("", fault)].append(row)
    lines = {}
    for rows in kinds.values():
        for row in rows[:LIKE_FAULTS_SHOWN]:
            lines[row] = f"{place} {row}: {faults[row]}"
        if more := len(rows[LIKE_FAULTS_SHOWN:]):
            lines[row] += f"\n... and {counted(more, 'more row')} like that."
    return [lines[row] for row in sorted(lines)]

"""Scores words from a frequency column: counts, occurrences per million words, or Zipf values."""

from dataclasses import dataclass
from math import log10

from levelgen.model.lexicon import BONUS_ONLY
from levelgen.support.errors import LevelgenError
from levelgen.words.importing.cells import FREQUENCY_COLUMNS, UNITS, number
from levelgen.words.importing.table import WordTable

ZIPF_CUTS = {1: 4.2, 2: 3.3, 3: 2.5, 4: 1.7}  # the least Zipf value of each score
MAX_ZIPF = 9  # a Zipf value is log10 of the occurrences per billion words
MIN_CORPUS_ROWS = 1000  # the counts of a shorter list cannot add up to its corpus

Values = dict[int, float]


@dataclass
class Frequencies:
    """`per_billion` and `faults` go by line. `note` says how the column was read."""

    per_billion: Values
    faults: dict[int, str]
    note: str


def score_for(per_billion: float) -> int:
    zipf = round(log10(per_billion), 6) if per_billion > 0 else 0
    return next((score for score, cut in ZIPF_CUTS.items() if zipf >= cut), BONUS_ONLY)


def frequency_column(table: WordTable, unit: str | None) -> str | None:
    return next((c for c in (unit, *FREQUENCY_COLUMNS) if c in table.columns), None)


def read_frequencies(table: WordTable, unit: str | None, corpus_size: int | None) -> Frequencies:
    """The unit is the one given, else the header's, else the only one that fits the numbers."""
    column = frequency_column(table, unit)
    if column is None:
        raise LevelgenError(f"{table.source}: has no column headed frequency, count or zipf.")
    texts = {row.line: text for row in table.rows if (text := table.cell(row, column))}
    unit = unit or ("counts" if corpus_size else column if column in UNITS else None)
    values = _values(texts, unit, table.source)
    how = "" if unit else " (pass --frequency if that is wrong)"
    unit = unit or _unit_of(list(values.values()), table.source)
    most = {"zipf": MAX_ZIPF, "per-million": 10**6}.get(unit, corpus_size or 10**18)
    values = {line: value for line, value in values.items() if 0 <= value <= most}
    faults = {
        line: f"the frequency {text[:40]!r} is not a number from 0 to {most:,} ({unit})."
        for line, text in texts.items()
        if line not in values
    }
    if unit == "zipf":
        per_billion = {line: 10**value for line, value in values.items()}
        return Frequencies(per_billion, faults, f"Frequencies are read as Zipf values{how}.")
    size = 10**6 if unit == "per-million" else corpus_size or _corpus_size(values, table.source)
    summed = ", which is their sum" if unit == "counts" and not corpus_size else ""
    return Frequencies(
        {line: value * 10**9 / size for line, value in values.items()},
        faults,
        f"Frequencies are read as occurrences in {size:,} words{summed}{how}.",
    )


def relative_frequencies(table: WordTable) -> Values:
    """By line, in any unit that grows in step with a word's use. Ranks will do as well."""
    column = frequency_column(table, None) or ""
    texts = {row.line: text for row in table.rows if (text := table.cell(row, column))}
    values = _values(texts, column if column in UNITS else None, table.source)
    if bad := [line for line in texts if values.get(line, -1) < 0]:
        raise LevelgenError(
            f"{table.source}: {table.unit} {bad[0]}: the frequency {texts[bad[0]][:40]!r} is not "
            "a number of 0 or more."
        )
    if column == "frequency" and list(values.values()) == list(range(1, len(values) + 1)):
        return {line: 1 / rank for line, rank in values.items()}
    is_zipf = column == "zipf" or (column == "frequency" and max(values.values(), default=0) > 1)
    if is_zipf and max(values.values(), default=0) <= MAX_ZIPF:
        return {line: 10**value for line, value in values.items()}
    return values


def _values(texts: dict[int, str], unit: str | None, source: str) -> Values:
    """Read with the decimal mark that suits the most cells."""
    by_point, by_comma = (
        {line: v for line, text in texts.items() if (v := number(text, mark)) is not None}
        for mark in ".,"
    )
    if len(by_point) != len(by_comma):
        return max(by_point, by_comma, key=len)
    unclear = [line for line, value in by_point.items() if by_comma.get(line, value) != value]
    if not unclear:
        return by_point
    if unit in ("zipf", "counts"):
        return (min if unit == "zipf" else max)(by_point, by_comma, key=lambda v: v[unclear[0]])
    raise LevelgenError(
        f"{source}: line {unclear[0]}: {texts[unclear[0]]!r} could have decimals or thousands. "
        "Pass --frequency counts or zipf, or save the numbers with two decimals."
    )


def _unit_of(values: list[float], source: str) -> str:
    if sorted(values) == list(range(1, len(values) + 1)) or max(values) <= MAX_ZIPF:
        raise LevelgenError(
            f"{source}: the frequencies do not show their unit. Pass --frequency zipf, "
            "per-million or counts. (Ranks cannot be used.)"
        )
    return "counts" if all(value.is_integer() for value in values) else "per-million"


def _corpus_size(counts: Values, source: str) -> int:
    if len(counts) < MIN_CORPUS_ROWS:
        raise LevelgenError(
            f"{source}: {len(counts):,} counts are too few to show how much text was counted. "
            "Pass its number of words, as in --corpus-size 50000000, or pass --frequency "
            "per-million if that is what they are."
        )
    return max(1, round(sum(counts.values())))

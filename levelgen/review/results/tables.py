"""A table of levels' results, or of refused words."""

import re

from levelgen.model.limits import MAX_LEVELS
from levelgen.model.player_results import Tally
from levelgen.review.results.columns import Column, column_titled
from levelgen.review.results.reading import NOTHING, Reading
from levelgen.support.errors import LevelgenError, some_of
from levelgen.words.cells import Row, number, whole_number
from levelgen.words.columns import HEADER_WITHIN
from levelgen.words.word_table import WordTable

MAX_COUNT = 10**12
_TOTAL = re.compile(r"((grand|sub|genel) ?)?(totals?|sum|toplam|suma)\b.*", re.IGNORECASE)
_LEVEL = re.compile(
    r"(?:(?:level|lvl|stage|seviye|bölüm|nivel)[ _-]?|#)?(.*)", re.IGNORECASE | re.DOTALL
)
_CLOCK = re.compile(r"(?:(\d{1,4}):)?(\d{1,4}):(\d\d(?:\.\d+)?)")
_SPOKEN = re.compile(
    r"(?:(\d{1,4}) ?h ?)?(?:(\d{1,4}) ?m(?:in)? ?)?(?:(\d{1,6}(?:\.\d+)?) ?s(?:ec)?)?"
)


def read_result_table(table: WordTable, reading: Reading) -> None:
    columns = _take_header(table, reading)
    is_words = "word" in columns
    if is_words:
        _drop_total_of_words(table, reading)
    amounts = (
        [] if is_words else [_Amounts(table, columns.get(n), reading) for n in ("hints", "time")]
    )
    for row in table.rows:
        try:
            if any(row.cells[table.width :]):
                raise ValueError("has more cells than the header. Put quotes around 1,000 and 1,5")
            language, pack, variant = (table.cell(row, n) for n in ("language", "pack", "variant"))
            if not reading.is_ours(language, pack, variant):
                continue
            if is_words:
                attempts = _count(table, row, "attempts") if "attempts" in columns else 1
                reading.refuse(table.cell(row, "word"), attempts)
            elif (level := _level(table, row)) is None:
                reading.leave_out("totals and rows with no level", f"line {row.line}")
            else:
                starts, finishes = _count(table, row, "starts"), _count(table, row, "finishes")
                hints, time = amounts[0].over(row, starts), amounts[1].over(row, finishes)
                tally = Tally(starts, finishes, *hints, *time)
                reading.results.count(reading.variant_named(variant), level, tally)
        except ValueError as error:
            raise LevelgenError(f"{table.source}: line {row.line}: {error}.") from error


def _take_header(table: WordTable, reading: Reading) -> dict[str, Column]:
    for at, (line, titles) in enumerate(table.rows[:HEADER_WITHIN]):
        found = [column_titled(title) for title in titles]
        names = [column.name if column else "" for column in found]
        if "starts" not in names and "word" not in names:
            names = ["starts" if name == "attempts" else name for name in names]
        is_levels = {"level", "starts", "finishes"} <= {*names}
        if not is_levels and not ({"word", "attempts"} <= {*names} or names == ["word"]):
            continue
        wanted = {"language", "pack", "variant"}
        wanted |= (
            {"level", "starts", "finishes", "hints", "time"} if is_levels else {"word", "attempts"}
        )
        columns = {}
        for place, (name, column) in enumerate(zip(names, found, strict=True)):
            if name in columns:
                raise LevelgenError(
                    f"{table.source}: line {line}: {titles[table.columns[name]]!r} and "
                    f"{titles[place]!r} both name the {name} column. Rename one of them."
                )
            if column and name in wanted:
                columns[name], table.columns[name] = column, place
        if unread := [
            repr(t[:40]) for t, n in zip(titles, names, strict=True) if t and n not in wanted
        ]:
            reading.notes.append(f"Columns that are not read: {some_of(unread, 10)}.")
        # Files that were joined repeat their header.
        table.rows = [row for row in table.rows[at + 1 :] if row.cells != titles]
        table.width = len(titles)
        return columns
    raise LevelgenError(
        f"{table.source}: has no header that names the columns level, starts and finishes, "
        "or word and attempts. Rename its columns."
    )


def _drop_total_of_words(table: WordTable, reading: Reading) -> None:
    """TOTAL is a word too, so its attempts must be the sum of the others."""
    counts = [whole_number(table.cell(row, "attempts"), 0, MAX_COUNT) or 0 for row in table.rows]
    for at in (0, -1) if len(counts) > 2 else ():
        word = table.cell(table.rows[at], "word")
        if (not word or _TOTAL.fullmatch(word)) and 0 < 2 * counts[at] == sum(counts):
            reading.notes.append(f"Line {table.rows.pop(at).line} is taken for a total.")
            return


def _level(table: WordTable, row: Row) -> int | None:
    text = table.cell(row, "level")
    if text.lower() in NOTHING or _TOTAL.fullmatch(text):
        return None
    digits = _LEVEL.sub(r"\1", text, count=1)
    if (level := whole_number(digits, 1, MAX_LEVELS)) is None:
        raise ValueError(
            f"{text[:40]!r} is not a level. Use the numbers that players see, 1 to {MAX_LEVELS:,}"
        )
    return level


def _count(table: WordTable, row: Row, column: str) -> int:
    text = table.cell(row, column)
    if (count := whole_number(text, 0, MAX_COUNT)) is None:
        raise ValueError(f"{column} is {text[:40]!r}. Give a whole number, 0 or more")
    return count


class _Amounts:
    """The column of hints or of time. The whole column decides its decimal mark and meaning."""

    def __init__(self, table: WordTable, column: Column | None, reading: Reading) -> None:
        self._table, self._column = table, column
        if column is None:
            return
        cells = [table.cell(row, column.name) for row in table.rows]
        readings = {point: [number(cell, point) for cell in cells] for point in ".,"}
        # Where both marks read every cell, 1.234 and 1,234 are thousands unless it is a mean.
        is_mean = column.name == "time" if column.is_mean is None else column.is_mean

        def merit(point: str) -> tuple[int, float]:
            values = [value for value in readings[point] if value is not None]
            return len(values), -sum(values) if is_mean and column.seconds >= 1 else sum(values)

        self._point = max(".,", key=merit)
        has_fractions = any(value and value % 1 for value in readings[self._point])
        self._is_mean = is_mean or (column.is_mean is None and has_fractions)
        kind = "a mean" if self._is_mean else "a total"
        unit = {0.001: "milliseconds", 1: "seconds", 60: "minutes", 3600: "hours"}[column.seconds]
        if column.is_mean is None:
            kind += f" in {unit}" * (column.name == "time")
            reading.notes.append(
                f"The {column.name} column is read as {kind}. If it is not, "
                f"title it '{'total' if self._is_mean else 'average'} {column.name}'."
            )

    def over(self, row: Row, count: int) -> tuple[float, int]:
        """The row's total, and the count that it is over. Both are 0 for an empty cell."""
        column = self._column
        if column is None or (text := self._table.cell(row, column.name)).lower() in NOTHING:
            return 0, 0
        if column.name == "time" and (parts := _CLOCK.fullmatch(text) or _SPOKEN.fullmatch(text)):
            hours, minutes, seconds = (float(part or 0) for part in parts.groups())
            value = 3600 * hours + 60 * minutes + seconds
        elif (read := number(text, self._point)) is not None and 0 <= read <= MAX_COUNT:
            value = read * column.seconds
        else:
            raise ValueError(f"{column.name} is {text[:40]!r}. Give a number, 0 or more")
        return value * count if self._is_mean else value, count

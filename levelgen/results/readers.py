"""Reads players' results, as analytics tools export them or as the game tracks them."""

import io
import json
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from levelgen.model.language import Language
from levelgen.model.limits import MAX_LEVELS, MAX_WORD_LENGTH, MIN_WORD_LENGTH
from levelgen.results.statistics import Place, PlayerResults, Tally
from levelgen.support.errors import FileError, LevelgenError, some_of
from levelgen.support.text_files import MEGABYTE, decode, file_hash, read_bytes
from levelgen.words.importing.cells import HEADER_WITHIN, Row, number, whole_number
from levelgen.words.importing.cells import number as read_number
from levelgen.words.importing.table import WordTable, is_workbook, read_rows

_NAMES = {
    "level": "level levels lvl stage seviye bolum nivel",
    "starts": "starts start started plays begins baslama baslayan inicios",
    "finishes": "finishes finish finished completes complete completed completions wins end ends "
    "bitirme bitiren completados",
    "hints": "hints hint ipucu pistas",
    "time": "time duration playtime sure tiempo",
    "variant": "variant variation group cohort arm varyant variante",
    "word": "word words kelime sozcuk palabra",
    "attempts": "attempts attempt tries times refusals deneme intentos",
    "language": "language lang locale dil idioma",
    "pack": "pack",
}
_COLUMNS = {name: column for column, names in _NAMES.items() for name in names.split()}
_SECONDS = {
    unit: seconds
    for seconds, units in (
        (0.001, "ms msec millis milliseconds"),
        (1, "s sec secs seconds sn"),
        (60, "min mins minutes dk"),
        (3600, "h hours"),
    )
    for unit in units.split()
}
_MEANS = {"avg", "average", "mean", "median", "per", "ortalama", "promedio"}
_TOTALS = {"total", "sum", "toplam"}
_COUNTS = {"count", "events"}
# Any other word in a title may change its meaning, as in "completion rate" or "start time".
_FILLER_WORDS = (
    "a ab b event experiment id in name no num number of players refused rejected spent test to "
    "unique used users"
)
_FILLERS = set(_FILLER_WORDS.split())


class Column(NamedTuple):
    """`is_mean` is None where the title says neither mean nor total."""

    name: str
    is_mean: bool | None = None
    seconds: float = 1


def column_titled(title: str) -> Column | None:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", title[:80]).replace("ı", "i")
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", spaced)).lower()
    # What follows "per" says what a mean is over, and "to complete" what a time is for.
    words = re.findall("[a-z]+|%", re.sub(r"(?<=per)[ _]\w+|to[ _](complete|finish)", "", plain))
    units = [_SECONDS[word] for word in words if word in _SECONDS]
    is_mean = True if _MEANS & {*words} else False if _TOTALS & {*words} else None
    known = _MEANS | _TOTALS | _COUNTS | _FILLERS | _SECONDS.keys()
    names = {_COLUMNS.get(word, "") for word in words if word not in known}
    if not names and (units or _COUNTS & {*words}):
        names = {"time" if units else "attempts"}
    if len(names) > 1:
        names.discard("level")  # level_start, level completes
    if names == {"time", "finishes"}:
        names = {"time"}  # completion time
    if len(names) != 1 or "" in names or (is_mean and not names & {"hints", "time"}):
        return None
    return Column(names.pop(), is_mean, units[0] if units else 1)


MAX_VARIANTS = 20
MAX_VARIANT_LENGTH = 60
# How analytics tools write that there is no value.
NOTHING = frozenset(
    {"", "-", "–", "—", "null", "(null)", "none", "(none)", "(not set)", "n/a", "nan"}
)


class Reading:
    def __init__(self, language: Language, pack: str) -> None:
        self.language, self.pack = language, pack
        self.results = PlayerResults()
        self.notes: list[str] = []
        self.sources: list[str] = []
        self.keeps_growing = False
        self._left_out: dict[str, Counter[str]] = defaultdict(Counter)

    def leave_out(self, what: str, value: str) -> None:
        self._left_out[what][value[:40]] += 1

    def is_ours(self, language: str, pack: str, variant: str) -> bool:
        """An empty language or pack is taken to be ours. A language may have a region: en-US."""
        names = (self.language.code, self.language.name.lower())
        spoken = language.lower().replace("-", "_")
        if language and spoken not in names and spoken.partition("_")[0] not in names:
            self.leave_out("other languages", language)
            return False
        if pack and self.pack not in (pack, variant):
            self.leave_out("other packs", pack)
            return False
        return True

    def variant_named(self, text: str) -> str:
        is_own = text.lower() in NOTHING or text.casefold() == self.pack.casefold()
        name = "" if is_own else self.results.name_of(text)
        if len(name) > MAX_VARIANT_LENGTH or not name.isprintable():
            raise ValueError(f"a variant's name has at most {MAX_VARIANT_LENGTH} plain characters")
        if name not in self.results.variants and len(self.results.variants) >= MAX_VARIANTS:
            raise ValueError(f"there are more than the limit of {MAX_VARIANTS} variants")
        return name

    def refuse(self, text: str, attempts: int) -> None:
        word = self.language.alphabet.capitals(text)
        if not self.language.alphabet.can_write(word):
            lengths = f"{MIN_WORD_LENGTH} to {MAX_WORD_LENGTH}"
            self.leave_out(f"words that are not {lengths} letters of the alphabet", text)
        elif attempts:
            self.results.refused[word] += attempts

    def finish(self) -> None:
        for what, values in self._left_out.items():
            self.notes.append(f"Left out {values.total():,} for {what}: {some_of(list(values))}.")
        tallies = (pair for levels in self.results.variants.values() for pair in levels.items())
        if over := sorted({at.number for at, tally in tallies if tally.finishes > tally.starts}):
            self.notes.append(f"More finishes than starts, so no quits: level {some_of(over)}.")


MAX_AMOUNT = 10**9  # of one event's hints or seconds
_EVENTS = ("level_started", "level_finished", "level_left", "word_refused")


def read_events(path: Path, text: str, reading: Reading) -> None:
    for place, event in _events(path, text):
        try:
            _count_event(event, reading)
        except ValueError as error:
            raise FileError(path, f"{error}. Correct or delete it.", place) from error


def _events(path: Path, text: str) -> Iterator[tuple[str, object]]:
    """A file that is one JSON array of events is read too."""
    line = 0
    try:
        if text.lstrip().startswith("["):
            yield from ((f"event {n}", event) for n, event in enumerate(json.loads(text), 1))
            return
        for line, row in enumerate(io.StringIO(text), 1):
            if row.strip():
                yield f"line {line}", json.loads(row.lstrip("\ufeff"))  # files may have been joined
    except (ValueError, RecursionError) as error:
        place = f"line {line or getattr(error, 'lineno', 1)}"
        raise FileError(path, "is not JSON. Each line must be one whole event.", place) from error


def _count_event(event: object, reading: Reading) -> None:
    if not isinstance(event, dict) or not isinstance(event.get("event"), str):
        raise ValueError('is not an object with an "event"')
    kind = event["event"].strip()
    if kind not in _EVENTS:
        reading.leave_out("other events", kind)
        return
    language, pack, variant = (_text(event, key) for key in ("language", "pack", "variant"))
    if not reading.is_ours(language, pack, variant):
        return
    if kind == "word_refused":
        reading.refuse(_text(event, "word"), 1)
        return
    # A warehouse may give back 3 as 3.0 or as "3".
    if (number := whole_number(str(event.get("level")), 1, MAX_LEVELS)) is None:
        raise ValueError(f'"level" is not a whole number from 1 to {MAX_LEVELS:,}')
    place = Place(number, _board(_text(event, "board")))
    if kind == "level_started":
        reading.results.count(reading.variant_named(variant), place, Tally(starts=1))
    elif kind == "level_finished":
        # A player who leaves may come back, so only a finish has a level's whole hints and time.
        hints, seconds = _amount(event, "hints"), _amount(event, "seconds")
        tally = Tally(
            0, 1, hints or 0, int(hints is not None), seconds or 0, int(seconds is not None)
        )
        reading.results.count(reading.variant_named(variant), place, tally)


def _board(text: str) -> str:
    if text and not re.fullmatch("[0-9a-f]{12}", text):
        raise ValueError(f"the board {text[:40]!r} is not 12 of 0 to 9 and a to f")
    return text


def _text(event: dict[str, Any], key: str) -> str:
    value = event.get(key)
    if value is not None and not isinstance(value, str):
        raise ValueError(f'"{key}" is not a string')
    return value or ""


def _amount(event: dict[str, Any], key: str) -> float | None:
    value = event.get(key)
    if value is None:
        return None
    amount = read_number(str(value), ".")
    if amount is None or not 0 <= amount <= MAX_AMOUNT:
        raise ValueError(f'"{key}" is not a number from 0 to {MAX_AMOUNT:,}')
    return amount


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
                reading.results.count(reading.variant_named(variant), Place(level), tally)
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
    reading.sources.append(file_hash(data))
    return reading

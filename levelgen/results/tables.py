"""Reads a table of results: of levels, of a funnel, of events or of refused words."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from levelgen.results.columns import PROGRESSION, Header, find_header
from levelgen.results.events import Event, count_events, kind_of, parameters
from levelgen.results.intake import Intake, is_nothing, level_in, required_level
from levelgen.results.statistics import Place, Tally
from levelgen.support.errors import LevelgenError, some_of
from levelgen.support.spreadsheets import unguarded
from levelgen.words.importing.cells import Row, number, whole_number

MAX_COUNT = 10**12
_TOTAL_WORD = r"((grand|sub|genel|ara)[ -]?)?(totals?|sum|toplam|suma)"
_TOTAL = re.compile(rf"{_TOTAL_WORD}\b.*|.* (totals?|toplam)|\(?(all|overall)\)?", re.IGNORECASE)
_CLOCK = re.compile(r"(?:(\d{1,4}):)?(\d{1,4}):(\d\d(?:\.\d+)?)")
_SPOKEN = re.compile(
    r"(?:(\d{1,4}) ?h ?)?(?:(\d{1,4}) ?m(?:in)? ?)?(?:(\d{1,6}(?:\.\d+)?) ?s(?:ec)?)?"
)
# A workbook gives a time of 24 hours or more as days, or as a date in January 1900.
_DAYS = re.compile(r"(?:(\d{1,3}) days?,|1900-01-(\d\d)) (.*)")
MINUTE, HOUR = 60, 3600
TOO_SLOW = 10 * MINUTE  # Whole minutes of this many or more are seconds that were typed as 0:45.


def read_table(rows: list[Row], source: str, intake: Intake) -> None:
    table = _Table(find_header(rows, source), source, intake)
    header = table.header
    if header.unread:
        titles = [repr(header.titles[place][:40]) for place in header.unread]
        intake.notes.append(f"Columns that are not read: {some_of(titles, 10)}.")
    readers = {"words": _words, "levels": _levels, "funnel": _funnel, "events": _events}
    readers[header.layout](table)


class _Table:
    def __init__(self, header: Header, source: str, intake: Intake) -> None:
        self.header, self.source, self.intake = header, source, intake
        self.rows = header.rows

    def cell(self, row: Row, name: str) -> str:
        column = self.header.columns.get(name)
        return _cell_at(row, column.place) if column else ""

    def count(self, row: Row, name: str) -> int:
        """Without the column, each row counts once."""
        if name not in self.header.columns:
            return 1
        text = self.cell(row, name)
        if (count := whole_number(text, 0, MAX_COUNT)) is None:
            what = "attempts" if self.header.layout == "words" else name
            raise ValueError(f"{what} is {text[:40]!r}. Give a whole number, 0 or more")
        return count

    def is_ours(self, row: Row) -> bool:
        language, pack, variant = (self.cell(row, n) for n in ("language", "pack", "variant"))
        return self.intake.is_ours(language, pack, variant)

    def for_each_row(self, read: Callable[[Row], None]) -> None:
        for row in self.rows:
            try:
                if any(row.cells[len(self.header.titles) :]):
                    raise ValueError(
                        "has more cells than the header. Put quotes around 1,000 and 1,5"
                    )
                read(row)
            except ValueError as error:
                raise LevelgenError(f"{self.source}: line {row.line}: {error}.") from error


def _cell_at(row: Row, place: int) -> str:
    return unguarded(row.cells[place]).strip() if place < len(row.cells) else ""


def _words(table: _Table) -> None:
    def read(row: Row) -> None:
        if table.is_ours(row):
            table.intake.refuse(table.cell(row, "word"), table.count(row, "count"))

    # TOTAL is a word too, so its attempts must be the sum of the others.
    counts = [whole_number(table.cell(row, "count"), 0, MAX_COUNT) or 0 for row in table.rows]
    for at in (0, -1) if len(counts) > 2 else ():
        word = table.cell(table.rows[at], "word")
        if (not word or _TOTAL.fullmatch(word)) and 0 < 2 * counts[at] == sum(counts):
            table.intake.notes.append(f"Line {table.rows.pop(at).line} is taken for a total.")
            break
    table.for_each_row(read)


def _levels(table: _Table) -> None:
    def read(row: Row) -> None:
        if not table.is_ours(row):
            return
        if is_nothing(level := table.cell(row, "level")):
            table.intake.leave_out("rows with no level", f"line {row.line}")
            return
        number, starts = required_level(level), table.count(row, "starts")
        # A funnel's finishes are not known yet, so its times are weighed by its players.
        finishes = table.count(row, "finishes") if "finishes" in table.header.columns else starts
        tally = Tally(starts, finishes, *hints.over(row, starts), *time.over(row, finishes))
        table.intake.count(table.cell(row, "variant"), number, table.cell(row, "board"), tally)

    _drop_totals(table)
    hints, time = _Amounts(table, "hints"), _Amounts(table, "time")
    table.for_each_row(read)


def _funnel(table: _Table) -> None:
    """A level's finishes are the players of the next one."""
    _levels(table)
    intake, steps, rises = table.intake, 0, []
    for variant, tallies in list(intake.results.variants.items()):
        players: dict[int, int] = defaultdict(int)
        for place, tally in tallies.items():
            players[place.number] += tally.starts
        known: dict[Place, Tally] = {}
        for place, tally in tallies.items():
            if place.number + 1 not in players or tally.starts != players[place.number]:
                intake.leave_out("levels whose finishes it does not show", f"level {place.number}")
                continue
            known[place] = _with_finishes(tally, players[place.number + 1])
            steps += 1
            if players[place.number + 1] > tally.starts:
                rises.append(place.number + 1)
        intake.results.variants[variant] = known
        if not known:
            del intake.results.variants[variant]
    if 4 * len(rises) > steps:
        raise LevelgenError(
            f"{table.source}: is no funnel, since the players rise at level {some_of(rises)}. "
            "Export how many players have reached each level, or its starts and finishes."
        )
    intake.notes.append("This is read as a funnel: a level's finishes are the next one's players.")


def _with_finishes(tally: Tally, finishes: int) -> Tally:
    timed = finishes if tally.timed else 0
    seconds = tally.seconds / tally.timed * timed if timed else 0
    return replace(tally, finishes=finishes, seconds=seconds, timed=timed)


def _events(table: _Table) -> None:
    """Each row is one event or, with a column of counts, so many that are alike."""

    def read(row: Row) -> None:
        event: Event = {name: table.cell(row, name) for name in table.header.columns}
        own = parameters(event.pop("parameters", None))
        if "level" not in own:
            event |= intake.progression([event.get(name, "") for name in PROGRESSION])
        event |= {**own, "event": event["event"]}
        times = table.count(row, "count")
        if kind := kind_of(event, intake, times):
            finishes = Tally(0, times)
            if kind == "finish":
                hinted = hints.over(row, times, own.get("hints"))
                finishes = Tally(0, times, *hinted, *time.over(row, times, own.get("seconds")))
            count_events(kind, event, finishes, intake)

    intake = table.intake
    _drop_totals(table)
    _refuse_unknown_count(table)
    hints, time = _Amounts(table, "hints"), _Amounts(table, "time")
    table.for_each_row(read)


def _refuse_unknown_count(table: _Table) -> None:
    """Rows that are all different and have numbers beside them are sums, not single events."""
    header, rows = table.header, table.rows
    if header.columns.keys() & {"count", "parameters", *PROGRESSION} or len(rows) < 2:
        return
    if len({tuple(table.cell(row, name) for name in header.columns) for row in rows}) < len(rows):
        return
    for place in header.unread:
        is_stamp = re.search("date|day|time|ts$|id$|user", header.titles[place], re.IGNORECASE)
        if not is_stamp and all(whole_number(_cell_at(row, place), 1, MAX_COUNT) for row in rows):
            raise LevelgenError(
                f"{table.source}: if {header.titles[place]!r} counts the events, title it 'count'. "
                "If each row is one event, delete that column."
            )


def _drop_totals(table: _Table) -> None:
    """Leaves out the rows that sum up others, whichever column says so."""
    header = table.header
    labels = [
        header.columns[name].place
        for name in ("level", "event", "variant", "language", "pack", "board", *PROGRESSION)
        if name in header.columns
    ]
    groups: dict[object, list[Row]] = defaultdict(list)
    for row in table.rows:
        # Google Analytics says "Grand total" after the last column.
        said = [*(_cell_at(row, place) for place in labels), *row.cells[len(header.titles) :]]
        if not any(_TOTAL.fullmatch(cell) or cell == "(other)" for cell in said):
            level = table.cell(row, "level")
            whose = (table.cell(row, n) for n in ("event", "language", "pack", *PROGRESSION))
            groups[level_in(level) or level, *whose].append(row)
    # A level may be named Total Eclipse, so such a row goes only if it has plainer ones beside it.
    details = [_fewest(rows, header.unread, _TOTAL.fullmatch) for rows in groups.values()]
    kept = {row.line for rows in _without_rollups(table, details) for row in rows}
    for row in table.rows:
        if row.line not in kept:
            table.intake.leave_out("totals", f"line {row.line}")
    table.rows = [row for row in table.rows if row.line in kept]


def _without_rollups(table: _Table, groups: list[list[Row]]) -> list[list[Row]]:
    """SQL and pivot tables leave a subtotal's label empty, so only its sums give it away."""
    columns = table.header.columns
    counts = [name for name in ("starts", "finishes", "count") if name in columns]
    places = [*table.header.unread, *(c.place for n, c in columns.items() if n == "variant")]

    def sums(rows: list[Row]) -> list[int]:
        return [
            sum(whole_number(table.cell(row, name), 0, MAX_COUNT) or 0 for row in rows)
            for name in counts
        ]

    details = [_fewest(rows, places, is_nothing) for rows in groups]
    mixed = [(rows, own) for rows, own in zip(groups, details, strict=True) if rows != own]
    if not counts or not any(len(own) > 1 for _, own in mixed):
        return groups
    for rows, own in mixed:
        whole, part = sums(rows), sums(own)
        copies = whole[0] // max(part[0], 1)
        if whole != [copies * count for count in part] or (part[0] and copies < 2):
            return groups
    return details


def _fewest(rows: list[Row], places: list[int], is_marked: Callable[[str], object]) -> list[Row]:
    marks = [sum(bool(is_marked(_cell_at(row, place))) for place in places) for row in rows]
    fewest = min(marks)
    return [row for row, count in zip(rows, marks, strict=True) if count == fewest]


class _Amounts:
    """The column of hints or of time. The whole column decides its decimal mark and meaning."""

    def __init__(self, table: _Table, name: str) -> None:
        self._table, self._name, self._column = table, name, table.header.columns.get(name)
        if (column := self._column) is None:
            return
        cells = [table.cell(row, name) for row in table.rows]
        readings = {point: [number(cell, point) for cell in cells] for point in ".,"}
        # Google Analytics sums a measure over the row's events.
        is_of_events = table.header.layout == "events"
        is_mean = name == "time" and not is_of_events if column.is_mean is None else column.is_mean
        is_single = is_of_events and "count" not in table.header.columns
        is_small = (is_mean or is_single) and column.seconds >= 1

        # Where both marks read every cell, 1.234 and 1,234 are thousands unless it is a mean.
        def merit(point: str) -> tuple[int, float]:
            values = [value for value in readings[point] if value is not None]
            return len(values), -sum(values) if is_small else sum(values)

        self._point = max(".,", key=merit)
        has_fractions = any(value and value % 1 for value in readings[self._point])
        self._is_mean = is_mean or (column.is_mean is None and name == "hints" and has_fractions)
        self._typed_times = _typed_as_minutes(cells) if is_mean and name == "time" else set()
        if self._typed_times:
            table.intake.notes.append(
                f"A time such as {min(self._typed_times)} is read as minutes and seconds, which "
                "a spreadsheet takes for hours and minutes."
            )
        if column.is_mean is None and not is_single:
            kind, other = ("a mean", "total") if self._is_mean else ("a total", "average")
            if name == "time":
                units = {0.001: "milliseconds", 1: "seconds", MINUTE: "minutes", HOUR: "hours"}
                kind += f" in {units[column.seconds]}"
            table.intake.notes.append(
                f"The {name} column is read as {kind}. If it is not, title it '{other} {name}'."
            )

    def over(self, row: Row, count: int, parameter: str | None = None) -> tuple[float, int]:
        """Returns the row's total, and the count that it is over. Both are 0 for an empty cell.

        Without the column, the event's own `parameter` serves.
        """
        text = self._table.cell(row, self._name) if self._column else parameter or ""
        if is_nothing(text):
            return 0, 0
        value = _clock_seconds(text) if self._name == "time" else None
        if value is None:
            value = number(text, self._point if self._column else ".")
            if value is None or not 0 <= value <= MAX_COUNT:
                raise ValueError(f"{self._name} is {text[:40]!r}. Give a number, 0 or more")
            value *= self._column.seconds if self._column else 1
        elif self._column and text in self._typed_times:
            value /= MINUTE
        return value * count if not self._column or self._is_mean else value, count


def _clock_seconds(text: str) -> float | None:
    days = 0
    if dated := _DAYS.fullmatch(text):
        days, text = int(dated[1] or dated[2]), dated[3]
    if not text or not (parts := _CLOCK.fullmatch(text) or _SPOKEN.fullmatch(text)):
        return None
    hours, minutes, seconds = (float(part or 0) for part in parts.groups())
    return HOUR * (24 * days + hours) + MINUTE * minutes + seconds


def _typed_as_minutes(cells: list[str]) -> set[str]:
    """Returns the cells that were typed as 3:05, and that a spreadsheet has made 3:05:00."""
    times = {cell: _clock_seconds(cell) or 0 for cell in cells if cell.count(":") == 2}
    whole = {cell for cell, seconds in times.items() if seconds % MINUTE == 0}
    if len(whole) == len(times) and any(times[cell] >= TOO_SLOW for cell in whole):
        return whole
    return {cell for cell in whole if times[cell] >= HOUR}

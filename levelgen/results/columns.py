"""Finds the header of a table of results, and works out what each of its columns holds."""

import re
import unicodedata
from collections import defaultdict
from typing import Literal, NamedTuple

from levelgen.results.intake import BOARD_ID, is_nothing, level_in
from levelgen.support.errors import LevelgenError
from levelgen.words.importing.cells import HEADER_WITHIN, Row

_NAMES = {
    "level": "level levels lvl stage seviye bolum nivel",
    "starts": "starts start started plays begins baslama baslayan inicios",
    "finishes": "finishes finish finished completes complete completed completions wins end ends "
    "bitirme bitiren completados",
    "success": "success successes successful succeeded passed passes cleared clears solved won",
    "hints": "hints hint ipucu pistas",
    "time": "time duration playtime sure tiempo",
    "variant": "variant variation group cohort arm varyant variante",
    "word": "word words kelime sozcuk palabra",
    "attempts": "attempts attempt tries times refusals deneme intentos",
    "players": "reached active oyuncu jugadores",
    "language": "language lang locale dil idioma",
    "pack": "pack",
    "board": "board",
}
_COLUMNS = {name: column for column, names in _NAMES.items() for name in names.split()}
# These are whole titles of the tools' own, without their spaces and underscores.
_TITLES = {
    "event": "event",
    "eventname": "event",
    "progressionstatus": "event",
    "eventjson": "parameters",
    "customfields": "parameters",
    "eventlevel": "",  # Unity's own column says how deeply an event is nested.
    **{f"progression{zero}{n}": f"progression {n}" for n in (1, 2, 3) for zero in ("", "0")},
}
PROGRESSION = ("progression 1", "progression 2", "progression 3")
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
_PEOPLE = {"players", "users"}
# Any other word in a title may change its meaning, as in "completion rate" or "start time".
_FILLER_WORDS = (
    "a ab b event experiment id in name no num number of refused rejected spent test to unique used"
)
_KNOWN = _MEANS | _TOTALS | _COUNTS | _PEOPLE | _SECONDS.keys() | set(_FILLER_WORDS.split())

Layout = Literal["events", "levels", "words", "funnel"]
_WHOSE = {"language": ["language"], "pack": ["pack"], "variant": ["variant"]}
_MEASURES = {name: [name] for name in ("level", "board", "hints", "time")}
# For each layout: the columns that it reads, each with the titles that may serve, best first.
_SERVED_BY: dict[Layout, dict[str, list[str]]] = {
    "events": {
        **{name: [name] for name in ("event", "parameters", "word", "success", *PROGRESSION)},
        "count": ["count", "players"],
        **_MEASURES,
    },
    "levels": {
        "starts": ["starts", "attempts", "count", "players"],
        "finishes": ["finishes", "success"],
        **_MEASURES,
    },
    "words": {"word": ["word"], "count": ["attempts", "count"]},
    "funnel": {"starts": ["players"], **_MEASURES},
}


class Column(NamedTuple):
    """`is_mean` is None where the title says neither mean nor total. `seconds` is its unit."""

    name: str
    is_mean: bool | None = None
    seconds: float = 1
    place: int = 0


class Header(NamedTuple):
    """`rows` are those below it, and `unread` the places of the columns that are not read."""

    layout: Layout
    titles: list[str]
    columns: dict[str, Column]
    unread: list[int]
    rows: list[Row]


class _NoHeader(LevelgenError):
    pass


def column_titled(title: str) -> Column | None:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", title[:80]).replace("ı", "i")
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", spaced)).lower()
    if (whole := _TITLES.get(re.sub(r"[\s_]", "", plain))) is not None:
        return Column(whole) if whole else None
    # What follows "per" says what a mean is over, and "to complete" what a time is for.
    plain = re.sub(r"(?<=per)[ _]\w+|to[ _](complete|finish)", "", plain)
    words = re.findall("[a-z]+|%", re.sub(r"completion(?=[\s_]+time)", "", plain))
    units = [_SECONDS[word] for word in words if word in _SECONDS]
    is_mean = True if _MEANS & {*words} else False if _TOTALS & {*words} else None
    names = {_COLUMNS.get(word, "") for word in words if word not in _KNOWN}
    if not names and units:
        names = {"time"}
    elif not names and (_PEOPLE | _COUNTS) & {*words}:
        names = {"players" if _PEOPLE & {*words} else "count"}
    if len(names) > 1:
        names.discard("level")  # level_start, level completes
    if names in ({"time", "finishes"}, {"time", "success"}):
        names = {"time"}  # finish time
    if len(names) != 1 or "" in names or (is_mean and not names & {"hints", "time"}):
        return None
    return Column(names.pop(), is_mean, units[0] if units else 1)


def find_header(rows: list[Row], source: str) -> Header:
    nearest: tuple[int, set[str]] = (0, set())
    for at, (line, own_titles) in enumerate(rows[:HEADER_WITHIN]):
        titles = _pivot_titles(rows[at - 1].cells, own_titles) if at else own_titles
        titled: dict[str, list[Column]] = defaultdict(list)
        for place, title in enumerate(titles):
            if column := column_titled(title):
                titled[column.name].append(column._replace(place=place))
        if layout := _layout_of(set(titled), sum(map(bool, titles))):
            # Files that were joined repeat their header.
            above = rows[at - 1].cells if at else None
            below = [row for row in rows[at + 1 :] if row.cells not in (own_titles, above)]
            return _header(layout, titles, titled, below, f"{source}: line {line}")
        if len(titled) > len(nearest[1]):
            nearest = line, set(titled)
    raise _NoHeader(f"{source}: {_what_is_missing(*nearest)}")


def has_header(rows: list[Row]) -> bool:
    try:
        find_header(rows, "")
    except _NoHeader:
        return False
    except LevelgenError:
        pass  # The header is there, and reading the table will name its fault.
    return True


def _pivot_titles(above: list[str], titles: list[str]) -> list[str]:
    """Google Analytics heads a pivot's columns with their events, and below that with a measure."""
    events, measures = ([column_titled(cell) for cell in row] for row in (above, titles))
    named = {column.name for column in events if column}
    counts = {column.name for column in measures if column} & {"count", "players"}
    if "starts" not in named or not counts:
        return titles
    best = "count" if "count" in counts else "players"
    merged = list(titles)
    for place, measure in enumerate(measures[: len(above)]):
        if measure and measure.name == best:
            merged[place] = above[place]
        elif measure and measure.name in ("hints", "time") and above[place]:
            event = events[place]
            is_of_finishes = event and event.name == "finishes"
            merged[place] = f"total {titles[place]}" if is_of_finishes else ""
    return merged


def _layout_of(names: set[str], width: int) -> Layout | None:
    if "level" in names and all(names & {*_SERVED_BY["levels"][n]} for n in ("starts", "finishes")):
        is_of_events = "event" in names and not names & {"starts", "attempts", "finishes"}
        return "events" if is_of_events else "levels"
    if "event" in names and names & {"level", "parameters", "word", *PROGRESSION}:
        return "events"
    if "word" in names and (names & {"attempts", "count"} or width == 1):
        return "words"
    if {"level", "players"} <= names and "starts" not in names:
        return "funnel"
    return None


def _header(
    layout: Layout, titles: list[str], titled: dict[str, list[Column]], rows: list[Row], place: str
) -> Header:
    titled["level"] = _level_columns(titled["level"], rows)
    titled["board"] = [c for c in titled["board"] if any(map(BOARD_ID.fullmatch, _cells(c, rows)))]
    if layout == "events":  # An event's bare `time` is when it happened.
        titled["time"] = [c for c in titled["time"] if titles[c.place].lower() != "time"]
    columns = {}
    for name, servers in (_SERVED_BY[layout] | _WHOSE).items():
        found = next((titled[server] for server in servers if titled[server]), [])
        if len(found) > 1:
            both = " and ".join(repr(titles[column.place]) for column in found[:2])
            raise LevelgenError(f"{place}: {both} both name the {name} column. Rename one of them.")
        if found:
            columns[name] = found[0]
    read = {column.place for column in columns.values()}
    unread = [at for at, title in enumerate(titles) if title and at not in read]
    return Header(layout, titles, columns, unread, rows)


def _level_columns(columns: list[Column], rows: list[Row]) -> list[Column]:
    """Keeps whichever of a level's id and name has more numbers. Two that agree count as one."""
    numbers = {tuple(map(level_in, _cells(column, rows))): column for column in columns}
    fewest_gaps = min((levels.count(None) for levels in numbers), default=0)
    return [column for levels, column in numbers.items() if levels.count(None) == fewest_gaps]


def _cells(column: Column, rows: list[Row]) -> list[str]:
    cells = (row.cells[column.place] if column.place < len(row.cells) else "" for row in rows)
    return ["" if is_nothing(cell) else cell for cell in cells]


def _what_is_missing(line: int, names: set[str]) -> str:
    served = {"level": ["level"], **_SERVED_BY["levels"]}
    missing = [name for name in ("level", "starts", "finishes") if not names & {*served[name]}]
    if len(missing) == 1:
        return f"line {line}: no column is titled {missing[0]!r}. Rename the one that holds it."
    return (
        "has no header that names the columns level, starts and finishes; level and players; "
        "event name and level; or word and attempts."
    )

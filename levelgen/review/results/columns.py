"""Recognises the header of a table of results, and the units that its titles state."""

import re
import unicodedata
from typing import NamedTuple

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

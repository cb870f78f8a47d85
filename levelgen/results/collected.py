"""The file in which `levelgen serve --collect` keeps what the games report.

It holds sums, and the random ids of recent batches. It has no event, time of day or address, so
nothing in it names a player or a device.
"""

import hashlib
import sqlite3
import threading
import time
import uuid
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import astuple
from pathlib import Path
from typing import NamedTuple

from levelgen.model.language import Alphabet
from levelgen.model.limits import MAX_LEVELS
from levelgen.results.intake import BOARD_ID, Intake
from levelgen.results.statistics import Tally
from levelgen.support.errors import FileError
from levelgen.support.sqlite import connect, connect_for_server
from levelgen.support.toml_files import refuse_newer

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"LGrs")
DAY = 86_400
REMEMBERED_DAYS = 35  # A game gives up on a batch after 30.
MAX_PAGES = 1 << 20  # of 4 KB each
MAX_HINTS = 1000  # of one finish

_SCHEMA = """
CREATE TABLE collector (id TEXT NOT NULL);
CREATE TABLE batches (id INTEGER PRIMARY KEY, day INTEGER NOT NULL);
CREATE TABLE levels (
    pack TEXT, variant TEXT, level INTEGER, board TEXT,
    starts INTEGER, finishes INTEGER, hints REAL, hinted INTEGER, seconds REAL, timed INTEGER,
    PRIMARY KEY (pack, variant, level, board)
) WITHOUT ROWID;
CREATE TABLE refused (
    pack TEXT, variant TEXT, word TEXT, attempts INTEGER, PRIMARY KEY (pack, variant, word)
) WITHOUT ROWID;
"""
_ADD_LEVEL = """
INSERT INTO levels VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
    starts = starts + excluded.starts, finishes = finishes + excluded.finishes,
    hints = hints + excluded.hints, hinted = hinted + excluded.hinted,
    seconds = seconds + excluded.seconds, timed = timed + excluded.timed
"""
_ADD_WORD = """
INSERT INTO refused VALUES (?, ?, ?, ?)
ON CONFLICT DO UPDATE SET attempts = attempts + excluded.attempts
"""

# The alphabet of each pack that may report, by the names of the pack and of its variant or "".
Reporters = Mapping[tuple[str, str], Alphabet]


class Batch(NamedTuple):
    """The game chooses the id at random. The events are as it sent them, and not yet checked."""

    id: str
    events: Sequence[object]


class Receipt(NamedTuple):
    """How many of the batch's events were counted. None of a `repeat` is."""

    counted: int
    repeat: bool


class Collector:
    """`reporters` is asked for each write, so a new pack is taken without a restart."""

    def __init__(
        self, path: Path, reporters: Callable[[], Reporters], clock: Callable[[], float] = time.time
    ) -> None:
        self._reporters, self._clock = reporters, clock
        self._turn, self._swept_on = threading.Lock(), 0
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = connect_for_server(path, _prepare)
        except (sqlite3.Error, OSError) as error:
            cause = getattr(error, "strerror", None) or error
            advice = "Restore a backup, or choose another file."
            raise FileError(path, f"cannot keep the results: {cause}. {advice}") from error

    def count(self, batches: Sequence[Batch]) -> list[Receipt]:
        """When this returns, all the batches are on disk. If it fails, none is."""
        sums, receipts, today = _Sums(self._reporters()), [], int(self._clock() // DAY)
        with self._turn, self._connection as database:
            database.execute("BEGIN IMMEDIATE")
            if today != self._swept_on:
                database.execute("DELETE FROM batches WHERE day < ?", [today - REMEMBERED_DAYS])
                self._swept_on = today
            for batch in batches:
                key = int.from_bytes(hashlib.sha256(batch.id.encode()).digest()[:8], signed=True)
                added = database.execute(
                    "INSERT OR IGNORE INTO batches VALUES (?, ?)", [key, today]
                )
                counted = sum(map(sums.take, batch.events)) if added.rowcount else 0
                receipts.append(Receipt(counted, repeat=not added.rowcount))
            database.executemany(_ADD_LEVEL, [(*k, *astuple(t)) for k, t in sums.levels.items()])
            database.executemany(_ADD_WORD, [(*k, tries) for k, tries in sums.refused.items()])
        return receipts

    def close(self) -> None:
        with self._turn:
            self._connection.close()


class _Sums:
    def __init__(self, reporters: Reporters) -> None:
        self._reporters = reporters
        self.levels: dict[tuple[str, str, int, str], Tally] = defaultdict(Tally)
        self.refused: Counter[tuple[str, str, str]] = Counter()

    def take(self, event: object) -> bool:
        """Says whether it was counted. Anybody can send anything, so every value is checked."""
        if not isinstance(event, dict):
            return False
        pack, variant, board = (event.get(key) or "" for key in ("pack", "variant", "board"))
        if not (isinstance(pack, str) and isinstance(variant, str) and isinstance(board, str)):
            return False
        alphabet = self._reporters.get((pack, variant))
        if alphabet is None or (board and not BOARD_ID.fullmatch(board)):
            return False
        match event:
            case {"event": "word_refused", "word": str(word)} if alphabet.can_write(word):
                self.refused[pack, variant, word] += 1
            case {"event": "level_started", "level": int(level)} if 1 <= level <= MAX_LEVELS:
                self.levels[pack, variant, level, board] += Tally(starts=1)
            case {"event": "level_finished", "level": int(level)} if 1 <= level <= MAX_LEVELS:
                hints, seconds = event.get("hints"), event.get("seconds")
                finish = Tally(0, 1, *_measure(hints, MAX_HINTS), *_measure(seconds, DAY))
                self.levels[pack, variant, level, board] += finish
            case _:
                return False
        return True


def _measure(value: object, most: int) -> tuple[float, int]:
    """Returns the value and 1, or two zeros if it is missing or absurd."""
    return (value, 1) if isinstance(value, int | float) and 0 <= value <= most else (0, 0)


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    [(tables,)] = connection.execute("SELECT count(*) FROM sqlite_master")
    if tables:
        _require_ours(connection, path)
    else:
        connection.executescript(
            f"BEGIN; {_SCHEMA} INSERT INTO collector VALUES ('{uuid.uuid4().hex}');"
            f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}; COMMIT;"
        )
    # There is no write-ahead log, so a plain copy of this one file has all the counts.
    connection.execute("PRAGMA journal_mode = TRUNCATE")
    connection.execute(f"PRAGMA max_page_count = {MAX_PAGES}")


def _require_ours(connection: sqlite3.Connection, path: Path) -> None:
    [(application,)] = connection.execute("PRAGMA application_id")
    [(found_format,)] = connection.execute("PRAGMA user_version")
    if application != APPLICATION_ID:
        raise FileError(path, "is a database of another kind than `serve --collect` keeps.")
    refuse_newer(path, found_format, FORMAT)


def read_collected(path: Path, intake: Intake) -> None:
    """The server may be running. Its file covers all time, and is known by its own id."""
    try:
        with closing(connect(path, "ro")) as database:
            _require_ours(database.conn, path)
            database.execute("BEGIN")
            [(own_id,)] = database.execute("SELECT id FROM collector")
            levels = database.execute("SELECT * FROM levels").fetchall()
            refused = database.execute("SELECT * FROM refused").fetchall()
            # A copy that was taken in the middle of a write may be torn.
            for table in ("levels", "refused"):
                [(verdict,)] = database.execute(f"PRAGMA quick_check({table})")
                if verdict != "ok":
                    raise ValueError(verdict)
        for pack, variant, level, board, *counts in levels:
            if intake.is_ours("", pack, variant, counts[0] + counts[1]):
                intake.count(variant, level, board, Tally(*counts))
        for pack, variant, word, attempts in refused:
            if intake.is_ours("", pack, variant, attempts):
                intake.refuse(word, attempts)
    except (sqlite3.Error, ValueError, TypeError) as error:
        raise FileError(path, f"cannot be read: {error}. Copy it from the server again.") from error
    intake.sources.append(str(own_id))
    intake.keeps_growing = True

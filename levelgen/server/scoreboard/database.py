"""The scoreboard's file: made on first use, and never mistaken for another."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from levelgen.support.errors import LevelgenError
from levelgen.support.locks import locked
from levelgen.support.toml_files import refuse_newer

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"LGsb")
SCHEMA = Path(__file__).with_name("schema.sql")


class Database:
    """One connection, which threads take in turn."""

    def __init__(self, path: Path) -> None:
        self._turn = threading.Lock()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(0o600)  # it holds the hashes of recovery codes
            self._connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            try:
                with locked(path):
                    _prepare(self._connection, path)
            except BaseException:
                self._connection.close()
                raise
        except (sqlite3.Error, OSError) as error:
            cause = getattr(error, "strerror", None) or error
            raise LevelgenError(
                f"{path}: cannot be used as the scoreboard: {cause}. "
                "Restore a backup, or choose another file."
            ) from error
        self._connection.row_factory = sqlite3.Row

    @contextmanager
    def transaction(self, *, writes: bool = False) -> Iterator[sqlite3.Connection]:
        """When the block ends, all its changes are on disk; if it fails, none is."""
        with self._turn, self._connection:
            self._connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            yield self._connection

    def close(self) -> None:
        with self._turn:
            self._connection.close()


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    [(application,)] = connection.execute("PRAGMA application_id")
    [(found_format,)] = connection.execute("PRAGMA user_version")
    [(tables,)] = connection.execute("SELECT count(*) FROM sqlite_master")
    if application == APPLICATION_ID:
        refuse_newer(path, found_format, FORMAT)
    elif tables or application:
        raise LevelgenError(f"{path}: is a database of another kind. Choose another file.")
    else:
        connection.executescript(
            f"BEGIN; {SCHEMA.read_text(encoding='utf-8')}"
            f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}; COMMIT;"
        )
    connection.execute("PRAGMA journal_mode = WAL")
    # The game forgets a round once it is answered, so an answer must outlive a power cut.
    connection.execute("PRAGMA synchronous = FULL")

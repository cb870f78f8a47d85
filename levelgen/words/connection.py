"""Opens the word database, waiting while another program has it."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from levelgen.support.errors import LevelgenError
from levelgen.support.progress import SILENT, Progress
from levelgen.support.toml_files import refuse_newer

DATABASE_FORMAT = 2  # SQLite's user_version; 0, as other tools leave it, reads as 1
LOCK_WAIT_SECONDS = 3600  # long enough for a person to come back and save, and a job still ends
_PAUSE_SECONDS = 0.5  # SQLite cannot be interrupted while it waits, so it waits in short spells


@contextmanager
def opened(
    path: Path, *, write: bool = False, progress: Progress = SILENT
) -> Iterator[sqlite3.Connection]:
    """The database inside one transaction, which is committed only if the block succeeds."""
    if not path.is_file():
        raise LevelgenError(f"{path}: there is no word database here.")
    # Read-only mode could not roll back the journal of a writer that was killed.
    address = f"{path.resolve().as_uri()}?mode=rw"
    try:
        connection = sqlite3.connect(address, _PAUSE_SECONDS, isolation_level=None, uri=True)
        with closing(connection), connection:
            refuse_newer(path, _begin(connection, write, path, progress), DATABASE_FORMAT)
            yield connection
    except sqlite3.Error as error:
        raise LevelgenError(f"{path}: {explain(error)}") from error


def _begin(connection: sqlite3.Connection, write: bool, path: Path, progress: Progress) -> int:
    """Returns the database's format."""
    deadline, has_said = time.monotonic() + LOCK_WAIT_SECONDS, False
    while True:
        try:
            connection.execute("PRAGMA cache_spill = OFF")  # a rollback leaves every byte as it was
            connection.execute("BEGIN EXCLUSIVE" if write else "BEGIN")
            return int(connection.execute("PRAGMA user_version").fetchone()[0])
        except sqlite3.Error as error:
            connection.rollback()
            if not _is_busy(error) or time.monotonic() > deadline:
                raise
        if not has_said:
            progress.note(f"{path}: waiting for another program to save its changes, or to close")
            has_said = True


def _is_busy(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_LOCKED"))


def explain(error: sqlite3.Error) -> str:
    if _is_busy(error):
        return "is kept in use by another program. Close that, and try again."
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR")):
        return f"cannot be used: {error}. Check its permissions and the free space."
    return (
        f"is damaged, or is not a word database ({error}). If the folder of edits beside it has "
        "a list.tsv for each language, delete the database, and it is made again. If not, "
        "restore it from version control."
    )

"""Opens SQLite files: one that is there already as a sqlite-utils `Database`, or a server's."""

import sqlite3
import sys
from collections.abc import Callable
from pathlib import Path, PurePath
from typing import Literal

from levelgen.support.locks import locked

# sqlite-utils imports pandas and numpy if they are installed, only to know their column types.
# That would add half a second to every command, so they are hidden while it loads.
_HIDDEN = [name for name in ("numpy", "pandas") if name not in sys.modules]
sys.modules.update(dict.fromkeys(_HIDDEN))  # type: ignore[arg-type]
try:
    from sqlite_utils import Database
finally:
    for _name in _HIDDEN:
        del sys.modules[_name]

__all__ = ["Database", "connect", "connect_for_server", "database_uri"]


def connect(path: Path, mode: Literal["ro", "rw"], wait_seconds: float = 5) -> Database:
    """The caller begins its own transactions, and closes the database."""
    uri = f"{database_uri(path.resolve())}?mode={mode}"
    connection = sqlite3.connect(uri, wait_seconds, isolation_level=None, uri=True)
    return Database(connection, recursive_triggers=False, execute_plugins=False)


def connect_for_server(
    path: Path, prepare: Callable[[sqlite3.Connection, Path], None]
) -> sqlite3.Connection:
    """Opens or makes a file that threads use in turn. Only one process at a time prepares it."""
    connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    try:
        with locked(path):
            prepare(connection, path)
    except BaseException:
        connection.close()
        raise
    return connection


def database_uri(path: PurePath) -> str:
    """SQLite refuses a URI that names a host, so a network share's server goes in the path."""
    place = path.as_uri().removeprefix("file://")
    return f"file://{place}" if place.startswith("/") else f"file:////{place}"

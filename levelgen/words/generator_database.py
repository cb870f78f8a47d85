"""Reads another generator's word database."""

import sqlite3
from contextlib import closing
from pathlib import Path

from levelgen.support.errors import FileError, some_of
from levelgen.words.cells import Row, tidy
from levelgen.words.database import MAX_WORDS

SQLITE_MARK = b"SQLite format 3\0"


def database_rows(path: Path, language: str) -> tuple[str, list[Row]]:
    """The name of the language's table, and its rows under a header."""
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
            listed = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            name = _table_of(language, [name for (name,) in listed], path)
            found = database.execute(f"SELECT * FROM [{name}] LIMIT {MAX_WORDS + 1}")
            rows = [Row(0, [column[0] for column in found.description])]
            for number, values in enumerate(found, 1):
                rows.append(Row(number, ["" if v is None else tidy(str(v)) for v in values]))
    except sqlite3.Error as error:
        raise FileError(path, f"is a database that cannot be read: {error}.") from error
    if len(rows) > MAX_WORDS + 1:
        raise FileError(path, f"has more than the limit of {MAX_WORDS:,} rows.")
    return name, rows


def _table_of(language: str, tables: list[str], path: Path) -> str:
    wanted = f"words_{language}".lower().replace("-", "_")
    for table in tables:
        if table.lower().replace("-", "_") == wanted:
            return table
    others = f"only {some_of(tables, 10)}" if tables else "nor any other"
    raise FileError(path, f"has no table words_{language}, {others}. Check --lang.")

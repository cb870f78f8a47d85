"""A language's tables in the word database, and the connection to it.

SQLite dumps each table as JSON, a column at a time. That is far quicker than fetching rows, and
comparing the dump with the one that levelgen last left shows what another tool has changed.
"""

import json
import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from levelgen.model.lexicon import BANNED, HARDEST, Entry
from levelgen.support.errors import LevelgenError
from levelgen.support.package import bundled
from levelgen.support.progress import SILENT, Progress
from levelgen.support.text_files import file_hash
from levelgen.support.toml_files import refuse_newer
from levelgen.words.store.ids import MAX_ID
from levelgen.words.word_list import WordList, joined_tags, split_tags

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


MAX_WORDS = 2_000_000


class Dump(NamedTuple):
    """A table that is not there gives no bytes."""

    words: bytes = b""
    labels: bytes = b""
    retired: bytes = b""
    meanings: bytes = b""
    shipped_meanings: bytes = b""
    credits: bytes = b""

    @property
    def edition(self) -> str:
        """Names the content, to which an empty table adds nothing."""
        return file_hash(b"\n".join(part.strip(b"[],") for part in self))


class LastSync(NamedTuple):
    """The tables as levelgen left them, and the hash of each text file that they came from."""

    dump: Dump
    files: dict[str, str]


def languages_in(database: sqlite3.Connection) -> list[str]:
    names = sorted(table_names(database))
    return [name[6:] for name in names if re.fullmatch(r"words_[\w-]+", name, re.ASCII)]


def table_names(database: sqlite3.Connection) -> set[str]:
    return {
        name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
    }


def word_count(database: sqlite3.Connection, code: str) -> int:
    if f"words_{code}" not in table_names(database):
        return 0
    return int(database.execute(f"SELECT count(*) FROM [words_{code}]").fetchone()[0])


def _columns(database: sqlite3.Connection, table: str) -> set[str]:
    return {name for (name,) in database.execute("SELECT name FROM pragma_table_info(?)", [table])}


def dump_tables(database: sqlite3.Connection, path: Path, code: str) -> Dump:
    table, present = f"words_{code}", table_names(database)
    if table not in present:
        return Dump()
    place, columns = f"{path}: table {table}", _columns(database, table)
    if missing := [c for c in ("id", "word", "score") if c not in columns]:
        raise LevelgenError(f"{place}: has no column {', '.join(missing)}.")
    if word_count(database, code) > MAX_WORDS:
        raise LevelgenError(f"{place}: has more than the limit of {MAX_WORDS:,} words.")

    def dumped(name: str, *cells: str, where: str = "1") -> bytes:
        if name not in present:
            return b""
        lists = ", ".join(f"json_group_array({cell})" for cell in cells)
        query = f"SELECT CAST(json_array({lists}) AS BLOB) FROM [{name}] WHERE {where}"
        try:
            return bytes(database.execute(query).fetchone()[0])
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname != "SQLITE_ERROR":
                raise
            raise LevelgenError(f"{path}: table {name}: cannot be read: {error}.") from error

    family = "coalesce(nullif(CAST(family AS TEXT), ''), word)"
    if "family" not in columns:
        family = _known_family(database, code)
    subjects = " OR ".join(
        f"subject = '{kind}_{code}' OR subject GLOB '{kind}_{code}/*'"
        for kind in ("words", "meanings")
    )
    return Dump(
        dumped(table, "id", "word", "score", family, "adopted" * ("adopted" in columns) or "0"),
        dumped(f"labels_{code}", "id", "tags", "second_family", "approved"),
        dumped(f"retired_{code}", "id", "word"),
        dumped(f"meanings_{code}", "word", "meaning"),
        dumped(f"shipped_meanings_{code}", "word", "meaning"),
        dumped("credits", "subject", "text", where=subjects),
    )


def _known_family(database: sqlite3.Connection, code: str) -> str:
    """SQL for a row's family in another generator's table, which has none: the shipped one."""
    families: dict[str, str] = {}
    with opened(bundled("db/word_source.db")) as shipped:
        if word_count(shipped, code):
            families.update(shipped.execute(f"SELECT word, family FROM [words_{code}]"))
    database.create_function("known_family", 1, families.get)
    return "coalesce(known_family(word), word)"


def parsed(dump: Dump, path: Path, code: str) -> WordList:
    """Callers share the result, so they copy it before they change it."""
    try:
        return _parsed(dump)
    except UnicodeDecodeError as error:
        raise LevelgenError(
            f"{path}: the tables of '{code}' hold text that is not UTF-8."
        ) from error
    except LevelgenError as error:
        raise LevelgenError(f"{path}: table words_{code}: {error} Correct the row.") from error


@lru_cache(maxsize=1)  # a command often reads one language several times
def _parsed(dump: Dump) -> WordList:
    ids, spellings, scores, families, adopted = json.loads(dump.words or "[[],[],[],[],[]]")
    _check_rows(ids, spellings, scores)
    rows = map(Entry, ids, spellings, scores, families, map(bool, adopted))
    entries = dict(zip(ids, rows, strict=True))
    for number, tags, second, approved in _rows(dump.labels):
        if entry := entries.get(number):
            try:
                labels = split_tags(str(tags or "")), str(second or ""), approved != 0
            except LevelgenError as error:
                raise LevelgenError(f"the labels of id {number} ({entry.word}): {error}") from error
            entries[number] = Entry(*entry[:5], *labels)
    retired = {
        number: str(word)
        for number, word in _rows(dump.retired)
        if word and type(number) is int and 1 <= number <= MAX_ID and number not in entries
    }
    meanings, shipped, credits = (
        {str(key): str(text) for key, text in _rows(part) if key and text} for part in dump[3:]
    )
    return WordList(entries, retired, meanings, shipped, credits)


def _rows(part: bytes) -> "zip[tuple[Any, ...]]":
    return zip(*json.loads(part or "[]"), strict=True)


def _check_rows(ids: list[Any], words: list[Any], scores: list[Any]) -> None:
    """Whole columns are tried first, since that is quick and nearly always enough."""
    if not ids or (
        {*map(type, ids), *map(type, scores)} == {int}
        and set(map(type, words)) == {str}
        and all(words)
        and 1 <= min(ids) <= max(ids) <= MAX_ID
        and BANNED <= min(scores) <= max(scores) <= HARDEST
        and len(set(ids)) == len(ids)
    ):
        return
    seen = set()
    for number, word, score in zip(ids, words, scores, strict=True):
        fault = _row_fault(number, word, score)
        if fault or number in seen:
            raise LevelgenError(f"id {number} ({word!r}): {fault or 'the id is there twice'}.")
        seen.add(number)


def _row_fault(number: Any, word: Any, score: Any) -> str | None:
    if type(number) is not int or not 1 <= number <= MAX_ID:
        return f"the id is not a whole number from 1 to {MAX_ID}"
    if type(word) is not str or not word:
        return "the word is not text"
    if type(score) is not int or not BANNED <= score <= HARDEST:
        return f"the score {score!r} is not a whole number from {BANNED} to {HARDEST}"
    return None


def create_tables(database: sqlite3.Connection, code: str) -> None:
    """Makes whatever the language's tables lack."""
    database.execute(
        f"CREATE TABLE IF NOT EXISTS [words_{code}] (id INTEGER PRIMARY KEY, "
        "word TEXT NOT NULL, score INTEGER NOT NULL, family TEXT, adopted INTEGER DEFAULT 0)"
    )
    database.execute(
        f"CREATE TABLE IF NOT EXISTS [retired_{code}] (id INTEGER PRIMARY KEY, word TEXT NOT NULL)"
    )
    database.execute("CREATE TABLE IF NOT EXISTS credits (subject TEXT PRIMARY KEY, text TEXT)")
    # A table of its own, so that a studio's SQL for the words table keeps working.
    database.execute(
        f"CREATE TABLE IF NOT EXISTS [labels_{code}] (id INTEGER PRIMARY KEY, "
        "tags TEXT DEFAULT '', second_family TEXT DEFAULT '', approved INTEGER DEFAULT 1)"
    )
    if "family" not in _columns(database, f"words_{code}"):
        database.execute(f"ALTER TABLE [words_{code}] ADD COLUMN family TEXT")
        database.execute(f"UPDATE [words_{code}] SET family = {_known_family(database, code)}")
    if "adopted" not in _columns(database, f"words_{code}"):
        database.execute(f"ALTER TABLE [words_{code}] ADD COLUMN adopted INTEGER DEFAULT 0")
    database.execute(f"PRAGMA user_version = {DATABASE_FORMAT}")


def write_tables(database: sqlite3.Connection, code: str, held: WordList, wanted: WordList) -> None:
    """Changes only the rows that differ, which keeps any column that a studio added."""
    create_tables(database, code)
    if wanted is held:
        return
    run, words, labels = database.executemany, f"[words_{code}]", f"[labels_{code}]"
    gone = [(number,) for number in held.entries.keys() - wanted.entries.keys()]
    changed = sorted(e for number, e in wanted.entries.items() if held.entries.get(number) != e)
    run(f"DELETE FROM {words} WHERE id = ?", gone)
    run(f"DELETE FROM {labels} WHERE id = ?", [*gone, *((entry.id,) for entry in changed)])
    run(
        f"UPDATE {words} SET word = ?2, score = ?3, family = ?4, adopted = ?5 WHERE id = ?1",
        (entry[:5] for entry in changed if entry.id in held.entries),
    )
    run(
        f"INSERT INTO {words} (id, word, score, family, adopted) VALUES (?, ?, ?, ?, ?)",
        (entry[:5] for entry in changed if entry.id not in held.entries),
    )
    run(
        f"INSERT INTO {labels} (id, tags, second_family, approved) VALUES (?, ?, ?, ?)",
        (
            (entry.id, joined_tags(entry.tags), entry.second_family, entry.approved)
            for entry in changed
            if entry.tags or entry.second_family or not entry.approved
        ),
    )
    _write_pairs(database, f"retired_{code}", "id", "word", held.retired, wanted.retired)
    _write_pairs(database, "credits", "subject", "text", held.credits, wanted.credits)
    for kind in ("meanings", "shipped_meanings"):
        if (new := getattr(wanted, kind)) != (old := getattr(held, kind)):
            database.execute(
                f"CREATE TABLE IF NOT EXISTS [{kind}_{code}] "
                "(word TEXT PRIMARY KEY, meaning TEXT NOT NULL) WITHOUT ROWID"
            )
            _write_pairs(database, f"{kind}_{code}", "word", "meaning", old, new)


def _write_pairs(
    database: sqlite3.Connection,
    table: str,
    key: str,
    text: str,
    old: dict[Any, str],
    new: dict[Any, str],
) -> None:
    run = database.executemany
    run(f"DELETE FROM [{table}] WHERE {key} = ?", [(k,) for k in old if new.get(k) != old[k]])
    run(
        f"INSERT OR REPLACE INTO [{table}] ({key}, {text}) VALUES (?, ?)",
        sorted(pair for pair in new.items() if old.get(pair[0]) != pair[1]),
    )


def last_sync(database: sqlite3.Connection, code: str) -> LastSync | None:
    if "synced" not in table_names(database):
        return None
    parts = dict(database.execute("SELECT part, content FROM synced WHERE language = ?", [code]))
    if {name for name in parts if type(parts[name]) is bytes} != {*Dump._fields, "files"}:
        return None
    return LastSync(Dump(*map(parts.__getitem__, Dump._fields)), json.loads(parts["files"]))


def mark_synced(database: sqlite3.Connection, code: str, dump: Dump, files: dict[str, str]) -> None:
    database.execute(
        "CREATE TABLE IF NOT EXISTS synced "
        "(language TEXT, part TEXT, content BLOB, PRIMARY KEY (language, part))"
    )
    parts = dump._asdict() | {"files": json.dumps(files).encode()}
    database.executemany(
        "INSERT INTO synced VALUES (?, ?, ?) ON CONFLICT (language, part) "
        "DO UPDATE SET content = excluded.content WHERE content IS NOT excluded.content",
        [(code, part, content) for part, content in parts.items()],
    )

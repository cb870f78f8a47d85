"""A language's tables in the word database: opening it, reading them and writing them.

SQLite dumps each table as JSON, a column at a time. That is far quicker than fetching rows, and
comparing the dump with the one that levelgen last left shows what another tool has changed.
"""

import json
import re
import sqlite3
import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from levelgen.model.lexicon import BANNED, HARDEST, Entry
from levelgen.support.errors import LevelgenError
from levelgen.support.package import bundled
from levelgen.support.progress import SILENT, Progress
from levelgen.support.sqlite import Database, connect
from levelgen.support.text_files import file_hash
from levelgen.support.toml_files import refuse_newer
from levelgen.words.store.ids import MAX_ID
from levelgen.words.word_list import WordList, joined_tags, split_tags

DATABASE_FORMAT = 2  # This is kept in SQLite's user_version.
MAX_WORDS = 2_000_000
LOCK_WAIT_SECONDS = 3600  # A person has time to come back and save, and a job still ends.
_PAUSE_SECONDS = 0.5  # SQLite cannot be interrupted while it waits, so it waits in short spells.
_WORD_COLUMNS = {"id": int, "word": str, "score": int, "family": str, "adopted": int}
_LABEL_COLUMNS = {"id": int, "tags": str, "second_family": str, "approved": int}
# Each of these tables gives a word one text, in the column named here.
_TEXT_TABLES = {
    "meanings": "meaning",
    "shipped_meanings": "meaning",
    "shipped_spellings": "spelling",
    "shipped_forms": "forms",
}


class Dump(NamedTuple):
    """The rows of each of a language's tables, as JSON. A missing table gives no bytes."""

    words: bytes = b""
    labels: bytes = b""
    retired: bytes = b""
    meanings: bytes = b""
    shipped_meanings: bytes = b""
    credits: bytes = b""
    shipped_spellings: bytes = b""
    shipped_forms: bytes = b""

    @property
    def edition(self) -> str:
        """A hash of the tables' rows. An empty table hashes like a missing one."""
        return file_hash(b"\n".join(part.strip(b"[],") for part in self))


class LastSync(NamedTuple):
    """The tables as levelgen left them, and the hash of each text file that they came from."""

    dump: Dump
    files: dict[str, str]


@contextmanager
def opened(path: Path, *, write: bool = False, progress: Progress = SILENT) -> Iterator[Database]:
    """The database inside one transaction, which is committed only if the block succeeds."""
    if not path.is_file():
        raise LevelgenError(f"{path}: there is no word database here.")
    try:
        # Read-only mode could not roll back the journal of a writer that was killed.
        with closing(connect(path, "rw", _PAUSE_SECONDS)) as database, database.conn:
            _begin(database, write, path, progress)
            yield database
    except sqlite3.Error as error:
        raise LevelgenError(f"{path}: {explain(error)}") from error


def _begin(database: Database, write: bool, path: Path, progress: Progress) -> None:
    """Starts the transaction, and waits for it while another program has the database."""
    deadline, has_said = time.monotonic() + LOCK_WAIT_SECONDS, False
    while True:
        try:
            # With no spilling, a rollback leaves every byte of the file as it was.
            database.execute("PRAGMA cache_spill = OFF")
            database.execute("BEGIN EXCLUSIVE" if write else "BEGIN")
            refuse_newer(path, format_of(database), DATABASE_FORMAT)
            return
        except sqlite3.Error as error:
            database.rollback()
            if not _is_busy(error) or time.monotonic() > deadline:
                raise
        if not has_said:
            progress.waiting(f"{path}: waiting for another program to save or to close")
            has_said = True


def _is_busy(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_LOCKED"))


def explain(error: sqlite3.Error) -> str:
    """What the error means to a user, as the end of a sentence about the database."""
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


def format_of(database: Database) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def languages_in(database: Database) -> list[str]:
    tables = (re.fullmatch(r"words_([\w-]+)", name, re.ASCII) for name in database.table_names())
    return sorted(table[1] for table in tables if table)


def word_count(database: Database, code: str) -> int:
    table = database[f"words_{code}"]
    return table.count if table.exists() else 0


def dump_tables(database: Database, path: Path, code: str) -> Dump:
    words = database[f"words_{code}"]
    if not words.exists():
        return Dump()
    place, columns = f"{path}: table {words.name}", words.columns_dict
    if missing := [name for name in ("id", "word", "score") if name not in columns]:
        raise LevelgenError(f"{place}: has no column {', '.join(missing)}.")
    if words.count > MAX_WORDS:
        raise LevelgenError(f"{place}: has more than the limit of {MAX_WORDS:,} words.")

    def dumped(name: str, *cells: str, where: str | None = None) -> bytes:
        if not database[name].exists():
            return b""
        lists = ", ".join(f"json_group_array({cell})" for cell in cells)
        select = f"CAST(json_array({lists}) AS BLOB) AS dump"
        try:
            return bytes(next(database[name].rows_where(where, select=select))["dump"])
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname != "SQLITE_ERROR":
                raise
            raise LevelgenError(f"{path}: table {name}: cannot be read: {error}.") from error

    family = "coalesce(nullif(CAST(family AS TEXT), ''), word)"
    if "family" not in columns:
        family = _shipped_family(database, code)
    adopted = "adopted" if "adopted" in columns else "0"
    own_credits = " OR ".join(
        f"subject = '{kind}_{code}' OR subject GLOB '{kind}_{code}/*'"
        for kind in ("words", "meanings")
    )
    return Dump(
        dumped(words.name, "id", "word", "score", family, adopted),
        dumped(f"labels_{code}", *_LABEL_COLUMNS),
        dumped(f"retired_{code}", "id", "word"),
        credits=dumped("credits", "subject", "text", where=own_credits),
        **{kind: dumped(f"{kind}_{code}", "word", text) for kind, text in _TEXT_TABLES.items()},
    )


def _shipped_family(database: Database, code: str) -> str:
    """SQL that gives a word its shipped family, for another generator's table, which has none."""
    families: dict[str, str] = {}
    with opened(bundled("db/word_source.db")) as shipped:
        families.update((row["word"], row["family"]) for row in shipped[f"words_{code}"].rows)
    database.conn.create_function("shipped_family", 1, families.get)
    return "coalesce(shipped_family(word), word)"


def parse_dump(dump: Dump, path: Path, code: str) -> WordList:
    """Callers share the result, so they must copy it before they change it."""
    try:
        return _parse_dump(dump)
    except UnicodeDecodeError as error:
        raise LevelgenError(
            f"{path}: the tables of '{code}' hold text that is not UTF-8."
        ) from error
    except LevelgenError as error:
        raise LevelgenError(f"{path}: table words_{code}: {error} Correct the row.") from error


@lru_cache(maxsize=1)  # A command often reads one language several times.
def _parse_dump(dump: Dump) -> WordList:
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
    texts = {kind: _texts(getattr(dump, kind)) for kind in ("credits", *_TEXT_TABLES)}
    return WordList(entries, retired, **texts)


def _rows(part: bytes) -> Iterator[tuple[Any, ...]]:
    return zip(*json.loads(part or "[]"), strict=True)


def _texts(part: bytes) -> dict[str, str]:
    return {str(key): str(text) for key, text in _rows(part) if key and text}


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


def create_tables(database: Database, code: str) -> None:
    """Makes whatever the language's tables lack."""
    words = database.table(f"words_{code}").create(
        _WORD_COLUMNS, pk="id", not_null=("word", "score"), defaults={"adopted": 0}, ignore=True
    )
    if "family" not in words.columns_dict:
        words.add_column("family", str)
        database.execute(f"UPDATE [{words.name}] SET family = {_shipped_family(database, code)}")
    if "adopted" not in words.columns_dict:
        words.add_column("adopted", int, not_null_default=0)
    # The labels have a table of their own, so that a studio's SQL for the words keeps working.
    unlabelled = {"tags": "", "second_family": "", "approved": 1}
    database.table(f"labels_{code}").create(
        _LABEL_COLUMNS, pk="id", defaults=unlabelled, ignore=True
    )
    database.table(f"retired_{code}").create(
        {"id": int, "word": str}, pk="id", not_null=["word"], ignore=True
    )
    database.table("credits").create({"subject": str, "text": str}, pk="subject", ignore=True)
    database.execute(f"PRAGMA user_version = {DATABASE_FORMAT}")


def write_tables(database: Database, code: str, held: WordList, wanted: WordList) -> None:
    """Turns the `held` rows into the `wanted` ones. Any column that a studio added is kept."""
    create_tables(database, code)
    if wanted is held:
        return
    words, labels = f"words_{code}", f"labels_{code}"
    gone = held.entries.keys() - wanted.entries.keys()
    changed = sorted(e for number, e in wanted.entries.items() if held.entries.get(number) != e)
    _delete(database, words, "id", gone)
    # An upsert needs a primary key, which another generator's table may lack.
    database.conn.executemany(
        f"UPDATE [{words}] SET word = ?2, score = ?3, family = ?4, adopted = ?5 WHERE id = ?1",
        (entry[:5] for entry in changed if entry.id in held.entries),
    )
    _insert(database, words, _WORD_COLUMNS, [e[:5] for e in changed if e.id not in held.entries])

    labelled = [
        (entry.id, joined_tags(entry.tags), entry.second_family, entry.approved)
        for entry in changed
        if entry.tags or entry.second_family or not entry.approved
    ]
    _delete(database, labels, "id", [*gone, *(entry.id for entry in changed)])
    _insert(database, labels, _LABEL_COLUMNS, labelled)

    _write_pairs(database, f"retired_{code}", "id", "word", held.retired, wanted.retired)
    _write_pairs(database, "credits", "subject", "text", held.credits, wanted.credits)
    for kind, text in _TEXT_TABLES.items():
        old, new = getattr(held, kind), getattr(wanted, kind)
        _write_pairs(database, f"{kind}_{code}", "word", text, old, new)


def _write_pairs(
    database: Database,
    table: str,
    key: str,
    value: str,
    old: Mapping[Any, str],
    new: Mapping[Any, str],
) -> None:
    """Updates a table of two columns. If it is missing, it is made with its first row."""
    fresh = sorted(new.items() - old.items())
    _delete(database, table, key, [*(old.keys() - new.keys()), *(name for name, _ in fresh)])
    if fresh:
        database.table(table).create({key: str, value: str}, pk=key, ignore=True)
        _insert(database, table, (key, value), fresh)


def _delete(database: Database, table: str, key: str, values: Collection[object]) -> None:
    if values:
        listed = json.dumps(list(values))
        database.table(table).delete_where(f"{key} IN (SELECT value FROM json_each(?))", [listed])


def _insert(
    database: Database, table: str, columns: Collection[str], rows: Sequence[Sequence[object]]
) -> None:
    if rows:
        database.table(table).insert_all([list(columns), *rows], batch_size=1000)


def last_sync(database: Database, code: str) -> LastSync | None:
    """None if the language's tables have never been brought up to date from text files."""
    rows = database["synced"].rows_where("language = ?", [code])
    parts = {row["part"]: row["content"] for row in rows if type(row["content"]) is bytes}
    if not {"words", "files"} <= parts.keys() <= {"files", *Dump._fields}:
        return None
    files = json.loads(parts.pop("files"))
    return LastSync(Dump(**parts), files)


def mark_synced(database: Database, code: str, now: LastSync, last: LastSync | None) -> None:
    parts = now.dump._asdict() | {"files": json.dumps(now.files).encode()}
    unchanged = last.dump._asdict() if last else {}
    rows = [
        {"language": code, "part": part, "content": content}
        for part, content in parts.items()
        if unchanged.get(part) != content
    ]
    database.table("synced").insert_all(rows, pk=("language", "part"), replace=True)

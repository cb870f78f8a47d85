"""Opens the word database, and reads a language from it. docs/words.md gives its format."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from levelgen.model.language import Language
from levelgen.model.lexicon import BANNED, HARDEST, Entry, Lexicon
from levelgen.model.limits import MAX_WORD_LENGTH, MIN_WORD_LENGTH
from levelgen.support.errors import LevelgenError
from levelgen.support.toml_files import refuse_newer
from levelgen.words.tags import joined_tags, split_tags

DATABASE_FORMAT = 2  # SQLite's user_version; 0, as other tools leave it, reads as 1
MAX_WORDS = 2_000_000
MAX_ID = 2**31 - 1  # games keep ids in a Java int
LOCK_WAIT_SECONDS = 3


@contextmanager
def opened(path: Path, *, write: bool = False) -> Iterator[Database]:
    """The database inside one transaction, which is committed only if the block succeeds."""
    if not path.is_file():
        raise LevelgenError(f"{path}: there is no word database here.")
    # Read-only mode could not roll back the journal of a writer that was killed.
    address = f"{path.resolve().as_uri()}?mode=rw"
    try:
        connection = sqlite3.connect(address, LOCK_WAIT_SECONDS, isolation_level=None, uri=True)
        with closing(connection), connection:
            database = Database(connection, execute_plugins=False)
            connection.execute("PRAGMA cache_spill = OFF")  # a rollback leaves every byte as it was
            connection.execute("BEGIN EXCLUSIVE" if write else "BEGIN")
            refuse_newer(
                path, connection.execute("PRAGMA user_version").fetchone()[0], DATABASE_FORMAT
            )
            if (
                write
                and (verdict := connection.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok"
            ):
                raise sqlite3.DatabaseError(verdict.splitlines()[-1])
            yield database
            connection.execute("COMMIT")
    except sqlite3.Error as error:
        raise LevelgenError(f"{path}: {_explain(error)}") from error


def _explain(error: sqlite3.Error) -> str:
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return "is locked by another program. Close that, and try again."
    if name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR")):
        return f"cannot be used: {error}. Check its permissions and the free space."
    return f"is damaged, or is not a word database ({error}). Restore it from version control."


def read_lexicon(path: Path, language: Language) -> Lexicon:
    with opened(path) as database:
        code = language.code
        if not database.table(f"words_{code}").exists():
            raise LevelgenError(
                f"{path}: has no words for the language '{code}'. "
                f"Add them with `levelgen words import --lang {code} FILE`."
            )
        return checked_lexicon(database, path, language)


def checked_lexicon(database: Database, path: Path, language: Language) -> Lexicon:
    """The language's words. Other tools can edit the table, so every row is checked."""
    table = database.table(f"words_{language.code}")
    place = f"{path}: table {table.name}"
    if missing := [c for c in ("id", "word", "score", "family") if c not in table.columns_dict]:
        raise LevelgenError(f"{place}: has no column {', '.join(missing)}.")
    if table.count > MAX_WORDS:
        raise LevelgenError(f"{place}: has more than the limit of {MAX_WORDS:,} words.")
    adopted = "adopted" if "adopted" in table.columns_dict else "0"
    rows = database.execute(f"SELECT id, word, score, family, {adopted} FROM [{table.name}]")
    labels = _stored_labels(database, language.code)
    letters, ids, words, entries = frozenset(language.alphabet.upper), set(), set(), []
    for number, word, score, family, is_adopted in rows.fetchall():
        fault = _row_fault(number, word, score)
        if not fault and number in ids:
            fault = "the id is there twice"
        # A filter may hold any text, since no board shows it.
        if not fault and not is_adopted and score != BANNED:
            fault = "the word is there twice" if word in words else _spelling_fault(word, letters)
            words.add(word)
        if fault:
            raise LevelgenError(f"{place}: id {number} ({word!r}): {fault}. Correct the row.")
        ids.add(number)
        more = labels.get(number, (frozenset(), "", True))
        entries.append(Entry(number, word, score, str(family or word), bool(is_adopted), *more))
    return Lexicon(entries)


def _row_fault(number: Any, word: Any, score: Any) -> str | None:
    if type(number) is not int or not 1 <= number <= MAX_ID:
        return f"the id is not a whole number from 1 to {MAX_ID}"
    if type(word) is not str or not word:
        return "the word is not text"
    if type(score) is not int or not BANNED <= score <= HARDEST:
        return f"the score {score!r} is not a whole number from {BANNED} to {HARDEST}"
    return None


def _spelling_fault(word: str, letters: frozenset[str]) -> str | None:
    if not letters.issuperset(word):
        return f"{min(set(word) - letters)!r} is not a capital of the language's alphabet"
    if not MIN_WORD_LENGTH <= len(word) <= MAX_WORD_LENGTH:
        return f"a word needs {MIN_WORD_LENGTH} to {MAX_WORD_LENGTH} letters"
    return None


def create_tables(database: Database, language: str) -> None:
    """Makes whatever the language's tables lack. Plain SQL: sqlite-utils would commit."""
    database.execute(
        f"CREATE TABLE IF NOT EXISTS [words_{language}] (id INTEGER PRIMARY KEY, "
        "word TEXT NOT NULL, score INTEGER NOT NULL, family TEXT, adopted INTEGER DEFAULT 0)"
    )
    database.execute(
        f"CREATE TABLE IF NOT EXISTS [retired_{language}] "
        "(id INTEGER PRIMARY KEY, word TEXT NOT NULL)"
    )
    database.execute("CREATE TABLE IF NOT EXISTS credits (subject TEXT PRIMARY KEY, text TEXT)")
    # A table of its own, so that a studio's SQL for the words table keeps working.
    database.execute(
        f"CREATE TABLE IF NOT EXISTS [labels_{language}] (id INTEGER PRIMARY KEY, "
        "tags TEXT DEFAULT '', second_family TEXT DEFAULT '', approved INTEGER DEFAULT 1)"
    )
    if "adopted" not in database.table(f"words_{language}").columns_dict:
        database.execute(f"ALTER TABLE [words_{language}] ADD COLUMN adopted INTEGER DEFAULT 0")
    database.execute(f"PRAGMA user_version = {DATABASE_FORMAT}")


def store_entries(database: Database, language: str, entries: Iterable[Entry]) -> None:
    """Adds or updates rows by id, and leaves alone any column that a studio added."""
    words, labels, run = f"[words_{language}]", f"[labels_{language}]", database.conn.execute
    update = f"UPDATE {words} SET word=?, score=?, family=?, adopted=? WHERE id=?"
    insert = f"INSERT INTO {words} (word, score, family, adopted, id) VALUES (?, ?, ?, ?, ?)"
    for entry in entries:
        row = [*entry[1:5], entry.id]
        if not run(update, row).rowcount:
            run(insert, row)
        run(f"DELETE FROM {labels} WHERE id = ?", [entry.id])
        if entry.tags or entry.second_family or not entry.approved:
            row = [entry.id, joined_tags(entry.tags), entry.second_family, entry.approved]
            run(f"INSERT INTO {labels} VALUES (?, ?, ?, ?)", row)


def _stored_labels(
    database: Database, language: str
) -> dict[int, tuple[frozenset[str], str, bool]]:
    if not database.table(f"labels_{language}").exists():
        return {}
    rows = database.execute(f"SELECT id, tags, second_family, approved FROM [labels_{language}]")
    return {
        number: (split_tags(str(tags or "")), str(second or ""), approved != 0)
        for number, tags, second, approved in rows
    }


def read_credit(path: Path, subject: str) -> str:
    """The credit that must ship with a table's content; `subject` is the table's name.

    The table's own credit comes first, and then those of its imports, `subject/NAME`.
    """
    with opened(path) as database:
        rows = database.table("credits").rows_where(order_by="subject")
        texts = [r["text"] for r in rows if str(r["subject"]).partition("/")[0] == subject]
    return "\n".join(dict.fromkeys(str(text) for text in texts if text))


def store_credit(database: Database, subject: str, text: str) -> None:
    """An empty text takes the credit away. The same text again writes nothing."""
    database.execute("DELETE FROM credits WHERE subject = ? AND text IS NOT ?", [subject, text])
    if text:
        database.execute("INSERT OR IGNORE INTO credits VALUES (?, ?)", [subject, text])


def read_meanings(path: Path, language: str) -> dict[str, str]:
    """The meanings that designers imported, by word."""
    with opened(path) as database:
        return stored_meanings(database, language)


def read_shipped_meanings(path: Path, language: str) -> dict[str, str]:
    """The meanings that came with the list, by word."""
    with opened(path) as database:
        return stored_meanings(database, language, "shipped_meanings")


def stored_meanings(database: Database, language: str, kind: str = "meanings") -> dict[str, str]:
    if not database.table(f"{kind}_{language}").exists():
        return {}
    rows = database.execute(f"SELECT word, meaning FROM [{kind}_{language}]")
    return {str(word): str(meaning) for word, meaning in rows if meaning}


def store_meanings(
    database: Database, language: str, meanings: dict[str, str], kind: str = "meanings"
) -> None:
    table = f"[{kind}_{language}]"
    database.execute(
        f"CREATE TABLE IF NOT EXISTS {table} (word TEXT PRIMARY KEY, meaning TEXT NOT NULL) "
        "WITHOUT ROWID"
    )
    database.conn.executemany(
        f"INSERT OR REPLACE INTO {table} (word, meaning) VALUES (?, ?)", sorted(meanings.items())
    )

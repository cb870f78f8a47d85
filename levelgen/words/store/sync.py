"""Keeps a language's tables and its text files in step, under a lock and all or nothing.

Whatever another SQLite tool changed is recorded in the text first. An edit is made once its text
is written: the database only follows.
"""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from levelgen.model.language import Language
from levelgen.model.lexicon import BANNED
from levelgen.model.limits import MAX_WORD_LENGTH, MIN_WORD_LENGTH
from levelgen.support.errors import LevelgenError
from levelgen.support.locks import locked
from levelgen.support.package import edits_folder
from levelgen.support.progress import Progress
from levelgen.support.sqlite import Database
from levelgen.support.text_files import clear_drafts, read_bytes
from levelgen.support.together import finish_writing, write_together
from levelgen.words.store.migration import languages_with_text, migrate
from levelgen.words.store.record import Disagreement, Record
from levelgen.words.store.shipped import is_shipped_database
from levelgen.words.store.tables import (
    MAX_WORDS,
    Dump,
    LastSync,
    dump_tables,
    explain,
    languages_in,
    last_sync,
    mark_synced,
    opened,
    parse_dump,
    write_tables,
)
from levelgen.words.store.text import (
    MAX_TEXT_BYTES,
    MEANING,
    NO_ID,
    Row,
    differences,
)

MAX_DISAGREEMENTS_SHOWN = 20


class Store:
    """One language: `words` as its text files have it, and `held` as the database does.

    Making a store writes nothing: `save` does. Without text, the database is the only record.
    """

    def __init__(self, database: Database, path: Path, code: str, *, with_text: bool) -> None:
        self.database, self.path, self.code = database, path, code
        self.record = Record(path, code)
        self.disagreements: list[Disagreement] = []
        self.is_new = with_text and not self.record.has_list
        self._dump = dump_tables(database, path, code)
        self._last = last = last_sync(database, code)
        self.words = self.held = parse_dump(self._dump, path, code)
        if not with_text:
            return
        migrate(database, path, self._dump, self.record, is_synced=last is not None)
        if last == (self._dump, self.record.hashes()):
            return
        if last and not self.is_new and self._dump.words and self._dump != last.dump:
            self._record_changes_since(last)
        self.replay()

    @property
    def exists(self) -> bool:
        """Whether the language has words, or has had any."""
        return bool(self.words.entries or self.words.retired)

    def replay(self) -> None:
        self.words, self.disagreements = self.record.replayed()
        self.record.forget_parsed()

    def update_tables(self) -> None:
        """Writes the words to the database, unless a disagreement is still to be settled."""
        files = self.record.hashes()
        if self.disagreements or self._last == (self._dump, files):
            return
        dump, connection = self._dump, self.database.conn
        rows_changed = connection.total_changes
        write_tables(self.database, self.code, self.held, self.words)
        had_its_tables = dump.words and dump.labels and dump.retired
        if connection.total_changes != rows_changed or not had_its_tables:
            dump = dump_tables(self.database, self.path, self.code)
        mark_synced(self.database, self.code, LastSync(dump, files), self._last)

    def disagreement_text(self) -> str:
        lines = [*map(str, self.disagreements[:MAX_DISAGREEMENTS_SHOWN])]
        if more := len(self.disagreements) - len(lines):
            lines.append(f"... and {more:,} more.")
        return "\n".join(
            [
                f"{self.record.folder}: edits that were made apart disagree.",
                *lines,
                f"Settle each with `levelgen words set --lang {self.code}` (or `ban`, `remove` or "
                "`define`), or delete the line that is wrong.",
            ]
        )

    def _record_changes_since(self, last: LastSync) -> None:
        # A table that was dropped is made again, and stands for no edit.
        dump = Dump(*(now or then for now, then in zip(self._dump, last.dump, strict=True)))
        after = self.held if dump == self._dump else parse_dump(dump, self.path, self.code)
        before = parse_dump(last.dump, self.path, self.code)
        rows = differences(before, after)
        rows += [
            Row(word, NO_ID, {MEANING: text})
            for word, text in after.shipped_meanings.items()
            if text != before.shipped_meanings.get(word) and word not in after.meanings
        ]
        self.record.add_foreign(rows, seen=last.files)


@contextmanager
def turn(
    path: Path, progress: Progress, *, write: bool = False, dry_run: bool = False
) -> Iterator[Database]:
    """Takes the lock and opens the database, which is made if only its text files are there."""
    folder = edits_folder(path)
    with ExitStack() as stack:
        if write or folder.is_dir():
            stack.enter_context(locked(path, progress))
            finish_writing(folder)
            for place in [folder, *folder.glob("[!.]*/")]:
                clear_drafts(place / "*.tsv")
        is_missing = not path.exists() and bool(languages_with_text(path))
        if is_missing and not dry_run:
            with suppress(OSError):
                path.touch()
        if is_missing and not path.exists() and (dry_run or not write):
            yield stack.enter_context(closing(Database(memory=True, execute_plugins=False)))
        else:
            yield stack.enter_context(opened(path, write=write and not dry_run, progress=progress))


def save(store: Store, progress: Progress, also: Mapping[Path, bytes] | None = None) -> None:
    """Writes the text files, with those in `also`, and then commits the database."""
    path, database = store.path, store.database
    if len(store.words.entries) > MAX_WORDS:
        raise LevelgenError(f"{path}: would pass the limit of {MAX_WORDS:,} words.")
    stores, files = [store], {}
    # A clone gets no database, so the text must hold every language before git leaves it out.
    if store.is_new or not database["synced"].exists():
        is_whole = True
        for code in sorted({*languages_in(database), *languages_with_text(path)} - {store.code}):
            try:
                other = Store(database, path, code, with_text=True)
                if other.exists:
                    stores.append(other)
            except LevelgenError as error:
                store.record.notes.append(str(error))
                is_whole = False
        if is_whole and store.is_new and not is_shipped_database(path):
            files = _gitignore_for(path)
    for each in stores:
        each.update_tables()
    texts = {name: data for each in stores for name, data in each.record.unsaved.items()}
    write_together(edits_folder(path), {**texts, **files, **(also or {})})
    for note in (note for each in stores for note in each.record.notes):
        progress.note(note)
    try:
        database.commit()
    except sqlite3.Error as error:
        database.rollback()
        progress.note(f"{path}: {explain(error)} The text files have the words as they should be.")


def _gitignore_for(path: Path) -> dict[Path, bytes]:
    """A new .gitignore beside the database, unless the one there already leaves it out."""
    file = path.with_name(".gitignore")
    text = read_bytes(file, MAX_TEXT_BYTES) if file.exists() else b""
    if f"/{path.name}".encode() in text.splitlines():
        return {}
    if text and not text.endswith(b"\n"):
        text += b"\n"
    folder = edits_folder(path).name
    lines = f"# Made from {folder}/, which git can merge.\n/{path.name}\n/{path.name}-*\n"
    return {file: text + f"{lines}/{folder}/.*/\n".encode()}


def check_spellings(store: Store, language: Language) -> None:
    """Refuses a word that the alphabet cannot write. A banned or adopted one may be any text."""
    entries = [e for e in store.words.entries.values() if e.score != BANNED and not e.adopted]
    words, letters = [entry.word for entry in entries], frozenset(language.alphabet.upper)
    lengths = range(MIN_WORD_LENGTH, MAX_WORD_LENGTH + 1)
    if (
        letters.issuperset("".join(words))
        and set(map(len, words)).issubset(lengths)
        and len(set(words)) == len(words)
    ):
        return
    seen = set()
    for entry in entries:
        if foreign := set(entry.word) - letters:
            fault = f"{min(foreign)!r} is not a capital of the language's alphabet"
        elif len(entry.word) not in lengths:
            fault = f"a word needs {MIN_WORD_LENGTH} to {MAX_WORD_LENGTH} letters"
        elif entry.word in seen:
            fault = "the word is there twice"
        else:
            seen.add(entry.word)
            continue
        is_held = any(held.word == entry.word for held in store.held.entries.values())
        place = f"{store.path}: table words_{store.code}" if is_held else store.record.folder
        raise LevelgenError(f"{place}: id {entry.id} ({entry.word!r}): {fault}. Correct the row.")

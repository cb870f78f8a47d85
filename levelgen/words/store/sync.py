"""Keeps a language's tables and its text files in step, under a lock and all or nothing.

Whatever another SQLite tool changed is recorded in the text first. An edit is made once its text
is written: the database only follows.
"""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from sqlite3 import Connection

from levelgen.model.language import Language
from levelgen.model.lexicon import BANNED
from levelgen.model.limits import MAX_WORD_LENGTH, MIN_WORD_LENGTH
from levelgen.support.errors import LevelgenError, counted, some_of
from levelgen.support.locks import locked
from levelgen.support.package import edits_folder
from levelgen.support.progress import Progress
from levelgen.support.text_files import clear_drafts, read_bytes
from levelgen.support.together import finish_writing, write_together
from levelgen.words.store import unsynced
from levelgen.words.store.record import Disagreement, Record, recorded_languages
from levelgen.words.store.shipped import (
    first_list,
    first_list_path,
    is_shipped_database,
    shipped_count,
    shipped_dump,
    shipped_list,
)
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
    parsed,
    table_names,
    write_tables,
)
from levelgen.words.store.text import (
    MAX_TEXT_BYTES,
    MEANING,
    NO_ID,
    OWN,
    SHIPPED,
    BaseList,
    Row,
    differences,
)
from levelgen.words.word_list import WordList

MAX_DISAGREEMENTS_SHOWN = 20


class Store:
    """`words` is the language as the text has it, and `held` as the database does.

    Nothing is written here but by `update_tables`. `notes` are for when the files are saved.
    """

    def __init__(self, database: Connection, path: Path, code: str, *, with_text: bool) -> None:
        """Without text, the database is the only record."""
        self.database, self.path, self.code = database, path, code
        self.record = Record(path, code)
        self.notes: list[str] = []
        self.disagreements: list[Disagreement] = []
        self.is_new = with_text and not self.record.has_list
        self._dump = dump_tables(database, path, code)
        self.words = self.held = parsed(self._dump, path, code)
        self._last = last = last_sync(database, code)
        if not with_text or last == (self._dump, self.record.hashes()):
            return
        if self.is_new and last and self._is_gone():
            self.record.put_base(BaseList())
        elif self.is_new:
            self._start_record()
        elif last and self._dump.words:
            self._record_changes_since(last)
        elif self.held.entries:
            self._record_unsynced(self._source())
        self.replay()

    @property
    def exists(self) -> bool:
        """Whether the language has words, or has had any."""
        return bool(self.words.entries or self.words.retired)

    def replay(self) -> None:
        self.words, self.disagreements = self.record.replayed()

    def update_tables(self) -> None:
        """Inside the transaction. The tables wait until every disagreement is settled."""
        files = self.record.hashes()
        if not self.disagreements and self._last != (self._dump, files):
            changes_before = self.database.total_changes
            write_tables(self.database, self.code, self.held, self.words)
            is_same = self.database.total_changes == changes_before and all(self._dump[:3])
            dump = self._dump if is_same else dump_tables(self.database, self.path, self.code)
            mark_synced(self.database, self.code, dump, files)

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

    def _is_gone(self) -> bool:
        """Whether the team's own language is on another branch only, or its first edit undone."""
        return bool(recorded_languages(self.path)) and not first_list_path(self.code).exists()

    def _start_record(self) -> None:
        record, held = self.record, self.held
        edits = record.changes()
        if record.first_edits_are_whole:
            base = unsynced.adopted_base(edits, first_list(self.code))
        elif not self._dump.words:
            base = (first_list(self.code) if edits else None) or BaseList()
        elif not (known := self._known_list()):
            base = unsynced.own_base(held, edits)
        else:
            base = known if known.words.entries is held.entries else unsynced.fitted(known, held)
        record.put_base(base)
        if self._dump.words:
            self._record_unsynced(self._source())

    def _known_list(self, *others: BaseList) -> BaseList | None:
        """The shipped list, or the one of `others`, that the database's words came from."""
        if is_shipped_database(self.path):
            return shipped_list(self.code, self._dump)
        # Reading those lists takes time, and a small database cannot have come from them.
        if len(self.held.entries) < shipped_count(self.code) // 4:
            return unsynced.nearest(self.held, others)
        dump = shipped_dump(self.code)
        if dump.edition == self._dump.edition:
            return shipped_list(self.code, self._dump)
        is_first_format = self.database.execute("PRAGMA user_version").fetchone()[0] <= 1
        later = None if is_first_format else shipped_list(self.code, dump)
        return unsynced.nearest(self.held, [*others, first_list(self.code), later])

    def _source(self) -> WordList | None:
        """The list to compare an unsynced database with; none if it has ids since replaced."""
        base = self.record.base()
        is_adopted = any(entry.adopted for entry in self.held.entries.values())
        if self.is_new and not self.record.first_edits_are_whole:
            return base.words
        if base.origin == OWN:
            has_its_ids = unsynced.fitted(base, self.held) == base
            return base.words if has_its_ids else None
        if base.origin != SHIPPED:
            return base.words if is_adopted else None
        known = self._known_list(base)
        if known is None:
            raise LevelgenError(
                f"{self.path}: its '{self.code}' words are not those of {self.record.folder}. "
                "Move the database away, and it is made again from that folder; then import it "
                "if you want its words."
            )
        return known.words

    def _record_unsynced(self, source: WordList | None) -> None:
        if source is None:
            return
        seen = [self.record.first_edits]
        rows, doubtful = unsynced.unrecorded(self.held, source, self.record.changes(seen))
        if self._record(rows, seen) and doubtful:
            self.notes.append(
                f"{self.path}: differs from {seen[0]} about {some_of(doubtful, 20)}. "
                "The database's values were kept."
            )

    def _record_changes_since(self, last: LastSync) -> None:
        if last.dump == self._dump:
            return
        # A table that was dropped is made again, and stands for no edit.
        dump = Dump(*(now or then for now, then in zip(self._dump, last.dump, strict=True)))
        before, after = (parsed(d, self.path, self.code) for d in (last.dump, dump))
        rows = differences(before, after)
        rows += [
            Row(word, NO_ID, {MEANING: text})
            for word, text in after.shipped_meanings.items()
            if text != before.shipped_meanings.get(word) and word not in after.meanings
        ]
        self._record(rows, list(last.files))

    def _record(self, rows: list[Row], seen: list[str]) -> bool:
        """Leaves out what the text has already, as after a kill or with a database put back."""
        if not rows:
            return False
        unseen = set(self.record.files_about({row.word for row in rows})).difference(seen)
        stated = {
            (row.word, *value)
            for change in self.record.changes(unseen)
            for row in change.rows
            for value in row.values.items()
        }
        rows = [
            Row(word, number, fresh)
            for word, number, values in rows
            if (fresh := {n: v for n, v in values.items() if (word, n, v) not in stated})
        ]
        if rows:
            file, words = self.record.add(rows, seen), sorted({row.word for row in rows})
            self.notes.append(
                f"{file}: records what another program did to {counted(len(words), 'word')} "
                f"in the database: {some_of(words)}."
            )
        return bool(rows)


@contextmanager
def turn(
    path: Path, progress: Progress, *, write: bool = False, dry_run: bool = False
) -> Iterator[sqlite3.Connection]:
    """The database, which is made if only its text files are there."""
    folder = edits_folder(path)
    with ExitStack() as stack:
        if write or folder.is_dir():
            stack.enter_context(locked(path, progress))
            finish_writing(folder)
            for drafty in [folder, *folder.glob("[!.]*/")]:
                clear_drafts(drafty / "*.tsv")
        is_missing = not path.exists() and bool(recorded_languages(path))
        if is_missing and not dry_run:
            with suppress(OSError):
                path.touch()
        if is_missing and not path.exists() and (dry_run or not write):
            yield stack.enter_context(closing(sqlite3.connect(":memory:")))
        else:
            yield stack.enter_context(opened(path, write=write and not dry_run, progress=progress))


def save(store: Store, progress: Progress, also: Mapping[Path, bytes] | None = None) -> None:
    """Writes the text files, with those in `also`, and then commits the database."""
    path, database = store.path, store.database
    if len(store.words.entries) > MAX_WORDS:
        raise LevelgenError(f"{path}: would pass the limit of {MAX_WORDS:,} words.")
    stores, files = [store], {}
    # A clone gets no database, so the text must hold every language before git leaves it out.
    if store.is_new or "synced" not in table_names(database):
        is_whole = True
        for code in sorted({*languages_in(database), *recorded_languages(path)} - {store.code}):
            try:
                other = Store(database, path, code, with_text=True)
                stores += [other] * other.exists
            except LevelgenError as error:
                store.notes.append(str(error))
                is_whole = False
        if is_whole and store.is_new and not is_shipped_database(path):
            files = _ignoring(path)
    for each in stores:
        each.update_tables()
    texts = {name: data for each in stores for name, data in each.record.unsaved.items()}
    write_together(edits_folder(path), {**texts, **files, **(also or {})})
    for note in (note for each in stores for note in each.notes):
        progress.note(note)
    try:
        database.commit()
    except sqlite3.Error as error:
        database.rollback()
        progress.note(f"{path}: {explain(error)} The text files have the words as they should be.")


def _ignoring(path: Path) -> dict[Path, bytes]:
    """The .gitignore beside the database, if it must be told of it."""
    file = path.with_name(".gitignore")
    text = read_bytes(file, MAX_TEXT_BYTES) if file.exists() else b""
    if f"/{path.name}".encode() in text.splitlines():
        return {}
    folder = edits_folder(path).name
    lines = f"# Made from {folder}/, which git can merge.\n/{path.name}\n/{path.name}-*\n"
    return {
        file: text + b"\n" * (text[-1:] not in (b"", b"\n")) + f"{lines}/{folder}/.*/\n".encode()
    }


def check_spellings(store: Store, language: Language) -> None:
    """A filter may hold any text, since no board shows it, and so may an adopted list."""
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

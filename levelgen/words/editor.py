"""Changes a language's words: all or nothing, never changing an id, and mirrored as text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database

from levelgen.definitions import Definition
from levelgen.errors import LevelgenError
from levelgen.text_files import write_whole
from levelgen.words.database import MAX_ID, MAX_WORDS, checked_lexicon, create_tables, opened
from levelgen.words.edits_file import Edits, edits_path, format_edits, read_edits
from levelgen.words.lexicon import SCORE_NAMES, Entry, Lexicon


class Change(NamedTuple):
    before: Entry | None
    after: Entry | None

    def __str__(self) -> str:
        before, after = self
        if after is None:
            assert before is not None
            return f"{before.word}: removed, and id {before.id} retired"
        score = f"score {after.score} ({SCORE_NAMES[after.score]})"
        if before is None:
            return f"{after.word}: added with id {after.id}, {score}, family {after.family}"
        was = f", was {before.score}" if before.score != after.score else ""
        family = f", family {after.family}" if before.family != after.family else ""
        return f"{after.word}: {score}{was}{family}"


class _NothingToSaveError(Exception):
    """Rolls the transaction back, so that the file's bytes stay as they were."""


@contextmanager
def editing(path: Path, definition: Definition, *, dry_run: bool = False) -> Iterator["Editor"]:
    """Saves the editor's changes when the block ends, unless it fails or this is a dry run."""
    mirror = edits_path(path, definition.language)
    try:
        with opened(path, write=True) as database:
            create_tables(database, definition.language)
            lexicon = checked_lexicon(database, path, definition)
            editor = Editor(database, definition, lexicon, read_edits(mirror))
            yield editor
            if dry_run or not editor.has_changes:
                raise _NothingToSaveError
            if database.table(f"words_{definition.language}").count > MAX_WORDS:
                raise LevelgenError(f"{path}: would pass the limit of {MAX_WORDS:,} words.")
            # Last, and under the lock: if it fails, the database is rolled back.
            write_whole(mirror, format_edits(editor.edits))
    except _NothingToSaveError:
        pass


class Editor:
    """Made by `editing`. `lexicon` is the list as it was before any change."""

    def __init__(
        self, database: Database, definition: Definition, lexicon: Lexicon, edits: Edits
    ) -> None:
        self.database, self.lexicon, self.edits = database, lexicon, edits
        self.changes: list[Change] = []
        self._alphabet = definition.alphabet
        self._words = f"[words_{definition.language}]"
        self._retired_table = f"[retired_{definition.language}]"
        self._rows: dict[str, list[Entry]] = defaultdict(list)
        for entry in lexicon.entries:
            self._rows[entry.word].append(entry)
        retired = database.execute(f"SELECT id, word FROM {self._retired_table}").fetchall()
        self.retired: dict[str, int] = {word: number for number, word in reversed(retired)}
        taken = (*lexicon.by_id, *dict(retired), *edits.entries, *edits.retired)
        self._next_id = max(taken, default=0) + 1
        self._changes_at_start = database.conn.total_changes

    @property
    def has_changes(self) -> bool:
        return bool(self.database.conn.total_changes > self._changes_at_start)

    def current(self) -> Lexicon:
        """The list with the changes so far."""
        return Lexicon(entry for rows in self._rows.values() for entry in rows)

    def spelling(self, text: str) -> str:
        """The word that the user means. An adopted spelling may lie outside the alphabet."""
        return text.strip() if text.strip() in self.lexicon.by_word else self._alphabet.word(text)

    def spellings(self, text: str) -> list[str]:
        """As `spelling`, with the adopted words that fold to the same letters."""
        word = self.spelling(text)
        folded, capitals = self._alphabet.capitals(word), self._alphabet.capitals
        alike = [e.word for e in self.lexicon.entries if e.adopted and capitals(e.word) == folded]
        return (
            alike
            if word not in self.lexicon.by_word and alike
            else [*dict.fromkeys([word, *alike])]
        )

    def put(self, word: str, score: int, family: str | None = None) -> None:
        """Adds or rescores the word. A removed word gets its old id back."""
        if not self._rows[word]:
            self._store(None, Entry(self._id_for(word), word, score, family or word))
            return
        for position, before in enumerate(list(self._rows[word])):
            after = Entry(before.id, word, score, family or before.family)
            if score >= 0 and (position or not self._alphabet.can_write(word)):
                after = after._replace(adopted=True)  # only that lets such a row stay listed
            if after != before:
                self._store(before, after)

    def remove(self, word: str) -> None:
        for entry in self._rows.pop(word):
            self.database.execute(f"DELETE FROM {self._words} WHERE id = ?", [entry.id])
            self.database.execute(
                f"INSERT OR REPLACE INTO {self._retired_table} VALUES (?, ?)", [entry.id, word]
            )
            self.retired.setdefault(word, entry.id)
            self.edits.retire(entry.id, word)
            self.changes.append(Change(entry, None))

    def replace_all(self, entries: Iterable[Entry]) -> None:
        """Takes another game's list, ids included, in place of this one."""
        self.database.execute(f"DELETE FROM {self._words}")
        self.database.execute(f"DELETE FROM {self._retired_table}")
        self._rows.clear()
        self.retired.clear()
        self.edits = Edits(whole=True)
        for entry in entries:
            self._store(None, entry)
        self._next_id = max(self.edits.entries, default=0) + 1

    def _id_for(self, word: str) -> int:
        if word in self.retired:
            number = self.retired.pop(word)
            self.database.execute(f"DELETE FROM {self._retired_table} WHERE id = ?", [number])
            return number
        if self._next_id > MAX_ID:
            raise LevelgenError(f"{word}: no id is left under the limit of {MAX_ID}.")
        self._next_id += 1
        return self._next_id - 1

    def _store(self, before: Entry | None, after: Entry) -> None:
        insert = f"INSERT INTO {self._words} (word, score, family, adopted, id) VALUES (?,?,?,?,?)"
        update = f"UPDATE {self._words} SET word=?, score=?, family=?, adopted=? WHERE id=?"
        self.database.execute(update if before else insert, [*after[1:], after.id])
        rows = self._rows[after.word]
        rows[:] = sorted([after, *(row for row in rows if row.id != after.id)])
        self.edits.put(after)
        self.changes.append(Change(before, after))

"""Changes a language's words: all or nothing, never changing an id, and mirrored as text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database

from levelgen.model.language import Language
from levelgen.model.lexicon import BANNED, SCORE_NAMES, Entry, Lexicon
from levelgen.support.errors import LevelgenError
from levelgen.support.text_files import write_whole
from levelgen.words.database import (
    MAX_WORDS,
    checked_lexicon,
    create_tables,
    opened,
    store_credit,
    store_entries,
    store_meanings,
    stored_meanings,
)
from levelgen.words.edits_file import Edits, edits_path, format_edits, read_edits
from levelgen.words.ids import new_id
from levelgen.words.tags import tags_named

MAX_FAMILY_LENGTH = 40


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
def editing(path: Path, language: Language, *, dry_run: bool = False) -> Iterator["Editor"]:
    """Saves the editor's changes when the block ends, unless it fails or this is a dry run."""
    mirror = edits_path(path, language.code)
    earlier, is_mirrored = None, False
    try:
        with opened(path, write=True) as database:
            create_tables(database, language.code)
            lexicon = checked_lexicon(database, path, language)
            editor = Editor(database, language, lexicon, read_edits(mirror))
            yield editor
            if dry_run or not editor.has_changes:
                raise _NothingToSaveError
            if database.table(f"words_{language.code}").count > MAX_WORDS:
                raise LevelgenError(f"{path}: would pass the limit of {MAX_WORDS:,} words.")
            # Last, and under the lock: if it fails, the database is rolled back.
            earlier = mirror.read_bytes() if mirror.exists() else None
            write_whole(mirror, format_edits(editor.edits))
            is_mirrored = True
    except _NothingToSaveError:
        pass
    except LevelgenError:
        # The commit can still fail, on a full disk.
        if is_mirrored and earlier is None:
            mirror.unlink()
        elif is_mirrored and earlier is not None:
            write_whole(mirror, earlier)
        raise


class Editor:
    """Made by `editing`. `lexicon` is the list as it was before any change."""

    def __init__(
        self, database: Database, language: Language, lexicon: Lexicon, edits: Edits
    ) -> None:
        self.database, self.language = database, language
        self.lexicon, self.edits = lexicon, edits
        self.changes: list[Change] = []
        self.meanings = stored_meanings(database, language.code)
        self._alphabet = language.alphabet
        self._words = f"[words_{language.code}]"
        self._retired_table = f"[retired_{language.code}]"
        self._rows: dict[str, list[Entry]] = defaultdict(list)
        for entry in lexicon.entries:
            self._rows[entry.word].append(entry)
        retired = database.execute(f"SELECT id, word FROM {self._retired_table}").fetchall()
        self._retired: dict[int, str] = dict(retired)
        # After a merge, the edits file can know of ids that the database does not.
        self._take_ids(edits.spellings() | self._retired | {e.id: e.word for e in lexicon.entries})
        self._changes_at_start = database.conn.total_changes

    @property
    def has_changes(self) -> bool:
        return bool(self.database.conn.total_changes > self._changes_at_start)

    def current(self) -> Lexicon:
        """The list with the changes so far."""
        return Lexicon(entry for rows in self._rows.values() for entry in rows)

    def owner(self, number: int) -> str | None:
        """The word that has this id, or had it."""
        return self._owners.get(number)

    def id_of(self, word: str) -> int | None:
        """The word's id, or the one that it would get back."""
        return self._rows[word][0].id if self._rows.get(word) else self._ids.get(word)

    def spellings(self, text: str) -> list[str]:
        """The words that the user means: adopted spellings too, which may be unfolded."""
        known = self._spellings.get(self._alphabet.capitals(text))
        return known or [self._alphabet.word(text)]

    def family_named(self, text: str, word: str) -> str:
        """The family that `word` joins: any member of a family names it."""
        name = self._alphabet.capitals(text)
        if not name or len(name) > MAX_FAMILY_LENGTH or not name.isprintable():
            raise LevelgenError(
                f"family {text[:MAX_FAMILY_LENGTH]!r}: is not a name of 1 to "
                f"{MAX_FAMILY_LENGTH} characters."
            )
        return name if name == word or name in self._families else self.lexicon.family(name)

    def reserve(self, number: int, word: str) -> None:
        """Gives a new word an id that no word has had. `put` or `remove` must follow."""
        self._owners[number] = word
        self._ids.setdefault(word, number)

    def put(
        self, word: str, score: int, family: str | None = None, *, approved: bool | None = None
    ) -> None:
        """Adds or rescores the word. A removed word gets its old id back.

        Unless `approved` is given, a new word is approved and any other stays as it is.
        """
        rows: list[Entry | None] = [*self._rows[word]] or [None]
        for position, before in enumerate(rows):
            # Only as adopted can a second id, or a spelling outside the alphabet, stay listed.
            is_odd = score != BANNED and (position > 0 or not self._alphabet.can_write(word))
            old = before or Entry(self._new_id(word), word, score, word)
            new = old._replace(score=score, family=family or old.family, adopted=is_odd)
            self._store(before, new if approved is None else new._replace(approved=approved))

    def put_family(self, word: str, family: str) -> None:
        """Unlike a new score, this leaves an adopted word on its boards."""
        for before in list(self._rows[word]):
            self._store(before, before._replace(family=family))

    def put_second_family(self, word: str, family: str) -> None:
        """An empty name leaves the word with one family."""
        for before in list(self._rows[word]):
            self._store(before, before._replace(second_family=family))

    def put_tags(self, word: str, tags: Iterable[str]) -> None:
        """These take the place of all the tags that the word has."""
        named = tags_named(tags)
        for before in list(self._rows[word]):
            self._store(before, before._replace(tags=named))

    def put_approved(self, word: str, approved: bool = True) -> None:
        for before in list(self._rows[word]):
            self._store(before, before._replace(approved=approved))

    def remove(self, word: str) -> None:
        """Retires the word's ids, or the id that is reserved for it."""
        entries = self._rows.pop(word, [])
        self.changes += [Change(entry, None) for entry in entries]
        for number in [entry.id for entry in entries] or filter(None, [self._ids.get(word)]):
            if number not in self._retired:
                self.database.execute(f"DELETE FROM {self._words} WHERE id = ?", [number])
                self.database.execute(
                    f"INSERT INTO {self._retired_table} VALUES (?, ?)", [number, word]
                )
                self._retired[number] = word
                self.edits.retire(number, word)

    def put_meanings(self, meanings: dict[str, str]) -> None:
        if meanings:
            store_meanings(self.database, self.language.code, meanings)
            self.meanings |= meanings
            self.edits.meanings |= meanings

    def put_credit(self, subject: str, text: str) -> None:
        """An empty text takes the credit away."""
        text = f"{text.rstrip()}\n" if text.strip() else ""
        store_credit(self.database, subject, text)
        self.edits.credits.pop(subject, None)
        if text:
            self.edits.credits[subject] = text

    def replace_all(self, entries: Iterable[Entry]) -> None:
        """Takes another game's list, ids included, in place of this one."""
        self.database.execute(f"DELETE FROM {self._words}")
        self.database.execute(f"DELETE FROM {self._retired_table}")
        self._rows.clear()
        self._retired.clear()
        self.edits = Edits(whole=True, meanings=self.edits.meanings, credits=self.edits.credits)
        for entry in entries:
            self._store(None, entry)
        self._take_ids(self.edits.spellings())

    @cached_property
    def _spellings(self) -> dict[str, list[str]]:
        alike = defaultdict(list)
        for word in sorted(self.lexicon.by_word):
            alike[self._alphabet.capitals(word)].append(word)
        return alike

    @cached_property
    def _families(self) -> set[str]:
        return {entry.family for entry in self.lexicon.entries}

    def _take_ids(self, owners: dict[int, str]) -> None:
        self._owners = owners
        self._ids = {owners[number]: number for number in sorted(owners, reverse=True)}

    def _new_id(self, word: str) -> int:
        if word not in self._ids:
            self.reserve(new_id(word, self._owners), word)
        number = self._ids[word]
        if self._retired.pop(number, None) is not None:
            self.database.execute(f"DELETE FROM {self._retired_table} WHERE id = ?", [number])
        return number

    def _store(self, before: Entry | None, after: Entry) -> None:
        if after == before:
            return
        store_entries(self.database, self.language.code, [after])
        rows = self._rows[after.word]
        rows[:] = sorted([after, *(row for row in rows if row.id != after.id)])
        self.edits.put(after)
        self.changes.append(Change(before, after))

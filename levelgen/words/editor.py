"""Changes a language's words: all or nothing, and never changing an id."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from levelgen.model.language import Language
from levelgen.model.lexicon import BANNED, SCORE_NAMES, Entry, Lexicon
from levelgen.support.errors import LevelgenError
from levelgen.support.progress import SILENT, Progress
from levelgen.words.store.ids import new_id
from levelgen.words.store.migration import languages_with_text
from levelgen.words.store.rebase import adopt_list, upgrade_list
from levelgen.words.store.sync import Store, check_spellings, save, turn
from levelgen.words.store.text import CREDIT, MEANING, NO_ID, Row, differences, values_of
from levelgen.words.word_list import REMOVED, joined_tags, tags_named

MAX_FAMILY_LENGTH = 40


class Change(NamedTuple):
    """A new word has no entry `before`, and a removed one has none `after`."""

    before: Entry | None
    after: Entry | None

    @property
    def word(self) -> str:
        entry = self.after or self.before
        assert entry is not None
        return entry.word

    @property
    def lifts_ban(self) -> bool:
        was, now = (entry is not None and entry.score == BANNED for entry in self)
        return was and not now

    def __str__(self) -> str:
        before, after = self
        if after is None:
            assert before is not None
            return f"{before.word}: removed, and id {before.id} retired"
        parts = [f"score {after.score} ({SCORE_NAMES[after.score]})"]
        if before is None:
            parts = [f"added with id {after.id}", *parts, f"family {after.family}"]
            before = Entry(*after[:5])
        if before.score != after.score:
            parts.append(f"was {before.score}")
        if before.family != after.family:
            parts.append(f"family {after.family}")
        if before.second_family != after.second_family:
            second = after.second_family
            parts.append(f"second family {second}" if second else "no second family")
        if before.tags != after.tags:
            parts.append(f"tags {joined_tags(after.tags)}" if after.tags else "no tags")
        if before.approved != after.approved:
            parts.append("approved" if after.approved else "unreviewed")
        return f"{after.word}: {', '.join(parts)}"


@contextmanager
def editing(
    path: Path, language: Language, *, dry_run: bool = False, progress: Progress = SILENT
) -> Iterator["Editor"]:
    """Saves the editor's changes when the block ends, unless it fails or this is a dry run."""
    with turn(path, progress, write=True, dry_run=dry_run) as database:
        store = Store(database, path, language.code, with_text=True)
        check_spellings(store, language)
        disputed, editor = store.disagreements, Editor(store, language)
        yield editor
        editor.finish()
        if disputed and store.disagreements == disputed:
            raise LevelgenError(store.disagreement_text())
        if store.disagreements:
            progress.note(store.disagreement_text())
        if not dry_run and (editor.has_changes or (store.exists and languages_with_text(path))):
            save(store, progress, editor.other_files)


class Editor:
    """Collects the changes to one language. `lexicon` is the list before any of them.

    `other_files` are written with the words, all or nothing.
    """

    def __init__(self, store: Store, language: Language) -> None:
        self._store, self.language, self._alphabet = store, language, language.alphabet
        self.lexicon = Lexicon(store.words.entries.values())
        self.changes: list[Change] = []
        self.other_files: dict[Path, bytes] = {}
        self._is_changed = False
        self._begin(self.lexicon)

    def _begin(self, lexicon: Lexicon) -> None:
        self._start, self._words = lexicon, self._store.words.copy()
        self._current: Lexicon | None = lexicon
        self.meanings = self._words.meanings
        self._reserved: dict[int, str] = {}
        self._stated: set[tuple[str, str]] = set()
        self._disputed = {(each.word, each.field) for each in self._store.disagreements}
        # These are the ids of words that are retired or have several, which `by_word` lacks.
        self._ids: dict[str, list[int]] = {}
        others = list(self._words.retired.items())
        if len(lexicon.by_word) < len(lexicon.entries):
            others += [(e.id, e.word) for e in lexicon.entries if lexicon.by_word[e.word] is not e]
        for number, word in sorted(others):
            self._ids[word] = [*self._ids_of(word), number]

    @property
    def has_changes(self) -> bool:
        return self._is_changed or bool(self.other_files)

    def current(self) -> Lexicon:
        """The list with the changes so far."""
        self._current = self._current or Lexicon(self._words.entries.values())
        return self._current

    def owner(self, number: int) -> str | None:
        """The word that has this id, or had it."""
        entry = self._words.entries.get(number)
        return entry.word if entry else self._words.retired.get(number, self._reserved.get(number))

    def __contains__(self, number: object) -> bool:
        """Whether an id is taken."""
        return isinstance(number, int) and self.owner(number) is not None

    def id_of(self, word: str) -> int | None:
        """The word's id, or the one that it would get back."""
        return next(iter([entry.id for entry in self._rows(word)] or self._ids_of(word)), None)

    def was_edited(self, word: str) -> bool:
        """Whether the team added or changed the word."""
        return word.isalpha() and bool(self._store.record.files_about([word]))

    def spellings(self, text: str) -> list[str]:
        """The words that the user means: adopted spellings too, which may be unfolded."""
        capitals = self._alphabet.capitals(text)
        known = {*self._odd_spellings.get(capitals, ()), *{capitals} & self.lexicon.by_word.keys()}
        return sorted(known) or [self._alphabet.word(text)]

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
        self._reserved[number] = word
        self._ids[word] = self._ids_of(word) or [number]

    def put(
        self, word: str, score: int, family: str | None = None, *, approved: bool | None = None
    ) -> None:
        """Adds or rescores the word. A removed word gets its old id back.

        Unless `approved` is given, a new word is approved and any other stays as it is.
        """
        if not self._ids_of(word):
            self.reserve(new_id(word, self), word)
        rows: list[Entry | None] = [*self._rows(word)] or [None]
        for position, before in enumerate(rows):
            # Only as adopted can a second id, or a spelling outside the alphabet, stay listed.
            is_odd = score != BANNED and (position > 0 or not self._alphabet.can_write(word))
            old = before or Entry(self._ids_of(word)[0], word, score, word)
            new = old._replace(score=score, family=family or old.family, adopted=is_odd)
            new = new if approved is None else new._replace(approved=approved)
            stated = ["score", "family"] if family else ["score"]
            self._put(before, new, *stated)

    def put_family(self, word: str, family: str) -> None:
        """Unlike a new score, this leaves an adopted word on its boards."""
        for before in self._rows(word):
            self._put(before, before._replace(family=family), "family")

    def put_second_family(self, word: str, family: str) -> None:
        """An empty name leaves the word with one family."""
        for before in self._rows(word):
            self._put(before, before._replace(second_family=family), "second_family")

    def put_tags(self, word: str, tags: Iterable[str]) -> None:
        """These take the place of all the tags that the word has."""
        named = tags_named(tags)
        for before in self._rows(word):
            self._put(before, before._replace(tags=named))

    def put_approved(self, word: str, approved: bool = True) -> None:
        for before in self._rows(word):
            self._put(before, before._replace(approved=approved))

    def remove(self, word: str) -> None:
        """Retires the word's ids, or the id that is reserved for it."""
        self._state(word, "score")
        self.changes += [Change(entry, None) for entry in self._rows(word)]
        for number in self._ids_of(word):
            self._words.retire(number, word)
        self._current = None

    def put_meanings(self, meanings: dict[str, str]) -> None:
        """An empty text takes the word's own meaning away."""
        for word, text in meanings.items():
            self._put_text(self.meanings, word, MEANING, text)

    def put_credit(self, subject: str, text: str) -> None:
        """An empty text takes the credit away."""
        text = f"{text.rstrip()}\n" if text.strip() else ""
        self._put_text(self._words.credits, subject, CREDIT, text)

    def replace_all(self, entries: Iterable[Entry], origin: str | None = None) -> None:
        """Takes these words and ids in place of the list. An adopted game's get a new `origin`."""
        self.finish()
        adopt_list(self._store, entries, origin)
        self.changes += [Change(None, entry) for entry in self._store.words.entries.values()]
        self._is_changed = True
        self._begin(Lexicon(self._store.words.entries.values()))

    def upgrade(self) -> int:
        """Puts the installed list under the team's edits. Returns how many meanings changed."""
        self.finish()
        old = self._store.words
        self._is_changed |= upgrade_list(self._store, self._alphabet)
        new = self._store.words
        pairs = ((old.entries.get(n), new.entries.get(n)) for n in old.entries | new.entries)
        self.changes += sorted((Change(*p) for p in pairs if p[0] != p[1]), key=lambda c: c.word)
        self._begin(Lexicon(new.entries.values()))
        return len(new.shipped_meanings.items() - old.shipped_meanings.items())

    def finish(self) -> None:
        """Hands the changes so far to the store, as one change file."""
        store, words = self._store, self._words
        rows = {(row.word, row.id): row.values for row in differences(store.words, words)}
        for word, number, field, _ in store.disagreements:
            is_moot = number in words.retired and field != "score"
            if (word, field) in self._stated and not is_moot:
                rows.setdefault((word, number), {})[field] = self._value(word, number, field)
        if not rows:
            return
        store.record.add(Row(*key, values) for key, values in rows.items())
        # A word that comes back has its tags again, which only the text knows.
        if store.disagreements or store.words.retired.keys() & words.entries.keys():
            store.replay()
        else:
            store.words = words.copy()
        self._is_changed = True

    @cached_property
    def _odd_spellings(self) -> dict[str, list[str]]:
        alike = defaultdict(list)
        for entry in self.lexicon.entries:
            if entry.adopted or entry.score == BANNED:
                alike[self._alphabet.capitals(entry.word)].append(entry.word)
        return alike

    @cached_property
    def _families(self) -> set[str]:
        return {entry.family for entry in self.lexicon.entries}

    def _ids_of(self, word: str) -> list[int]:
        entry = self._start.by_word.get(word)
        return self._ids.get(word) or ([entry.id] if entry else [])

    def _rows(self, word: str) -> list[Entry]:
        return list(filter(None, map(self._words.entries.get, self._ids_of(word))))

    def _value(self, word: str, number: int, field: str) -> str:
        if number == NO_ID:
            return (self.meanings if field == MEANING else self._words.credits).get(word, "")
        entry = self._words.entries.get(number)
        return values_of(entry)[field] if entry else REMOVED

    def _state(self, word: str, *fields: str) -> bool:
        """Notes that the user set these fields, and returns whether that settles a dispute."""
        settled = self._disputed & {(word, field) for field in fields}
        self._stated |= settled
        return bool(settled)

    def _put(self, before: Entry | None, after: Entry, *fields: str) -> None:
        if self._state(after.word, *fields) or after != before:
            self._words.put(after)
            self._current = None
            # One word's changes in a row read as one.
            if self.changes and before and self.changes[-1].after is before:
                before = self.changes.pop().before
            self.changes.append(Change(before, after))

    def _put_text(self, texts: dict[str, str], key: str, field: str, text: str) -> None:
        self._state(key, field)
        texts.pop(key, None)
        if text:
            texts[key] = text

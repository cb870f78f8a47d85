"""The record that git keeps of a language: its list, with the change files applied in turn."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from levelgen.model.lexicon import BONUS_ONLY, Entry
from levelgen.support.errors import FileError, counted, some_of
from levelgen.support.package import edits_folder
from levelgen.support.text_files import file_hash, read_bytes
from levelgen.words.store.ids import new_id
from levelgen.words.store.text import (
    CREDIT,
    MAX_TEXT_BYTES,
    NO,
    NO_ID,
    TAG,
    YES,
    BaseList,
    ChangeFile,
    Row,
    format_base,
    format_change,
    parse_base,
    parse_change,
    read_origin,
    with_values,
)
from levelgen.words.word_list import REMOVED, WordList

LIST_NAME = "list.tsv"
MAX_WORDS_SOUGHT = 100  # A change of more words simply comes after every file.

_Claim = tuple[ChangeFile, dict[str, str]]  # A file, and the values that it gives one word.


class Disagreement(NamedTuple):
    """Files that gave one field different `values`, neither knowing of the other."""

    word: str
    id: int
    field: str
    values: list[tuple[str, str]]

    def __str__(self) -> str:
        sides = " and ".join(f"{value[:60]!r} in {name}" for name, value in self.values)
        return f"{self.word}: its {self.field.replace('_', ' ')} is {sides}."


def recorded_languages(database: Path) -> list[str]:
    return sorted(path.parent.name for path in edits_folder(database).glob(f"[!.]*/{LIST_NAME}"))


class Record:
    """One language's text files. Changes are made in memory, until the store saves them.

    `unsaved` has the files to write, or None for one to delete. `notes` are for the user then.
    """

    def __init__(self, database: Path, code: str) -> None:
        self.code, self.folder = code, edits_folder(database) / code
        self.unsaved: dict[Path, bytes | None] = {}
        self.notes: list[str] = []
        self._files = {
            path.name: read_bytes(path, MAX_TEXT_BYTES)
            for path in sorted(self.folder.glob("[!.]*.tsv"))
        }
        if self._files and not self.has_list:
            raise FileError(self._path(LIST_NAME), "is missing. Restore it from version control.")
        self._base: BaseList | None = None
        self._changes: dict[str, ChangeFile] = {}

    @property
    def has_list(self) -> bool:
        return LIST_NAME in self._files

    def hashes(self) -> dict[str, str]:
        return {name: file_hash(data) for name, data in self._files.items()}

    def origin(self) -> BaseList:
        """The list without its words, which is quick to read."""
        return read_origin(self._path(LIST_NAME), self._files[LIST_NAME])

    def base(self) -> BaseList:
        self._base = self._base or parse_base(self._path(LIST_NAME), self._files[LIST_NAME])
        return self._base

    def changes(self, only: Collection[str] | None = None) -> list[ChangeFile]:
        names = [name for name in self._change_names() if only is None or name in only]
        for name in names:
            if name not in self._changes:
                self._changes[name] = parse_change(self._path(name), self._files[name])
        return [self._changes[name] for name in names]

    def replayed(self) -> tuple[WordList, list[Disagreement]]:
        return replay(self.base().words, self.changes())

    def forget_parsed(self) -> None:
        """Frees the parsed change files, which take many times the memory of their text."""
        self._changes.clear()

    def files_about(self, words: Collection[str]) -> list[str]:
        """The change files that name these words, and perhaps more. None of them is parsed."""
        if len(words) > MAX_WORDS_SOUGHT or not all(map(str.isalpha, words)):
            return self._change_names()
        starts = [f"\n{word}\t".encode() for word in words]
        starts += [f'\n"{word}"'.encode() for word in words]
        return [n for n in self._change_names() if any(s in self._files[n] for s in starts)]

    def put_base(self, base: BaseList) -> None:
        if (data := format_base(base)) != self._files.get(LIST_NAME):
            self._put(LIST_NAME, data)
        self._base = base

    def add(self, rows: Iterable[Row], seen: Collection[str] | None = None) -> Path:
        """Adds a change file. It comes after the files that its author had `seen`, or after all."""
        rows = list(rows)
        about = self.files_about({row.word for row in rows})
        data = format_change(rows, [name for name in about if seen is None or name in seen])
        numbers = (re.match(r"\d{1,9}(?=-)", name) for name in self._files)
        number = max((int(found[0]) for found in numbers if found), default=0) + 1
        # The hash keeps two branches from giving one name to different files.
        return self._put(f"{number:05}-{file_hash(data)[:10]}.tsv", data)

    def add_foreign(self, rows: list[Row], seen: Collection[str]) -> bool:
        """Adds what another program did to the database, and returns whether any of it was new.

        The text may have it already, as after a kill or when an older database is put back.
        """
        if not rows:
            return False
        unseen = set(self.files_about({row.word for row in rows})).difference(seen)
        stated = {
            (row.word, name, value)
            for change in self.changes(unseen)
            for row in change.rows
            for name, value in row.values.items()
        }
        new_rows = []
        for row in rows:
            word, number, values = row
            fresh = {name: v for name, v in values.items() if (word, name, v) not in stated}
            if fresh:
                new_rows.append(row if fresh == values else Row(word, number, fresh))
        if new_rows:
            file, words = self.add(new_rows, seen), sorted({row.word for row in new_rows})
            self.notes.append(
                f"{file}: records what another program did to {counted(len(words), 'word')} "
                f"in the database: {some_of(words)}."
            )
        return bool(new_rows)

    def put_first(self, name: str, rows: Iterable[Row]) -> None:
        """Writes a change file with no number in its name, which is older than all the others."""
        self._put(name, format_change(rows, after=()))

    def drop_changes(self) -> None:
        for name in self._change_names():
            del self._files[name]
            self.unsaved[self._path(name)] = None

    def _put(self, name: str, data: bytes) -> Path:
        if len(data) > MAX_TEXT_BYTES:
            raise FileError(self._path(name), f"would pass the limit of {MAX_TEXT_BYTES:,} bytes.")
        self._files[name] = self.unsaved[self._path(name)] = data
        return self._path(name)

    def _change_names(self) -> list[str]:
        names = [name for name in self._files if name != LIST_NAME]
        return sorted(names, key=lambda name: name[0].isdigit())

    def _path(self, name: str) -> Path:
        return self.folder / name


def replay(base: WordList, changes: Sequence[ChangeFile]) -> tuple[WordList, list[Disagreement]]:
    """Applies the changes. A disputed field gets one of its values, so an edit can settle it."""
    if not changes:
        return base, []
    claims: dict[tuple[str, int], list[_Claim]] = defaultdict(list)
    words, disagreements = base.copy(), []
    # Most words are named once, and an import may name a million, so those keep no claims.
    named = Counter(row.word.strip() for change in changes for row in change.rows)
    repeated = {word for word, count in named.items() if count > 1}
    del named
    for change, row in _with_settled_ids(base, changes, repeated):
        if row.word.strip() in repeated:
            claims[row.word, row.id].append((change, row.values))
        else:
            _apply(words, row)
    for (word, number), made in claims.items():
        values = made[0][1]
        if len(made) > 1:
            values, disputed = {}, []
            for name in {name for _, stated in made for name in stated}:
                latest = _latest(made, name)
                values[name] = _chosen(name, {value for _, value in latest})
                if not _is_flag(name) and any(value != values[name] for _, value in latest):
                    disputed.append(Disagreement(word, number, name, latest))
            # A removed word has no family to disagree about.
            if values.get("score") != REMOVED:
                disagreements += disputed
        _apply(words, Row(word, number, values))
    return words, sorted(disagreements)


def _with_settled_ids(
    base: WordList, changes: Iterable[ChangeFile], repeated: Collection[str]
) -> Iterator[tuple[ChangeFile, Row]]:
    """A word keeps its first id, and an id its first word, whatever a later row says."""
    owners, ids = base.words_by_id(), base.ids_by_word()
    for change in changes:
        added: dict[str, list[int]] = {}
        for row in change.rows:
            if row.id == NO_ID or owners.get(row.id) == row.word:
                yield change, row
            elif owners.get(row.id) == row.word.strip():  # typed by hand, with a stray space
                yield change, row._replace(word=row.word.strip())
            elif row.word in ids:
                # Another branch may have adopted the word meanwhile: a new score still counts.
                values = {"adopted": NO} | row.values if "score" in row.values else row.values
                yield from ((change, Row(row.word, number, values)) for number in ids[row.word])
            else:
                number = new_id(row.word, owners) if row.id in owners else row.id
                owners[number] = row.word
                if row.word.strip() in repeated:
                    added.setdefault(row.word, []).append(number)
                yield change, row._replace(id=number)
        ids |= added


def _latest(claims: list[_Claim], name: str) -> list[tuple[str, str]]:
    """The files that set the field and that no such file comes after, with their values."""
    setters = [(change, values[name]) for change, values in claims if name in values]
    overruled = frozenset().union(*(change.after for change, _ in setters))
    named = [(change.name, value) for change, value in setters]
    return [pair for pair in named if pair[0] not in overruled] or named


def _is_flag(name: str) -> bool:
    return name in ("adopted", "approved") or name.startswith(TAG)


def _chosen(name: str, values: set[str]) -> str:
    """A flag needs no settling: if either side edited, approved or tagged the word, that stands."""
    if len(values) > 1 and _is_flag(name):
        return NO if name == "adopted" else YES
    return min(values)  # Of scores this is the lowest, and a number comes before "removed".


def _apply(words: WordList, row: Row) -> None:
    word, number, values = row
    if number == NO_ID:
        for name, text in values.items():
            texts = words.credits if name == CREDIT else words.meanings
            texts.pop(word, None)
            if text:
                texts[word] = text
        return
    entry = words.entries.get(number)
    if values.get("score") == REMOVED or not (entry or "score" in values):
        words.retire(number, word)
    else:
        words.put(with_values(entry or Entry(number, word, BONUS_ONLY, word), values))

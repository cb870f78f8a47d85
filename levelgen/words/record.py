"""A language's text files, which are the record that git keeps: its list and its change files."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path

from levelgen.support.errors import FileError
from levelgen.support.package import edits_folder
from levelgen.support.text_files import file_hash, read_bytes
from levelgen.words.base_list import BaseList, format_base, parse_base, read_origin
from levelgen.words.change_file import ChangeFile, Row, format_change, parse_change
from levelgen.words.edits_file import is_whole_list, parse_edits
from levelgen.words.lines import MAX_TEXT_BYTES
from levelgen.words.replay import Disagreement, replay
from levelgen.words.word_list import WordList

LIST_NAME = "list.tsv"
MAX_WORDS_SOUGHT = 100  # a larger change simply comes after every file


def recorded_languages(database: Path) -> list[str]:
    """Those with a list, or with an edits file of format 1."""
    folder = edits_folder(database)
    listed = {path.parent.name for path in folder.glob(f"[!.]*/{LIST_NAME}")}
    return sorted(listed | {path.stem for path in folder.glob("[!.]*.tsv")})


class Record:
    """Changes are made in memory, and `unsaved` has the files to write, or None to delete."""

    def __init__(self, database: Path, code: str) -> None:
        self.folder = edits_folder(database) / code
        self.first_edits = f"{code}.tsv"  # the edits file of format 1, beside the folder
        self.unsaved: dict[Path, bytes | None] = {}
        first = [self.first_edits] if self._path(self.first_edits).exists() else []
        names = sorted(path.name for path in self.folder.glob("[!.]*.tsv"))
        if names and LIST_NAME not in names:
            raise FileError(self._path(LIST_NAME), "is missing. Restore it from version control.")
        self._files = {n: read_bytes(self._path(n), MAX_TEXT_BYTES) for n in [*first, *names]}
        self._base: BaseList | None = None
        self._changes: dict[str, ChangeFile] = {}

    @property
    def has_list(self) -> bool:
        return LIST_NAME in self._files

    @property
    def has_changes(self) -> bool:
        return bool(self._change_names())

    @property
    def first_edits_are_whole(self) -> bool:
        return is_whole_list(self._files.get(self.first_edits, b""))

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
                parse = parse_edits if name == self.first_edits else parse_change
                self._changes[name] = parse(self._path(name), self._files[name])
        return [self._changes[name] for name in names]

    def replayed(self) -> tuple[WordList, list[Disagreement]]:
        return replay(self.base().words, self.changes())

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
        """Whoever made these changes had `seen` those files, or else all of them."""
        rows = list(rows)
        about = self.files_about({row.word for row in rows})
        data = format_change(rows, [name for name in about if seen is None or name in seen])
        numbers = (re.match(r"\d{1,9}(?=-)", name) for name in self._files)
        number = max((int(found[0]) for found in numbers if found), default=0) + 1
        # The hash keeps two branches from giving one name to different files.
        return self._put(f"{number:05}-{file_hash(data)[:10]}.tsv", data)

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
        return [name for name in self._files if name != LIST_NAME]

    def _path(self, name: str) -> Path:
        return self.folder.with_name(name) if name == self.first_edits else self.folder / name

"""One language's folder as a game would load it. It trusts nothing about who wrote it."""

import json
import re
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any

from levelgen.errors import LevelgenError
from levelgen.export.guess_files import ANSWERS_FILE, DAILY_FILE, GUESS_FORMAT
from levelgen.export.level_file import MAX_LEVEL_BYTES, decode_level
from levelgen.export.word_lists import FILTER_FILE, WORDS_FILE
from levelgen.level import MAX_LEVELS, Level
from levelgen.text_files import MEGABYTE, decode, read_bytes
from levelgen.toml_files import refuse_newer

MAX_LIST_BYTES = 64 * MEGABYTE
_LEVEL_NAME = re.compile(r"0|[1-9][0-9]*")


def is_language_folder(folder: Path) -> bool:
    return (folder / "levels").is_dir() or (folder / WORDS_FILE).is_file()


def language_folders(folder: Path) -> list[Path]:
    """The language folders of a pack's root or its data folder, or the folder itself."""
    if is_language_folder(folder):
        return [folder]
    parent = folder / "data" if (folder / "data").is_dir() else folder
    children = sorted(parent.iterdir()) if parent.is_dir() else []
    return [c for c in children if not c.name.startswith(".") and is_language_folder(c)]


@dataclass(frozen=True)
class Pack:
    """Each part is read on first use, and is a LevelgenError if it cannot be.

    Levels go by the players' numbers, so level n is the file n - 1.
    """

    folder: Path

    @classmethod
    def built(cls, folder: Path) -> "Pack":
        """A pack that `levelgen build` should have left in `folder`."""
        if not is_language_folder(folder):
            raise LevelgenError(
                f"{folder}: there is no pack here. Run `levelgen build --lang {folder.name}`."
            )
        return cls(folder)

    @cached_property
    def listed(self) -> list[tuple[int, str]]:
        """The ids and words of words.txt, in its order."""
        text = self._line(WORDS_FILE).removesuffix(":")
        fields = text.split(":") if text else []
        for at in range(0, len(fields), 2):
            if not re.fullmatch(r"-?[0-9]{1,10}", fields[at]) or not "".join(
                fields[at + 1 : at + 2]
            ):
                pair = ":".join(fields[at : at + 2])[:40]
                raise LevelgenError(
                    f"{self.folder / WORDS_FILE}: entry {at // 2 + 1}: {pair!r} is not id:WORD."
                )
        return list(zip(map(int, fields[::2]), fields[1::2], strict=True))

    @cached_property
    def spellings(self) -> dict[int, str]:
        return dict(self.listed)

    @cached_property
    def filtered(self) -> dict[str, None]:
        """The words of vulgar.txt, as an ordered set."""
        return dict.fromkeys(filter(None, self._line(FILTER_FILE).split(",")))

    @cached_property
    def numbers(self) -> list[int]:
        """The levels that have a file."""
        folder = self.folder / "levels"
        if not folder.is_dir():
            raise LevelgenError(f"{folder}: is missing, so there are no levels.")
        numbers = sorted(int(p.name) + 1 for p in folder.iterdir() if _LEVEL_NAME.fullmatch(p.name))
        if len(numbers) > MAX_LEVELS:
            raise LevelgenError(f"{folder}: has more than the limit of {MAX_LEVELS:,} levels.")
        return numbers

    def level_path(self, number: int) -> Path:
        return self.folder / "levels" / str(number - 1)

    def level_data(self, number: int) -> bytes:
        return read_bytes(self.level_path(number), MAX_LEVEL_BYTES)

    def level(self, number: int) -> Level:
        """The level as its file states it, valid or not."""
        return self.level_and_data(number)[0]

    def level_and_data(self, number: int) -> tuple[Level, bytes]:
        if not self.level_path(number).exists():
            raise LevelgenError(
                f"{self.folder}: has no level {number}. It has {len(self.numbers):,} levels."
            )
        data, spellings = self.level_data(number), self.spellings
        try:
            return decode_level(data, spellings), data
        except LevelgenError as error:
            raise LevelgenError(f"{self.level_path(number)}: level {number}: {error}.") from error

    @cached_property
    def levels(self) -> dict[int, Level]:
        return {number: self.level(number) for number in self.numbers}

    @cached_property
    def answers(self) -> list[str]:
        """The guessing game's answers; none if the pack has no such game."""
        return self._guess_file(ANSWERS_FILE, "answers")[1]

    @cached_property
    def days(self) -> dict[date, str]:
        """The daily words; none if the pack has no guessing game."""
        fields, words = self._guess_file(DAILY_FILE, "days")
        try:
            start = date.fromisoformat(fields["start"]) if words else date.min
            return {start + timedelta(at): word for at, word in enumerate(words)}
        except (KeyError, TypeError, ValueError, OverflowError) as error:
            raise LevelgenError(f'{self.folder / DAILY_FILE}: "start" is not a date.') from error

    def _line(self, name: str) -> str:
        """The text as it is spelled, without what an editor may have put round it."""
        path = self.folder / name
        data = read_bytes(path, MAX_LIST_BYTES)
        try:
            return data.decode("utf-8-sig").strip()
        except UnicodeDecodeError:
            return decode(data, str(path)).strip()

    def _guess_file(self, name: str, key: str) -> tuple[dict[str, Any], list[str]]:
        path = self.folder / name
        if not path.exists():
            return {}, []
        try:
            fields = json.loads(self._line(name))
        except (ValueError, RecursionError) as error:
            raise LevelgenError(f"{path}: is not JSON ({error}).") from error
        fields = fields if isinstance(fields, dict) else {}
        refuse_newer(path, fields.get("format"), GUESS_FORMAT)
        words = fields.get(key)
        if not words or not isinstance(words, list) or not all(isinstance(w, str) for w in words):
            raise LevelgenError(f'{path}: "{key}" is not a list of words.')
        return fields, words

"""A pack as the folder that games load. The reader trusts nothing about who wrote it."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any

from levelgen.export.guess_files import guess_files, read_answers, read_days
from levelgen.export.level_file import (
    LEVELS_FOLDER,
    MAX_LEVEL_BYTES,
    decode_level,
    level_file,
    level_name,
)
from levelgen.export.meaning_files import meanings_files, read_meanings
from levelgen.export.word_files import (
    MAX_LIST_BYTES,
    WORDS_FILE,
    read_filtered,
    read_listed,
    word_list_files,
)
from levelgen.model.language import Language
from levelgen.model.level import Level
from levelgen.model.lexicon import BONUS_ONLY, Entry, Lexicon
from levelgen.model.limits import DEFAULT_LIMIT, LARGEST_LIMIT, MAX_LEVELS, BoardLimit
from levelgen.model.pack import (
    NAMED_PACKS,
    Chapter,
    GuessGame,
    Listing,
    Pack,
    Picture,
    Scene,
    pack_option,
)
from levelgen.support.errors import FileError, LevelgenError
from levelgen.support.owned_folder import MANIFEST, read_manifest
from levelgen.support.text_files import read_bytes

CREDITS_FILE = "credits.txt"
CHAPTERS_FOLDER = "chapters"
_LEVEL_NAME = re.compile(r"0|[1-9][0-9]*")


def pack_files(pack: Pack) -> dict[str, bytes]:
    """Every file of the folder but its manifest, by name."""
    files = word_list_files(pack.lexicon)
    credits = pack.credits
    if pack.meanings.senses and pack.meanings.credit:
        credits = f"{credits}\nMeanings: {pack.meanings.credit}\n".lstrip("\n")
    if credits:
        files[CREDITS_FILE] = credits.encode()
    files |= picture_files(pack)
    if pack.guess:
        files |= guess_files(*pack.guess)
    for number, level in pack.levels.items():
        exact = pack.exact_files.get(number)
        files[level_name(number)] = level_file(level, pack.lexicon).data if exact is None else exact
    return files | meanings_files(pack.meanings, pack.lexicon)


def pack_facts(pack: Pack) -> dict[str, Any]:
    """What the manifest tells a game about the pack."""
    language, alphabet = pack.language, pack.language.alphabet
    return {
        "language": language.code,
        "name": language.name,
        "levels": len(pack.levels),
        "words": sum(entry.is_listed for entry in pack.lexicon.entries),
        "filtered": len(pack.lexicon.filtered),
        "alphabet": {"upper": alphabet.upper, "lower": alphabet.lower, "fold": alphabet.fold},
        "keyboard": language.keyboard,
        "dictionary": language.dictionary,
        "max_board": pack.limit,
        "chapters": chapter_facts(pack),
        **_named_facts(pack),
    }


def picture_files(pack: Pack) -> dict[str, bytes]:
    pictures = [pack.background, *(scene.picture for scene in pack.scenes.values())]
    return {picture.name: picture.data for picture in pictures if picture}


def chapter_facts(pack: Pack, *, with_pictures: bool = True) -> list[dict[str, Any]]:
    listed = []
    for chapter in pack.chapters:
        facts = chapter._asdict()
        picture, line = pack.scenes.get(chapter.first, (None, None))
        if picture and with_pictures:
            facts["picture"] = picture.name
        if line:
            facts["line"] = line
        listed.append(facts)
    return listed


def _named_facts(pack: Pack) -> dict[str, Any]:
    if pack.listing is None:
        return {}
    facts = {"pack": pack.name, **listing_facts(pack)}
    if pack.background:
        facts["background"] = pack.background.name
    return facts


def listing_facts(pack: Pack) -> dict[str, Any]:
    """A named pack's kind, title, dates and so on. What the pack does not set is left out."""
    facts: dict[str, Any] = {}
    if pack.listing:
        for key, value in vars(pack.listing).items():
            if value is not None:
                facts[key] = str(value) if isinstance(value, date) else value
    if pack.theme:
        facts["theme"] = sorted(pack.theme)
    return facts


def is_pack_folder(folder: Path) -> bool:
    return (folder / LEVELS_FOLDER).is_dir() or (folder / WORDS_FILE).is_file()


def pack_folders(folder: Path) -> list[Path]:
    """The packs of an output folder or of its data folder, or else the folder itself."""
    if is_pack_folder(folder):
        return [folder]
    parents = [folder / "data" if (folder / "data").is_dir() else folder, folder / NAMED_PACKS]
    children = [c for parent in parents if parent.is_dir() for c in sorted(parent.iterdir())]
    return [c for c in children if not c.name.startswith(".") and is_pack_folder(c)]


@dataclass(frozen=True)
class PackFolder:
    """Each part is read on first use, and raises LevelgenError if it cannot be."""

    folder: Path

    @classmethod
    def built(cls, folder: Path) -> "PackFolder":
        """Opens the pack that `levelgen build` left in `folder`, or says how to build it."""
        if not is_pack_folder(folder):
            option = cls(folder).option
            raise LevelgenError(f"{folder}: there is no pack here. Run `levelgen build {option}`.")
        return cls(folder)

    @property
    def option(self) -> str:
        return pack_option(self.folder.name, is_named=self.folder.parent.name == NAMED_PACKS)

    @cached_property
    def manifest(self) -> dict[str, Any]:
        """Another generator's folder has no manifest, so this is empty."""
        return read_manifest(self.folder) or {}

    @cached_property
    def limit(self) -> BoardLimit:
        match self.manifest.get("max_board"):
            case [int(width), int(height)]:
                return BoardLimit(width, height).within(LARGEST_LIMIT)
        return DEFAULT_LIMIT

    @cached_property
    def chapters(self) -> list[Chapter]:
        try:
            listed = self.manifest.get("chapters", ())
            return [Chapter(str(c["name"]), int(c["first"]), int(c["last"])) for c in listed]
        except (KeyError, TypeError, ValueError) as error:
            raise FileError(
                self.folder / MANIFEST, '"chapters" is damaged. Build the pack again.'
            ) from error

    @cached_property
    def listed(self) -> list[tuple[int, str]]:
        return read_listed(self.folder)

    @cached_property
    def spellings(self) -> dict[int, str]:
        return dict(self.listed)

    @cached_property
    def filtered(self) -> dict[str, None]:
        return read_filtered(self.folder)

    @cached_property
    def answers(self) -> list[str]:
        return read_answers(self.folder)

    @cached_property
    def days(self) -> dict[date, str]:
        return read_days(self.folder)

    @cached_property
    def numbers(self) -> list[int]:
        """The levels that have a file."""
        folder = self.folder / LEVELS_FOLDER
        if not folder.is_dir():
            raise FileError(folder, "is missing, so there are no levels.")
        names = os.listdir(folder)  # noqa: PTH208
        numbers = sorted(int(name) + 1 for name in names if _LEVEL_NAME.fullmatch(name))
        if len(numbers) > MAX_LEVELS:
            raise FileError(folder, f"has more than the limit of {MAX_LEVELS:,} levels.")
        return numbers

    def level_path(self, number: int) -> Path:
        return self.folder / level_name(number)

    def level_data(self, number: int) -> bytes:
        return read_bytes(f"{self.folder}/{level_name(number)}", MAX_LEVEL_BYTES)

    def level(self, number: int) -> Level:
        """The level as its file states it, valid or not."""
        return self.level_and_data(number)[0]

    def level_and_data(self, number: int) -> tuple[Level, bytes]:
        try:
            data = self.level_data(number)
        except FileError as error:
            if self.level_path(number).exists():
                raise
            cause = f"has no level {number}. It has {len(self.numbers):,} levels."
            raise FileError(self.folder, cause) from error
        spellings = self.spellings
        try:
            return decode_level(data, spellings), data
        except LevelgenError as error:
            raise FileError(self.level_path(number), f"{error}.", f"level {number}") from error

    @cached_property
    def levels(self) -> dict[int, Level]:
        return {number: self.level(number) for number in self.numbers}

    def load(
        self, name: str, language: Language, scored: Lexicon, numbers: Iterable[int] | None = None
    ) -> Pack:
        """Loads the pack, or only these levels. The words take their scores from `scored`."""
        entries = [
            Entry(number, word, max(scored.score(word) or 0, BONUS_ONLY), scored.family(word))
            for number, word in self.listed
            if word not in self.filtered
        ]
        return Pack(
            name,
            language,
            Lexicon(entries),
            self.levels if numbers is None else {n: self.level(n) for n in numbers},
            self.chapters,
            self.limit,
            GuessGame(self.answers, self.days) if self.days else None,
        )

    def completed(self, pack: Pack) -> Pack:
        """Adds what `load` leaves out: the meanings, the credits, the pictures and the listing."""
        if not self.manifest:
            return pack
        files = self.manifest["files"]
        credits = self._own_file(CREDITS_FILE).decode() if CREDITS_FILE in files else ""
        scenes = {
            chapter["first"]: Scene(self._picture(chapter.get("picture")), chapter.get("line"))
            for chapter in self.manifest.get("chapters", ())
        }
        return replace(
            pack,
            meanings=read_meanings(self.folder),
            credits=credits,
            listing=self._listing(),
            theme=frozenset(self.manifest.get("theme", ())),
            background=self._picture(self.manifest.get("background")),
            scenes=scenes,
        )

    def _picture(self, name: str | None) -> Picture | None:
        return Picture(name, self._own_file(name)) if name else None

    def _own_file(self, name: str) -> bytes:
        is_inside = name.removeprefix(f"{CHAPTERS_FOLDER}/") == Path(name).name
        if not is_inside or name not in self.manifest["files"]:
            raise FileError(self.folder / MANIFEST, f"lacks {name}. Build the pack again.")
        return read_bytes(self.folder / name, MAX_LIST_BYTES)

    def _listing(self) -> Listing | None:
        if "kind" not in self.manifest:
            return None
        stated = {key.name: self.manifest.get(key.name) for key in fields(Listing)}
        dates = {key: date.fromisoformat(day) for key in ("start", "end") if (day := stated[key])}
        values: dict[str, Any] = stated | dates
        return Listing(**values)

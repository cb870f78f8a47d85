"""The two sides of a diff: a language as a pack or a released file has it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import NamedTuple

from levelgen.definitions.workspace import LANGUAGE_CODE, PACK_NAME
from levelgen.export.level_file import decode_level, word_ids
from levelgen.export.owned_folder import read_manifest
from levelgen.export.pack_folder import PackFolder, is_pack_folder, pack_folders
from levelgen.export.released_file import read_released
from levelgen.model.level import Level
from levelgen.model.listing import NAMED_PACKS
from levelgen.support.errors import LevelgenError


@dataclass(frozen=True)
class Snapshot:
    """Without `has_lists` it is a released file, which knows only the words on its boards."""

    files: Mapping[int, bytes]
    spellings: Mapping[int, str]
    filtered: frozenset[str]
    answers: frozenset[str]
    days: Mapping[date, str]
    has_lists: bool

    def level(self, number: int) -> Level | None:
        """None if a game could not load it."""
        try:
            return decode_level(self.files[number], self.spellings)
        except LevelgenError:
            return None


class Pairing(NamedTuple):
    """Where a language is on each side. None where a side lacks it."""

    language: str
    old: Path | None
    new: Path | None


def read_snapshot(path: Path | None) -> Snapshot:
    nothing: frozenset[str] = frozenset()
    if path is None:
        return Snapshot({}, {}, nothing, nothing, {}, has_lists=True)
    if path.is_dir():
        pack = PackFolder(path)
        files = {number: pack.level_data(number) for number in pack.numbers}
        filtered, answers = frozenset(pack.filtered), frozenset(pack.answers)
        return Snapshot(files, pack.spellings, filtered, answers, pack.days, has_lists=True)
    released = read_released(path)
    spellings: dict[int, str] = {}
    for level, data, _ in released.levels:
        spellings.update(zip(word_ids(data), level.board.words, strict=True))
    files = {number: file.data for number, file in enumerate(released.levels, 1)}
    return Snapshot(files, spellings, nothing, nothing, released.days, has_lists=False)


def pair_languages(old: Path, new: Path) -> list[Pairing]:
    """Every language of two roots, or only the one that either path names."""
    before, after = _languages_at(old), _languages_at(new)
    named = [path for path in (new, old) if _is_one_language(path)]
    # Another generator's folder may be a copy under any name.
    stated = [path for path in named if _stated_language(path)]
    if len(named) == 2:
        if len(stated) == 2 and before.keys() != after.keys() and not _is_variant(new, min(before)):
            raise LevelgenError(
                f"{old} is the language '{min(before)}' and {new} is '{min(after)}'. "
                "Compare a language with itself."
            )
        return [Pairing(_language_of([*stated, new][0]), old, new)]
    if named and not stated and not before.keys() & after.keys():
        raise LevelgenError(
            f"{named[0]}: does not say which language it is. "
            "Name one language's folder on both sides."
        )
    languages = [_language_of(named[0])] if named else sorted(before | after)
    return [Pairing(code, before.get(code), after.get(code)) for code in languages]


def _languages_at(path: Path) -> dict[str, Path]:
    if not path.exists():
        raise LevelgenError(f"{path}: does not exist.")
    if not path.is_dir() and path.suffix != ".txt":
        raise LevelgenError(f"{path}: is not a pack's folder or a released file (<lang>.txt).")
    if _is_one_language(path):
        return {_language_of(path): path}
    found = {folder.name: folder for folder in pack_folders(path)} or {
        file.stem: file
        for folder, names in ((path, LANGUAGE_CODE), (path / NAMED_PACKS, PACK_NAME))
        for file in folder.glob("*.txt")
        if names.fullmatch(file.stem)
    }
    if not found:
        raise LevelgenError(
            f"{path}: there is no pack here, and no released file: "
            "no data/<lang>/levels, levels or <lang>.txt."
        )
    return found


def _is_variant(path: Path, base: str) -> bool:
    return path.is_dir() and (read_manifest(path) or {}).get("base") == base


def _is_one_language(path: Path) -> bool:
    return not path.is_dir() or is_pack_folder(path)


def _stated_language(path: Path) -> str | None:
    """A named pack goes by its name, as a language's own pack goes by the language's code."""
    manifest = (read_manifest(path) or {}) if path.is_dir() else {"pack": path.stem}
    stated = manifest.get("pack", manifest.get("language"))
    return stated if isinstance(stated, str) else None


def _language_of(path: Path) -> str:
    return _stated_language(path) or path.resolve().name

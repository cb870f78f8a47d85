"""Reads a language's words, up to date with their text files."""

import json
import sqlite3
from pathlib import Path

from levelgen.model.language import Language
from levelgen.model.lexicon import Lexicon
from levelgen.support.errors import LevelgenError
from levelgen.support.progress import SILENT, Progress
from levelgen.support.text_files import file_hash
from levelgen.words.store.migration import languages_with_text
from levelgen.words.store.record import Record
from levelgen.words.store.shipped import (
    is_shipped_database,
    shipped_edition,
    shipped_languages,
    shipped_list,
)
from levelgen.words.store.sync import Store, check_spellings, save, turn
from levelgen.words.store.tables import dump_tables, languages_in, last_sync
from levelgen.words.word_list import WordList


def read_lexicon(path: Path, language: Language, progress: Progress = SILENT) -> Lexicon:
    return Lexicon(read_language(path, language, progress).entries.values())


def read_language(path: Path, language: Language, progress: Progress = SILENT) -> WordList:
    """As `read_words`, but there must be some, and in the language's alphabet."""
    words = _read(path, language.code, progress, language)
    if words is None:
        code = language.code
        advice = f"Add them with `levelgen words import --lang {code} FILE`"
        if code in shipped_languages():
            advice += f", or take the shipped ones with `levelgen language add {code}`"
        raise LevelgenError(f"{path}: has no words for the language '{code}'. {advice}.")
    return words


def read_words(path: Path, code: str, progress: Progress = SILENT) -> WordList:
    """Callers share the result, so they must copy it before they change it."""
    return _read(path, code, progress) or WordList()


def words_digest(path: Path, code: str, progress: Progress = SILENT) -> str:
    """A hash that changes whenever the language's words do. It is far quicker than reading them."""
    for is_last_try in (False, True):
        with turn(path, progress) as database:
            state = dump_tables(database, path, code), Record(path, code).hashes()
            if is_last_try or not state[1] or last_sync(database, code) == state:
                break
        read_words(path, code, progress)  # This brings the tables up to date with the text.
    edition = state[0].edition
    if is_shipped_database(path) and not state[0].words:
        edition = shipped_edition(code) or edition
    return edition + file_hash(json.dumps(state[1], sort_keys=True).encode())


def read_meanings(path: Path, code: str) -> dict[str, str]:
    """The designers' own meanings, by word."""
    return dict(read_words(path, code).meanings)


def start_text_files(path: Path, progress: Progress = SILENT) -> None:
    """Writes the text files of a database that has none yet."""
    with turn(path, progress, write=True) as database:
        for code in languages_in(database)[:1]:
            save(Store(database, path, code, with_text=True), progress)


def has_language(path: Path, code: str, progress: Progress = SILENT) -> bool:
    """Whether the database, or its text files, have or have had words of the language."""
    with turn(path, progress) as database:
        return Store(database, path, code, with_text=bool(languages_with_text(path))).exists


def add_shipped_list(path: Path, code: str, progress: Progress = SILENT) -> None:
    """Gives the database the installed words of a language, unless it has words of its own."""
    with turn(path, progress, write=True) as database:
        store = Store(database, path, code, with_text=True)
        if not store.exists and (shipped := shipped_list(code)):
            store.record.put_base(shipped)
            store.replay()
            save(store, progress)


def _read(
    path: Path, code: str, progress: Progress, language: Language | None = None
) -> WordList | None:
    with turn(path, progress) as database:
        has_text = bool(languages_with_text(path))
        store = Store(database, path, code, with_text=has_text)
        if not store.exists:
            further = shipped_list(code) if is_shipped_database(path) else None
            return further.words if further else None
        if language:
            check_spellings(store, language)
        if store.disagreements:
            raise LevelgenError(store.disagreement_text())
        try:
            if has_text:
                save(store, progress)
        except (sqlite3.Error, LevelgenError) as error:
            # The words are right as they are, and a later command tries again.
            database.rollback()
            progress.note(
                f"{path}: was not brought up to date ({error}). The text files were used."
            )
        return store.words

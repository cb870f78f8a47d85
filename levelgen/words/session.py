"""One command's turn at a language's words: taking the lock, and saving all or nothing."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from levelgen.model.language import Language
from levelgen.model.lexicon import BANNED
from levelgen.model.limits import MAX_WORD_LENGTH, MIN_WORD_LENGTH
from levelgen.support.errors import LevelgenError
from levelgen.support.locks import locked
from levelgen.support.package import edits_folder
from levelgen.support.progress import Progress
from levelgen.support.text_files import clear_drafts, read_bytes
from levelgen.support.together import finish_writing, write_together
from levelgen.words.connection import explain, opened
from levelgen.words.lines import MAX_TEXT_BYTES
from levelgen.words.record import recorded_languages
from levelgen.words.shipped import is_shipped_database
from levelgen.words.store import Store
from levelgen.words.tables import MAX_WORDS, languages_in, table_names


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

"""One language's words, as `Project.words` offers them."""

from contextlib import AbstractContextManager
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from levelgen.definitions import Definition
from levelgen.definitions.workspace import Workspace
from levelgen.model.lexicon import BANNED, HARDEST, Entry, Lexicon
from levelgen.project.word_results import Ban, Import, Uses, WordEdit
from levelgen.support.errors import LevelgenError
from levelgen.support.progress import Progress
from levelgen.support.text_files import MEGABYTE, read_text

if TYPE_CHECKING:
    from levelgen.words.editor import Editor

MAX_FIND_LETTERS = 40  # more than that spell most of the list
MAX_CREDIT_BYTES = MEGABYTE // 10


class Words:
    """Words may be typed in any letter case. Each edit is all or nothing."""

    def __init__(self, workspace: Workspace, definition: Definition, progress: Progress) -> None:
        self._workspace, self._definition, self._progress = workspace, definition, progress
        self._language = definition.language

    def find(self, letters: str) -> list[Entry]:
        """The words that these letters spell, longest first."""
        from levelgen.words.search import spelled_by

        dial = self._language.alphabet.letters("".join(letters.split()))
        if not 0 < len(dial) <= MAX_FIND_LETTERS:
            raise LevelgenError(f"There are {len(dial):,} letters. Give 1 to {MAX_FIND_LETTERS}.")
        return spelled_by(self._lexicon(), dial)

    def where(self, word: str) -> Uses:
        """The levels and days that use the word: in the built pack, or else the released file."""
        from levelgen.project.word_uses import uses_of

        return uses_of(self._workspace, self._definition, word)

    def set(self, word: str, score: int, *, family: str | None = None) -> WordEdit:
        """Adds or rescores a word. `family` is any member of the family that it joins."""
        _check_score(score)
        with self._editing() as editor:
            for spelling in editor.spellings(word):
                kin = None if family is None else editor.family_named(family, spelling)
                editor.put(spelling, score, kin)
            return self._outcome(editor)

    def ban(self, *words: str, family: bool = False) -> Ban:
        """With `family`, their inflections and families are banned too."""
        from levelgen.words.search import look_alikes, relatives

        with self._editing() as editor:
            kin = {word: relatives(editor.lexicon, word) for word in _spellings(editor, words)}
            for word in [*kin, *(relative for named in kin for relative in kin[named] if family)]:
                editor.put(word, BANNED)
            after = editor.current()
            return Ban(
                **vars(self._outcome(editor)),
                relatives={w: [r for r in kin[w] if r not in after.filtered] for w in kin},
                look_alikes={w: look_alikes(after, w, editor.edits.entries) for w in kin},
            )

    def remove(self, *words: str) -> WordEdit:
        """Drops what is not a word, and retires its id."""
        with self._editing() as editor:
            named = _spellings(editor, words)
            if missing := [word for word in named if word not in editor.lexicon.by_word]:
                raise LevelgenError(f"{', '.join(missing)}: not in the list. Nothing was removed.")
            for word in named:
                editor.remove(word)
            return self._outcome(editor)

    def import_file(
        self,
        file: str | PathLike[str],
        *,
        dry_run: bool = False,
        score: int | None = None,
        frequency: Literal["zipf", "per-million", "counts"] | None = None,
        corpus_size: int | None = None,
        rescore: bool = False,
        skip_unplayable: bool = False,
        sheet: str | None = None,
        credit: str | PathLike[str] | None = None,
        meaning_credit: str | None = None,
    ) -> Import:
        """As `levelgen words import`, with its options as keywords."""
        from levelgen.words.importer import ImportOptions, import_table
        from levelgen.words.word_table import read_table

        if score is not None:
            _check_score(score)
        language, has_frequencies = self._language, bool(frequency or corpus_size)
        with self._editing(dry_run=dry_run) as editor:
            table = read_table(
                Path(file),
                language.code,
                language.code_page,
                sheet,
                has_frequencies=has_frequencies,
            )
            released = table.is_database and self._is_released()
            options = ImportOptions(
                score, frequency, corpus_size, rescore, skip_unplayable, released
            )
            read = import_table(editor, table, options)
            if credit:
                text = read_text(Path(credit), MAX_CREDIT_BYTES, language.code_page)
                editor.put_credit(f"words_{language.code}/{Path(credit).name}", text)
            if meaning_credit is not None:
                editor.put_credit(f"meanings_{language.code}", " ".join(meaning_credit.split()))
            return Import(
                **vars(self._outcome(editor)),
                words_read=read.words,
                meanings=read.meanings,
                notes=read.notes,
            )

    def as_csv(self) -> str:
        """What `levelgen words export` prints."""
        from levelgen.words.database import read_meanings
        from levelgen.words.exporter import words_csv

        return words_csv(self._lexicon(), read_meanings(self._workspace.db, self._language.code))

    def _is_released(self) -> bool:
        packs = [self._language.code, *self._workspace.named_packs(self._language.code)]
        return any(self._workspace.released_file(pack).exists() for pack in packs)

    def _lexicon(self) -> Lexicon:
        from levelgen.words.database import read_lexicon

        return read_lexicon(self._workspace.db, self._language)

    def _editing(self, *, dry_run: bool = False) -> "AbstractContextManager[Editor]":
        from levelgen.words.editor import editing

        return editing(self._workspace.writable_db(), self._language, dry_run=dry_run)

    def _outcome(self, editor: "Editor") -> WordEdit:
        from levelgen.project.word_uses import outcome_of

        return outcome_of(editor, self._workspace, self._definition)


def _check_score(score: int) -> None:
    if type(score) is not int or not BANNED <= score <= HARDEST:
        raise LevelgenError(f"score {score!r}: choose a whole number from {BANNED} to {HARDEST}.")


def _spellings(editor: "Editor", texts: tuple[str, ...]) -> list[str]:
    """Refuses all the bad words at once."""
    spellings, faults = [], []
    for text in texts:
        try:
            spellings += editor.spellings(text)
        except LevelgenError as error:
            faults.append(str(error))
    if faults:
        raise LevelgenError("\n".join(faults))
    return list(dict.fromkeys(spellings))

"""One language's words, as `Project.words` offers them, and where each is in use."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import date
from os import PathLike
from pathlib import Path
from typing import Literal, NamedTuple

from levelgen.definitions import Definition
from levelgen.definitions.named_pack import read_pack_file
from levelgen.definitions.workspace import Workspace
from levelgen.export.pack_folder import PackFolder, is_pack_folder
from levelgen.model.level import Level
from levelgen.model.lexicon import BANNED, HARDEST, Entry, Lexicon
from levelgen.project.shipped_language import refuse_if_lacking
from levelgen.project.word_review import note_if_tracked
from levelgen.release.record import read_released, read_released_with
from levelgen.support.errors import LevelgenError
from levelgen.support.progress import Progress
from levelgen.support.text_files import MEGABYTE, read_text
from levelgen.words.editor import Change, Editor, editing
from levelgen.words.exporter import words_csv
from levelgen.words.importing.importer import ImportOptions, import_table
from levelgen.words.importing.table import read_table
from levelgen.words.search import look_alikes, relatives, spelled_by
from levelgen.words.store.database import read_lexicon, read_meanings
from levelgen.words.word_list import joined_senses, tags_named


class Uses(NamedTuple):
    """Where a word is, among the `searched` levels of the pack or released file `source`."""

    word: str
    source: Path
    searched: int
    levels: dict[int, Level]
    days: list[date]


@dataclass(frozen=True)
class WordEdit:
    """`levels` and `days` are released ones that the next build repairs; `pins` it may refuse.

    `packs` has such levels for each named pack.
    """

    changes: list[Change]
    levels: list[int]
    days: list[date]
    pins: list[str]
    packs: dict[str, list[int]] = field(default_factory=dict, kw_only=True)

    @property
    def lifted_bans(self) -> list[str]:
        return list(dict.fromkeys(change.word for change in self.changes if change.lifts_ban))


@dataclass(frozen=True)
class Ban(WordEdit):
    """For each word that was named, the words that go with it and are still allowed."""

    relatives: dict[str, list[str]]
    look_alikes: dict[str, list[str]]


@dataclass(frozen=True)
class Import(WordEdit):
    """`notes` say how the file was read."""

    words_read: int
    meanings: int
    notes: list[str]


@dataclass(frozen=True)
class Upgrade(WordEdit):
    """`kin_of_banned` are new words that are allowed, though their family's headword is banned."""

    meanings: int
    kin_of_banned: list[str]


def uses_of(workspace: Workspace, definition: Definition, text: str) -> Uses:
    """In the built pack, or else in the released file."""
    name, capitals = definition.pack.name, definition.language.alphabet.capitals
    source = workspace.pack_folder(name)
    if is_pack_folder(source):
        pack = PackFolder(source)
        levels, days = pack.levels, pack.days
    elif (source := workspace.released_file(name)).exists():
        released = read_released(source)
        levels, days = {n: file.level for n, file in enumerate(released.levels, 1)}, released.days
    else:
        raise LevelgenError(
            f"{workspace.pack_folder(name)}: there is no pack here, and no level is "
            f"released. Run `levelgen build {definition.pack.option}`."
        )
    word = capitals(text)
    return Uses(word, source, len(levels), *_holding(levels, days, lambda w: capitals(w) == word))


def outcome_of(editor: Editor, workspace: Workspace, definition: Definition) -> WordEdit:
    """The editor's changes, with the released levels and days and the pins that they affect."""
    changed = {change.before.word for change in editor.changes if change.before}
    after = Lexicon(filter(None, map(editor.current().by_word.get, changed)))
    if not changed:
        return WordEdit(editor.changes, [], [], [])
    found, pins = {}, []
    for each in _packs_of(workspace, definition):
        rules = each.pack
        leaving = set(filter(after.without_tags(rules.tags_off_list).must_leave, changed))
        record = workspace.released_file(rules.name)
        released = read_released_with(record, leaving) if leaving else ({}, {})
        found[rules.name] = _holding(*released, leaving.__contains__)
        pins += [f"{word} for {place}" for place, word in _pinned(each) if word in leaving]
    levels, days = found.pop(definition.language.code)
    packs = {name: list(holding) for name, (holding, _) in found.items() if holding}
    return WordEdit(editor.changes, list(levels), days, pins, packs=packs)


def _packs_of(workspace: Workspace, definition: Definition) -> list[Definition]:
    """All the language's packs. A faulty file must not hold up a ban: the build will name it."""
    code, names = definition.language.code, []
    packs = [workspace.definition(code) if definition.pack.listing else definition]
    with suppress(LevelgenError):
        names = workspace.named_packs()
    for name in names:
        with suppress(LevelgenError):
            if read_pack_file(workspace.pack_file(name))["language"] == code:
                packs.append(workspace.definition(name))
    return packs


def _pinned(definition: Definition) -> Iterator[tuple[str, str]]:
    rules = definition.pack
    of_pack = f" of {rules.name}" if rules.listing else ""
    yield from ((f"level {n}{of_pack}", w) for n, pin in rules.pins.items() for w in pin.words)
    if definition.guess:
        yield from ((str(day), word) for day, word in definition.guess.pins.items())


def _holding(
    levels: Mapping[int, Level], days: Mapping[date, str], is_wanted: Callable[[str], bool]
) -> tuple[dict[int, Level], list[date]]:
    return (
        {n: level for n, level in levels.items() if any(map(is_wanted, level.board.words))},
        sorted(day for day, word in days.items() if is_wanted(word)),
    )


MAX_FIND_LETTERS = 40  # more than that spell most of the list
MAX_CREDIT_BYTES = MEGABYTE // 10


class Words:
    """Words may be typed in any letter case. Each edit is all or nothing."""

    def __init__(self, workspace: Workspace, definition: Definition, progress: Progress) -> None:
        self._workspace, self._definition, self._progress = workspace, definition, progress
        self._language = definition.language

    def find(self, letters: str = "", *, tags: str | Iterable[str] = ()) -> list[Entry]:
        """The words that these letters spell, longest first, that have all of these tags.

        With tags and no letters, it looks through the whole list.
        """

        dial, wanted = self._language.alphabet.letters("".join(letters.split())), tags_named(tags)
        if len(dial) > MAX_FIND_LETTERS or not (dial or wanted):
            raise LevelgenError(f"There are {len(dial):,} letters. Give 1 to {MAX_FIND_LETTERS}.")
        lexicon = self._lexicon()
        found = (
            spelled_by(lexicon, dial) if dial else map(lexicon.by_word.get, sorted(lexicon.by_word))
        )
        return [entry for entry in found if entry and wanted <= entry.tags]

    def where(self, word: str) -> Uses:
        """The levels and days that use the word: in the built pack, or else the released file."""
        return uses_of(self._workspace, self._definition, word)

    def set(
        self,
        word: str,
        score: int | None = None,
        *,
        family: str | None = None,
        second_family: str | None = None,
        tag: str | Iterable[str] = (),
        untag: str | Iterable[str] = (),
        dry_run: bool = False,
    ) -> WordEdit:
        """Adds or changes a word. What is not given stays, and a score also approves the word.

        Any member names a family, and an empty `second_family` takes that away.
        """
        if score is not None:
            _check_score(score)
        added, dropped = tags_named(tag), tags_named(untag)
        with self._editing(dry_run=dry_run) as editor:
            spellings = _listed(editor, (word,)) if score is None else editor.spellings(word)
            for spelling in spellings:
                kin = None if family is None else editor.family_named(family, spelling)
                if score is not None:
                    editor.put(spelling, score, kin, approved=True)
                elif kin:
                    editor.put_family(spelling, kin)
                if second_family is not None:
                    second = second_family and editor.family_named(second_family, spelling)
                    editor.put_second_family(spelling, second)
                if added or dropped:
                    editor.put_tags(spelling, (editor.lexicon.tags(spelling) | added) - dropped)
            return self._outcome(editor)

    def ban(self, *words: str, family: bool = False, dry_run: bool = False) -> Ban:
        """With `family`, their inflections and families are banned too."""

        with self._editing(dry_run=dry_run) as editor:
            kin = {word: relatives(editor.lexicon, word) for word in _spellings(editor, words)}
            for word in [*kin, *(relative for named in kin for relative in kin[named] if family)]:
                editor.put(word, BANNED)
            after = editor.current()
            return Ban(
                **vars(self._outcome(editor)),
                relatives={w: [r for r in kin[w] if after.score(r) != BANNED] for w in kin},
                look_alikes={w: look_alikes(after, w, editor.was_edited) for w in kin},
            )

    def remove(self, *words: str, dry_run: bool = False) -> WordEdit:
        """Drops what is not a word, and retires its id."""
        with self._editing(dry_run=dry_run) as editor:
            for word in _listed(editor, words):
                editor.remove(word)
            return self._outcome(editor)

    def approve(self, *words: str, dry_run: bool = False) -> WordEdit:
        """Says that someone has read these words, and found them fit as they are."""
        with self._editing(dry_run=dry_run) as editor:
            for word in _listed(editor, words):
                editor.put_approved(word)
            return self._outcome(editor)

    def define(self, word: str, meaning: str) -> None:
        """Sets the word's own meaning, with `|` between senses.

        `-` shows no meaning, and an empty text goes back to the shipped one.
        """

        text = joined_senses(unicodedata.normalize("NFC", meaning))
        with self._editing() as editor:
            editor.put_meanings(dict.fromkeys(_listed(editor, (word,)), text))

    def upgrade(self, *, dry_run: bool = False) -> Upgrade:
        """Takes the installed levelgen's list under the team's own edits. No id changes."""
        with self._editing(dry_run=dry_run) as editor:
            meanings, after = editor.upgrade(), editor.current()
            added = (
                change.after for change in editor.changes if change.after and not change.before
            )
            kin = [e.word for e in added if e.score != BANNED and e.family in after.filtered]
            return Upgrade(**vars(self._outcome(editor)), meanings=meanings, kin_of_banned=kin)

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

        return words_csv(self._lexicon(), read_meanings(self._workspace.db, self._language.code))

    def _is_released(self) -> bool:
        packs = [self._language.code, *self._workspace.named_packs(self._language.code)]
        return any(self._workspace.released_file(pack).exists() for pack in packs)

    def _lexicon(self) -> Lexicon:

        return read_lexicon(self._workspace.db, self._language, self._progress)

    @contextmanager
    def _editing(self, *, dry_run: bool = False) -> Iterator[Editor]:

        refuse_if_lacking(self._workspace, self._language.code, self._progress)
        path = self._workspace.db if dry_run else self._workspace.writable_db()
        with editing(path, self._language, dry_run=dry_run, progress=self._progress) as editor:
            yield editor
        if editor.has_changes and not dry_run:
            note_if_tracked(path, self._progress)

    def _outcome(self, editor: Editor) -> WordEdit:
        return outcome_of(editor, self._workspace, self._definition)


def _check_score(score: int) -> None:
    if type(score) is not int or not BANNED <= score <= HARDEST:
        raise LevelgenError(f"score {score!r}: choose a whole number from {BANNED} to {HARDEST}.")


def _spellings(editor: Editor, texts: tuple[str, ...]) -> list[str]:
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


def _listed(editor: Editor, texts: tuple[str, ...]) -> list[str]:
    named = _spellings(editor, texts)
    if missing := [word for word in named if word not in editor.lexicon.by_word]:
        raise LevelgenError(f"{', '.join(missing)}: not in the list. Nothing was changed.")
    return named

"""What a team should be told about its words: those that nobody has approved, and upgrades due."""

import csv
import io
import subprocess
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date
from pathlib import Path

from levelgen.definitions.workspace import Workspace
from levelgen.export.pack_folder import PackFolder
from levelgen.model.language import Language
from levelgen.model.level import Level
from levelgen.model.lexicon import Lexicon
from levelgen.model.outcomes import UnreviewedWord
from levelgen.support.errors import FileError, counted, some_of
from levelgen.support.progress import Progress
from levelgen.support.spreadsheets import guarded
from levelgen.support.text_files import write_whole
from levelgen.words.importing.cells import read_approval, read_score
from levelgen.words.importing.table import read_table
from levelgen.words.store.database import read_lexicon
from levelgen.words.store.rebase import has_upgrade
from levelgen.words.store.shipped import is_shipped_database


def note_upgrade(database: Path, code: str, progress: Progress) -> None:
    if has_upgrade(database, code):
        progress.note(
            f"{code}: this levelgen has a newer word list. "
            f"`levelgen words upgrade --lang {code} --dry-run` shows what it would change."
        )


def note_if_tracked(database: Path, progress: Progress) -> None:
    """Git goes on tracking a file that it is told to ignore, and cannot merge this one."""
    if is_shipped_database(database):
        return
    with suppress(OSError):
        command = ["git", "ls-files", "--", database.name]
        if subprocess.run(command, cwd=database.parent, capture_output=True, check=False).stdout:
            progress.note(
                f"{database}: git tracks it, so two branches' edits would conflict. The text "
                f"files beside it are the record: run `git rm --cached {database}` once."
            )


def unreviewed_words(
    lexicon: Lexicon,
    levels: Mapping[int, Level],
    days: Mapping[date, str],
    answers: Iterable[str] = (),
) -> list[UnreviewedWord]:
    """In order of first use, where the tenth daily word comes with the tenth level.

    The guessing game's other `answers` come last.
    """
    if all(entry.approved for entry in lexicon.entries):
        return []
    first_levels: dict[str, int] = {}
    first_days: dict[str, tuple[int, date]] = {}
    for number in sorted(levels):
        for word in sorted(levels[number].board.words, key=lambda word: (-len(word), word)):
            first_levels.setdefault(word, number)
    for place, day in enumerate(sorted(days), 1):
        first_days.setdefault(days[day], (place, day))
    uses = [*first_levels.items(), *((word, place) for word, (place, _) in first_days.items())]
    in_order = dict.fromkeys(
        [*(word for word, _ in sorted(uses, key=lambda use: use[1])), *answers]
    )
    return [
        UnreviewedWord(
            word, entry.score, first_levels.get(word), first_days.get(word, (0, None))[1]
        )
        for word in in_order
        if (entry := lexicon.by_word.get(word)) and not entry.approved
    ]


def note_unreviewed(
    name: str,
    code: str,
    lexicon: Lexicon,
    levels: Mapping[int, Level],
    days: Mapping[date, str],
    progress: Progress,
) -> None:
    """What `build` says of words that could embarrass the pack `name`."""
    if words := unreviewed_words(lexicon, levels, days):
        on_boards = [word.level for word in words if word.level]
        daily = sum(word.day is not None for word in words)
        places = [f"{len(on_boards):,} on boards, from level {min(on_boards)}"] if on_boards else []
        places += [f"{daily:,} among the daily words"] if daily else []
        progress.note(
            f"{name}: players would be asked for {counted(len(words), 'unreviewed word')}: "
            f"{'; '.join(places)}. Names and slurs may be among them. List them with "
            f"`levelgen words review {'--lang' if name == code else '--pack'} {name}`."
        )
    if not lexicon.filtered:
        progress.note(
            f"{code}: the filter list, vulgar.txt, is empty, since no word is banned. Ban slurs "
            f"and obscenities with `levelgen words import --lang {code} FILE --score -1`."
        )


def review_words(workspace: Workspace, name: str, sheet: Path | None) -> list[UnreviewedWord]:

    language = workspace.definition(name).language
    pack = PackFolder.built(workspace.pack_folder(name))
    lexicon = read_lexicon(workspace.db, language)
    words = unreviewed_words(lexicon, pack.levels, pack.days, pack.answers)
    if sheet:
        if sheet.suffix.lower() != ".csv":
            raise FileError(sheet, "the sheet is CSV, so end its name in .csv.")
        if sheet.exists():
            _refuse_losing_verdicts(sheet, language, lexicon)
        write_whole(sheet, _sheet(words).encode("utf-8-sig"))  # Excel needs the mark to see UTF-8
    return words


def _sheet(words: list[UnreviewedWord]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["word", "score", "approved", "first level", "first day"])
    writer.writerows([guarded(w.word), w.score, "", w.level, w.day] for w in words)
    return text.getvalue()


def _refuse_losing_verdicts(sheet: Path, language: Language, lexicon: Lexicon) -> None:

    if sheet.read_bytes() == _sheet([]).encode("utf-8-sig"):
        return
    table, waiting = read_table(sheet, language.code, language.code_page), []
    if "approved" not in table.columns:
        raise FileError(sheet, "is there already, and is no review sheet. Choose another name.")
    for row in table.rows:
        entry = lexicon.by_word.get(language.alphabet.capitals(table.cell(row, "word")))
        if entry and not entry.approved:
            is_rescored = read_score(table.cell(row, "score")) not in (None, entry.score)
            if is_rescored or read_approval(table.cell(row, "approved")):
                waiting.append(entry.word)
    if waiting:
        raise FileError(
            sheet,
            f"has verdicts that are not imported yet ({some_of(waiting)}). Import it first, or "
            "choose another name.",
        )

"""`levelgen words`: the commands that read and edit the word database."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from levelgen.cli.options import FILE, language_option, with_workspace
from levelgen.cli.word_edits import print_list, reported_edit
from levelgen.cli.words_import import SCORE, import_words
from levelgen.errors import LevelgenError
from levelgen.words.lexicon import BANNED, SCORE_NAMES
from levelgen.workspace import Workspace

if TYPE_CHECKING:
    from levelgen.definitions import Definition
    from levelgen.words.editor import Editor

MAX_FIND_LETTERS = 40


@click.group()
def words() -> None:
    """Look up, edit, import and export words.

    \b
    Example:
      levelgen words ban --lang en --family paint
    """


words.add_command(import_words)


# An unknown option is let through so that the score -1 is not taken for one.
@words.command("set", context_settings={"ignore_unknown_options": True})
@click.argument("word")
@click.argument("score", type=SCORE)
@language_option
@click.option("--family", metavar="WORD", help="Join this word's family.")
@with_workspace
def set_word(
    workspace: Workspace, word: str, score: int, language: str, family: str | None
) -> None:
    """Add or rescore a word.

    SCORE is 1 (a child knows it) to 4 (hard but fair), 0 (bonus only) or -1 (banned).

    \b
    Example:
      levelgen words set --lang en vlogger 3 --family vlog
    """
    with reported_edit(workspace, language) as editor:
        spellings = editor.spellings(word)
        for spelling in spellings:
            kin = None if family is None else editor.family_named(family, spelling)
            editor.put(spelling, score, kin)
    if not editor.changes:
        click.echo(f"{spellings[0]}: already has score {score} ({SCORE_NAMES[score]})")


@words.command()
@click.argument("texts", metavar="WORD...", nargs=-1, required=True)
@language_option
@click.option("--family", is_flag=True, help="Ban their inflections and families too.")
@with_workspace
def ban(workspace: Workspace, texts: tuple[str, ...], language: str, family: bool) -> None:
    """Ban words: never on a board, and never counted.

    It lists each word's inflections and family. A word need not be in the list yet.

    \b
    Example:
      levelgen words ban --lang en --family paint
    """
    from levelgen.words.search import look_alikes, relatives

    with reported_edit(workspace, language) as editor:
        named = _spellings(editor, texts)
        kin = {word: relatives(editor.lexicon, word) for word in named}
        for word in named:
            editor.put(word, BANNED)
        for relative in (r for word in named for r in kin[word] if family):
            editor.put(relative, BANNED)
    after = editor.current()
    changed = {change.after.word for change in editor.changes if change.after}
    for word in named:
        if word not in changed:
            click.echo(f"{word}: already banned")
        left = [relative for relative in kin[word] if relative not in after.filtered]
        print_list(f"{word}: its inflections and family, which --family bans too", left)
        alike = look_alikes(after, word, editor.edits.entries)
        print_list(f"{word}: look-alikes outside its family, not banned", alike)


@words.command()
@click.argument("texts", metavar="WORD...", nargs=-1, required=True)
@language_option
@with_workspace
def remove(workspace: Workspace, texts: tuple[str, ...], language: str) -> None:
    """Drop what is not a word, and retire its id.

    No other word will ever get that id. To keep an offensive word out, ban it instead.

    \b
    Example:
      levelgen words remove --lang en aalii
    """
    with reported_edit(workspace, language) as editor:
        named = _spellings(editor, texts)
        if missing := [word for word in named if word not in editor.lexicon.by_word]:
            raise LevelgenError(f"{', '.join(missing)}: not in the list. Nothing was removed.")
        for word in named:
            editor.remove(word)
    print_list("No longer on the filter list", [w for w in named if w in editor.lexicon.filtered])


@words.command()
@click.argument("letters")
@language_option
@with_workspace
def find(workspace: Workspace, letters: str, language: str) -> None:
    """List the words that these letters spell, by score.

    \b
    Example:
      levelgen words find --lang tr kalem
    """
    from levelgen.words.database import read_lexicon
    from levelgen.words.search import spelled_by

    definition = _definition(workspace, language)
    dial = definition.alphabet.letters("".join(letters.split()))
    if not 0 < len(dial) <= MAX_FIND_LETTERS:
        raise LevelgenError(f"There are {len(dial):,} letters. Give 1 to {MAX_FIND_LETTERS}.")
    found = spelled_by(read_lexicon(workspace.db, definition), dial)
    for score in (1, 2, 3, 4, 0, BANNED):
        spelled = [entry.word for entry in found if entry.score == score]
        print_list(f"Score {score}, {SCORE_NAMES[score]}", spelled)
    if not found:
        click.echo(f"{dial} spells no word.", err=True)


@words.command()
@click.argument("word")
@language_option
@with_workspace
def where(workspace: Workspace, word: str, language: str) -> None:
    """List the levels and days that use a word.

    It looks in the built pack or, if there is none, in the released levels.

    \b
    Example:
      levelgen words where --lang en garden
    """
    from levelgen.word_uses import uses_of

    definition = _definition(workspace, language)
    uses = uses_of(workspace, definition, word)
    for number, level in uses.levels.items():
        click.echo(f"level {number}: dial {level.dial}")
    for day in uses.days:
        click.echo(f"daily word of {day}")
    click.echo(
        f"{definition.alphabet.capitals(word)} is on {len(uses.levels):,} of the "
        f"{uses.searched:,} levels in {uses.source}.",
        err=True,
    )


@words.command()
@click.argument("file", required=False, type=FILE)
@language_option
@with_workspace
def export(workspace: Workspace, file: Path | None, language: str) -> None:
    """Write the words as CSV, to FILE or standard output.

    The columns are id, word, score and family, and meaning if any were imported.

    \b
    Example:
      levelgen words export --lang tr words.csv
    """
    from levelgen.text_files import write_whole
    from levelgen.words.database import read_lexicon, read_meanings
    from levelgen.words.exporter import words_csv

    to_stdout = file is None or str(file) == "-"
    if file and not to_stdout and file.suffix.lower() not in (".csv", ".txt"):
        raise click.BadParameter("the export is CSV, so end its name in .csv.", param_hint="FILE")
    lexicon = read_lexicon(workspace.db, _definition(workspace, language))
    text = words_csv(lexicon, read_meanings(workspace.db, language))
    if file is None or to_stdout:
        click.echo(text.encode(), nl=False)
    else:
        write_whole(file, text.encode("utf-8-sig"))  # Excel needs the mark to see UTF-8
        click.echo(f"{file}: {len(lexicon.entries):,} words")


def _definition(workspace: Workspace, language: str) -> "Definition":
    from levelgen.definitions import load_definition

    return load_definition(workspace.definition_file(language))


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

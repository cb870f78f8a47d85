"""`levelgen words`: the commands that read and edit the word database."""

import csv
import io
from pathlib import Path

import click

from levelgen.cli.options import FILE, language_option, with_pack, with_project
from levelgen.cli.terminal import print_list
from levelgen.cli.word_edits import print_edit
from levelgen.cli.words_import import SCORE, import_words
from levelgen.cli.words_review import review_words
from levelgen.model.lexicon import BANNED, SCORE_NAMES
from levelgen.project import Project
from levelgen.support.text_files import write_whole


@click.group()
def words() -> None:
    """Look up, edit, import and export words.

    \b
    Example:
      levelgen words ban --lang en --family paint
    """


words.add_command(import_words)
words.add_command(review_words)


# An unknown option is let through so that the score -1 is not taken for one.
@words.command("set", context_settings={"ignore_unknown_options": True})
@click.argument("word")
@click.argument("score", type=SCORE)
@language_option
@click.option("--family", metavar="WORD", help="Join this word's family.")
@with_project
def set_word(project: Project, word: str, score: int, language: str, family: str | None) -> None:
    """Add or rescore a word.

    SCORE is 1 (a child knows it) to 4 (hard but fair), 0 (bonus only) or -1 (banned).

    \b
    Example:
      levelgen words set --lang en vlogger 3 --family vlog
    """
    edit = project.words(language).set(word, score, family=family)
    print_edit(edit)
    if not edit.changes:
        capitals = project.workspace.definition(language).language.alphabet.capitals(word)
        click.echo(f"{capitals}: already has score {score} ({SCORE_NAMES[score]})")


@words.command()
@click.argument("texts", metavar="WORD...", nargs=-1, required=True)
@language_option
@click.option("--family", is_flag=True, help="Ban their inflections and families too.")
@with_project
def ban(project: Project, texts: tuple[str, ...], language: str, family: bool) -> None:
    """Ban words: never on a board, and never counted.

    It lists each word's inflections and family. A word need not be in the list yet.

    \b
    Example:
      levelgen words ban --lang en --family paint
    """
    edit = project.words(language).ban(*texts, family=family)
    print_edit(edit)
    changed = {change.after.word for change in edit.changes if change.after}
    for word, relatives in edit.relatives.items():
        if word not in changed:
            click.echo(f"{word}: already banned")
        print_list(f"{word}: its inflections and family, which --family bans too", relatives)
        print_list(f"{word}: look-alikes outside its family, not banned", edit.look_alikes[word])


@words.command()
@click.argument("texts", metavar="WORD...", nargs=-1, required=True)
@language_option
@with_project
def remove(project: Project, texts: tuple[str, ...], language: str) -> None:
    """Drop what is not a word, and retire its id.

    No other word will ever get that id. To keep an offensive word out, ban it instead.

    \b
    Example:
      levelgen words remove --lang en aalii
    """
    edit = project.words(language).remove(*texts)
    print_edit(edit)
    removed = (change.before for change in edit.changes if change.before)
    print_list("No longer on the filter list", [e.word for e in removed if e.score == BANNED])


@words.command()
@click.argument("letters")
@language_option
@with_project
def find(project: Project, letters: str, language: str) -> None:
    """List the words that these letters spell, by score.

    \b
    Example:
      levelgen words find --lang tr kalem
    """
    found = project.words(language).find(letters)
    for score in (1, 2, 3, 4, 0, BANNED):
        spelled = [entry.word for entry in found if entry.score == score]
        print_list(f"Score {score}, {SCORE_NAMES[score]}", spelled)
    if not found:
        click.echo(f"{letters} spells no word.", err=True)


@words.command()
@click.argument("word")
@with_pack
def where(project: Project, word: str, pack: str) -> None:
    """List the levels and days that use a word.

    It looks in the built pack or, if there is none, in the released levels.

    \b
    Example:
      levelgen words where --lang en garden
    """
    uses = project.words(pack).where(word)
    for number, level in uses.levels.items():
        click.echo(f"level {number}: dial {level.dial}")
    for day in uses.days:
        click.echo(f"daily word of {day}")
    click.echo(
        f"{uses.word} is on {len(uses.levels):,} of the {uses.searched:,} levels in {uses.source}.",
        err=True,
    )


@words.command()
@click.argument("file", required=False, type=FILE)
@language_option
@with_project
def export(project: Project, file: Path | None, language: str) -> None:
    """Write the words as CSV, to FILE or standard output.

    The columns are id, word, score and family, and meaning if any were imported.

    \b
    Example:
      levelgen words export --lang tr words.csv
    """
    to_stdout = file is None or str(file) == "-"
    if file and not to_stdout and file.suffix.lower() not in (".csv", ".txt"):
        raise click.BadParameter("the export is CSV, so end its name in .csv.", param_hint="FILE")
    text = project.words(language).as_csv()
    if file is None or to_stdout:
        click.echo(text.encode(), nl=False)
    else:
        write_whole(file, text.encode("utf-8-sig"))  # Excel needs the mark to see UTF-8
        rows = sum(1 for _ in csv.reader(io.StringIO(text)))
        click.echo(f"{file}: {rows - 1:,} words")

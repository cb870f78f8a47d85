"""`levelgen words`: the commands that read and edit the word database."""

import csv
import io
from pathlib import Path
from typing import Any

import click

from levelgen.cli.options import FILE, language_option, with_pack, with_project
from levelgen.cli.terminal import print_list
from levelgen.cli.word_edits import dry_run_option, print_dry_run, print_edit
from levelgen.cli.words_import import SCORE, import_words
from levelgen.cli.words_review import review_words
from levelgen.cli.words_upgrade import upgrade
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
words.add_command(upgrade)


# An unknown option is let through so that the score -1 is not taken for one.
@words.command("set", context_settings={"ignore_unknown_options": True})
@click.argument("word")
@click.argument("score", type=SCORE, required=False)
@language_option
@click.option("--family", metavar="WORD", help="Join this word's family.")
@click.option("--second-family", metavar="WORD", help="Belong with this one too; '' for none.")
@click.option("--tag", metavar="TAG", multiple=True, help="Add this tag.")
@click.option("--untag", metavar="TAG", multiple=True, help="Take this tag away.")
@dry_run_option
@with_project
def set_word(
    project: Project, word: str, score: int | None, language: str, dry_run: bool, **options: Any
) -> None:
    """Add a word, or change its score, families or tags.

    SCORE is 1 (a child knows it) to 4 (hard but fair), 0 (bonus only) or -1 (banned).
    A new word needs one.

    \b
    Example:
      levelgen words set --lang en vlogger 3 --family vlog
      levelgen words set --lang en pumpkin --tag halloween
    """
    if score is None and all(value in (None, ()) for value in options.values()):
        raise click.UsageError("Give a SCORE, or an option that changes the word.")
    edit = project.words(language).set(word, score, dry_run=dry_run, **options)
    print_edit(edit, dry_run=dry_run)
    if not edit.changes:
        capitals = project.workspace.definition(language).language.alphabet.capitals(word)
        state = "is so" if score is None else f"has score {score} ({SCORE_NAMES[score]})"
        click.echo(f"{capitals}: already {state}")
    print_dry_run(dry_run)


@words.command()
@click.argument("texts", metavar="WORD...", nargs=-1, required=True)
@language_option
@click.option("--family", is_flag=True, help="Ban their inflections and families too.")
@dry_run_option
@with_project
def ban(
    project: Project, texts: tuple[str, ...], language: str, family: bool, dry_run: bool
) -> None:
    """Ban words: never on a board, and never counted.

    It lists each word's inflections and family. A word need not be in the list yet.

    \b
    Example:
      levelgen words ban --lang en --family paint
    """
    edit = project.words(language).ban(*texts, family=family, dry_run=dry_run)
    print_edit(edit, dry_run=dry_run)
    changed = {change.after.word for change in edit.changes if change.after}
    for word, relatives in edit.relatives.items():
        if word not in changed:
            click.echo(f"{word}: already banned")
        print_list(f"{word}: its inflections and family, which --family bans too", relatives)
        print_list(f"{word}: look-alikes outside its family, not banned", edit.look_alikes[word])
    print_dry_run(dry_run)


@words.command()
@click.argument("texts", metavar="WORD...", nargs=-1, required=True)
@language_option
@dry_run_option
@with_project
def remove(project: Project, texts: tuple[str, ...], language: str, dry_run: bool) -> None:
    """Drop what is not a word, and retire its id.

    No other word will ever get that id. To keep an offensive word out, ban it instead.

    \b
    Example:
      levelgen words remove --lang en aalii
    """
    print_edit(project.words(language).remove(*texts, dry_run=dry_run), dry_run=dry_run)
    print_dry_run(dry_run)


@words.command()
@click.argument("word")
@click.argument("meaning")
@language_option
@with_project
def define(project: Project, word: str, meaning: str, language: str) -> None:
    """Give a word a meaning of your own.

    Put | between senses. - shows no meaning, and '' goes back to the shipped one.

    \b
    Example:
      levelgen words define --lang en ember "A coal that still glows"
    """
    project.words(language).define(word, meaning)
    click.echo(f"{word}: meaning {'set' if meaning.strip() else 'taken away'}")


@words.command()
@click.argument("letters", default="")
@language_option
@click.option("--tag", "tags", metavar="TAG", multiple=True, help="Only words with this tag.")
@with_project
def find(project: Project, letters: str, language: str, tags: tuple[str, ...]) -> None:
    """List the words that these letters spell, by score and by tag.

    With --tag and no letters, it lists every word that has the tag.

    \b
    Example:
      levelgen words find --lang tr kalem
      levelgen words find --lang en --tag halloween
    """
    if not (letters or tags):
        raise click.UsageError("Give LETTERS, or --tag.")
    found = project.words(language).find(letters, tags=tags)
    for score in (1, 2, 3, 4, 0, BANNED):
        spelled = [entry.word for entry in found if entry.score == score]
        print_list(f"Score {score}, {SCORE_NAMES[score]}", spelled)
    for tag in sorted({tag for entry in found for tag in entry.tags}):
        tagged = [entry.word for entry in found if tag in entry.tags]
        if not (tags and len(tagged) == len(found)):
            print_list(f"Tagged {tag}", tagged)
    if not found:
        click.echo(
            f"{letters or 'The list'} {'has no such' if tags else 'spells no'} word.", err=True
        )


@words.command()
@click.argument("word")
@with_pack
def where(project: Project, word: str, pack: str) -> None:
    """List the levels and days that use a word.

    It looks in the built pack or, if there is none, in the released levels. With --lang it
    also looks in the language's named packs that are built.

    \b
    Example:
      levelgen words where --lang en garden
    """
    uses = project.words(pack).where(word)
    for number, level in uses.levels.items():
        click.echo(f"level {number}: dial {level.dial}")
    for day in uses.days:
        click.echo(f"daily word of {day}")
    for named in project.packs(pack):
        if project.workspace.pack_folder(named).is_dir():
            for number, level in project.words(named).where(word).levels.items():
                click.echo(f"{named}: level {number}: dial {level.dial}")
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

    The columns are id, word, score and family, and then those that some word needs:
    meaning (your own), tags, second_family and approved.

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

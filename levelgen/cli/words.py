"""`levelgen words`: the commands that read and edit the word database."""

import csv
import io
from pathlib import Path
from typing import Any

import click

from levelgen.cli.options import FILE, language_option, with_pack, with_project
from levelgen.cli.terminal import print_list
from levelgen.model.lexicon import BANNED, HARDEST, SCORE_NAMES
from levelgen.project import Project
from levelgen.project.words import WordEdit
from levelgen.support.errors import counted, some_of
from levelgen.support.text_files import write_whole

CHANGES_SHOWN = 50  # a dry run shows them all
dry_run_option = click.option("--dry-run", is_flag=True, help="List every change, and make none.")


def print_edit(edit: WordEdit, *, dry_run: bool = False, most: int | None = None) -> None:
    """Prints the first `most` changes, and what all of them lead to."""
    shown = edit.changes[:most]
    if shown:
        click.echo("\n".join(map(str, shown)))
    if len(shown) < len(edit.changes):
        click.echo(f"... and {len(edit.changes) - len(shown):,} more changes")
    print_list("Bans lifted, so no longer on the filter list", edit.lifted_bans)
    will = "would" if dry_run else "will"
    print_list(f"Released levels that the next build {will} repair", edit.levels)
    for pack, levels in edit.packs.items():
        print_list(f"Released levels of {pack} that the next build {will} repair", levels)
    print_list(f"Released daily words that the next build {will} replace", edit.days)
    if edit.pins:
        click.echo(
            f"The definitions file still pins {some_of(edit.pins)}. Change that too.", err=True
        )


def print_dry_run(dry_run: bool) -> None:
    if dry_run:
        click.echo("This was a dry run: nothing was saved.")


@click.group()
def words() -> None:
    """Look up, edit, import and export words.

    \b
    Example:
      levelgen words ban --lang en --family paint
    """


# An unknown option is let through so that the score -1 is not taken for one.
SCORE = click.IntRange(BANNED, HARDEST)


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


@words.command("import")
@click.argument("file", type=FILE)
@language_option
@dry_run_option
@click.option("--score", type=SCORE, metavar="S", help="For new words that have no score.")
@click.option(
    "--frequency",
    type=click.Choice(["zipf", "per-million", "counts"]),
    help="The unit of the frequency column.",
)
@click.option(
    "--corpus-size",
    type=click.IntRange(1, 10**18),
    metavar="N",
    help="How many words were counted.",
)
@click.option("--rescore", is_flag=True, help="Apply --score or frequencies to known words too.")
@click.option(
    "--skip-unplayable", is_flag=True, help="Skip words of a wrong length or with other letters."
)
@click.option("--sheet", metavar="NAME", help="The workbook's sheet, if it has several lists.")
@click.option("--credit", type=FILE, help="The list's credit, which ships in credits.txt.")
@click.option("--meaning-credit", metavar="TEXT", help="The line shown under the meanings.")
@with_project
def import_words(
    project: Project,
    file: Path,
    language: str,
    dry_run: bool,
    **options: Any,
) -> None:
    """Add and rescore words from CSV, TSV, xlsx, JSON, SQLite, a .dic or a plain list.

    Columns, in any order: word, and any of id, score, family, tags, approved, meaning and
    frequency. If a row is bad, nothing is imported. Words that the file leaves out are kept.

    \b
    Example:
      levelgen words import --lang tr yeni.xlsx --score 2 --dry-run
    """
    result = project.words(language).import_file(file, dry_run=dry_run, **options)
    print_edit(result, dry_run=dry_run, most=None if dry_run else CHANGES_SHOWN)
    for note in result.notes:
        click.echo(note, err=True)
    added = sum(change.before is None for change in result.changes)
    removed = sum(change.after is None for change in result.changes)
    click.echo(
        f"{result.words_read:,} words read: {added:,} added, "
        f"{len(result.changes) - added - removed:,} changed, {removed:,} removed"
        + (f", {result.meanings:,} meanings set" if result.meanings else "")
        + (". This was a dry run: nothing was saved." if dry_run else ".")
    )


@words.command("review")
@click.argument("file", type=FILE, required=False)
@with_pack
def review_words(project: Project, file: Path | None, pack: str) -> None:
    """List the built pack's unreviewed words, in order of first use.

    With FILE, they go into a CSV sheet. There, put yes under approved, or change the score: 0 for
    bonus only, -1 to ban, x to remove. Then give the sheet to `levelgen words import`.

    \b
    Example:
      levelgen words review --lang de review.csv
    """
    words = project.review_words(pack, file)
    for word in [] if file else words:
        uses = [f"level {word.level}"] if word.level else []
        uses += [f"daily word of {word.day}"] if word.day else []
        click.echo(f"{word.word:12} score {word.score}  {', '.join(uses)}")
    click.echo(f"{file or pack}: {counted(len(words), 'unreviewed word')}", err=not file)


@words.command()
@click.option(
    "--lang",
    "languages",
    metavar="L",
    multiple=True,
    help="A language's code. By default, each of the workspace's that levelgen ships.",
)
@dry_run_option
@with_project
def upgrade(project: Project, languages: tuple[str, ...], dry_run: bool) -> None:
    """Take this levelgen's word list, under your own edits.

    It brings new words, scores, families, tags and meanings. Your edits stay, and so does every id.

    \b
    Example:
      levelgen words upgrade --lang en --dry-run
    """
    for language in languages or project.upgradable_languages():
        result = project.words(language).upgrade(dry_run=dry_run)
        print_edit(result, dry_run=dry_run, most=None if dry_run else CHANGES_SHOWN)
        print_list("New words of a banned word's family, not banned", result.kin_of_banned)
        added = sum(change.before is None for change in result.changes)
        removed = sum(change.after is None for change in result.changes)
        click.echo(
            f"{language}: {added:,} words added, {len(result.changes) - added - removed:,} "
            f"changed, {removed:,} removed, {result.meanings:,} meanings taken."
            if result.changes or result.meanings
            else f"{language}: is up to date."
        )
    print_dry_run(dry_run)

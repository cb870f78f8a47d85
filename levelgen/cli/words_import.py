from pathlib import Path
from typing import Any

import click

from levelgen.cli.options import FILE, language_option, with_project
from levelgen.cli.word_edits import CHANGES_SHOWN, dry_run_option, print_edit
from levelgen.model.lexicon import BANNED, HARDEST
from levelgen.project import Project

SCORE = click.IntRange(BANNED, HARDEST)


@click.command("import")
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

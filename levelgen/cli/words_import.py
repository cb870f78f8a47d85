from pathlib import Path
from typing import Any

import click

from levelgen.cli.options import FILE, language_option, with_workspace
from levelgen.cli.word_edits import reported_edit
from levelgen.text_files import MEGABYTE, read_text
from levelgen.words.lexicon import BANNED, HARDEST
from levelgen.workspace import Workspace

SCORE = click.IntRange(BANNED, HARDEST)
MAX_CREDIT_BYTES = MEGABYTE // 10
CHANGES_SHOWN = 50  # a dry run shows them all


@click.command("import")
@click.argument("file", type=FILE)
@language_option
@click.option("--dry-run", is_flag=True, help="List every change, and make none.")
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
@with_workspace
def import_words(
    workspace: Workspace,
    file: Path,
    language: str,
    dry_run: bool,
    sheet: str | None,
    credit: Path | None,
    meaning_credit: str | None,
    **scoring: Any,
) -> None:
    """Add and rescore words from CSV, TSV, xlsx or a plain list.

    Columns, in any order: word, and any of id, score, family, meaning and frequency. If a row
    is bad, nothing is imported. Words that the file leaves out stay as they are.

    \b
    Example:
      levelgen words import --lang tr yeni.xlsx --score 2 --dry-run
    """
    from levelgen.words.importer import ImportOptions, import_table
    from levelgen.words.word_table import read_table

    options = ImportOptions(**scoring)
    most = None if dry_run else CHANGES_SHOWN
    with reported_edit(workspace, language, dry_run=dry_run, most=most) as editor:
        definition = editor.definition
        has_frequencies = bool(options.frequency or options.corpus_size)
        table = read_table(file, definition, sheet, has_frequencies=has_frequencies)
        result = import_table(editor, table, options)
        if credit:
            text = read_text(credit, MAX_CREDIT_BYTES, definition.code_page)
            editor.put_credit(f"words_{language}/{credit.name}", text)
        if meaning_credit is not None:
            editor.put_credit(f"meanings_{language}", " ".join(meaning_credit.split()))
    for note in result.notes:
        click.echo(note, err=True)
    added = sum(change.before is None for change in editor.changes)
    removed = sum(change.after is None for change in editor.changes)
    click.echo(
        f"{result.words:,} words read: {added:,} added, "
        f"{len(editor.changes) - added - removed:,} changed, {removed:,} removed"
        + (f", {result.meanings:,} meanings set" if result.meanings else "")
        + (". This was a dry run: nothing was saved." if dry_run else ".")
    )

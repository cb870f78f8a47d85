"""`levelgen results`"""

from pathlib import Path

import click

from levelgen.cli.options import FILE, with_pack
from levelgen.cli.terminal import note
from levelgen.project import Project
from levelgen.support.errors import counted


@click.group()
def results() -> None:
    """Bring players' results into the report and the editor.

    \b
    Example:
      levelgen results import --lang tr levels.csv
    """


@results.command("import")
@click.argument("file", type=FILE)
@click.option("--sheet", metavar="NAME", help="Which sheet of a workbook.")
@click.option(
    "--add", is_flag=True, help="Add to the stored results, which are otherwise replaced."
)
@click.option("--force", is_flag=True, help="Replace the stored results even by far fewer.")
@with_pack
def import_results(
    project: Project, file: Path, pack: str, sheet: str | None, add: bool, force: bool
) -> None:
    """Read players' results from FILE.

    FILE is a CSV or xlsx table of levels (level, starts, finishes, and perhaps hints, time and
    variant) or of refused words (word, attempts); the game's events as JSON Lines; an export of
    Google Analytics, BigQuery, GameAnalytics or Unity; or the file of `serve --collect`.

    \b
    Example:
      levelgen results import --lang tr levels.csv
    """
    read = project.import_results(pack, file, sheet=sheet, add=add, force=force)
    for line in read.notes:
        note(line)
    parts = [
        read.levels and f"{counted(read.starts, 'start')} on {counted(read.levels, 'level')}",
        read.variants and f"the variants {', '.join(read.variants)}",
        read.refused_words and counted(read.refused_words, "refused word"),
    ]
    click.echo(f"{read.file}: stored {'; '.join(str(part) for part in parts if part)}")
    note("`levelgen report` and `levelgen edit` show them.")

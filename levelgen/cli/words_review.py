from pathlib import Path

import click

from levelgen.cli.options import FILE, with_pack
from levelgen.project import Project
from levelgen.support.errors import counted


@click.command("review")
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

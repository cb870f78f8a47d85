"""`levelgen export`"""

from pathlib import Path

import click

from levelgen.cli.options import FILE, language_option, with_project
from levelgen.project import Project
from levelgen.support.errors import counted


@click.command()
@click.argument("file", type=FILE)
@language_option
@with_project
def export(project: Project, file: Path, language: str) -> None:
    """Write the built levels as one .json or .csv file, for any engine.

    \b
    Example:
      levelgen export --lang tr levels.json
    """
    pack = project.export(language, file)
    click.echo(f"{file}: {counted(len(pack.levels), 'level')}")

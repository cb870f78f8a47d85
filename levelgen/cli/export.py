"""`levelgen export`"""

from pathlib import Path

import click

from levelgen.cli.options import FILE, with_pack
from levelgen.project import Project
from levelgen.support.errors import counted


@click.command()
@click.argument("file", type=FILE)
@with_pack
def export(project: Project, file: Path, pack: str) -> None:
    """Write the built levels as one .json or .csv file, for any engine.

    \b
    Example:
      levelgen export --lang tr levels.json
    """
    written = project.export(pack, file)
    click.echo(f"{file}: {counted(len(written.levels), 'level')}")

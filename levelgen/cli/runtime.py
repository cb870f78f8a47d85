"""`levelgen runtime`"""

import click

from levelgen.cli.terminal import note
from levelgen.project import Project


@click.group()
def runtime() -> None:
    """Copy out the games' files, to edit them.

    \b
    Example:
      levelgen runtime copy connect/settings.js
    """


@runtime.command("list")
def list_files() -> None:
    """Name every file of the games.

    \b
    Example:
      levelgen runtime list
    """
    click.echo("\n".join(Project().runtime_files()))


@runtime.command()
@click.argument("names", nargs=-1, required=True, metavar="FILE_OR_FOLDER...")
@click.option("--force", is_flag=True, help="Replace the workspace's own copies.")
def copy(names: tuple[str, ...], force: bool) -> None:
    """Copy files of the games into the workspace's runtime/.

    There they take the place of the shipped ones in play, site, serve and app.

    \b
    Example:
      levelgen runtime copy connect/settings.js art/backgrounds
    """
    for path in Project(on_note=note).copy_runtime(*names, force=force):
        click.echo(path)

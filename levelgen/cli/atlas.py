"""`levelgen atlas`."""

from pathlib import Path

import click

from levelgen.cli.options import force_option, with_project
from levelgen.cli.terminal import note
from levelgen.project import Project


@click.command()
@click.argument(
    "paths", nargs=-1, metavar="[SPEC_OR_FOLDER]...", type=click.Path(exists=True, path_type=Path)
)
@force_option
@with_project
def atlas(project: Project, paths: tuple[Path, ...], force: bool) -> None:
    """Pack texture atlases and bitmap fonts.

    With no argument, makes everything in atlas_specs/. A folder of sprites needs no spec: it gives
    the atlas its name, and its pack.json, if it has one, gives the settings. A TexturePacker
    project (.tpproj) counts as a spec. Whatever is unchanged is skipped.

    \b
    Example:
      levelgen atlas art/buttons --out assets
    """
    results = project.build_art(*paths, force=force)
    if not results:
        note(f"{project.workspace.atlas_specs}: has no specs, so there is nothing to pack.")
    for result in results:
        click.echo(result.summary())

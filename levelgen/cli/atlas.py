"""`levelgen atlas`."""

from pathlib import Path

import click

from levelgen.cli.options import force_option, with_workspace
from levelgen.cli.terminal import TerminalProgress
from levelgen.workspace import Workspace


@click.command()
@click.argument(
    "paths", nargs=-1, metavar="[SPEC_OR_FOLDER]...", type=click.Path(exists=True, path_type=Path)
)
@force_option
@with_workspace
def atlas(workspace: Workspace, paths: tuple[Path, ...], force: bool) -> None:
    """Pack texture atlases and bitmap fonts.

    With no argument, makes everything in atlas_specs/. A folder of sprites needs no spec: it gets
    the defaults, and gives the atlas its name. Whatever is unchanged is skipped.

    \b
    Example:
      levelgen atlas art/buttons --out assets
    """
    from levelgen.art import build_art, build_chosen_art

    progress = TerminalProgress()
    if paths:
        results = build_chosen_art(workspace, paths, force=force, progress=progress)
    else:
        results = build_art(workspace, force=force, progress=progress)
    if not results:
        progress.note(f"{workspace.atlas_specs}: has no specs, so there is nothing to pack.")
    for result in results:
        click.echo(result.summary())

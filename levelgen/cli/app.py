"""`levelgen app`"""

from pathlib import Path

import click

from levelgen.cli.options import FOLDER, chosen_pack, with_project
from levelgen.cli.terminal import note
from levelgen.project import Project


@click.command()
@click.argument("folder", type=FOLDER, metavar="DIR")
@click.option(
    "--pack", "packs", multiple=True, metavar="NAME", help="Leave other named packs out. Repeats."
)
@click.option("--force", is_flag=True, help="Overwrite your edits, and files that are in the way.")
@with_project
def app(project: Project, folder: Path, packs: tuple[str, ...], force: bool) -> None:
    """Write the games and packs as a Capacitor project, for the app stores.

    It follows [game] and [app] in levelgen.toml. Running it again updates the content and keeps
    your edits. Building the project takes Node 22 and Android Studio.

    \b
    Example:
      levelgen app mobile
    """
    for pack in packs:
        chosen_pack(project, None, pack)
    result = project.app(folder, packs=packs or None, force=force)
    for path in result.kept:
        merge = f" Merge {path.name}.new into it, and delete that." * (path in result.outdated)
        note(f"{path}: your edits are kept.{merge}")
    step = "sync" if (folder / "android").is_dir() else "add android"
    note(f"{folder}: app written. In that folder, run `npm install` and `npx cap {step}`.")

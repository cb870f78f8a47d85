"""The commands that hand the games or their content to players, or to a studio to edit."""

from pathlib import Path
from urllib.parse import urlsplit

import click

from levelgen.cli.options import (
    FOLDER,
    chosen_pack,
    draft_option,
    force_option,
    with_pack,
    with_project,
)
from levelgen.cli.terminal import note
from levelgen.project import Project
from levelgen.support.errors import counted


def _scoreboard_url(_context: click.Context, _option: object, url: str | None) -> str | None:
    if url is None:
        return None
    try:
        parts = urlsplit(url)
        is_web = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        is_web = False
    if not (is_web or url.startswith("/")) or any(sign in url for sign in "?# "):
        raise click.BadParameter("give an address such as https://scores.example.com/api/")
    return url.removesuffix("/") + "/"


@click.command()
@click.argument("target", type=FOLDER, metavar="DIR")
@click.option(
    "--scoreboard-url",
    callback=_scoreboard_url,
    metavar="URL",
    help="The api/ address of a `levelgen serve`. Without it the games call no server.",
)
@click.option(
    "--pack", "packs", multiple=True, metavar="NAME", help="Leave other named packs out. Repeats."
)
@force_option
@draft_option
@with_project
def site(
    project: Project,
    target: Path,
    scoreboard_url: str | None,
    packs: tuple[str, ...],
    force: bool,
    draft: bool,
) -> None:
    """Write the games and packs as a static site.

    The site works from any static host, under a sub-path too. Nothing is written unless every
    pack is up to date and, once its language has a release, frozen.

    \b
    Example:
      levelgen site public
    """
    for pack in packs:
        chosen_pack(project, None, pack)
    project.site(
        target, scoreboard_url=scoreboard_url, packs=packs or None, force=force, draft=draft
    )
    note(f"{target}: site written")


@click.command()
@click.argument("folder", type=FOLDER, metavar="DIR")
@click.option(
    "--pack", "packs", multiple=True, metavar="NAME", help="Leave other named packs out. Repeats."
)
@click.option("--force", is_flag=True, help="Overwrite your edits, and files that are in the way.")
@draft_option
@with_project
def app(project: Project, folder: Path, packs: tuple[str, ...], force: bool, draft: bool) -> None:
    """Write the games and packs as a Capacitor project, for the app stores.

    It follows [game] and [app] in levelgen.toml. Running it again updates the content and keeps
    your edits. Building the project takes Node 22 and Android Studio.

    \b
    Example:
      levelgen app mobile
    """
    for pack in packs:
        chosen_pack(project, None, pack)
    result = project.app(folder, packs=packs or None, force=force, draft=draft)
    for path in result.kept:
        merge = f" Merge {path.name}.new into it, and delete that."
        note(f"{path}: your edits are kept.{merge if path in result.outdated else ''}")
    step = "sync" if (folder / "android").is_dir() else "add android"
    note(f"{folder}: app written. In that folder, run `npm install` and `npx cap {step}`.")


@click.command()
@click.argument("file", metavar="FILE|DIR/", type=click.Path(readable=False))
@draft_option
@with_pack
def export(project: Project, file: str, pack: str, draft: bool) -> None:
    """Write the built levels for any engine: one .json or .csv file, or a folder.

    A folder has an index and files of 250 levels, so that a game loads only what it needs.

    \b
    Example:
      levelgen export --lang tr levels/
    """
    written = project.export(pack, file, draft=draft)
    click.echo(f"{file}: {counted(len(written.levels), 'level')}")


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

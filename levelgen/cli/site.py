"""`levelgen site`"""

from pathlib import Path
from urllib.parse import urlsplit

import click

from levelgen.cli.options import FOLDER, chosen_pack, force_option, with_project
from levelgen.cli.terminal import note
from levelgen.project import Project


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
@with_project
def site(
    project: Project, target: Path, scoreboard_url: str | None, packs: tuple[str, ...], force: bool
) -> None:
    """Write the games and packs as a static site.

    The site works from any static host, under a sub-path too. Unless levelgen.toml has
    `preview = false` under [site], ?level=N shows anyone that level's answers.

    \b
    Example:
      levelgen site public
    """
    from levelgen.project.site import write_site
    from levelgen.project.stale_packs import refuse_banned_in

    for pack in packs:
        chosen_pack(project, None, pack)
    refuse_banned_in(project.workspace, packs or None, project.progress)
    write_site(
        project.workspace.out,
        target,
        scoreboard=scoreboard_url,
        runtime=project.workspace.own_runtime,
        preview=project.workspace.site_preview,
        brand=project.workspace.brand,
        packs=packs or None,
        force=force,
        progress=project.progress,
    )
    note(f"{target}: site written")

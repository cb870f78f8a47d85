"""The commands that serve the games: `serve` for players, and `play` for the designer."""

import ipaddress
import re
import signal
import threading
from contextlib import ExitStack, closing
from pathlib import Path
from urllib.parse import urlencode

import click

from levelgen.cli.options import FILE, chosen_pack, draft_option, with_project
from levelgen.cli.terminal import note
from levelgen.project import Project
from levelgen.support.errors import LevelgenError

DEFAULT_PORT = 8000
PORT = click.IntRange(0, 65535)
SCOREBOARD_FILE = "scoreboard.db"
COLLECTED_FILE = "collected.db"
ORIGIN = re.compile(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?|\*")


def _origins(_context: click.Context, _option: object, given: tuple[str, ...]) -> list[str]:
    """As browsers write them: in small letters, with no final slash and no default port."""
    origins = []
    for text in given:
        origin = text.lower().removesuffix("/")
        if not ORIGIN.fullmatch(origin):
            raise click.BadParameter(f"{text} is not an origin such as https://games.example.com")
        origins.append(origin.removesuffix(":443" if origin.startswith("https") else ":80"))
    return origins


def _proxies(_context: click.Context, _option: object, given: tuple[str, ...]) -> list[str]:
    try:
        return [str(ipaddress.ip_network(text, strict=False)) for text in given]
    except ValueError as error:
        raise click.BadParameter(str(error)) from error


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=PORT, default=DEFAULT_PORT, show_default=True, help="0 picks one.")
@click.option(
    "--scoreboard",
    "scoreboard_file",
    type=FILE,
    help=f"The scoreboard's SQLite file.  [default: {SCOREBOARD_FILE} in the workspace]",
)
@click.option("--collect", is_flag=True, help="Count the results that the games send.")
@click.option(
    "--collect-file",
    type=FILE,
    help=f"The SQLite file of those counts.  [default: {COLLECTED_FILE} in the workspace]",
)
@click.option(
    "--allow-origin",
    "origins",
    multiple=True,
    callback=_origins,
    metavar="ORIGIN",
    help="Another site whose pages may call the scoreboard and send results. Repeats.",
)
@click.option(
    "--trust-proxy",
    "proxies",
    multiple=True,
    callback=_proxies,
    metavar="ADDRESS",
    help="A proxy's address or network, whose X-Forwarded-For names the client. Repeats.",
)
@draft_option
@with_project
def serve(
    project: Project,
    host: str,
    port: int,
    scoreboard_file: Path | None,
    collect: bool,
    collect_file: Path | None,
    origins: list[str],
    proxies: list[str],
    draft: bool,
) -> None:
    """Serve the games and the scoreboard.

    Players get each new build once it is fit to go out, and until then the last one that was.

    \b
    Example:
      levelgen serve --port 8000
    """
    from levelgen.publish.site import refuse_unsafe_place, require_built
    from levelgen.server.app import API_PATH, address_of, listen, run, site_app
    from levelgen.server.collect import make_collect_api
    from levelgen.server.scoreboard.api import make_api
    from levelgen.server.scoreboard.scoring import load_scoring
    from levelgen.server.scoreboard.store import Scoreboard

    if collect_file and not collect:
        raise click.UsageError("--collect-file needs --collect.")
    workspace = project.workspace
    counts = collect_file or workspace.root / COLLECTED_FILE
    if collect:
        refuse_unsafe_place(counts, workspace.out, workspace.own_runtime)
    path = scoreboard_file or workspace.root / SCOREBOARD_FILE
    refuse_unsafe_place(path, workspace.out, workspace.own_runtime)
    scoring = load_scoring(workspace.own_runtime)
    site = project.served_site(scoreboard_url=API_PATH, draft=draft)
    with (
        listen(host, [port]) as listener,
        closing(Scoreboard(path, scoring, out=workspace.out)) as scoreboard,
        ExitStack() as collecting,
    ):
        collect_api = None
        if collect:
            collector = collecting.enter_context(closing(project.collector(counts)))
            collect_api = make_collect_api(collector, origins)
        app = site_app(site, make_api(scoreboard, origins), collect_api)
        # As for Ctrl+C, so that the scoreboard is closed into one file.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        click.echo(address_of(listener))
        try:
            require_built(workspace.out)
        except LevelgenError as error:
            note(f"{error} Until then only the scoreboard works.")
        if collect:
            note(f"Players' results are counted in {counts}, which `results import` reads.")
            if not workspace.collect_url:
                note("The games send none until levelgen.toml has results.collect_url.")
        note(f"The scoreboard is kept in {path}. Press Ctrl+C to stop.")
        run(app, listener, proxies)


# Saves belong to an address, so the port changes only when it must.
USUAL_PORTS = range(DEFAULT_PORT, DEFAULT_PORT + 20)


@click.command()
@click.option("--lang", "language", metavar="L", help="Open this language, such as tr.")
@click.option("--pack", metavar="NAME", help="Preview this named pack, whatever its dates.")
@click.option(
    "--level",
    type=click.IntRange(min=1),
    metavar="N",
    help="Preview this level of --lang or --pack. Real progress is left alone.",
)
@click.option(
    "--port", type=PORT, help=f"0 picks one.  [default: {DEFAULT_PORT}, or the next free]"
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@with_project
def play(
    project: Project,
    language: str | None,
    pack: str | None,
    level: int | None,
    port: int | None,
    no_browser: bool,
) -> None:
    """Build what is missing and open the games in a browser.

    \b
    Example:
      levelgen play --lang tr --level 2500
    """
    chosen = chosen_pack(project, language, pack)
    if level and not chosen:
        raise click.UsageError("--level needs --lang or --pack.")

    import webbrowser

    from levelgen.server.app import LOOPBACK, address_of, listen, make_app, run

    with listen(LOOPBACK, USUAL_PORTS if port is None else [port]) as listener:
        project.build_missing(chosen, level or 1)
        workspace = project.workspace
        app = make_app(
            workspace.out,
            runtime=workspace.own_runtime,
            brand=workspace.brand,
            economy=workspace.economy,
        )
        key = "pack" if chosen and workspace.is_named(chosen) else "lang"
        query = urlencode({k: v for k, v in ((key, chosen), ("level", level)) if v})
        address = address_of(listener) + (f"?{query}" if query else "")
        click.echo(address)
        note("Press Ctrl+C to stop.")
        if not no_browser:
            # Some browsers hold their caller until they close.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        run(app, listener)

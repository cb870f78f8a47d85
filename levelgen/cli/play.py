"""`levelgen play`"""

import threading
from urllib.parse import urlencode

import click

from levelgen.cli.options import chosen_pack, with_project
from levelgen.cli.serve import DEFAULT_PORT, PORT
from levelgen.cli.terminal import note
from levelgen.project import Project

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

    from levelgen.project.prepare import build_missing
    from levelgen.server.app import LOOPBACK, address_of, listen, make_app, run

    with listen(LOOPBACK, USUAL_PORTS if port is None else [port]) as listener:
        build_missing(project.workspace, chosen, level or 1, project.progress)
        workspace = project.workspace
        app = make_app(workspace.out, runtime=workspace.own_runtime, brand=workspace.brand)
        key = "pack" if chosen and workspace.is_named(chosen) else "lang"
        query = urlencode({k: v for k, v in ((key, chosen), ("level", level)) if v})
        address = address_of(listener) + (f"?{query}" if query else "")
        click.echo(address)
        note("Press Ctrl+C to stop.")
        if not no_browser:
            # Some browsers hold their caller until they close.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        run(app, listener)

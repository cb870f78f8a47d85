"""`levelgen edit`"""

import threading

import click

from levelgen.cli.options import chosen_pack, pack_option, with_project
from levelgen.cli.serve import PORT
from levelgen.cli.terminal import note
from levelgen.project import Project

# Not those of `play`, where the game's service worker would answer in the editor's place.
USUAL_PORTS = range(8100, 8120)


@click.command()
@click.option("--lang", "language", metavar="L", help="Open this language, such as tr.")
@pack_option
@click.option("--level", type=click.IntRange(min=1), metavar="N", help="Open this level.")
@click.option(
    "--port", type=PORT, help=f"0 picks one.  [default: {USUAL_PORTS[0]}, or the next free]"
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@with_project
def edit(
    project: Project,
    language: str | None,
    pack: str | None,
    level: int | None,
    port: int | None,
    no_browser: bool,
) -> None:
    """Open the editor in a browser.

    Every edit is written to the workspace's text files at once. Only this machine can reach it,
    and only with the address that this prints.

    \b
    Example:
      levelgen edit --lang tr --level 2500
    """
    import webbrowser

    from levelgen.editor.app import make_editor, new_token
    from levelgen.server.app import LOOPBACK, address_of, listen, run

    if chosen := chosen_pack(project, language, pack):
        project.workspace.definition(chosen)  # refuses a name that is not there
    with listen(LOOPBACK, USUAL_PORTS if port is None else [port]) as listener:
        token = new_token()
        address = f"{address_of(listener)}?token={token}#{chosen or ''}/{level or ''}"
        app = make_editor(project, token)
        click.echo(address)
        note("Press Ctrl+C to stop.")
        if not no_browser:
            # Some browsers hold their caller until they close.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        run(app, listener)

"""`levelgen serve`"""

import click

from levelgen.cli.options import with_workspace
from levelgen.workspace import Workspace

DEFAULT_PORT = 8000
PORT = click.IntRange(0, 65535)


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=PORT, default=DEFAULT_PORT, show_default=True, help="0 picks one.")
@with_workspace
def serve(workspace: Workspace, host: str, port: int) -> None:
    """Serve the games and the scoreboard.

    \b
    Example:
      levelgen serve --port 8000
    """
    from levelgen.server.app import address_of, listen, make_app, run

    app = make_app(workspace.out)
    listener = listen(host, [port])
    click.echo(address_of(listener))
    run(app, listener)

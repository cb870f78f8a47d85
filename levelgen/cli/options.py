"""Options that mean the same on every command."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from levelgen.workspace import Workspace

FOLDER = click.Path(file_okay=False, path_type=Path)
FILE = click.Path(dir_okay=False, path_type=Path)

language_option = click.option(
    "--lang", "language", required=True, metavar="L", help="The language's code, such as tr."
)
force_option = click.option(
    "--force", is_flag=True, help="Overwrite files that levelgen did not write."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def with_workspace(command: Callable[..., None]) -> Callable[..., None]:
    """Adds --out, --db and --definitions, and passes the `workspace` that they describe."""

    @click.option("--out", type=FOLDER, metavar="DIR", help="Where packs go.  [default: output]")
    @click.option("--db", type=FILE, help="The word database.")
    @click.option("--definitions", type=FOLDER, metavar="DIR", help="The level definitions.")
    @functools.wraps(command)
    def run(out: Path | None, db: Path | None, definitions: Path | None, **rest: Any) -> None:
        command(workspace=Workspace.find(out=out, db=db, definitions=definitions), **rest)

    return run

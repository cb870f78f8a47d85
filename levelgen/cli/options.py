"""Options that mean the same on every command."""

import functools
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from levelgen.cli.terminal import ProgressBar, note
from levelgen.model.limits import MAX_EFFORT, MAX_SEED, MIN_EFFORT
from levelgen.project import Project

FOLDER = click.Path(file_okay=False, path_type=Path)
FILE = click.Path(dir_okay=False, path_type=Path)

language_option = click.option(
    "--lang", "language", required=True, metavar="L", help="The language's code, such as tr."
)
force_option = click.option(
    "--force", is_flag=True, help="Overwrite files that levelgen did not write."
)
seed_option = click.option(
    "--seed", type=click.IntRange(0, MAX_SEED), metavar="S", help="Overrides levelgen.toml's."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def with_project(command: Callable[..., None]) -> Callable[..., None]:
    """Adds --out, --db and --definitions, and passes the `project` that they describe."""

    @click.option("--out", type=FOLDER, metavar="DIR", help="Where packs go.  [default: output]")
    @click.option("--db", type=FILE, help="The word database.")
    @click.option("--definitions", type=FOLDER, metavar="DIR", help="The level definitions.")
    @functools.wraps(command)
    def run(out: Path | None, db: Path | None, definitions: Path | None, **rest: Any) -> None:
        bar = ProgressBar()
        with closing(bar):
            paths = {"out": out, "db": db, "definitions": definitions}
            command(project=Project(**paths, on_progress=bar.show, on_note=note), **rest)

    return run


def solver_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds --effort and --engine."""
    effort = click.option(
        "--effort",
        type=click.FloatRange(MIN_EFFORT, MAX_EFFORT),
        default=1.0,
        show_default=True,
        metavar="E",
        help="Time for tightness: 4 searches four times as long.",
    )
    engine = click.option(
        "--engine",
        type=click.Choice(["auto", "cpsat"]),
        default="auto",
        show_default=True,
        help="cpsat uses CP-SAT alone, which is far slower.",
    )
    return effort(engine(command))

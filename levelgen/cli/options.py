"""Options that mean the same on every command."""

import functools
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from levelgen.cli.terminal import ProgressBar, note
from levelgen.model.limits import MAX_EFFORT, MAX_SEED, MIN_EFFORT
from levelgen.model.pack import pack_option as option_of
from levelgen.project import Project

FOLDER = click.Path(file_okay=False, path_type=Path)
FILE = click.Path(dir_okay=False, path_type=Path)

language_option = click.option(
    "--lang", "language", required=True, metavar="L", help="The language's code, such as tr."
)
pack_option = click.option("--pack", metavar="NAME", help="A named pack, in place of --lang.")
packs_option = click.option(
    "--pack", "packs", multiple=True, metavar="NAME", help="Only this named pack. Repeats."
)
force_option = click.option(
    "--force", is_flag=True, help="Overwrite files that levelgen did not write."
)
seed_option = click.option(
    "--seed", type=click.IntRange(0, MAX_SEED), metavar="S", help="Overrides levelgen.toml's."
)
draft_option = click.option(
    "--draft", is_flag=True, help="Let out what is not frozen or not reviewed, marked as a draft."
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


def with_pack(command: Callable[..., None]) -> Callable[..., None]:
    """As `with_project`, and passes as `pack` the name that --lang or --pack gives."""

    @click.option("--lang", "language", metavar="L", help="The language's code, such as tr.")
    @pack_option
    @with_project
    @functools.wraps(command)
    def run(project: Project, language: str | None, pack: str | None, **rest: Any) -> None:
        if not (name := chosen_pack(project, language, pack)):
            raise click.UsageError("Missing option '--lang' or '--pack'.")
        command(project=project, pack=name, **rest)

    return run


def chosen_pack(project: Project, language: str | None, pack: str | None) -> str | None:
    """A built pack may be read after its file is gone."""
    if pack and (language or not project.workspace.is_named(pack)):
        project.language_of(pack, [language] if language else [])
    return pack or language


def option_for(project: Project, pack: str) -> str:
    """What picks the pack in a command that is suggested."""
    return option_of(pack, is_named=project.workspace.is_named(pack))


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

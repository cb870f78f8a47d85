"""`levelgen layout`: lays out words that a person typed, outside any pack."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path

import click

from levelgen.cli.options import FILE, json_option, solver_options, with_project
from levelgen.cli.terminal import board_text
from levelgen.model.level import Board
from levelgen.model.options import Engine
from levelgen.project import Project
from levelgen.project.functions import LayoutJob
from levelgen.support.errors import LevelgenError


@click.command()
@click.argument("words", nargs=-1)
@click.option("--from", "source", type=FILE, help="A file with one set of words a line.")
@click.option("--lang", "language", metavar="L", help="Use this language's letters and capitals.")
@json_option
@solver_options
@with_project
def layout(
    project: Project,
    words: tuple[str, ...],
    source: Path | None,
    language: str | None,
    as_json: bool,
    engine: Engine,
    effort: float,
) -> None:
    """Lay out exactly these words as a crossword.

    \b
    Example:
      levelgen layout garden danger range grand dare
    """
    if bool(words) == bool(source):
        raise click.UsageError("Give either words or --from FILE.")
    job = LayoutJob(project.workspace, language, engine, effort)
    sets: Mapping[str, Iterable[str]] = {"": " ".join(words)}
    if source:
        sets = {f"{source}: line {n}: ": found for n, found in job.read_sets(source).items()}
    job.prepare(project.progress)
    failed = False
    for place, typed in sets.items():
        try:
            board = job.board(typed)
        except LevelgenError as error:
            failed = True
            if as_json:
                click.echo(json.dumps({"error": f"{place}{error}"}, ensure_ascii=False))
            click.echo(f"Error: {place}{error}", err=True)
        else:
            click.echo(_as_json(board) if as_json else _as_text(board))
            if source and not as_json:
                click.echo()
    if failed:
        raise SystemExit(1)


def _as_json(board: Board) -> str:
    words = [placement._asdict() for placement in board.placements]
    fields = {"width": board.width, "height": board.height, "words": words}
    return json.dumps(fields, ensure_ascii=False)


def _as_text(board: Board) -> str:
    return f"{board_text(board)}\n\n{board.width} x {board.height}, fill {board.fill:.2f}"

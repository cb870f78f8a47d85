import json
from pathlib import Path

import click

from levelgen.cli.options import FILE, json_option, solver_options, with_workspace
from levelgen.cli.terminal import TerminalProgress, board_text
from levelgen.errors import LevelgenError
from levelgen.layout.exact_words import board_of
from levelgen.layout.solver import Engine, Solver
from levelgen.level import Board
from levelgen.workspace import Workspace


@click.command()
@click.argument("words", nargs=-1)
@click.option("--from", "source", type=FILE, help="A file with one set of words a line.")
@click.option("--lang", "language", metavar="L", help="Use this language's letters and capitals.")
@json_option
@solver_options
@with_workspace
def layout(
    workspace: Workspace,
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
    from levelgen.definitions import load_definition
    from levelgen.words.word_sets import capitaliser, read_sets, split_words

    if bool(words) == bool(source):
        raise click.UsageError("Give either words or --from FILE.")
    solver, capitals = Solver(engine, effort), capitaliser(workspace, language)
    sets = {"": split_words(" ".join(words))}
    if source:
        page = load_definition(workspace.definition_file(language)).code_page if language else None
        sets = {f"{source}: line {n}: ": found for n, found in read_sets(source, page).items()}
    solver.prepare(TerminalProgress())
    failed = False
    for place, typed in sets.items():
        try:
            board = board_of(capitals(typed), solver)
        except LevelgenError as error:
            failed = True
            if as_json:
                click.echo(json.dumps({"error": f"{place}{error}"}, ensure_ascii=False))
            click.echo(f"Error: {place}{error}", err=True)
        else:
            click.echo(_as_json(board) if as_json else _as_text(board) + "\n" * bool(source))
    if failed:
        raise SystemExit(1)


def _as_json(board: Board) -> str:
    words = [placement._asdict() for placement in board.placements]
    fields = {"width": board.width, "height": board.height, "words": words}
    return json.dumps(fields, ensure_ascii=False)


def _as_text(board: Board) -> str:
    return f"{board_text(board)}\n\n{board.width} x {board.height}, fill {board.fill:.2f}"

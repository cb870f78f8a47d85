import textwrap
from pathlib import Path

import click

from levelgen.cli.options import FILE, language_option, with_workspace
from levelgen.cli.terminal import board_text
from levelgen.errors import LevelgenError
from levelgen.level import MAX_HEIGHT, MAX_WIDTH, can_spell
from levelgen.workspace import Workspace


@click.command()
@click.argument("number", metavar="N", type=click.IntRange(min=1))
@language_option
@click.option("--png", type=FILE, help="Also draw the level into this image.")
@with_workspace
def show(workspace: Workspace, number: int, language: str, png: Path | None) -> None:
    """Draw level N of a built pack, with its words and bonus words.

    \b
    Example:
      levelgen show --lang tr 2500 --png level.png
    """
    from levelgen.pack.read import Pack

    pack = Pack.built(workspace.pack_folder(language))
    level = pack.level(number)
    board = level.board
    if not (0 < board.width <= 2 * MAX_WIDTH and 0 < board.height <= 2 * MAX_HEIGHT):
        raise LevelgenError(
            f"{pack.level_path(number)}: a board cannot be {board.width} x {board.height}."
        )
    spelled = {w for _, w in pack.listed if can_spell(w, level.dial) and w not in pack.filtered}
    click.echo(
        f"Level {number}: dial {level.dial}, {board.width} x {board.height}, fill {board.fill:.2f}"
    )
    click.echo(f"\n{board_text(board)}\n")
    for title, words in (("Words", board.words), ("Bonus words", spelled - set(board.words))):
        listed = " ".join(sorted(words, key=lambda word: (-len(word), word)))
        click.echo(textwrap.fill(f"{title} ({len(words)}): {listed}", 80, subsequent_indent="  "))
    if png:
        from levelgen.pack.picture import save_png

        save_png(level, png)

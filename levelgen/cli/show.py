import textwrap
from pathlib import Path

import click

from levelgen.cli.options import FILE, with_pack
from levelgen.cli.terminal import board_text
from levelgen.model.limits import LONGEST_SIDE
from levelgen.project import Project
from levelgen.project.functions import draw_level
from levelgen.support.errors import LevelgenError


@click.command()
@click.argument("number", metavar="N", type=click.IntRange(min=1))
@click.option("--png", type=FILE, help="Also draw the level into this image.")
@with_pack
def show(project: Project, number: int, pack: str, png: Path | None) -> None:
    """Draw level N of a built pack, with its words, bonus words and coverage.

    \b
    Example:
      levelgen show --lang tr 2500 --png level.png
    """
    built = project.load(pack, numbers=[number])
    level = built.level(number)
    board = level.board
    # Another generator's board may be too large for a game and still be worth seeing.
    if not 0 < min(board.width, board.height) <= max(board.width, board.height) <= 2 * LONGEST_SIDE:
        raise LevelgenError(
            f"{project.workspace.pack_folder(pack)}: level {number}: "
            f"a board cannot be {board.width} x {board.height}."
        )
    chapter = f" ({name})" if (name := built.chapter(number)) else ""
    click.echo(
        f"Level {number}{chapter}: dial {level.dial}, {board.width} x {board.height}, "
        f"fill {board.fill:.2f}, difficulty {built.difficulty(number):.1f}"
    )
    click.echo(f"\n{board_text(board)}\n")
    coverage = built.coverage(number)
    lists = {"Words": board.words, "Bonus words": built.bonus_words(number)}
    if coverage.left_out:
        lists[f"Coverage {coverage.share:.2f}. Everyday words left out"] = coverage.left_out
    for title, words in lists.items():
        listed = " ".join(sorted(words, key=lambda word: (-len(word), word)))
        click.echo(textwrap.fill(f"{title} ({len(words)}): {listed}", 80, subsequent_indent="  "))
    if coverage.on_board and not coverage.left_out:
        click.echo("Coverage 1.00. No everyday word is left out.")
    if png:
        draw_level(level, png)

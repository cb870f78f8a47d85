"""The commands that judge a pack: `check`, `show`, `diff` and `report`."""

import json
import re
import textwrap
from pathlib import Path

import click

from levelgen import draw_level
from levelgen.cli.options import (
    FILE,
    FOLDER,
    chosen_pack,
    json_option,
    packs_option,
    with_pack,
    with_project,
)
from levelgen.cli.terminal import board_text, print_figures
from levelgen.model.limits import LONGEST_SIDE
from levelgen.model.target import LIBGDX
from levelgen.project import Project
from levelgen.support.errors import LevelgenError


def _counts(_context: click.Context, _option: object, given: tuple[str, ...]) -> dict[str, int]:
    counts = {}
    for text in given:
        if not (match := re.fullmatch(r"(\w+)=([1-9][0-9]{0,8})", text)):
            raise click.BadParameter(f"{text} is not a language and a count, such as en=10034")
        counts[match[1]] = int(match[2])
    return counts


@click.command()
@click.argument("folder", metavar="[DIR]", type=FOLDER, required=False)
@click.option("--pack", metavar="NAME", help="Check only this pack of DIR.  [default DIR: output]")
@click.option(
    "--target", type=click.Choice([LIBGDX]), help="Also name what an existing game cannot take."
)
@click.option(
    "--levels",
    multiple=True,
    callback=_counts,
    metavar="L=N",
    help="The level count that the target expects. Repeats.  [default: levelgen.toml's]",
)
@json_option
def check(
    folder: Path | None, pack: str | None, target: str | None, levels: dict[str, int], as_json: bool
) -> None:
    """Name every fault of a pack, ours or not, and print its figures.

    DIR is a pack's root or one language's folder. Hit rate and coverage use the scores of
    the workspace that you are in, or else the shipped ones.

    \b
    Example:
      levelgen check output
    """
    if pack:
        project = Project(out=folder)
        chosen_pack(project, None, pack)
        folder = project.workspace.pack_folder(pack)
    folder = folder or Project().workspace.out
    if levels and not target:
        raise click.UsageError("--levels needs --target.")
    result = Project().check(folder, target=target, levels=levels)
    for warning in result.warnings:
        click.echo(warning, err=True)
    if as_json:
        click.echo(
            json.dumps(
                {"faults": [*map(str, result.faults)], "figures": result.figures},
                ensure_ascii=False,
            )
        )
    else:
        for fault in result.faults:
            click.echo(fault)
        print_figures(result.figures)
        count = len(result.faults)
        click.echo(f"{folder}: {count or 'no'} fault{'' if count == 1 else 's'}")
    if result.faults:
        raise SystemExit(1)


@click.command()
@click.argument("number", metavar="N", type=click.IntRange(min=1))
@click.option("--png", type=FILE, help="Also draw the level into this image.")
@with_pack
def show(project: Project, number: int, pack: str, png: Path | None) -> None:
    """Draw level N of a built pack, with its words and how it is expected to play.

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
    seconds, hints, sticking_word = built.play(number)
    click.echo(
        f"Expect about {seconds:.0f} seconds and {hints:.2f} hints. "
        f"Players will stick on {sticking_word}."
    )
    click.echo(f"\n{board_text(board)}\n")
    coverage = built.coverage(number)
    lists = {"Words": board.words, "Bonus words": built.bonus_words(number)}
    shares = f"Coverage {coverage.share:.2f}, hit rate {coverage.hit_rate:.2f}."
    if coverage.missed:
        lists[f"{shares} Everyday words left out"] = coverage.missed
    for title, words in lists.items():
        listed = " ".join(sorted(words, key=lambda word: (-len(word), word)))
        click.echo(textwrap.fill(f"{title} ({len(words)}): {listed}", 80, subsequent_indent="  "))
    if coverage.on_board and not coverage.missed:
        click.echo(f"{shares} No everyday word is left out.")
    if png:
        draw_level(level, png)


_PACK = click.Path(path_type=Path)


@click.command()
@click.argument("old", type=_PACK, required=False)
@click.argument("new", type=_PACK, required=False)
@click.option("--pack", metavar="NAME", help="Compare no other pack.")
@click.option(
    "--strict",
    is_flag=True,
    help="Exit with 1 if released levels or daily words changed, or saved games do not survive.",
)
@json_option
def diff(old: Path | None, new: Path | None, pack: str | None, strict: bool, as_json: bool) -> None:
    """List what changed between two packs, and say whether saved games survive.

    OLD and NEW are each a pack's root or one language's folder, ours or not. A released file,
    or the folder of them, will do too. They default to the released levels and the output.

    \b
    Example:
      levelgen diff released output --strict
    """
    result = Project().diff(old, new, pack=pack)
    if as_json:
        click.echo(json.dumps(result.as_json(), ensure_ascii=False))
    else:
        click.echo(result)
    if strict and result.reasons:
        raise click.ClickException("--strict: saved games do not survive.")
    if strict and result.released_changed:
        raise click.ClickException("--strict: released levels or daily words changed.")


@click.command()
@click.option(
    "--lang", "languages", multiple=True, metavar="L", help="Repeats.  [default: all built]"
)
@packs_option
@click.option("--file", type=FILE, help="Where the report goes.  [default: <out>/report.html]")
@with_project
def report(
    project: Project, languages: tuple[str, ...], packs: tuple[str, ...], file: Path | None
) -> None:
    """Write one HTML file for reviewing the built packs.

    \b
    Example:
      levelgen report --lang tr
    """
    for pack in packs:
        chosen_pack(project, None, pack)
    click.echo(project.report(*languages, *packs, file=file))

"""The commands that replace or move levels."""

import re
import textwrap

import click

from levelgen.cli.options import option_for, seed_option, with_pack
from levelgen.cli.terminal import board_text, note
from levelgen.model.level_edits import Candidate
from levelgen.project import Project
from levelgen.support.errors import some_of

_LEVEL = click.IntRange(min=1)


def _levels(_context: click.Context, _argument: object, text: str) -> tuple[int, int]:
    match = re.fullmatch(r"0*([1-9][0-9]{0,8})(?:\s*(?:-|–|\.\.)\s*0*([1-9][0-9]{0,8}))?", text)
    if not match or int(match[1]) > int(match[2] or match[1]):
        raise click.BadParameter(f"{text} is neither a level nor a range such as 301-500")
    return int(match[1]), int(match[2] or match[1])


@click.command()
@click.argument("levels", metavar="N|FIRST-LAST", callback=_levels)
@click.option("--easier", is_flag=True, help="At least a tenth easier than it is.")
@click.option("--harder", is_flag=True, help="At least a tenth harder than it is.")
@click.option("--candidates", "count", type=_LEVEL, metavar="K", help="List K, and record none.")
@click.option("--pick", type=_LEVEL, metavar="I", help="Record candidate I of that list.")
@seed_option
@with_pack
def reroll(
    project: Project,
    levels: tuple[int, int],
    pack: str,
    easier: bool,
    harder: bool,
    count: int | None,
    pick: int | None,
    seed: int | None,
) -> None:
    """Replace level N, or a range of levels, and no other.

    The new level follows the level's pin, if it has one. Run it again for another.

    \b
    Example:
      levelgen reroll --lang tr 2500 --easier --candidates 6
      levelgen reroll --lang tr 2500 --easier --pick 2
      levelgen reroll --lang tr 301-500 --easier
    """
    number, last = levels
    if last > number:
        if count or pick:
            raise click.UsageError("--candidates and --pick are for one level.")
        made = project.reroll_range(pack, number, last, seed=seed, easier=easier, harder=harder)
        click.echo(f"Levels {number}-{last}: {len(made):,} are new.")
        if stay := [n for n in range(number, last + 1) if n not in made]:
            click.echo(f"The rules allow none for these, which stay: {some_of(stay, 20)}")
        if not made:
            raise SystemExit(1)
        note(_recorded(project, pack))
        return
    if count and pick and pick > count:
        raise click.UsageError(f"--pick {pick} is not among {count} candidates.")
    if count and not pick:
        found = project.candidates(pack, number, count, seed=seed, easier=easier, harder=harder)
        for place, candidate in enumerate(found, 1):
            click.echo(_described(place, candidate))
        fewer = f"Only {len(found)} could be found. " if len(found) < count else ""
        note(f"{fewer}Nothing is recorded. Run this again with --pick I to take one.")
        return
    level = project.reroll(pack, number, seed=seed, easier=easier, harder=harder, pick=pick)
    click.echo(f"Level {number}: dial {level.dial}\n\n{board_text(level.board)}")
    note(_recorded(project, pack))


def _recorded(project: Project, pack: str) -> str:
    option = option_for(project, pack)
    return f"Recorded as an edit. Run `levelgen build {option}`, and `freeze` to release it."


def _described(place: int, candidate: Candidate) -> str:
    dial, board = candidate.level.dial, candidate.level.board
    lines = [
        f"{place}. dial {dial}, {len(board.words)} words, difficulty {candidate.difficulty:.1f}, "
        f"hit rate {candidate.hit_rate:.0%}, coverage {candidate.coverage:.0%}",
        *(f"   {conflict}" for conflict in candidate.conflicts),
    ]
    return "\n".join([*lines, "", textwrap.indent(board_text(board), "   "), ""])


@click.command()
@click.argument("source", metavar="FROM", type=_LEVEL)
@click.argument("target", metavar="TO", type=_LEVEL)
@click.option("--swap", is_flag=True, help="Exchange the two, and shift no other level.")
@click.option("--dry-run", is_flag=True, help="Say what it would do, and record nothing.")
@with_pack
def move(project: Project, source: int, target: int, pack: str, swap: bool, dry_run: bool) -> None:
    """Put level FROM at number TO. The levels between shift by one.

    It says what that does to the gaps, the tiers and the players.

    \b
    Example:
      levelgen move --lang tr 40 75 --swap
    """
    moved = project.move(pack, source, target, swap=swap, dry_run=dry_run)
    others = f"level {target} becomes {source}" if swap else f"{len(moved.sources) - 1:,} shift"
    click.echo("\n".join([f"Level {source} becomes {target}, and {others}.", *moved.effects]))
    note("Nothing is recorded." if dry_run else _recorded(project, pack))

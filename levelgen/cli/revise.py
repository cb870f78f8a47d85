"""The commands that replace or move one level."""

import textwrap

import click

from levelgen.cli.options import option_for, seed_option, with_pack
from levelgen.cli.terminal import board_text, note
from levelgen.model.level_edits import Candidate
from levelgen.project import Project

_LEVEL = click.IntRange(min=1)


@click.command()
@click.argument("number", metavar="N", type=_LEVEL)
@click.option("--easier", is_flag=True, help="At least a tenth easier than it is.")
@click.option("--harder", is_flag=True, help="At least a tenth harder than it is.")
@click.option("--candidates", "count", type=_LEVEL, metavar="K", help="List K, and record none.")
@click.option("--pick", type=_LEVEL, metavar="I", help="Record candidate I of that list.")
@seed_option
@with_pack
def reroll(
    project: Project,
    number: int,
    pack: str,
    easier: bool,
    harder: bool,
    count: int | None,
    pick: int | None,
    seed: int | None,
) -> None:
    """Replace level N and no other.

    The new level follows the level's pin, if it has one. Run it again for another.

    \b
    Example:
      levelgen reroll --lang tr 2500 --easier --candidates 6
      levelgen reroll --lang tr 2500 --easier --pick 2
    """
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
    note(f"Recorded. `levelgen build {option_for(project, pack)}` puts it in the pack.")


def _described(place: int, candidate: Candidate) -> str:
    dial, board = candidate.level.dial, candidate.level.board
    lines = [
        f"{place}. dial {dial}, {len(board.words)} words, difficulty {candidate.difficulty:.1f}, "
        f"hit rate {candidate.hit_rate:.0%}, coverage {candidate.coverage:.0%}",
        *(f"   Outside its tier's {conflict}" for conflict in candidate.conflicts),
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
    done = f"Recorded. `levelgen build {option_for(project, pack)}` puts it in the pack."
    note("Nothing is recorded." if dry_run else done)

"""The commands that start a workspace, and that change what is released."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from levelgen.cli.options import FOLDER, language_option, seed_option, with_workspace
from levelgen.cli.terminal import TerminalProgress, board_text
from levelgen.errors import some_of
from levelgen.workspace import Workspace

if TYPE_CHECKING:
    from levelgen.adopt import Adoption


@click.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
def init(folder: Path) -> None:
    """Make a workspace with editable copies of the defaults.

    Files that are already there are kept.

    \b
    Example:
      levelgen init my-game
    """
    from levelgen.new_workspace import init_workspace

    written, kept = init_workspace(folder)
    click.echo(f"{folder}: wrote {len(written)} files. Run `levelgen build` there.")
    if kept:
        click.echo(f"Already there, and kept: {some_of(kept)}")


@click.command()
@language_option
@with_workspace
def freeze(workspace: Workspace, language: str) -> None:
    """Record the built levels and daily words as released.

    Later builds keep them byte for byte. Commit the file that this writes.

    \b
    Example:
      levelgen freeze --lang tr
    """
    from levelgen import release

    result = release.freeze(workspace, language, TerminalProgress())
    click.echo(
        f"{workspace.released_file(language)}: {result.levels:,} levels "
        f"({result.new_levels:,} new) and {result.days:,} daily words are released"
    )
    if result.repaired_levels:
        click.echo(f"Recorded the repairs of levels {some_of(result.repaired_levels, 20)}")
    if result.changed_days:
        click.echo(f"Recorded new daily words for {some_of(result.changed_days)}")


@click.command()
@click.argument("number", metavar="N", type=click.IntRange(min=1))
@language_option
@seed_option
@with_workspace
def reroll(workspace: Workspace, number: int, language: str, seed: int | None) -> None:
    """Replace released level N and no other.

    The new level follows the level's pin, if it has one. Run it again for another.

    \b
    Example:
      levelgen reroll --lang tr 2500
    """
    from levelgen import release

    progress = TerminalProgress()
    level = release.reroll(workspace, language, number, seed, progress)
    click.echo(f"Level {number}: dial {level.dial}\n\n{board_text(level.board)}")
    progress.note(f"Recorded. `levelgen build --lang {language}` puts it in the pack.")


@click.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
@language_option
@click.option(
    "--repair", is_flag=True, help="Mend the faulty levels, changing as little as can be."
)
@click.option("--only-its-words", is_flag=True, help="Do not add our words that its list lacks.")
@with_workspace
def adopt(
    workspace: Workspace, folder: Path, language: str, repair: bool, only_its_words: bool
) -> None:
    """Take over an existing game's language folder as released.

    Its ids, spellings and filter list replace the language's own in the word database. A word
    that we have no score for is bonus only: it stays on its boards, and goes on no new one.

    \b
    Example:
      levelgen adopt ../game/assets/data/en --lang en
    """
    from levelgen.adopt import adopt as take_over

    result = take_over(
        workspace,
        folder,
        language,
        repair=repair,
        add_words=not only_its_words,
        progress=TerminalProgress(),
    )
    _print_adoption(result)
    click.echo(
        f"{workspace.released_file(language)}: {result.levels:,} adopted levels are released"
    )
    if result.faults and not repair:
        click.echo("Its faults are kept as they are. Run this again with --repair to mend them.")


def _print_adoption(result: "Adoption") -> None:
    for reason, words in result.disagreements.items():
        click.echo(f"On its boards but {reason} here, and left as they are: {len(words):,} words")
        for word, levels in words.items():
            click.echo(f"  {word}: level {some_of(levels)}")
    for fault in result.faults:
        click.echo(fault)
    for repair in result.repairs:
        click.echo(f"repaired {repair}")
    if result.unscored:
        click.echo(f"{result.unscored:,} of its words have no score here, and are bonus only.")
    if result.added:
        click.echo(f"{result.added:,} of our words that it lacks were added, with new ids.")

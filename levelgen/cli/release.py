"""The commands that start a workspace, and that change what is released."""

from pathlib import Path

import click

from levelgen.cli.options import FOLDER, language_option, packs_option, with_project
from levelgen.project import Project
from levelgen.support.errors import some_of


@click.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
@click.option(
    "--lang", "languages", multiple=True, metavar="L", help="Repeats.  [default: en, es, tr]"
)
def init(folder: Path, languages: tuple[str, ...]) -> None:
    """Make a workspace with editable copies of the defaults.

    Files that are already there are kept.

    \b
    Example:
      levelgen init my-game
    """
    from levelgen.project.new_workspace import init_workspace

    written, kept = init_workspace(folder, languages)
    click.echo(f"{folder}: wrote {len(written)} files. Run `levelgen build` there.")
    if kept:
        click.echo(f"Already there, and kept: {some_of(kept)}")


@click.command()
@click.option(
    "--lang", "languages", multiple=True, metavar="L", help="Repeats.  [default: all that is built]"
)
@packs_option
@click.option("--undo", is_flag=True, help="Take back the last freeze, if it was never published.")
@with_project
def freeze(
    project: Project, languages: tuple[str, ...], packs: tuple[str, ...], undo: bool
) -> None:
    """Record the built levels and daily words as released.

    A language comes with its named packs, as in `build`. Later builds keep all of it byte for
    byte. Commit the files that this writes.

    \b
    Example:
      levelgen freeze --lang tr
    """
    if undo:
        if languages or packs:
            raise click.UsageError("--undo takes back the whole last freeze. Name no pack.")
        for file in project.undo_freeze():
            click.echo(f"{file}: is as it was before the last freeze")
        return
    for result in project.freeze_all(languages, packs).values():
        days = f" and {result.days:,} daily words" if result.days else ""
        levels = f"{result.levels:,} levels ({result.new_levels:,} new)"
        click.echo(f"{result.file}: {levels}{days} are released")
        if result.repaired_levels:
            levels = some_of(result.repaired_levels, 20)
            click.echo(f"Recorded the edits and repairs of levels {levels}")
        if result.changed_days:
            click.echo(f"Recorded new daily words for {some_of(result.changed_days)}")


@click.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
@language_option
@click.option(
    "--repair", is_flag=True, help="Mend the faulty levels, changing as little as can be."
)
@click.option("--only-its-words", is_flag=True, help="Do not add our words that its list lacks.")
@with_project
def adopt(
    project: Project, folder: Path, language: str, repair: bool, only_its_words: bool
) -> None:
    """Take over an existing game's language folder as released.

    Its ids, spellings and filter list replace the language's own in the word database. A word
    that we have no score for is bonus only: it stays on its boards, and goes on no new one.

    \b
    Example:
      levelgen adopt ../game/assets/data/en --lang en
    """
    result = project.adopt(folder, language, repair=repair, only_its_words=only_its_words)
    for reason, words in result.disagreements.items():
        click.echo(f"On its boards but {reason} here, and left as they are: {len(words):,} words")
        for word, levels in words.items():
            click.echo(f"  {word}: level {some_of(levels)}")
    for line in [*result.faults, *(f"repaired {how}" for how in result.repairs)]:
        click.echo(line)
    if result.unscored:
        click.echo(f"{result.unscored:,} of its words have no score here, and are bonus only.")
    if result.added:
        click.echo(f"{result.added:,} of our words that it lacks were added, with new ids.")
    click.echo(f"{result.file}: {result.levels:,} adopted levels are released")
    if result.faults and not repair:
        click.echo("Its faults are kept as they are. Run this again with --repair to mend them.")

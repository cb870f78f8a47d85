"""`levelgen words upgrade`"""

import click

from levelgen.cli.options import with_project
from levelgen.cli.terminal import print_list
from levelgen.cli.word_edits import CHANGES_SHOWN, dry_run_option, print_dry_run, print_edit
from levelgen.project import Project
from levelgen.project.words import upgradable_languages


@click.command()
@click.option(
    "--lang",
    "languages",
    metavar="L",
    multiple=True,
    help="A language's code. By default, each of the workspace's that levelgen ships.",
)
@dry_run_option
@with_project
def upgrade(project: Project, languages: tuple[str, ...], dry_run: bool) -> None:
    """Take this levelgen's word list, under your own edits.

    It brings new words, scores, families, tags and meanings. Your edits stay, and so does every id.

    \b
    Example:
      levelgen words upgrade --lang en --dry-run
    """
    for language in languages or upgradable_languages(project.workspace):
        result = project.words(language).upgrade(dry_run=dry_run)
        print_edit(result, dry_run=dry_run, most=None if dry_run else CHANGES_SHOWN)
        print_list("New words of a banned word's family, not banned", result.kin_of_banned)
        added = sum(change.before is None for change in result.changes)
        removed = sum(change.after is None for change in result.changes)
        click.echo(
            f"{language}: {added:,} words added, {len(result.changes) - added - removed:,} "
            f"changed, {removed:,} removed, {result.meanings:,} meanings taken."
            if result.changes or result.meanings
            else f"{language}: is up to date."
        )
    print_dry_run(dry_run)

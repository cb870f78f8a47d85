"""The account that every command that edits words gives of what it did."""

import click

from levelgen.cli.terminal import print_list
from levelgen.project.word_results import WordEdit
from levelgen.support.errors import some_of

CHANGES_SHOWN = 50  # a dry run shows them all
dry_run_option = click.option("--dry-run", is_flag=True, help="List every change, and make none.")


def print_edit(edit: WordEdit, *, dry_run: bool = False, most: int | None = None) -> None:
    """Prints the first `most` changes, and what all of them lead to."""
    shown = edit.changes[:most]
    if shown:
        click.echo("\n".join(map(str, shown)))
    if len(shown) < len(edit.changes):
        click.echo(f"... and {len(edit.changes) - len(shown):,} more changes")
    print_list("Bans lifted, so no longer on the filter list", edit.lifted_bans)
    will = "would" if dry_run else "will"
    print_list(f"Released levels that the next build {will} repair", edit.levels)
    for pack, levels in edit.packs.items():
        print_list(f"Released levels of {pack} that the next build {will} repair", levels)
    print_list(f"Released daily words that the next build {will} replace", edit.days)
    if edit.pins:
        click.echo(
            f"The definitions file still pins {some_of(edit.pins)}. Change that too.", err=True
        )


def print_dry_run(dry_run: bool) -> None:
    if dry_run:
        click.echo("This was a dry run: nothing was saved.")

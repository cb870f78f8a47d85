"""What the commands that edit words share: one transaction, and the account of what it did."""

import textwrap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from levelgen.errors import some_of
from levelgen.workspace import Workspace

if TYPE_CHECKING:
    from levelgen.words.editor import Editor


@contextmanager
def reported_edit(
    workspace: Workspace, language: str, *, dry_run: bool = False, most: int | None = None
) -> Iterator["Editor"]:
    """Once the changes are saved, prints them (the first `most`) and what they lead to."""
    from levelgen.definitions import load_definition
    from levelgen.word_uses import consequences
    from levelgen.words.editor import editing

    definition = load_definition(workspace.definition_file(language))
    with editing(workspace.writable_db(), definition, dry_run=dry_run) as editor:
        yield editor
        levels, days, pins = consequences(workspace, editor)
    shown = editor.changes[:most]
    if shown:
        click.echo("\n".join(map(str, shown)))
    if len(shown) < len(editor.changes):
        click.echo(f"... and {len(editor.changes) - len(shown):,} more changes")
    will = "would" if dry_run else "will"
    print_list(f"Released levels that the next build {will} repair", levels)
    print_list(f"Released daily words that the next build {will} replace", days)
    if pins:
        click.echo(f"{definition.path}: still pins {some_of(pins)}. Change that too.", err=True)


def print_list(title: str, items: Sequence[object]) -> None:
    """Prints nothing for an empty list."""
    if items:
        line = f"{title} ({len(items):,}): {', '.join(map(str, items))}"
        click.echo(textwrap.fill(line, 100, subsequent_indent="  ", break_on_hyphens=False))

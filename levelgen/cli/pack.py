"""`levelgen pack`"""

from datetime import datetime
from typing import Any

import click

from levelgen.cli.options import language_option, with_project
from levelgen.model.limits import MAX_LEVELS
from levelgen.model.pack import PACK_KINDS
from levelgen.project import Project


@click.group()
def pack() -> None:
    """Start an event, a daily puzzle, a children's pack or a variant.

    \b
    Example:
      levelgen pack new halloween --lang en --kind event --theme halloween
    """


@pack.command()
@click.argument("name")
@language_option
@click.option("--kind", type=click.Choice(PACK_KINDS), required=True, help="What the pack is.")
@click.option(
    "--levels",
    type=click.IntRange(1, MAX_LEVELS),
    metavar="N",
    help="Its length, or how many levels a variant makes anew.",
)
@click.option("--theme", metavar="TAG_OR_FILE", help="An event's tag, or a list of its words.")
@click.option(
    "--start",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="DATE",
    help="The first day of an event or a daily puzzle.  [default: today]",
)
@click.option("--base", metavar="NAME", help="The pack that a variant varies.  [default: --lang]")
@with_project
def new(project: Project, name: str, start: datetime | None, **options: Any) -> None:
    """Write packs/NAME.toml, a commented file that builds as it is.

    \b
    Example:
      levelgen pack new halloween --lang en --kind event --theme words.txt
    """
    file = project.new_pack(name, start=start.date() if start else None, **options)
    click.echo(f"{file}: written. `levelgen play --pack {name}` builds it and plays it.")

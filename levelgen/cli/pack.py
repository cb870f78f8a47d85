"""`levelgen pack`"""

from datetime import datetime

import click

from levelgen.cli.options import language_option, with_project
from levelgen.model.limits import MAX_LEVELS
from levelgen.model.pack import PACK_KINDS, PackKind
from levelgen.project import Project
from levelgen.support.errors import LevelgenError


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
@click.option(
    "--theme",
    "themes",
    metavar="TAG_OR_FILE",
    multiple=True,
    help="An event's tag, or a list of its words. A series takes several in turn.",
)
@click.option(
    "--start",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="DATE",
    help="The first day of an event or a daily puzzle.  [default: today]",
)
@click.option("--base", metavar="NAME", help="The pack that a variant varies.  [default: --lang]")
@click.option("--every", type=int, metavar="N", help="Write a series of events, N days apart.")
@click.option("--count", type=int, metavar="K", help="How many events the series has.")
@with_project
def new(
    project: Project,
    name: str,
    language: str,
    kind: PackKind,
    levels: int | None,
    themes: tuple[str, ...],
    start: datetime | None,
    base: str | None,
    every: int | None,
    count: int | None,
) -> None:
    """Write packs/NAME.toml, a commented file that builds as it is.

    A series of events is written as NAME-1.toml, NAME-2.toml and so on.

    \b
    Examples:
      levelgen pack new halloween --lang en --kind event --theme words.txt
      levelgen pack new week --lang en --kind event --theme food --every 7 --count 13
    """
    day = start.date() if start else None
    if every is None and count is None:
        if len(themes) > 1:
            raise LevelgenError("One pack takes one --theme. Add --every and --count for a series.")
        theme = themes[0] if themes else None
        file = project.new_pack(
            name, language, kind, levels=levels, theme=theme, base=base, start=day
        )
        click.echo(f"{file}: written. `levelgen play --pack {name}` builds it and plays it.")
        return
    if every is None or count is None or kind != "event" or base:
        raise LevelgenError("A series needs --kind event, --every and --count, and has no --base.")
    files = project.new_series(
        name, language, every=every, count=count, themes=themes, levels=levels, start=day
    )
    for file in files:
        click.echo(f"{file}: written.")
    click.echo(f"`levelgen build --lang {language}` builds them.")

"""The commands that show a designer what a pack holds, and what changed in it."""

import json
from pathlib import Path

import click

from levelgen.cli.options import (
    FILE,
    chosen_pack,
    json_option,
    packs_option,
    with_project,
)
from levelgen.project import Project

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

import json
import re
from pathlib import Path

import click

from levelgen.cli.figures import print_figures
from levelgen.cli.options import FOLDER, chosen_pack, json_option
from levelgen.model.results import CheckResult
from levelgen.model.target import LIBGDX
from levelgen.project import Project
from levelgen.project.functions import check_pack


def _counts(_context: click.Context, _option: object, given: tuple[str, ...]) -> dict[str, int]:
    counts = {}
    for text in given:
        if not (match := re.fullmatch(r"(\w+)=([1-9][0-9]{0,8})", text)):
            raise click.BadParameter(f"{text} is not a language and a count, such as en=10034")
        counts[match[1]] = int(match[2])
    return counts


@click.command()
@click.argument("folder", metavar="[DIR]", type=FOLDER, required=False)
@click.option("--pack", metavar="NAME", help="Check only this pack of DIR.  [default DIR: output]")
@click.option(
    "--target", type=click.Choice([LIBGDX]), help="Also name what an existing game cannot take."
)
@click.option(
    "--levels",
    multiple=True,
    callback=_counts,
    metavar="L=N",
    help="The level count that the target expects. Repeats.  [default: levelgen.toml's]",
)
@json_option
def check(
    folder: Path | None, pack: str | None, target: str | None, levels: dict[str, int], as_json: bool
) -> None:
    """Name every fault of a pack, ours or not, and print its figures.

    DIR is a pack's root or one language's folder. Coverage is measured with the scores of
    the workspace that you are in, or else with the shipped ones.

    \b
    Example:
      levelgen check output
    """
    if pack:
        project = Project(out=folder)
        chosen_pack(project, None, pack)
        folder = project.workspace.pack_folder(pack)
    folder = folder or Project().workspace.out
    if target:
        found = Project().check(folder, target=target, levels=levels)
        result = CheckResult([str(fault) for fault in found.faults], found.figures)
    elif levels:
        raise click.UsageError("--levels needs --target.")
    else:
        result = check_pack(folder)
    for warning in result.warnings:
        click.echo(warning, err=True)
    if as_json:
        click.echo(
            json.dumps({"faults": result.faults, "figures": result.figures}, ensure_ascii=False)
        )
    else:
        for fault in result.faults:
            click.echo(fault)
        print_figures(result.figures)
        count = len(result.faults)
        click.echo(f"{folder}: {count or 'no'} fault{'' if count == 1 else 's'}")
    if result.faults:
        raise SystemExit(1)

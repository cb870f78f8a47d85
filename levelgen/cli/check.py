import json
from pathlib import Path

import click

from levelgen.cli.figures import print_figures
from levelgen.cli.options import FOLDER, json_option
from levelgen.project.functions import check_pack


@click.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
@json_option
def check(folder: Path, as_json: bool) -> None:
    """Name every fault of a pack, ours or not, and print its figures.

    DIR is a pack's root or one language's folder.

    \b
    Example:
      levelgen check output
    """
    result = check_pack(folder)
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

"""A pack's figures as a table, with a column for each pack."""

from collections.abc import Mapping

import click


def print_figures(languages: Mapping[str, Mapping[str, float | None]]) -> None:
    names = dict.fromkeys(
        name
        for figures in languages.values()
        for name, value in figures.items()
        if value is not None
    )
    widths = [max(10, len(pack) + 2) for pack in languages]
    if names:
        click.echo(" " * 28 + "".join(map(str.rjust, languages, widths)))
    for name in names:
        values = (figures.get(name) for figures in languages.values())
        cells = "".join(map(str.rjust, ("-" if v is None else f"{v:,}" for v in values), widths))
        click.echo(f"{name.replace('_', ' '):28}{cells}")

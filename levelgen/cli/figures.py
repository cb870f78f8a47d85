"""A pack's figures as a table, with a column for each language."""

from collections.abc import Mapping

import click


def print_figures(languages: Mapping[str, Mapping[str, float | None]]) -> None:
    names = dict.fromkeys(
        name
        for figures in languages.values()
        for name, value in figures.items()
        if value is not None
    )
    if names:
        click.echo(" " * 26 + "".join(f"{language:>10}" for language in languages))
    for name in names:
        values = (figures.get(name) for figures in languages.values())
        cells = "".join(f"{'-' if value is None else f'{value:,}':>10}" for value in values)
        click.echo(f"{name.replace('_', ' '):26}{cells}")

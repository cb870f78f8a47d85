"""What the commands draw in a terminal: progress, notes and tables of figures."""

import sys
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

import click

from levelgen.model.language import END_KEEP_ORDER, KEEP_ORDER, is_right_to_left
from levelgen.model.level import Board


def board_text(board: Board) -> str:
    """Spaced out, so that the cells look square. A pin takes this drawing as it is."""
    rows = [" ".join(row) for row in board.rows()]
    if is_right_to_left("".join(board.words)):
        rows = [f"{KEEP_ORDER}{row[::-1]}{END_KEEP_ORDER}" for row in rows]
    return "\n".join(rows)


def note(message: str) -> None:
    """On standard error, above any progress bar."""
    from tqdm import tqdm

    tqdm.write(message, file=sys.stderr)


def print_list(title: str, items: Sequence[object]) -> None:
    """Prints nothing for an empty list."""
    if items:
        line = f"{title} ({len(items):,}): {', '.join(map(str, items))}"
        click.echo(textwrap.fill(line, 100, subsequent_indent="  ", break_on_hyphens=False))


class ProgressBar:
    """Shows the current stage on standard error, if that is a terminal."""

    def __init__(self) -> None:
        self._bar: Any = None

    def show(self, label: str, done: int, total: int) -> None:
        from tqdm import tqdm

        if done == 0:
            self.close()
            self._bar = tqdm(desc=label, total=total, disable=None, leave=False, unit="")
        if done >= total:
            self.close()
        elif self._bar is not None:
            self._bar.update(done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None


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

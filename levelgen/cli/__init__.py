"""The command line: the only code that prints, draws progress or exits.

Commands are thin callers of `Project`, and load nothing heavy, so that `--help` answers at once.
"""

import errno
import gc
import io
import sys
from typing import Any

import click

from levelgen.cli.build import atlas, build
from levelgen.cli.edit import edit
from levelgen.cli.language import language
from levelgen.cli.layout import layout
from levelgen.cli.pack import pack
from levelgen.cli.publish import app, export, runtime, site
from levelgen.cli.release import adopt, freeze, init
from levelgen.cli.results import results
from levelgen.cli.review import check, diff, report, show
from levelgen.cli.revise import move, reroll
from levelgen.cli.serve import play, serve
from levelgen.cli.words import words
from levelgen.support.errors import LevelgenError
from levelgen.support.version import VERSION


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        # A pack is a million small objects with no cycles, so looking for any often is a waste.
        gc.set_threshold(200_000)
        # Turkish letters must survive a pipe on Windows, or the C locale.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except LevelgenError as error:
            raise click.ClickException(str(error)) from error
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise  # click ends quietly when the reader has gone
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{place}{error.strerror or error}.") from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="levelgen")
def main() -> None:
    """Make the content of Word Connect games.

    \b
    Example:
      levelgen build --lang tr
    """


main.add_command(atlas)
main.add_command(play)
main.add_command(serve)
main.add_command(site)
main.add_command(app)
main.add_command(runtime)
main.add_command(build)
main.add_command(check)
main.add_command(show)
main.add_command(export)
main.add_command(layout)
main.add_command(init)
main.add_command(pack)
main.add_command(freeze)
main.add_command(reroll)
main.add_command(move)
main.add_command(adopt)
main.add_command(diff)
main.add_command(report)
main.add_command(results)
main.add_command(edit)
main.add_command(words)
main.add_command(language)

from pathlib import Path
from typing import Any

import click

from levelgen.cli.options import FILE, with_project
from levelgen.project import Project
from levelgen.support.errors import counted


@click.group()
def language() -> None:
    """Start a language.

    \b
    Example:
      levelgen language new de --words de_DE.dic
    """


@language.command()
@click.argument("code")
@click.option(
    "--words", type=FILE, required=True, help="A Hunspell .dic with its .aff, or a word list."
)
@click.option("--frequencies", type=FILE, help="Words with their counts.  [default: wordfreq]")
@click.option(
    "--keyboard", metavar="ROWS", help="The alphabet, as rows of keys with spaces between them."
)
@click.option("--credit", type=FILE, help="The sources' credit, which ships in credits.txt.")
@with_project
def new(project: Project, code: str, words: Path, **options: Any) -> None:
    """Draft a language's words, alphabet, tiers and menus.

    The words are unreviewed until someone approves them: see `levelgen words review`.

    \b
    Example:
      levelgen language new pt-BR --words pt_BR.dic --frequencies counts.txt
    """
    made = project.new_language(code, words, **options)
    click.echo(
        f"{code}: {counted(made.board_words, 'word')} for boards and "
        f"{counted(made.bonus_words, 'bonus word')}\n"
        f"{made.definitions}: the alphabet, the keyboard and {counted(made.levels, 'level')}\n"
        f"{made.text}: the menus, to translate\n"
        f"Next run `levelgen build --lang {code}`, and `levelgen words review --lang {code}`."
    )

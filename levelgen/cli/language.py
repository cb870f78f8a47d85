from pathlib import Path
from typing import Any

import click

from levelgen.cli.options import FILE, with_project
from levelgen.project import Project
from levelgen.support.errors import counted


@click.group()
def language() -> None:
    """Add a shipped language, or start a new one.

    \b
    Example:
      levelgen language add de
    """


@language.command()
@click.argument("code")
@with_project
def add(project: Project, code: str) -> None:
    """Bring a shipped language into the workspace, with its words and packs.

    \b
    Example:
      levelgen language add pt-BR
    """
    added = ["its words", *map(str, project.add_language(code))]
    click.echo(f"{code}: added {', '.join(added)}")
    click.echo(f"Next run `levelgen build --lang {code}`.")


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
      levelgen language new nl --words nl_NL.dic --frequencies counts.txt
    """
    made = project.new_language(code, words, **options)
    click.echo(
        f"{code}: {counted(made.board_words, 'word')} for boards and "
        f"{counted(made.bonus_words, 'bonus word')}\n"
        f"{made.definitions}: the alphabet, the keyboard and {counted(made.levels, 'level')}\n"
        f"{made.text}: the menus, to translate\n"
        f"Next run `levelgen build --lang {code}`, and `levelgen words review --lang {code}`."
    )

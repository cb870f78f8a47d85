from typing import Any

import click

from levelgen.cli.figures import print_figures
from levelgen.cli.options import force_option, seed_option, solver_options, with_workspace
from levelgen.cli.terminal import TerminalProgress
from levelgen.workspace import MAX_JOBS, Workspace


@click.command()
@click.option("--lang", "languages", multiple=True, metavar="L", help="Repeats.  [default: all]")
@click.option("--levels", type=click.IntRange(min=1), metavar="N", help="Only the first N levels.")
@click.option("--only", type=click.Choice(["levels", "art"]), help="Skip the other half.")
@seed_option
@click.option(
    "--jobs", type=click.IntRange(1, MAX_JOBS), metavar="J", help="Threads.  [default: all cores]"
)
@solver_options
@force_option
@with_workspace
def build(
    workspace: Workspace, languages: tuple[str, ...], only: str | None, **options: Any
) -> None:
    """Build levels, word lists, atlases and fonts.

    \b
    Example:
      levelgen build --lang tr
    """
    from levelgen.art import build_art

    progress = TerminalProgress()
    chosen = list(dict.fromkeys(languages)) or workspace.languages()
    for language in chosen:
        workspace.definition_file(language)  # a mistyped code fails before any work
    figures = {}
    for language in chosen if only != "art" else []:
        from levelgen.build import BuildOptions, build_language

        result = build_language(workspace, language, BuildOptions(**options), progress)
        figures[language] = result.figures
        for repair in result.repairs:
            click.echo(f"{language}: repaired {repair}")
        if result.repairs:
            progress.note(f"Run `levelgen freeze --lang {language}` to record these repairs.")
        click.echo(f"{result.folder}: {result.figures['levels']:,} levels")
    if only != "levels":
        for art in build_art(workspace, force=options["force"], progress=progress):
            click.echo(art.summary())
    print_figures(figures)

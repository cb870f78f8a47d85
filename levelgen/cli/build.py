"""The commands that make packs and art: `build` and `atlas`."""

from pathlib import Path
from typing import Any

import click

from levelgen.cli.options import (
    force_option,
    option_for,
    packs_option,
    seed_option,
    solver_options,
    with_project,
)
from levelgen.cli.terminal import note, print_figures
from levelgen.model.limits import MAX_JOBS
from levelgen.project import Project


@click.command()
@click.option(
    "--lang", "languages", multiple=True, metavar="L", help="Repeats.  [default: the workspace's]"
)
@packs_option
@click.option("--levels", type=click.IntRange(min=1), metavar="N", help="Only the first N levels.")
@click.option("--only", type=click.Choice(["levels", "art"]), help="Skip the other half.")
@seed_option
@click.option(
    "--jobs", type=click.IntRange(1, MAX_JOBS), metavar="J", help="Cores to use.  [default: all]"
)
@solver_options
@force_option
@with_project
def build(
    project: Project,
    languages: tuple[str, ...],
    packs: tuple[str, ...],
    only: str | None,
    **options: Any,
) -> None:
    """Build levels, word lists, atlases and fonts.

    A language comes with its named packs, or with --levels, those that are built already.

    \b
    Example:
      levelgen build --lang tr
    """
    for language in languages:
        project.workspace.definition_file(language)  # a mistyped code fails before any work
    figures = {}
    jobs, force = (1 if only else options["jobs"]), options["force"]
    with project.art_meanwhile(languages, jobs=jobs, force=force) as built_art:
        for pack, result in project.build_all(languages, packs, **options) if only != "art" else ():
            if packs or not project.workspace.is_named(pack):
                figures[pack] = result.figures
            for repair in result.repairs:
                click.echo(f"{pack}: repaired {repair}")
            if result.repairs:
                note(f"Run `levelgen freeze {option_for(project, pack)}` to record these repairs.")
            click.echo(f"{result.folder}: {result.figures['levels']:,} levels")
        if only != "levels":
            for art in built_art():
                click.echo(art.summary())
    print_figures(figures)


@click.command()
@click.argument(
    "paths", nargs=-1, metavar="[SPEC_OR_FOLDER]...", type=click.Path(exists=True, path_type=Path)
)
@force_option
@with_project
def atlas(project: Project, paths: tuple[Path, ...], force: bool) -> None:
    """Pack texture atlases and bitmap fonts.

    With no argument, makes everything in atlas_specs/. A folder of sprites needs no spec: it gives
    the atlas its name, and its pack.json, if it has one, gives the settings. A TexturePacker
    project (.tpproj) counts as a spec. Whatever is unchanged is skipped.

    \b
    Example:
      levelgen atlas art/buttons --out assets
    """
    results = project.build_art(*paths, force=force)
    if not results:
        note(f"{project.workspace.atlas_specs}: has no specs, so there is nothing to pack.")
    for result in results:
        click.echo(result.summary())

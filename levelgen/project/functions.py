"""The public functions, for programs that need no `Project`."""

from collections.abc import Iterable
from pathlib import Path

from levelgen.definitions.workspace import Workspace
from levelgen.model.level import Board, Level
from levelgen.model.options import Engine
from levelgen.model.results import BuildResult, CheckResult
from levelgen.project.laying_out import LayoutJob
from levelgen.project.project import AnyPath, Project


def build_pack(
    language: str,
    *,
    workspace: AnyPath | None = None,
    out: AnyPath | None = None,
    db: AnyPath | None = None,
    definitions: AnyPath | None = None,
    levels: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    effort: float = 1.0,
    engine: Engine = "auto",
    art: bool = True,
    force: bool = False,
) -> BuildResult:
    """As `levelgen build --lang language`, run in the folder `workspace`. Prints nothing."""
    project = Project(workspace, out=out, db=db, definitions=definitions)
    result = project.build(
        language, levels=levels, seed=seed, jobs=jobs, effort=effort, engine=engine, force=force
    )
    if art:
        project.build_art(force=force)
    return result


def check_pack(folder: AnyPath) -> CheckResult:
    """As `levelgen check`: a pack's root or one language's folder, ours or not."""
    from levelgen.project.loading import scored_words
    from levelgen.review.check import check_folder

    findings = check_folder(Path(folder), words_of=scored_words)
    return CheckResult(
        [str(fault) for fault in findings.faults], findings.figures, findings.warnings
    )


def read_level(folder: AnyPath, number: int) -> Level:
    """Level `number`, counted from 1 as players do, of one language's folder."""
    from levelgen.export.pack_folder import PackFolder

    return PackFolder.built(Path(folder)).level(number)


def draw_level(level: Level, png: AnyPath, *, workspace: AnyPath | None = None) -> None:
    """Saves a picture of the level, as `levelgen show --png` does in the folder `workspace`."""
    from levelgen.review.picture import save_png

    save_png(level, Path(png), Project(workspace).workspace.atlas_specs)


def lay_out(
    words: Iterable[str],
    *,
    language: str | None = None,
    effort: float = 1.0,
    engine: Engine = "auto",
) -> Board:
    """A tight board of exactly these words, in capitals. As `levelgen layout`."""
    return LayoutJob(Workspace.find(), language, engine, effort).board(words)

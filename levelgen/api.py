"""The public functions. Each imports its work when called, so `import levelgen` is instant."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from levelgen.layout.solver import Engine, Solver
from levelgen.level import Board, Level
from levelgen.results import BuildResult, CheckResult
from levelgen.workspace import Workspace

AnyPath = str | PathLike[str]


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
    from levelgen.art import build_art
    from levelgen.build import BuildOptions, build_language

    start, out, db, definitions = (
        None if path is None else Path(path) for path in (workspace, out, db, definitions)
    )
    found = Workspace.find(start, out=out, db=db, definitions=definitions)
    result = build_language(
        found, language, BuildOptions(levels, seed, jobs, effort, engine, force)
    )
    if art:
        build_art(found, force=force)
    return result


def check_pack(folder: AnyPath) -> CheckResult:
    """As `levelgen check`: a pack's root or one language's folder, ours or not."""
    from levelgen.pack.check import check_folder

    return check_folder(Path(folder))


def read_level(folder: AnyPath, number: int) -> Level:
    """Level `number`, counted from 1 as players do, of one language's folder."""
    from levelgen.pack.read import Pack

    return Pack.built(Path(folder)).level(number)


def draw_level(level: Level, png: AnyPath) -> None:
    """Saves a picture of the level, as `levelgen show --png` does."""
    from levelgen.pack.picture import save_png

    save_png(level, Path(png))


def lay_out(
    words: Iterable[str],
    *,
    language: str | None = None,
    effort: float = 1.0,
    engine: Engine = "auto",
) -> Board:
    """A tight board of exactly these words, in capitals. As `levelgen layout`."""
    from levelgen.layout.exact_words import board_of
    from levelgen.words.word_sets import capitaliser, split_words

    typed = split_words(words) if isinstance(words, str) else list(words)
    return board_of(capitaliser(Workspace.find(), language)(typed), Solver(engine, effort))

"""The public functions, for programs that need no `Project`."""

from collections.abc import Iterable
from pathlib import Path

from levelgen.definitions.workspace import Workspace
from levelgen.layout.exact_words import board_of
from levelgen.layout.solver import Solver
from levelgen.model.level import Board, Level
from levelgen.model.options import Engine
from levelgen.project.project import AnyPath, Project
from levelgen.support.progress import Progress
from levelgen.words.importing.word_sets import capitaliser, read_sets, split_words


class LayoutJob:
    """With no language, capitals follow Unicode's rules."""

    def __init__(
        self, workspace: Workspace, language: str | None, engine: Engine, effort: float
    ) -> None:
        self._solver = Solver(engine, effort)
        self._language = workspace.definition(language).language if language else None

    def prepare(self, progress: Progress) -> None:
        self._solver.prepare(progress)

    def read_sets(self, file: Path) -> dict[int, list[str]]:
        """The sets of a file that has one on each line, by line number."""
        return read_sets(file, self._language.code_page if self._language else None)

    def board(self, words: Iterable[str]) -> Board:
        typed = split_words(words) if isinstance(words, str) else list(words)
        return board_of(capitaliser(self._language)(typed), self._solver)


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

"""Lays out words that a person typed, outside any pack."""

from collections.abc import Iterable
from pathlib import Path

from levelgen.definitions.workspace import Workspace
from levelgen.layout.exact_words import board_of
from levelgen.layout.solver import Solver
from levelgen.model.level import Board
from levelgen.model.options import Engine
from levelgen.support.progress import Progress
from levelgen.words.word_sets import capitaliser, read_sets, split_words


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

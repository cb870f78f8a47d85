"""A built language beside today's definitions, words and released levels."""

import os
from dataclasses import dataclass
from functools import cached_property

from levelgen.definitions import Definition, Tier, load_definition
from levelgen.difficulty import difficulty
from levelgen.errors import LevelgenError
from levelgen.level import Level
from levelgen.pack.art_check import art_faults
from levelgen.pack.check import check_language
from levelgen.pack.read import Pack
from levelgen.plan.released import Released, read_released
from levelgen.results import Figures
from levelgen.words.database import read_lexicon
from levelgen.words.lexicon import Lexicon
from levelgen.workspace import Workspace


@dataclass(frozen=True)
class Subject:
    """Another generator's language may have no definitions, and then has no scores either.

    `levels` are those that can be read. `pack_faults` belong to no one level.
    """

    language: str
    pack: Pack
    definition: Definition | None
    lexicon: Lexicon
    released: Released
    levels: dict[int, Level]
    level_faults: dict[int, str]
    pack_faults: list[str]
    figures: Figures

    @classmethod
    def load(cls, workspace: Workspace, language: str, pack: Pack) -> "Subject":
        definition = _definition(workspace, language)
        lexicon = read_lexicon(workspace.db, definition) if definition else Lexicon([])
        released = read_released(workspace.released_file(language))
        faults, figures, levels, faulty = check_language(pack)
        faults += art_faults(pack.folder)
        of_levels = set(faulty.values())
        # A report is the same wherever the pack lies.
        folder = f"{pack.folder}{os.sep}"
        level_faults = {
            n: fault.removeprefix(f"{pack.level_path(n)}: ").removeprefix(f"level {n}: ")
            for n, fault in faulty.items()
        }
        pack_faults = [f.removeprefix(folder) for f in faults if f not in of_levels]
        return cls(
            language,
            pack,
            definition,
            lexicon,
            released,
            levels,
            level_faults,
            pack_faults,
            figures,
        )

    @cached_property
    def difficulties(self) -> dict[int, float]:
        # With no scores at all, the letters alone decide.
        score = self.lexicon.score if self.definition else lambda _: 1
        return {number: difficulty(level, score) for number, level in self.levels.items()}

    def tier(self, number: int) -> Tier | None:
        return self.definition.tier(number) if self.definition else None


def _definition(workspace: Workspace, language: str) -> Definition | None:
    try:
        path = workspace.definition_file(language)
    except LevelgenError:
        return None
    return load_definition(path)

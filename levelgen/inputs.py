"""One language's inputs, and its released levels as today's words leave them."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from levelgen.definitions import Definition, load_definition
from levelgen.plan.released import LevelFile, Released, check_ids, read_released
from levelgen.progress import Progress
from levelgen.words.database import read_lexicon
from levelgen.words.index import WordIndex
from levelgen.words.lexicon import Lexicon
from levelgen.workspace import Workspace

if TYPE_CHECKING:
    from levelgen.plan.repair import Repairer


@dataclass(frozen=True)
class Inputs:
    definition: Definition
    lexicon: Lexicon
    released: Released

    @classmethod
    def load(cls, workspace: Workspace, language: str) -> "Inputs":
        definition = load_definition(workspace.definition_file(language))
        lexicon = read_lexicon(workspace.db, definition)
        path = workspace.released_file(language)
        released = read_released(path)
        check_ids(path, released, lexicon)
        return cls(definition, lexicon, released)

    @property
    def last_level(self) -> int:
        """Released levels count, even past the last tier."""
        return max(self.definition.level_count, len(self.released.levels))

    @cached_property
    def index(self) -> WordIndex:
        return WordIndex(self.lexicon, self.definition.alphabet)

    def repairer(self, files: list[LevelFile], progress: Progress) -> "Repairer":
        from levelgen.plan.repair import Repairer  # loads numba

        return Repairer(self.definition, self.index, [file.level for file in files], progress)

    def repaired(self, progress: Progress) -> tuple[list[LevelFile], dict[int, str]]:
        """The released levels without the words that must leave, and what was done to which."""
        files, repairs = list(self.released.levels), {}
        leaving = [list(filter(self.lexicon.must_leave, f.level.board.words)) for f in files]
        repairer = self.repairer(files, progress) if any(leaving) else None
        for number, words in enumerate(leaving, 1):
            if words and repairer:
                repair = repairer.repair(number)
                files[number - 1] = LevelFile.of(repair.level, self.lexicon)
                why = ", ".join(f"{word} is {self.lexicon.objection(word)}" for word in words)
                repairs[number] = f"level {number}: {repair.how} ({why})"
        return files, repairs

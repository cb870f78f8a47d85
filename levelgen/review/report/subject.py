"""The subject of a report: a built pack, with today's definitions, words and released levels."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from levelgen.definitions import Definition, Tier
from levelgen.definitions.workspace import Workspace
from levelgen.export.pack_folder import PackFolder
from levelgen.model.coverage import Coverage
from levelgen.model.difficulty import Play, play
from levelgen.model.level import Level, board_id
from levelgen.model.lexicon import Lexicon
from levelgen.model.outcomes import Figures
from levelgen.model.released import Released
from levelgen.release.record import read_released_beside
from levelgen.results.boards import Boards, on_boards
from levelgen.results.statistics import PlayerResults, Tally
from levelgen.results.store import read_results
from levelgen.review.check import check_pack_folder
from levelgen.review.figures import coverage_figures, level_coverages
from levelgen.revise.edits import read_level_edits
from levelgen.support.errors import LevelgenError
from levelgen.words.store.database import read_lexicon


def pack_title(definition: Definition) -> str:
    """The name by which a designer knows the pack, such as "Daily puzzle (English)"."""
    language, listing = definition.language.name, definition.pack.listing
    if listing is None:
        return language
    if listing.kind == "variant":
        return f"Variant {definition.pack.name} ({language})"
    if listing.kind == "event" and listing.start and not listing.yearly:
        return f"{listing.title}, {listing.start} ({language})"  # A series shares one title.
    return f"{listing.title} ({language})"


@dataclass(frozen=True)
class Subject:
    """Another generator's language may have no definitions, and then has no scores either.

    `levels` are those that can be read. `pack_faults` belong to no one level. `seen` has the
    designers' Seen marks.
    """

    language: str
    pack: PackFolder
    definition: Definition | None
    lexicon: Lexicon
    released: Released
    levels: dict[int, Level]
    level_faults: dict[int, str]
    pack_faults: list[str]
    figures: Figures
    results: PlayerResults
    seen: Mapping[int, str]
    coverages: dict[int, Coverage]
    variant_boards: Mapping[str, Boards] = field(default_factory=dict)

    @classmethod
    def load(cls, workspace: Workspace, language: str, pack: PackFolder) -> "Subject":
        from levelgen.review.art_check import art_faults  # This loads Pillow.

        definition = workspace.definition(language) if workspace.defines(language) else None
        lexicon = read_lexicon(workspace.db, definition.language) if definition else Lexicon([])
        faults, figures, levels, by_data = check_pack_folder(pack)
        released = read_released_beside(workspace.released_file(language), by_data)
        coverages = level_coverages(levels, lexicon)
        figures = figures | coverage_figures(coverages, lexicon)
        faults += art_faults(pack.folder)
        of_levels = [fault for fault in faults if fault.kind in ("level", "unreadable")]
        level_faults = {fault.level: fault.message for fault in of_levels if fault.level}
        # A report is the same wherever the pack lies.
        pack_faults = [
            str(fault).removeprefix(f"{pack.folder}{os.sep}")
            for fault in faults
            if fault.level not in level_faults
        ]
        results = read_results(workspace, language, levels.values())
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
            results,
            read_level_edits(workspace.level_edits / language).seen,
            coverages,
            variant_boards(workspace, language, results),
        )

    @cached_property
    def boards(self) -> dict[int, str]:
        return {number: board_id(level.board) for number, level in self.levels.items()}

    @cached_property
    def tallies(self) -> dict[int, Tally]:
        """What happened on each of today's boards that players have started."""
        if not self.results.variants:
            return {}
        placed = on_boards(self.results.of_pack(), self.boards)
        return {number: tally for number, tally in placed.items() if tally.starts}

    @cached_property
    def plays(self) -> dict[int, Play]:
        return {number: play(level, self.lexicon) for number, level in self.levels.items()}

    @cached_property
    def difficulties(self) -> dict[int, float]:
        return {number: expected.difficulty for number, expected in self.plays.items()}

    def tier(self, number: int) -> Tier | None:
        return self.definition.pack.tier(number) if self.definition else None


def variant_boards(workspace: Workspace, base: str, results: PlayerResults) -> dict[str, Boards]:
    """The boards in the range of each built variant that has results."""
    found: dict[str, Boards] = {}
    for name in results.variants:
        with suppress(LevelgenError):  # `check` names a variant that is damaged.
            if not (variant := workspace.variant_named(base, name)):
                continue
            pack = PackFolder(workspace.pack_folder(variant))
            match pack.manifest:
                case {"first": int(first), "last": int(last)}:
                    own = (n for n in pack.numbers if first <= n <= last)
                    found[name] = {number: board_id(pack.level(number).board) for number in own}
    return found

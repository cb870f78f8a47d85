"""Finds the levels of other packs that a named pack avoids, or is a variant of."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from levelgen.definitions.workspace import Workspace
from levelgen.export.level_file import level_file
from levelgen.export.pack_folder import PackFolder
from levelgen.model.level import Level
from levelgen.model.lexicon import Lexicon
from levelgen.model.options import BuildOptions
from levelgen.model.pack import Pack
from levelgen.model.released import LevelFile
from levelgen.plan.inputs import Inputs, Related
from levelgen.project.compiling import compile_pack
from levelgen.release.record import read_released
from levelgen.support.owned_folder import read_manifest
from levelgen.support.progress import Progress
from levelgen.words.word_list import WordList


@dataclass
class BuildRun:
    """What one command has made so far in one language, so that later packs need not read it."""

    options: BuildOptions = field(default_factory=BuildOptions)
    packs: dict[str, Pack] = field(default_factory=dict)
    words: WordList = field(default_factory=WordList)
    lexicon: Lexicon | None = None
    inputs: Inputs | None = None


def recorded_options(manifest: dict[str, Any]) -> dict[str, Any]:
    """The options that a built pack was made with."""
    return {key: manifest[key] for key in ("seed", "effort", "engine") if key in manifest}


@dataclass(frozen=True)
class OtherPacks:
    """A pack counts as it is built, which is what players get. One that is not built is compiled.

    `load` reads a pack's inputs by its name and a seed.
    """

    workspace: Workspace
    run: BuildRun
    load: Callable[[str, int | None], Inputs]
    progress: Progress

    def given_to(self, inputs: Inputs) -> Inputs:
        """The inputs with the other packs' levels, which are read only when they are needed."""
        rules, related = inputs.rules, Related()
        if rules.avoids_campaign:
            related = replace(related, avoided=cache(lambda: self._campaign(inputs.language.code)))
        if rules.listing and (base := rules.listing.base):
            inputs, followed = self._following(base, inputs)
            files = cache(lambda: self._base(base, inputs))
            related = replace(related, base=files, followed=followed)
        return replace(inputs, related=related)

    def _campaign(self, code: str) -> list[Level]:
        folder = PackFolder(self.workspace.pack_folder(code))
        if code not in self.run.packs and not folder.manifest:
            self.run.packs[code] = self._compiled(code, None)
        built = self.run.packs[code].levels if code in self.run.packs else folder.levels
        return [*built.values(), *(file.level for file in self._released(code)[len(built) :])]

    def _released(self, name: str) -> list[LevelFile]:
        first = self.run.inputs
        if first and first.rules.name == name and not first.related.followed:
            return first.released.levels
        return read_released(self.workspace.released_file(name)).levels

    def _base(self, name: str, variant: Inputs) -> list[LevelFile]:
        if name in self.run.packs:
            return _files(self.run.packs[name])
        folder, wanted = PackFolder(self.workspace.pack_folder(name)), self.run.options.levels
        if not folder.manifest:
            return _files(self._compiled(name, wanted and _with_reach(variant, wanted)))
        files = [LevelFile(*folder.level_and_data(number)) for number in folder.numbers]
        if wanted and wanted > len(files):
            return _files(self._compiled(name, _with_reach(variant, wanted)))
        words = {word for file in files for word in file.level.board.words}
        is_stale = any(map(variant.lexicon.must_leave, words))
        return _files(self._compiled(name, len(files))) if is_stale else files

    def _following(self, name: str, variant: Inputs) -> tuple[Inputs, list[int]]:
        """A released variant takes the repairs and rerolls of its base's released levels."""
        own = list(variant.released.levels)
        of_base = self._released(name) if own else []
        if not (shared := min(len(own), len(of_base))):
            return variant, []
        followed = []
        for number, file in enumerate(_files(self._compiled(name, shared)), 1):
            if not variant.rules.is_own(number) and file.data != own[number - 1].data:
                own[number - 1] = file
                followed.append(number)
        return replace(variant, released=replace(variant.released, levels=own)), followed

    def _compiled(self, name: str, levels: int | None) -> Pack:
        recorded = recorded_options(read_manifest(self.workspace.pack_folder(name)) or {})
        given = self.run.options
        # CP-SAT alone would take days over a campaign that nobody asked for.
        asked = {"seed": given.seed, "effort": given.effort}
        options = BuildOptions(levels=levels, jobs=given.jobs, **(recorded or asked))
        return compile_pack(self.load(name, options.seed), options, self.progress).pack


def _with_reach(variant: Inputs, levels: int) -> int:
    """How much of the base a short variant needs, for its gaps to hold in the whole pack too."""
    rules = variant.rules
    reach = max(max(tier.dial_gap, tier.longest_word_gap) for tier in rules.tiers)
    return min(max(levels, min(levels, rules.remade[-1].most) + reach), rules.level_count)


def _files(pack: Pack) -> list[LevelFile]:
    exact = pack.exact_files
    return [
        LevelFile(level, exact[n]) if n in exact else level_file(level, pack.lexicon)
        for n, level in pack.levels.items()
    ]

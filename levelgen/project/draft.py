"""A pack as its next build will have it: what is released or built, under the hand edits."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from levelgen.definitions.workspace import SETTINGS_NAME, Workspace
from levelgen.export.level_file import level_file
from levelgen.export.pack_folder import PackFolder
from levelgen.model.anagrams import Anagrams
from levelgen.model.level import Level
from levelgen.model.level_edits import Aim, Candidate, LevelEdits, Move
from levelgen.model.options import BuildOptions
from levelgen.model.released import LevelFile
from levelgen.plan.inputs import Inputs
from levelgen.project.build import Loader
from levelgen.release.kept import kept_levels, with_edits
from levelgen.release.record import write_released
from levelgen.results.statistics import PlayerResults
from levelgen.results.store import read_results
from levelgen.revise.edits import can_record, read_level_edits, write_level_edits
from levelgen.revise.move import plan_move
from levelgen.support.errors import LevelgenError, counted
from levelgen.support.locks import locked
from levelgen.support.owned_folder import MANIFEST
from levelgen.support.package import edits_folder
from levelgen.support.progress import Progress
from levelgen.support.text_files import file_hash

if TYPE_CHECKING:
    from levelgen.revise.candidates import CandidateFinder


class Stamps(NamedTuple):
    """`sources` stands for the words, the definitions and the settings."""

    sources: str
    released: str
    built: str
    edits: str
    results: str


def stamps_of(workspace: Workspace, name: str) -> Stamps:
    sources = [
        workspace.root / SETTINGS_NAME,
        workspace.db,
        *edits_folder(workspace.db).rglob("[!.]*.tsv"),
        *workspace.own_definitions.rglob("*.toml"),
        *workspace.own_packs.rglob("*.*"),
    ]
    if workspace.is_named(name):  # it may follow or avoid another pack
        own = (workspace.released_file(name), workspace.level_edits_file(name))
        others = [*workspace.released.rglob("*.txt"), *own[1].parent.glob("*.txt")]
        sources += [path for path in others if path not in own]
        sources += [workspace.pack_folder(code) / MANIFEST for code in workspace.languages()]
    return Stamps(
        _stamp(sorted(sources)),
        _stamp([workspace.released_file(name)]),
        _stamp([workspace.pack_folder(name) / MANIFEST]),
        _stamp([workspace.level_edits_file(name)]),
        _stamp([workspace.results_file(name)]),
    )


def _stamp(paths: Iterable[Path]) -> str:
    found = []
    for path in paths:
        try:
            status = path.stat()
        except OSError:
            continue
        found.append((path, status.st_ino, status.st_mtime_ns, status.st_size))
    return file_hash(ascii(found).encode())


MAX_CANDIDATES = 50


class Draft:
    """Use it within `current()`, which reads again whatever another command has changed.

    `files` are the levels, and `unedited` the same without the hand edits. Levels that are not
    released come from the built pack, since planning them takes as long as a build.
    """

    def __init__(
        self, workspace: Workspace, name: str, progress: Progress, seed: int | None = None
    ) -> None:
        self.workspace, self.name, self._progress = workspace, name, progress
        self._options = BuildOptions(seed=seed)
        self.files: list[LevelFile] = []
        self.unedited: list[LevelFile] = []
        self.inputs: Inputs
        self._accepted: Anagrams | None = None
        self._results = "", PlayerResults()
        self.stamps: Stamps | None = None
        self._finder: CandidateFinder | None = None

    @contextmanager
    def current(self) -> Iterator["Draft"]:
        """Holds the lock that `freeze` takes too."""
        with locked(self.workspace.released_file(self.name), self._progress):
            self._refresh()
            yield self

    def level(self, number: int) -> Level:
        if not 1 <= number <= len(self.files):
            raise LevelgenError(
                f"{self.name}: level {number} is not released or built ({len(self.files):,} "
                f"levels are). Run `levelgen build {self.inputs.rules.option}` first, "
                "or pin the level."
            )
        return self.files[number - 1].level

    def finder(self) -> "CandidateFinder":
        from levelgen.revise.candidates import CandidateFinder

        if self._finder is None:
            inputs = self._loader.for_planning(self.inputs, self._options)
            self._finder = CandidateFinder(inputs, self._progress)
        self._finder.follow([file.level for file in self.files])
        return self._finder

    def candidates(self, number: int, aim: Aim, count: int, batch: int = 0) -> list[Candidate]:
        """At least one, and at most `count`. Each `batch` has other ones."""
        if not 1 <= count <= MAX_CANDIDATES:
            raise LevelgenError(f"{count} candidates: choose 1 to {MAX_CANDIDATES}.")
        self.level(number)
        if found := self.finder().candidates(number, aim, count, self.inputs.seed + batch):
            return found
        rules = self.inputs.rules
        cause = "its pin" if number in rules.pins else f"its tier ({rules.tier(number).label})"
        raise LevelgenError(
            f"{rules.path}: level {number}: no {aim} level was found within the rules of {cause}. "
            "Loosen them, or change its words in `levelgen edit`."
        )

    def reroll(self, number: int, aim: Aim, pick: int) -> Level:
        """Puts the candidate at place `pick`, counted from 1, in the level's place."""
        found = self.candidates(number, aim, pick)
        if len(found) < pick:
            has = counted(len(found), "candidate")
            raise LevelgenError(f"Level {number} has only {has}, so {pick} cannot be picked.")
        level = found[-1].level
        self.release({number: self.file_of(level)})
        return level

    def planned_move(self, source: int, target: int, swap: bool) -> Move:
        for number in (source, target):
            self.level(number)
        return plan_move(self.inputs, [file.level for file in self.files], source, target, swap)

    def move(self, move: Move) -> None:
        self.release({new: self.files[old - 1] for new, old in move.sources.items()})

    def save(self, edits: LevelEdits) -> None:
        self.inputs.rules.require_own(*edits.levels)
        for number, level in edits.levels.items():
            if level is not self.edits.levels.get(number) and not can_record(level):
                raise LevelgenError(
                    f"{self.name}: the level for number {number} is faulty, and cannot be kept as "
                    "an edit. Reroll it, or mend it with `levelgen adopt --repair`."
                )
        write_level_edits(edits)
        self._lay_over(edits)
        assert self.stamps
        self.stamps = self.stamps._replace(edits=stamps_of(self.workspace, self.name).edits)

    def release(self, files: Mapping[int, LevelFile]) -> None:
        """Released levels change in the released file at once, and any others become edits."""
        self.inputs.rules.require_own(*files)
        released, edits = self.inputs.released, self.edits
        now = {n: file for n, file in files.items() if n <= len(released.levels)}
        later = {n: file.level for n, file in files.items() if n not in now}
        has_more = len(released.levels) < self.inputs.last_level
        planned = {n: self.unedited[n - 1].level for n in now if has_more} | edits.planned
        levels = {n: level for n, level in edits.levels.items() if n not in now} | later
        locks = {n: words for n, words in edits.locked.items() if n not in files}
        self.save(replace(edits, levels=levels, planned=planned, locked=locks))
        record = self.workspace.released_file(self.name)
        if now:
            levels_now = [now.get(n, file) for n, file in enumerate(released.levels, 1)]
            write_released(record, replace(released, levels=levels_now))

    def results(self) -> PlayerResults:
        assert self.stamps
        if self._results[0] != self.stamps.results:
            self._results = (
                self.stamps.results,
                read_results(self.workspace.results_file(self.name)),
            )
        return self._results[1]

    def accepted_words(self) -> list[str]:
        """All that the game takes."""
        lexicon = self.inputs.lexicon
        return [w for w, e in lexicon.by_word.items() if e.is_listed and w not in lexicon.filtered]

    def spelled_by(self, dial: str) -> list[str]:
        self._accepted = self._accepted or Anagrams(self.accepted_words())
        return sorted(self._accepted.spelled_by(dial))

    def file_of(self, level: Level) -> LevelFile:
        return level_file(level, self.inputs.lexicon)

    def _refresh(self) -> None:
        """A full pack takes seconds to read, so only what has changed is read again."""
        old, new = self.stamps, stamps_of(self.workspace, self.name)
        if old == new:
            return
        self.stamps = None  # until all is read, in case that fails
        if not old or (old.sources, old.released) != (new.sources, new.released):
            released = self.inputs.released if old and old.released == new.released else None
            self._loader = Loader(self.workspace)
            self.inputs = self._loader.inputs(self.name, self._options, released)
            self.definition, self._accepted = self.workspace.definition(self.name), None
            self._kept, self._finder = kept_levels(self.inputs, self._progress).files, None
        edits = read_level_edits(self.workspace.level_edits_file(self.name))
        if not old or (old.built, old.released) != (new.built, new.released):
            self._built = self._built_after(len(self._kept), edits)
        self.unedited = [*self._kept, *self._built]
        self._lay_over(edits)
        self.stamps = new

    def _built_after(self, released: int, edits: LevelEdits) -> list[LevelFile]:
        """A build writes an edit over its planned level, which an undo will want back."""
        pack, files = PackFolder(self.workspace.pack_folder(self.name)), []
        with suppress(LevelgenError):  # a pack that is missing or damaged ends here
            for number in range(released + 1, min(len(pack.numbers), self.inputs.last_level) + 1):
                is_known = number in edits.levels and number <= len(self.unedited)
                file = self.unedited[number - 1] if is_known else None
                files.append(file or LevelFile(*pack.level_and_data(number)))
        return files

    def _lay_over(self, edits: LevelEdits) -> None:
        self.edits = edits
        self.files = with_edits(self.inputs, edits, self.unedited, self._progress).files

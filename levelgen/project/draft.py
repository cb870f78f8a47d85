"""A pack as its next build will have it: what is released or built, under the hand edits."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from levelgen.definitions.workspace import SETTINGS_NAME, Workspace
from levelgen.export.pack_folder import PackFolder, pack_folders
from levelgen.model.anagrams import Anagrams
from levelgen.model.level import Board, Level, fingerprint
from levelgen.model.level_edits import Aim, Candidate, LevelEdits, Marks, Move, Origin
from levelgen.model.options import BuildOptions
from levelgen.model.pack import NAMED_PACKS
from levelgen.model.released import LevelFile
from levelgen.plan.inputs import Inputs
from levelgen.project.build import Loader
from levelgen.release.kept import kept_levels, with_edits
from levelgen.results.statistics import PlayerResults
from levelgen.results.store import read_results, results_files
from levelgen.revise.edits import (
    can_record,
    following_their_boards,
    read_level_edits,
    revision_turn,
    write_level_edits,
)
from levelgen.revise.move import plan_move
from levelgen.support.errors import LevelgenError, counted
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
    edits = sorted((workspace.level_edits / name).glob("*.txt"))
    edits.append(workspace.level_edits / f"{name}.txt")
    if workspace.is_named(name):  # It may follow or avoid another pack.
        own = {workspace.released_file(name), *edits}
        others = [*workspace.released.rglob("*.txt"), *workspace.level_edits.rglob("*.txt")]
        sources += [path for path in others if path not in own]
        sources += [workspace.pack_folder(code) / MANIFEST for code in workspace.languages_in_use()]
    return Stamps(
        _stamp(sorted(sources)),
        _stamp([workspace.released_file(name)]),
        _stamp([workspace.pack_folder(name) / MANIFEST]),
        _stamp(edits),
        _stamp(results_files(workspace.results_folder(name))),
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
        with revision_turn(self.workspace, self._progress):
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
            earlier = [*inputs.related.earlier, *self._levels_of_variants()]
            inputs = replace(inputs, related=replace(inputs.related, earlier=earlier))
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
        self.put({number: self.marks_with(number, level)})
        return level

    def reroll_range(self, numbers: range, aim: Aim) -> dict[int, Level]:
        """Each new level keeps its gaps to the levels on both sides, be they old or new."""
        if not numbers:
            raise LevelgenError(f"{numbers.start}-{numbers.stop - 1}: name the lower level first.")
        self.level(numbers[0])
        self.level(numbers[-1])
        self.inputs.rules.require_own(*numbers)
        finder, levels, made = self.finder(), [file.level for file in self.files], {}
        with self._progress.stage(f"{self.name} levels", len(numbers)):
            for number in numbers:
                for candidate in finder.candidates(number, aim, 1, self.inputs.seed):
                    made[number] = levels[number - 1] = candidate.level
                    finder.follow(levels)
                self._progress.advance()
        self.put({number: self.marks_with(number, level) for number, level in made.items()})
        return made

    def planned_move(self, source: int, target: int, swap: bool) -> Move:
        for number in (source, target):
            self.level(number)
        return plan_move(self.inputs, [file.level for file in self.files], source, target, swap)

    def marks_with(self, number: int, level: Level) -> Marks:
        """The marks that put this level here. Locks stay on the words that stay."""
        level, marks = Level(level.dial, Board.around(level.board.placements)), self.marks(number)
        locked = (marks.locked or frozenset()).intersection(level.board.words)
        origin = marks.origin and marks.origin._replace(was_edited=True)
        return Marks(self._as_edit(number, level), locked or None, marks.seen, origin)

    def marks_after_move(self, move: Move) -> dict[int, Marks]:
        after = {}
        for new, old in move.sources.items():
            marks = self.marks(old)
            origin = marks.origin or Origin(old, marks.level is not None)
            if origin.number == new:
                after[new] = self._back_home(old)
            else:
                after[new] = marks._replace(level=self.level(old), origin=origin)
        return after

    def marks_after_revert(self, number: int) -> dict[int, Marks]:
        """A moved level goes back with all that its move displaced. Any other loses its edit."""
        origins, ring = self.edits.origins, [number]
        while (origin := origins.get(ring[-1])) and origin.number not in ring:
            ring.append(origin.number)
        if origin and origin.number == number and max(ring) <= len(self.files):
            return {origins[place].number: self._back_home(place) for place in ring}
        return {number: Marks(seen=self.marks(number).seen)}

    def marks(self, number: int) -> Marks:
        return self.edits.marks(number)

    def put(self, marks: Mapping[int, Marks]) -> None:
        """Records all of these marks, or none."""
        for number, (level, *_) in marks.items():
            if level:
                self.inputs.rules.require_own(number)
            if level and level is not self.edits.levels.get(number) and not can_record(level):
                raise LevelgenError(
                    f"{self.name}: the level for number {number} is faulty, and cannot be kept as "
                    "an edit. Reroll it, or mend it with `levelgen adopt --repair`."
                )
        edits, released = self.edits.with_marks(marks), self.inputs.released.levels
        over = {n: fingerprint(released[n - 1].level) for n in edits.levels if n <= len(released)}
        edits = replace(edits, over=over)
        write_level_edits(edits)
        self._lay_over(edits)
        assert self.stamps
        self.stamps = self.stamps._replace(edits=stamps_of(self.workspace, self.name).edits)

    def _levels_of_variants(self) -> Iterator[Level]:
        """A variant's players get this pack's other levels, so those must not repeat its own."""
        for folder in map(PackFolder, pack_folders(self.workspace.out / NAMED_PACKS)):
            match folder.manifest:
                case {"base": self.name, "first": int(first), "last": int(last)}:
                    yield from (folder.level(n) for n in folder.numbers if first <= n <= last)

    def _back_home(self, number: int) -> Marks:
        """The marks of the moved level at `number`, once it is back where it came from."""
        marks = self.marks(number)
        assert marks.origin
        home, was_edited = marks.origin
        level = self._as_edit(home, self.level(number)) if was_edited else None
        return marks._replace(level=level, origin=None)

    def _as_edit(self, number: int, level: Level) -> Level | None:
        """A released level that is just as it was released is no edit."""
        released = self.inputs.released.levels
        if number <= len(released) and fingerprint(released[number - 1].level) == fingerprint(
            level
        ):
            return None
        return level

    def results(self) -> PlayerResults:
        assert self.stamps
        if self._results[0] != self.stamps.results:
            levels = (file.level for file in (*self.inputs.released.levels, *self.files))
            self._results = self.stamps.results, read_results(self.workspace, self.name, levels)
        return self._results[1]

    def accepted_words(self) -> list[str]:
        """All that the game takes."""
        lexicon = self.inputs.lexicon
        return [w for w, e in lexicon.by_word.items() if e.is_listed and w not in lexicon.filtered]

    def spelled_by(self, dial: str) -> list[str]:
        self._accepted = self._accepted or Anagrams(self.accepted_words())
        return sorted(self._accepted.spelled_by(dial))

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
        edits = read_level_edits(self.workspace.level_edits / self.name)
        edits = following_their_boards(edits, self.inputs.released.levels)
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

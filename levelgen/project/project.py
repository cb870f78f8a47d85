"""The public `Project`. Each method does what the command of its name does."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from functools import partial
from os import PathLike
from pathlib import Path

from levelgen.art import ArtResult, build_art, build_chosen_art
from levelgen.definitions.workspace import Workspace
from levelgen.model.fault import Fault
from levelgen.model.level import Level
from levelgen.model.level_edits import Candidate, Move, aim_of
from levelgen.model.options import BuildOptions, Engine
from levelgen.model.outcomes import AppResult, BuildResult, Findings, NewLanguage, UnreviewedWord
from levelgen.model.pack import Pack, PackKind
from levelgen.project import outlets
from levelgen.project.build import Loader, build, build_all, compile_pack
from levelgen.project.draft import Draft
from levelgen.project.git_attributes import add_git_attributes
from levelgen.project.new_pack import new_pack, new_series
from levelgen.project.new_workspace import copy_runtime, init_workspace
from levelgen.project.packs import language_of, load_built, scored_words
from levelgen.project.playtest import build_missing
from levelgen.project.release import (
    adopt_folder,
    freeze_packs,
    game_faults,
    pack_faults,
    packs_to_freeze,
)
from levelgen.project.results import Collector, import_results, open_collector
from levelgen.project.shipped_language import add_language
from levelgen.project.target import chosen_target
from levelgen.project.word_review import review_words
from levelgen.project.words import Words
from levelgen.publish.gate import Way, stopping
from levelgen.publish.live import LiveSite
from levelgen.publish.site import runtime_files
from levelgen.release.adopt import Adoption
from levelgen.release.freeze import FreezeResult, undo_freeze
from levelgen.results.statistics import ResultsImport
from levelgen.review.check import check_folder
from levelgen.review.diff import PackDiff, diff_packs
from levelgen.review.report import write_report
from levelgen.revise.edits import revision_turn
from levelgen.support.progress import CallbackProgress, Progress
from levelgen.support.workers import workers
from levelgen.words.store.shipped import shipped_languages

AnyPath = str | PathLike[str]


class Project:
    """A workspace: the nearest folder from `folder` upward that has a levelgen.toml.

    Nothing is printed. `on_progress` gets a stage's label, its steps done and their total, and
    `on_note` gets each message that a person should read. A `pack` is a pack's name, and a
    language's main pack is named by the language's code.
    """

    def __init__(
        self,
        folder: AnyPath | None = None,
        *,
        out: AnyPath | None = None,
        db: AnyPath | None = None,
        definitions: AnyPath | None = None,
        on_progress: Callable[[str, int, int], object] | None = None,
        on_note: Callable[[str], object] | None = None,
    ) -> None:
        self.workspace = Workspace.find(
            _path(folder), out=_path(out), db=_path(db), definitions=_path(definitions)
        )
        self.progress = CallbackProgress(on_progress, on_note)

    @classmethod
    def init(cls, folder: AnyPath, languages: Iterable[str] = ()) -> "Project":
        """Makes a workspace with editable copies of the defaults. Files already there are kept."""
        init_workspace(Path(folder), list(languages))
        return cls(folder)

    def languages(self) -> list[str]:
        return self.workspace.languages()

    def packs(self, language: str | None = None) -> list[str]:
        """The named packs, or those of one language."""
        return self.workspace.named_packs(language)

    def language_of(self, pack: str, allowed: Iterable[str] = ()) -> str:
        """The pack's language. If `allowed` names any, it must be one of those."""
        return language_of(self.workspace, pack, list(allowed))

    def upgradable_languages(self) -> list[str]:
        """The workspace's languages for which levelgen ships a word list."""
        return sorted({*self.languages()} & {*shipped_languages()})

    def new_pack(
        self,
        name: str,
        language: str,
        kind: PackKind,
        *,
        levels: int | None = None,
        theme: AnyPath | None = None,
        base: str | None = None,
        start: date | None = None,
    ) -> Path:
        """Writes packs/NAME.toml, and returns its path. `theme` is a tag, or a file of words."""

        return new_pack(
            self.workspace,
            name,
            language,
            kind,
            self.progress,
            levels=levels,
            theme=None if theme is None else str(theme),
            base=base,
            start=start,
        )

    def new_series(
        self,
        name: str,
        language: str,
        *,
        every: int,
        count: int,
        themes: Sequence[AnyPath] = (),
        levels: int | None = None,
        start: date | None = None,
    ) -> list[Path]:
        """Writes `count` events, `every` days apart, which take the themes in turn."""
        return new_series(
            self.workspace,
            name,
            language,
            self.progress,
            every=every,
            count=count,
            themes=[str(theme) for theme in themes],
            levels=levels,
            start=start,
        )

    def words(self, language: str) -> Words:
        return Words(self.workspace, self.workspace.definition(language), self.progress)

    def add_language(self, code: str) -> list[Path]:
        """Brings a shipped language into the workspace, and returns the files that it wrote."""
        return add_language(self.workspace, code, self.progress)

    def new_language(
        self,
        code: str,
        words: AnyPath,
        *,
        frequencies: AnyPath | None = None,
        keyboard: str | None = None,
        credit: AnyPath | None = None,
    ) -> NewLanguage:
        from levelgen.project.new_language import new_language  # This loads the planner.

        files = Path(words), _path(frequencies)
        return new_language(self.workspace, code, *files, keyboard, _path(credit), self.progress)

    def review_words(self, pack: str, file: AnyPath | None = None) -> list[UnreviewedWord]:
        """The built pack's unreviewed words in order of first use. `file` gets them as a sheet."""

        return review_words(self.workspace, pack, _path(file))

    def compile(
        self,
        pack: str,
        *,
        levels: int | None = None,
        seed: int | None = None,
        jobs: int | None = None,
        effort: float = 1.0,
        engine: Engine = "auto",
    ) -> Pack:
        """The pack that `build` would write, in memory."""

        loader = Loader(self.workspace, self.progress)
        inputs, options = loader.for_build(pack, BuildOptions(levels, seed, jobs, effort, engine))
        return loader.completed(compile_pack(inputs, options, self.progress).pack)

    def build(
        self,
        pack: str,
        *,
        levels: int | None = None,
        seed: int | None = None,
        jobs: int | None = None,
        effort: float = 1.0,
        engine: Engine = "auto",
        force: bool = False,
    ) -> BuildResult:
        """Writes the pack's levels and word lists. `build_art` makes the atlases and fonts."""

        add_git_attributes(self.workspace)
        options = BuildOptions(levels, seed, jobs, effort, engine, force)
        return build(Loader(self.workspace, self.progress), pack, options)

    def build_all(
        self,
        languages: Iterable[str] = (),
        packs: Iterable[str] = (),
        *,
        levels: int | None = None,
        seed: int | None = None,
        jobs: int | None = None,
        effort: float = 1.0,
        engine: Engine = "auto",
        force: bool = False,
    ) -> Iterator[tuple[str, BuildResult]]:
        """Builds what `levelgen build` does with these --lang and --pack, a pack at each step."""

        add_git_attributes(self.workspace)
        options = BuildOptions(levels, seed, jobs, effort, engine, force)
        return build_all(self.workspace, list(languages), list(packs), options, self.progress)

    def build_art(self, *specs: AnyPath, force: bool = False) -> list[ArtResult]:
        """Makes these specs or folders of sprites, or with none, all of the workspace's."""

        add_git_attributes(self.workspace)
        if not specs:
            return build_art(self.workspace, force=force, progress=self.progress)
        paths = [Path(spec) for spec in specs]
        return build_chosen_art(self.workspace, paths, force=force, progress=self.progress)

    @contextmanager
    def art_meanwhile(
        self, languages: Iterable[str] = (), *, jobs: int | None = None, force: bool = False
    ) -> Iterator[Callable[[], list[ArtResult]]]:
        """Gives a function that returns what `build_art` does.

        Art that was never built is made in another process while the block builds `languages`.
        """
        workspace = self.workspace
        # The fonts take the letters of the languages in use, so a new one is built before them.
        has_letters = set(languages) <= set(workspace.languages_in_use())
        is_built = (workspace.out / "textures").exists()
        if is_built or not has_letters or BuildOptions(jobs=jobs).threads == 1:
            yield partial(self.build_art, force=force)
            return
        with workers({"art": partial(_all_art, workspace, force)}, 1, self.progress) as results_of:
            yield lambda: list(results_of("art"))

    def build_missing(self, pack: str | None = None, level: int = 1) -> None:
        """Builds only what the games lack in order to play this level, as `levelgen play` does."""
        build_missing(self.workspace, pack, level, self.progress)

    def load(self, pack: str, *, numbers: Iterable[int] | None = None) -> Pack:
        """Reads the built pack once, or only the levels with these numbers."""

        return load_built(self.workspace, pack, numbers)

    def export(self, pack: str, file: AnyPath, *, draft: bool = False) -> Pack:
        """Writes the built pack as a .json or .csv file or as a folder, and returns the pack."""
        return outlets.export(self.workspace, pack, file, draft, self.progress)

    def freeze(self, pack: str) -> FreezeResult:
        """Records this one pack as released, as `build` builds one."""
        return freeze_packs(self.workspace, [pack], self.progress)[pack]

    def freeze_all(
        self, languages: Iterable[str] = (), packs: Iterable[str] = ()
    ) -> dict[str, FreezeResult]:
        """Freezes what `levelgen freeze` does with these --lang and --pack: all of it or none."""
        names = packs_to_freeze(self.workspace, list(languages), list(packs), self.progress)
        return freeze_packs(self.workspace, names, self.progress)

    def undo_freeze(self) -> list[Path]:
        """Takes back the last freeze, and returns the released files that it had changed."""
        with revision_turn(self.workspace, self.progress):
            return undo_freeze(self.workspace)

    def gate(self, way: Way = "site", *packs: str, draft: bool = False) -> list[Fault]:
        """What would stop these built packs, or the whole game, from going out this way."""
        if packs:
            return stopping(pack_faults(self.workspace, packs, self.progress), way, draft=draft)
        return stopping(game_faults(self.workspace, None, self.progress), way, draft=draft)

    def reroll(
        self,
        pack: str,
        number: int,
        *,
        seed: int | None = None,
        easier: bool = False,
        harder: bool = False,
        pick: int | None = None,
    ) -> Level:
        """Replaces one level. `pick` counts from 1 in what `candidates` gives for the same aim."""

        aim = aim_of(easier, harder)
        with Draft(self.workspace, pack, self.progress, seed).current() as draft:
            return draft.reroll(number, aim, 1 if pick is None else pick)

    def reroll_range(
        self,
        pack: str,
        first: int,
        last: int,
        *,
        seed: int | None = None,
        easier: bool = False,
        harder: bool = False,
    ) -> dict[int, Level]:
        """Replaces these levels at once. One for which nothing is found stays, and is left out."""
        aim = aim_of(easier, harder)
        with Draft(self.workspace, pack, self.progress, seed).current() as draft:
            return draft.reroll_range(range(first, last + 1), aim)

    def candidates(
        self,
        pack: str,
        number: int,
        count: int = 6,
        *,
        seed: int | None = None,
        easier: bool = False,
        harder: bool = False,
    ) -> list[Candidate]:
        """Up to `count` levels that could replace this one. Nothing is recorded."""

        aim = aim_of(easier, harder)
        with Draft(self.workspace, pack, self.progress, seed).current() as draft:
            return draft.candidates(number, aim, count)

    def move(
        self, pack: str, source: int, target: int, *, swap: bool = False, dry_run: bool = False
    ) -> Move:
        """Puts level `source` at number `target`. Those between shift, unless the two `swap`."""

        with Draft(self.workspace, pack, self.progress).current() as draft:
            move = draft.planned_move(source, target, swap)
            if not dry_run:
                draft.put(draft.marks_after_move(move))
        return move

    def adopt(
        self, folder: AnyPath, language: str, *, repair: bool = False, only_its_words: bool = False
    ) -> Adoption:

        return adopt_folder(
            self.workspace,
            Path(folder),
            language,
            self.progress,
            repair=repair,
            add_words=not only_its_words,
        )

    def import_results(
        self,
        pack: str,
        file: AnyPath,
        *,
        sheet: str | None = None,
        add: bool = False,
        force: bool = False,
        named_only: bool = False,
    ) -> ResultsImport:
        """Stores players' results for the report: a CSV or xlsx table, or the game's events.

        With `named_only`, a row that names neither this pack nor its language is left out.
        """
        return import_results(
            self.workspace,
            pack,
            Path(file),
            self.progress,
            sheet=sheet,
            add=add,
            force=force,
            named_only=named_only,
        )

    def collector(self, file: AnyPath) -> Collector:
        """Opens the file in which a server counts the games' events. Close it afterwards."""
        return open_collector(self.workspace, Path(file), self.progress)

    def site(
        self,
        folder: AnyPath,
        *,
        scoreboard_url: str | None = None,
        packs: Iterable[str] | None = None,
        force: bool = False,
        draft: bool = False,
    ) -> None:
        """Writes the games and the built packs for any static host.

        With `packs`, other named packs are left out.
        """
        chosen = None if packs is None else list(packs)
        outlets.site(
            self.workspace, Path(folder), scoreboard_url, chosen, force, draft, self.progress
        )

    def served_site(self, *, scoreboard_url: str | None = None, draft: bool = False) -> LiveSite:
        """The site for a server to answer from. It follows each new build that passes the gate."""
        return outlets.served_site(self.workspace, scoreboard_url, draft, self.progress)

    def app(
        self,
        folder: AnyPath,
        *,
        packs: Iterable[str] | None = None,
        force: bool = False,
        draft: bool = False,
    ) -> AppResult:
        """Writes the games and the built packs as a Capacitor project, or updates one.

        With `packs`, other named packs are left out.
        """

        chosen = None if packs is None else list(packs)
        return outlets.app(self.workspace, Path(folder), chosen, force, draft, self.progress)

    def runtime_files(self) -> list[str]:
        """The names of the games' shipped files."""

        return list(runtime_files())

    def copy_runtime(self, *names: str, force: bool = False) -> list[Path]:
        """Copies these files or folders to the workspace's runtime/, and returns those written."""

        return copy_runtime(self.workspace, names, force, self.progress)

    def check(
        self,
        folder: AnyPath | None = None,
        *,
        target: str | None = None,
        levels: Mapping[str, int] | None = None,
    ) -> Findings:
        """Checks an output folder or one pack's folder; by default, all that is built.

        With `target="libgdx"`, `levels` has the counts that the game expects, by language.
        """

        chosen = chosen_target(self.workspace, target, levels)
        words_of = partial(scored_words, self.workspace)
        return check_folder(_path(folder) or self.workspace.out, chosen, words_of)

    def diff(
        self, old: AnyPath | None = None, new: AnyPath | None = None, *, pack: str | None = None
    ) -> PackDiff:
        """By default, compares what is released with what is built."""

        workspace = self.workspace
        return diff_packs(
            _path(old) or workspace.released, _path(new) or workspace.out, workspace, pack
        )

    def report(self, *packs: str, file: AnyPath | None = None) -> Path:
        """Writes the report on these packs, or on all that are built, and returns its path."""

        path = _path(file) or self.workspace.out / "report.html"
        write_report(self.workspace, packs, path, self.progress)
        return path


def _all_art(workspace: Workspace, force: bool, progress: Progress) -> list[ArtResult]:
    return build_art(workspace, force=force, progress=progress)


def _path(path: AnyPath | None) -> Path | None:
    return None if path is None else Path(path)

"""The public `Project`. Each method does what the command of its name does."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from levelgen.definitions.workspace import Workspace
from levelgen.model.level import Level
from levelgen.model.level_edits import Candidate, Move
from levelgen.model.options import BuildOptions, Engine
from levelgen.model.outcomes import AppResult, BuildResult, Findings, NewLanguage, UnreviewedWord
from levelgen.model.pack import Pack, PackKind
from levelgen.project.new_workspace import init_workspace
from levelgen.project.words import Words
from levelgen.results.statistics import ResultsImport
from levelgen.support.progress import CallbackProgress
from levelgen.support.text_files import write_whole

if TYPE_CHECKING:
    from levelgen.art import ArtResult
    from levelgen.release.adopt import Adoption
    from levelgen.release.freeze import FreezeResult
    from levelgen.review.diff import PackDiff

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
    def init(cls, folder: AnyPath) -> "Project":
        """Makes a workspace with editable copies of the defaults. Files already there are kept."""
        init_workspace(Path(folder))
        return cls(folder)

    def languages(self) -> list[str]:
        return self.workspace.languages()

    def packs(self, language: str | None = None) -> list[str]:
        """The named packs, or those of one language."""
        return self.workspace.named_packs(language)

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
        from levelgen.project.new_pack import new_pack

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

    def words(self, language: str) -> Words:
        return Words(self.workspace, self.workspace.definition(language), self.progress)

    def new_language(
        self,
        code: str,
        words: AnyPath,
        *,
        frequencies: AnyPath | None = None,
        keyboard: str | None = None,
        credit: AnyPath | None = None,
    ) -> NewLanguage:
        from levelgen.project.new_language import new_language

        files = Path(words), _path(frequencies)
        return new_language(self.workspace, code, *files, keyboard, _path(credit), self.progress)

    def review_words(self, pack: str, file: AnyPath | None = None) -> list[UnreviewedWord]:
        """The built pack's unreviewed words in order of first use. `file` gets them as a sheet."""
        from levelgen.project.word_review import review_words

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
        from levelgen.project.building import with_word_texts
        from levelgen.project.compiling import compile_pack
        from levelgen.project.loading import load_inputs
        from levelgen.project.related import BuildRun
        from levelgen.project.targeting import held_to_target, refuse_beyond_target

        options = BuildOptions(levels, seed, jobs, effort, engine)
        run = BuildRun(options)
        inputs = load_inputs(self.workspace, pack, seed, self.progress, run=run)
        options = held_to_target(self.workspace, inputs, options, self.progress)
        compiled = compile_pack(inputs, options, self.progress)
        refuse_beyond_target(self.workspace, compiled.pack)
        return with_word_texts(compiled.pack, run.words, self.progress)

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
        from levelgen.project.building import build

        options = BuildOptions(levels, seed, jobs, effort, engine, force)
        return build(self.workspace, pack, options, self.progress)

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
        from levelgen.project.building_all import build_all

        options = BuildOptions(levels, seed, jobs, effort, engine, force)
        return build_all(self.workspace, list(languages), list(packs), options, self.progress)

    def build_art(self, *specs: AnyPath, force: bool = False) -> "list[ArtResult]":
        """Makes these specs or folders of sprites, or with none, all of the workspace's."""
        from levelgen.art import build_art, build_chosen_art

        if not specs:
            return build_art(self.workspace, force=force, progress=self.progress)
        paths = [Path(spec) for spec in specs]
        return build_chosen_art(self.workspace, paths, force=force, progress=self.progress)

    def load(self, pack: str, *, numbers: Iterable[int] | None = None) -> Pack:
        """Reads the built pack once, or only the levels with these numbers."""
        from levelgen.project.loading import load_built

        return load_built(self.workspace, pack, numbers)

    def export(self, pack: str, file: AnyPath) -> Pack:
        """Writes the built pack as one .json or .csv file, and returns what it wrote."""
        from levelgen.export.portable import writer_for

        write, loaded = writer_for(Path(file)), self.load(pack)
        write_whole(Path(file), write(loaded))
        return loaded

    def freeze(self, pack: str) -> "FreezeResult":
        from levelgen.project.releasing import freeze_pack

        return freeze_pack(self.workspace, pack, self.progress)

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
        from levelgen.project.draft import Draft
        from levelgen.project.revising import aim_of, reroll_level

        draft = Draft(self.workspace, pack, self.progress, seed)
        return reroll_level(draft, number, aim_of(easier, harder), pick, self.progress)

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
        from levelgen.project.draft import Draft
        from levelgen.project.revising import aim_of

        aim = aim_of(easier, harder)
        with Draft(self.workspace, pack, self.progress, seed).current() as draft:
            return draft.candidates(number, aim, count)

    def move(
        self, pack: str, source: int, target: int, *, swap: bool = False, dry_run: bool = False
    ) -> Move:
        """Puts level `source` at number `target`. Those between shift, unless the two `swap`."""
        from levelgen.project.draft import Draft
        from levelgen.project.revising import move_level

        return move_level(Draft(self.workspace, pack, self.progress), source, target, swap, dry_run)

    def adopt(
        self, folder: AnyPath, language: str, *, repair: bool = False, only_its_words: bool = False
    ) -> "Adoption":
        from levelgen.project.releasing import adopt_folder

        return adopt_folder(
            self.workspace,
            Path(folder),
            language,
            self.progress,
            repair=repair,
            add_words=not only_its_words,
        )

    def import_results(
        self, pack: str, file: AnyPath, *, sheet: str | None = None, add: bool = False
    ) -> ResultsImport:
        """Stores players' results for the report: a CSV or xlsx table, or the game's events."""
        from levelgen.project.results import import_results

        return import_results(self.workspace, pack, Path(file), sheet, add, self.progress)

    def app(
        self, folder: AnyPath, *, packs: Iterable[str] | None = None, force: bool = False
    ) -> AppResult:
        """Writes the games and the built packs as a Capacitor project, or updates one.

        With `packs`, other named packs are left out.
        """
        from levelgen.publish.app import write_app

        chosen = None if packs is None else list(packs)
        return write_app(self.workspace, Path(folder), chosen, force, self.progress)

    def runtime_files(self) -> list[str]:
        """The names of the games' shipped files."""
        from levelgen.publish.site import runtime_files

        return list(runtime_files())

    def copy_runtime(self, *names: str, force: bool = False) -> list[Path]:
        """Copies these files or folders to the workspace's runtime/, and returns those written."""
        from levelgen.project.new_workspace import copy_runtime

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
        from levelgen.project.loading import scored_words
        from levelgen.project.targeting import chosen_target
        from levelgen.review.check import check_folder

        chosen = chosen_target(self.workspace, target, levels)
        words_of = partial(scored_words, workspace=self.workspace)
        return check_folder(_path(folder) or self.workspace.out, chosen, words_of)

    def diff(
        self, old: AnyPath | None = None, new: AnyPath | None = None, *, pack: str | None = None
    ) -> "PackDiff":
        """By default, compares what is released with what is built."""
        from levelgen.review.diff import diff_packs

        workspace = self.workspace
        return diff_packs(
            _path(old) or workspace.released, _path(new) or workspace.out, workspace, pack
        )

    def report(self, *packs: str, file: AnyPath | None = None) -> Path:
        """Writes the report on these packs, or on all that are built, and returns its path."""
        from levelgen.review.report import write_report

        path = _path(file) or self.workspace.out / "report.html"
        write_report(self.workspace, packs, path, self.progress)
        return path


def _path(path: AnyPath | None) -> Path | None:
    return None if path is None else Path(path)

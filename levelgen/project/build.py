"""The build, in its three stages: load a pack's inputs, compile it, and write its folder.

Loading reads everything that decides the levels, other packs' levels too. Compiling is then a pure
function, which reads and writes no file and gives the same pack with any number of jobs.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count, takewhile
from pathlib import Path
from typing import Any, NamedTuple

from levelgen.definitions.rules import Definition
from levelgen.definitions.workspace import Workspace
from levelgen.export.level_file import level_file, level_name
from levelgen.export.pack_folder import CHAPTERS_FOLDER, PackFolder, pack_facts, pack_files
from levelgen.export.word_files import FILTER_FILE, WORDS_FILE
from levelgen.guess.schedule import plan_schedule
from levelgen.layout.solver import Solver
from levelgen.model.level import Level
from levelgen.model.lexicon import Lexicon
from levelgen.model.options import BuildOptions
from levelgen.model.outcomes import BuildResult
from levelgen.model.pack import GuessGame, Pack, Picture, Scene
from levelgen.model.released import LevelFile, Released
from levelgen.plan.inputs import Inputs, Related, note_unknown_tags
from levelgen.project.packs import chosen_packs, note_orphans
from levelgen.project.receipts import NoteKeeper, Receipts, folder_digest, solver_versions
from levelgen.project.shipped_language import add_if_lacking
from levelgen.project.target import held_to_target, refuse_beyond_target
from levelgen.project.themes import theme_notes, theme_words
from levelgen.project.word_review import note_unreviewed, note_upgrade
from levelgen.publish.gate import untagged_for_children
from levelgen.release.kept import (
    adopted_repeats,
    kept_levels,
    note_faulty,
    with_edits,
    without_repeats,
)
from levelgen.release.marks import ignored_rules, require_released_file
from levelgen.release.record import check_ids, read_released
from levelgen.review.figures import measure
from levelgen.revise.edits import following_their_boards, read_level_edits, revision_turn
from levelgen.support.errors import FileError, LevelgenError
from levelgen.support.owned_folder import OwnedFolder, owned_folder, read_manifest
from levelgen.support.progress import SILENT, Progress
from levelgen.support.text_files import MEGABYTE, clear_drafts, read_bytes
from levelgen.support.workers import workers
from levelgen.words.meanings import gather_meanings
from levelgen.words.store.database import read_language
from levelgen.words.word_list import WordList

LEVELS_WORTH_A_PROCESS = 2000  # Starting one takes as long as planning some hundreds.
MAX_PICTURE_BYTES = 5 * MEGABYTE  # Every player downloads the pictures of what they play.


def build_all(
    workspace: Workspace,
    languages: list[str],
    packs: list[str],
    options: BuildOptions,
    progress: Progress,
) -> Iterator[tuple[str, BuildResult]]:
    """Builds the packs of one `levelgen build`, each after those that it stands on."""
    add_if_lacking(workspace, languages, progress)
    chosen = chosen_packs(workspace, languages, packs, built_only=bool(options.levels))
    long_ones = [code for code in chosen if _takes_long(workspace, code, chosen[code], options)]
    apart = long_ones if len(long_ones) > 1 and options.threads > 1 else []
    # With one process more than there are cores, none of them is idle while the last one runs.
    at_once = min(len(apart), options.threads + 1)
    shared = replace(options, jobs=max(options.threads // max(at_once, 1), 1))
    tasks = {
        code: partial(_build_language, workspace, chosen[code], packs, shared) for code in apart
    }
    with workers(tasks, at_once, progress) as results_of:
        for code, names in chosen.items():
            if code in apart:
                yield from results_of(code)
            else:
                yield from _build_language(workspace, names, packs, options, progress)
    if not packs:
        note_orphans(workspace, progress)


def _build_language(
    workspace: Workspace,
    names: list[str],
    packs: list[str],
    options: BuildOptions,
    progress: Progress,
) -> Iterator[tuple[str, BuildResult]]:
    loader = Loader(workspace, progress)
    for name in names:
        # --levels cuts the packs that were asked for. The others are only kept up to date.
        is_asked_for = name in packs or not workspace.is_named(name)
        yield name, build(loader, name, options if is_asked_for else options.whole())


def _takes_long(workspace: Workspace, code: str, names: list[str], options: BuildOptions) -> bool:
    """Whether the language has enough levels to plan for a process of its own to be worth it."""
    if code not in names or workspace.released_file(code).exists():
        return False
    if (options.levels or workspace.definition(code).pack.level_count) < LEVELS_WORTH_A_PROCESS:
        return False
    return not Receipts(workspace, code, SILENT).may_stand(code, options)


def build(loader: "Loader", name: str, options: BuildOptions) -> BuildResult:
    """Builds one pack, unless its receipt shows that nothing would change."""
    workspace, progress = loader.workspace, loader.progress
    add_if_lacking(workspace, [name], progress)
    receipts = loader.receipts(name)
    if standing := receipts.standing(name, options):
        result, notes = standing
        for note in notes:
            progress.note(note)
        return result

    loader.progress = keeper = NoteKeeper(progress)
    try:
        inputs, held_options = loader.for_build(name, options)
        _claim_folder(workspace, inputs, held_options, keeper)
        pack, repairs = compile_pack(inputs, held_options, keeper)
        pack = loader.completed(pack)
        written = _write(workspace, pack, inputs, held_options, keeper)
    finally:
        loader.progress = progress
    result = BuildResult(workspace.pack_folder(name), measure(pack.levels), repairs)
    receipts.record(name, options, result, keeper.notes, loader.others_read, written)
    return result


# Stage 1: load.


@dataclass
class Loader:
    """Reads the inputs of one language's packs. It reads the words once for all of them.

    Another pack counts as it is built, since that is what players get. One that is not built is
    compiled in memory. `others_read` names the packs whose built levels were read.
    """

    workspace: Workspace
    progress: Progress = SILENT
    others_read: set[str] = field(default_factory=set)
    _receipts: Receipts | None = None
    _words: WordList | None = None
    _lexicon: Lexicon | None = None
    _first: Inputs | None = None
    _compiled: dict[str, Pack] = field(default_factory=dict)

    def receipts(self, name: str) -> Receipts:
        if self._receipts is None:
            code = self.workspace.definition(name).language.code
            self._receipts = Receipts(self.workspace, code, self.progress)
        return self._receipts

    def inputs(
        self, name: str, options: BuildOptions | None = None, released: Released | None = None
    ) -> Inputs:
        """All that decides the pack's kept levels. Pass `released` if it is already loaded."""
        workspace, options = self.workspace, options or BuildOptions()
        definition, record = workspace.definition(name), workspace.released_file(name)
        # An adoption changes the words and the released file together, so they are read together.
        with revision_turn(workspace, self.progress):
            clear_drafts(record)
            require_released_file(workspace, name)
            if self._lexicon is None:
                self._words = read_language(workspace.db, definition.language, self.progress)
                self._lexicon = Lexicon(self._words.entries.values())
            released = released or read_released(record, self._built_hashes(name))
            edits = read_level_edits(workspace.level_edits / name)
        edits = following_their_boards(edits, released.levels)
        check_ids(record, released, self._lexicon)
        lexicon = self._lexicon.without_tags(definition.pack.tags_off_list)
        rules = replace(definition.pack, theme=theme_words(definition, lexicon))
        seed = next(s for s in (options.seed, rules.seed, workspace.seed) if s is not None)
        language, guess = definition.language, definition.guess
        inputs = Inputs(language, lexicon, rules, guess, released, seed, edits, sibling=self._first)
        _refuse_moved_start(inputs)
        if rules.listing and rules.listing.base:
            inputs = self._with_base(inputs, rules.listing.base, options)
        self._first = self._first or inputs
        return inputs

    def for_planning(self, inputs: Inputs, options: BuildOptions) -> Inputs:
        """The inputs with the boards of other packs that new levels must not resemble."""
        rules, code = inputs.rules, inputs.language.code
        if rules.listing is None or rules.listing.base == code:
            return inputs
        self.others_read.add(code)  # Any new pack of the language may come before this one.
        # A variant avoids what its base avoids.
        before, after = self.workspace.packs_around(rules.listing.base or rules.name, code)
        related = replace(
            inputs.related,
            campaign=self._levels_of(code, options) if rules.avoids_campaign else (),
            earlier=[level for name in before for level in self._levels_of(name, options)],
            later=[file.level for name in after for file in self._released_levels(name)],
        )
        return replace(inputs, related=related)

    def for_build(self, name: str, options: BuildOptions) -> tuple[Inputs, BuildOptions]:
        """The pack's inputs, and the options as the workspace's target game needs them."""
        inputs = self.inputs(name, options)
        if inputs is self._first:
            note_upgrade(self.workspace.db, inputs.language.code, self.progress)
        if fault := untagged_for_children(inputs.rules, inputs.language.code, inputs.lexicon):
            raise LevelgenError(str(fault))
        for line in ignored_rules(self.workspace, inputs):
            self.progress.note(line)
        options = held_to_target(self.workspace, inputs, options, self.progress)
        if level_count(inputs, options) > len(inputs.released.levels):
            inputs = self.for_planning(inputs, options)
        return inputs, options

    def completed(self, pack: Pack) -> Pack:
        """Adds what decides no level: the meanings, the credits and the pictures."""
        assert self._words
        refuse_beyond_target(self.workspace, pack)
        definition = self.workspace.definition(pack.name)
        pack = self._compiled[pack.name] = replace(
            pack,
            meanings=gather_meanings(self._words, pack),
            credits=self._words.credit(f"words_{pack.language.code}"),
            background=_picture("background", definition.background),
            scenes=_scenes(pack, definition),
        )
        return pack

    def _built_hashes(self, name: str) -> set[str]:
        manifest = read_manifest(self.workspace.pack_folder(name)) or {}
        return set(map(str, manifest.get("files", {}).values()))

    def _released_levels(self, name: str) -> list[LevelFile]:
        first = self._first
        if first and first.rules.name == name and not first.related.followed:
            return first.released.levels
        return read_released(self.workspace.released_file(name), self._built_hashes(name)).levels

    def _levels_of(self, name: str, options: BuildOptions) -> list[Level]:
        """Another pack's levels as they are built, and any released ones after those."""
        self.others_read.add(name)
        folder = PackFolder(self.workspace.pack_folder(name))
        if name not in self._compiled and not folder.manifest:
            self._compiled[name] = self._compile_other(name, None, options)
        built = self._compiled[name].levels if name in self._compiled else folder.levels
        later = self._released_levels(name)[len(built) :]
        return [*built.values(), *(file.level for file in later)]

    def _with_base(self, variant: Inputs, base: str, options: BuildOptions) -> Inputs:
        """A variant takes its base's levels, with any repairs and edits of the released ones."""
        released, followed = list(variant.released.levels), []
        of_base = self._released_levels(base) if released else []
        if shared := min(len(released), len(of_base)):
            for number, file in enumerate(_files(self._compile_other(base, shared, options)), 1):
                if not variant.rules.is_own(number) and file.data != released[number - 1].data:
                    released[number - 1] = file
                    followed.append(number)
        related = Related(base=self._base_files(variant, base, options), followed=followed)
        return replace(
            variant, released=replace(variant.released, levels=released), related=related
        )

    def _base_files(self, variant: Inputs, base: str, options: BuildOptions) -> list[LevelFile]:
        self.others_read.add(base)
        if base in self._compiled:
            return _files(self._compiled[base])
        folder, wanted = PackFolder(self.workspace.pack_folder(base)), options.levels
        if not folder.manifest or (wanted and wanted > len(folder.numbers)):
            levels = _base_levels_needed(variant, wanted) if wanted else None
            return _files(self._compile_other(base, levels, options))
        files = [LevelFile(*folder.level_and_data(number)) for number in folder.numbers]
        words = {word for file in files for word in file.level.board.words}
        if any(map(variant.lexicon.must_leave, words)):
            return _files(self._compile_other(base, len(files), options))
        return files

    def _compile_other(self, name: str, levels: int | None, asked: BuildOptions) -> Pack:
        """The engine is not passed on, since CP-SAT alone would take days over a campaign."""
        recorded = recorded_options(read_manifest(self.workspace.pack_folder(name)) or {})
        search = recorded or {"seed": asked.seed, "effort": asked.effort}
        options = BuildOptions(levels=levels, jobs=asked.jobs, **search)
        inputs = self.for_planning(self.inputs(name, options), options)
        return compile_pack(inputs, options, self.progress).pack


def recorded_options(manifest: dict[str, Any]) -> dict[str, Any]:
    """The options that a built pack was made with."""
    return {key: manifest[key] for key in ("seed", "effort", "engine") if key in manifest}


def _refuse_moved_start(inputs: Inputs) -> None:
    start, listing = inputs.released.start, inputs.rules.listing
    if start and listing and listing.start != start:
        raise FileError(
            inputs.rules.path,
            f"the pack was released from {start}, and another date would move every puzzle. "
            "Put that date back, or make a new pack.",
            "start",
        )


def _base_levels_needed(variant: Inputs, levels: int) -> int:
    """A short variant needs its base a little further, for its gaps to hold in the whole pack."""
    rules = variant.rules
    reach = max(max(tier.dial_gap, tier.longest_word_gap) for tier in rules.tiers)
    return min(max(levels, min(levels, rules.remade[-1].most) + reach), rules.level_count)


def _files(pack: Pack) -> list[LevelFile]:
    return [LevelFile(level, pack.exact_files[number]) for number, level in pack.levels.items()]


def _picture(stem: str, path: Path | None) -> Picture | None:
    if path is None:
        return None
    return Picture(f"{stem}{path.suffix.lower()}", read_bytes(path, MAX_PICTURE_BYTES))


def _scenes(pack: Pack, definition: Definition) -> dict[int, Scene]:
    """A picture that several chapters show is stored once, under the first one's level."""
    pictures: dict[Path | None, Picture | None] = {}
    scenes = {}
    for chapter in pack.chapters:
        path, line = definition.scenes[chapter.first]
        if path not in pictures:
            pictures[path] = _picture(f"{CHAPTERS_FOLDER}/{chapter.first}", path)
        scenes[chapter.first] = Scene(pictures[path], line)
    return scenes


# Stage 2: compile.


class Compiled(NamedTuple):
    """`repairs` has a sentence for each released level or daily word that had to change."""

    pack: Pack
    repairs: list[str]


def compile_pack(inputs: Inputs, options: BuildOptions, progress: Progress = SILENT) -> Compiled:
    """Keeps the released levels, plans the others, and lays the designers' edits over both."""
    rules, total = inputs.rules, level_count(inputs, options)
    note_unknown_tags(inputs, progress)
    guess, changed_days = _guess_game(inputs)
    kept, repairs = kept_levels(inputs, progress)

    # The planner never sees an edit, so that an edit to one level moves no other.
    earlier = [inputs.edits.planned.get(n, file.level) for n, file in enumerate(kept[:total], 1)]
    files = list(kept)
    for number, level in enumerate(_plan(inputs, earlier, total, options, progress), len(kept) + 1):
        if rules.is_own(number):
            files.append(level_file(level, inputs.lexicon))
        else:
            files.append(inputs.related.base[number - 1])

    files, edits_repaired = with_edits(inputs, inputs.edits, files, progress)
    repairs = {n: line for n, line in repairs.items() if n not in inputs.edits.levels}
    repairs |= edits_repaired
    repairs |= {n: f"level {n}: changed with its base" for n in inputs.related.followed}
    files = without_repeats(inputs, files, progress)[:total]
    note_faulty(rules, files[: len(kept)], progress)
    pack = Pack(
        name=rules.name,
        language=inputs.language,
        lexicon=inputs.lexicon,
        levels={number: file.level for number, file in enumerate(files, 1)},
        chapters=rules.chapters_to(total),
        limit=inputs.limit,
        guess=guess,
        exact_files={number: file.data for number, file in enumerate(files, 1)},
        listing=rules.listing,
        theme=rules.theme.intersection(w for file in files for w in file.level.board.words),
    )
    return Compiled(pack, [*(line for n, line in repairs.items() if n <= total), *changed_days])


def level_count(inputs: Inputs, options: BuildOptions) -> int:
    """How many levels the build makes. A variant goes no further than its base."""
    wanted, available = options.levels, inputs.last_level
    if wanted is not None and wanted > available:
        raise LevelgenError(
            f"{inputs.rules.path}: the tiers end at level {available}, and {wanted} levels "
            "were asked for. Ask for fewer, or make the last tier longer."
        )
    return wanted or min(available, len(inputs.related.base) or available)


def _guess_game(inputs: Inputs) -> tuple[GuessGame | None, list[str]]:
    if inputs.guess is None:
        return None, []
    answers, days, changes = plan_schedule(
        inputs.guess, inputs.language.alphabet, inputs.lexicon, inputs.released.days, inputs.seed
    )
    return GuessGame(answers, days), changes


def _plan(
    inputs: Inputs, kept: list[Level], total: int, options: BuildOptions, progress: Progress
) -> list[Level]:
    """The levels that follow the `kept` ones."""
    numbers = range(len(kept) + 1, total + 1)
    if not numbers:
        return []
    # These load numba, for which a pack of released levels has no use.
    from levelgen.plan.diagnosis import check_tiers
    from levelgen.plan.pins import check_pins
    from levelgen.plan.planner import plan_levels
    from levelgen.plan.theme import maker_for
    from levelgen.plan.variant import plan_variant

    rules, solver = inputs.rules, Solver(options.engine, options.effort)
    check_pins(rules, inputs.lexicon, numbers)
    for first, last in rules.remade or [(1, total)]:
        check_tiers(rules, inputs.index, range(max(first, numbers.start), min(last, total) + 1))
    solver.prepare(progress)
    maker = maker_for(inputs, solver, progress)
    if rules.remade:
        base = [file.level for file in inputs.related.base]
        planned = plan_variant(maker, rules, kept, base, total, inputs.seed)
    else:
        planned = plan_levels(maker, rules, kept, total, inputs.seed, options.threads)
    levels = []
    with progress.stage(f"{rules.name} levels", len(numbers)):
        for level in planned:
            levels.append(level)
            progress.advance()
    return levels


# Stage 3: write.


def _claim_folder(
    workspace: Workspace, inputs: Inputs, options: BuildOptions, progress: Progress
) -> None:
    """Refuses now, and not after a minute's work, if other people's files are in the way."""
    folder, total = workspace.pack_folder(inputs.rules.name), level_count(inputs, options)
    with owned_folder(folder, force=options.force, progress=progress) as target:
        levels = map(level_name, range(1, total + 1))
        target.claim([WORDS_FILE, FILTER_FILE, *levels, *_foreign_levels_after(target, total)])


def _write(
    workspace: Workspace, pack: Pack, inputs: Inputs, options: BuildOptions, progress: Progress
) -> str:
    """Replaces the pack's folder, and returns a digest of what is in it."""
    total = len(pack.levels)
    facts = pack_facts(pack) | {
        "seed": inputs.seed,
        "engine": options.engine,
        "effort": float(options.effort),
        "libraries": solver_versions(),
    }
    if repeats := adopted_repeats(inputs, _files(pack)):
        facts["adopted_repeats"] = repeats
    folder = workspace.pack_folder(pack.name)
    with owned_folder(folder, force=options.force, progress=progress) as target:
        target.publish(pack_files(pack), facts, displaced=_foreign_levels_after(target, total))
        written = folder_digest(folder, target)
    definition = workspace.definition(pack.name)
    for line in theme_notes(definition, pack, is_whole=total == inputs.last_level):
        progress.note(line)
    days = pack.guess.days if pack.guess else {}
    note_unreviewed(pack.name, pack.language.code, pack.lexicon, pack.levels, days, progress)
    return written


def _foreign_levels_after(target: OwnedFolder, total: int) -> list[str]:
    """Another generator's levels that a game would play on into, with the wrong word ids."""
    foreign, later = set(target.foreign_files()), map(level_name, count(total + 1))
    return list(takewhile(lambda name: name in foreign, later))

"""Builds one pack: load its inputs, compile it, add its meanings, write its folder."""

from dataclasses import replace
from importlib.metadata import version
from itertools import count, takewhile
from pathlib import Path

from levelgen.definitions.workspace import Workspace
from levelgen.export.level_file import level_name
from levelgen.export.pack_folder import pack_facts, pack_files
from levelgen.export.word_files import FILTER_FILE, WORDS_FILE
from levelgen.model.options import BuildOptions
from levelgen.model.outcomes import BuildResult
from levelgen.model.pack import Pack, Picture
from levelgen.project.compiling import compile_pack, level_count
from levelgen.project.loading import load_inputs
from levelgen.project.related import BuildRun
from levelgen.project.targeting import held_to_target, refuse_beyond_target
from levelgen.project.themes import theme_notes
from levelgen.project.word_review import note_unreviewed, note_upgrade
from levelgen.review.figures import measure
from levelgen.support.owned_folder import OwnedFolder, owned_folder
from levelgen.support.progress import Progress
from levelgen.support.text_files import MEGABYTE, read_bytes
from levelgen.words.meanings import gather_meanings
from levelgen.words.word_list import WordList

# These decide the bytes, so the manifest records their versions.
SOLVER_LIBRARIES = ("numba", "numpy", "ortools")
MAX_PICTURE_BYTES = 5 * MEGABYTE  # every player fetches it


def build(
    workspace: Workspace,
    name: str,
    options: BuildOptions,
    progress: Progress,
    run: BuildRun | None = None,
) -> BuildResult:
    run = run or BuildRun(options)
    inputs = load_inputs(workspace, name, options.seed, progress, run=run)
    folder = workspace.pack_folder(name)
    if run.inputs is inputs:  # once for a language
        note_upgrade(workspace.db, inputs.language.code, progress)
    options = held_to_target(workspace, inputs, options, progress)
    total = level_count(inputs, options)
    # A refusal should come now, not after a minute's work.
    with owned_folder(folder, force=options.force, progress=progress) as target:
        levels = map(level_name, range(1, total + 1))
        target.claim([WORDS_FILE, FILTER_FILE, *levels, *_foreign_levels_after(target, total)])

    pack, repairs = compile_pack(inputs, options, progress)
    refuse_beyond_target(workspace, pack)
    pack = run.packs[name] = with_word_texts(pack, run.words, progress)
    if pack.listing:
        definition = workspace.definition(name)
        pack = replace(pack, background=_picture(definition.background))
        for line in theme_notes(definition, pack, is_whole=total == inputs.last_level):
            progress.note(line)

    facts = pack_facts(pack) | {
        "seed": inputs.seed,
        "engine": options.engine,
        "effort": float(options.effort),
        "libraries": {**{n: version(n) for n in SOLVER_LIBRARIES}, **pack.meanings.libraries},
    }
    with owned_folder(folder, force=options.force, progress=progress) as target:
        target.publish(pack_files(pack), facts, displaced=_foreign_levels_after(target, total))
    days = pack.guess.days if pack.guess else {}
    note_unreviewed(pack.name, pack.language.code, pack.lexicon, pack.levels, days, progress)
    return BuildResult(folder, measure(pack.levels), repairs)


def with_word_texts(pack: Pack, stored: WordList, progress: Progress) -> Pack:
    """Adds the meanings of the words that the pack asks for, and the word list's credits."""
    words = {word for level in pack.levels.values() for word in level.board.words}
    if pack.guess:
        words.update(pack.guess.answers, pack.guess.days.values())
    return replace(
        pack,
        meanings=gather_meanings(stored, pack.language, pack.lexicon, words, progress),
        credits=stored.credit(f"words_{pack.language.code}"),
    )


def _picture(path: Path | None) -> Picture | None:
    if path is None:
        return None
    return Picture(f"background{path.suffix.lower()}", read_bytes(path, MAX_PICTURE_BYTES))


def _foreign_levels_after(target: OwnedFolder, total: int) -> list[str]:
    """Another generator's levels that a game would play on into, with the wrong word ids."""
    return list(
        takewhile(set(target.foreign_files()).__contains__, map(level_name, count(total + 1)))
    )

"""Builds one pack: load its inputs, compile it, add its meanings, write its folder."""

from dataclasses import replace
from importlib.metadata import version
from itertools import count, takewhile

from levelgen.definitions.workspace import Workspace
from levelgen.export.level_file import level_name
from levelgen.export.owned_folder import OwnedFolder, owned_folder
from levelgen.export.pack_folder import pack_facts, pack_files
from levelgen.export.word_lists import FILTER_FILE, WORDS_FILE
from levelgen.model.options import BuildOptions
from levelgen.model.pack import Pack
from levelgen.model.results import BuildResult
from levelgen.project.compiling import compile_pack, level_count
from levelgen.project.loading import load_inputs
from levelgen.project.targeting import held_to_target, refuse_beyond_target
from levelgen.project.word_review import note_unreviewed
from levelgen.review.figures import measure
from levelgen.support.progress import Progress
from levelgen.words.database import read_credit
from levelgen.words.meanings import gather_meanings

# These decide the bytes, so the manifest records their versions.
SOLVER_LIBRARIES = ("numba", "numpy", "ortools")


def build(
    workspace: Workspace, name: str, options: BuildOptions, progress: Progress
) -> BuildResult:
    inputs, folder = load_inputs(workspace, name, options.seed), workspace.pack_folder(name)
    options = held_to_target(workspace, inputs, options, progress)
    total = level_count(inputs, options)
    # A refusal should come now, not after a minute's work.
    with owned_folder(folder, force=options.force, progress=progress) as target:
        levels = map(level_name, range(1, total + 1))
        target.claim([WORDS_FILE, FILTER_FILE, *levels, *_foreign_levels_after(target, total)])

    pack, repairs = compile_pack(inputs, options, progress)
    refuse_beyond_target(workspace, pack)
    pack = with_word_texts(pack, workspace, progress)

    facts = pack_facts(pack) | {
        "seed": inputs.seed,
        "engine": options.engine,
        "effort": float(options.effort),
        "libraries": {**{n: version(n) for n in SOLVER_LIBRARIES}, **pack.meanings.libraries},
    }
    with owned_folder(folder, force=options.force, progress=progress) as target:
        target.publish(pack_files(pack), facts, displaced=_foreign_levels_after(target, total))
    days = pack.guess.days if pack.guess else {}
    note_unreviewed(pack.language.code, pack.lexicon, pack.levels, days, progress)
    return BuildResult(folder, measure(pack.levels), repairs)


def with_word_texts(pack: Pack, workspace: Workspace, progress: Progress) -> Pack:
    """Adds the meanings of the words that the pack asks for, and the word list's credits."""
    words = {word for level in pack.levels.values() for word in level.board.words}
    if pack.guess:
        words.update(pack.guess.answers, pack.guess.days.values())
    return replace(
        pack,
        meanings=gather_meanings(workspace.db, pack.language, pack.lexicon, words, progress),
        credits=read_credit(workspace.db, f"words_{pack.language.code}"),
    )


def _foreign_levels_after(target: OwnedFolder, total: int) -> list[str]:
    """Another generator's levels that a game would play on into, with the wrong word ids."""
    return list(
        takewhile(set(target.foreign_files()).__contains__, map(level_name, count(total + 1)))
    )

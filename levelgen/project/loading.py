"""Reads a pack's inputs, or its built files, from a workspace."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from levelgen.definitions.workspace import Workspace
from levelgen.export.pack_folder import PackFolder
from levelgen.model.language import Alphabet, Language
from levelgen.model.lexicon import Lexicon
from levelgen.model.pack import Pack
from levelgen.model.released import Released
from levelgen.plan.inputs import Inputs
from levelgen.project.related import BuildRun, OtherPacks
from levelgen.project.themes import theme_words
from levelgen.release.record import check_ids, read_released
from levelgen.revise.edits import read_level_edits
from levelgen.support.errors import FileError, LevelgenError
from levelgen.support.locks import locked
from levelgen.support.owned_folder import read_manifest
from levelgen.support.progress import SILENT, Progress
from levelgen.support.text_files import clear_drafts
from levelgen.words.store.database import read_language, read_lexicon


def load_inputs(
    workspace: Workspace,
    name: str,
    seed: int | None = None,
    progress: Progress = SILENT,
    *,
    released: Released | None = None,
    run: BuildRun | None = None,
) -> Inputs:
    """`seed` comes before the pack's own, and that before the workspace's.

    `released` spares the reading of the released file, and `run` that of the words.
    """
    definition, run = workspace.definition(name), run or BuildRun()
    record = workspace.released_file(name)
    # An adoption changes both, so they are read in one turn.
    with locked(record, progress):
        clear_drafts(record)
        if run.lexicon is None:
            run.words = read_language(workspace.db, definition.language, progress)
            run.lexicon = Lexicon(run.words.entries.values())
        lexicon = run.lexicon
        released = released or read_released(record, _built_hashes(workspace.pack_folder(name)))
    check_ids(record, released, lexicon)
    lexicon = lexicon.without_tags(definition.pack.tags_off_list)
    chosen = next(s for s in (seed, definition.pack.seed, workspace.seed) if s is not None)
    rules = replace(definition.pack, theme=theme_words(definition, lexicon))
    edits = read_level_edits(workspace.level_edits_file(name))
    inputs = Inputs(
        definition.language,
        lexicon,
        rules,
        definition.guess,
        released,
        chosen,
        edits,
        sibling=run.inputs,
    )
    _refuse_moved_start(inputs)

    def load(other: str, seed: int | None) -> Inputs:
        return load_inputs(workspace, other, seed, progress, run=run)

    inputs = OtherPacks(workspace, run, load, progress).given_to(inputs)
    run.inputs = run.inputs or inputs
    return inputs


def _built_hashes(folder: Path) -> set[str]:
    return set(map(str, (read_manifest(folder) or {}).get("files", {}).values()))


def _refuse_moved_start(inputs: Inputs) -> None:
    start, listing = inputs.released.start, inputs.rules.listing
    if start and listing and listing.start != start:
        raise FileError(
            inputs.rules.path,
            f"the pack was released from {start}, and another date would move every puzzle. "
            "Put that date back, or make a new pack.",
            "start",
        )


def load_built(workspace: Workspace, name: str, numbers: Iterable[int] | None = None) -> Pack:
    """The built pack with today's scores. Another generator's language may have none."""
    files = PackFolder.built(workspace.pack_folder(name))
    if not workspace.defines(name):
        unknown = Language(name, name, Alphabet("", ""), "cp1252", ())
        return files.load(name, unknown, Lexicon([]), numbers)
    definition = workspace.definition(name)
    lexicon = read_lexicon(workspace.db, definition.language)
    lexicon = lexicon.without_tags(definition.pack.tags_off_list)
    return files.load(name, definition.language, lexicon, numbers)


def scored_words(name: str, workspace: Workspace | None = None) -> Lexicon:
    """The words behind the pack of this name, or none: a pack can be checked without them."""
    try:
        workspace = workspace or Workspace.find()
        definition = workspace.definition(name)
        lexicon = read_lexicon(workspace.db, definition.language)
    except LevelgenError:
        return Lexicon([])
    return lexicon.without_tags(definition.pack.tags_off_list)

"""Reads a pack's inputs, or its built files, from a workspace."""

from collections.abc import Iterable

from levelgen.definitions.workspace import Workspace
from levelgen.export.level_edits_file import read_level_edits
from levelgen.export.pack_folder import PackFolder
from levelgen.export.released_file import check_ids, read_released
from levelgen.model.alphabet import Alphabet
from levelgen.model.language import Language
from levelgen.model.lexicon import Lexicon
from levelgen.model.pack import Pack
from levelgen.model.released import Released
from levelgen.plan.inputs import Inputs
from levelgen.words.database import read_lexicon


def load_inputs(
    workspace: Workspace, name: str, seed: int | None = None, *, released: Released | None = None
) -> Inputs:
    """`seed` comes before the pack's own, and that before the workspace's.

    `released` spares the reading of the released file.
    """
    definition = workspace.definition(name)
    lexicon = read_lexicon(workspace.db, definition.language)
    record = workspace.released_file(name)
    released = released or read_released(record)
    check_ids(record, released, lexicon)
    lexicon = lexicon.without_tags(definition.pack.tags_off_list)
    chosen = next(s for s in (seed, definition.pack.seed, workspace.seed) if s is not None)
    edits = read_level_edits(workspace.level_edits_file(name))
    return Inputs(
        definition.language, lexicon, definition.pack, definition.guess, released, chosen, edits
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

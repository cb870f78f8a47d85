"""Runs the commands that change a released file, one at a time."""

from pathlib import Path

from levelgen.definitions import load_definition
from levelgen.definitions.workspace import Workspace, mark_frozen
from levelgen.export.pack_folder import PackFolder
from levelgen.project.build import Loader
from levelgen.project.word_review import note_unreviewed
from levelgen.publish.gate import refuse_banned
from levelgen.release.adopt import Adoption, adopt, adoptable
from levelgen.release.freeze import FreezeResult, freeze
from levelgen.release.record import read_released
from levelgen.review.check import list_faults, numbering_faults, read_levels
from levelgen.support.errors import LevelgenError
from levelgen.support.locks import locked
from levelgen.support.progress import Progress


def freeze_pack(workspace: Workspace, name: str, progress: Progress) -> FreezeResult:
    record = workspace.released_file(name)
    with locked(record, progress):
        inputs = Loader(workspace, progress).inputs(name)
        pack = PackFolder.built(workspace.pack_folder(name))
        refuse_banned(pack, inputs.lexicon)
        result = freeze(inputs, pack, record, progress)
        mark_frozen(workspace.root, workspace.released)
        if not inputs.lexicon.filtered or not all(e.approved for e in inputs.lexicon.entries):
            released = read_released(record)
            levels = {number: file.level for number, file in enumerate(released.levels, 1)}
            note_unreviewed(
                name, inputs.language.code, inputs.lexicon, levels, released.days, progress
            )
        return result


def adopt_folder(
    workspace: Workspace,
    folder: Path,
    language: str,
    progress: Progress,
    *,
    repair: bool,
    add_words: bool,
) -> Adoption:
    definition = load_definition(workspace.definition_file(language))
    database, record = workspace.writable_db(), workspace.released_file(language)
    pack = adoptable(folder, language)
    if holes := list(numbering_faults(pack)):
        raise LevelgenError("\n".join(map(str, holes[:20])))
    files, faults = read_levels(pack)
    levels = {number: file.level for number, file in files.items()}
    faults += list_faults(pack)
    with locked(record, progress):
        result = adopt(
            definition,
            pack,
            levels,
            faults,
            database,
            record,
            repair=repair,
            add_words=add_words,
            progress=progress,
        )
        mark_frozen(workspace.root, workspace.released)
        return result

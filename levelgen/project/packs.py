"""Finds a workspace's packs: those that a command takes, and one that is built."""

from collections.abc import Iterable, Sequence

from levelgen.definitions.workspace import Workspace
from levelgen.export.pack_folder import PackFolder, pack_folders
from levelgen.model.language import Alphabet, Language
from levelgen.model.lexicon import Lexicon
from levelgen.model.pack import NAMED_PACKS, Pack
from levelgen.model.target import STRINGS_FILE
from levelgen.support.errors import LevelgenError
from levelgen.support.owned_folder import read_manifest
from levelgen.support.progress import Progress
from levelgen.words.store.database import read_lexicon


def chosen_packs(
    workspace: Workspace, languages: Sequence[str], packs: Sequence[str], *, built_only: bool
) -> dict[str, list[str]]:
    """The packs that --lang and --pack take, by language, each after any that it stands on.

    With `built_only`, a language brings only the named packs that are built already. Every file is
    read here, so that a mistake shows before any work is done.
    """
    for code in languages:
        workspace.definition_file(code)
    if packs:
        codes = {name: language_of(workspace, name, languages) for name in packs}
        return {
            code: [name for name in (code, *workspace.named_packs(code)) if name in codes]
            for code in dict.fromkeys(codes.values())
        }
    chosen = {}
    for code in languages or workspace.languages():
        names = packs_to_offer(workspace, code)
        chosen[code] = [code, *(built_among(workspace, names) if built_only else names)]
        for name in chosen[code][1:]:
            workspace.definition(name)
    if not languages:
        known = {
            name for code in workspace.languages_in_use() for name in workspace.named_packs(code)
        }
        # A pack of a language that is merely left out is left out too. A mistyped one is refused.
        for name in sorted(set(workspace.named_packs()) - known):
            workspace.definition(name)
    return chosen


def packs_to_offer(workspace: Workspace, code: str) -> list[str]:
    """The language's named packs. An existing libGDX game gets only those that are built."""
    names = workspace.named_packs(code)
    is_for_libgdx = workspace.target or any(workspace.out.glob(f"data/*/{STRINGS_FILE}"))
    return built_among(workspace, names) if is_for_libgdx else names


def built_among(workspace: Workspace, names: Iterable[str]) -> list[str]:
    return [name for name in names if read_manifest(workspace.pack_folder(name))]


def language_of(workspace: Workspace, pack: str, allowed: Sequence[str] = ()) -> str:
    """Refuses a pack that is not there, or that is not of an `allowed` language if any is named."""
    path = workspace.pack_file(pack)
    code = workspace.definition(pack).language.code
    if allowed and code not in allowed:
        raise LevelgenError(f"{path}: is a pack of the language {code}. Leave --lang out.")
    return code


def note_orphans(workspace: Workspace, progress: Progress) -> None:
    """Names each built pack whose file is gone."""
    for folder in pack_folders(workspace.out / NAMED_PACKS):
        if not workspace.defines(folder.name):
            progress.note(
                f"{folder}: has no file in {workspace.own_packs}, so it is not kept up to "
                "date. Delete the folder to take the pack out of the game."
            )


def load_built(workspace: Workspace, name: str, numbers: Iterable[int] | None = None) -> Pack:
    """The built pack with today's scores. Another generator's language may have none."""
    files = PackFolder.built(workspace.pack_folder(name))
    if not workspace.defines(name):
        unknown = Language(name, name, Alphabet("", ""), "cp1252", ())
        return files.load(name, unknown, Lexicon([]), numbers)
    return files.load(name, workspace.definition(name).language, words_of(workspace, name), numbers)


def words_of(workspace: Workspace, name: str) -> Lexicon:
    """The words that the pack may list."""
    definition = workspace.definition(name)
    lexicon = read_lexicon(workspace.db, definition.language)
    return lexicon.without_tags(definition.pack.tags_off_list)


def scored_words(workspace: Workspace, name: str) -> Lexicon:
    """As `words_of`, or no words if there are none: a pack can be checked without them."""
    try:
        return words_of(workspace, name)
    except LevelgenError:
        return Lexicon([])

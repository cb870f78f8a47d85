"""Keeps a built pack from being released with a word that was banned since."""

from collections.abc import Collection

from levelgen.definitions.workspace import Workspace
from levelgen.export.pack_folder import PackFolder
from levelgen.model.lexicon import BANNED, Lexicon
from levelgen.publish.site import built_packs
from levelgen.support.errors import LevelgenError, some_of
from levelgen.support.progress import Progress
from levelgen.words.store.database import read_words


def refuse_banned(pack: PackFolder, lexicon: Lexicon) -> None:
    """Every word that a pack shows or accepts is in its word list.

    An adopted game's own filtered words stay listed, and another database's ids say nothing.
    """
    banned = sorted(
        entry.word
        for entry in lexicon.entries
        if entry.score == BANNED
        and pack.spellings.get(entry.id) == entry.word
        and not (entry.adopted and entry.word in pack.filtered)
    )
    if banned:
        raise LevelgenError(
            f"{pack.folder}: holds {some_of(banned, 20)}, banned since it was built. "
            f"Run `levelgen build {pack.option}` first."
        )
    if hidden := sorted(lexicon.hidden.keys() & pack.spellings.values()):
        raise LevelgenError(
            f"{pack.folder}: holds {some_of(hidden, 20)}, which its tags now keep out. "
            f"Run `levelgen build {pack.option}` first."
        )


def refuse_banned_in(
    workspace: Workspace, named: Collection[str] | None, progress: Progress
) -> None:
    """Looks at each language's own built pack, and at these named ones, or else all."""
    lexicons: dict[str, Lexicon] = {}
    for name in filter(workspace.defines, built_packs(workspace.out)):
        if named is None or name in named or not workspace.is_named(name):
            definition = workspace.definition(name)
            if (code := definition.language.code) not in lexicons:
                lexicons[code] = Lexicon(read_words(workspace.db, code, progress).entries.values())
            lexicon = lexicons[code].without_tags(definition.pack.tags_off_list)
            refuse_banned(PackFolder(workspace.pack_folder(name)), lexicon)

"""Brings a shipped language into a workspace: its words, its definitions file and its packs."""

from collections.abc import Iterable
from pathlib import Path

from levelgen.definitions.workspace import (
    SETTINGS_NAME,
    Workspace,
    shipped_definitions,
)
from levelgen.model.pack import NAMED_PACKS
from levelgen.support.errors import LevelgenError
from levelgen.support.package import bundled, further_languages
from levelgen.support.progress import Progress
from levelgen.support.text_files import write_whole
from levelgen.words.store.database import add_shipped_list, has_language
from levelgen.words.store.shipped import is_shipped_database


def add_language(workspace: Workspace, code: str, progress: Progress) -> list[Path]:
    """Returns the files that it wrote. Words, definitions and packs that are there are kept."""
    refuse_unshipped([code])
    if workspace.is_named(code):
        raise LevelgenError(f"{code} is the name of a pack here. Rename the pack first.")
    database = workspace.writable_db()
    if workspace.is_own_language(code) and has_language(database, code, progress):
        raise LevelgenError(f"{workspace.definition_file(code)}: the language is there already.")
    # A workspace that defined no language had the standard ones, and must not lose them now.
    implied = (other for other in workspace.languages() if not workspace.is_own_language(other))
    codes = [*(other for other in implied if has_language(database, other, progress)), code]
    add_shipped_list(database, code, progress)
    sources = {workspace.own_packs / path.name: path for path in shipped_packs(code)}
    sources |= {workspace.own_definitions / f"{c}.toml": shipped_definitions()[c] for c in codes}
    written = [path for path in sources if not path.exists()]
    for path in written:
        write_whole(path, sources[path].read_bytes())
    return written


def add_if_lacking(workspace: Workspace, codes: Iterable[str], progress: Progress) -> None:
    """Adds the shipped languages that a build asks for, so that their words stay put."""
    if (workspace.root / SETTINGS_NAME).is_file() and not is_shipped_database(workspace.db):
        for code in codes:
            if _lacks(workspace, code, progress):
                add_language(workspace, code, progress)
                progress.note(f"{code}: was added to the workspace, with its words and packs.")


def refuse_if_lacking(workspace: Workspace, code: str, progress: Progress) -> None:
    """An edit must not start an empty list for a language whose shipped words were meant."""
    if code in further_languages() and _lacks(workspace, code, progress):
        raise LevelgenError(
            f"{workspace.root.resolve()}: does not have the language {code} yet. "
            f"Run `levelgen language add {code}` in a workspace first."
        )


def _lacks(workspace: Workspace, code: str, progress: Progress) -> bool:
    return (
        code in shipped_definitions()
        and workspace.is_language(code)
        and not workspace.is_own_language(code)
        and not has_language(workspace.db, code, progress)
    )


def refuse_unshipped(codes: Iterable[str]) -> None:
    shipped = shipped_definitions()
    for code in codes:
        if code not in shipped:
            raise LevelgenError(
                f"levelgen ships no language {code[:40]!r}. Choose one of "
                f"{', '.join(sorted(shipped))}, or start your own with `levelgen language new`."
            )


def shipped_packs(code: str) -> list[Path]:
    """A shipped pack's name ends in its language's code."""
    folder = further_languages().get(code, bundled("")) / NAMED_PACKS
    return sorted(folder.glob(f"*-{code}.toml"))

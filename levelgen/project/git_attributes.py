"""Keeps git from changing line ends, as it does on Windows unless a .gitattributes forbids it.

A built file must keep its very bytes, since its manifest holds their hash.
"""

from contextlib import suppress
from pathlib import Path

from levelgen.definitions.workspace import DEFAULT_PATHS, SETTINGS_NAME, Workspace
from levelgen.support.errors import FileError
from levelgen.support.text_files import MEGABYTE, read_bytes, write_whole

ATTRIBUTES_NAME = ".gitattributes"
_HEADING = "# levelgen: a manifest holds the hashes of these files, so git must not change them.\n"
_BUILT_FOLDERS = ("data", "packs", "textures", "fonts")
_TEXT_FOLDERS = ("atlas_specs", "db", "definitions", "level_edits", "packs", "released", "runtime")

_FOR_OUTPUT = _HEADING + "".join(f"/{name}/** -text\n" for name in _BUILT_FOLDERS)
FOR_WORKSPACE = (
    "# The same line ends on every system give the same builds.\n"
    + "".join(f"/{name}/** text=auto eol=lf\n" for name in _TEXT_FOLDERS)
    + f"{_HEADING}/{DEFAULT_PATHS['out']}/** -text\n"
)


def add_git_attributes(workspace: Workspace) -> None:
    """Gives a workspace that is in git the file that `init` writes, if it has none.

    The output gets a file of its own, since it may lie in a game's repository.
    """
    at_root, in_output = workspace.root / ATTRIBUTES_NAME, workspace.out / ATTRIBUTES_NAME
    is_workspace = (workspace.root / SETTINGS_NAME).is_file()
    # A workspace may be read-only. If the output is too, the build says so.
    with suppress(FileError):
        if is_workspace and _is_in_git(workspace.root) and not at_root.exists():
            write_whole(at_root, FOR_WORKSPACE.encode())
    with suppress(FileError):
        if _is_in_git(workspace.out):
            _add_lines(in_output, _FOR_OUTPUT)


def _is_in_git(folder: Path) -> bool:
    real = folder.resolve()
    return any((above / ".git").exists() for above in (real, *real.parents))


def _add_lines(file: Path, lines: str) -> None:
    """Adds them once, below whatever the file holds."""
    text = read_bytes(file, MEGABYTE) if file.exists() else b""
    if _HEADING.strip().encode() not in text:
        if text and not text.endswith(b"\n"):
            text += b"\n"
        write_whole(file, text + lines.encode())

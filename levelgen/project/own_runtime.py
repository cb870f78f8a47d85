"""Copies the games' shipped files into a workspace, where they can be edited."""

import difflib
from collections.abc import Iterable
from pathlib import Path

from levelgen.definitions.workspace import Workspace
from levelgen.project.site import runtime_files
from levelgen.support.errors import LevelgenError
from levelgen.support.package import PACKAGE, bundled
from levelgen.support.progress import Progress
from levelgen.support.text_files import write_whole


def copy_runtime(
    workspace: Workspace, names: Iterable[str], force: bool, progress: Progress
) -> list[Path]:
    """Returns the files that it wrote. A name is a file's or a folder's."""
    own, shipped = workspace.own_runtime, runtime_files()
    if own.resolve() == bundled("runtime").resolve() or own.resolve().is_relative_to(PACKAGE):
        raise LevelgenError(
            f"{own}: is levelgen's own. Run `levelgen init DIR`, and then this command there."
        )
    written = []
    chosen = [found for given in names for found in _named(given, list(shipped))]
    for name in dict.fromkeys(chosen):
        if (own / name).exists() and not force:
            progress.note(f"{own / name}: is there already, and is kept. --force replaces it.")
        else:
            write_whole(own / name, shipped[name].read_bytes())
            written.append(own / name)
    return written


def _named(given: str, shipped: list[str]) -> list[str]:
    name = given.replace("\\", "/").removeprefix("./").removeprefix("runtime/").rstrip("/")
    if found := [file for file in shipped if file == name or file.startswith(f"{name}/")]:
        return found
    close = [file for file in shipped if file.endswith(f"/{name}")]
    close = close or difflib.get_close_matches(name, shipped, n=1)
    guess = f" Did you mean {' or '.join(close)}?" if close else ""
    raise LevelgenError(
        f"{given}: is not a file of the games.{guess} `levelgen runtime list` names them all."
    )

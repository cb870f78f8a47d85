"""Gives a workspace editable copies of the shipped inputs and of the games' files."""

import difflib
from collections.abc import Iterable
from pathlib import Path

from levelgen.definitions.workspace import DEFAULT_PATHS, DEFAULT_SEED, SETTINGS_NAME, Workspace
from levelgen.model.pack import NAMED_PACKS
from levelgen.publish.site import runtime_files
from levelgen.support.errors import LevelgenError
from levelgen.support.package import PACKAGE, bundled, edits_folder
from levelgen.support.progress import Progress
from levelgen.support.text_files import clear_drafts, write_whole

_SETTINGS = f"""\
# A levelgen workspace. Commands find this file from any folder below it.
format = 1
seed = {DEFAULT_SEED}  # another seed gives other levels, but for the released ones

# What makes the games your own, in `play`, `site`, `serve` and `app`.
[game]
# name = "My Words"
# id = "com.example.mywords"
# logo = "logo.png"
# icon = "icon.png"
# colours = {{ background = "#261a3a", text = "#3b2a55", accent = "#ffc53d", trail = "#e2553a" }}
# links = {{ privacy = "https://example.com/privacy", support = "mailto:help@example.com" }}

[site]
preview = false  # true lets anyone open ?level=N, with its answers, in `site` and `serve`

# Relative to this file. These are the defaults.
[paths]
""" + "".join(f'# {key} = "{path}"\n' for key, path in DEFAULT_PATHS.items())

_IGNORED = f"/{DEFAULT_PATHS['out']}/\n/scoreboard.db*\n"


def init_workspace(root: Path) -> tuple[list[str], list[str]]:
    """Returns the files that it wrote, and those that were there already and are kept."""
    from levelgen.words.store.database import start_text_files

    if root.resolve().is_relative_to(PACKAGE.resolve()):
        raise LevelgenError(f"{root}: is inside the installed package. Choose another folder.")
    specs = bundled("atlas_specs")
    sources = {
        DEFAULT_PATHS["db"]: bundled(DEFAULT_PATHS["db"]),
        **{
            p.relative_to(PACKAGE).as_posix(): p
            for p in sorted(PACKAGE.glob("definitions/**/*.toml"))
        },
        # Run again in a workspace, it brings no pack that the team did not ask for, or took out.
        **{
            f"{NAMED_PACKS}/{p.name}": p
            for p in sorted(bundled(NAMED_PACKS).glob("*.toml"))
            if not (root / SETTINGS_NAME).exists()
        },
        **{
            p.relative_to(specs.parent).as_posix(): p
            for p in sorted(specs.rglob("*"))
            if p.is_file()
        },
    }
    files = {name: path.read_bytes() for name, path in sources.items()}
    # The settings go last, so that an interrupted run does not look like a workspace.
    files |= {".gitignore": _IGNORED.encode(), SETTINGS_NAME: _SETTINGS.encode()}
    kept = [name for name in files if (root / name).exists()]
    written = [name for name in files if name not in kept]
    database = root / DEFAULT_PATHS["db"]
    is_fresh = SETTINGS_NAME in written and not any(edits_folder(database).glob("**/*.tsv"))
    for name in written:
        clear_drafts(root / name)
        if name == SETTINGS_NAME and is_fresh:
            start_text_files(database)
        write_whole(root / name, files[name])
    return written, kept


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

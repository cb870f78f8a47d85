"""Gives a workspace editable copies of the shipped inputs and of the games' files."""

import difflib
from collections.abc import Iterable, Sequence
from pathlib import Path

from levelgen.definitions.workspace import (
    DEFAULT_PATHS,
    DEFAULT_SEED,
    SETTINGS_NAME,
    Workspace,
    shipped_definitions,
    standard_languages,
)
from levelgen.model.pack import NAMED_PACKS
from levelgen.project.git_attributes import ATTRIBUTES_NAME, FOR_WORKSPACE
from levelgen.project.shipped_language import refuse_unshipped, shipped_packs
from levelgen.publish.site import runtime_files
from levelgen.support.errors import LevelgenError
from levelgen.support.package import PACKAGE, bundled, edits_folder
from levelgen.support.progress import Progress
from levelgen.support.text_files import clear_drafts, write_whole
from levelgen.words.store.database import add_shipped_list, start_text_files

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

# Prices and rewards. docs/reference/economy.md in the levelgen project has every key.
[economy]
# prices = {{ random = 100, chosen = 200 }}
# rewards = {{ chapter = 100, streak = 100, theme_word = 5 }}

[site]
preview = false  # true lets anyone open ?level=N, with its answers, in `site` and `serve`

# Relative to this file. These are the defaults.
[paths]
""" + "".join(f'# {key} = "{path}"\n' for key, path in DEFAULT_PATHS.items())

_IGNORED = f"/{DEFAULT_PATHS['out']}/\n/scoreboard.db*\n/collected.db*\n"


def init_workspace(root: Path, languages: Sequence[str] = ()) -> tuple[list[str], list[str]]:
    """Returns the files that it wrote, and those that were there already and are kept.

    With no `languages`, a new workspace gets the standard ones.
    """
    if root.resolve().is_relative_to(PACKAGE.resolve()):
        raise LevelgenError(f"{root}: is inside the installed package. Choose another folder.")
    refuse_unshipped(languages)
    # Run again in a workspace, it brings no language or pack that the team did not ask for.
    is_new = not (root / SETTINGS_NAME).exists()
    own = [path.stem for path in (root / DEFAULT_PATHS["definitions"]).glob("*.toml")]
    codes = list(languages) or standard_languages()
    if own and not (is_new or languages):
        codes = [code for code in codes if code in own]
    files = {name: path.read_bytes() for name, path in _shipped_files(codes).items()}
    if not (is_new or languages):
        files = {name: data for name, data in files.items() if not name.startswith(NAMED_PACKS)}

    database = root / DEFAULT_PATHS["db"]
    has_text = any(edits_folder(database).glob("**/*.tsv"))
    # Copying the shipped database is quicker than filling an empty one, if all of it is wanted.
    is_copied = set(codes) >= set(standard_languages()) and not has_text
    files[DEFAULT_PATHS["db"]] = bundled(DEFAULT_PATHS["db"]).read_bytes() if is_copied else b""
    files[".gitignore"] = _IGNORED.encode()
    files[ATTRIBUTES_NAME] = FOR_WORKSPACE.encode()
    kept = [name for name in (*files, SETTINGS_NAME) if (root / name).exists()]
    written = [name for name in (*files, SETTINGS_NAME) if name not in kept]
    for name in written:
        clear_drafts(root / name)
        if name in files:
            write_whole(root / name, files[name])
    if is_new and not has_text:
        start_text_files(database)
    for code in languages:
        add_shipped_list(database, code)
    # The settings go last, so that an interrupted run does not look like a workspace.
    if is_new:
        write_whole(root / SETTINGS_NAME, _SETTINGS.encode())
    return written, kept


def _shipped_files(languages: list[str]) -> dict[str, Path]:
    """The definitions, packs and art specs, by their names in a workspace."""
    specs = bundled("atlas_specs")
    files = {f"definitions/{code}.toml": shipped_definitions()[code] for code in languages}
    tiers = sorted(PACKAGE.glob("definitions/*/*.toml"))
    files |= {path.relative_to(PACKAGE).as_posix(): path for path in tiers}
    files |= {f"{NAMED_PACKS}/{p.name}": p for code in languages for p in shipped_packs(code)}
    art = (path for path in sorted(specs.rglob("*")) if path.is_file())
    return files | {path.relative_to(specs.parent).as_posix(): path for path in art}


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

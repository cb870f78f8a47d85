"""Makes a workspace with editable copies of the shipped inputs."""

from pathlib import Path

from levelgen.definitions.workspace import DEFAULT_PATHS, DEFAULT_SEED, SETTINGS_NAME
from levelgen.model.listing import NAMED_PACKS
from levelgen.support.errors import LevelgenError
from levelgen.support.package import PACKAGE, bundled, edits_folder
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
    from levelgen.words.database import start_text_files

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

"""A job is one atlas or font to make, with a fingerprint of everything that decides its bytes."""

import json
from collections.abc import Callable
from dataclasses import asdict, astuple, dataclass
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from levelgen.art.atlas.sources import MAX_IMAGE_BYTES, Source, find_sources
from levelgen.art.faults import try_each
from levelgen.art.font.characters import wanted_characters
from levelgen.art.outputs import ArtFiles
from levelgen.art.specs import MAX_FONT_BYTES, AtlasSpec, FontSpec, Spec
from levelgen.definitions.workspace import Workspace
from levelgen.support.errors import LevelgenError
from levelgen.support.package import PACKAGE
from levelgen.support.progress import Progress
from levelgen.support.text_files import file_hash, read_bytes
from levelgen.support.version import VERSION

# Another version of one of these may give other bytes, so they are part of every fingerprint.
LIBRARIES = ("fonttools", "pillow", "pyoxipng", "resvg-py", "uharfbuzz")
# A fingerprint holds the files' content and not their paths, so that a workspace can be moved.
_PATH_KEYS = (
    "origin", "sources", "left_out", "pack_json", "notes",
    "file", "licence", "fallback_fonts", "text_files",
)  # fmt: skip


@dataclass(frozen=True)
class Job:
    folder: str  # textures or fonts
    spec: Spec
    fingerprint: str
    in_workspace: bool  # its spec is one of the workspace's, so `build` looks after it
    make: Callable[[], ArtFiles]


@cache
def library_versions() -> dict[str, str]:
    installed = (name for name in LIBRARIES if name != "pyoxipng" or find_spec("oxipng"))
    return {name: version(name) for name in installed}


def prepare(spec: AtlasSpec | FontSpec, workspace: Workspace, progress: Progress) -> Job:
    in_workspace = (
        spec.origin.is_file() and spec.origin.parent.resolve() == workspace.atlas_specs.resolve()
    )
    if isinstance(spec, AtlasSpec):
        return _atlas_job(spec, workspace, in_workspace, progress)
    return _font_job(spec, workspace, in_workspace)


def _atlas_job(
    spec: AtlasSpec, workspace: Workspace, in_workspace: bool, progress: Progress
) -> Job:
    for root in spec.sources:
        _refuse_nested_output(root.path, workspace.out)
    for note in spec.notes:
        progress.note(note)
    sources = find_sources(spec, progress)
    if "json" in spec.formats and any(source.packing.rotate for source in sources):
        progress.note(
            f"{spec.origin}: PixiJS draws rotated sprites, but Phaser, Unity and Godot draw them "
            "wrongly. For those, set rotate = false."
        )

    def make() -> ArtFiles:
        from levelgen.art.atlas.maker import make_atlas

        return make_atlas(spec, sources)

    fingerprint = _fingerprint(spec, try_each(_sprite_inputs, sources))
    return Job("textures", spec, fingerprint, in_workspace, make)


def _font_job(spec: FontSpec, workspace: Workspace, in_workspace: bool) -> Job:
    characters = wanted_characters(spec, workspace)
    files = [spec.file, *(font.file for font in spec.fallback_fonts)]
    inputs = [
        "".join(characters),
        [file_hash(read_bytes(file, MAX_FONT_BYTES)) for file in files],
        [_text_hash(read_bytes(licence, MAX_FONT_BYTES)) for licence in spec.licences],
    ]

    def make() -> ArtFiles:
        from levelgen.art.font.maker import make_font

        return make_font(spec, characters)

    return Job("fonts", spec, _fingerprint(spec, inputs), in_workspace, make)


def _refuse_nested_output(source: Path, out: Path) -> None:
    """Pages must never replace sprites, nor be packed as sprites by the next run."""
    real = source.resolve()
    folders = [out / "textures", out / "fonts"]  # each may be a link to elsewhere
    # The installed sprites may well lie below the output folder, in a virtual environment.
    if not real.is_relative_to(PACKAGE.resolve()):
        folders.insert(0, out)
    for folder in folders:
        if real.is_relative_to(folder.resolve()) or folder.resolve().is_relative_to(real):
            raise LevelgenError(
                f"{source}: the sprites and the output folder {folder} lie one within the other. "
                "Choose an output folder apart from the sprites, with --out."
            )


def _sprite_inputs(source: Source) -> list[object]:
    data = read_bytes(source.path, MAX_IMAGE_BYTES)
    content = _text_hash(data) if source.is_svg else file_hash(data)
    patch = source.has_guides, source.split, source.pad
    names = source.name, source.index, source.full_name
    return [names, patch, astuple(source.packing), source.path.suffix.lower(), content]


def _text_hash(data: bytes) -> str:
    """Hashes text so that the line ends, which git may change, make no difference."""
    return file_hash(data.replace(b"\r\n", b"\n"))


def _fingerprint(spec: Spec, inputs: object) -> str:
    settings = {key: value for key, value in asdict(spec).items() if key not in _PATH_KEYS}
    return file_hash(json.dumps([VERSION, library_versions(), settings, inputs]).encode())

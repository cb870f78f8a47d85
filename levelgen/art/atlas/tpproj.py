"""Reads a project of the GDX Texture Packer GUI: lines of key=value, with `---` between atlases."""

from dataclasses import replace
from pathlib import Path

from levelgen.art.atlas import libgdx_json
from levelgen.art.atlas.libgdx_json import Value
from levelgen.art.atlas.texture_packer import (
    MAX_SETTINGS_BYTES,
    PAGE_SIDES,
    Settings,
    as_number,
    translate,
)
from levelgen.art.faults import try_each
from levelgen.art.specs import (
    AtlasSpec,
    SourceRoot,
    atlas_spec,
    checked_name,
    is_there,
    path_beside,
)
from levelgen.export.atlas import Insets
from levelgen.support.errors import LevelgenError
from levelgen.support.text_files import read_text

_NEXT_ATLAS, _WHOLE_PROJECT = "---", "-PROJ-"
_JSON_KEYS = ("inputFiles", "scaleFactors", "fileTypeData", "scale", "scaleSuffix")
# What the project says of an atlas besides TexturePacker's own settings.
_ATLAS_KEYS = ("name", "filename", "output", "input", "inputFiles", "scaleFactors")
_INPUT_KEYS = (
    "path", "type", "dirFilePrefix", "recursive", "flattenPaths", "regionName", "ninepatch",
)  # fmt: skip

Table = dict[str, Value]


def read_project(path: Path) -> list[AtlasSpec]:
    atlases, project = _tables(path)
    if not atlases:
        raise LevelgenError(f"{path}: holds no atlas. Add one in the GDX Texture Packer.")
    file_type = _file_type(Settings(project, str(path)))
    return try_each(lambda table: _atlas(table | file_type, path), atlases)


def _tables(path: Path) -> tuple[list[Table], Table]:
    """Returns the settings of each atlas, and those of the whole project."""
    atlases: list[Table] = [{}]
    project: Table = {}
    table = atlases[0]
    for number, line in enumerate(read_text(path, MAX_SETTINGS_BYTES, "cp1252").split("\n"), 1):
        key, equals, value = (part.strip() for part in line.partition("="))
        if key == _NEXT_ATLAS:
            table = {}
            atlases.append(table)
        elif key == _WHOLE_PROJECT:
            table = project
        elif key and not equals:
            raise LevelgenError(
                f"{path}: line {number}: {key[:40]!r} is not key=value. "
                "Save the project again in the GDX Texture Packer."
            )
        elif value:
            table[key] = libgdx_json.parse(value, path, number) if key in _JSON_KEYS else value
    return [atlas for atlas in atlases if atlas], project


def _file_type(project: Settings) -> Table:
    """Returns the project's choice of image file under TexturePacker's own keys."""
    data = Settings(project.values.get("fileTypeData", {}), f"{project.place}: fileTypeData")
    chosen = {"outputFormat": project.text("fileTypeType"), "format": data.text("encoding")}
    return {key: value for key, value in chosen.items() if value}


def _atlas(table: Table, path: Path) -> AtlasSpec:
    project = Settings(table, f"{path}: {str(table.get('name', path.stem))[:80]}")
    file_name = Path(project.text("filename") or f"{project.text('name', path.stem)}.atlas")
    notes = []
    if "output" in project.values:
        notes.append(project.not_honoured("output", "atlases go to textures/, under --out"))
    sources, left_out = _sources(project, path, notes)

    packer: Table = {key: value for key, value in table.items() if key not in _ATLAS_KEYS}
    packer |= _scale_lists(project) | {"atlasExtension": file_name.suffix or ".atlas"}
    if "mof" in packer:
        packer["multipleOfFour"] = packer.pop("mof")
    folders = [source.path for source in sources if source.recursive and source.path.is_dir()]
    fields, more_notes = translate(Settings(packer, project.place), folders)
    return atlas_spec(
        origin=path,
        name=checked_name(file_name.stem, path),
        sources=tuple(sources),
        left_out=frozenset(left_out),
        use_indexes=project.switch("useIndexes") if "useIndexes" in project.values else None,
        notes=(*notes, *more_notes),
        **fields,
    )


def _scale_lists(project: Settings) -> Table:
    """Returns the project's scales as the three lists that TexturePacker keeps them in."""
    scales = [Settings(s, f"{project.place}: scaleFactors") for s in project.items("scaleFactors")]
    if not scales:
        return {}
    return {
        "scale": [scale.text("factor", "1") for scale in scales],
        "scaleSuffix": [scale.text("suffix") for scale in scales],
        "scaleResampling": [scale.text("resampling", "bicubic") for scale in scales],
    }


def _sources(
    project: Settings, path: Path, notes: list[str]
) -> tuple[list[SourceRoot], list[Path]]:
    """Returns the files and folders to pack, and the files to leave out."""
    sources, left_out = [], []
    flatten = project.switch("flattenPaths")
    if folder := project.text("input"):  # older projects have one folder, searched to any depth
        sources.append(SourceRoot(path_beside(path, folder), flatten=flatten))
    for item in project.items("inputFiles"):
        entry = Settings(item, f"{project.place}: inputFiles")
        if not (name := entry.text("path")) or "\0" in name:
            raise entry.fault("path", "a file or a folder")
        notes += [
            entry.not_honoured(key, "levelgen does not know this setting")
            for key in entry.values
            if key not in _INPUT_KEYS
        ]
        if entry.choice("type", ("Input", "Ignore"), "Input") == "Ignore":
            left_out.append(path_beside(path, name).resolve())
            continue
        source = SourceRoot(
            path_beside(path, name),
            prefix=entry.text("dirFilePrefix"),
            recursive=entry.switch("recursive"),
            flatten=entry.switch("flattenPaths", flatten),
            region=entry.text("regionName"),
        )
        if "ninepatch" in entry.values:
            patch = Settings(entry.values["ninepatch"], f"{project.place}: {name}: ninepatch")
            pad = _insets(patch, "pads", -1) if "pads" in patch.values else None
            source = replace(source, split=_insets(patch, "splits", 0), pad=pad)
        sources.append(source)
    # The project's own program warns of a missing input, and packs the rest.
    notes += [
        f"{project.place}: {source.path} does not exist, and is left out."
        for source in sources
        if not is_there(source.path)
    ]
    return [source for source in sources if is_there(source.path)], left_out


def _insets(patch: Settings, key: str, least: int) -> Insets:
    numbers = [as_number(value, (least, PAGE_SIDES[1])) for value in patch.items(key)]
    pixels = [int(number) for number in numbers if number is not None and number.is_integer()]
    if not len(numbers) == len(pixels) == len(Insets._fields):
        raise patch.fault(key, "four whole numbers of pixels: left, right, top, bottom")
    return Insets(*pixels)

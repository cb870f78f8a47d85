"""Finds and reads what describes art: TOML specs, TexturePacker projects and bare folders."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from levelgen.art.atlas.sources import SUFFIXES
from levelgen.art.atlas.texture_packer import PACK_JSON, read_pack_json, translate
from levelgen.art.atlas.tpproj import read_project
from levelgen.art.specs import (
    PROJECT_SUFFIX,
    AtlasSpec,
    FallbackFont,
    FontSpec,
    Outline,
    Packing,
    PageRules,
    Scale,
    Shadow,
    SourceRoot,
    atlas_spec,
    checked_name,
    existing_path,
    take_page_rules,
)
from levelgen.definitions.workspace import SETTINGS_NAME
from levelgen.support.errors import LevelgenError
from levelgen.support.toml_files import read_toml
from levelgen.support.typeface import montserrat_file, montserrat_licence

SCHEMA = Path(__file__).with_name("spec.schema.json")
FONT_SUFFIXES = (".ttf", ".otf", ".woff", ".woff2")
FILTERS = {
    "linear": ("Linear", "Linear"),
    "nearest": ("Nearest", "Nearest"),
    "mipmap": ("MipMapLinearLinear", "Linear"),
}


def spec_files(folder: Path) -> list[Path]:
    """Lists a folder's specs and projects. A project among sprites does not count."""
    files = [p for p in sorted(folder.iterdir()) if p.name[0] != "." and p.name != SETTINGS_NAME]
    endings = {path.suffix.lower() for path in files}
    if ".toml" not in endings and not endings.isdisjoint(SUFFIXES):
        return []
    return [path for path in files if path.suffix.lower() in (".toml", PROJECT_SUFFIX)]


def read_specs(path: Path) -> Sequence[AtlasSpec | FontSpec]:
    if path.is_dir() or path.name == PACK_JSON:
        return [_folder_spec(path if path.is_dir() else path.parent)]
    if path.suffix.lower() == PROJECT_SUFFIX:
        return read_project(path)
    if path.suffix.lower() in (*SUFFIXES, *FONT_SUFFIXES):
        raise LevelgenError(f"{path}: is not a spec. Give a TOML spec, or a folder of sprites.")
    return [_toml_spec(path)]


def _folder_spec(folder: Path) -> AtlasSpec:
    name = folder.resolve().name if folder.name in ("", "..") else folder.name
    return atlas_spec(
        origin=folder,
        name=checked_name(name, folder),
        sources=(SourceRoot(folder),),
        **_pack_json_fields([folder]),
    )


def _pack_json_fields(sources: list[Path]) -> dict[str, Any]:
    """Returns the settings of the first source folder that has a pack.json."""
    for folder in sources:
        if (file := folder / PACK_JSON).is_file():
            fields, notes = translate(read_pack_json(file), [folder])
            return fields | {"pack_json": file, "notes": tuple(notes)}
    return {}


def _toml_spec(path: Path) -> AtlasSpec | FontSpec:
    tables = read_toml(path, SCHEMA)
    if ("atlas" in tables) == ("font" in tables):
        raise LevelgenError(f"{path}: needs either an [atlas] table or a [font] table.")
    if place := next(_places_of_nan(tables), None):
        raise LevelgenError(f"{path}: {place}: nan is not a number.")
    table = dict(tables.get("atlas") or tables["font"])
    table["name"] = checked_name(table.get("name", path.stem), path)
    if "max_page" in table:
        table["max_page"] = (table["max_page"], table["max_page"])
    if "scales" in table:
        table["scales"] = tuple(Scale(f"_{n}", float(f)) for n, f in table["scales"].items())
    if "format" in table:
        chosen = table.pop("format")
        table["formats"] = (chosen,) if isinstance(chosen, str) else tuple(sorted(set(chosen)))
    if "font" in tables:
        return _font_spec(table, path)
    spec = _atlas_spec(table, path)
    if tables["atlas"].get("filter") == "mipmap" and not spec.packing.pages.power_of_two:
        raise LevelgenError(
            f"{path}: filter: OpenGL ES 2 makes mipmaps for power-of-two pages only. "
            "Choose another filter, or set power_of_two = true."
        )
    return spec


def _atlas_spec(table: dict[str, Any], path: Path) -> AtlasSpec:
    sources = [existing_path(name, "sources", path) for name in table["sources"]]
    table["sources"] = tuple(map(SourceRoot, sources))
    if "trim" in table:
        table["trim_x"] = table["trim_y"] = table.pop("trim")
    if "filter" in table:
        table["filter"] = FILTERS[table["filter"]]
    inherited = _pack_json_fields(sources)
    # The scales name the files that a game loads, so a spec alone decides them.
    scales = inherited.pop("scales", None)
    if scales and "scales" not in table and set(scales) != set(AtlasSpec.scales):
        inherited["notes"] += (
            f"{inherited['pack_json']}: scale and scaleSuffix are not honoured: "
            f"set `scales` in {path}.",
        )
    packing_keys = {*vars(Packing()), *vars(PageRules())}
    own = {key: value for key, value in table.items() if key in packing_keys}
    return atlas_spec(origin=path, own_settings=own, **(inherited | table))


def _font_spec(table: dict[str, Any], path: Path) -> FontSpec:
    table |= _font_paths(table, "", path)
    if "file" not in table:
        table = {"file": montserrat_file(), "licence": montserrat_licence()} | table
    table["text_files"] = tuple(
        existing_path(name, "text_files", path) for name in table.get("text_files", ())
    )
    fallbacks = ({"file": f} if isinstance(f, str) else f for f in table.get("fallback_fonts", ()))
    table["fallback_fonts"] = tuple(
        FallbackFont(**_font_paths(fallback, "fallback_fonts, ", path)) for fallback in fallbacks
    )
    for key, make in (("outline", Outline), ("shadow", Shadow)):
        if key in table:
            table[key] = make(**table[key])
    if "include" in table:
        table["include"] = tuple(table["include"])
    pages = take_page_rules(table, path)
    return FontSpec(origin=path, pages=pages, **table)


def _font_paths(table: dict[str, Any], place: str, spec: Path) -> dict[str, Path]:
    keys = (key for key in ("file", "licence") if key in table)
    return {key: existing_path(table[key], place + key, spec) for key in keys}


def _places_of_nan(table: dict[str, Any], prefix: str = "") -> Iterator[str]:
    """Finds TOML's nan, which passes every minimum and maximum of a schema."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _places_of_nan(value, f"{prefix}{key}, ")
        elif isinstance(value, float) and math.isnan(value):
            yield prefix + key

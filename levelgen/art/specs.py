"""Reads specs. One TOML file describes one atlas or one font; the defaults suit a libGDX game."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from levelgen.definitions.workspace import SETTINGS_NAME
from levelgen.export.atlas import SCALES
from levelgen.support.errors import LevelgenError
from levelgen.support.text_files import MEGABYTE
from levelgen.support.toml_files import read_toml
from levelgen.support.typeface import montserrat_file, montserrat_licence

SCHEMA = Path(__file__).with_name("spec.schema.json")
MAX_FONT_BYTES = 64 * MEGABYTE  # the largest CJK fonts are about half of this
# A name becomes file names on every system, and a line of the atlas.
NAME = re.compile(r"[A-Za-z0-9_]([A-Za-z0-9_. -]{0,78}[A-Za-z0-9_-])?")


@dataclass(frozen=True)
class PageRules:
    max_page: int = 4096  # the largest texture that nearly every phone takes
    power_of_two: bool = True
    padding: int = 2  # a pixel for each neighbour, which is as far as linear filtering reaches
    extrude: int = 0
    bleed: bool = True
    share_identical: bool = True

    @property
    def gap(self) -> int:
        """Pixels between two sprites: each one's extrusion, and the padding between those."""
        return self.padding + 2 * self.extrude


@dataclass(frozen=True, kw_only=True)
class Spec:
    origin: Path  # the spec's file, or a bare folder of sprites
    name: str
    scales: tuple[tuple[str, float], ...] = tuple(SCALES.items())
    pages: PageRules = PageRules()


@dataclass(frozen=True, kw_only=True)
class AtlasSpec(Spec):
    sources: tuple[Path, ...]
    trim: bool = False
    rotate: bool = False
    filter: str = "linear"


@dataclass(frozen=True)
class Outline:
    width: float
    colour: str = "#000000"


@dataclass(frozen=True)
class Shadow:
    x: float = 0
    y: float = 0
    blur: float = 0
    colour: str = "#00000080"


@dataclass(frozen=True, kw_only=True)
class FontSpec(Spec):
    file: Path
    size: float
    licence: Path | None = None
    weight: int | None = None
    colour: str = "#ffffff"
    outline: Outline | None = None
    shadow: Shadow | None = None
    letter_spacing: float = 0
    kerning: bool = True
    include: tuple[str, ...] = ("alphabets", "game_text")
    characters: str = ""
    text_files: tuple[Path, ...] = ()
    glyph_padding: int = 1


def spec_files(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.iterdir()
        if path.suffix.lower() == ".toml" and path.name[0] != "." and path.name != SETTINGS_NAME
    )


def folder_spec(folder: Path) -> AtlasSpec:
    """Makes the spec for a bare folder of sprites, which gives the atlas its name."""
    name = folder.resolve().name if folder.name in ("", "..") else folder.name
    return AtlasSpec(origin=folder, name=_checked_name(name, folder), sources=(folder,))


def read_spec(path: Path) -> AtlasSpec | FontSpec:
    tables = read_toml(path, SCHEMA)
    if ("atlas" in tables) == ("font" in tables):
        raise LevelgenError(f"{path}: needs either an [atlas] table or a [font] table.")
    for place in _places_of_nan(tables):
        raise LevelgenError(f"{path}: {place}: nan is not a number.")
    table = dict(tables.get("atlas") or tables["font"])
    table["name"] = _checked_name(table.get("name", path.stem), path)
    table["pages"] = _page_rules(table, path)
    if "scales" in table:
        scales = ((name, float(factor)) for name, factor in table["scales"].items())
        table["scales"] = tuple(sorted(scales, key=lambda scale: scale[::-1]))
    for key in ("sources", "text_files"):
        if key in table:
            table[key] = tuple(_existing(name, key, path) for name in table[key])
    return AtlasSpec(origin=path, **table) if "atlas" in tables else _font_spec(table, path)


def _font_spec(table: dict[str, Any], path: Path) -> FontSpec:
    for key in ("file", "licence"):
        if key in table:
            table[key] = _existing(table[key], key, path)
    for key, make in (("outline", Outline), ("shadow", Shadow)):
        if key in table:
            table[key] = make(**table[key])
    if "include" in table:
        table["include"] = tuple(table["include"])
    if "file" not in table:
        table = {"file": montserrat_file(), "licence": montserrat_licence()} | table
    return FontSpec(origin=path, **table)


def _page_rules(table: dict[str, Any], path: Path) -> PageRules:
    """Takes the page's keys out of `table`."""
    rules = PageRules(**{key: table.pop(key) for key in vars(PageRules()) if key in table})
    if rules.power_of_two and rules.max_page.bit_count() != 1:
        raise LevelgenError(
            f"{path}: max_page: {rules.max_page} is not a power of two. "
            f"Use {1 << rules.max_page.bit_length() - 1}, or set power_of_two = false."
        )
    if table.get("filter") == "mipmap" and not rules.power_of_two:
        raise LevelgenError(
            f"{path}: filter: OpenGL ES 2 makes mipmaps for power-of-two pages only. "
            "Choose another filter, or set power_of_two = true."
        )
    return rules


def _checked_name(name: str, origin: Path) -> str:
    if not NAME.fullmatch(name):
        raise LevelgenError(
            f"{origin}: {name[:90]!r} cannot name an atlas or a font. Use up to 80 ASCII letters, "
            "digits and _, with any spaces, dots or dashes inside."
        )
    return name


def _existing(name: str, key: str, spec: Path) -> Path:
    path = spec.parent / name.replace("\\", "/")
    if not path.exists():
        raise LevelgenError(
            f"{spec}: {key}: {path} does not exist. Paths count from the spec's folder."
        )
    return path


def _places_of_nan(table: dict[str, Any], prefix: str = "") -> Iterator[str]:
    """TOML has nan, and it passes every minimum and maximum of a schema."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _places_of_nan(value, f"{prefix}{key}, ")
        elif isinstance(value, float) and math.isnan(value):
            yield prefix + key

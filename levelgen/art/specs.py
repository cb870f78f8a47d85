"""What an atlas or a font is to be, whichever file describes it. The defaults suit libGDX."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from levelgen.export.atlas import SCALES, Insets
from levelgen.support.errors import LevelgenError
from levelgen.support.text_files import MEGABYTE

PROJECT_SUFFIX = ".tpproj"
MAX_FONT_BYTES = 64 * MEGABYTE  # the largest CJK fonts are about half of this
# A name becomes file names on every system, and a line of the atlas.
NAME = re.compile(r"[A-Za-z0-9_]([A-Za-z0-9_. -]{0,78}[A-Za-z0-9_-])?")


class Scale(NamedTuple):
    suffix: str  # of the files' names, such as _hd
    factor: float

    @property
    def name(self) -> str:
        return self.suffix.removeprefix("_") or f"{self.factor:g}"


@dataclass(frozen=True)
class PageRules:
    max_page: tuple[int, int] = (4096, 4096)  # the largest texture that nearly every phone takes
    power_of_two: bool = True
    padding: int = 2  # a pixel for each neighbour, which is as far as linear filtering reaches
    extrude: int = 0
    edge_padding: bool = False
    min_page: tuple[int, int] = (1, 1)
    bleed: bool = True
    share_identical: bool = True
    premultiply: bool = False

    @property
    def gap(self) -> int:
        """Pixels between two sprites: each one's extrusion, and the padding between those."""
        return self.padding + 2 * self.extrude

    @property
    def border(self) -> int:
        """Pixels between a sprite and the page's edge. Textures clamp there, so 0 is enough."""
        return self.padding + self.extrude if self.edge_padding else 0

    def holds(self, width: int, height: int) -> bool:
        return all(
            side + 2 * self.border <= most
            for side, most in zip((width, height), self.max_page, strict=True)
        )


@dataclass(frozen=True)
class Packing:
    """How an atlas's sprites go onto pages. A folder's pack.json can give its sprites their own."""

    pages: PageRules = PageRules()
    trim_x: bool = False
    trim_y: bool = False
    rotate: bool = False
    filter: tuple[str, str] = ("Linear", "Linear")  # for shrinking and for enlarging

    @property
    def trims(self) -> bool:
        return self.trim_x or self.trim_y


@dataclass(frozen=True, kw_only=True)
class Spec:
    origin: Path  # the spec's file, or a bare folder of sprites
    name: str
    scales: tuple[Scale, ...] = tuple(Scale(f"_{name}", factor) for name, factor in SCALES.items())
    formats: tuple[str, ...] = ("libgdx",)

    def __post_init__(self) -> None:
        smallest_first = sorted(self.scales, key=lambda scale: (scale.factor, scale.suffix))
        object.__setattr__(self, "scales", tuple(smallest_first))


@dataclass(frozen=True)
class SourceRoot:
    """A folder or a file to pack. Only a TexturePacker project sets more than the path."""

    path: Path
    prefix: str = ""  # goes before the names of a folder's regions
    recursive: bool = True
    flatten: bool | None = None  # leave subfolders out of the names; None lets pack.json say
    region: str = ""  # a file's region, in place of the file's own name
    split: Insets | None = None  # makes a file with no guide border a nine-patch
    pad: Insets | None = None


@dataclass(frozen=True, kw_only=True)
class AtlasSpec(Spec):
    sources: tuple[SourceRoot, ...]
    left_out: frozenset[Path] = frozenset()
    use_indexes: bool | None = None  # None lets pack.json say
    packing: Packing = Packing()
    pack_json: Path | None = None  # the file that gave the settings, if one did
    own_settings: Mapping[str, Any] = field(default_factory=dict)  # These overrule any pack.json.
    notes: tuple[str, ...] = ()  # on TexturePacker settings that are not honoured

    @property
    def is_from_project(self) -> bool:
        return self.origin.suffix.lower() == PROJECT_SUFFIX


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


@dataclass(frozen=True)
class FallbackFont:
    file: Path
    licence: Path | None = None


@dataclass(frozen=True, kw_only=True)
class FontSpec(Spec):
    file: Path
    size: float
    pages: PageRules = PageRules()
    licence: Path | None = None
    fallback_fonts: tuple[FallbackFont, ...] = ()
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

    @property
    def licences(self) -> list[Path]:
        named = [self.licence, *(font.licence for font in self.fallback_fonts)]
        return list(dict.fromkeys(path for path in named if path))


def atlas_spec(**fields: Any) -> AtlasSpec:
    """Makes a spec from the fields of AtlasSpec, Packing and PageRules together."""
    packing = take_packing(fields, fields["origin"])
    return AtlasSpec(packing=packing, **fields)


def take_packing(fields: dict[str, Any], origin: Path) -> Packing:
    """Removes the fields of Packing and of PageRules from `fields`, and makes a Packing of them."""
    pages = take_page_rules(fields, origin)
    return Packing(pages, **{key: fields.pop(key) for key in vars(Packing()) if key in fields})


def take_page_rules(fields: dict[str, Any], origin: Path) -> PageRules:
    """Removes the fields of PageRules from `fields`, and makes the rules of them."""
    rules = PageRules(**{key: fields.pop(key) for key in vars(PageRules()) if key in fields})
    for side in rules.max_page:
        if rules.power_of_two and side != power_of_two_within(side):
            raise LevelgenError(
                f"{origin}: max_page: {side} is not a power of two. "
                f"Use {power_of_two_within(side)}, or set power_of_two = false."
            )
    return rules


def power_of_two_within(pixels: int) -> int:
    return 1 << (pixels.bit_length() - 1)


def checked_name(name: str, origin: Path) -> str:
    if not NAME.fullmatch(name):
        raise LevelgenError(
            f"{origin}: {name[:90]!r} cannot name an atlas or a font. Use up to 80 ASCII letters, "
            "digits and _, with any spaces, dots or dashes inside."
        )
    return name


def existing_path(name: str, key: str, spec: Path) -> Path:
    path = path_beside(spec, name)
    if not is_there(path):
        raise LevelgenError(
            f"{spec}: {key}: {path} does not exist. Paths count from the spec's folder."
        )
    return path


def path_beside(spec: Path, name: str) -> Path:
    """A spec that was written on Windows may have backslashes."""
    return spec.parent / name.replace("\\", "/")


def is_there(path: Path) -> bool:
    """Unlike `Path.exists`, this does not raise for a name that is too long."""
    return os.path.exists(path)  # noqa: PTH110

"""Turns the settings of libGDX's TexturePacker into ours, and names those that we cannot honour."""

import difflib
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from levelgen.art.atlas import libgdx_json
from levelgen.art.atlas.libgdx_json import Value
from levelgen.art.specs import PageRules, Scale, power_of_two_within
from levelgen.export.atlas import MAG_FILTERS, MIN_FILTERS
from levelgen.support.errors import LevelgenError
from levelgen.support.text_files import MEGABYTE, read_text

PACK_JSON = "pack.json"
MAX_SETTINGS_BYTES = 2 * MEGABYTE  # as for a spec
# The limits of spec.schema.json.
PAGE_SIDES = 16, 8192
PADDINGS = 0, 64
FACTORS = 0.01, 8
MAX_SCALES = 8
_SUFFIX = re.compile(r"[A-Za-z0-9_@.-]{0,20}")

# These say which sprites there are and name them, so `sources.py` reads them as it walks.
FOLDER_KEYS = ("useIndexes", "flattenPaths", "ignore")
_SWITCHES = {
    "pot": "power_of_two",
    "edgePadding": "edge_padding",
    "bleed": "bleed",
    "alias": "share_identical",
    "premultiplyAlpha": "premultiply",
    "rotation": "rotate",
    "stripWhitespaceX": "trim_x",
    "stripWhitespaceY": "trim_y",
}
_TRANSLATED = (
    "paddingX", "paddingY", "duplicatePadding", "filterMin", "filterMag", "scale", "scaleSuffix",
    "minWidth", "minHeight", "maxWidth", "maxHeight",
)  # fmt: skip
# Each setting has one value that matches what we do. The text says what we do.
_FIXED = {
    "format": ("RGBA8888", "pages are RGBA8888"),
    "outputFormat": ("png", "pages are PNG"),
    "atlasExtension": (".atlas", "the file's name ends in .atlas"),
    "legacyOutput": ("true", "the atlas is in the legacy format, which every libGDX reads"),
    "wrapX": ("ClampToEdge", "pages do not repeat"),
    "wrapY": ("ClampToEdge", "pages do not repeat"),
    "square": ("false", "a page takes the shape with the least area"),
    "multipleOfFour": ("false", "a page's sides are not rounded to fours"),
    "grid": ("false", "sprites are packed tightly"),
    "debug": ("false", "no outlines are drawn"),
    "alphaThreshold": ("0", "only wholly clear pixels are trimmed"),
    "bleedIterations": ("2", "colours bleed two pixels, and the sprite's average fills the rest"),
    "scaleResampling": ("bicubic", "scaling is bicubic"),
    "ignoreBlankImages": ("false", "a wholly clear sprite is kept, trimmed to one pixel"),
    "combineSubdirectories": ("true", "subfolders share pages; their regions keep their names"),
    "keepInputFileExtensions": ("false", "a region's name has no file ending"),
}
# These steer TexturePacker's own run, or only matter with a setting that is named anyway.
_WITHOUT_EFFECT = ("fast", "silent", "limitMemory", "prettyPrint", "jpegQuality")
_KNOWN = (*FOLDER_KEYS, *_SWITCHES, *_TRANSLATED, *_FIXED, *_WITHOUT_EFFECT)


class Settings:
    """A table of a TexturePacker file, whose values are checked as they are asked for."""

    def __init__(self, table: Value, place: str) -> None:
        if not isinstance(table, dict):
            raise LevelgenError(f"{place}: must be settings in braces, as in {{ pot: false }}.")
        self.values = {key: value for key, value in table.items() if value != "null"}
        self.place = place

    def text(self, key: str, default: str = "") -> str:
        value = self.values.get(key, default)
        if not isinstance(value, str):
            raise self.fault(key, "a single value")
        return value

    def items(self, key: str) -> list[Value]:
        value = self.values.get(key, [])
        return value if isinstance(value, list) else [value]

    def choice(self, key: str, choices: Sequence[str], default: str) -> str:
        for choice in choices:
            if choice.lower() == self.text(key, default).lower():
                return choice
        raise self.fault(key, " or ".join(choices))

    def switch(self, key: str, default: bool = False) -> bool:
        return self.choice(key, ("true", "false"), str(default)) == "true"

    def pixels(self, key: str, limits: tuple[int, int], default: int) -> int:
        number = as_number(self.text(key, str(default)), limits)
        if number is None or not number.is_integer():
            raise self.fault(key, f"a whole number from {limits[0]} to {limits[1]}")
        return int(number)

    def fault(self, key: str, expected: str) -> LevelgenError:
        return LevelgenError(f"{self.place}: {key} is {self._shown(key)}, and must be {expected}.")

    def not_honoured(self, key: str, instead: str) -> str:
        return f"{self.place}: {key}: {self._shown(key)} is not honoured: {instead}."

    def _shown(self, key: str) -> str:
        return str(self.values.get(key, "")).replace("'", "")[:60] or "empty"


def as_number(value: Value, limits: tuple[float, float]) -> float | None:
    """Returns None for anything but a number within the limits."""
    try:
        number = float(str(value))
    except ValueError:
        return None
    return number if limits[0] <= number <= limits[1] else None


def read_pack_json(path: Path) -> Settings:
    text = read_text(path, MAX_SETTINGS_BYTES, "cp1252")
    return Settings(libgdx_json.parse(text, path) if text.strip() else {}, str(path))


def translate(settings: Settings, folders: Sequence[Path]) -> tuple[dict[str, Any], list[str]]:
    """Returns the fields for `atlas_spec`, and a note for each setting that is not honoured.

    What the file leaves out is left out here too, and so keeps our default.
    """
    stated = settings.values
    notes = [*_unknown_keys(settings), *_fixed_settings(settings, folders)]
    fields: dict[str, Any] = {
        field: settings.switch(key) for key, field in _SWITCHES.items() if key in stated
    }
    fields["filter"] = _filters(settings, notes)
    fields |= _padding(settings, notes) | _page_sizes(settings, notes)
    if "scale" in stated or "scaleSuffix" in stated:
        fields["scales"] = _scales(settings, notes)
    return fields, notes


def _unknown_keys(settings: Settings) -> Iterator[str]:
    for key in settings.values:
        if key not in _KNOWN:
            close = difflib.get_close_matches(key[:40], _KNOWN, n=1)
            advice = f" (did you mean {close[0]}?)" if close else ""
            yield settings.not_honoured(key, f"levelgen does not know this setting{advice}")


def _fixed_settings(settings: Settings, folders: Sequence[Path]) -> Iterator[str]:
    matters = {
        # TexturePacker finds that a sprite is blank only by stripping it.
        "ignoreBlankImages": settings.switch("stripWhitespaceX")
        or settings.switch("stripWhitespaceY"),
        "combineSubdirectories": any(p.is_dir() for folder in folders for p in folder.iterdir()),
        "multipleOfFour": not settings.switch("pot", True),
    }
    for key, (ours, instead) in _FIXED.items():
        differs = any(str(value).lower() != ours.lower() for value in settings.items(key))
        if differs and matters.get(key, True):
            yield settings.not_honoured(key, instead)


def _filters(settings: Settings, notes: list[str]) -> tuple[str, str]:
    shrinking = settings.choice("filterMin", MIN_FILTERS, "Linear")
    enlarging = settings.choice("filterMag", MIN_FILTERS, "Linear")
    if enlarging not in MAG_FILTERS:
        # TexturePacker passes it on. OpenGL then refuses it, and keeps its default.
        notes.append(settings.not_honoured("filterMag", "mipmaps only shrink, so it is Linear"))
        enlarging = "Linear"
    return shrinking, enlarging


def _padding(settings: Settings, notes: list[str]) -> dict[str, int]:
    sides = {
        key: settings.pixels(key, PADDINGS, PageRules.padding) for key in ("paddingX", "paddingY")
    }
    padding = max(sides.values())
    notes += [
        settings.not_honoured(key, f"the padding is {padding} in both directions")
        for key, pixels in sides.items()
        if pixels < padding and key in settings.values
    ]
    # TexturePacker repeats the edges into the padding, where our extrusion comes on top of it.
    extrude = padding // 2 if settings.switch("duplicatePadding") else 0
    return {"padding": padding - 2 * extrude, "extrude": extrude}


def _page_sizes(settings: Settings, notes: list[str]) -> dict[str, tuple[int, ...]]:
    largest, smallest = [], []
    for side, default in zip(("Width", "Height"), PageRules.max_page, strict=True):
        most = settings.pixels(f"max{side}", (PAGE_SIDES[0], 2**16), default)
        usable = min(most, PAGE_SIDES[1])
        if settings.switch("pot", True):
            usable = power_of_two_within(usable)
        if usable != most:
            notes.append(settings.not_honoured(f"max{side}", f"the most is {usable}"))
        largest.append(usable)
        smallest.append(max(settings.pixels(f"min{side}", (0, usable), 1), 1))
    return {"max_page": tuple(largest), "min_page": tuple(smallest)}


def _scales(settings: Settings, notes: list[str]) -> tuple[Scale, ...]:
    given = settings.items("scale") or ["1"]
    factors = [factor for value in given if (factor := as_number(value, FACTORS))]
    if not len(factors) == len(given) <= MAX_SCALES:
        raise settings.fault(
            "scale", f"up to {MAX_SCALES} numbers from {FACTORS[0]} to {FACTORS[1]}"
        )
    suffixes = [str(suffix) for suffix in settings.items("scaleSuffix")] or [""] * len(factors)
    if len(suffixes) != len(factors) or not all(map(_SUFFIX.fullmatch, suffixes)):
        raise settings.fault("scaleSuffix", "a short ending such as _hd for each scale")
    if len(factors) > 1 and "" in suffixes:
        suffixes = [suffix or f"_{f:g}x" for suffix, f in zip(suffixes, factors, strict=True)]
        notes.append(
            settings.not_honoured(
                "scaleSuffix", f"scales share one folder, with the endings {', '.join(suffixes)}"
            )
        )
    if len({suffix.lower() for suffix in suffixes}) < len(suffixes):
        raise settings.fault("scaleSuffix", "different for each scale")
    return tuple(map(Scale, suffixes, factors))

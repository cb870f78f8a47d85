"""An atlas in TexturePacker's JSON hash format, which has one file for each page.

A rotated sprite lies a quarter turn clockwise on its page, where libGDX turns it the other way.
"""

import json
from collections.abc import Sequence
from typing import Any

from levelgen.export.atlas import NO_INDEX, AtlasPage, Insets, Region


def atlas_json_files(
    pages: Sequence[AtlasPage], stems: Sequence[str], scale: float
) -> dict[str, bytes]:
    """`stems` has each page's name without its ending."""
    names = [f"{stem}.json" for stem in stems]
    animations = _animations(pages)
    files = {}
    for name, page in zip(names, pages, strict=True):
        width, height = page.size or (0, 0)
        meta: dict[str, Any] = {
            "app": "levelgen",
            "image": page.file,
            "format": "RGBA8888",
            "size": {"w": width, "h": height},
            "scale": f"{scale:g}",
        }
        # PixiJS loads the other pages along with the first.
        if name == names[0] and len(names) > 1:
            meta["related_multi_packs"] = names[1:]
        frames = {region.full_name: _frame(region, scale) for region in page.regions}
        # A file's animation can show only the frames of its own page.
        whole = {key: steps for key, steps in animations.items() if frames.keys() >= set(steps)}
        sheet = {"frames": frames, "animations": whole, "meta": meta}
        files[name] = f"{json.dumps(sheet, indent=1)}\n".encode()
    return files


def _animations(pages: Sequence[AtlasPage]) -> dict[str, list[str]]:
    """Gathers coin_1, coin_2 and so on under the name coin, in the order of their numbers."""
    regions = [region for page in pages for region in page.regions if region.index != NO_INDEX]
    animations: dict[str, list[str]] = {}
    for region in sorted(regions, key=lambda region: (region.name, region.index)):
        animations.setdefault(region.name, []).append(region.full_name)
    return animations


def _frame(region: Region, scale: float) -> dict[str, Any]:
    (x, y), (width, height), (whole_width, whole_height) = region.xy, region.size, region.orig
    left, bottom = region.offset
    top = whole_height - height - bottom
    frame: dict[str, Any] = {
        "frame": {"x": x, "y": y, "w": width, "h": height},
        "rotated": region.rotate,
        "trimmed": region.size != region.orig,
        "spriteSourceSize": {"x": left, "y": top, "w": width, "h": height},
        "sourceSize": {"w": whole_width, "h": whole_height},
    }
    if region.split:
        frame |= _borders(region.split, width, height, scale)
    return frame


def _borders(split: Insets, width: int, height: int, scale: float) -> dict[str, Any]:
    """Phaser reads the middle in the page's pixels. PixiJS reads the insets at scale 1."""
    middle = {
        "x": split.left,
        "y": split.top,
        "w": width - split.left - split.right,
        "h": height - split.top - split.bottom,
    }
    insets = {side: round(pixels / scale, 3) for side, pixels in split._asdict().items()}
    return {"scale9Borders": middle, "borders": insets}

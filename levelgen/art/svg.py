"""Draws SVG at an exact size, from nothing but the file itself."""

import base64
import copy
import io
import math
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np
import resvg_py
from PIL import Image

from levelgen.art.images import (
    MAX_SIDE,
    Pixels,
    Size,
    half_up,
    opened,
    refuse_oversized,
)
from levelgen.art.nine_patch import UNSET, NinePatch
from levelgen.export.atlas import Insets
from levelgen.support.errors import LevelgenError
from levelgen.support.text_files import MEGABYTE, read_text

MAX_SVG_BYTES = 16 * MEGABYTE  # room for embedded bitmaps
MAX_DEPTH = 200  # far past any editor's groups, and well short of Python's recursion limit
NAMESPACE = "http://www.w3.org/2000/svg"
_PIXELS_PER = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
_TEXT_TAGS = ("text", "flowRoot")


@dataclass(frozen=True)
class Drawing:
    path: Path
    root: Element
    width: float
    height: float
    patch: NinePatch | None

    def draw(self, size: Size) -> Pixels:
        """Fills `size` exactly, even if rounding gave it a slightly different shape."""
        frame = Element(
            f"{{{NAMESPACE}}}svg",
            width=str(size[0]),
            height=str(size[1]),
            viewBox=f"0 0 {self.width} {self.height}",
            preserveAspectRatio="none",
        )
        inner = copy.copy(self.root)
        box = {"x": "0", "y": "0", "width": str(self.width), "height": str(self.height)}
        inner.attrib = {**inner.attrib, **box, "overflow": "visible"}
        frame.append(inner)
        try:
            return render(ElementTree.tostring(frame, encoding="unicode"))
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:  # a Rust panic is no Exception
            raise LevelgenError(f"{self.path}: cannot be drawn: {error}.") from error


def render(svg: str) -> Pixels:
    png = resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True, dpi=96.0)
    return np.array(Image.open(io.BytesIO(png)).convert("RGBA"))


def read_drawing(path: Path) -> Drawing:
    try:
        root = ElementTree.fromstring(read_text(path, MAX_SVG_BYTES, "cp1252").lstrip())
    except ElementTree.ParseError as error:
        raise LevelgenError(f"{path}: is not valid SVG: {error}.") from error
    if root.tag == "svg":  # cut from a web page, where the namespace is implied
        for element in root.iter():
            if not element.tag.startswith("{"):
                element.tag = f"{{{NAMESPACE}}}{element.tag}"
    if root.tag != f"{{{NAMESPACE}}}svg":
        raise LevelgenError(f"{path}: is not SVG: its root element is not <svg>.")
    _check_self_contained(root, path)
    width, height = _size(root, path)
    size = half_up(width), half_up(height)
    refuse_oversized(size, path)
    return Drawing(path, root, width, height, _patch(root, size, path))


def _check_self_contained(element: Element, path: Path, depth: int = 0) -> None:
    """Refuses text and linked files: they differ between machines, and resvg may drop them."""
    if depth > MAX_DEPTH:
        raise LevelgenError(f"{path}: nests elements more than {MAX_DEPTH} deep.")
    tag = element.tag.removeprefix(f"{{{NAMESPACE}}}")
    if tag in _TEXT_TAGS and "".join(element.itertext()).strip():
        raise LevelgenError(f"{path}: has <{tag}>, which needs a font. Convert the text to paths.")
    links = []
    if tag in ("image", "feImage", "use"):
        links = [link.strip() for key, link in element.attrib.items() if key.endswith("href")]
    for link in links:
        if link.startswith("data:"):
            _check_embedded(link, path)
        elif link and not (link.startswith("#") and tag != "image"):
            raise LevelgenError(f"{path}: <{tag}> links to {link[:80]!r}. Embed it in the SVG.")
    for child in element:
        _check_self_contained(child, path, depth + 1)


def _check_embedded(link: str, path: Path) -> None:
    kind, _, content = link.partition(",")
    source = f"{path}: an embedded image"
    try:
        data = unquote_to_bytes(content)
        data = base64.b64decode(data + b"==") if kind.endswith("base64") else data
    except ValueError as error:
        raise LevelgenError(f"{source}: is damaged. Embed it again.") from error
    if "svg" in kind:
        raise LevelgenError(f"{source}: is itself SVG. Paste its shapes into the drawing.")
    with opened(data, source) as image:
        image.verify()


def _size(root: Element, path: Path) -> tuple[float, float]:
    width, height = _length(root.get("width", "")), _length(root.get("height", ""))
    box = _numbers(root.get("viewBox", ""))
    if len(box) == 4 and min(box[2:]) > 0:
        shape = box[2] / box[3]
        if width is None:
            width = box[2] if height is None else height * shape
        if height is None:
            height = width * box[3] / box[2]
    if width is None or height is None or not (0 < width < math.inf and 0 < height < math.inf):
        raise LevelgenError(f"{path}: has no size. Give <svg> a width and a height, or a viewBox.")
    return width, height


def _length(text: str) -> float | None:
    number, unit = re.split(r"(?=[a-z%]*$)", text.strip()[:40], maxsplit=1)
    values = _numbers(number)
    return values[0] * _PIXELS_PER[unit] if len(values) == 1 and unit in _PIXELS_PER else None


def _numbers(text: str) -> list[float]:
    try:
        values = [float(part) for part in text.replace(",", " ").split()]
    except ValueError:
        return []
    return values if all(map(math.isfinite, values)) else []


def _patch(root: Element, size: Size, path: Path) -> NinePatch | None:
    split, pad = _insets(root, "data-split", 0, path), _insets(root, "data-pad", UNSET, path)
    if split is None:
        if pad is not None:
            raise LevelgenError(f"{path}: has data-pad, which needs a data-split beside it.")
        return None
    patch = NinePatch(split, pad)
    if not patch.fits(size):
        raise LevelgenError(
            f"{path}: data-split leaves nothing of {size[0]}x{size[1]} to stretch. "
            "Its four numbers are insets: left, right, top, bottom."
        )
    return patch


def _insets(root: Element, key: str, least: int, path: Path) -> Insets | None:
    if (text := root.get(key)) is None:
        return None
    values = _numbers(text)
    if len(values) != 4 or not all(v.is_integer() and least <= v <= MAX_SIDE for v in values):
        raise LevelgenError(
            f"{path}: {key}={text[:40]!r} is not four whole numbers of pixels: "
            "left, right, top, bottom."
        )
    return Insets(*map(int, values))

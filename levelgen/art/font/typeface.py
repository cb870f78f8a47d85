"""A font file at one weight: its outlines, metrics and kerning, in the font's own units."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import uharfbuzz as hb
from fontTools.ttLib import TTFont, TTLibError
from fontTools.ttLib.sfnt import SFNTReader

from levelgen.art.specs import MAX_FONT_BYTES
from levelgen.support.errors import LevelgenError
from levelgen.support.text_files import MEGABYTE, read_bytes

REGULAR = 400
FALLBACK_GLYPH = 0  # .notdef
# CJK starts here. It is not kerned, and its thousands of characters would make millions of pairs.
FIRST_UNKERNED = "\u2e80"
# A bitmap font has one glyph for each character, so none may be swapped for another.
_FEATURES = {"kern": True} | dict.fromkeys(("liga", "clig", "calt", "rlig", "ccmp"), False)
_WOFF_UNPACKED_SIZE = slice(16, 20)  # the header field totalSfntSize


@dataclass(frozen=True)
class Shape:
    """A glyph's outline and metrics in the font's units. y points up from the baseline."""

    path: str  # SVG path data; empty for a space
    left: int
    right: int
    top: int
    bottom: int
    advance: int
    units_per_em: int


class Typeface:
    def __init__(self, path: Path, weight: int | None) -> None:
        """Opens the font at this weight, or at the nearest weight that it has."""
        data = _unpacked(read_bytes(path, MAX_FONT_BYTES), path)
        face = hb.Face(data)
        has_outlines = {"glyf", "CFF ", "CFF2"} & set(face.table_tags)
        if not (has_outlines and face.unicodes and _is_whole(data)):
            raise LevelgenError(
                f"{path}: is damaged, or is not a TTF or OTF font with outlines (or one as WOFF)."
            )
        self._font = hb.Font(face)
        self.weights = self._set_weight(face, weight or REGULAR)
        extents = self._font.get_font_extents("ltr")
        self.units_per_em: int = face.upem
        self.ascent: int = extents.ascender
        self.line_height: int = extents.ascender - extents.descender + extents.line_gap

    def _set_weight(self, face: hb.Face, weight: int) -> tuple[float, float]:
        """Returns the lightest and the heaviest weight that the font has."""
        axis = next((axis for axis in face.axis_infos if axis.tag == "wght"), None)
        if axis is None:
            own = self._font.get_style_value(hb.StyleTag.WEIGHT)
            return own, own
        # Always set, since a font's own default may be a hairline, as Montserrat's is.
        self._font.set_variations({"wght": min(max(weight, axis.min_value), axis.max_value)})
        return axis.min_value, axis.max_value

    def can_draw(self, character: str) -> bool:
        glyph = self.glyph_of(character)
        if glyph is None:
            return False
        # Some display fonts list a letter and leave it blank.
        return not character.isalnum() or self.shape(glyph).path != ""

    def glyph_of(self, character: str) -> int | None:
        return self._font.get_nominal_glyph(ord(character)) or None

    def shape(self, glyph: int) -> Shape:
        pen = _SvgPen()
        self._font.draw_glyph_with_pen(glyph, pen)
        advance = self._font.get_glyph_h_advance(glyph)
        box = self._font.get_glyph_extents(glyph)
        if box is None or not box.width or not box.height:
            return Shape("", 0, 0, 0, 0, advance, self.units_per_em)
        left, top = box.x_bearing, box.y_bearing
        right, bottom = left + box.width, top + box.height
        return Shape("".join(pen.steps), left, right, top, bottom, advance, self.units_per_em)

    def kerning(self, characters: Sequence[str]) -> dict[tuple[int, int], int]:
        """Shapes every pair, which finds kerning in GPOS as well as in the old kern table."""
        glyphs = {c: self.glyph_of(c) for c in characters if c < FIRST_UNKERNED}
        pairs = {}
        for first, glyph in glyphs.items():
            advance = self._font.get_glyph_h_advance(glyph)
            for second in glyphs:
                buffer = hb.Buffer()
                buffer.add_str(first + second)
                buffer.guess_segment_properties()
                hb.shape(self._font, buffer, _FEATURES)
                if [info.codepoint for info in buffer.glyph_infos] == [glyph, glyphs[second]]:
                    one, two = buffer.glyph_positions
                    if amount := one.x_advance + two.x_offset - one.x_offset - advance:
                        pairs[ord(first), ord(second)] = amount
        return pairs


def _unpacked(data: bytes, path: Path) -> bytes:
    """Returns the TTF or OTF inside a web font, which HarfBuzz does not read."""
    if not data.startswith((b"wOFF", b"wOF2")):
        return data
    if int.from_bytes(data[_WOFF_UNPACKED_SIZE]) > MAX_FONT_BYTES:
        raise LevelgenError(f"{path}: unpacks to more than {MAX_FONT_BYTES // MEGABYTE} MB.")
    plain = io.BytesIO()
    try:
        font = TTFont(io.BytesIO(data), recalcBBoxes=False, recalcTimestamp=False)
        font.flavor = None
        font.save(plain)
    except Exception as error:  # fontTools, zlib and brotli each raise their own kinds
        raise LevelgenError(f"{path}: is a damaged web font. Download it again.") from error
    return plain.getvalue()


def _is_whole(data: bytes) -> bool:
    """Says whether no table is cut short. HarfBuzz would silently draw what is left."""
    try:
        tables = SFNTReader(io.BytesIO(data), fontNumber=0).tables.values()
    except TTLibError:
        return False
    return all(table.offset + table.length <= len(data) for table in tables)


Point = tuple[float, float]


class _SvgPen:
    """The pen protocol of fontTools, which HarfBuzz draws with."""

    def __init__(self) -> None:
        self.steps: list[str] = []

    def _add(self, command: str, *points: Point) -> None:
        self.steps.append(command + " ".join(f"{x:.2f} {y:.2f}" for x, y in points))

    def moveTo(self, point: Point) -> None:
        self._add("M", point)

    def lineTo(self, point: Point) -> None:
        self._add("L", point)

    def qCurveTo(self, *points: Point) -> None:
        self._add("Q", *points)

    def curveTo(self, *points: Point) -> None:
        self._add("C", *points)

    def closePath(self) -> None:
        self._add("Z")

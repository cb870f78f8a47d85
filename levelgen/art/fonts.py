"""Makes one bitmap font: glyphs, then pages, then the text that describes them."""

from levelgen.art.characters import describe
from levelgen.art.faults import refuse
from levelgen.art.glyphs import GlyphPainter
from levelgen.art.images import half_up
from levelgen.art.pages import Page, make_pages
from levelgen.art.results import ArtFiles
from levelgen.art.specs import MAX_FONT_BYTES, FontSpec
from levelgen.art.sprites import MAX_ATLAS_PIXELS
from levelgen.art.typeface import FALLBACK_GLYPH, Shape, Typeface
from levelgen.export.bitmap_font import FALLBACK_ID, KERNING_RANGE, BitmapFont, Char, font_text
from levelgen.support.errors import LevelgenError
from levelgen.support.text_files import read_bytes


def make_font(spec: FontSpec, characters: dict[str, str]) -> ArtFiles:
    """`characters` gives, for each, the place that needs it."""
    try:
        typeface = Typeface(spec.file, spec.weight)
    except LevelgenError as error:
        raise LevelgenError(f"{spec.origin}: {error}") from error
    shapes = _shapes(spec, typeface, characters)
    _check_sizes(spec, typeface, shapes)
    kerning = typeface.kerning(list(characters)) if spec.kerning else {}
    files: dict[str, bytes] = {}
    figures = []
    for scale, factor in spec.scales:
        painter = GlyphPainter(spec, factor, typeface.units_per_em)
        inked = [code for code, shape in shapes.items() if shape.path]
        pictures = [painter.draw(shapes[code]) for code in inked]
        pages = make_pages(spec, scale, pictures, [False] * len(inked), same_size=True)
        unit = painter.pixels_per_unit
        base = half_up(typeface.ascent * unit)
        font = BitmapFont(
            face=spec.name,
            size=half_up(spec.size * factor),
            padding=painter.padding,
            spacing=spec.pages.gap,
            line_height=half_up(typeface.line_height * unit),
            base=base,
            page_size=(pages[0].figures.width, pages[0].figures.height),
            pages=[page.figures.file for page in pages],
            chars=_chars(shapes, inked, pages, painter, base),
            kernings=_scaled_kerning(kerning, unit),
        )
        files |= {page.figures.file: page.png for page in pages}
        files[f"{spec.name}_{scale}.fnt"] = font_text(font).encode("ascii")
        figures += [page.figures for page in pages]
    if spec.licence:
        licence = read_bytes(spec.licence, MAX_FONT_BYTES)
        files[f"{spec.name}_licence.txt"] = licence.replace(b"\r\n", b"\n")
    return ArtFiles(files, figures, len(shapes))


def _shapes(spec: FontSpec, typeface: Typeface, characters: dict[str, str]) -> dict[int, Shape]:
    glyphs = {character: typeface.glyph_of(character) for character in characters}
    shapes = {ord(character): typeface.shape(glyph) for character, glyph in glyphs.items() if glyph}
    refuse(
        f"{spec.origin}: {spec.file.name} has no {describe(character)}, needed by "
        f"{characters[character]}. Choose a font that has it, or do without the character."
        for character, glyph in glyphs.items()
        # Some display fonts list a letter and leave it blank.
        if glyph is None or (character.isalnum() and not shapes[ord(character)].path)
    )
    fallback = typeface.shape(FALLBACK_GLYPH)
    return {FALLBACK_ID: fallback if fallback.path else _hollow_box(typeface), **shapes}


def _hollow_box(typeface: Typeface) -> Shape:
    """Draws a box to stand for a missing letter, for fonts whose own such glyph is blank."""
    step = max(1, typeface.units_per_em // 16)  # the box is then about the size of a capital
    left, right, top = step, 8 * step, 11 * step
    path = (
        f"M{left} 0H{right}V{top}H{left}ZM{left + step} {step}V{top - step}H{right - step}V{step}Z"
    )
    return Shape(path, left, right, top, 0, right + step)


def _check_sizes(spec: FontSpec, typeface: Typeface, shapes: dict[int, Shape]) -> None:
    scale, factor = spec.scales[-1]
    painter = GlyphPainter(spec, factor, typeface.units_per_em)
    sizes = {code: painter.box(shape).size for code, shape in shapes.items() if shape.path}
    largest, page = max(sizes, key=lambda code: max(sizes[code])), spec.pages.max_page
    width, height = sizes[largest]
    if max(width, height) > page:
        raise LevelgenError(
            f"{spec.origin}: {describe(chr(largest))} is {width}x{height} at scale {scale}, and "
            f"the largest page is {page}x{page}. Lower size, or raise max_page."
        )
    if sum(width * height for width, height in sizes.values()) > MAX_ATLAS_PIXELS:
        raise LevelgenError(
            f"{spec.origin}: its glyphs have more than {MAX_ATLAS_PIXELS:,} pixels at scale "
            f"{scale}. Lower size, or use fewer characters."
        )


def _chars(
    shapes: dict[int, Shape], inked: list[int], pages: list[Page], painter: GlyphPainter, base: int
) -> list[Char]:
    places = {
        inked[picture]: (number, position)
        for number, page in enumerate(pages)
        for picture, position in page.positions.items()
    }
    chars = []
    for code, shape in shapes.items():
        advance = painter.advance(shape)
        if shape.path:
            (page, (x, y, _)), box = places[code], painter.box(shape)
            chars.append(Char(code, x, y, *box.size, box.left, base - box.top, advance, page))
        else:
            chars.append(Char(code, 0, 0, 0, 0, 0, base, advance, 0))
    return chars


def _scaled_kerning(pairs: dict[tuple[int, int], int], unit: float) -> dict[tuple[int, int], int]:
    return {
        pair: min(max(pixels, KERNING_RANGE[0]), KERNING_RANGE[-1])
        for pair, amount in pairs.items()
        if (pixels := round(amount * unit))
    }

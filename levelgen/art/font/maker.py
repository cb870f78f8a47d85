"""Makes one bitmap font: glyphs, then pages, then the text that describes them."""

from levelgen.art.atlas.sprites import MAX_ATLAS_PIXELS
from levelgen.art.faults import refuse
from levelgen.art.font.characters import describe
from levelgen.art.font.glyphs import GlyphPainter
from levelgen.art.font.typeface import FALLBACK_GLYPH, Shape, Typeface
from levelgen.art.images import half_up
from levelgen.art.outputs import ArtFiles
from levelgen.art.pages import Page, lay_out_pages
from levelgen.art.specs import MAX_FONT_BYTES, FontSpec, Scale
from levelgen.export.bitmap_font import (
    FALLBACK_ID,
    KERNING_RANGE,
    BitmapFont,
    Char,
    font_text,
    font_xml,
)
from levelgen.support.errors import LevelgenError
from levelgen.support.text_files import read_bytes


def make_font(spec: FontSpec, characters: dict[str, str]) -> ArtFiles:
    """`characters` maps each character to the place that needs it, which an error names."""
    typeface, *fallbacks = _typefaces(spec)
    by_typeface = _characters_by_typeface(spec, [typeface, *fallbacks], characters)
    shapes = _shapes(typeface, by_typeface)
    _check_sizes(spec, shapes)
    # A pair from two typefaces has no kerning, since neither knows the other's shapes.
    kerning = {face: face.kerning(own) for face, own in by_typeface.items() if spec.kerning}
    files: dict[str, bytes] = {}
    figures = []
    for scale in spec.scales:
        painter = GlyphPainter(spec, scale.factor)
        inked = [code for code, shape in shapes.items() if shape.path]
        pictures = [painter.draw(shapes[code]) for code in inked]
        may_turn = [False for _ in pictures]
        pages = lay_out_pages(spec, scale, spec.pages, pictures, may_turn, same_size=True)
        unit = painter.pixels_per_unit(typeface.units_per_em)
        base = half_up(typeface.ascent * unit)
        font = BitmapFont(
            face=spec.name,
            size=half_up(spec.size * scale.factor),
            padding=painter.padding,
            spacing=spec.pages.gap,
            line_height=half_up(typeface.line_height * unit),
            base=base,
            page_size=(pages[0].figures.width, pages[0].figures.height),
            pages=[page.figures.file for page in pages],
            chars=_chars(shapes, inked, pages, painter, base),
            kernings=_scaled_kerning(kerning, painter),
        )
        files |= {page.figures.file: page.png() for page in pages}
        files |= _descriptions(spec, scale, font)
        figures += [page.figures for page in pages]
    if spec.licences:
        licences = b"\n\n".join(read_bytes(path, MAX_FONT_BYTES) for path in spec.licences)
        files[f"{spec.name}_licence.txt"] = licences.replace(b"\r\n", b"\n")
    return ArtFiles(files, figures, len(shapes))


def _descriptions(spec: FontSpec, scale: Scale, font: BitmapFont) -> dict[str, bytes]:
    files, stem = {}, f"{spec.name}{scale.suffix}"
    if "libgdx" in spec.formats:
        files[f"{stem}.fnt"] = font_text(font).encode("ascii")
    if "xml" in spec.formats:
        if len(font.pages) > 1:
            raise LevelgenError(
                f"{spec.origin}: needs {len(font.pages)} pages at scale {scale.name}, and Phaser "
                'draws a font of format "xml" from one. Raise max_page, or lower size.'
            )
        files[f"{stem}.xml"] = font_xml(font)
    return files


def _typefaces(spec: FontSpec) -> list[Typeface]:
    """Opens the spec's font, which must have the spec's weight, and then its fallback fonts."""
    files = [spec.file, *(font.file for font in spec.fallback_fonts)]
    try:
        typefaces = [Typeface(file, spec.weight) for file in files]
    except LevelgenError as error:
        raise LevelgenError(f"{spec.origin}: {error}") from error
    least, most = typefaces[0].weights
    if spec.weight is not None and not least <= spec.weight <= most:
        has = f"only weight {least:g}" if least == most else f"weights {least:g} to {most:g}"
        raise LevelgenError(
            f"{spec.origin}: {spec.file}: has {has}, and the spec asks for {spec.weight}."
        )
    return typefaces


def _characters_by_typeface(
    spec: FontSpec, typefaces: list[Typeface], characters: dict[str, str]
) -> dict[Typeface, list[str]]:
    """Gives each character to the first typeface that can draw it."""
    owners = {c: next((face for face in typefaces if face.can_draw(c)), None) for c in characters}
    others = ", nor has a fallback font" if spec.fallback_fonts else ""
    refuse(
        f"{spec.origin}: {spec.file.name} has no {describe(character)}, needed by "
        f"{characters[character]}{others}. Add a font that has it to fallback_fonts, or do "
        "without the character."
        for character, owner in owners.items()
        if owner is None
    )
    return {face: [c for c, owner in owners.items() if owner is face] for face in typefaces}


def _shapes(main: Typeface, by_typeface: dict[Typeface, list[str]]) -> dict[int, Shape]:
    shapes = {
        ord(character): face.shape(face.glyph_of(character) or FALLBACK_GLYPH)
        for face, own in by_typeface.items()
        for character in own
    }
    missing_letter = main.shape(FALLBACK_GLYPH)
    shapes[FALLBACK_ID] = missing_letter if missing_letter.path else _hollow_box(main)
    return dict(sorted(shapes.items()))


def _hollow_box(typeface: Typeface) -> Shape:
    """Draws a box to stand for a missing letter, for fonts whose own such glyph is blank."""
    step = max(1, typeface.units_per_em // 16)  # the box is then about the size of a capital
    left, right, top = step, 8 * step, 11 * step
    path = (
        f"M{left} 0H{right}V{top}H{left}ZM{left + step} {step}V{top - step}H{right - step}V{step}Z"
    )
    return Shape(path, left, right, top, 0, right + step, typeface.units_per_em)


def _check_sizes(spec: FontSpec, shapes: dict[int, Shape]) -> None:
    scale = spec.scales[-1]
    painter = GlyphPainter(spec, scale.factor)
    sizes = {code: painter.box(shape).size for code, shape in shapes.items() if shape.path}
    largest, page = max(sizes, key=lambda code: max(sizes[code])), spec.pages.max_page[0]
    width, height = sizes[largest]
    if max(width, height) > page:
        raise LevelgenError(
            f"{spec.origin}: {describe(chr(largest))} is {width}x{height} at scale {scale.name}, "
            f"and the largest page is {page}x{page}. Lower size, or raise max_page."
        )
    if sum(width * height for width, height in sizes.values()) > MAX_ATLAS_PIXELS:
        raise LevelgenError(
            f"{spec.origin}: its glyphs have more than {MAX_ATLAS_PIXELS:,} pixels at scale "
            f"{scale.name}. Lower size, or use fewer characters."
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


def _scaled_kerning(
    kerning: dict[Typeface, dict[tuple[int, int], int]], painter: GlyphPainter
) -> dict[tuple[int, int], int]:
    return {
        pair: min(max(pixels, KERNING_RANGE[0]), KERNING_RANGE[-1])
        for face, pairs in kerning.items()
        for pair, amount in pairs.items()
        if (pixels := round(amount * painter.pixels_per_unit(face.units_per_em)))
    }

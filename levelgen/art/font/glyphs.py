"""Draws glyphs from their outlines, unhinted, so that every scale has the same shapes."""

import math
from dataclasses import dataclass

from levelgen.art.font.typeface import Shape
from levelgen.art.images import Pixels, Size, half_up
from levelgen.art.specs import FontSpec, Shadow
from levelgen.art.svg import NAMESPACE, render
from levelgen.export.bitmap_font import Padding

# A Gaussian blur is invisible beyond this many deviations, and `blur` is two of them, as in CSS.
BLUR_REACH = 2.5 / 2


@dataclass(frozen=True)
class GlyphBox:
    """A glyph's box with its padding, in pixels from the pen's place on the baseline."""

    left: int
    top: int  # upward
    size: Size


class GlyphPainter:
    """Measures and draws the glyphs of one font at one scale."""

    def __init__(self, spec: FontSpec, factor: float) -> None:
        self._spec = spec
        self._factor = factor
        outline = spec.outline.width if spec.outline else 0
        shadow = spec.shadow or Shadow()

        def margin(shadow_shift: float) -> int:
            shadow_reach = max(0, shadow_shift + shadow.blur * BLUR_REACH)
            return spec.glyph_padding + math.ceil((outline + shadow_reach) * factor)

        self.padding = Padding(
            up=margin(-shadow.y),
            right=margin(shadow.x),
            down=margin(shadow.y),
            left=margin(-shadow.x),
        )

    def pixels_per_unit(self, units_per_em: int) -> float:
        return self._spec.size * self._factor / units_per_em

    def advance(self, shape: Shape) -> int:
        spacing = self._spec.letter_spacing * self._factor
        return half_up(shape.advance * self.pixels_per_unit(shape.units_per_em) + spacing)

    def box(self, shape: Shape) -> GlyphBox:
        unit, padding = self.pixels_per_unit(shape.units_per_em), self.padding
        left = math.floor(shape.left * unit) - padding.left
        right = math.ceil(shape.right * unit) + padding.right
        top = math.ceil(shape.top * unit) + padding.up
        bottom = math.floor(shape.bottom * unit) - padding.down
        return GlyphBox(left, top, (right - left, top - bottom))

    def draw(self, shape: Shape) -> Pixels:
        spec, unit, box = self._spec, self.pixels_per_unit(shape.units_per_em), self.box(shape)
        width, height = box.size
        place = f"matrix({unit} 0 0 {-unit} {-box.left} {box.top})"
        stroke = 2 * spec.outline.width * self._factor / unit if spec.outline else 0

        def layer(colour: str, stroke_width: float) -> str:
            # Opacity goes on the whole path, or the stroke would show where it covers the fill.
            rgb, opacity = colour[:7], int(colour[7:] or "ff", 16) / 255
            return (
                f'<path d="{shape.path}" transform="{place}" fill="{rgb}" opacity="{opacity}" '
                f'stroke="{rgb}" stroke-width="{stroke_width}" stroke-linejoin="round"/>'
            )

        layers = []
        if shadow := spec.shadow:
            x, y, blur = (n * self._factor for n in (shadow.x, shadow.y, shadow.blur))
            layers.append(
                f'<filter id="soft" filterUnits="userSpaceOnUse" x="{-x}" y="{-y}" '
                f'width="{width}" height="{height}" color-interpolation-filters="sRGB">'
                f'<feGaussianBlur stdDeviation="{blur / 2}"/></filter>'
                f'<g transform="translate({x} {y})" filter="{"url(#soft)" if blur else "none"}">'
                f"{layer(shadow.colour, stroke)}</g>"
            )
        if spec.outline:
            layers.append(layer(spec.outline.colour, stroke))
        layers.append(layer(spec.colour, 0))
        return render(
            f'<svg xmlns="{NAMESPACE}" width="{width}" height="{height}">{"".join(layers)}</svg>'
        )

import json

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.ttLib import TTFont

from levelgen.review.art_check import art_faults
from levelgen.support.package import PACKAGE
from levelgen.support.typeface import montserrat_file
from tests.art.libgdx import draw_text, load_font
from tests.art.studio import BLUE, RED, contents, visible

WHITE = (255, 255, 255, 255)


def ink(pixels):
    """Left, top, right, bottom."""
    rows, columns = np.nonzero(pixels[..., 3])
    return np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1])


def write_square_font(path, letter="A", units_per_em=1000):
    """A regular OTF whose A is a square of half an em, and whose B and fallback are blank."""
    square, blank = T2CharStringPen(700, None), T2CharStringPen(700, None).getCharString()
    square.moveTo((100, 0))
    for corner in (600, 0), (600, 500), (100, 500):
        square.lineTo(corner)
    square.closePath()
    shapes = {".notdef": blank, "space": blank, "A": square.getCharString()}
    builder = FontBuilder(units_per_em, isTTF=False)
    builder.setupGlyphOrder(list(shapes))
    builder.setupCharacterMap({32: "space", ord(letter): "A", 66: "space"})
    builder.setupCFF("Square", {}, shapes, {})
    builder.setupHorizontalMetrics(dict.fromkeys(shapes, (700, 100)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupOS2(usWeightClass=400)
    builder.addOpenTypeFeatures("feature kern { pos A A -100; pos A space -600; } kern;")
    builder.save(path)


@pytest.fixture
def square(studio):
    write_square_font(studio.specs / "square.otf")
    return {"file": "square.otf", "characters": "A", "size": 100}


def test_an_otf_keeps_its_exact_metrics(studio, square):
    font = studio.font(**square)
    assert (font.lineHeight, font.base, font.chars["A"].xadvance) == (100, 80, 70)
    assert list(ink(draw_text(font, "AA", margin=40)) - 40) == [10, 30, 120, 80]
    assert font.chars["\0"].width > 0


def test_letter_spacing_is_scaled_with_the_font(studio, square):
    assert studio.font(**square, letter_spacing=6, scales={"hdr": 0.5}).chars["A"].xadvance == 38


def test_kerning_stays_within_the_byte_that_libgdx_gives_it(studio, square):
    assert studio.font(**square | {"size": 300}).kerning == {"A ": -128, "AA": -30}


def test_montserrats_kerning_is_found_at_every_scale(studio):
    assert studio.font(size=120, weight=600, scales=None).kerning["AV"] in (-4, -5)
    assert load_font(studio.fonts / "text_sd.fnt").kerning["AV"] == -1
    assert studio.font(kerning=False).kerning == {}


def test_the_weight_is_regular_unless_chosen(studio):
    thin, regular, default, bold = (
        int(draw_text(studio.font(weight=weight), "H")[..., 3].sum())
        for weight in (100, 400, None, 700)
    )
    assert thin < regular == default < bold


def test_glyph_padding_leaves_the_text_as_it_was(studio):
    tight, loose = studio.font(glyph_padding=0), studio.font(glyph_padding=7)
    assert loose.padding == (7, 7, 7, 7)
    assert loose.chars["H"].height == tight.chars["H"].height + 14
    assert (loose.lineHeight, loose.base) == (tight.lineHeight, tight.base)
    difference = draw_text(loose, "AV go")[..., 3].astype(int) - draw_text(tight, "AV go")[..., 3]
    assert np.abs(difference).max() <= 16  # one antialiasing sample


def test_glyphs_on_a_later_page_count_from_that_page(studio):
    whole, spilled = studio.font(size=32), studio.font(size=32, max_page=32)
    assert len(whole.pages) == 1 < len(spilled.pages)
    assert {page.shape[:2] for page in spilled.pages} == {(spilled.scaleH, spilled.scaleW)}
    assert np.array_equal(*(visible(draw_text(font, "AVHgo")) for font in (whole, spilled)))


def test_an_outline_and_a_shadow_lie_round_the_letter_and_count_as_padding(studio, square):
    outline, shadow = {"width": 4, "colour": "#ff0000"}, {"x": -3, "y": 6, "colour": "#0000ff"}
    font = studio.font(**square, outline=outline, shadow=shadow, glyph_padding=0)
    pixels = draw_text(font, "A", margin=40)[40:, 40:]
    assert list(ink(pixels)) == [3, 26, 64, 90]
    assert [tuple(pixels[y, 30]) for y in (79, 80, 83, 84)] == [WHITE, RED, RED, BLUE]
    assert font.padding == (4, 4, 10, 7)
    assert font.chars["A"].xadvance == 70


def test_a_soft_shadow_fades_out_inside_its_glyph(studio, square):
    font = studio.font(**square, shadow={"y": 5, "blur": 8, "colour": "#00000080"})
    char = font.chars["A"]
    alpha = font.pages[0][char.y :, char.x :][: char.height, : char.width, 3]
    assert max(edge.max() for edge in (alpha[0], alpha[-1], alpha[:, 0], alpha[:, -1])) <= 1
    assert 50 < draw_text(font, "A", margin=40)[40 + 85, 40 + 35, 3] < 75


def test_a_new_languages_letters_reach_the_font(studio):
    assert "Ŵ" not in studio.font(include=["alphabets"], size=12, kerning=False).chars
    english = (PACKAGE / "definitions/en.toml").read_text(encoding="utf-8")
    welsh = english.replace('XYZ"', 'XYZŴ"').replace('xyz"', 'xyzŵ"').replace('BNM"', 'BNMŴ"')
    (studio.root / "definitions").mkdir()
    (studio.root / "definitions/cy.toml").write_text(welsh, encoding="utf-8")
    assert set("ŴŵŞ") <= set(studio.font(include=["alphabets"], size=12, kerning=False).chars)


def test_a_studios_own_text_files_add_characters(studio):
    (studio.specs / "a.json").write_text(json.dumps({"key": ["ß {count}\n"]}))
    (studio.specs / "b.properties").write_bytes(b"# \xa7\nk=\\u015f\xe9\n")
    (studio.specs / "c.txt").write_text("n\u0303\u200d", encoding="utf-16")
    font = studio.font(characters="", text_files=["a.json", "b.properties", "c.txt"])
    assert set(font.chars) == set("\0 ßk=şéñ")


def test_a_character_that_the_font_lacks_is_named_with_its_place(studio):
    (studio.specs / "ja.json").write_text(json.dumps({"title": "語"}))
    studio.font_spec(characters="Aא", text_files=["ja.json"])
    message = studio.refusal()
    assert "has no '語' (U+8A9E), needed by atlas_specs/ja.json: title" in message
    assert "(U+05D0), needed by atlas_specs/text.toml: characters" in message


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"characters": "🟩"}, "(U+1F7E9) cannot be in a bitmap font"),
        ({"weight": 950}, "has weights 100 to 900, and the spec asks for 950"),
        ({"file": "square.otf", "weight": 700}, "square.otf: has only weight 400"),
        ({"file": "square.otf", "characters": "AB"}, "square.otf has no 'B'"),
        ({"file": "text.toml"}, "is not a TTF or OTF font"),
        ({"size": 200, "max_page": 64}, "and the largest page is 64x64"),
    ],
)
def test_a_font_that_cannot_be_made_is_refused(studio, square, settings, cause):
    studio.font_spec(**settings)
    assert cause in studio.refusal()


def test_a_font_file_that_was_cut_short_is_refused(studio, square):
    file = studio.specs / "square.otf"
    file.write_bytes(file.read_bytes()[:-8])
    studio.font_spec(**square)
    assert "square.otf: is damaged" in studio.refusal()


@pytest.mark.parametrize("flavour", ["woff", "woff2"])
def test_a_web_font_is_read_like_the_font_inside_it(studio, square, flavour):
    web = TTFont(studio.specs / "square.otf")
    web.flavor = flavour
    web.save(file := studio.specs / f"square.{flavour}")
    studio.font_spec(**square)
    studio.run("--out", "plain")
    studio.font(**square | {"file": file.name})
    plain = contents(studio.root / "plain/fonts")
    assert contents(studio.fonts) | {"manifest.json": b""} == plain | {"manifest.json": b""}

    file.write_bytes(file.read_bytes()[:-30])
    assert f"{file.name}: is a damaged web font" in studio.refusal()


def test_a_fallback_font_gives_what_the_font_lacks_at_the_same_em(studio, square):
    write_square_font(studio.specs / "thai.otf", letter="ก", units_per_em=2000)
    (studio.specs / "terms.txt").write_text("Thai terms")
    alone = studio.font(characters="AV", size=100, weight=700)
    fallbacks = ["square.otf", {"file": "thai.otf", "licence": "terms.txt"}]
    font = studio.font(characters="AVก", size=100, weight=700, fallback_fonts=fallbacks)
    assert np.array_equal(*(visible(draw_text(each, "AV")) for each in (font, alone)))
    assert (font.lineHeight, font.base) == (alone.lineHeight, alone.base)
    assert list(ink(draw_text(font, "กก", margin=40)) - 40) == [5, font.base - 25, 60, font.base]
    licence = (studio.fonts / "text_licence.txt").read_text()
    assert "SIL Open Font License" in licence
    assert licence.endswith("Thai terms")

    write_square_font(studio.specs / "thai.otf", letter="ข")
    assert "nor has a fallback font" in studio.refusal()


def test_a_letter_that_a_font_leaves_blank_comes_from_its_fallback(studio, square):
    font = studio.font(**square | {"characters": "AB"}, fallback_fonts=[str(montserrat_file())])
    assert font.chars["A"].xadvance == 70
    assert font.chars["B"].height > 60


def test_the_licence_goes_out_with_the_font(studio, square):
    studio.font()
    assert "SIL Open Font License" in (studio.fonts / "text_licence.txt").read_text()
    (studio.specs / "terms.txt").write_text("Our own terms")
    studio.font(**square, licence="terms.txt")
    assert (studio.fonts / "text_licence.txt").read_text() == "Our own terms"
    assert art_faults(studio.out) == []


def test_game_text_takes_in_the_workspaces_own_text(studio):
    assert "Ж" not in studio.font(include=["game_text"]).chars
    own = studio.root / "runtime/text/ru.json"
    own.parent.mkdir(parents=True)
    own.write_text('{"home": "Ж"}', encoding="utf-8")
    assert {"Ж", "ş"} <= studio.font(include=["game_text"]).chars.keys()

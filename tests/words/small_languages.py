"""A workspace with one level of Hebrew and one of Belgian Dutch."""

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from levelgen import Project

TIER = """
[[tier]]
levels = 1
dial_length = 4
dial_score = 1
max_score = 1
words = 2
word_gap = 1
dial_gap = 1
[guess]
scores = 1
start = 2026-12-01
days = 1
"""
HEBREW_LETTERS = "בהחכלמרתו"
HEBREW = f"""format = 1
name = "Hebrew"
[alphabet]
upper = "{HEBREW_LETTERS}"
lower = "{HEBREW_LETTERS}"
{TIER}"""
DUTCH = f"""format = 1
name = "Vlaams"
keyboard = ["AEIJKRSTĲ"]
[alphabet]
upper = "AEIJĲKRST"
lower = "aeijĳkrst"
fold = {{ "ij" = "Ĳ" }}
{TIER}"""


def build_languages(folder):
    (folder / "definitions").mkdir()
    (folder / "db").mkdir()
    (folder / "db" / "word_source.db").touch()
    project = Project(folder)
    languages = [("he", HEBREW, "כלבה כלב רחובה"), ("nl-BE", DUTCH, "rijst rijs strijk")]
    for code, definition, words in languages:
        (folder / "definitions" / f"{code}.toml").write_text(definition, "utf-8")
        (folder / "words.txt").write_text(words.replace(" ", "\n"), "utf-8")
        project.words(code).import_file(folder / "words.txt", score=1)
        project.build(code, jobs=1)
    project.freeze("nl-BE")
    project.build_art(*sorted(project.workspace.atlas_specs.glob("[beiu]*.toml")))


def add_hebrew_font(folder):
    """Every letter of this font is a filled block."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for corner in ((0, 700), (600, 700), (600, 0)):
        pen.lineTo(corner)
    pen.closePath()
    font = FontBuilder(1000)
    font.setupGlyphOrder([".notdef", "block"])
    font.setupCharacterMap(dict.fromkeys(map(ord, HEBREW_LETTERS), "block"))
    font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "block": pen.glyph()})
    font.setupHorizontalMetrics({".notdef": (600, 0), "block": (600, 0)})
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Blocks", "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    specs = folder / "atlas_specs"
    specs.mkdir()
    font.save(specs / "blocks.ttf")
    (specs / "letters.toml").write_text('format = 1\n[font]\nsize = 40\nfile = "blocks.ttf"\n')

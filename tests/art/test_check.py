"""The check of atlases and fonts, on files written here by hand as another tool's."""

import json

import pytest
from PIL import Image

from levelgen.review import art_check
from tests.art.studio import solid


def art_faults(folder):
    return list(map(str, art_check.art_faults(folder)))


def region(name, xy, size="10, 6", rotate="false", split=""):
    return (
        f"{name}\n  rotate: {rotate}\n  xy: {xy}\n  size: {size}\n{split}"
        f"  orig: {size}\n  offset: 0, 0\n  index: -1\n"
    )


ATLAS = (
    "\npage.png\nsize: 32,16\nformat: RGBA8888\nfilter: MipMap,Linear\nrepeat: none\n"
    + region("coin", "0, 0")
    + region("alias", "0, 0")
    + region("box", "10, 0", split="  split: 2, 2, 1, 1\n  pad: -1, -1, 0, 0\n")
    + region("turned", "26, 6", rotate="true")
)
FONT = """\
info face="Some Font" size=12 padding=1,1,1,1 spacing=-2,-2
common lineHeight=14 base=11 scaleW=32 scaleH=16 pages=1 packed=0
page id=0 file="page.png"
chars count=3
char id=0    x=0  y=0 width=8 height=9 xoffset=0 yoffset=2 xadvance=8 page=0 chnl=0
char id=32   x=0  y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=4 page=0 chnl=0
char id=65   x=8  y=0 width=9 height=9 xoffset=0 yoffset=2 xadvance=9 page=0 chnl=0
kernings count=1
kerning first=65 second=65 amount=-1
"""


@pytest.fixture
def root(tmp_path):
    for folder, name, text in ("textures", "ui_{}.atlas", ATLAS), ("fonts", "text_{}.fnt", FONT):
        (tmp_path / folder).mkdir()
        Image.new("RGBA", (32, 16)).save(tmp_path / folder / "page.png")
        for scale in "sd", "hd":
            (tmp_path / folder / name.format(scale)).write_text(text)
    return tmp_path


def assert_only_fault(root, path, cause):
    for folder in root, path.parent:
        (fault,) = art_faults(folder)
        assert fault.startswith(f"{path}: ")
        assert cause in fault


def test_sound_files_pass_in_all_the_forms_that_libgdx_reads(root):
    old = ATLAS.removeprefix("\n").replace("size: 32,16\n", "").replace("\n", "\r\n") + "\r\n"
    (root / "textures/ui_sd.atlas").write_bytes(old.encode())
    (root / "fonts/text_sd.fnt").write_text(FONT.partition("kernings")[0] + "\n")
    assert art_faults(root) == []


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("xy: 26, 6", "xy: 27, 6", "region 'turned' is not inside the 32x16 page page.png"),
        ("xy: 26, 6", "xy: 26, 7", "region 'turned' is not inside"),
        ("xy: 26, 6", "xy: -1, 6", "region 'turned' is not inside"),
        ("xy: 10, 0", "xy: 9, 5", "region 'coin' and region 'box' overlap"),
        (region("alias", "0, 0"), "", "lacks what another scale has: region 'alias'"),
        ("coin\n", region("coin", "0, 0") + "coin\n", "region 'coin' is listed 2 times"),
        ("size: 32,16", "size: 64,16", "page.png is 32x16, and is listed as 64x16"),
        ("page.png", "Page.png", "its page Page.png is missing"),
        ("offset: 0, 0", "offset: 0, 1", "do not fit its orig"),
        ("split: 2, 2", "split: 6, 5", "has a split that does not fit"),
        ("box\n  rotate: false", "box\n  rotate: true", "is a nine-patch, and is rotated"),
        ("repeat: none\n", "repeat: none\npma: true\n", "line 7: libGDX 1.9.11 expects a name"),
        ("  rotate: false\n", "  bounds: 0,0,1,1\n", "Export the atlas in the legacy format"),
        ("  split: 2, 2, 1, 1\n", "", "expects `orig:` with 2 whole numbers and finds 'pad"),
        ("alias\n", "\nalias\n", "line 16: libGDX 1.9.11 expects `format:`"),
        ("xy: 0, 0", "xy: 0.5, 0", "line 9"),
        (ATLAS, ATLAS.removesuffix("  index: -1\n"), "finds the end of the file"),
        ("\npage", "\ufeff\npage", "byte-order mark"),
    ],
)
def test_an_atlas_fault_is_named(root, old, new, cause):
    path = root / "textures/ui_hd.atlas"
    path.write_text(ATLAS.replace(old, new, 1), encoding="utf-8")
    assert_only_fault(root, path, cause)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("x=8 ", "x=24", "glyph 65 'A' is not inside the 32x16 page"),
        ("x=8 ", "x=7 ", "glyph 0 and glyph 65 'A' overlap"),
        ("xadvance=9 page=0", "xadvance=9 page=1", "is on page 1, which is not listed"),
        ("pages=1", "pages=2", "says pages=2, and lists 1"),
        ("char id=65", "metrics id=65", "line 8: libGDX expects the end of the file"),
        ("kernings count=1\n", "", "line 8: libGDX expects `char` or `kernings`"),
        (" spacing=-2,-2", "", "padding=a,b,c,d with a space after it"),
        ("lineHeight=14 base=11", "base=11 lineHeight=14", "line 2: libGDX expects whole numbers"),
        ("amount=-1", "amount=-200", "libGDX holds -128 to 127"),
        (FONT.splitlines()[6] + "\n", "", "lacks what another scale has: glyph 65 'A'"),
    ],
)
def test_a_font_fault_is_named(root, old, new, cause):
    path = root / "fonts/text_hd.fnt"
    path.write_text(FONT.replace(old, new, 1))
    assert_only_fault(root, path, cause)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("id=32", "id=33", "has no space"),
        ("id=65", "id=128512", "has an id above 65535"),
    ],
)
def test_a_font_needs_its_space_and_small_ids(root, old, new, cause):
    path = root / "fonts/other.fnt"
    path.write_text(FONT.replace(old, new))
    assert_only_fault(root, path, cause)


def test_a_font_needs_no_glyph_0(root):
    lines = [line for line in FONT.splitlines() if not line.startswith("char id=0")]
    assert len(lines) == len(FONT.splitlines()) - 1
    (root / "fonts/text_sd.fnt").write_text("\n".join(lines))
    assert art_faults(root) == []


def test_a_damaged_page_is_named(root):
    page = root / "textures/page.png"
    page.write_bytes(page.read_bytes()[:50])
    assert [f"{page}: is damaged" in fault for fault in art_faults(root)] == [True, True]


def test_some_font_must_hold_a_packs_alphabet(root):
    manifest = {"format": 1, "generator": "levelgen", "alphabet": {"upper": "AŞ"}, "files": {}}
    (root / "data/tr").mkdir(parents=True)
    (root / "data/tr/manifest.json").write_text(json.dumps(manifest))
    (fault,) = art_faults(root)
    assert "no font has all the letters of tr; the nearest lacks Ş" in fault


def test_our_own_files_are_compared_with_the_manifest(studio):
    studio.sprite("a.png", solid(8, 8))
    studio.run("sprites")
    (studio.textures / "sprites_sd.atlas").unlink()
    Image.new("RGBA", (8, 8)).save(studio.textures / "sprites_hdr.png")
    assert art_faults(studio.out) == [
        f"{studio.textures / 'sprites_hdr.png'}: has changed since it was built.",
        f"{studio.textures / 'sprites_sd.atlas'}: is in the manifest, and is missing.",
    ]


@pytest.mark.parametrize("folder", [".", "fonts"])
def test_a_skins_font_has_its_page_in_the_atlas(tmp_path, folder):
    Image.new("RGBA", (32, 16)).save(tmp_path / "page.png")
    (tmp_path / folder).mkdir(exist_ok=True)
    (tmp_path / folder / "label.fnt").write_text(FONT.replace("page.png", "label.png"))
    (tmp_path / "skin.json").write_text("{}")

    def faults_with(*fields):
        (tmp_path / "skin.atlas").write_text(ATLAS.partition("coin")[0] + region(*fields))
        return " ".join(art_faults(tmp_path))

    assert faults_with("label", "0, 0", "20, 10") == ""
    assert "'A' is not inside the 10x10 page" in faults_with("label", "0, 0", "10, 10")
    assert "a rotated region" in faults_with("label", "0, 0", "10, 20", "true")
    assert "label.png is missing" in faults_with("other", "0, 0")

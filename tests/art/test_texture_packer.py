"""A studio's TexturePacker settings, in pack.json or a project, are honoured or named."""

import json

import numpy as np
import pytest

from tests.art.libgdx import cut
from tests.art.studio import contents, noise, solid

# Every setting, as a studio's file has them all.
EVERYTHING = {
    "pot": True,
    "multipleOfFour": False,
    "paddingX": 2,
    "paddingY": 2,
    "edgePadding": True,
    "duplicatePadding": False,
    "rotation": False,
    "minWidth": 16,
    "minHeight": 16,
    "maxWidth": 1024,
    "maxHeight": 1024,
    "square": False,
    "alphaThreshold": 0,
    "stripWhitespaceX": False,
    "stripWhitespaceY": False,
    "ignoreBlankImages": True,
    "filterMin": "Nearest",
    "filterMag": "Nearest",
    "format": "RGBA8888",
    "alias": True,
    "wrapX": "ClampToEdge",
    "wrapY": "ClampToEdge",
    "outputFormat": "png",
    "jpegQuality": 0.9,
    "fast": False,
    "debug": False,
    "combineSubdirectories": False,
    "flattenPaths": False,
    "premultiplyAlpha": False,
    "useIndexes": False,
    "limitMemory": True,
    "grid": False,
    "bleed": True,
    "scale": [1],
    "scaleSuffix": [""],
    "scaleResampling": ["bicubic"],
}


def pack(studio, settings):
    """Packs the folder `sprites` at one scale, with these settings in its pack.json."""
    studio.sprite("pack.json", f"{{ scale: [1], {settings} }}")
    assert "not honoured" not in studio.run("sprites")
    return studio.regions("sprites")


def test_a_spec_can_keep_the_number_in_a_name(studio):
    for name in ("howtoplay_1.png", "coin_01.png", "coin_1.png", "shot_20260101120000.png"):
        studio.sprite(name, solid(2, 2))
    names = ["coin_01", "coin_1", "howtoplay_1", "shot_20260101120000"]
    assert list(studio.pack(use_indexes=False)) == [(name, -1) for name in names]


def test_a_whole_pack_json_is_read_however_it_is_written(studio):
    studio.sprite("howtoplay_1.png", noise(3, 3))
    strict = json.dumps(EVERYTHING, indent=2)
    studio.sprite("pack.json", strict)
    assert studio.run("sprites") == "textures/sprites: 1 sprite; sprites 16x16 4% full\n"
    region = studio.regions("sprites")["howtoplay_1", -1]
    assert (region.xy, region.filter) == ((2, 2), "Nearest,Nearest")

    bare = strict.replace('""', "@").replace('"', "").replace("@", '""')
    for number, text in enumerate(
        [
            bare.replace("\n", "").replace(" ", ""),
            "// Ours\n" + bare.replace(",\n", " /* why */\n").replace("\n}", ",\n}"),
            strict.replace("true", '"true"').replace("1024", '"1024"'),
            bare.replace("\n", "\r\n").encode("utf-16"),
        ]
    ):
        studio.sprite("pack.json", text)
        studio.run("sprites/pack.json", "--out", f"out{number}")
        assert contents(studio.root / f"out{number}") == contents(studio.out)


def test_what_pack_json_leaves_out_keeps_our_default(studio):
    studio.sprite("a.png", noise(30, 20))
    studio.run("sprites", "--out", "plain")
    studio.sprite("pack.json", "{}")
    studio.run("sprites")
    assert contents(studio.out) == contents(studio.root / "plain")


def test_scales_take_their_suffixes(studio):
    studio.sprite("a.png", noise(40, 20))
    studio.sprite("pack.json", '{ scale: [1, 0.5], scaleSuffix: ["@2x", _sd] }')
    studio.run("sprites")
    assert studio.regions("sprites@2x")["a", -1].size == (40, 20)
    assert studio.regions("sprites_sd")["a", -1].size == (20, 10)


def test_pages_keep_to_each_sides_limits(studio):
    for number in range(3):
        studio.sprite(f"bar_{number}.png", noise(20, 100, number))
    regions = pack(
        studio, "pot: false, maxWidth: 110, maxHeight: 50, minHeight: 30, rotation: true"
    )
    assert all(region.rotate for region in regions.values())
    assert {region.page.shape[:2] for region in regions.values()} == {(42, 100), (30, 100)}


def test_whitespace_is_stripped_in_the_direction_asked_for(studio):
    pixels = np.pad(noise(6, 4), [(1, 7), (3, 9), (0, 0)])
    studio.sprite("gem.png", pixels)
    gem = pack(studio, "stripWhitespaceY: true")["gem", -1]
    assert (gem.size, gem.offset) == ((18, 4), (0, 7))
    gem = pack(studio, "stripWhitespaceX: true")["gem", -1]
    assert (gem.size, gem.offset) == ((6, 12), (3, 0))


def test_duplicate_padding_repeats_the_edges_into_the_padding(studio):
    studio.sprite("tile.png", pixels := noise(8, 8))
    settings = "pot: false, paddingX: 4, paddingY: 4, duplicatePadding: true, edgePadding: true"
    page = pack(studio, settings)["tile", -1].page
    assert np.array_equal(page, np.pad(pixels, [(2, 2), (2, 2), (0, 0)], mode="edge"))


def test_alpha_is_premultiplied_and_twins_kept_apart_if_asked(studio):
    for name in ("a.png", "b.png"):
        studio.sprite(name, solid(4, 4, (200, 100, 0, 51)))
    a, b = pack(studio, "premultiplyAlpha: true, alias: false").values()
    assert a.xy != b.xy
    assert tuple(cut(a)[0, 0]) == (40, 20, 0, 51)


def test_a_subfolder_inherits_and_may_change_how_its_sprites_are_named(studio):
    for name in ("help/page_1", "run/deep/step_1", "old/gone"):
        studio.sprite(f"{name}.png", solid(2, 2))
    studio.sprite("pack.json", "{ useIndexes: false, pot: false }")
    studio.sprite("old/pack.json", "{ ignore: true }")
    studio.sprite("run/pack.json", "{ useIndexes: true, flattenPaths: true, pot: false, scale: 2 }")
    output = studio.run("sprites")
    assert list(studio.regions("sprites_hdr")) == [("help/page_1", -1), ("step", 1)]
    assert output.count("not honoured") == 1
    assert "sprites/run/pack.json: scale: 2 is not honoured" in output


def test_settings_merge_by_folder_and_give_its_sprites_their_own_pages(studio):
    studio.sprite("icon.png", noise(8, 8))
    studio.sprite("sky/deep/cloud.png", cloud := noise(100, 10))
    studio.sprite("sky/sharp/star.png", noise(90, 10))
    studio.sprite("sky/pack.json", "{ maxWidth: 128 }")
    studio.sprite("sky/sharp/pack.json", "{ filterMag: Nearest }")
    regions = pack(studio, "pot: false, maxWidth: 16, maxHeight: 16")
    assert [(r.file, r.page.shape[1], r.filter) for r in regions.values()] == [
        ("sprites.png", 8, "Linear,Linear"),
        ("sprites2.png", 100, "Linear,Linear"),
        ("sprites3.png", 90, "Linear,Nearest"),
    ]
    assert np.array_equal(cut(regions["sky/deep/cloud", -1]), cloud)
    studio.sprite("sky/sharp/pack.json", "{}")
    assert "unchanged" not in studio.run("sprites")
    assert studio.regions("sprites")["sky/sharp/star", -1].filter == "Linear,Linear"
    studio.atlas_spec(max_page=64)
    assert "the largest page is 64x64" in studio.refusal()


def test_a_spec_overrules_pack_json_and_keeps_its_own_scales(studio):
    studio.sprite("page_1.png", noise(12, 20))
    studio.sprite("pack.json", "{ useIndexes: false, pot: false, filterMin: Nearest, scale: [1] }")
    studio.atlas_spec(filter="linear", scales=None)
    assert "scale and scaleSuffix are not honoured" in studio.run()
    region = studio.regions()["page_1", -1]
    assert (region.filter, region.page.shape[:2]) == ("Linear,Linear", (20, 12))
    assert list(studio.pack(use_indexes=True)) == [("page", 1)]


@pytest.mark.parametrize(
    ("settings", "note"),
    [
        ("format: RGB565", "format: RGB565 is not honoured: pages are RGBA8888"),
        ("filterMag: MipMapLinearNearest", "mipmaps only shrink, so it is Linear"),
        ("outputFormat: jpg", "outputFormat: jpg is not honoured"),
        ("paddingX: 1, paddingY: 4", "paddingX: 1 is not honoured: the padding is 4"),
        ("maxWidth: 1000", "maxWidth: 1000 is not honoured: the most is 512"),
        ("stripWhitespaceX: true, ignoreBlankImages: true", "ignoreBlankImages: true is not"),
        ("combineSubdirectories: false", "combineSubdirectories: false is not honoured"),
        ("scale: [1, 0.5]", "with the endings _1x, _0.5x"),
        ("useIndices: false", "(did you mean useIndexes?)"),
    ],
)
def test_a_setting_that_is_not_honoured_is_named_on_every_run(studio, settings, note):
    studio.sprite("menu/a.png", solid(2, 2))
    studio.sprite("pack.json", f"{{ {settings} }}")
    assert note in studio.run("sprites")
    assert note in studio.run("sprites")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{\npot: true\n", "line 3: expected a key or }, and found the end"),
        ("{ pot true }", "line 1: expected a colon after 'pot true'"),
        ('{ format: "RGB565 }', "expected a value"),
        ("{} {}", "expected nothing more"),
        ("[" * 5000, "levels of brackets"),
        ("[]", "must be settings in braces"),
        ("{ pot: yes }", "pot is yes, and must be true or false"),
        ("{ pot: true bleed: true }", "pot is true bleed: true, and must be"),
        ("{ paddingX: 1.5 }", "must be a whole number from 0 to 64"),
        ("{ filterMag: Smooth }", "must be Nearest or Linear"),
        ("{ scale: [nan] }", "scale is [nan], and must be"),
        ("{ scale: [1], scaleSuffix: [../up] }", "scaleSuffix is [../up], and must be"),
        ("{ scale: [1, 2], scaleSuffix: [_a, _A] }", "different for each scale"),
    ],
)
def test_a_bad_pack_json_is_refused_with_its_place(studio, text, cause):
    studio.sprite("a.png", solid(2, 2))
    studio.sprite("pack.json", text)
    message = studio.refusal("sprites")
    assert "sprites/pack.json: " in message
    assert cause in message


def test_two_atlases_that_need_one_file_are_refused(studio):
    for folder, name in (("ui", "a"), ("ui", "b"), ("ui2", "c")):
        studio.sprite(f"{name}.png", noise(16, 16, ord(name)), folder)
        studio.sprite("pack.json", "{ scale: 1, maxWidth: 16, maxHeight: 16 }", folder)
    assert "ui2.png: both 'ui' and 'ui2' need this file" in studio.refusal("ui", "ui2")


PROJECT = """\
name=Menus
filename=menu.atlas
output=../assets

filterMin=MipMapLinearLinear
useIndexes=false
mof=false
grid=true

scaleFactors=[{suffix:_hd,factor:0.5,resampling:bicubic},{suffix:_hdr,factor:1}]
inputFiles=[{path:../sprites,type:Input,dirFilePrefix:ui-,recursive:true},\
{path:../sprites/draft.png,type:Ignore},\
{path:../sprites/box.png,type:Input,regionName:panel,ninepatch:{splits:[1,2,3,4],pads:[4,3,2,1]}}]

---

name=top
filename=
inputFiles=[{path:../sprites,type:Input}]

---

name=older
input=..\\sprites
flattenPaths=true

-PROJ-

version=4.13.0
fileTypeType=png
fileTypeData={encoding:RGBA4444}
"""


@pytest.fixture
def project(studio):
    for name in ("help/page_1", "box", "draft"):
        studio.sprite(f"{name}.png", noise(12, 12))
    (studio.specs / "game.tpproj").write_text(PROJECT)
    return studio.specs / "game.tpproj"


def test_each_atlas_of_a_project_is_packed(studio, project):
    output = studio.run()
    menu = studio.regions("menu_hdr")
    assert list(menu) == [("panel", -1), ("ui-help/page_1", -1)]
    panel = menu["panel", -1]
    assert (panel.split, panel.pad) == ((1, 2, 3, 4), (4, 3, 2, 1))
    assert panel.filter == "MipMapLinearLinear,Linear"
    assert studio.regions("menu_hd")["panel", -1].size == (6, 6)
    assert list(studio.regions("top_hdr")) == [("box", -1), ("draft", -1)]
    assert list(studio.regions("older_hdr")) == [("box", -1), ("draft", -1), ("page", 1)]
    for named in ("Menus: output: ../assets", "Menus: grid: true", "top: format: RGBA4444"):
        assert f"game.tpproj: {named} is not honoured" in output
    assert studio.run(project).count("unchanged") == 3


def test_a_spec_takes_the_place_of_a_projects_atlas(studio, project):
    studio.atlas_spec("top")
    assert "game.tpproj: top: left out, as atlas_specs/top.toml has that name" in studio.run()
    assert ("help/page", 1) in studio.regions("top_hdr")


def test_a_projects_missing_input_and_repeated_region_are_warnings(studio, project):
    studio.sprite("box.png", noise(5, 5), folder="newer")
    inputs = "{path:../newer/box.png},{path:../sprites},{path:../gone},{path:../gone.png}"
    project.write_text(f"name=ui\ninputFiles=[{inputs}]\n")
    output = studio.run()
    assert output.count("does not exist, and is left out") == 2
    assert "newer/box.png: gives the same region, 'box'" in output
    assert studio.regions()["box", -1].size == (5, 5)


def test_a_project_among_sprites_is_pointed_out(studio, project):
    studio.sprite("game.tpproj", PROJECT)
    assert "sprites/game.tpproj: not read" in studio.run("sprites")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (PROJECT, "", "holds no atlas"),
        ("grid=true", "<grid/>", "line 8: '<grid/>' is not key=value"),
        ("factor:1}]", "factor:1]", "line 10: expected a key or }"),
        ("[1,2,3,4]", "[1,2,3]", "splits is [1, 2, 3], and must be four whole numbers"),
        ("[1,2,3,4]", "[6,6,0,0]", "leaves nothing of 12x12 to stretch"),
        ("menu.atlas", "menü.atlas", "cannot name an atlas"),
    ],
)
def test_a_bad_project_is_refused(studio, project, old, new, cause):
    project.write_text(PROJECT.replace(old, new), encoding="utf-8")
    assert cause in studio.refusal()

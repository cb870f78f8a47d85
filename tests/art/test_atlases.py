import numpy as np
import pytest

from tests.art.libgdx import cut
from tests.art.studio import BLACK, BLUE, CLEAR, GREEN, RED, noise, solid, svg, visible

THREE_SCALES = {"scales": None}


def nine_patch(width=40, height=24):
    """Split 10, 14, 6, 2."""
    pixels = np.pad(noise(width, height), [(1, 1), (1, 1), (0, 0)])
    pixels[0, 11 : width - 13] = pixels[7 : height - 1, 0] = BLACK
    return pixels


def test_a_bare_folder_gets_the_defaults_and_names_the_atlas(studio):
    pixels = np.pad(noise(100, 32), [(4, 4), (10, 10), (0, 0)])
    studio.sprite("button.png", pixels, folder="menu")

    output = studio.run("menu")

    assert output == (
        "textures/menu: 1 sprite; sd 32x16 59% full, hd 64x32 59% full, hdr 128x64 59% full\n"
    )
    assert (studio.textures / "menu_hd.atlas").read_text() == (
        "\nmenu_hd.png\nsize: 64,32\nformat: RGBA8888\nfilter: Linear,Linear\nrepeat: none\n"
        "button\n  rotate: false\n  xy: 0, 0\n  size: 60, 20\n  orig: 60, 20\n  offset: 0, 0\n"
        "  index: -1\n"
    )


def test_regions_are_named_and_indexed_as_libgdx_does(studio):
    for name in ("coin_10.png", "coin_03.PNG", "coin.png", "_7.png", "menu/big star.v2.png"):
        studio.sprite(name, solid(2, 2))
    for clutter in ("Thumbs.db", "._coin.png", ".hidden/a.png", "__MACOSX/b.png", "coin.psd"):
        studio.sprite(clutter, b"not a sprite")
    assert list(studio.pack()) == [
        ("_7", -1),
        ("coin", -1),
        ("coin", 3),
        ("coin", 10),
        ("menu/big star.v2", -1),
    ]


def test_a_sprite_larger_than_the_page_is_named_with_both_sizes(studio):
    studio.sprite("banner.png", solid(70, 10))
    studio.atlas_spec(max_page=64)
    message = studio.refusal()
    assert "banner.png: is 70x10 at scale hdr, and the largest page is 64x64" in message


def test_a_sprite_as_large_as_the_page_fits_and_the_rest_spills(studio):
    studio.sprite("sky.png", noise(64, 64))
    studio.sprite("dot.png", noise(5, 5))
    regions = studio.pack(max_page=64, extrude=1)
    assert [(r.file, r.page.shape[:2]) for r in regions.values()] == [
        ("ui_hdr.png", (64, 64)),
        ("ui_hdr2.png", (8, 8)),
    ]


def test_too_many_pages_are_refused(studio):
    for number in range(257):
        studio.sprite(f"tile_{number}.png", noise(16, 16, number))
    studio.atlas_spec(max_page=16)
    assert "ui.toml: needs more than 256 pages" in studio.refusal()


def test_uneven_trimming_counts_from_the_left_and_the_bottom(studio):
    pixels = np.pad(noise(6, 4), [(1, 7), (3, 90), (0, 0)])
    studio.sprite("gem.png", pixels)
    gem = studio.pack(trim=True, max_page=16)["gem", -1]
    assert (gem.size, gem.orig, gem.offset) == ((6, 4), (99, 12), (3, 7))
    assert np.array_equal(cut(gem), pixels)


def test_rotation_is_counter_clockwise_and_saves_room(studio):
    wide, tall = noise(60, 14, 1), noise(14, 60, 2)
    studio.sprite("wide.png", wide)
    studio.sprite("tall.png", tall)
    (turned,) = [region for region in studio.pack(rotate=True).values() if region.rotate]
    source = wide if turned.name == "wide" else tall
    assert turned.page.shape[0] * turned.page.shape[1] == 64 * 32
    assert tuple(turned.page[turned.xy[::-1]]) == tuple(source[0, -1])


@pytest.mark.parametrize("trim", [False, True])
def test_a_clear_sprite_is_kept(studio, trim):
    studio.sprite("nothing.png", solid(9, 5, CLEAR))
    region = studio.pack(trim=trim)["nothing", -1]
    assert region.orig == (9, 5)
    assert not cut(region).any()


@pytest.mark.parametrize("share", [None, False])
def test_identical_sprites_are_stored_once_unless_told(studio, share):
    pixels = noise(8, 8)
    pixels[0, 0] = CLEAR
    studio.sprite("a.png", pixels)
    pixels[0, 0] = (9, 9, 9, 0)
    studio.sprite("b.png", pixels)
    a, b = studio.pack(share_identical=share).values()
    assert (a.xy == b.xy) == (share is None)


def test_a_nine_patch_has_split_and_pad_and_no_border(studio):
    pixels = nine_patch()
    pixels[-1, 4:-6] = pixels[2:-3, -1] = BLACK
    studio.sprite("box.9.png", pixels)
    box = studio.pack(trim=True, rotate=True)["box", -1]
    assert (box.split, box.pad) == ((10, 14, 6, 2), (3, 5, 1, 2))
    assert np.array_equal(cut(box), pixels[1:-1, 1:-1])


def test_insets_round_half_up_and_an_unset_pad_stays(studio):
    pixels = nine_patch()
    pixels[-1, 3:-11] = BLACK
    studio.sprite("box.9.png", pixels)
    studio.pack(**THREE_SCALES)
    box = studio.regions("ui_sd")["box", -1]
    assert (box.size, box.split, box.pad) == ((10, 6), (3, 4, 2, 1), (1, 3, -1, -1))


def test_a_scaled_nine_patch_keeps_a_pixel_to_stretch(studio):
    studio.sprite("pill.svg", svg(attributes='width="29" height="29" data-split="14 14 14 14"'))
    studio.pack(**THREE_SCALES)
    pill = studio.regions("ui_sd")["pill", -1]
    assert (pill.size, pill.split) == ((9, 9), (4, 4, 4, 4))


def test_red_optical_bounds_are_not_guides(studio):
    pixels = nine_patch()
    pixels[-1, 1:3] = pixels[-1, -3:-1] = pixels[1:3, -1] = pixels[0, 1] = RED
    studio.sprite("marks.9.png", pixels)
    pixels[-1, 6:-6] = BLACK
    studio.sprite("both.9.png", pixels)
    both, marks = studio.pack().values()
    assert (marks.split, marks.pad) == ((10, 14, 6, 2), None)
    assert both.pad == (5, 5, -1, -1)


def test_an_unclear_guide_border_is_refused(studio):
    pixels = nine_patch()
    pixels[0, 2] = BLUE
    studio.sprite("box.9.png", pixels)
    assert "box.9.png: pixel 2 of the top border" in studio.refusal("sprites")


def test_of_two_black_runs_the_first_counts(studio):
    pixels = nine_patch()
    pixels[0, 2:4] = BLACK
    studio.sprite("box.9.png", pixels)
    output = studio.run("sprites")
    assert output.count("box.9.png: the top border has more than one black run") == 1
    assert studio.regions("sprites_hdr")["box", -1].split == (1, 37, 6, 2)


def test_an_svg_gives_its_insets_as_attributes(studio):
    insets = 'data-split="10 12 4 6" data-pad="2, 3, -1, -1"'
    studio.sprite("box.svg", svg(attributes=f'viewBox="0 0 40 20" {insets}'))
    studio.pack(trim=True, **THREE_SCALES)
    box = studio.regions("ui_hd")["box", -1]
    assert (box.size, box.split, box.pad) == ((20, 10), (5, 6, 2, 3), (1, 2, -1, -1))


@pytest.mark.parametrize("scale", ["sd", "hd", "hdr"])
def test_linear_filtering_meets_no_dark_fringe_and_no_neighbour(studio, scale):
    colours = {"red": RED, "green": GREEN, "blue": BLUE}
    for name, colour in colours.items():
        pixels = solid(41, 37, colour)
        pixels[9:30, 9:] = CLEAR
        studio.sprite(f"{name}.png", pixels)
    studio.pack(**THREE_SCALES)
    for (name, _), region in studio.regions(f"ui_{scale}").items():
        (x, y), (width, height) = region.xy, region.size
        sampled = region.page[max(y - 1, 0) : y + height + 1, max(x - 1, 0) : x + width + 1]
        assert (sampled[..., :3] == colours[name][:3]).all()


def test_bleed_takes_the_nearest_colour(studio):
    pixels = solid(20, 4, CLEAR)
    pixels[:, 0], pixels[:, -1] = RED, BLUE
    studio.sprite("ends.png", pixels)
    row = cut(studio.pack()["ends", -1])[1]
    assert (tuple(row[1]), tuple(row[-2])) == ((255, 0, 0, 0), (0, 0, 255, 0))


def test_without_bleed_invisible_pixels_keep_their_colour(studio):
    pixels = noise(8, 8)
    pixels[2:6, :, 3] = 0
    studio.sprite("own_bleed.png", pixels)
    assert np.array_equal(cut(studio.pack(bleed=False)["own_bleed", -1]), pixels)


def test_extrusion_repeats_the_edge(studio):
    pixels = noise(8, 8)
    studio.sprite("tile.png", pixels)
    studio.sprite("other.png", noise(20, 20, 1))
    tile = studio.pack(extrude=2)["tile", -1]
    (x, y), page = tile.xy, np.pad(tile.page, [(2, 2), (2, 2), (0, 0)], mode="edge")
    expected = np.pad(pixels, [(2, 2), (2, 2), (0, 0)], mode="edge")
    assert np.array_equal(page[y : y + 12, x : x + 12], expected)


def test_scaling_ignores_invisible_colour_and_keeps_a_faint_one(studio):
    pixels = solid(32, 32, (200, 120, 30, 6))
    pixels[:, ::2] = (0, 0, 255, 0)
    studio.sprite("glow.png", pixels)
    studio.pack(**THREE_SCALES)
    assert tuple(cut(studio.regions("ui_sd")["glow", -1])[4, 4]) == (200, 120, 30, 3)


def test_nearest_filtering_enlarges_without_blur(studio):
    pixels = noise(3, 2)
    studio.sprite("pixel_art.png", pixels)
    region = studio.pack(filter="nearest", scales={"hdr": 4})["pixel_art", -1]
    assert region.filter == "Nearest,Nearest"
    assert np.array_equal(cut(region), pixels.repeat(4, axis=0).repeat(4, axis=1))


def test_an_svg_is_drawn_afresh_at_each_scale(studio):
    studio.sprite("half.svg", svg('<rect width="20.25" height="20" fill="#f00"/>'))
    pixels = visible(cut(studio.pack(scales={"hdr": 4})["half", -1]))
    assert (pixels[:, :81] == RED).all()
    assert not pixels[:, 81:].any()


def test_an_svg_fills_a_size_that_was_rounded(studio):
    studio.sprite(
        "odd.svg", svg('<rect width="10" height="31" fill="#f00"/>', 'viewBox="0 0 10 31"')
    )
    assert np.array_equal(cut(studio.pack(scales={"hdr": 0.25})["odd", -1]), solid(3, 8))

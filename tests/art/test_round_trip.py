"""Any sprites, with any settings, come back out of the atlas pixel for pixel."""

import itertools

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from levelgen.art.packer import Box, pack
from levelgen.art.specs import PageRules
from levelgen.review.art_check import art_faults
from tests.art.libgdx import cut
from tests.art.studio import BLACK, Studio, noise, visible

sides, margins = st.integers(1, 24), st.integers(0, 3)
kinds = st.sampled_from(["plain", "plain", "holes", "clear", "patch", "twin"])
sprites = st.tuples(sides, sides, st.tuples(margins, margins, margins, margins), kinds)
specs = st.fixed_dictionaries(
    {
        "max_page": st.sampled_from([32, 64, 4096]),
        "padding": margins,
        "extrude": margins,
        "power_of_two": st.booleans(),
        "bleed": st.booleans(),
        "trim": st.booleans(),
        "rotate": st.booleans(),
        "share_identical": st.booleans(),
    }
)


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.lists(sprites, min_size=1, max_size=14), specs)
def test_every_sprite_is_cut_back_out(tmp_path_factory, drawn, spec):
    studio = Studio(tmp_path_factory.mktemp("random"))
    expected, patches = {}, set()
    pixels = noise(5, 3)
    for number, (width, height, (left, right, top, bottom), kind) in enumerate(drawn):
        if kind != "twin":
            pixels = noise(width, height, number)
            pixels[..., 3] *= pixels[..., 0] > {"holes": 128, "clear": 255}.get(kind, 0)
            pixels = np.pad(pixels, [(top, bottom), (left, right), (0, 0)])
        expected["part", number] = pixels
        if kind == "patch":
            bordered = np.pad(pixels, [(1, 1), (1, 1), (0, 0)])
            bordered[0, 1] = bordered[1, 0] = BLACK
            studio.sprite(f"part_{number}.9.png", bordered)
            patches.add(number)
        else:
            studio.sprite(f"part_{number}.png", pixels)

    regions = studio.pack(**spec)

    assert regions.keys() == expected.keys()
    for key, region in regions.items():
        assert np.array_equal(visible(cut(region)), visible(expected[key]))
        plain = key[1] not in patches
        assert (region.split is None) == plain
        assert not region.rotate or (spec["rotate"] and plain)
        assert region.size == region.orig or (spec["trim"] and plain)
    assert art_faults(studio.out) == []


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.builds(Box, st.integers(1, 64), st.integers(1, 64), st.booleans()), max_size=50),
    st.builds(
        PageRules,
        max_page=st.tuples(*[st.sampled_from([128, 512])] * 2),
        power_of_two=st.booleans(),
        padding=margins,
        extrude=margins,
        edge_padding=st.booleans(),
        min_page=st.tuples(*[st.sampled_from([1, 100])] * 2),
    ),
)
def test_boxes_stay_on_their_page_and_a_gap_apart(boxes, rules):
    layouts = pack(boxes, rules)

    assert sorted(n for layout in layouts for n in layout.positions) == list(range(len(boxes)))
    for layout in layouts:
        assert rules.min_page[0] <= layout.width <= rules.max_page[0]
        assert rules.min_page[1] <= layout.height <= rules.max_page[1]
        assert not rules.power_of_two or (layout.width * layout.height).bit_count() == 1
        covered = np.zeros((layout.height + rules.gap, layout.width + rules.gap), int)
        for number, (x, y, turned) in layout.positions.items():
            width, height, may_turn = boxes[number]
            assert may_turn or not turned
            width, height = (height, width) if turned else (width, height)
            assert rules.border <= x <= layout.width - width - rules.border
            assert rules.border <= y <= layout.height - height - rules.border
            covered[y : y + height + rules.gap, x : x + width + rules.gap] += 1
        assert covered.max() == 1


def test_the_search_finds_a_pinwheel_that_fills_the_page():
    boxes = [Box(40, 24), Box(24, 40), Box(40, 24), Box(24, 40), Box(16, 16)]
    (page,) = pack(boxes, PageRules(padding=0))
    assert (page.width, page.height) == (64, 64)


def test_free_page_sizes_waste_little():
    boxes = [Box(w, h) for w, h in itertools.product(range(10, 90, 9), range(7, 80, 11))]
    (page,) = pack(boxes, PageRules(power_of_two=False, padding=0))
    assert sum(box.width * box.height for box in boxes) > 0.95 * page.width * page.height

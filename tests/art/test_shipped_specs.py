import json

import numpy as np
import pytest

from levelgen.art import build_art
from levelgen.review.art_check import art_faults
from levelgen.support.package import bundled
from tests.art.libgdx import cut, load_atlas, load_font

SCALES = ("sd", "hd", "hdr")


def test_the_shipped_art_is_sound_and_is_made_once(shipped_art):
    assert art_faults(shipped_art.out) == []
    assert [result.unchanged for result in build_art(shipped_art)] == [True] * 7


@pytest.mark.parametrize("name", ["board", "ui", "items", "effects"])
def test_every_drawing_is_in_its_atlas_and_shows(shipped_art, name):
    drawings = list((bundled("atlas_specs") / "art" / name).glob("*.svg"))
    for scale in SCALES:
        regions = load_atlas(shipped_art.out / f"textures/{name}_{scale}.atlas")
        assert len(regions) == len(drawings)
        assert all(cut(region)[..., 3].any() for region in regions.values())


@pytest.mark.parametrize("name", ["letters", "text", "title"])
def test_no_letter_is_missing(shipped_art, name):
    for scale in SCALES:
        font = load_font(shipped_art.out / f"fonts/{name}_{scale}.fnt")
        assert all(font.chars[letter].width for letter in "ŞİĞÑÇÖÜşığñçöü09\0")
        assert font.chars[" "].xadvance > 0


def test_the_text_font_can_set_all_the_games_text(shipped_art):
    font = load_font(shipped_art.out / "fonts/text_hd.fnt")
    for language in "en", "tr", "es":
        texts = json.loads((bundled("runtime") / f"text/{language}.json").read_bytes())
        assert set("".join(texts.values())) - {"\n"} <= set(font.chars)


def test_the_small_white_count_on_a_badge_has_wcag_aa_contrast(shipped_art):
    pixels = cut(load_atlas(shipped_art.out / "textures/ui_hdr.atlas")["badge", -1])
    behind_count = pixels[24:48, 24:48, :3] / 255
    linear = np.where(
        behind_count <= 0.04045, behind_count / 12.92, ((behind_count + 0.055) / 1.055) ** 2.4
    )
    lightest = (linear @ [0.2126, 0.7152, 0.0722]).max()
    assert 1.05 / (lightest + 0.05) >= 4.5

"""The JSON atlases and XML fonts as files. tests/browser/test_engines.py has them drawn."""

import json

import numpy as np

from tests.art.libgdx import cut
from tests.art.studio import noise


def names(folder):
    return sorted(path.name for path in folder.iterdir() if path.name != "manifest.json")


def test_json_takes_the_place_of_libgdx_or_shares_its_pages(studio):
    for name in ("coin_10", "coin_02", "gem"):
        studio.sprite(f"{name}.png", noise(8, 6, len(name)))
    studio.atlas_spec(format="json")
    studio.run()
    assert names(studio.textures) == ["ui_hdr.json", "ui_hdr.png"]
    sheet = json.loads((studio.textures / "ui_hdr.json").read_bytes())
    assert list(sheet["frames"]) == ["coin_02", "coin_10", "gem"]
    assert sheet["animations"] == {"coin": ["coin_02", "coin_10"]}
    studio.pack(format=["json", "libgdx"])
    assert names(studio.textures) == ["ui_hdr.atlas", "ui_hdr.json", "ui_hdr.png"]


def test_each_format_gets_its_own_copy_of_a_page_with_a_turned_sprite(studio):
    studio.sprite("bar.png", bar := noise(10, 60))
    studio.sprite("pack.json", "{ maxWidth: 64, maxHeight: 16, rotation: true }")
    assert np.array_equal(cut(studio.pack(format=["libgdx", "json"])["bar", -1]), bar)
    assert "ui_hdr-json.png" in names(studio.textures)
    assert "set rotate = false" in studio.run()


def test_an_unknown_format_and_an_xml_font_of_several_pages_are_refused(studio):
    studio.font_spec(format="json")
    assert "xml" in studio.refusal()
    studio.font_spec(format="xml", max_page=64, characters="ABCDEFGHIJ")
    assert "Phaser draws a font" in studio.refusal()
    studio.font_spec(format="xml")
    studio.run()
    assert names(studio.fonts) == ["text_hdr.png", "text_hdr.xml", "text_licence.txt"]

import sys

from PIL import Image


def test_pages_have_the_same_pixels_where_oxipng_cannot_be_installed(cli, tmp_path, monkeypatch):
    (tmp_path / "art").mkdir()
    Image.radial_gradient("L").convert("RGBA").save(tmp_path / "art/glow.png")
    cli("atlas", "art", "--out", "with", cwd=tmp_path)
    monkeypatch.setitem(sys.modules, "oxipng", None)
    cli("atlas", "art", "--out", "without", cwd=tmp_path)
    with (
        Image.open(tmp_path / "with/textures/art_hdr.png") as small,
        Image.open(tmp_path / "without/textures/art_hdr.png") as plain,
    ):
        assert (plain.mode, plain.tobytes()) == ("RGBA", small.tobytes())

"""The [game] table, and copying out the games' files."""

import io
import json

import pytest
from PIL import Image

import levelgen
from levelgen.support.package import bundled

NAME = "Kâğıt & <Kalem>"


@pytest.fixture
def site(cli, fit_out, tmp_path):
    root = tmp_path / "studio"
    root.mkdir()

    def write(table, status=0):
        (root / "levelgen.toml").write_text(f"[game]\n{table}", encoding="utf-8")
        result = cli("site", "public", "--out", fit_out, cwd=root, status=status)
        return result.stderr if status else root / "public"

    write.root = root
    return write


def test_the_table_reaches_the_page_the_manifest_and_the_icons(site):
    Image.new("RGBA", (600, 600), (0, 0, 0, 0)).save(site.root / "icon.png")
    Image.new("RGB", (3000, 1000), "red").save(site.root / "logo.jpg")
    public = site(
        f'name = "{NAME}"\nicon = "icon.png"\nlogo = "logo.jpg"\ncolours.background = "#0b2545"'
    )
    page = (public / "index.html").read_text(encoding="utf-8")
    assert "<title>Kâğıt &amp; &lt;Kalem&gt;</title>" in page
    assert 'content="#0b2545"' in page
    manifest = json.loads((public / "manifest.webmanifest").read_bytes())
    assert (manifest["name"], manifest["theme_color"]) == (NAME, "#0b2545")
    for side in (192, 512):
        icon = Image.open(io.BytesIO((public / f"art/icon-{side}.png").read_bytes()))
        assert (icon.size, icon.getpixel((9, 9))) == ((side, side), (0x0B, 0x25, 0x45))
    assert Image.open(io.BytesIO((public / "art/logo.png").read_bytes())).size == (1024, 341)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ('icon = "wide.png"', "wide.png: is 900x600, and an icon must be a square"),
        ('logo = "gone.png"', "gone.png: cannot be read"),
        ('id = "my-game"', "is not an application id"),
        ('name = "{level}"', "with no braces"),
        ('colours.accent = "red"', "is not a colour"),
        ('links.privacy = "example.com/privacy"', "starts with https://"),
    ],
)
def test_a_wrong_value_is_named(site, table, cause):
    Image.new("RGB", (900, 600)).save(site.root / "wide.png")
    assert cause in site(table, status=1)
    assert not (site.root / "public").exists()


def test_a_copied_file_is_used_and_never_overwritten_unasked(cli, site):
    site("")
    cli("runtime", "copy", "runtime/connect/settings.js", "art/titles/", cwd=site.root)
    own, shipped = site.root / "runtime/connect/settings.js", bundled("runtime")
    assert own.read_bytes() == (shipped / "connect/settings.js").read_bytes()
    assert (site.root / "runtime/art/titles/default.svg").is_file()
    own.write_text("// mine")
    assert levelgen.Project(site.root).copy_runtime("connect/settings.js") == []
    assert (site("") / "connect/settings.js").read_text() == "// mine"
    cli("runtime", "copy", "connect/settings.js", "--force", cwd=site.root)
    assert own.read_text() != "// mine"


def test_an_unknown_file_gets_a_suggestion_and_nothing_is_copied(cli, tmp_path):
    assert "host.js\n" in cli("runtime", "list").stdout
    result = cli("runtime", "copy", "host.js", "season.js", cwd=tmp_path, status=1)
    assert "Did you mean shell/season.js?" in result.stderr
    assert not (tmp_path / "runtime").exists()

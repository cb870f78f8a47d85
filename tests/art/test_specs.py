import pytest

from tests.art.studio import contents, solid

ATLAS = 'format = 1\n[atlas]\nsources = ["../sprites"]\n'
FONT = "format = 1\n[font]\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ATLAS.replace("1", "2"), "has format 2"),
        (ATLAS.replace("format = 1", ""), "'format' is a required property"),
        ("format = 1", "needs either an [atlas] table or a [font] table"),
        (ATLAS + "[font]\nsize = 9", "needs either an [atlas] table or a [font] table"),
        (ATLAS + "pading = 1", "did you mean 'padding'?"),
        (ATLAS + "padding = -1", "atlas, padding: -1 is less than"),
        (ATLAS + "max_page = 1000", "1000 is not a power of two. Use 512"),
        (ATLAS + 'filter = "mipmap"\npower_of_two = false', "power-of-two pages only"),
        (ATLAS + 'name = "../up"', "cannot name an atlas"),
        (ATLAS + "scales = { hd = nan }", "atlas, scales, hd: nan is not a number"),
        (ATLAS + "scales = { hd2 = 1 }", "'hd2' is not a scale's name"),
        (ATLAS.replace("sprites", "spirtes"), "spirtes does not exist"),
        (FONT + "size = inf", "font, size: inf is greater than"),
        (FONT + 'size = 9\ncolour = "red"', "'red' is not a colour such as #ffcc00"),
        (FONT + 'size = 9\nfile = "gone.ttf"', "gone.ttf does not exist"),
        (FONT + 'size = 9\nfallback_fonts = ["gone.ttf"]', "gone.ttf does not exist"),
        (FONT + 'size = 9\nfallback_fonts = [{ flie = "a.ttf" }]', "did you mean 'file'?"),
    ],
)
def test_a_bad_spec_is_refused_with_its_place(studio, text, cause):
    studio.sprite("a.png", solid(2, 2))
    (studio.specs / "ui.toml").write_text(text)
    message = studio.refusal()
    assert "atlas_specs/ui.toml: " in message
    assert cause in message


def test_a_spec_saved_on_windows_gives_the_same_files(studio):
    studio.sprite("a.png", solid(2, 2))
    (studio.specs / "ui.toml").write_text(ATLAS)
    studio.run("--out", "plain")
    windows = ATLAS.replace('"../sprites"', r"'..\sprites'").replace("\n", "\r\n")
    (studio.specs / "ui.toml").write_bytes(windows.encode("utf-16"))
    studio.run()
    assert contents(studio.out) == contents(studio.root / "plain")


def test_sources_may_be_several_folders_and_files(studio):
    studio.sprite("a.png", solid(2, 2))
    studio.sprite("b.png", solid(2, 2), folder="more")
    studio.sprite("c.png", solid(2, 2), folder="more")
    regions = studio.pack(sources=["../sprites", "../more/b.png", "../sprites/a.png"])
    assert list(regions) == [("a", -1), ("b", -1)]


def test_a_source_listed_many_times_crowds_out_no_other(studio, monkeypatch):
    monkeypatch.setattr("levelgen.art.atlas.sources.MAX_SPRITES", 2)
    studio.sprite("a.png", solid(2, 2))
    studio.sprite("b.png", solid(2, 2), folder="more")
    assert list(studio.pack(sources=["../sprites"] * 3 + ["../more"])) == [("a", -1), ("b", -1)]
    studio.sprite("c.png", solid(2, 2), folder="more")
    assert "has more than 2 sprites" in studio.refusal()


def test_two_specs_with_one_name_are_refused(studio):
    studio.sprite("a.png", solid(2, 2))
    studio.atlas_spec("one", name="ui")
    studio.atlas_spec("two", name="UI")
    assert "two.toml: has the name 'UI', as atlas_specs/one.toml has" in studio.refusal()

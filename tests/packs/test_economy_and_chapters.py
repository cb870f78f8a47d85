"""[economy] and the chapters' scenes, from the workspace's files to what a site holds."""

import json

import pytest

from levelgen.definitions.language import load_definition
from levelgen.definitions.workspace import shipped_definitions

VARIANT = 'format = 1\nkind = "variant"\nlanguage = "en"\n'
CHEAP = "[economy]\nprices = { random = 40 }\n"


def write_pack(studio, name, text):
    (studio.root / "packs").mkdir(exist_ok=True)
    (studio.root / f"packs/{name}.toml").write_text(text)


def test_a_variant_may_change_only_the_economy_and_must_then_be_built_again(studio):
    studio.define(6)
    write_pack(studio, "cheap", VARIANT + CHEAP)
    studio.make()
    assert studio.bytes_of("cheap") == studio.level_files()
    assert studio.site_packs()[0]["economy"] == {"prices": {"random": 40}}
    studio.levelgen("freeze")
    studio.levelgen("check", studio.named("cheap").folder)
    studio.levelgen("report")
    report = (studio.root / "output/report.html").read_text("utf-8")
    assert '"price":40' in report and '"price":100' in report

    studio.edit("cheap", "40", "50")
    refusal = studio.levelgen("export", "--pack", "cheap", "cheap.json", status=1).stderr
    assert "has another economy" in refusal
    studio.make()
    studio.levelgen("export", "--pack", "cheap", "cheap.json")


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (
            "prices = { radnom = 5 }",
            "economy, prices: unknown key 'radnom' (did you mean",
        ),
        ("prices = { random = -1 }", "economy, prices, random: -1 is less than the minimum of 0"),
        ("rewards = { chapter = 2.5 }", "economy, rewards, chapter: 2.5 is not of type 'integer'"),
        ("rewards = { combo = [] }", "economy, rewards, combo: []"),
        ("rewards = { wheel = [{ item = 'coins', count = 1 }] }", "is too short"),
        ("every = { bonus_words = 0 }", "economy, every, bonus_words: 0 is less than"),
    ],
)
def test_a_wrong_economy_is_refused_in_the_workspace_and_in_a_variant(studio, table, message):
    write_pack(studio, "cheap", f"{VARIANT}[economy]\n{table}")
    assert message in studio.make("--pack", "cheap", status=1).stderr
    (studio.root / "levelgen.toml").write_text(f"[economy]\n{table}")
    error = studio.make(status=1).stderr
    assert "levelgen.toml" in error and message in error


def test_only_a_campaigns_variant_has_an_economy(studio):
    studio.new("junior", "kids")
    write_pack(studio, "cheap", f'{VARIANT}base = "junior"\n{CHEAP}')
    assert "only a campaign's variant" in studio.make("--pack", "cheap", status=1).stderr


def test_a_pack_holds_the_pictures_of_its_own_chapters_once_each(studio):
    picture = studio.root / "definitions/Farm.SVG"
    picture.write_text("<svg/>")
    chapters = """[chapters]
    1 = { name = "Farm", picture = "Farm.SVG", line = "Hay & <b>hens</b>" }
    2 = "Plain"
    3 = { name = "Barn", picture = "Farm.SVG" }
    4 = { name = "Wine", picture = "pictures/vineyard.svg" }
    9 = { name = "Later", picture = "pictures/reef.svg" }"""
    studio.define(4, more=chapters)
    studio.build()
    listed = studio.pack.manifest["chapters"]
    pictures = ["chapters/1.svg", None, "chapters/1.svg", "chapters/4.svg"]
    assert [chapter.get("picture") for chapter in listed] == pictures
    assert listed[0]["line"] == "Hay & <b>hens</b>"
    assert {name for name in studio.files() if name.startswith("chapters/")} == {*pictures} - {None}

    picture.write_text("<svg></svg>")
    studio.build()
    studio.run("export", "out/")
    assert (studio.root / "out/chapters/1.svg").read_text() == "<svg></svg>"
    assert json.loads((studio.root / "out/index.json").read_bytes())["chapters"] == listed

    picture.unlink()
    error = studio.build(status=1).stderr
    assert "en.toml: chapters, 3, picture: there is no" in error and "Farm.SVG" in error


def test_every_shipped_chapter_has_a_small_picture_of_its_own_and_a_line():
    scenes = [load_definition(path).scenes for path in shipped_definitions().values()]
    pictures = {first: scene.picture for first, scene in scenes[0].items()}
    assert len(set(pictures.values())) == len(pictures) > 50
    assert max(path.stat().st_size for path in pictures.values()) < 32_000
    for language in scenes:
        assert {first: scene.picture for first, scene in language.items()} == pictures
    lines = [scene.line for language in scenes for scene in language.values()]
    assert all(lines) and len(set(lines)) == len(lines)

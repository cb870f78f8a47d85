"""The commands know named packs, and a workspace gets only those that it asks for."""

import json
import shutil

import pytest

from levelgen import Project

HEAD = 'format = 1\nlanguage = "en"\n'
EVENT = f'{HEAD}kind = "event"\nextends = "tiers/event.toml"\n'
DATES = "start = 2027-01-01\nend = 2027-01-09\n"
THEME = 'theme_tags = ["winter"]\n'
VARIANT = f'{HEAD}kind = "variant"\n'


def test_one_ban_names_and_repairs_every_pack(studio):
    studio.new("winter", "event", "--levels", 4)
    studio.new("little", "kids", "--levels", 4)
    for name in ("winter", "little"):
        studio.edit(name, "[defaults]", '[[pin]]\nlevel = 3\ndial = "SNOW"\n[defaults]')
    studio.make()
    for name in ("winter", "little"):
        studio.levelgen("freeze", "--pack", name)
        assert "dial SNOW" in studio.levelgen("show", "--pack", name, 3).stdout
        assert "level 3" in studio.levelgen("words", "where", "--pack", name, "snow").stdout
    assert "winter: level 3" in studio.run("words", "where", "snow").stdout
    before = studio.bytes_of("little")
    banned = studio.run("words", "ban", "snow").output
    for name in ("winter", "little"):
        assert f"levels of {name} that the next build will repair" in banned
        assert f"SNOW for level 3 of {name}" in banned
        studio.edit(name, '[[pin]]\nlevel = 3\ndial = "SNOW"\n', "")
    assert "--pack little" in studio.levelgen("freeze", "--pack", "little", status=1).stderr

    built = studio.make("--levels", 10)
    for name in ("winter", "little"):
        assert f"{name}: repaired level 3" in built.stdout
        assert f"freeze --pack {name}" in built.stderr
        assert "SNOW" in studio.named(name).filtered
    assert [n for n, data in studio.bytes_of("little").items() if data != before[n]] == [3]
    diff = studio.levelgen("diff", "--pack", "little", "--json", "--strict", status=1)
    assert json.loads(diff.stdout)["languages"].keys() == {"little"}

    studio.levelgen("export", "--pack", "winter", "winter.json")
    exported = json.loads((studio.root / "winter.json").read_text("utf-8"))
    assert (exported["language"], exported["pack"], len(exported["levels"])) == ("en", "winter", 4)
    studio.levelgen("report", "--pack", "winter")
    assert '"winter"' in (studio.root / "output/report.html").read_text("utf-8")
    assert Project(studio.root).check().figures.keys() == {"en", "winter", "little"}


def test_a_short_build_and_a_libgdx_game_get_no_named_pack_unasked(studio):
    studio.new("little", "kids", "--levels", 3)
    studio.make("--levels", 5)
    (studio.root / "levelgen.toml").write_text('[target]\ngame = "libgdx"')
    studio.make()
    (studio.root / "levelgen.toml").write_text("")
    (studio.folder / "strings.properties").touch()
    studio.make()
    assert [path.name for path in (studio.root / "output").iterdir()] == ["data"]
    studio.make("--pack", "little")
    (studio.root / "packs/little.toml").unlink()
    assert "Delete the folder" in studio.make().stderr


def test_the_shipped_packs_come_with_a_new_workspace_and_never_join_an_old_one(tmp_path):
    shipped = [f"{name}-{code}" for name in ("daily", "winter") for code in ("en", "es", "tr")]
    assert Project(tmp_path).packs() == shipped
    assert Project.init(tmp_path).packs() == shipped
    shutil.rmtree(tmp_path / "packs")
    assert Project.init(tmp_path).packs() == []


def test_the_default_build_has_a_year_of_days_and_a_winter_event(full_pack):
    project = Project(full_pack.parent)
    assert len(project.load("daily-tr").levels) == 365
    manifest = json.loads((full_pack / "packs/winter-tr/manifest.json").read_text("utf-8"))
    assert {level.dial for level in project.load("winter-tr").levels.values()} <= {
        *manifest["theme"]
    }
    campaign = json.loads((full_pack / "data/tr/manifest.json").read_text("utf-8"))
    assert manifest["files"]["words.txt"] == campaign["files"]["words.txt"]
    assert campaign["chapters"][0].items() >= {"name": "Gün Doğumu", "first": 1, "last": 20}.items()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (EVENT + THEME, "start: is missing"),
        (EVENT + DATES, "needs a theme"),
        (EVENT + DATES + 'theme_tags = ["wintr"]', "no board word has the tag 'wintr'"),
        (EVENT + DATES + 'theme_words = ["xqzt"]', "XQZT is not in the word database"),
        (EVENT + THEME + "start = 2027-02-01\nend = 2027-01-01", "is before the start"),
        (EVENT + THEME + "start = 2027-02-01\nend = 2028-02-01\nyearly = true", "starts again"),
        (EVENT + THEME + 'start = "01/02/2027"\nend = 2028-02-01', "is not a date such as"),
        (EVENT + THEME + DATES + 'background = "no.png"', "Put the picture there"),
        (EVENT + THEME + DATES + "days = 3", "days: is for the kind daily"),
        (EVENT + THEME + DATES + 'titel = "A"', "did you mean 'title'"),
        (EVENT.replace('"en"', '"xx"') + THEME + DATES, "language 'xx'"),
        (f'{HEAD}kind = "daily"\nstart = 2027-01-01\nextends = "tiers/kids.toml"', "to Sunday"),
        (VARIANT + "[[tier]]\nlevels = [30, 50]", "en ends at level 40"),
        (VARIANT + 'base = "x"\n[[tier]]\nlevels = 3', "x cannot be its base"),
        (VARIANT + 'base = "tr"\n[[tier]]\nlevels = 3', "tr cannot be its base"),
        (VARIANT + 'base = "gone"\n[[tier]]\nlevels = 3', "no such pack"),
    ],
)
def test_a_faulty_file_is_refused_with_its_place(studio, text, message):
    (studio.root / "packs").mkdir()
    (studio.root / "packs/x.toml").write_text(text)
    refusal = studio.make("--pack", "x", status=1).stderr
    assert "x.toml" in refusal
    assert message in refusal


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("../up", "kids"), "cannot name a pack"),
        (("tr", "kids"), "is a language's code"),
        (("TAKEN", "kids"), "is there already"),
        (("x", "kids", "--theme", "winter"), "--theme is for the kind event"),
        (("x", "event", "--theme", "list.txt"), "neither a file nor a tag"),
        (("x", "variant", "--levels", 41), "has 40 levels"),
        (("x", "daily", "--levels", 50_000), "was not written"),
    ],
)
def test_pack_new_refuses_and_leaves_nothing(studio, arguments, message):
    studio.new("taken", "kids")
    assert message in studio.new(*arguments, status=1).stderr
    assert [path.name for path in studio.root.glob("packs/*")] == ["taken.toml"]


@pytest.mark.parametrize(
    "data",
    [
        b"ghost\r\n\r\nwitch\r\nspider\r\nghost",
        "Ghost, Witch,\nspider".encode("utf-16"),
        b"ghost witch spider",
        b"Spooky words\n\nword;note\nghost;pale\nwitch;\nspider;eight legs\n",
        b"1. ghost\n2. witch\n3. spider\n",
        b"- ghost\n- witch\n- spider\n",
    ],
)
def test_a_theme_list_is_read_as_people_save_it(studio, data):
    (studio.root / "list.txt").write_bytes(data)
    studio.new("x", "event", "--theme", "list.txt")
    words = Project(studio.root).workspace.definition("x").theme.words
    assert [word.lower() for word in words] == ["ghost", "witch", "spider"]


def test_a_header_under_a_one_word_title_is_not_taken_for_words(studio):
    (studio.root / "list.csv").write_text("Spooky,\nword,note\nghost,pale\n")
    assert "line 2" in studio.new("x", "event", "--theme", "list.csv", status=1).stderr

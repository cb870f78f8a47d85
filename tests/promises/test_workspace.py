"""A workspace that the first release made opens whole."""

import csv
import io
import json
import shutil
import sqlite3
from contextlib import closing

import httpx2
import pytest
from PIL import Image

import levelgen
from levelgen.export.pack_folder import PackFolder
from tests.promises.stored import served, unpack_workspace


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    """The workspace as it was stored. No command runs in it."""
    return unpack_workspace(tmp_path_factory.mktemp("stored"))


@pytest.fixture
def game(stored, tmp_path):
    return shutil.copytree(stored, tmp_path / "game")


def exported(cli, game, language):
    text = cli("words", "export", "--lang", language, cwd=game).stdout
    return list(csv.DictReader(io.StringIO(text)))


def build(cli, game, language, levels):
    cli("build", "--lang", language, "--only", "levels", "--levels", levels, cwd=game)
    return game / "output/data" / language


@pytest.mark.parametrize("language", ["en", "tr", "es"])
def test_every_word_keeps_its_id_score_and_family(cli, stored, game, language):
    with closing(sqlite3.connect(stored / "db/word_source.db")) as database:
        rows = set(database.execute(f"SELECT id, word, score, family FROM words_{language}"))
    found = exported(cli, game, language)
    assert {(int(r["id"]), r["word"], int(r["score"]), r["family"]) for r in found} == rows


def test_edits_outlast_a_further_edit(cli, game):
    cli("words", "set", "--lang", "en", "etui", 0, cwd=game)
    words = {row["word"]: row for row in exported(cli, game, "en")}
    assert words["ETUI"]["id"] == "16741"  # it was removed, and gets its id back
    scores = {"ZORBL": "2", "CANDLE": "4", "RENT": "0", "TALLOW": "-1", "BLARG": "-1"}
    scores["ALCOVE"] = "1"  # set by another SQLite tool, so not in the edits file
    assert {word: words[word]["score"] for word in scores} == scores
    assert words["ZORBLER"]["family"] == words["ZORBL"]["family"]
    assert words["PAINTER"]["family"] != words["PAINT"]["family"]
    assert words["GARDEN"]["meaning"] == "a plot for flowers | to tend one"
    assert words["RANGE"]["meaning"] == "'-"  # no meaning, quoted for a spreadsheet


def test_released_levels_days_pins_and_credits_outlast_a_build(cli, stored, game):
    folder, before = build(cli, game, "en", 25), stored / "output/data/en"
    kept = ["words.txt", "vulgar.txt", "strings.properties", *(f"levels/{n}" for n in range(15))]
    assert [n for n in kept if (folder / n).read_bytes() != (before / n).read_bytes()] == []
    old, new = (json.loads((f / "guess/daily.json").read_bytes()) for f in (before, folder))
    assert (new["start"], new["days"]) == (old["start"], old["days"])
    assert new["days"][75] == "HEART"  # pinned to 14 February

    pinned = PackFolder(folder).level(22)
    assert pinned.dial == "GARDEN"
    assert {"RANGE", "ANGER"} & set(pinned.board.words) == {"RANGE"}
    assert "Extra words by the Example Studio." in (folder / "credits.txt").read_text("utf-8")
    meanings = "".join(path.read_text("utf-8") for path in (folder / "meanings").iterdir())
    assert "a plot for flowers" in meanings
    assert "The studio dictionary" in meanings

    cli("freeze", "--lang", "en", cwd=game)
    shutil.rmtree(game / "output")
    cli("build", "--lang", "en", "--only", "levels", "--levels", 25, "--seed", 99, cwd=game)
    assert PackFolder(folder).level(22) == pinned
    assert PackFolder(folder).level(9).dial == "LIVE"  # it was rerolled


def test_an_adopted_language_is_built_as_it_was(cli, stored, game):
    shutil.rmtree(game / "output")
    folder, before = build(cli, game, "es", 3), stored / "output/data/es"
    for name in ("words.txt", "vulgar.txt", "levels/0", "levels/1", "levels/2"):
        assert (folder / name).read_bytes() == (before / name).read_bytes(), name


def test_untouched_definitions_build_with_another_tools_rows(cli, game):
    folder = build(cli, game, "tr", 10)
    assert levelgen.Project().check(folder).faults == []
    assert "900001:ZIRVIŞ" in (folder / "words.txt").read_text("utf-8")
    assert "KALEM" in (folder / "vulgar.txt").read_text("utf-8").split(",")


def test_a_built_pack_is_read_without_a_rebuild(cli, stored, game):
    folder = game / "output/data/en"
    checked = levelgen.Project().check(folder)
    assert (checked.faults, checked.figures["en"]["levels"]) == ([], 15)
    assert PackFolder(folder).level(1).board.rows() == ["TEAM", ".A..", ".T.."]
    assert "V E I L" in cli("show", "--lang", "en", 9, cwd=game).stdout
    cli("diff", stored / "output/data/en", folder)
    cli("freeze", "--lang", "en", cwd=game)
    cli("report", cwd=game, status=None)
    assert "TEAM" in (game / "output/report.html").read_text("utf-8")


def sprites_in(atlas):
    """Each region's pixels and its lines but `xy`, wherever the packer has put it."""
    lines = atlas.read_text("utf-8").strip().splitlines()
    regions = []
    for line in lines[5:]:
        if line.startswith(" "):
            key, value = line.strip().split(": ")
            regions[-1][key] = value
        else:
            regions.append({"name": line})
    with Image.open(atlas.parent / lines[0]) as page:
        for region in regions:
            x, y, width, height = map(int, f"{region.pop('xy')},{region['size']}".split(","))
            region["pixels"] = page.crop((x, y, x + width, y + height)).tobytes()
    return regions


def test_atlas_and_font_specs_give_the_same_sprites_and_glyphs(cli, stored, game):
    for spec in ("studio", "score_font"):
        with (game / f"atlas_specs/{spec}.toml").open("a") as file:
            file.write("max_page = 512\n")  # or they might be skipped as unchanged
    cli("atlas", "atlas_specs/studio.toml", "atlas_specs/score_font.toml", cwd=game)
    old, new = (sprites_in(root / "output/textures/studio_hd.atlas") for root in (stored, game))
    assert len(old) == 4
    assert new == old

    def metrics(root):
        lines = (root / "output/fonts/score_hd.fnt").read_text("utf-8").splitlines()
        return [
            [field for field in line.split() if not field.startswith(("x=", "y="))]
            for line in lines
            if line.startswith(("char ", "kerning "))
        ]

    assert len(metrics(stored)) > 15
    assert metrics(game) == metrics(stored)


def test_the_scoreboard_keeps_its_profiles_and_routes(game):
    levelgen.Project(game).freeze("es")  # Its daily words were built and never frozen.
    token = {"Authorization": "Bearer Pb2sFiwxxd4gOq-m6Go_WC0xl6b_KXyBI_-gLrYlJjA"}
    win = {"difficulty": "hard", "won": True, "rows": 3, "milliseconds": 41000}
    totals = {"name": "Işık", "rank": 1, "points": 15, "played": 1, "streak": 1, "bestStreak": 1}
    totals["winsByRows"] = [0, 0, 1, 0, 0, 0]
    with served(game) as address, httpx2.Client(base_url=address, trust_env=False) as http:
        top = http.get("api/top").json()["top"]
        assert [(r["rank"], r["name"], r["points"]) for r in top] == [
            (1, "Işık", 15),
            (2, "Ada", 12),
        ]
        assert http.get("api/profile", headers=token).json()["profile"].items() >= totals.items()
        again = http.post("api/rounds", json={"id": "first-round", **win}, headers=token).json()
        assert (again["points"], again["repeat"], again["profile"]["played"]) == (15, True, 1)
        new = http.post("api/rounds", json={"id": "second-round", **win}, headers=token).json()
        assert (new["points"], new["repeat"], new["profile"]["streak"]) == (20, False, 2)
        recovered = http.post("api/recoveries", json={"name": "ada", "code": "LQ9R"}).json()
        assert recovered["token"]
        assert recovered["profile"]["points"] == 12
        taken = http.post("api/profiles", json={"name": "ADA"})
        assert (taken.status_code, taken.json()["error"]) == (409, "name_taken")
        joined = http.post("api/profiles", json={"name": "Grace"}).json()
        assert joined.keys() >= {"token", "code", "profile"}
        for path in ("", "site.json", "sw.js", "data/en/manifest.json", "data/en/levels/0"):
            assert http.get(path).status_code == 200, path

"""A workspace that d012330 made opens whole."""

import csv
import io
import json
import shutil
import sqlite3
from contextlib import closing

import httpx2
import pytest

import levelgen
from tests.promises.stored import SECOND_FIXTURES, served, unpack_workspace

NAMED_PACKS = ["daily-en", "easier", "junior", "spring"]
RELEASED_LEVELS = {"en": 50, "daily-en": 14, "spring": 4, "easier": 50}
# The pack, number and dial of each level that was edited and never released.
UNRELEASED_EDITS = [("en", 53, "MARROW"), ("es", 5, "MESA"), ("junior", 2, "CHOP")]


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    """The workspace as it was stored. Nothing writes to it."""
    return unpack_workspace(tmp_path_factory.mktemp("stored"), SECOND_FIXTURES)


@pytest.fixture
def game(stored, tmp_path):
    return shutil.copytree(stored, tmp_path / "game")


def level_files(root, pack, count):
    folder = root / "output" / ("packs" if pack in NAMED_PACKS else "data") / pack
    return [(folder / f"levels/{index}").read_bytes() for index in range(count)]


def build_and_freeze(project):
    project.build("en", levels=55)
    project.build("es", levels=8)
    for pack in NAMED_PACKS:
        project.build(pack, levels=RELEASED_LEVELS["easier"] if pack == "easier" else None)
    project.freeze_all()


def exported_words(project, language):
    rows = csv.DictReader(io.StringIO(project.words(language).as_csv()))
    return {row["word"]: row for row in rows}


@pytest.mark.parametrize("has_database", [True, False], ids=["as stored", "as cloned"])
def test_every_word_and_edit_outlasts_a_further_edit(stored, game, has_database):
    if not has_database:
        (game / "db/word_source.db").unlink()  # git ignores it
    project = levelgen.Project(game)
    project.words("en").set("etui", 0)
    words = {language: exported_words(project, language) for language in ("en", "es")}
    assert words["en"].pop("ETUI")["id"] == "16741"  # it was removed, and gets its id back
    with closing(sqlite3.connect(stored / "db/word_source.db")) as database:
        for language, found in words.items():
            rows = database.execute(f"SELECT id, word, score, family FROM words_{language}")
            now = {(int(r["id"]), r["word"], int(r["score"]), r["family"]) for r in found.values()}
            assert now == set(rows)
    assert "winter" in words["en"]["CANDLE"]["tags"]
    assert words["en"]["PAINTER"]["second_family"] == "PICTURE"
    assert words["en"]["GARDEN"]["meaning"] == "A plot for flowers"


def test_released_and_edited_levels_outlast_a_clean_build_and_a_freeze(stored, game):
    shutil.rmtree(game / "output")
    project = levelgen.Project(game)
    assert sorted(project.packs()) == NAMED_PACKS
    for _ in ("from the stored edits", "from the new release"):
        build_and_freeze(project)
        for pack, count in RELEASED_LEVELS.items():
            assert level_files(game, pack, count) == level_files(stored, pack, count), pack
        for pack, number, dial in UNRELEASED_EDITS:
            assert project.load(pack).level(number).dial == dial
            assert level_files(game, pack, number)[-1] == level_files(stored, pack, number)[-1]
    days = "output/data/en/guess/daily.json"
    old, new = (json.loads((root / days).read_bytes()) for root in (stored, game))
    assert (new["start"], new["days"]) == (old["start"], old["days"])
    assert project.check().faults == []


def assert_holds(new, old):
    """Later releases may add keys, at any depth."""
    if isinstance(old, dict):
        for key, value in old.items():
            assert_holds(new[key], value)
    elif isinstance(old, list):
        for now, before in zip(new, old, strict=True):
            assert_holds(now, before)
    else:
        assert new == old


def test_an_export_has_the_levels_that_it_had(stored, game):
    project = levelgen.Project(game)
    project.build("en", levels=55)
    project.export("en", game / "levels.json")
    old, new = (json.loads((root / "levels.json").read_bytes()) for root in (stored, game))
    released = RELEASED_LEVELS["en"]
    for level in old["levels"]:
        del level["difficulty"]  # it follows today's measure
    assert_holds(new["levels"][:released], old["levels"][:released])


def test_built_packs_and_results_are_read_without_a_rebuild(game):
    project = levelgen.Project(game)
    # That release let the campaign's level 53 be rerolled into one of the variant's own.
    assert [f.remedy for f in project.check().faults] == ["levelgen reroll --pack easier 47"]
    assert project.load("en").level(9).dial == "PINK"
    assert '["TASE",4321]' in project.report("en").read_text("utf-8")

    (game / "more.csv").write_text("word,attempts\nTASE,9\nBLARF,1\n")
    project.import_results("en", game / "more.csv", add=True)
    report = project.report("en").read_text("utf-8")
    assert '["TASE",4330]' in report
    assert "BLARF" not in report  # it was dismissed
    assert "[25,1000,0.387," in report  # a level, its starts and the share that quit


def test_the_app_keeps_the_studios_edits_and_the_scoreboard_its_profile(game, shipped_art):
    shutil.copytree(shipped_art.out, game / "output", dirs_exist_ok=True)
    project = levelgen.Project(game)
    build_and_freeze(project)

    app = project.app(game / "mobile")
    assert app.kept == [game / "mobile/src/host.js"]
    assert (game / "mobile/src/host.js").read_text().endswith("// The studio's own line.\n")
    assert (game / "mobile/NOTES.txt").exists()
    assert (game / "mobile/www/packs/spring/manifest.json").exists()

    token = {"Authorization": "Bearer 3DfyTcAQxEC_8ECIS6pRhldETefM0Cka9BkCSBU-dvg"}
    with served(game) as address, httpx2.Client(base_url=address, trust_env=False) as http:
        profile = http.get("api/profile", headers=token).json()["profile"]
        assert (profile["name"], profile["points"]) == ("Grace", 15)
        assert http.post("api/recoveries", json={"name": "grace", "code": "2JPE"}).json()["token"]

import hashlib
import json
import re
import subprocess
import sys

import pytest
from PIL import Image

import levelgen
from levelgen.export.level_file import encode_level
from levelgen.export.pack_folder import PackFolder
from levelgen.model.level import Board, Level, Placement


def test_a_level_file_is_exactly_what_games_read():
    board = Board.around([Placement("TEAM", 5, 5, "across"), Placement("EAT", 6, 5, "down")])
    data = encode_level(Level("TEAM", board), {"EAT": 3, "TEAM": 7}.get)
    assert data == b'{"a":["7,0,2"],"d":["3,1,2"],"o":"4,3,TEAM"}'


def test_word_lists_and_manifest(game):
    game.build()
    files = game.files()
    rows = game.sql("SELECT id, word, score FROM words_en ORDER BY id")
    assert files["words.txt"].decode() == ":".join(f"{n}:{w}" for n, w, s in rows if s >= 0)
    assert files["vulgar.txt"].decode() == ",".join(w for _, w, s in rows if s == -1)
    assert b"SCOWL" in files["credits.txt"]
    manifest = json.loads(files.pop("manifest.json"))
    assert manifest["files"] == {n: hashlib.sha256(d).hexdigest()[:16] for n, d in files.items()}
    assert (manifest["format"], manifest["levels"], manifest["seed"]) == (1, 40, 1)
    assert {"numba", "ortools"} <= manifest["libraries"].keys()


def test_jobs_and_hash_order_change_no_byte(game, monkeypatch):
    game.define(200)
    game.build("--jobs", 1)
    alone = game.files()
    monkeypatch.setenv("PYTHONHASHSEED", "12345")
    command = ["build", "--lang", "en", "--only", "levels", "--effort", "0.2", "--jobs", "5"]
    run = subprocess.run(
        [sys.executable, "-m", "levelgen", *command], cwd=game.root, capture_output=True, check=True
    )
    assert game.files() == alone
    assert run.stderr == b""  # no progress bar off a terminal


def test_fewer_levels_are_the_first_of_the_pack_and_stale_files_go(game):
    game.define(200)
    game.build()
    whole = game.level_files()
    game.build("--levels", 150)
    assert game.level_files() == {number: whole[number] for number in range(1, 151)}


def test_the_seed_changes_the_levels(game):
    game.build()
    before = game.level_files()
    game.build("--seed", 2)
    assert sum(before[n] != data for n, data in game.level_files().items()) > 30


def test_cpsat_alone_makes_a_valid_pack_the_same_each_time(game, monkeypatch):
    monkeypatch.setattr("levelgen.layout.beam.beam_search", None)
    game.define(4, "words = 4\nmax_board = [8, 7]")
    game.build("--engine", "cpsat", "--jobs", 1)
    first = game.files()
    game.build("--engine", "cpsat", "--jobs", 2)
    assert game.files() == first
    assert game.check()["figures"]["en"]["levels"] == 4


def test_opening_levels_have_the_smallest_board_there_is(game):
    game.define(6, "dial_length = 5\nwords = 5\nprove_smallest = true")
    game.build("--effort", 0.01)
    for level in game.pack.levels.values():
        assert level.board.area == levelgen.lay_out(level.board.words, engine="cpsat").area


def test_a_new_alphabet_needs_no_code(game, cli):
    (game.root / "definitions/ru.toml").write_text(
        'format = 1\nname = "Русский"\nalphabet = {upper = "КОРТ", lower = "корт"}\n[[tier]]\n'
        "levels = 1\ndial_length = 4\ndial_score = 1\nmax_score = 1\nwords = 3\n"
        "word_gap = 1\ndial_gap = 1",
        encoding="utf-8",
    )
    game.sql("CREATE TABLE words_ru (id, word, score, family)")
    for number, word in enumerate(["КРОТ", "КОТ", "РОТ"], 1):
        game.sql("INSERT INTO words_ru VALUES (?, ?, 1, NULL)", number, word)
    cli("build", "--lang", "ru", "--only", "levels", cwd=game.root)
    level = PackFolder(game.root / "output/data/ru").level(1)
    assert sorted(level.board.words) == ["КОТ", "КРОТ", "РОТ"]


def test_the_library_builds_what_the_command_does(game, tmp_path):
    game.build()
    result = levelgen.Project(game.root, out=tmp_path / "lib").build("en", effort=0.2)
    assert (result.folder / "manifest.json").read_bytes() == game.files()["manifest.json"]
    assert result.figures["levels"] == 40
    with pytest.raises(levelgen.LevelgenError, match="jobs 0"):
        levelgen.Project(game.root).build("en", jobs=0)


def test_show_draws_the_level_with_its_bonus_words(small_pack, cli, tmp_path):
    level = PackFolder(small_pack / "data/tr").level(100)
    png = tmp_path / "level.png"
    shown = cli("show", "--lang", "tr", 100, "--out", small_pack, "--png", png).stdout
    assert "\n".join(" ".join(row) for row in level.board.rows()) in shown
    parts = re.split("Words|Bonus words|Coverage", shown)
    on_board, bonus = (set(part.split()[1:]) for part in parts[1:3])
    assert on_board == set(level.board.words)
    assert bonus
    assert bonus.isdisjoint(on_board)
    with Image.open(png) as image:
        assert len(image.getcolors(10**6)) > 10
    assert (
        "It has 120 levels"
        in cli("show", "--lang", "tr", 121, "--out", small_pack, status=1).stderr
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--levels", 41], "the tiers end at level 40"),
        (["--lang", "xx"], "no definitions for the language 'xx'"),
        (["--db", "typo.db"], "typo.db: does not exist"),
        (["--definitions", "typo"], "typo: does not exist"),
    ],
)
def test_a_wrong_request_is_explained(game, arguments, cause):
    assert cause in game.build(*arguments, status=1).stderr
    assert not game.folder.exists()

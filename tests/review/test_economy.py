"""The report's economy, held to the game's own rules."""

import json
import subprocess
from pathlib import Path

import pytest

import levelgen
from levelgen.model.pack import Chapter
from levelgen.publish.site import load_site
from levelgen.review.report.economy import chapters_of
from tests.review.samples import content_of

PLAYER = Path(__file__).parents[1] / "js/typical_player.js"
LEVELS = range(1, 121)
# The numbers differ from the usual ones and from each other, so that a mix-up shows.
OWN = """
[economy]
start = { coins = 333, random = 1, chosen = 0, several = 1, rocket = 3 }
prices = { random = 170 }
every = { bonus_words = 7, wheel_hours = 40 }
[economy.rewards]
level = 1
combo = [2, 0, 4]
chapter = 61
bonus = 9
rocket_tile = 5
ufo = 11
gold = 13
monster = 17
wheel = [
  { item = "rocket", count = 2 }, { item = "coins", count = 19 }, { item = "random", count = 3 },
  { item = "coins", count = 23 }, { item = "chosen", count = 1 }, { item = "coins", count = 29 },
  { item = "coins", count = 31 }, { item = "coins", count = 37 },
]
"""


def economy_of(game, cli, hints=None):
    """`hints` has the hints that 100 players took on each of some levels."""
    if hints:
        rows = [f"{level},100,100,{count}\n" for level, count in hints.items()]
        (game / "results.csv").write_text("level,starts,finishes,hints\n" + "".join(rows))
        cli("results", "import", "--lang", "en", "results.csv", cwd=game)
    cli("report", "--lang", "en", cwd=game)
    return content_of(game / "output/report.html")["en"]["economy"]


@pytest.mark.parametrize("table", ["", OWN], ids=["usual", "own"])
def test_every_balance_is_what_the_games_rules_give(game, cli, table):
    (game / "levelgen.toml").write_text(f"format = 1\n{table}")
    hints = {number: 0 if number < 8 else 75 if number < 70 else 150 for number in LEVELS}
    economy = economy_of(game, cli, hints)
    project = levelgen.Project(game)
    pack, site = project.load("en"), load_site(game / "output", economy=project.workspace.economy)
    plan = {
        "folder": str(game / "output/data/en"),
        "economy": json.loads(site.read("site.json"))["economy"],
        "habits": economy["habits"],
        "hints": [hints[number] / 100 for number in LEVELS],
        "bonusWords": [pack.coverage(number).missed for number in LEVELS],
    }
    run = subprocess.run(["node", PLAYER], input=json.dumps(plan), capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert json.loads(run.stdout) == {"balances": economy["balances"], "short": economy["short"]}

    total, chapters = economy["total"], economy["chapters"]
    assert economy["short"] and total["spent"]
    assert all(total["earned"].values()) or not table
    assert economy["start"] + sum(total["earned"].values()) - total["spent"] == total["balance"]
    assert sum(chapter["spent"] for chapter in chapters) == total["spent"]


def test_results_take_the_models_place_and_scale_it_elsewhere(game, cli):
    pack = levelgen.Project(game).load("en")
    expected = {number: pack.play(number).hints for number in LEVELS}
    modelled = economy_of(game, cli)
    assert (modelled["measured"], modelled["scale"], modelled["short"]) == (0, None, [])
    assert modelled["total"]["wanted"] == int(sum(expected.values()))

    measured = economy_of(game, cli, {n: round(300 * expected[n]) for n in range(1, 111)})
    assert (measured["measured"], measured["scale"]) == (110, pytest.approx(3, abs=0.02))
    assert measured["total"]["wanted"] == pytest.approx(3 * sum(expected.values()), abs=1.5)


def test_levels_before_the_first_named_chapter_make_chapters_of_twenty():
    chapters = chapters_of([Chapter("Meadow", 31, 60)], 60)
    assert chapters == [("Chapter 1", 1, 20), ("Chapter 2", 21, 30), ("Meadow", 31, 60)]

"""The saves that d012330 wrote, from tests/promises/d012330/, in the games."""

import json
import shutil
from datetime import timedelta

import pytest
from playwright.sync_api import expect

import levelgen
from tests.browser.connect_player import Pack, Player
from tests.browser.guess_page import NOON, Guess
from tests.promises.stored import SECOND_FIXTURES, served, unpack_workspace

SAVES = json.loads((SECOND_FIXTURES / "saves.json").read_bytes())
APP_HOST = f"""
const records = {json.dumps(SAVES["app"])};
window.levelgenHost = {{
  storage: {{ readAll: async () => records, write: async (key, text) => (records[key] = text) }},
  shop: {{ products: async () => [], onPurchase: (pay) => pay({{ id: "token 1", coins: 240 }}) }},
}};
"""
# The route, the pack, the level's number, and the word that was found on it.
HALF_SOLVED = [
    ("connect", "easier", 46, "DOLLAR"),
    ("connect?pack=spring", "spring", 2, "CAMEL"),
    ("connect?day=2027-03-08", "daily-en", 8, "CLAIM"),
    ("connect?again=12", "easier", 12, "DIAL"),
]


@pytest.fixture(scope="module")
def studio(tmp_path_factory, shipped_art):
    """The address and the output folder of the stored packs, built and frozen again."""
    game = unpack_workspace(tmp_path_factory.mktemp("studio"), SECOND_FIXTURES)
    shutil.copytree(shipped_art.out, game / "output", dirs_exist_ok=True)
    project = levelgen.Project(game)
    lengths = {"en": 55, "es": 8} | dict.fromkeys(project.packs())
    lengths["easier"] = 50  # its level 53 repeats its level 47, and may not go out
    for pack, levels in lengths.items():
        project.build(pack, levels=levels)
    project.freeze_all()
    with served(game) as address:
        yield address, game / "output"


@pytest.mark.parametrize("store", ["localStorage", "indexedDB", "app", "file"])
def test_both_games_go_on_where_they_were(new_page, studio, store):
    address, output = studio
    origin = {"origin": address.rstrip("/"), "localStorage": []}
    if store in ("localStorage", "indexedDB"):
        origin[store] = SAVES[store]
    page = new_page(storage_state={"cookies": [], "origins": [origin]}, timezone_id="UTC")
    if store == "app":
        page.add_init_script(APP_HOST)
    game = Guess(page, address, output, now=NOON + timedelta(days=1, minutes=1))
    player = Player(page, address, output)
    page.goto(f"{address}?lang=en")
    if store == "file":
        player.press("Settings")
        player.press("Your save")
        with page.expect_file_chooser() as chooser:
            player.press("Import a copy")
        chooser.value.set_files(SECOND_FIXTURES / "exported-save.json")
        player.press("Replace my save")

    player.expect_coins(863 if store == "app" else 598)  # the purchase is not paid again
    expect(page.locator(".card", has_text="Junior")).to_contain_text("1/5")
    expect(page.locator(".card", has_text="Daily").locator(".sprite")).to_have_count(1)  # a flame
    for route, pack, number, word in HALF_SOLVED:
        page.goto(f"{address}?lang=en#{route}")
        player.pack = Pack(output, "en", output / "packs" / pack)
        player.expect_level(number)
        expect(player.solved).to_have_text(list(word))
    expect(page.locator(".tile.hinted")).to_have_count(1)

    game.open(first_visit=False).button("Continue").click()
    expect(game.row(0)).to_have_text("BEBOP")
    expect(game.row(1)).to_have_text("BE")
    game.expect_points(8)

"""Prices from the site's data, and chapters as places."""

import json
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from levelgen.server.app import make_app
from tests.browser.connect_player import NO_HINTS, Player
from tests.browser.named_packs import add_pack
from tests.browser.touch import tap

OLD_SETTINGS = Path(__file__).parents[1] / "promises/d012330/settings.js"
SOURCE = "async picture => (await fetch(picture.src)).text()"


def expect_price(player, tool, coins):
    expect(player.tool(tool)).to_have_accessible_name(re.compile(rf"\b{coins} coins"))


def expect_picture(locator, pack, name):
    expect(locator).to_have_attribute("src", re.compile("^blob:"))
    assert locator.evaluate(SOURCE) == pack.read(name)


def test_an_old_copy_of_the_settings_counts_until_the_economy_sets_the_key(
    page, serve, game_output, tmp_path
):
    text = OLD_SETTINGS.read_text().replace("random: 100, chosen: 200", "random: 11, chosen: 22")
    (tmp_path / "connect").mkdir()
    (tmp_path / "connect/settings.js").write_text(text.replace("[0, 1, 2, 3]", "[1000]"))
    economy = {"prices": {"chosen": 33}, "rewards": {"level": 7}}
    url = serve(make_app(game_output, runtime=tmp_path, economy=economy))
    player = Player(page, url, game_output).start(12, hints=NO_HINTS)
    for tool, coins in (("random", 11), ("chosen", 33), ("several", 300)):
        expect_price(player, tool, coins)
    player.solve()
    player.expect_coins(500 + 7 + 1000 * len(player.words))


@pytest.mark.parametrize(("is_new", "coins"), [(True, 900), (False, 500)])
def test_a_variant_brings_its_prices_and_to_a_new_player_its_start(
    page, serve, game_output, tmp_path, is_new, coins
):
    output = shutil.copytree(game_output, tmp_path / "output")
    economy = {"start": {"coins": 900}, "prices": {"random": 40}}
    listing = {"kind": "variant", "base": "en", "first": 1, "last": 0, "share": 1}
    add_pack(output, "cheap", "en", range(1, 121), economy=economy, **listing)
    player = Player(page, serve(make_app(output)), output)
    player.start(1, hints=NO_HINTS, **({"languages": {}} if is_new else {}))
    for _ in range(2):
        expect_price(player, "random", 40)
        player.expect_coins(coins)
        page.reload()


def test_a_chapter_shows_behind_its_levels_on_its_card_and_on_the_map(player):
    page, pack, fetched = player.page, player.pack, set()
    page.on("request", lambda request: fetched.update(re.findall(r"chapters/\d+", request.url)))
    backdrop = page.locator("#backdrop img").last
    meadow = json.loads(pack.read("manifest.json"))["chapters"][1]
    player.start(39).solve()
    expect_picture(backdrop, pack, meadow["picture"])
    expect(player.dialog.locator(".result")).to_have_text("Meadow: 19 of 20")
    expect(player.dialog.get_by_role("progressbar")).to_have_attribute("aria-valuenow", "19")
    expect(player.dialog.get_by_role("progressbar")).to_have_attribute("aria-valuemax", "20")
    player.next_level()

    player.solve()
    coins = player.saved()["coins"]
    player.expect_coins(coins - 100)
    player.press("Next level")
    card = page.get_by_role("dialog", name="Meadow complete!")
    for text in (meadow["line"], "Chapter reward+100", "Next stop: Orchard"):
        expect(card).to_contain_text(text)
    expect_picture(card.locator("img"), pack, meadow["picture"])
    player.expect_coins(coins)
    assert fetched == {"chapters/21"}
    player.press("Travel on")
    player.expect_level(41)
    expect_picture(backdrop, pack, "chapters/41.svg")

    page.goto(f"{player.url}#map?level=30")
    expect(page.locator(".banner")).to_contain_text(meadow["line"])
    expect(page.get_by_role("img", name="Chapter reward: 100 coins")).to_be_visible()
    expect_picture(backdrop, pack, meadow["picture"])
    tap(page.locator(".banner"))
    expect(player.dialog.locator(".thumbnail img")).to_have_count(3)
    assert fetched == {"chapters/1", "chapters/21", "chapters/41"}

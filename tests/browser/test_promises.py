"""The first release's saves and a studio's overrides, from tests/promises/, in the games."""

import json
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.connect_player import Player
from tests.browser.guess_page import NOON, Guess
from tests.conftest import run
from tests.promises.stored import FIXTURES, served, unpack_workspace

SAVES = json.loads((FIXTURES / "saves.json").read_bytes())


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    """The address and the output folder of the stored pack, with art from the stored specs."""
    game = unpack_workspace(tmp_path_factory.mktemp("studio"))
    run("atlas", *(f"atlas_specs/{n}.toml" for n in ("board", "ui", "items", "effects")), cwd=game)
    run("freeze", cwd=game)  # The adopted language's daily words were built and never frozen.
    with served(game) as address:
        yield address, game / "output"


def saved_page(new_page, address, store):
    origin = {"origin": address.rstrip("/"), "localStorage": [], store: SAVES[store]}
    return new_page(storage_state={"cookies": [], "origins": [origin]}, timezone_id="UTC")


@pytest.mark.parametrize("store", ["localStorage", "indexedDB"])
def test_a_half_solved_level_goes_on(new_page, studio, store):
    address, output = studio
    player = Player(saved_page(new_page, address, store), address, output)
    player.page.goto(f"{address}?lang=en#connect")
    player.expect_level(12).expect_coins(877)  # the host's gift is not paid again
    expect(player.shown).to_have_text(["L", "O", "L", "W"])
    assert player.order() == "OBWL"
    player.type("BOW", "BOWL")  # the bonus word was found before
    expect(player.page.locator(".combo")).to_have_text("×2")
    assert player.saved()["bonusWords"] == 1
    assert player.saved()["hints"].items() >= {"random": 1, "rocket": 2}.items()
    player.solve()
    player.page.goto(f"{address}?lang=es#connect")
    player.expect_level(3)


def test_a_half_played_round_goes_on_under_its_profile(new_page, studio):
    address, output = studio
    page = saved_page(new_page, address, "localStorage")
    game = Guess(page, address, output, now=NOON + timedelta(days=1, minutes=1))
    game.open(first_visit=False).button("Continue").click()
    expect(game.row(0)).to_have_text("BECKS")
    expect(game.row(1)).to_have_text("BE")
    game.expect_points(12)
    expect(game.button("Hint, 2 left")).to_be_visible()  # the studio's number
    with page.expect_response("**/api/rounds") as reply:
        game.enter("DEL", "MANOR")
    game.expect_result("Solved in 3 tries", 13)  # with the studio's multiplier
    assert reply.value.json()["profile"].items() >= {"name": "Ada", "points": 25}.items()


def test_a_studios_text_settings_and_host_are_used(page, studio):
    address, output = studio
    player = Player(page, address, output)
    page.goto(f"{address}?lang=en")
    expect(page).to_have_title("Studio Words")
    player.press("Puzzle 1")
    player.expect_level(1).expect_coins(1234 + 100)
    player.solve()
    coins = player.saved()["coins"]
    player.next_level()
    player.press(f"{coins:,} coins")
    player.press("$0.99")
    player.expect_coins(coins + 240)

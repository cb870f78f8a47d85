"""A short play-through of each game in a stock Firefox, driven over WebDriver BiDi."""

import os
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PATIENCE_MS, PHONE
from tests.browser.connect_player import Player
from tests.browser.guess_page import Guess
from tests.browser.touch import centre_of


@pytest.fixture(scope="module")
def firefox(playwright):
    names = (os.environ.get("FIREFOX"), "firefox-esr", "firefox")
    path = next(filter(None, (name and shutil.which(name) for name in names)), None)
    if path is None:
        pytest.skip("No Firefox: put it on PATH, or name it in $FIREFOX.")
    browser = playwright.firefox.launch(channel="moz-firefox", executable_path=path)
    yield browser
    browser.close()


def test_both_games_play_in_firefox(firefox, game_url, game_output):
    page, errors = firefox.new_page(viewport=PHONE), []
    page.set_default_timeout(3 * PATIENCE_MS)
    page.on("pageerror", errors.append)
    player = Player(page, game_url, game_output).start(1)

    def drag(word):
        centre_of(page.locator(".letter").first)
        first, *rest = player.places(word)
        page.mouse.move(*first)
        page.mouse.down()
        for place in rest:
            page.mouse.move(*place)
        page.mouse.up()

    player.solve(drag)
    page.get_by_role("button", name="Next level").click()
    player.expect_level(2)
    page.get_by_role("button", name="Main menu").click()

    game = Guess(page, game_url, game_output)
    page.get_by_role("button", name="Guess the word").click()
    page.get_by_role("button", name="Let's play").click()
    game.type(game.daily_word())
    page.keyboard.press("Enter")
    expect(game.dialog).to_contain_text("You won")
    assert errors == []

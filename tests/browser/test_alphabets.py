"""Both games and the report in a right-to-left language, and in one with a tile of two letters."""

import pytest
from playwright.sync_api import expect

from levelgen.server.app import make_app
from tests.browser.connect_player import Player
from tests.browser.guess_page import Guess
from tests.words.small_languages import build_languages

LEFTS = "tiles => tiles.map(tile => tile.getBoundingClientRect().x)"


@pytest.fixture(scope="module")
def output(made_once):
    return made_once("small_languages", build_languages) / "output"


def test_right_to_left_words_start_on_the_right(page, serve, output, cli, tmp_path):
    url = serve(make_app(output))
    player = Player(page, url, output, "he").start()
    across = next(cells for cells in player.board.values() if cells[1] == cells[0] + 1)
    lefts = [player.tile(cell).evaluate("tile => tile.offsetLeft") for cell in across]
    assert lefts == sorted(set(lefts), reverse=True)
    player.tile(across[0]).press("ArrowLeft")
    expect(player.tile(across[1])).to_be_focused()
    player.drag("כלב", release=False)
    expect(player.pill).to_contain_text("כלב")
    lefts = page.locator(".spelled span").evaluate_all(LEFTS)
    assert lefts == sorted(set(lefts), reverse=True)

    guess = Guess(page, url, output, "he").open()
    lefts = guess.row(0).locator(".guess-tile").evaluate_all(LEFTS)
    assert lefts == sorted(set(lefts), reverse=True)

    cli("report", "--lang", "he", "--file", tmp_path / "report.html", cwd=output.parent)
    page.goto((tmp_path / "report.html").as_uri())
    board = page.locator("svg.board").first
    first, last = (board.locator("g", has_text=letter).evaluate_all(LEFTS) for letter in "כב")
    assert max(first) > min(last)


def test_i_and_j_are_typed_as_one_tile(new_page, serve, output):
    url, page = serve(make_app(output)), new_page(locale="nl-NL")
    page.goto(url)
    expect(page.locator("dialog footer button").first).to_have_text("Vlaams")
    page = new_page()
    player = Player(page, url, output, "nl-BE").start()
    player.type("rijst")
    expect(player.solved).to_have_count(4)
    guess = Guess(page, url, output, "nl-BE").open()
    page.keyboard.type("strijk")
    expect(guess.row(0).locator(".guess-tile")).to_have_text(list("STRĲK"))

"""What keeps a save from a browser's clean-up: persistence, installing, and a copy in a file."""

import json

from playwright.sync_api import expect

from tests.browser.connect_player import Player
from tests.browser.guess_page import Guess

OFFER = """dispatchEvent(Object.assign(new Event("beforeinstallprompt"), {
    prompt: async () => (window.prompted = true),
}))"""
SAFARI = "navigator.standalone = false"


def open_save_dialog(player):
    player.press("Settings")
    player.press("Your save")


def choose(player, contents):
    with player.page.expect_file_chooser() as chooser:
        player.press("Import a copy")
    file = {"name": "mine.json", "mimeType": "application/json", "buffer": contents}
    chooser.value.set_files(file)


def test_a_copy_carries_both_games_to_another_device_and_a_bad_one_changes_nothing(
    player, new_page, game_url, game_output
):
    player.start(12, coins=777).type(player.words[0])
    game = Guess(player.page, game_url, game_output)
    game.open().enter(game.daily_word())
    expect(game.dialog).to_contain_text("You won")
    points = int(game.dialog.locator("dd").first.inner_text())
    player.page.goto(f"{game_url}#title")
    expect(player.page.locator(".title")).to_be_visible()
    open_save_dialog(player)
    with player.page.expect_download() as download:
        player.press("Export a copy")
    expect(player.page.locator(".toast")).to_contain_text(download.value.suggested_filename)
    copy = download.value.path().read_bytes()

    other = Player(new_page(), game_url, game_output).start(31, coins=5)
    open_save_dialog(other)
    for contents, reason in (
        (b"\x89PNG", "is not a save"),
        (copy[:-9], "is damaged"),
        (copy.replace(b'"coins":777', b'"coins":"x"'), "is damaged"),
        (json.dumps(json.loads(copy) | {"format": 2}).encode(), "is from a newer version"),
    ):
        choose(other, contents)
        expect(other.dialog).to_contain_text(f"mine.json {reason}")
        other.press("Close")
    assert other.saved()["coins"] == 5

    # As Notepad would save it again.
    choose(other, json.dumps(json.loads(copy), indent=2).replace("\n", "\r\n").encode("utf-8-sig"))
    other.press("Replace my save")
    other.expect_level(12).expect_coins(777)
    other.expect_said("Your save has been imported.")
    assert "?" not in other.page.url
    expect(other.solved).to_have_text(list(player.words[0]))
    game = Guess(other.page, game_url, game_output)
    other.page.goto(f"{game_url}#guess")
    expect(other.page.locator(".guess-points")).not_to_have_text("0")
    assert int(other.page.locator(".guess-points").inner_text()) >= points > 0


def test_play_asks_for_persistence_and_the_title_offers_installing(player):
    page = player.page
    page.add_init_script("window.asked = 0; navigator.storage.persist = async () => ++asked;")
    player.start(12).type(*player.words[:2])
    assert page.evaluate("asked") == 1
    player.press("Main menu")
    install = page.get_by_role("button", name="Install the game")
    expect(page.locator(".title")).to_be_visible()
    expect(install).to_be_hidden()
    page.evaluate(OFFER)
    player.press("Install the game")
    assert page.evaluate("prompted")
    expect(install).to_be_hidden()

    page.evaluate(SAFARI)
    open_save_dialog(player)
    player.press("Install the game")
    expect(player.dialog).to_contain_text("Add to Home Screen")

import json

import pytest
from playwright.sync_api import expect

from tests.browser.connect_player import Player

FILL_STORE = """() => {
    for (let size = 2 ** 22, n = 0; size >= 1; ) {
        try { localStorage.setItem(`${n++}`, "x".repeat(size)); } catch { size = size >> 1; }
    }
}"""
REFUSE_WRITES = """Storage.prototype.setItem = () => {
    throw new DOMException("full", "QuotaExceededError");
}; 0"""
NO_DATABASE = "delete window.indexedDB"


def half_solve(player):
    player.start(12, coins=777).type(player.words[0])
    player.tool("random").click()
    expect(player.shown).to_have_count(len(player.words[0]) + 1)
    return player.shown.all_text_contents()


def expect_restored(player, letters):
    player.page.reload()
    player.expect_level(12).expect_coins(777)
    expect(player.shown).to_have_text(letters)


def test_a_reload_in_mid_level_restores_tiles_dial_and_combo(player):
    letters = half_solve(player)
    order = player.order()
    expect_restored(player, letters)
    assert player.order() == order
    player.type(player.words[-1])
    expect(player.page.locator(".combo")).to_have_text("×2")


def test_a_damaged_store_costs_nothing(player):
    letters = half_solve(player)
    wrong_shape = json.dumps({"format": 1, "revision": 999, "data": {"coins": "many"}})
    for junk in ('{"format":1,"revis', wrong_shape):
        player.page.evaluate(
            "junk => Object.keys(localStorage).forEach(key => localStorage.setItem(key, junk))",
            junk,
        )
        expect_restored(player, letters)


@pytest.mark.parametrize(
    ("before", "trouble"), [(NO_DATABASE, FILL_STORE), ("", REFUSE_WRITES)], ids=["full", "refused"]
)
def test_a_full_store_costs_nothing(player, before, trouble):
    player.page.add_init_script(before or ";")
    half_solve(player)
    player.page.evaluate(trouble)
    player.type(player.words[-1])
    for cell, letter in zip(player.board[player.words[-1]], player.words[-1], strict=True):
        expect(player.tile(cell)).to_have_text(letter)
    expect_restored(player, player.shown.all_text_contents())


def test_with_nowhere_to_save_play_goes_on_and_the_player_is_told(player):
    player.page.add_init_script(NO_DATABASE)
    half_solve(player)
    player.page.evaluate(REFUSE_WRITES)
    player.type(player.words[1])
    player.expect_said("no room to save")
    player.press("Main menu")
    player.press("Level 12")
    expect(player.tile(player.board[player.words[1]][-1])).to_have_text(player.words[1][-1])


def test_a_newer_save_is_reported_and_left_untouched(player):
    half_solve(player)
    newer = json.dumps({"format": 4, "revision": 1, "data": "from the future"})
    player.page.evaluate("pair => localStorage.setItem(...pair)", [player.key, newer])
    player.page.reload()
    expect(player.page.locator(".toast")).to_contain_text("newer version")
    player.expect_level(1).type(player.words[0])
    expect(player.solved).to_have_count(len(player.words[0]))
    assert player.page.evaluate("key => localStorage.getItem(key)", player.key) == newer


def test_a_second_tab_follows_the_first(player, game_url, game_output):
    letters = half_solve(player)
    other = Player(player.page.context.new_page(), game_url, game_output)
    other.page.goto(f"{game_url}#connect")
    expect(other.shown).to_have_text(letters)
    other.expect_level(12).solve()
    player.expect_level(13).expect_coins(other.saved()["coins"])


def test_the_preview_keeps_the_focus_and_names_a_wrong_language(player, game_url):
    page = player.page
    page.goto(f"{game_url}?lang=de&level=7")
    expect(page.locator("#announcer")).to_contain_text("There is no language “de” here.")
    expect(page.get_by_text("nothing is saved")).to_be_visible()
    page.get_by_role("button", name="Next level").press("Enter")
    player.expect_level(8)
    expect(page.get_by_role("button", name="Next level")).to_be_focused()
    page.goto(f"{game_url}?lang=TR&level=7")
    expect(page.locator("h1")).to_have_accessible_name("Bölüm 7")


def test_the_preview_shows_answers_and_leaves_progress_alone(player, game_url):
    half_solve(player)
    page = player.page
    before = page.evaluate("({ ...localStorage })")
    page.goto(f"{game_url}?lang=en&level=77")
    player.expect_level(77).expect_coins(500)
    word = player.words[-1]
    answer = "tile => getComputedStyle(tile, '::before').content"
    assert player.tile(player.board[word][0]).evaluate(answer) == "none"
    page.get_by_role("switch", name="Answers").click()
    assert player.tile(player.board[word][0]).evaluate(answer) == f'"{word[0]}"'
    player.type(word)
    expect(player.solved).to_have_count(len(word))
    player.press("Next level")
    player.expect_level(78)
    page.goto(f"{game_url}?lang=tr&level=2500")
    expect(page.locator("h1")).to_have_accessible_name("Bölüm 120")
    assert page.evaluate("({ ...localStorage })") == before

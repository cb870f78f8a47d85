"""The guessing game across days, tabs, languages and settings."""

import pytest
from playwright.sync_api import expect

from tests.browser.guess_page import Guess
from tests.browser.touch import tap


@pytest.fixture
def game(new_page, game_url, game_output):
    return Guess(new_page(timezone_id="UTC"), game_url, game_output).open()


def expect_daily(game, day):
    tab = game.page.get_by_role("button", name=f"Daily Mar {day}")
    expect(tab).to_have_attribute("aria-pressed", "true")


def test_each_new_days_word_is_offered_after_free_play(game):
    game.press("Free play")
    game.enter(game.free_word())
    game.press("Next word")  # the player has passed over today's word
    game.wait(days=1)
    expect_daily(game, 11)

    game.press("Free play")
    game.press("Main menu")
    game.wait(days=1)
    game.press("Guess the word")
    expect_daily(game, 12)

    game.press("Free play")
    game.press("Hint")
    game.wait(days=1)
    expect(game.button("Daily Mar 13")).to_have_class("waiting")
    game.enter(game.free_word())
    game.press("Today's word")
    expect_daily(game, 13)


def test_two_tabs_keep_each_others_settings(game):
    tab = game.another_tab()
    game.press("Settings")
    tap(game.dialog.get_by_label("High contrast"))
    game.dialog.get_by_label("Keyboard").select_option("A to Z")
    expect(tab.page.locator("html.contrast .guess-keyboard")).to_contain_text("ABCDEF")
    tab.press("Settings")
    tap(tab.dialog.get_by_label("Sound"))
    game.reload()
    game.press("Settings")
    expect(game.dialog.get_by_label("High contrast")).to_be_checked()
    expect(game.dialog.get_by_label("Sound")).not_to_be_checked()


def test_changing_language_warns_that_the_clock_runs_on(game):
    game.choose_difficulty("Insane")
    game.tap_keys("A")
    for choice in ("Keep playing", "Leave"):
        expect(game.row(0)).to_have_text("A")
        game.press("Settings")
        game.dialog.get_by_label("Language").select_option("es")
        expect(game.dialog).to_contain_text("The clock keeps running")
        game.press(choice)
    expect(game.key("Ñ")).to_be_visible()


def test_a_phone_can_bring_back_the_hidden_keyboard(game):
    game.press("Settings")
    game.dialog.get_by_label("Keyboard").select_option("Hidden")
    game.close_dialog()
    expect(game.key("A")).to_be_hidden()
    game.press("Show the keyboard")
    game.tap_keys("A")
    expect(game.row(0)).to_have_text("A")


def test_a_win_in_the_last_row_says_why_it_scores_nothing(game):
    game.choose_difficulty("Hard")
    game.enter(*game.misses(5), game.daily_word())
    game.expect_result("Points come from the rows that are left", 0)

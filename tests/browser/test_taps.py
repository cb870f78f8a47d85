"""A tap presses what the player aimed at, once, and Back closes what is on top."""

import pytest
from playwright.sync_api import expect

from tests.browser.connect_player import NO_HINTS
from tests.browser.touch import centre_of, double_tap, in_an_instant, tap, wait_for_taps


def open_dialogs(player):
    return player.page.locator("dialog[open]")


def test_taps_that_close_dialogs_press_nothing_underneath(player):
    player.start(12, hints=NO_HINTS)
    x, y = centre_of(player.tool("rocket"))
    player.page.add_style_tag(content=".panel { max-height: 40% !important }")
    player.press("Settings")
    player.press("How to play")
    for left in (1, 0):
        wait_for_taps(player.page)
        with in_an_instant(player.page):
            player.page.touchscreen.tap(x, y)
            player.page.touchscreen.tap(x, y)
        expect(open_dialogs(player)).to_have_count(left)
    assert player.saved()["coins"] == 500


@pytest.mark.parametrize(("hint", "price"), [("random", 100), ("several", 300), ("rocket", 200)])
def test_a_double_tap_buys_one_hint_and_a_later_tap_another(player, hint, price):
    player.start(118, coins=1000, hints=NO_HINTS)
    double_tap(player.tool(hint))
    assert player.saved()["coins"] == 1000 - price
    tap(player.tool(hint))
    assert player.saved()["coins"] == 1000 - 2 * price


def test_a_double_tap_does_not_close_the_dialog_that_it_opened(player):
    player.start(12)
    double_tap(player.tool("bonus"))
    expect(player.dialog).to_have_accessible_name("Bonus words")


def test_a_tap_straight_after_a_quick_swipe_counts(player):
    player.start(118, coins=1000, hints=NO_HINTS)
    for hints in (1, 2, 3):
        player.drag(player.pack.miss(118))
        tap(player.tool("random"))
        assert player.saved()["coins"] == 1000 - 100 * hints


def test_a_quick_tap_elsewhere_is_no_second_tap(player):
    player.start(118, coins=1000, hints=NO_HINTS)
    places = [centre_of(player.tool(hint)) for hint in ("random", "rocket")]
    with in_an_instant(player.page):
        for place in places:
            player.page.touchscreen.tap(*place)
    assert player.saved()["coins"] == 1000 - 100 - 200


def test_back_closes_one_dialog_at_a_time_and_then_leaves_the_screen(player):
    page = player.page
    player.start(12).press("Main menu")
    player.press("Level 12")
    player.expect_level(12).press("Settings")
    player.press("How to play")
    page.go_back()
    expect(player.dialog).to_have_accessible_name("Settings")
    page.go_back()
    expect(open_dialogs(player)).to_have_count(0)
    player.expect_level(12).press("Settings")
    player.press("Close")
    page.go_back()
    expect(page.locator(".title")).to_be_visible()


def test_back_from_a_dialog_of_the_first_screen_stays_in_the_game(player):
    player.start(12).press("Lucky wheel")
    player.page.go_back()
    expect(open_dialogs(player)).to_have_count(0)
    player.expect_level(12)

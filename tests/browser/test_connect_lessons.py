"""What a newcomer is shown, and when."""

from playwright.sync_api import expect

from tests.browser.touch import tap

TOOLS = ["shuffle", "random", "chosen", "several", "rocket"]


def tools_shown(player):
    buttons = player.page.locator(".tool:visible, .wheel-button:visible")
    return set(buttons.evaluate_all("all => all.map((button) => button.dataset.tool ?? 'wheel')"))


def test_the_first_level_has_only_the_dial_and_its_text_outlasts_a_tap(player):
    player.start(1, lessons=[])
    assert tools_shown(player) == set()
    player.page.keyboard.press("1")
    assert player.saved()["hints"]["random"] == 2

    tap(player.page.locator(".letter").first)
    expect(player.pill).to_be_visible()
    expect(player.coach).to_be_visible()
    advice, word = player.coach.bounding_box(), player.pill.bounding_box()
    assert advice["y"] + advice["height"] <= word["y"]


def test_a_tool_comes_in_with_its_lesson(player):
    player.start(4, lessons=["dial", "shuffle"])
    expect(player.coach).to_contain_text("The bulb")
    assert tools_shown(player) == {"shuffle", "random"}


def test_the_wheel_comes_last_and_opens_again_on_what_it_gave(player):
    page = player.page
    player.start(11, lessons=["dial", *TOOLS])
    expect(player.coach).to_contain_text("The lucky wheel")
    assert tools_shown(player) == {*TOOLS, "wheel"}
    page.evaluate("() => { Math.random = () => 0.2 }")
    player.press("Lucky wheel")
    player.press("Spin")
    expect(player.dialog).to_contain_text("You won: Bulb")
    player.press("Close")
    expect(player.coach).to_be_hidden()

    player.press("Main menu")
    player.press("Lucky wheel")
    expect(player.dialog).to_contain_text("You won: Bulb")
    heights = page.locator(".slice .sprite").evaluate_all(
        "all => all.map((prize) => prize.getBoundingClientRect().y)"
    )
    assert heights.index(min(heights)) == 1  # the bulb is under the pointer


def test_the_titles_settings_explain_the_game(player):
    player.start(12).press("Main menu")
    expect(player.page.locator(".title")).to_be_visible()
    player.press("Settings")
    player.press("How to play")
    expect(player.dialog).to_contain_text("Swipe across the letters")

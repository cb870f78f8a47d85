"""Hints, boosters, the wheel, tutorials and the host's services."""

import re
from datetime import datetime

from playwright.sync_api import expect

from tests.browser.connect_player import NO_HINTS
from tests.browser.touch import centre_of

HOST = """window.calls = [];
const call = (name, result) => async () => (calls.push(name), result);
window.levelgenHost = {
  showRewardedVideo: call("video", true),
  showInterstitial: call("interstitial"),
  shop: {
    products: async () => [
      { id: "small", coins: 240, price: "$0.99" },
      { id: "broken", coins: 9000, price: "$9.99" },
    ],
    buy: async (id) => id === "small" || Promise.reject(new Error("declined")),
  },
  onGift: (receive) => (window.give = receive),
  rate: call("rate"),
  supportEmail: "help@example.org",
};"""


def stop_clock(page):
    page.clock.install(time=datetime(2026, 6, 1, 12))
    page.clock.pause_at(datetime(2026, 6, 1, 13))


def test_every_hint_reveals_its_tiles_at_its_price(player):
    player.start(118, coins=850, hints=NO_HINTS | {"random": 1})
    player.tool("rocket").click()
    expect(player.shown).to_have_count(2)
    coins = player.page.locator(".on-tile.coin").count()
    ends = {int(tile.get_attribute("data-cell")) for tile in player.shown.all()}
    word = next(w for w, cells in player.board.items() if {cells[0], cells[-1]} == ends)
    assert coins == len(word) - 2
    player.type(word)
    purse, shown = 650 + 3 * coins, len(word)
    player.expect_coins(purse)

    for hint, price, tiles in (("random", 0, 1), ("random", 100, 1), ("several", 300, 4)):
        player.tool(hint).click()
        purse, shown = purse - price, shown + tiles
        expect(player.shown).to_have_count(shown)
        player.expect_coins(purse)

    player.tool("chosen").click()
    player.page.keyboard.press("Escape")
    player.tool("chosen").click()
    cell = int(player.page.locator(".tile.open").last.get_attribute("data-cell"))
    player.tile(cell).click()
    word = player.word_at(cell)
    expect(player.tile(cell)).to_have_text(word[player.board[word].index(cell)])
    player.expect_coins(purse - 200)

    player.tool("random").click()
    expect(player.dialog).to_have_accessible_name("Not enough coins")
    expect(player.dialog.get_by_role("button")).to_have_text(["", "Lucky wheel"])
    expect(player.shown).to_have_count(shown + 1)


def test_the_ufo_pays_if_tapped_in_time(player):
    stop_clock(player.page)
    player.start(15, lessons=["dial"]).type(player.words[0])
    expect(player.coach).to_contain_text("within 10 seconds")
    player.page.clock.run_for(9000)
    # Over a solved word, whose dictionary must not open when the UFO goes from under the finger.
    x, y = centre_of(player.solved.first)
    place = f"left: {x}px; top: {y}px; translate: -50% -50%; position: fixed; animation: none"
    player.page.add_style_tag(content=f".ufo {{ {place} }}")
    player.page.touchscreen.tap(x, y)
    player.expect_coins(515)
    expect(player.dialog).to_have_count(0)
    expect(player.coach).to_be_hidden()


def test_the_ufo_leaves_after_ten_seconds_even_across_a_reload(player):
    stop_clock(player.page)
    player.start(55).type(player.words[0])
    player.page.clock.run_for(6000)
    player.page.reload()
    expect(player.page.locator(".ufo")).to_be_visible()
    player.page.clock.run_for(4000)
    expect(player.page.locator(".ufo")).to_be_hidden()
    player.expect_coins(500)


def test_a_bomb_takes_bought_moves_and_is_defused(player):
    player.page.add_init_script(HOST)
    player.start(20, lessons=["dial"])
    expect(player.coach).to_contain_text("A bomb!")
    for choice in ("5 more moves", "Watch for 5 moves"):
        player.type(*[player.pack.miss(20)] * player.fuse())
        player.press(choice)
        expect(player.page.locator(".bomb")).to_have_text("5")
        player.expect_coins(450)
    player.type(player.word_at(player.cell_of(".bomb")))
    player.expect_said("Bomb defused")


def test_a_bomb_that_runs_out_cannot_be_dodged(player):
    player.start(40, coins=10)
    bomb = player.cell_of(".bomb")
    safe = next(word for word, cells in player.board.items() if bomb not in cells)
    player.type(safe, *[player.pack.miss(40)] * (player.fuse() - 1))
    player.page.reload()
    expect(player.dialog.get_by_role("button", name="5 more moves")).to_be_disabled()
    player.press("Let it go off")
    expect(player.page.locator(".bomb")).to_have_count(0)
    expect(player.shown).to_have_count(0)
    player.solve()


def test_the_gold_pack_pays_with_its_tile(player):
    player.start(25, lessons=["dial"])
    expect(player.coach).to_contain_text("gold pack")
    player.type(player.word_at(player.cell_of(".gold")))
    player.expect_coins(525)


def test_the_monster_hops_and_is_caught(player):
    player.start(30, lessons=["dial"])
    expect(player.coach).to_contain_text("monster")
    before = player.cell_of(".monster")
    player.type(player.pack.miss(30))
    assert player.cell_of(".monster") != before
    player.type(player.word_at(player.cell_of(".monster")))
    player.expect_coins(510)


def test_the_wheel_pays_the_slice_under_the_pointer_once_a_day(player):
    page = player.page
    stop_clock(page)
    player.start(12).press("Lucky wheel")
    page.evaluate("Math.random = () => 6.5 / 8")
    player.press("Spin")
    expect(player.dialog).to_contain_text("You won: 250 coins")
    tops = [prize.bounding_box()["y"] for prize in page.locator(".slice .sprite").all()]
    expect(page.locator(".slice").nth(tops.index(min(tops)))).to_have_text("250")
    page.reload()
    player.expect_coins(750)
    player.press("Lucky wheel")
    expect(page.get_by_role("button", name="Next spin in 24:00:00")).to_be_disabled()
    page.clock.fast_forward("24:00:00")
    page.evaluate("Math.random = () => 5.5 / 8")
    player.press("Spin")
    expect(player.tool("rocket")).to_have_accessible_name("Rocket, 3 in hand")


def test_the_tutorials_are_followed_once_each_with_no_adverts(player):
    player.page.add_init_script(HOST)
    player.start(1, lessons=[])
    expect(player.coach).to_contain_text("Swipe across")
    tools = {2: "shuffle", 4: "random", 6: "chosen", 8: "several", 10: "rocket"}
    for level in range(1, 11):
        if level in tools:
            expect(player.page.locator(".pointed")).to_have_attribute("data-tool", tools[level])
            player.tool(tools[level]).click()
            if tools[level] == "chosen":
                player.page.locator(".tile.open").first.click()
        if level > 1:
            expect(player.coach).to_be_hidden()
            expect(player.page.locator("[data-kind=lesson]")).to_have_count(0)
        player.solve()
        player.next_level()
    assert player.saved()["hints"] == dict.fromkeys(NO_HINTS, 2)
    assert player.page.evaluate("calls") == []


def test_bonus_words_are_taught_once_and_an_idle_player_is_nudged(player):
    stop_clock(player.page)
    level = next(n for n in range(31, 120) if n % 5 and len(player.pack.bonus_words(n)) > 1)
    player.start(level, lessons=["dial", "shuffle", "random", "chosen", "several", "rocket"])
    first, second, *_ = player.pack.bonus_words(level)
    player.type(first)
    player.page.locator(".pointed[data-tool=bonus]").click()
    player.press("Close")
    player.type(second)
    expect(player.page.locator(".pointed, .nudge")).to_have_count(0)
    player.page.clock.run_for(20_000)
    expect(player.tool("random")).to_have_class(re.compile("nudge"))
    player.type(player.words[0])
    expect(player.page.locator(".nudge")).to_have_count(0)


def test_the_host_provides_videos_a_shop_gifts_adverts_and_rating(player):
    page = player.page
    page.add_init_script(HOST)
    stop_clock(page)
    player.start(21).press("500 coins")
    player.press("Watch for 20 coins")
    expect(page.get_by_role("button", name="Next video in 40 s")).to_be_disabled()
    page.clock.run_for(40_000)
    player.press("Watch for 20 coins")
    player.press("$0.99")
    player.press("$9.99")
    expect(page.locator(".toast")).to_have_text("Nothing was bought.")
    player.press("Close")
    page.evaluate("for (const id of ['a', 'a']) give({ id, coins: 7 })")
    player.expect_coins(500 + 20 + 20 + 240 + 7)

    player.solve()
    player.next_level()
    player.solve()
    player.press("Next level")
    player.press("Rate us")
    player.expect_level(23).press("Settings")
    expect(page.get_by_role("link")).to_have_attribute("href", "mailto:help@example.org")
    assert page.evaluate("calls") == ["video", "video", "interstitial", "rate"]


def test_what_the_host_lacks_is_hidden(player):
    player.start(12).press("Settings")
    expect(player.dialog.locator(".links > *")).to_have_text(
        ["How to play", "Your save", "Credits"]
    )
    player.press("Close")
    player.press("500 coins")
    expect(player.dialog.get_by_role("button")).to_have_text(["", "Lucky wheel"])

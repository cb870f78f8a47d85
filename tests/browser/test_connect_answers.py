"""Word Connect answers whatever a player tries, and says why when it cannot give what they want."""

import shutil

from playwright.sync_api import expect

from levelgen.server.app import make_app
from tests.browser.connect_player import NO_HINTS, Pack, Player
from tests.browser.touch import set_speed, tap

BROKEN_HOST = """const answers = [async () => false, () => Promise.reject(new Error("no video"))];
window.levelgenHost = {
  showRewardedVideo: () => answers.pop()(),
  showInterstitial: () => new Promise(() => {}),
};"""


def test_a_player_with_no_coins_is_shown_the_ways_to_some(player):
    page = player.page
    player.start(40, coins=0, hints=NO_HINTS).press("0 coins")
    expect(player.dialog).to_contain_text("Combo")
    player.press("Close")
    player.press("Settings")
    player.press("How to play")
    for topic in ("coins", "Combo", "not on the board", "wheel", "UFO", "bomb", "gold", "monster"):
        expect(player.dialog).to_contain_text(topic)
    page.reload()

    player.expect_level(40).type(*[player.pack.miss(40)] * player.fuse())
    expect(player.dialog).to_contain_text("That costs 50 coins, and you have 0.")
    player.press("More coins")
    player.press("Lucky wheel")
    page.evaluate("Math.random = () => 6.5 / 8")
    set_speed(page, 0.5)
    player.press("Spin")
    player.press("Close")
    expect(page.locator(".toast")).to_have_text("You won: 250 coins")
    player.press("5 more moves")
    assert (player.fuse(), player.saved()["coins"]) == (5, 200)


def test_a_booster_that_is_won_by_spelling_is_ringed_with_no_tapping_hand(player):
    player.start(25, lessons=["dial"])
    expect(player.page.locator(".tile.pointed .gold")).to_be_visible()
    expect(player.page.locator(".hand")).to_have_count(0)


def test_a_video_that_fails_says_so_and_an_advert_that_hangs_leaves_a_way_on(player):
    page = player.page
    page.add_init_script(BROKEN_HOST)
    page.clock.install()
    player.start(12).press("500 coins")
    for times in (1, 2):
        player.press("Watch for 20 coins")
        expect(player.dialog.locator(".announcer p", has_text="no reward")).to_have_count(times)
    player.press("Close")
    player.solve()
    player.press("Next level")
    expect(player.dialog).to_have_count(0)
    page.clock.fast_forward(3000)
    player.press("Next level")
    player.expect_level(13)


def test_the_keyboard_drops_no_letter_and_keeps_its_keys(player):
    player.start(12)
    keyboard, word = player.page.keyboard, player.words[0]
    stray = next(letter for letter in "QXZJ" if letter not in player.order())
    player.type(word[:2] + stray + word[2:])
    player.expect_said(f"{word[:2]}{stray}{word[2:]}: Use the dial's letters")
    expect(player.shown).to_have_count(0)
    keyboard.type((word + stray).lower())
    keyboard.press("Backspace")
    keyboard.press("Enter")
    expect(player.solved).to_have_count(len(word))

    keyboard.press("2")
    keyboard.press("Enter")
    order = player.order()
    keyboard.press("Space")
    assert player.order() != order

    player.solve()
    for key in ("Escape", "Escape", "Escape", "Enter"):
        keyboard.press(key)
    player.expect_level(13)


def test_the_end_of_a_pack_promises_no_more(page, serve, game_output, tmp_path):
    output = shutil.copytree(game_output, tmp_path / "output")
    Pack(output, "en").rewrite({}, levels=3, chapters=[{"name": "Dawn", "first": 1, "last": 3}])
    player = Player(page, serve(make_app(output)), output).start(2)
    player.solve()
    expect(player.dialog).to_contain_text("1 level to go")
    player.next_level()
    player.solve()
    expect(player.dialog).to_contain_text("That was the last level.")
    player.move_on()
    expect(page.locator(".all-done")).to_contain_text("You have reached the end.")
    tap(page.locator(".all-done button"))
    expect(page.locator(".title .primary")).to_have_text("Every level solved!")


def test_a_board_of_longer_words_says_so_and_shorter_tries_are_answered(
    page, serve, game_output, tmp_path
):
    output = shutil.copytree(game_output, tmp_path / "output")
    pack = Pack(output, "en")
    ids = {word: word_id for word_id, word in pack.words.items()}
    board = {"a": [f"{ids['PLANE']},0,3"], "d": [f"{ids['PLAN']},0,3"], "o": "5,4,PLANE"}
    short = board | {"d": [f"{ids['PEN']},0,3"]}
    pack.rewrite({"levels/11": board, "levels/12": short})
    player = Player(page, serve(make_app(output)), output).start(12)
    expect(page.locator(".word-space > p")).to_have_text("Words of 4 letters or more")
    for word, caption in (("PL", "Too short"), ("PEN", "Bonus word!")):
        player.drag(word)
        expect(player.pill.locator("small")).to_have_text(caption)
    expect(page.locator(".word-space > p")).to_be_visible()
    player.solve()
    player.next_level()
    expect(page.locator(".word-space > p")).to_have_count(0)


def test_a_level_that_an_update_replaces_says_so_and_gives_back_its_hint(
    page, serve, game_output, tmp_path
):
    output = shutil.copytree(game_output, tmp_path / "output")
    pack = Pack(output, "en")
    player = Player(page, serve(make_app(output)), output).start(12, hints=NO_HINTS)
    tap(player.tool("rocket"))
    other = next(n for n in range(31, 120) if pack.board(n).keys().isdisjoint(player.board))
    pack.rewrite({"levels/11": pack.file(other)})
    page.reload()
    expect(player.dialog).to_contain_text("so it starts again.You get 1 hint back.")
    player.press("Play on")
    expect(player.tool("rocket")).to_have_accessible_name("Rocket, 1 in hand")

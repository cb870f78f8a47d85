"""A long session of random taps and swipes."""

import random

from tests.browser.connect_player import NO_HINTS
from tests.browser.touch import swipe, tap, wait_for_taps

STEPS = 150
PRICES = {"random": 100, "chosen": 200, "several": 300, "rocket": 200, "moves": 50}
# Notes what each press lands on, and what the player's coins do until the next.
WATCH = """window.presses = [];
addEventListener("pointerdown", ({ target }) => {
    const button = target.closest("button");
    const isChosen = button?.matches(".choosing .tile") && "chosen";
    const isMoves = /more moves/.test(button?.textContent) && "moves";
    const isPrize = (button?.matches(".ufo") || button?.textContent === "Spin") && "prize";
    const isSpelling = target.closest(".dial, .pill") && "word";
    const tool = button?.dataset.tool !== "chosen" && button?.dataset.tool;
    presses.push({ on: tool || isChosen || isMoves || isPrize || isSpelling || "", changes: [] });
}, true);
const store = Storage.prototype.setItem;
Storage.prototype.setItem = function (key, text) {
    const coins = (text) => JSON.parse(text).data.coins;
    const change = key.endsWith("connect") && this[key] && coins(text) - coins(this[key]);
    if (change) presses.at(-1).changes.push(change);
    store.call(this, key, text);
};"""
LOOK = """() => {
    const centre = (element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        return [x + width / 2, y + height / 2];
    };
    const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
    const place = dialog ?? document.querySelector("#screen > :not([inert])");
    const buttons = [...(place?.querySelectorAll("button:enabled:not(.tile, .letter)") ?? [])];
    const under = document.elementFromPoint(innerWidth / 2, innerHeight / 2);
    return {
        isDead: Boolean(place) && under === document.documentElement,
        buttons: buttons.filter((button) => button.checkVisibility()).map(centre),
        letters: dialog ? [] : [...document.querySelectorAll(".letter")].map(
            (letter) => [letter.textContent, ...centre(letter)]),
        level: Number(document.querySelector(".connect h1 > span")?.textContent),
    };
}"""
# These would leave the game, change its language or turn its animations off.
OUT_OF_REACH = "dialog label, dialog a { pointer-events: none } nav .secondary { display: none }"


def spell(player, letters, word):
    places = [letters.pop([letter[0] for letter in letters].index(c))[1:] for c in word]
    swipe(player.page, places)


def test_the_screen_always_answers_and_coins_move_only_by_choice(player):
    page, chance = player.page, random.Random(12)
    page.add_init_script(WATCH)
    page.add_init_script(
        "let seed = 12; Math.random = () => (seed = seed * 48271 % 2147483647) / 2147483647"
    )
    page.on("filechooser", lambda _: None)
    player.start(19, coins=100_000, hints=NO_HINTS)
    page.add_style_tag(content=OUT_OF_REACH)
    words_left = {}
    for step in range(STEPS):
        seen = page.evaluate(LOOK)
        assert not seen["isDead"], step
        kind = chance.random()
        if kind < 0.3 and seen["letters"]:
            level = seen["level"]
            # The board's words come in turn, so that the session gets to the end of a level.
            if not words_left.get(level):
                words_left[level] = [*player.pack.board(level), player.pack.miss(level)]
            spell(player, seen["letters"], words_left[level].pop())
            continue
        anywhere = (chance.uniform(0, 360), chance.uniform(0, 640))
        place = chance.choice(seen["buttons"]) if kind < 0.75 and seen["buttons"] else anywhere
        if chance.random() < 0.6:
            wait_for_taps(page)
        for _ in range(chance.choice([1, 1, 2])):
            page.touchscreen.tap(*place)

    paid = [press for press in page.evaluate("presses") if press["changes"]]
    for press in paid:
        assert press["on"] in {*PRICES, "prize", "word"}, press
        assert len(press["changes"]) == 1, press
        assert press["changes"][0] >= -PRICES.get(press["on"], 0), press
    assert any(press["changes"][0] < 0 for press in paid)
    assert player.saved()["languages"]["en"]["level"] > 19
    for screen in ("connect", "title"):
        page.evaluate("screen => location.hash = screen", screen)
        page.locator(f".{screen}:not([inert])").wait_for()
    tap(page.locator(".title .primary"))
    page.locator(".dial").wait_for()

"""The guessing game under a finger: it always answers, and does only what was aimed at."""

import random

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.guess_page import Guess
from tests.browser.touch import centre_of, double_tap, in_an_instant, tap, wait_for_taps

GESTURES = 100
CONTROLS = """() => {
    const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
    return [...top.querySelectorAll("button:not([data-key]), input")].flatMap((control) => {
        const { x, y, width, height } = control.getBoundingClientRect();
        return width && y > 0 && y + height < innerHeight ? [[x + width / 2, y + height / 2]] : [];
    });
}"""
# A finger is wide, and the browser gives a near miss to the control beside it.
UNDER_FINGER = """([x, y]) => [0, -8, 8, -16, 16].flatMap((dx, _, steps) => steps.flatMap((dy) => {
    const hit = document.elementFromPoint(x + dx, y + dy);
    if (hit?.closest("label:has(select)")) return "a menu";
    const control = hit?.closest("button");
    return (control ? control.ariaLabel ?? control.textContent : hit?.localName) ?? [];
}).map((name) => name.split(",")[0]))"""
LETTER_HEIGHT = """tile => {
    const letter = new Range();
    letter.selectNode(document.createTreeWalker(tile, NodeFilter.SHOW_TEXT).nextNode());
    return letter.getBoundingClientRect().height;
}"""


@pytest.fixture
def new_game(new_page, game_url, game_output):
    return lambda **options: Guess(
        new_page(timezone_id="UTC", **options), game_url, game_output
    ).open()


def settle(game):
    """Until nothing moves but confetti, so that the finger lands on what the player sees."""
    game.page.wait_for_function("""() => !document.querySelector(".shield, .face-down")
        && document.getAnimations().every((a) => a.effect.target?.closest(".overlay"))""")


def test_round_after_round_is_won_by_touch_alone(new_game):
    game = new_game(speed=2)
    game.enter(game.daily_word())
    game.press("Free play")
    for _ in range(9):
        game.enter(game.free_word())
        game.press("Next word")
    game.press("Statistics")
    expect(game.dialog.locator("dd")).to_have_text(["10", "100%", "10", "10"])


def test_a_turning_row_animates_nothing_that_holds_the_whole_screen(new_game):
    """Chromium can leave such an element inert for good once a dialog has covered it."""
    game = new_game()
    game.tap_keys(*game.daily_word())
    with in_an_instant(game.page):
        game.tap_keys("Enter")
        expect(game.page.locator(".face-down")).to_have_count(5)
        assert not game.page.evaluate("""() => document.getAnimations().some(
            ({ effect }) => effect.target?.contains(document.querySelector(".guess")))""")


def test_a_double_tap_takes_one_hint(new_game):
    game = new_game()
    game.choose_difficulty("Easy")
    double_tap(game.button("Hint"))
    expect(game.row(0)).to_have_text(game.daily_word()[0])
    game.press("Hint, 1 left")
    expect(game.row(0)).to_have_text(game.daily_word()[:2])


def test_a_tap_that_closes_a_dialog_types_nothing_and_skips_nothing(new_game):
    game = new_game()
    game.choose_difficulty("Insane")

    def tap_outside(place):
        wait_for_taps(game.page)
        with in_an_instant(game.page):
            game.page.touchscreen.tap(*place)
            game.page.touchscreen.tap(*place)
        expect(game.dialog).to_have_count(0)

    letter, enter = centre_of(game.key("V")), centre_of(game.key("Enter"))
    game.press("Statistics")
    tap_outside(letter)
    expect(game.row(0)).to_have_text("")
    expect(game.button("Give up")).to_be_disabled()  # so the clock has not started

    game.enter(game.daily_word())
    expect(game.dialog).to_contain_text("You won!")
    game.close_dialog()
    game.press("Result")
    tap_outside(enter)
    expect(game.button("Result")).to_be_visible()


def test_the_answer_outlasts_the_taps_of_a_player_whose_time_runs_out(new_game):
    game = new_game(speed=2)
    page, answer = game.page, game.daily_word()
    game.choose_difficulty("Insane")
    word = game.misses(1)[0]
    keys = [centre_of(game.key(name)) for name in (*word[1:], "Backspace", word[-1], "Enter")]
    game.tap_keys(word[0])
    game.wait(seconds=61)
    page.touchscreen.tap(*keys[0])
    expect(game.dialog).to_contain_text("Time is up")
    with in_an_instant(page):
        for place in keys:
            page.touchscreen.tap(*place)
        expect(page.locator(".shield.whole")).to_be_attached()  # it covers the buttons too
    wait_for_taps(page)
    page.touchscreen.tap(4, 4)
    expect(game.dialog.locator(".guess-word")).to_have_text(answer)
    game.press("Free play")
    expect(game.dialog).to_have_count(0)


def test_a_hint_does_not_look_typed_and_another_difficulty_keeps_what_is(new_game):
    game = new_game()
    game.tap_keys("C", "A")
    game.choose_difficulty("Easy")
    expect(game.row(0)).to_have_text("CA")
    typed = game.row(0).locator("b").first.evaluate(LETTER_HEIGHT)
    game.tap_keys("Backspace", "Backspace")
    game.press("Hint")
    expect(game.row(0)).to_have_text(game.daily_word()[0])
    assert game.row(0).locator("b").first.evaluate(LETTER_HEIGHT) < 0.6 * typed


@pytest.mark.parametrize("elsewhere", ["mode", "language"])
def test_a_round_that_runs_out_of_sight_is_counted_at_once(new_game, elsewhere):
    game = new_game()
    game.choose_difficulty("Insane")
    game.tap_keys("A")
    if elsewhere == "mode":
        game.press("Free play")
        game.press("Leave")
    else:
        game.language = "es"
        game.open(first_visit=False)
    expect(game.row(0)).to_have_text("")
    game.wait(seconds=61)
    expect(game.toast).to_be_visible()
    assert [facts["won"] for facts in game.saved("player")["unsent"]] == [False]
    assert game.saved("en/daily")["rounds"][-1]["outcome"] == "outOfTime"


def test_a_double_tap_on_the_way_to_the_next_word_takes_no_hint(new_game):
    game = new_game()
    box = game.button("Hint").bounding_box()
    hint = [box["x"] + 6, box["y"] + box["height"] / 2]
    game.enter(game.daily_word())
    expect(game.dialog).to_contain_text("You won!")
    game.close_dialog()
    wait_for_taps(game.page)
    assert game.page.evaluate(UNDER_FINGER, hint)[0] == "Free play"
    with in_an_instant(game.page):
        game.page.touchscreen.tap(*hint)
        game.page.touchscreen.tap(*hint)
    expect(game.button("Hint, 1 left")).to_be_visible()


def stakes(game):
    """The hints taken in each round, and the rounds that were ended by a move."""
    tables = [game.saved(f"en/{mode}") or {"rounds": []} for mode in ("daily", "free")]
    rounds = [played for table in tables for played in table["rounds"]]
    hints = {(played["id"], place) for played in rounds for place in played["hints"]}
    ended = {played["id"] for played in rounds if played["outcome"] not in (None, "outOfTime")}
    return hints, ended


def play_a_word(game, draw):
    if game.dialog.count() or game.button("Result").count():
        return
    is_free = game.button("Free play").get_attribute("aria-pressed") == "true"
    answer = game.free_word() if is_free else game.daily_word()
    game.tap_keys(*["Backspace"] * game.page.locator(".open [data-state=typed]").count())
    game.enter(answer if draw.random() < 0.5 else draw.choice(game.words))


def test_a_long_session_of_random_taps(new_game):
    game, draw = new_game(speed=10), random.Random(12)
    page, aims = game.page, set()
    page.evaluate("() => { Math.random = () => 0.5 }")  # the same free words in every run
    settle(game)
    for step in range(GESTURES):
        if step % 10 == 9:
            play_a_word(game, draw)
            settle(game)
        place = [draw.uniform(1, PHONE["width"] - 1), draw.uniform(1, PHONE["height"] - 1)]
        if draw.random() < 0.5:
            place = draw.choice(page.evaluate(CONTROLS))
        aim = set(page.evaluate(UNDER_FINGER, place))
        assert aim != {"html"}, f"The screen does not answer at step {step}."
        if aim & {"a menu", "Main menu"}:
            continue  # the system draws a menu, and the other screens have their own session
        aims |= aim
        hints, ended = stakes(game)
        with in_an_instant(page):
            for _ in range(draw.choice([1, 1, 2])):
                page.touchscreen.tap(*place)
        settle(game)
        hints_now, ended_now = stakes(game)
        assert len(hints_now - hints) <= ("Hint" in aim), (step, aim)
        assert len(ended_now - ended) <= bool(aim & {"Enter", "Give up"}), (step, aim)

    while game.dialog.count():
        game.close_dialog()
    tap(game.button("Statistics"))
    assert int(game.dialog.locator("dd").first.text_content()) >= 1
    assert len(aims) >= 12  # the session was not stuck in one dialog

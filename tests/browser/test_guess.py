import json
import shutil
from contextlib import contextmanager
from datetime import UTC, date, datetime

import pytest
from playwright.sync_api import expect

from levelgen.server.app import make_app
from levelgen.support.owned_folder import owned_folder
from levelgen.support.package import bundled
from tests.browser.guess_page import Guess
from tests.browser.touch import tap


@pytest.fixture
def game(new_page, game_url, game_output):
    page = new_page(timezone_id="UTC", permissions=["clipboard-read", "clipboard-write"])
    return Guess(page, game_url, game_output).open()


def test_a_win_with_a_hint_is_scored_shared_and_counted(game):
    page, answer = game.page, game.daily_word()
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    game.enter("QQQQQ")
    expect(game.toast).to_have_text("Not in the word list")
    expect(game.row(0)).to_have_text("")

    game.enter(*game.misses(1))
    assert game.states(0) == ["grey"] * 5
    expect(game.key(game.misses(1)[0][0])).to_have_attribute("data-state", "grey")
    expect(page.locator("#announcer")).to_contain_text(f"Row 1: {game.misses(1)[0][0]} absent")
    game.press("Hint")
    expect(game.row(1)).to_have_text(answer[0])
    expect(game.button("Hint, 0 left")).to_be_disabled()
    assert answer not in page.evaluate("JSON.stringify([localStorage, sessionStorage])").upper()

    game.enter(answer)
    game.expect_result("Solved in 2 tries", 8)
    expect(game.dialog).to_contain_text("Next daily word in 11:59:45")
    game.press("Share")
    expect(game.toast).to_have_text("Result copied")
    shared = page.evaluate("navigator.clipboard.readText()")
    assert shared.endswith("Mar 10, 2027 · Normal · 2/6\n\n⬛⬛⬛⬛⬛\n🟩🟩🟩🟩🟩")

    game.reload()
    game.expect_points(8)
    game.press("Statistics")
    expect(game.dialog.locator("dd")).to_have_text(["1", "100%", "1", "1"])
    expect(game.dialog.get_by_label("Wins in row 2: 1")).to_be_visible()
    game.close_dialog()
    game.press("Daily challenges")
    expect(game.dialog.locator("li.done")).to_have_text(["Win within 90 secondsDone"])
    expect(page.get_by_label("Scoreboard")).to_have_count(0)
    assert [url for url in requests if "api/" in url or game.url not in url] == []


def test_a_loss_shows_the_answer_and_ends_the_streak(game):
    game.enter(game.daily_word())
    game.expect_result("Solved in 1 try", 10)
    game.close_dialog()
    game.wait(days=1)
    expect(game.page.locator("#announcer")).to_contain_text("A new daily word is here!")
    expect(game.row(0)).to_have_text("")
    game.enter(*game.misses(6))
    game.expect_result("No rows left", 0)
    expect(game.dialog.locator(".guess-word")).to_have_text(game.daily_word())
    expect(game.dialog.locator("dd").nth(1)).to_have_text("0")

    game.press("Free play")
    expect(game.row(0)).to_have_text("")
    game.press("Hint")
    game.press("Give up")
    game.press("Give up")
    game.expect_result("The word was", 0)
    assert game.dialog.locator(".guess-word").text_content() in game.words


def test_easy_has_two_hints_and_the_word_list(game):
    answer = game.daily_word()
    expect(game.button("Word list")).to_have_count(0)
    game.choose_difficulty("Easy")
    game.press("Hint, 2 left")
    game.press("Hint, 1 left")
    expect(game.row(0)).to_have_text(answer[:2])
    game.press("Word list")
    tap(game.dialog.locator(".guess-letters").get_by_text(answer[0]))
    listed = game.dialog.locator(".guess-list button").all_text_contents()
    assert listed == sorted(word for word in game.words if word[0] == answer[0])
    tap(game.dialog.get_by_text(answer))
    expect(game.row(0)).to_have_text(answer)
    game.enter("")
    game.expect_result("Solved in 1 try", 5)


def test_hard_must_use_what_is_revealed_and_is_still_hard_after_a_reload(game):
    answer = game.daily_word()
    game.choose_difficulty("Hard")
    opener = next(word for word in game.words if word[0] == answer[0] and word != answer)
    game.enter(opener)
    game.choose_difficulty("Easy")
    expect(game.toast).to_contain_text("starts with the next word")
    game.reload()
    expect(game.row(0)).to_have_text(opener)
    expect(game.button("Hard ×5")).to_be_visible()
    expect(game.button("Hint")).to_have_count(0)
    game.enter(*game.misses(1))
    expect(game.toast).to_have_text(f"Letter 1 must be {answer[0]}")
    game.tap_keys(*["Backspace"] * 5)
    game.enter(answer)
    game.expect_result("Solved in 2 tries", 20)


def test_the_insane_clock_starts_at_the_first_key_and_survives_a_reload(game):
    clock, answer = game.page.get_by_role("timer"), game.daily_word()
    game.choose_difficulty("Insane")
    game.tap_keys("A", "Backspace")
    game.wait(minutes=5)
    game.type(answer[0])
    expect(clock).to_have_text("1:00")
    game.wait(seconds=20)
    game.reload()
    expect(clock).to_have_text("0:40")
    game.enter(answer[1:])
    game.expect_result("Solved in 1 try", 5 * 7 + 35 // 4)

    game.press("Free play")
    game.tap_keys("A")
    game.wait(seconds=59)
    expect(clock).to_have_text("0:01")
    game.wait(seconds=1)
    game.page.keyboard.press("Enter")  # just too late
    game.expect_result("Time is up", 0)


def test_the_daily_word_follows_local_midnight_and_a_clock_change(new_page, game_url, game_output):
    def utc(day, hour, minute):
        return datetime(2027, 3, day, hour, minute, tzinfo=UTC)

    # Madrid goes from UTC+1 to UTC+2 on the 28th, so that day has 23 hours.
    page = new_page(timezone_id="Europe/Madrid")
    game = Guess(page, game_url, game_output, now=utc(27, 22, 59)).open()
    words = {day: game.daily_word(date(2027, 3, day)) for day in (27, 28, 29)}
    game.enter(*game.misses(1, words[27]))
    game.set_time(utc(27, 23, 0))
    game.reload()
    expect(game.button("Daily Mar 27")).to_be_visible()
    game.enter(words[27])
    game.press("Today's word")

    game.set_time(utc(28, 21, 59))
    game.enter(words[28])
    expect(game.dialog).to_contain_text("Solved in 1 try")
    game.set_time(utc(28, 22, 0))
    expect(game.button("Share")).to_be_visible()
    expect(game.row(0)).to_have_text("")
    game.close_dialog()
    game.enter(words[29])
    expect(game.dialog).to_contain_text("Solved in 1 try")

    game.close_dialog()
    game.set_time(utc(28, 12, 0))  # the player sets the clock back
    expect(game.row(0)).to_have_text(words[28])
    expect(game.button("Result")).to_be_visible()


def test_a_second_tab_asks_whether_to_continue_or_start_afresh(game):
    first, second = game.misses(2)
    game.enter(first)
    game.type(second[:2])
    tab = game.another_tab()
    tab.press("Continue")
    expect(tab.row(1)).to_have_text(second[:2])
    tab.enter(second[2:])
    expect(game.row(1)).to_have_text(second)
    tab.reload()
    expect(tab.dialog).to_have_count(0)

    third = game.another_tab()
    third.press("Start afresh")
    third.expect_result("The word was", 0)
    expect(third.dialog.locator(".guess-word")).to_have_text(game.daily_word())
    third.press("Free play")
    expect(third.row(0)).to_have_text("")
    expect(game.button("Result")).to_be_visible()
    game.press("Statistics")
    expect(game.dialog.locator("dd")).to_have_text(["1", "0%", "0", "0"])


def test_leaving_a_round_is_confirmed_and_loses_nothing(game):
    game.enter(*game.misses(1))
    game.press("Main menu")
    game.press("Keep playing")
    game.press("Main menu")
    game.press("Leave")
    game.press("Guess the word")
    expect(game.row(0)).to_have_text(game.misses(1)[0])
    expect(game.dialog).to_have_count(0)


def test_turkish_and_spanish_have_their_own_keys(new_page, game_url, game_output):
    page = new_page(timezone_id="UTC")
    game = Guess(page, game_url, game_output, "tr").open()
    layout = json.loads((game_output / "data/tr/manifest.json").read_text("utf-8"))["keyboard"]
    expect(page.locator(".guess-keyboard > div")).to_have_text(layout)
    game.type("iıâqş")
    expect(game.row(0)).to_have_text("İIAŞ")
    for key in [*["Backspace"] * 4, *game.daily_word(), "Enter"]:
        tap(game.key(key))
    game.expect_result("4 saniyeden kısa süren tur puan getirmez", 0)

    game.close_dialog()
    game.press("Ayarlar")
    game.dialog.get_by_label("Dil").select_option("es")
    expect(game.key("Ñ")).to_be_visible()
    game.type("añó")
    expect(game.row(0)).to_have_text("AÑO")


def test_tiles_flip_and_settings_last(new_page, game_url, game_output):
    page = new_page(timezone_id="UTC")
    game = Guess(page, game_url, game_output).open()
    flipping = """() => {
        dispatchEvent(new KeyboardEvent("keydown", {key: "Enter"}));
        return document.querySelectorAll(".face-down").length;
    }"""
    game.type(game.daily_word())
    assert page.evaluate(flipping) == 5
    expect(game.dialog).to_contain_text("You won!")
    game.close_dialog()

    game.press("Settings")
    expect(game.dialog.get_by_role("link")).to_have_count(0)
    tap(game.dialog.get_by_label("High contrast"))
    game.dialog.get_by_label("Keyboard").select_option("A to Z")
    game.reload()
    expect(game.row(0).locator("b").first).to_have_css("background-color", "rgb(255, 138, 43)")
    expect(page.locator(".guess-keyboard")).to_have_text("ABCDEFGHIJKLMNOPQRSTUVWXYZ")


def test_a_studios_links_are_shown(new_page, serve, game_output, tmp_path):
    settings = json.loads((bundled("runtime") / "guess/settings.json").read_text())
    settings["links"] = {"reportWord": "mailto:a@example.com?subject={word}", "donate": "give"}
    (tmp_path / "guess").mkdir()
    (tmp_path / "guess/settings.json").write_text(json.dumps(settings))
    url = serve(make_app(game_output, runtime=tmp_path))
    game = Guess(new_page(timezone_id="UTC"), url, game_output).open()
    game.press("Settings")
    expect(game.dialog.get_by_role("link")).to_have_text(["Report a word", "Donate"])
    game.close_dialog()
    game.enter(game.daily_word())
    href = f"mailto:a@example.com?subject={game.daily_word()}"
    expect(game.dialog.get_by_text("Report a word")).to_have_attribute("href", href)


@contextmanager
def changed_pack(folder):
    with owned_folder(folder) as pack:
        files = {name: pack.read_intact(name) for name in pack.manifest["files"]}
        yield files
        pack.publish(files, {k: v for k, v in pack.manifest.items() if k not in ("hash", "files")})


def test_a_round_keeps_its_answer_when_a_pack_update_bans_it(
    new_page, serve, game_output, tmp_path
):
    out = shutil.copytree(game_output, tmp_path / "output")
    game = Guess(new_page(timezone_id="UTC"), serve(make_app(out)), out).open()
    answer, (first, stand_in) = game.daily_word(), game.misses(2)
    game.enter(first)

    with changed_pack(out / "data/en") as files:
        for name in ("words.txt", "guess/answers.json", "guess/daily.json"):
            files[name] = files[name].replace(answer.encode(), stand_in.encode())
        files["meanings/index.json"] = b'{"format": 1, "shards": 1, "credit": ""}'
        files["meanings/0.json"] = json.dumps({answer: ["its meaning"]}).encode()
    with changed_pack(out / "data/es") as files:
        del files["guess/answers.json"], files["guess/daily.json"]
    with game.page.expect_response(lambda reply: "daily.json" in reply.url) as update:
        game.reload()
    assert answer not in update.value.text()
    game.enter(stand_in, answer)
    game.expect_result("Solved in 3 tries", 7)
    expect(game.dialog.locator(".meaning li")).to_have_text(["its meaning"])

    game.close_dialog()
    game.press("Settings")
    game.dialog.get_by_label("Language").select_option("es")
    expect(game.page.locator(".title")).to_be_visible()  # as Spanish now has no guessing game

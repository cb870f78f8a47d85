import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect
from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from levelgen.publish.site import write_site
from levelgen.server.app import make_app
from levelgen.server.scoreboard.api import make_api
from levelgen.server.scoreboard.scoring import Round
from levelgen.server.scoreboard.store import Scoreboard
from tests.browser.guess_page import Guess


@pytest.fixture
def scoreboard(tmp_path, game_output):
    with closing(Scoreboard(tmp_path / "scoreboard.db", out=game_output)) as opened:
        yield opened


@pytest.fixture
def database(scoreboard, tmp_path):
    with closing(sqlite3.connect(tmp_path / "scoreboard.db", isolation_level=None)) as db:
        yield db


@pytest.fixture
def new_game(scoreboard, serve, new_page, game_output):
    address = serve(make_app(game_output, make_api(scoreboard)))
    return lambda url=address, **options: Guess(
        new_page(timezone_id="UTC", **options), url, game_output
    ).open()


def send_form(game, action, name, code=None):
    if not game.dialog.locator("form").count():
        game.press(action)
    game.dialog.get_by_label("Name").fill(name)
    if code:
        game.dialog.get_by_label("Recovery code").fill(code)
    game.press(action)


def create_profile(game, name):
    """Leaves the scoreboard open, and gives the recovery code."""
    game.press("Scoreboard")
    send_form(game, "Create a profile", name)
    code = game.page.locator(".guess-code").text_content()
    game.press("Got it")
    return code


def win_next_days_word(game, rows):
    game.wait(days=1)
    expect(game.row(0)).to_have_text("")
    game.enter(*game.misses(rows - 1), game.daily_word())
    expect(game.dialog).to_contain_text(f"Solved in {rows}")
    game.close_dialog()


def own_row(game):
    return game.dialog.locator("li[aria-current] > *")


def test_a_profile_is_recovered_in_a_fresh_browser(new_game, database):
    rivals = [(f"Rival {n}", n, 100 + n) for n in range(12)]
    database.executemany(
        "INSERT INTO profiles (name, name_key, code_hash, points) VALUES (?, ?, '', ?)", rivals
    )
    name = "<img src=x> Işık"
    phone = new_game()
    win_next_days_word(phone, rows=1)
    code = create_profile(phone, name)
    expect(own_row(phone)).to_have_text(["13", name, "10"])
    expect(phone.dialog.locator("li")).to_have_count(11)

    tablet = new_game(expected=["status of 403", "status of 409"])
    tablet.press("Scoreboard")
    send_form(tablet, "Create a profile", name.upper())
    expect(tablet.dialog.get_by_role("alert")).to_contain_text("That name is taken")
    tablet.close_dialog()
    send_form(tablet, "Recover a profile", name, "AAAA" if code != "AAAA" else "BBBB")
    expect(tablet.dialog.get_by_role("alert")).to_contain_text("No profile has that name and code")
    send_form(tablet, "Recover a profile", name.upper(), code.lower())
    expect(own_row(tablet)).to_have_text(["13", name, "10"])
    tablet.press("Your profile")
    expect(tablet.dialog.locator(".guess-code")).to_have_text(code)
    tablet.close_dialog()
    tablet.close_dialog()

    # The word that the phone has played is not offered; the next one counts, with the streak.
    tablet.wait(days=1)
    expect(tablet.page.get_by_role("status")).to_contain_text("played this word on another device")
    tablet.tap_keys("A")
    expect(tablet.row(0)).to_have_text("")
    tablet.press("Result")
    tablet.expect_result("This one earned 10 points on another device", 0)
    tablet.close_dialog()
    with tablet.page.expect_response("**/api/rounds"):
        win_next_days_word(tablet, rows=1)
    tablet.expect_points(23)
    phone.reload()
    phone.expect_points(23)


def test_a_server_that_is_down_makes_no_profile_and_is_noticed_when_back(new_game):
    game = new_game(expected=["ERR_FAILED"])
    game.page.route("**/api/*", lambda route: route.abort())
    game.press("Scoreboard")
    expect(game.dialog).to_contain_text("cannot be reached just now")
    send_form(game, "Create a profile", "Ada")
    expect(game.dialog.get_by_role("alert")).to_contain_text("cannot be reached")
    assert game.saved("player")["profile"] is None
    game.close_dialog()
    game.page.unroute("**/api/*")
    expect(game.dialog).to_contain_text("Nobody is here yet")


def test_offline_wins_arrive_once_and_in_order(new_game, database):
    game = new_game(service_workers="allow", expected=["ERR_FAILED", "ERR_INTERNET_DISCONNECTED"])
    page = game.page
    create_profile(game, "Ada")
    game.close_dialog()
    page.wait_for_function("navigator.serviceWorker.controller")

    page.context.set_offline(True)
    for rows in (3, 1, 2):
        win_next_days_word(game, rows)
    game.reload()
    game.expect_points(7 + 13 + 12)
    game.press("Scoreboard")
    expect(game.dialog).to_contain_text("3 rounds are waiting to be sent")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.context.route("**/api/rounds", lose_the_answer, times=1)
    with page.expect_event("requestfailed", lambda request: request.url.endswith("api/rounds")):
        page.context.set_offline(False)
    game.reload()
    game.press("Scoreboard")
    expect(own_row(game)).to_have_text(["1", "Ada", "32"])
    expect(game.dialog).not_to_contain_text("waiting")
    counted = database.execute("SELECT rows, points FROM rounds ORDER BY number").fetchall()
    assert counted == [(3, 7), (1, 13), (2, 12)]


def test_a_static_site_under_a_sub_path_uses_a_scoreboard_elsewhere(
    new_game, scoreboard, serve, game_output, tmp_path
):
    files = StaticFiles(directory=tmp_path / "public", html=True, check_dir=False)
    host = serve(Starlette(routes=[Mount("/games", files)]))
    scores = serve(make_app(game_output, make_api(scoreboard, [host.removesuffix("/")])))
    write_site(game_output, tmp_path / "public", scoreboard=f"{scores}api/")
    game = new_game(f"{host}games/")
    win_next_days_word(game, rows=1)
    create_profile(game, "Ada")
    expect(own_row(game)).to_have_text(["1", "Ada", "10"])

    game.press("Your profile")
    game.press("Sign out")
    game.press("Sign out")
    expect(game.dialog.locator("li:not([aria-current]) > *")).to_have_text(["1", "Ada", "10"])
    game.expect_points(0)


def test_a_profile_whose_reply_was_lost_is_got_by_sending_again(new_game, scoreboard):
    game, lost = new_game(expected=["ERR_FAILED"]), []

    def lose_the_answer(route):
        lost.append(route.fetch().json())
        route.abort()

    game.page.route("**/api/profiles", lose_the_answer, times=1)
    game.press("Scoreboard")
    send_form(game, "Create a profile", "Ada 👩\u200d💻")
    expect(game.dialog.get_by_role("alert")).to_contain_text("safe to try this name again")
    game.reload()
    game.press("Scoreboard")
    game.press("Create a profile")
    expect(game.dialog.get_by_label("Name")).to_have_value("Ada 👩\u200d💻")
    game.press("Create a profile")
    expect(game.dialog.locator(".guess-code")).to_have_text(lost[0]["code"])
    assert len(scoreboard.top()["top"]) == 1


def test_a_result_shows_the_points_that_the_server_gave(new_game, scoreboard):
    game = new_game()
    create_profile(game, "Ada")
    game.close_dialog()
    token = game.saved("player")["profile"]["token"]
    game.tap_keys(*game.daily_word())
    # Meanwhile another device plays the same word.
    scoreboard.record(token, Round("daily-en-2027-03-10", "hard", True, 3, 9000))
    game.enter("")
    game.expect_result("This one earned 15 points on another device", 0)
    game.expect_points(15)

    with game.page.expect_response("**/api/profile"):
        game.press("Free play")
    scoreboard.record(token, Round("a-free-round", "hard", False, 6, 9000))
    game.enter(game.free_word())
    game.expect_result("Solved in 1 try", 10)  # and not 13: the streak has ended elsewhere
    game.expect_points(25)


def test_a_server_that_hangs_is_given_up_on_after_one_short_wait(new_game):
    game = new_game()
    create_profile(game, "Ada")
    game.close_dialog()
    # Requests hang until the test lets their time run out.
    game.page.evaluate("""() => {
        window.waits = [];
        AbortSignal.timeout = (ms) => ({ ms });
        window.fetch = (url, { signal }) => new Promise((_, fail) => waits.push([signal.ms, fail]));
    }""")
    game.press("Scoreboard")
    expect(game.dialog).to_contain_text("Loading")
    waits = game.page.evaluate("waits.map(([ms, fail]) => (fail(), ms))")
    expect(game.dialog).to_contain_text("cannot be reached just now")
    assert max(waits) <= 5000


def test_a_removed_profile_is_told_so_and_can_start_anew(new_game, database):
    game = new_game(expected=["status of 400", "status of 401", "status of 403"])
    create_profile(game, "Ada")
    database.execute("DELETE FROM profiles")
    expect(game.dialog).to_contain_text("The profile Ada is no longer on the scoreboard")
    expect(game.dialog).not_to_contain_text("Recover your profile")
    send_form(game, "Create a profile", "Big Shit")
    expect(game.dialog.get_by_role("alert")).to_contain_text("a word that is not allowed")
    send_form(game, "Create a profile", "Ada")
    game.press("Got it")
    expect(own_row(game)).to_have_text(["1", "Ada", "0"])

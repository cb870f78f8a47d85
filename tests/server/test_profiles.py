import re
import sqlite3
import string
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from starlette.testclient import TestClient

from levelgen.server.rates import client_key
from levelgen.server.scoreboard.api import make_api
from levelgen.server.scoreboard.credentials import checked_code, code_hash, first_token_and_code
from levelgen.server.scoreboard.names import name_key
from levelgen.server.scoreboard.store import Scoreboard

SECRET = "0123456789abcdef" * 2


def create(http, name, secret=SECRET):
    return http.post("profiles", json={"name": name, "secret": secret})


def recover(http, name, code):
    return http.post("recoveries", json={"name": name, "code": code})


def client_at(api, number):
    return TestClient(api, client=(f"192.0.2.{number}", 1))


def test_a_new_profile_has_a_code_and_empty_totals(http, player):
    ada = player(http, "  Ada   Love ")
    assert re.fullmatch("[A-Z0-9]{4}", ada.code)
    assert ada.totals() == {
        "name": "Ada Love",
        "rank": 1,
        "points": 0,
        "played": 0,
        "streak": 0,
        "bestStreak": 0,
        "winsByRows": [0, 0, 0, 0, 0, 0],
    }


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Ada", "aDA"),
        ("José", "JOSE\u0301"),
        ("ışık", "IŞIK"),
        ("irem", "İREM"),
        ("Straße", "STRASSE"),
        ("Ada", "Ａｄａ"),
        ("Ada", "𝐀𝐝𝐚"),
        ("Ada", "Ada\ufe0f"),
        ("Ada", "Ada \u3164"),
        ("A da", "A\u00a0da"),
    ],
)
def test_a_name_is_taken_in_every_case_and_form(http, player, first, second):
    player(http, first)
    reply = http.post("profiles", json={"name": second})
    assert (reply.status_code, reply.json()["error"]) == (409, "name_taken")


def test_accents_still_tell_names_apart():
    assert name_key("Año") != name_key("Ano")


@pytest.mark.parametrize(
    "name", ["", "A", "A" * 21, "   ", "!!!", "A\0da", "A\u202eda", "A\u200bda", "\u3164" * 3, 7]
)
def test_a_name_that_cannot_be_shown_is_refused(http, name):
    reply = http.post("profiles", json={"name": name})
    assert (reply.status_code, reply.json()["error"]) == (400, "bad_name")


@pytest.mark.parametrize("name", ["<b>Ada</b>", "O'Neil; --", "=A1", "100%_", "李明", "A" * 20])
def test_a_name_stays_text(http, player, name):
    player(http, name)
    reply = http.get("top")
    assert reply.json()["top"] == [{"rank": 1, "name": name, "points": 0}]
    assert reply.headers["content-type"] == "application/json"


def test_of_two_players_who_want_a_name_at_once_one_gets_it(http):
    with ThreadPoolExecutor(4) as pool:
        replies = pool.map(lambda _: http.post("profiles", json={"name": "Ada"}), range(4))
    assert sorted(reply.status_code for reply in replies) == [200, 409, 409, 409]


def test_recovery_signs_in_another_device_and_keeps_the_first(http, player):
    ada = player(http, "Ada")
    ada.play()
    reply = recover(http, "ADA", f" {ada.code.lower()} ").json()
    assert reply["token"] != ada.token
    assert reply["profile"] == ada.totals()
    assert reply["profile"]["points"] == 15


def test_a_code_may_be_typed_on_a_turkish_keyboard():
    assert checked_code("İıi1") == "III1"


def test_a_code_opens_only_its_own_name(http, player):
    ada = player(http, "Ada")
    wrong, unknown = recover(http, "Ada", ada.wrong_code), recover(http, "Bob", ada.code)
    assert wrong.status_code == unknown.status_code == 403
    assert wrong.json() == unknown.json()


def test_the_eleventh_device_signs_out_the_first(http, player):
    ada = player(http, "Ada")
    for _ in range(9):
        assert recover(http, "Ada", ada.code).status_code == 200
    assert ada.play().status_code == 200
    recover(http, "Ada", ada.code)
    assert ada.play().status_code == 401


def test_a_name_allows_five_failures_an_hour_from_all_clients(api, http, player, clock):
    ada = player(http, "Ada")
    with ThreadPoolExecutor(8) as pool:
        replies = pool.map(lambda n: recover(client_at(api, n), "aDa", ada.wrong_code), range(8))
    assert sorted(reply.status_code for reply in replies) == [403] * 5 + [429] * 3
    clock.now += 600
    locked = recover(http, "Ada", ada.code)
    assert (locked.status_code, locked.headers["Retry-After"]) == (429, "3000")
    assert ada.play().status_code == 200
    clock.now += 3000
    assert recover(http, "Ada", ada.code).status_code == 200


def test_a_client_allows_twenty_failures_an_hour_over_all_names(api, http, player):
    ada = player(http, "Ada")
    for number in range(20):
        assert recover(http, f"Player {number}", "AAAA").status_code == 403
        if number == 10:  # a success wipes out no failure
            assert recover(http, "Ada", ada.code).status_code == 200
    assert recover(http, "Ada", ada.code).status_code == 429
    assert recover(client_at(api, 1), "Ada", ada.code).status_code == 200


def test_a_restart_gives_no_fresh_attempts(http, scoreboard_file, clock):
    for _ in range(5):
        recover(http, "Ada", "AAAA")
    with closing(Scoreboard(scoreboard_file, clock=clock)) as restarted:
        assert recover(TestClient(make_api(restarted)), "Ada", "AAAA").status_code == 429


def test_a_client_makes_thirty_profiles_an_hour(http, player):
    for number in range(30):
        player(http, f"Player {number}")
    assert http.post("profiles", json={"name": "One more"}).status_code == 429


def test_one_subscribers_addresses_are_one_client():
    assert client_key("2001:db8:0:1::1") == client_key("2001:db8:0:1:ffff::2")
    assert client_key("2001:db8:0:1::1") != client_key("2001:db8:0:2::1")
    assert client_key("::ffff:192.0.2.1") == client_key("192.0.2.1") != client_key("192.0.2.2")


def test_tokens_and_codes_are_not_stored_in_clear(http, scoreboard_file):
    # A fixed secret, as a random code could be a word of the schema.
    ada = create(http, "Ada Love").json()
    stored = b"".join(path.read_bytes() for path in scoreboard_file.parent.glob("scoreboard.db*"))
    assert b"Ada Love" in stored
    assert [text for text in (SECRET, ada["token"], ada["code"]) if text.encode() in stored] == []


def test_creating_is_safe_to_send_again_even_at_once_and_after_a_restart(http, scoreboard_file):
    with ThreadPoolExecutor(3) as pool:
        first, *others = pool.map(lambda _: create(http, "Ada").json(), range(3))
    assert others == [first, first]
    with closing(Scoreboard(scoreboard_file)) as restarted:
        assert create(TestClient(make_api(restarted)), " ADA").json() == first
    assert recover(http, "Ada", first["code"]).status_code == 200
    assert len(http.get("top").json()["top"]) == 1


def test_sending_again_uses_up_no_new_profile(http):
    assert {create(http, "Ada").status_code for _ in range(35)} == {200}


def test_a_secret_opens_only_the_profile_that_it_made(http, player):
    player(http, "Bob")
    ada, eve = create(http, "Ada").json(), create(http, "Eve").json()
    assert ada["token"] != eve["token"]
    assert create(http, "Bob").status_code == 409
    assert create(http, "Ada", "x" * 32).status_code == 409


@pytest.mark.parametrize("secret", ["", "short", 7, None, "é" * 32])
def test_a_weak_secret_is_refused(http, secret):
    assert create(http, "Ada", secret).json()["message"].startswith("secret must be 32 to 128")


def test_new_codes_have_no_look_alikes():
    codes = [first_token_and_code(SECRET, f"player {n}")[1] for n in range(300)]
    assert set("".join(codes)) == set(string.ascii_uppercase + string.digits) - set("0O1I")


def test_an_older_code_with_look_alikes_still_recovers(http, player, scoreboard_file):
    player(http, "Ada")
    with closing(sqlite3.connect(scoreboard_file)) as db, db:
        db.execute("UPDATE profiles SET code_hash = ?", [code_hash("0O1I")])
    assert recover(http, "Ada", "0o1i").status_code == 200


def test_a_profile_lists_its_latest_daily_words_with_their_points(http, player):
    ada, bob = player(http, "Ada"), player(http, "Bob")
    for day in range(1, 23):
        ada.play(id=f"daily-en-2027-03-{day:02}", won=day == 22)
    ada.play()
    bob.play(id="daily-tr-2027-03-22")
    latest, *older = http.get("profile", headers=ada.headers).json()["dailies"]
    facts = {"difficulty": "hard", "won": True, "rows": 3, "milliseconds": 30_000}
    assert latest == {"id": "daily-en-2027-03-22", **facts, "points": 15}
    assert [daily["id"] for daily in older] == [
        f"daily-en-2027-03-{n:02}" for n in range(21, 2, -1)
    ]

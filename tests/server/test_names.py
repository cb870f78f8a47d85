import json
from contextlib import closing

import pytest
from starlette.testclient import TestClient

from levelgen.server.scoreboard.api import make_api
from levelgen.server.scoreboard.store import Scoreboard
from tests.server.test_serve import api_at

CODER = "👩\u200d💻"
FAMILY = "👨\u200d👩\u200d👧\u200d👦"
WALES = "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"


def rule_broken(http, name):
    reply = http.post("profiles", json={"name": name})
    if reply.status_code == 200:
        return None
    assert (reply.status_code, reply.json()["error"]) == (400, "bad_name")
    return reply.json()["rule"]


@pytest.mark.parametrize(
    "name",
    [
        f"Ada {CODER}",
        f"Ada {WALES}",
        "Ada 🏳\ufe0f\u200d🌈",
        "Ada 🧑🏽\u200d🚀",
        "Ada \U0001fae9",  # from Unicode 16
        "A" * 18 + FAMILY + "🇹🇷",
        "علی\u200cرضا",
    ],
)
def test_emoji_and_joiners_are_kept_and_an_emoji_counts_as_one(http, player, name):
    assert player(http, name).totals()["name"] == name


def test_a_joiner_makes_no_new_name(http, player):
    player(http, "Ada")
    assert http.post("profiles", json={"name": "A\u200dda"}).status_code == 409


@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("A\u200d", "2 to 20"),
        ("A" * 20 + CODER, "2 to 20"),
        ("A" + "\u200d".join("👩" * 81), "2 to 20"),
        (CODER * 2, "letter"),
        ("A\u202eda", "U+202E"),
        ("Ada\U000e0067", "U+E0067"),
    ],
)
def test_a_refusal_names_the_rule_that_is_broken(http, name, rule):
    body, headers = (
        json.dumps({"name": name}, ensure_ascii=False),
        {"Content-Type": "application/json"},
    )
    assert rule in http.post("profiles", content=body, headers=headers).json()["message"]


@pytest.fixture
def filtered(scoreboard_file, small_pack):
    with closing(Scoreboard(scoreboard_file, out=small_pack)) as scoreboard:
        yield TestClient(make_api(scoreboard))


def test_a_banned_word_of_any_served_language_is_refused(filtered):
    names = ["shit", "Big SHIT 7", "BigShit", "s.h.i.t", "ｓｈｉｔ", "sh\u200dit", "Putá", "siktir"]
    assert {name: rule_broken(filtered, name) for name in names} == dict.fromkeys(names, "banned")


def test_a_name_that_only_looks_like_a_banned_word_is_taken(filtered):
    names = ["Cassie", "Scunthorpe", "Chris Hitt", "sık", "Got"]
    assert {name: rule_broken(filtered, name) for name in names} == dict.fromkeys(names)


def test_a_real_name_is_taken_though_the_puzzles_filter_it(filtered):
    names = ["Mick", "Van Dyke", "Dick VanDyke", "Mary Nancy", "Ana Ponce", "JODI", "Göte"]
    assert {name: rule_broken(filtered, name) for name in names} == dict.fromkeys(names)
    insults = ["Dyke", "Big Dick", "Dick Head", "Mick Shit", "Van Dyke Dyke"]
    assert {name: rule_broken(filtered, name) for name in insults} == dict.fromkeys(
        insults, "banned"
    )


def test_a_word_banned_later_stops_new_names_and_locks_nobody_out(start, fit_out, publish, player):
    _, address = start("serve")
    with api_at(address) as http:
        owner = player(http, "Cab")
        alphabet = {"upper": "ABC", "lower": "abc", "fold": {}}
        files = {"levels/0": b"one", "words.txt": b"1:A", "vulgar.txt": b"CAB"}
        publish(fit_out / "data/en", files, name="English", alphabet=alphabet)
        assert rule_broken(http, "Cab 2") == "banned"
        assert http.post("recoveries", json={"name": "Cab", "code": owner.code}).status_code == 200

import random
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from levelgen.server.scoreboard.credentials import token_hash

JSON = {"Content-Type": "application/json"}


def test_the_server_works_out_points_and_streaks_itself(http, player):
    ada = player(http, "Ada")
    rounds = [{"points": 9999, "streak": 100}, {}, {"won": False, "rows": 6}, {"rows": 1}]
    assert [ada.play(**facts).json()["points"] for facts in rounds] == [15, 20, 0, 25]
    totals = ada.totals()
    assert [totals[key] for key in ("points", "played", "streak", "bestStreak")] == [60, 4, 1, 2]
    assert totals["winsByRows"] == [1, 0, 2, 0, 0, 0]


def test_a_round_counts_once_however_it_is_sent(http, player):
    ada, bob = player(http, "Ada"), player(http, "Bob")
    with ThreadPoolExecutor(8) as pool:
        replies = [r.json() for r in pool.map(lambda _: ada.play(id="the-round"), range(16))]
    assert sorted(reply["repeat"] for reply in replies) == [False] + [True] * 15
    assert ada.play(id="the-round", rows=1).json()["points"] == 15
    assert (ada.totals()["points"], ada.totals()["played"]) == (15, 1)
    assert bob.play(id="the-round").json()["repeat"] is False


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer mistyped", "Basic {token}", "Bearer Ada"])
def test_only_the_tokens_holder_can_post(http, player, header):
    ada = player(http, "Ada")
    facts = {"id": "the-round", "difficulty": "easy", "won": True, "rows": 1, "milliseconds": 5000}
    headers = {"Authorization": header.format(token=ada.token)}
    reply = http.post("rounds", json={**facts, "name": "Ada"}, headers=headers)
    assert (reply.status_code, reply.json()["error"]) == (401, "unknown_token")
    assert http.get("profile", headers=headers).status_code == 401
    assert ada.totals()["played"] == 0


def test_facts_that_no_round_can_have_are_refused_by_name(http, player):
    ada = player(http, "Ada")
    wrong = {
        "id": ["short", "x" * 65, "with a space", "line-feed\n", 12345678, None],
        "difficulty": ["godlike", ["easy"], None],
        "won": [1, "true"],
        "rows": [0, 7, -1, 2.5, True, "3"],
        "milliseconds": [-1, 10**30, 5000.5, None],
    }
    for field, values in wrong.items():
        for value in values:
            reply = ada.play(**{field: value})
            assert (reply.status_code, reply.json()["error"]) == (400, "bad_round")
            assert reply.json()["message"].startswith(f"{field} must be")
    assert ada.play(difficulty="insane", milliseconds=60_001).status_code == 400
    assert ada.totals()["played"] == 0


@pytest.mark.parametrize(
    ("content", "headers", "status"),
    [
        (b"", JSON, 400),
        (b"{", JSON, 400),
        (b"\xff\xfe\xfd", JSON, 400),
        (b'["name"]', JSON, 400),
        (b"[" * 1024, JSON, 400),
        (b"{}", JSON, 400),
        (rb'{"name": "Ada\ud800"}', JSON, 400),
        (b'{"name": "Ada"}' + b" " * 1024, JSON, 413),
        (b'{"name": "Ada"}', {"Content-Type": "text/plain"}, 415),
    ],
    ids=range(9),
)
def test_a_bad_body_gets_a_clear_refusal(http, content, headers, status):
    reply = http.post("profiles", content=content, headers=headers)
    assert reply.status_code == status
    assert set(reply.json()) == {"error", "message"}


def test_a_wrong_route_or_method_gets_a_clear_refusal(http):
    assert http.get("nowhere").json() == {"error": "no_route", "message": "No such route."}
    reply = http.get("rounds")
    assert (reply.status_code, reply.headers["Allow"]) == (405, "POST")


def test_rounds_and_requests_are_limited_by_the_minute(http, player, clock):
    ada = player(http, "Ada")
    assert [ada.play().status_code for _ in range(121)] == [200] * 120 + [429]
    clock.now += 60
    assert ada.play().status_code == 200
    assert [http.get("top").status_code for _ in range(600)] == [200] * 599 + [429]


def test_only_the_allowed_origins_may_call_from_a_page(http):
    def ask(origin):
        headers = {
            "Origin": origin,
            "Access-Control-Request-Method": "POST",
            "Access-Control-Request-Headers": "authorization,content-type",
        }
        return http.options("rounds", headers=headers).headers.get("Access-Control-Allow-Origin")

    assert ask("https://games.example.com") == "https://games.example.com"
    assert ask("https://other.example.com") is None
    refusal = http.get("profile", headers={"Origin": "https://games.example.com"})
    assert "Access-Control-Allow-Origin" in refusal.headers


def test_ranks_equal_a_plain_count_after_edits_by_hand(http, scoreboard_file):
    draw = random.Random(1)

    def some_points():
        return max(0, 2 ** draw.randrange(40) + draw.randint(-2, 2))

    with closing(sqlite3.connect(scoreboard_file)) as db, db:
        for n in range(1, 301):
            db.execute(
                "INSERT INTO profiles (name, name_key, code_hash, points) VALUES (?, ?, '', ?)",
                (f"P{n}", f"p{n}", some_points()),
            )
            db.execute("INSERT INTO tokens VALUES (?, ?, ?)", (n, token_hash(f"t{n}"), n))
        for n in range(1, 301, 3):
            db.execute("UPDATE profiles SET points = ? WHERE id = ?", (some_points(), n))
        db.execute("DELETE FROM profiles WHERE id % 7 = 0")
        points = dict(db.execute("SELECT id, points FROM profiles"))

    def rank(n):
        return 1 + sum(other > points[n] for other in points.values())

    for n in range(1, 301):
        reply = http.get("profile", headers={"Authorization": f"Bearer t{n}"})
        if n in points:
            assert reply.json()["profile"]["rank"] == rank(n)
        else:
            assert reply.status_code == 401
    best = sorted(points, key=lambda n: (-points[n], n))[:10]
    top = [{"rank": rank(n), "name": f"P{n}", "points": points[n]} for n in best]
    assert http.get("top").json() == {"top": top}

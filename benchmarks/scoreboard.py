"""Whether the scoreboard loses or doubles a score when it is killed, and how its cost grows.

Run with `python -m benchmarks.scoreboard`. It exits with an error if a target is missed.
"""

import json
import random
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import asdict
from functools import partial
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from levelgen.server.app import LOOPBACK
from levelgen.server.scoreboard.credentials import token_hash
from levelgen.server.scoreboard.scoring import Round, load_scoring
from levelgen.server.scoreboard.store import Scoreboard

FEW, MANY = 10_000, 100_000
CLIENTS = 50
ROUNDS_EACH = 80  # with the repeats, within what a profile may send in a minute
REPEAT_EVERY = 5
KILLS = 3
READS = 250  # of each kind, within what a client may ask in a minute
MOST_GROWTH = 2
PATIENCE_SECONDS = 60


def make_scoreboard(path: Path, profiles: int) -> None:
    """Profile n has the token `n`. As in a real game, most have few points and a few have many."""
    Scoreboard(path).close()
    draw = random.Random(1)
    rows = [(n, f"Player {n}", int(draw.lognormvariate(6, 1.5))) for n in range(1, profiles + 1)]
    with closing(sqlite3.connect(path)) as db, db:
        db.executemany(
            "INSERT INTO profiles (id, name, name_key, code_hash, points) VALUES (?, ?, ?, '', ?)",
            [(n, name, name.lower(), points) for n, name, points in rows],
        )
        tokens = [(token_hash(str(n)), n) for n, _, _ in rows]
        db.executemany("INSERT INTO tokens (token_hash, profile) VALUES (?, ?)", tokens)


class Server:
    """`levelgen serve` as it runs behind a proxy, with all its limits on."""

    def __init__(self, path: Path, *options: str) -> None:
        self.port = 0
        self._path, self._options = path, options
        self.start()

    def start(self) -> None:
        options = f"--port {self.port} --scoreboard {self._path.name} --trust-proxy {LOOPBACK}"
        self._process = subprocess.Popen(
            [sys.executable, "-m", "levelgen", "serve", *options.split(), *self._options],
            cwd=self._path.parent,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        first_line = self._process.stdout.readline() if self._process.stdout else ""
        if not first_line.startswith("http"):
            raise SystemExit(f"The server did not start: {first_line}")
        self.port = urlsplit(first_line.strip()).port or 0

    def close(self) -> None:
        """SIGKILL: the server gets no chance to finish anything."""
        self._process.kill()
        self._process.communicate()


class Client:
    """Tries each request again until it is answered, as the game does."""

    def __init__(self, port: int, profile: int, number: int = 0) -> None:
        self.failures = 0
        self._connection = HTTPConnection(LOOPBACK, port, timeout=PATIENCE_SECONDS)
        self._headers = {
            "Authorization": f"Bearer {profile}",
            "Content-Type": "application/json",
            "X-Forwarded-For": f"192.0.2.{number}",
        }

    def call(self, route: str, body: object = None) -> Any:
        deadline = time.monotonic() + PATIENCE_SECONDS
        method, data = ("POST", json.dumps(body).encode()) if body else ("GET", None)
        while time.monotonic() < deadline:
            try:
                self._connection.request(method, f"/api/{route}", data, self._headers)
                reply = json.load(self._connection.getresponse())
            except (OSError, HTTPException):
                self._connection.close()
                self.failures += 1
                time.sleep(0.1)
                continue
            if "error" in reply:
                raise SystemExit(f"{route}: {reply['message']}")
            return reply
        raise SystemExit(f"{route}: no answer in {PATIENCE_SECONDS} s")


def rounds_of(profile: int) -> list[Round]:
    draw, difficulties = random.Random(profile), list(load_scoring().difficulties)
    return [
        Round(
            id=f"round-{number:04}",
            difficulty=draw.choice(difficulties),
            won=draw.random() < 0.85,
            rows=draw.randint(1, 6),
            milliseconds=draw.randint(3_000, 60_000),
        )
        for number in range(ROUNDS_EACH)
    ]


def points_of(rounds: list[Round]) -> int:
    """Streaks make this depend on the order, so a round out of turn shows too."""
    scoring, points, streak = load_scoring(), 0, 0
    for played in rounds:
        points += scoring.points(played, streak)
        streak = streak + 1 if played.won else 0
    return points


def totals_in(path: Path) -> dict[int, tuple[int, int]]:
    with closing(sqlite3.connect(path)) as db:
        rows = db.execute("SELECT id, points, played FROM profiles")
        return {profile: (points, played) for profile, points, played in rows}


def play_through_kills(path: Path, plays: dict[int, list[Round]]) -> Counter[str]:
    """Each client sends its rounds in order, some twice, and reads the top ten now and then."""
    answered = threading.Semaphore(0)

    def play(number: int, profile: int) -> Counter[str]:
        client, seen = Client(server.port, profile, number), Counter[str]()
        for index, played in enumerate(plays[profile]):
            seen["counted but unanswered"] += client.call("rounds", asdict(played))["repeat"]
            answered.release()
            if index % REPEAT_EVERY == 0:
                client.call("rounds", asdict(plays[profile][index // 2]))
                client.call("top")
                seen["sent again on purpose"] += 1
        seen["failed requests"] = client.failures
        return seen

    with closing(Server(path)) as server, ThreadPoolExecutor(len(plays)) as pool:
        results = pool.map(play, range(len(plays)), plays)
        for _ in range(KILLS):
            share = range(sum(map(len, plays.values())) // (KILLS + 1))
            if not all(answered.acquire(timeout=PATIENCE_SECONDS) for _ in share):
                break  # a client has failed, and its result says why
            server.close()
            server.start()
        return sum(results, Counter[str]())


def report_kills(path: Path) -> bool:
    before = totals_in(path)
    plays = {
        profile: rounds_of(profile) for profile in random.Random(2).sample(list(before), CLIENTS)
    }
    seen = play_through_kills(path, plays)
    after = totals_in(path)
    expected = before | {n: (before[n][0] + points_of(r), len(r)) for n, r in plays.items()}
    surplus = [after[n][1] - expected[n][1] for n in expected]
    wrong = sum(after[n] != expected[n] for n in expected)
    rounds = CLIENTS * ROUNDS_EACH
    print(f"{CLIENTS} clients, {len(before):,} profiles, {rounds:,} rounds, {KILLS} kills")
    for name in ("sent again on purpose", "failed requests", "counted but unanswered"):
        print(f"  {name:26}{seen[name]:8,}")
    print(f"  {'lost':26}{sum(-n for n in surplus if n < 0):8,}")
    print(f"  {'doubled':26}{sum(n for n in surplus if n > 0):8,}")
    print(f"  {'profiles with wrong totals':26}{wrong:8,}")
    return wrong == 0


def median_times(calls: list[Callable[[], object]]) -> list[float]:
    """In turn, so that a busy spell slows them all alike."""
    times: list[list[float]] = [[] for _ in calls]
    for _ in range(READS):
        for call, taken in zip(calls, times, strict=True):
            started = time.perf_counter()
            call()
            taken.append(time.perf_counter() - started)
    return [statistics.median(taken) for taken in times]


def report_growth(paths: list[Path]) -> bool:
    """The query is timed alone as well, since the cost of HTTP could hide its growth."""
    with ExitStack() as stack:
        clients = [Client(stack.enter_context(closing(Server(p))).port, 1) for p in paths]
        boards = [stack.enter_context(closing(Scoreboard(path))) for path in paths]
        costs = {
            "top ten, over HTTP": median_times([partial(c.call, "top") for c in clients]),
            "top ten, query alone": median_times([board.top for board in boards]),
            "own rank, over HTTP": median_times([partial(c.call, "profile") for c in clients]),
            "own rank, query alone": median_times([partial(b.profile, "1") for b in boards]),
        }
    print(f"{'Median microseconds':24}{FEW:>10,}{MANY:>10,}{'ratio':>8}")
    for name, (few, many) in costs.items():
        print(f"  {name:22}{few * 1e6:10.0f}{many * 1e6:10.0f}{many / few:8.2f}")
    return all(many <= MOST_GROWTH * few for few, many in costs.values())


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        few, many = Path(scratch, "few.db"), Path(scratch, "many.db")
        make_scoreboard(few, FEW)
        make_scoreboard(many, MANY)
        if not all([report_growth([few, many]), report_kills(many)]):
            raise SystemExit("The scoreboard missed a target.")


if __name__ == "__main__":
    main()

"""How many batches a second `levelgen serve --collect` holds, and whether it counts each once.

Run with `python -m benchmarks.collector`. It exits with an error if a count is wrong.
"""

import json
import random
import sqlite3
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

from benchmarks.scoreboard import PATIENCE_SECONDS, Server
from levelgen.server.app import LOOPBACK

CLIENTS = 50
BATCHES_EACH = 40  # Two runs of this many are within what a client may send in a minute.
LEVELS_IN_A_BATCH = 5
LEVELS = 6000


def batch(client: int, number: int) -> bytes:
    """A start and a finish of each of a few levels in a row."""
    first = random.Random(f"{client} {number}").randint(1, LEVELS)
    events = [
        {"pack": "en", "variant": None, "level": level, "board": f"{level:012x}"} | details
        for level in range(first, first + LEVELS_IN_A_BATCH)
        for details in ({"event": "level_started"}, {"event": "level_finished", "seconds": 61.5})
    ]
    return json.dumps({"id": f"batch-{client}-{number}", "events": events}).encode()


def batches_a_second(port: int) -> float:
    def send_all(client: int) -> None:
        headers = {"Content-Type": "application/json", "X-Forwarded-For": f"192.0.2.{client}"}
        with closing(HTTPConnection(LOOPBACK, port, timeout=PATIENCE_SECONDS)) as connection:
            for body in bodies[client]:
                connection.request("POST", "/api/results", body, headers)
                if "error" in (reply := json.load(connection.getresponse())):
                    raise SystemExit(reply["message"])

    bodies = [[batch(client, n) for n in range(BATCHES_EACH)] for client in range(CLIENTS)]
    started = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as pool:
        list(pool.map(send_all, range(CLIENTS)))
    return CLIENTS * BATCHES_EACH / (time.perf_counter() - started)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        with closing(Server(Path(scratch, "scoreboard.db"), "--collect")) as server:
            new = batches_a_second(server.port)
            server.close()
            server.start()
            again = batches_a_second(server.port)
        with closing(sqlite3.connect(Path(scratch, "collected.db"))) as database:
            [(starts,)] = database.execute("SELECT sum(starts) FROM levels")
    expected = CLIENTS * BATCHES_EACH * LEVELS_IN_A_BATCH
    print(
        f"{CLIENTS} clients, {CLIENTS * BATCHES_EACH:,} batches of {2 * LEVELS_IN_A_BATCH} events"
    )
    print(f"  {'new batches a second':36}{new:8,.0f}")
    print(f"  {'sent again after a kill, a second':36}{again:8,.0f}")
    print(f"  {'ratio':36}{new / again:8.2f}")
    print(f"  {'starts counted, of those sent':36}{starts:8,} of {expected:,}")
    if starts != expected:
        raise SystemExit("The collector lost or doubled a batch.")


if __name__ == "__main__":
    main()

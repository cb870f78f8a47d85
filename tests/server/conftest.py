import itertools
import shutil
import signal
import subprocess
import sys
from contextlib import closing

import pytest
from starlette.testclient import TestClient

from levelgen.server.scoreboard.api import make_api
from levelgen.server.scoreboard.store import Scoreboard
from levelgen.support.owned_folder import owned_folder


class Clock:
    now = 1_800_000_000.0

    def __call__(self):
        return self.now


class Player:
    """Calls the routes as the game does."""

    ids = itertools.count()

    def __init__(self, http, name):
        reply = http.post("profiles", json={"name": name})
        assert reply.status_code == 200, reply.text
        self.http, self.name = http, name
        self.token, self.code = reply.json()["token"], reply.json()["code"]
        self.wrong_code = "AAAA" if self.code != "AAAA" else "BBBB"

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"}

    def play(self, **facts):
        """By default a win worth 15 points, before any streak."""
        usual = {"difficulty": "hard", "won": True, "rows": 3, "milliseconds": 30_000}
        body = {"id": f"round-{next(self.ids):04}", **usual, **facts}
        return self.http.post("rounds", json=body, headers=self.headers)

    def totals(self):
        return self.http.get("profile", headers=self.headers).json()["profile"]


@pytest.fixture
def player():
    return Player


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def scoreboard_file(tmp_path):
    return tmp_path / "scoreboard.db"


@pytest.fixture
def api(scoreboard_file, clock):
    with closing(Scoreboard(scoreboard_file, clock=clock)) as scoreboard:
        yield make_api(scoreboard, ["https://games.example.com"], clock)


@pytest.fixture
def http(api):
    with TestClient(api) as client:
        yield client


@pytest.fixture
def publish():
    def run(folder, files, **facts):
        with owned_folder(folder) as owned:
            owned.publish(files, facts)

    return run


@pytest.fixture
def out(tmp_path, publish):
    """The least that a site can be made from. The server does not look inside the files."""
    root = tmp_path / "output"
    publish(root / "data/en", {"levels/0": b"one", "words.txt": b"1:A"}, name="English", levels=1)
    publish(root / "textures", {"ui_hd.png": b"picture"})
    publish(root / "fonts", {"title_hd.fnt": b"font"})
    return root


@pytest.fixture
def fit_out(out, small_pack):
    """As `out`, with a real pack, which the gate lets through."""
    shutil.rmtree(out / "data/en")
    shutil.copytree(small_pack / "data/en", out / "data/en")
    return out


@pytest.fixture
def start(tmp_path):
    """Runs a command that serves. Gives its process and the address that it printed."""
    processes = []

    def run(*arguments, **options):
        command = [sys.executable, "-m", "levelgen", *map(str, arguments), "--port", "0"]
        process = subprocess.Popen(
            command, cwd=tmp_path, stdout=subprocess.PIPE, encoding="utf-8", **options
        )
        processes.append(process)
        return process, process.stdout.readline().strip()

    yield run
    for process in processes:
        process.send_signal(signal.SIGTERM)
        process.communicate(timeout=30)

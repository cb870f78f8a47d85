"""`serve --collect` counts the games' events, and `results import` reads its file."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx2
import pytest
from starlette.testclient import TestClient

from levelgen import LevelgenError, Project
from levelgen.results.collected import DAY, Batch, Collector
from levelgen.results.statistics import Place, Tally
from levelgen.results.store import read_results
from levelgen.server.collect import BATCHES, make_collect_api

BOARD = "18f3a1aa7a64"
APP = "https://localhost"
PACKS = {
    "junior": 'kind = "kids"\nextends = "tiers/kids.toml"',
    "junior_b": 'kind = "variant"\nbase = "junior"\nshare = 50\n[[tier]]\nlevels = [1, 2]',
    "easier": 'kind = "variant"\nshare = 50\n[[tier]]\nlevels = [1, 5]',
}


def event(kind="level_started", **more):
    return {"event": kind, "pack": "en", "variant": None, "level": 3, "board": BOARD} | more


def add_pack(root, name, keys):
    (root / "packs").mkdir(exist_ok=True)
    (root / f"packs/{name}.toml").write_text(f'format = 1\nlanguage = "en"\n{keys}\n')
    assert Project(root).workspace.definition(name).pack.name == name


@pytest.fixture
def project(tmp_path):
    (tmp_path / "levelgen.toml").touch()
    for name, keys in PACKS.items():
        add_pack(tmp_path, name, keys)
    return Project(tmp_path)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "collected.db"


@pytest.fixture
def http(project, file, clock):
    with (
        closing(project.collector(file)) as collector,
        TestClient(make_collect_api(collector, [APP], clock)) as client,
    ):
        yield client


def send(http, batch_id, *events, **options):
    return http.post("/api/results", json={"id": batch_id, "events": events}, **options)


def imported(project, file, **options):
    project.import_results("en", file, **options)
    return read_results(project.workspace, "en")


def test_counts_are_kept_by_board_and_variant_and_a_resend_counts_once(http, project, file):
    events = [
        event(),
        event(),
        event("level_finished", seconds=30.5, hints=2),
        event("level_finished", board="0" * 12, seconds=10**9),
        event("word_refused", word="TASE"),
        event(variant="easier", board=None),
        event(pack="tr"),
    ]
    assert send(http, "batch-001", *events).json() == {"counted": 7, "repeat": False}
    assert send(http, "batch-001", *events).json() == {"counted": 0, "repeat": True}
    # A plain copy, taken while the server runs, has it all.
    results = imported(project, shutil.copy(file, file.with_name("copy.db")))
    assert results.variants == {
        "": {Place(3, BOARD): Tally(2, 1, 2, 1, 30.5, 1), Place(3, "0" * 12): Tally(0, 1)},
        "easier": {Place(3): Tally(1)},
    }
    assert results.refused == {"TASE": 1}


def test_adding_the_file_again_takes_only_what_is_new(http, project, file):
    file.with_name("old.csv").write_text("level,starts,finishes\n9,500,400")
    imported(project, file.with_name("old.csv"))
    for starts in (1, 2):
        send(http, f"batch-00{starts}", event())
        own = imported(project, file, add=True).variants[""]
        assert own == {Place(9): Tally(500, 400), Place(3, BOARD): Tally(starts)}


def test_nothing_is_kept_of_children_or_of_who_sent_it(http, file, tmp_path):
    children = [
        event(pack="junior"),
        event("word_refused", pack="junior", word="ZZZ"),
        event(pack="junior", variant="junior_b"),
        event(pack="junior_b"),
        event(variant="junior"),
        event(pack="spring"),
    ]
    junk = [7, event(level=0), event(level="3"), event(pack=["en"]), event(board="ada@example.com")]
    junk += [event("word_refused", word="ada@example.com"), event("level_left")]
    assert send(http, "batch-001", *children, *junk).json()["counted"] == 0
    named = event(user="ada@example.com", time="2027-01-31T09:01:14Z")
    assert send(http, "ada-s-phone", named).json()["counted"] == 1
    stored = file.read_bytes()
    assert BOARD.encode() in stored
    for private in (b"ada", b"2027", b"testclient", b"junior", b"ZZZ"):
        assert private not in stored.replace(own_id(file), b"")

    add_pack(
        tmp_path,
        "spring",
        'kind = "event"\nstart = 2027-03-01\nend = 2027-03-08\ntheme_tags = ["spring"]\n'
        'extends = "tiers/event.toml"',
    )
    assert send(http, "batch-002", event(pack="spring")).json()["counted"] == 1


def own_id(file):
    with closing(sqlite3.connect(file)) as database:
        return database.execute("SELECT id FROM collector").fetchone()[0].encode()


def test_size_rate_and_origins_are_limited(http, clock):
    assert send(http, "batch-001", *[event()] * 101).json()["error"] == "bad_batch"
    assert send(http, "short", event()).json()["error"] == "bad_batch"
    assert send(http, "batch-001", "x" * 40_000).status_code == 413
    assert http.post("/api/results", content="{}").status_code == 415
    assert http.get("/api/results").status_code == 405
    asks = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "content-type",
    }
    for origin, status in ((APP, 200), ("https://other.example.com", 400)):
        assert http.options("/api/results", headers=asks | {"Origin": origin}).status_code == status

    clock.now += 60
    statuses = [send(http, "batch-001").status_code for _ in range(BATCHES.most + 1)]
    assert statuses == [200] * BATCHES.most + [429]
    clock.now += 60
    assert send(http, "batch-002", event()).json()["counted"] == 1


def test_a_batchs_id_is_forgotten_after_the_games_have_given_up(file, clock):
    with closing(Collector(file, dict, clock)) as collector:
        repeats = []
        for days in (0, 31, 5):
            clock.now += days * DAY
            repeats += [receipt.repeat for receipt in collector.count([Batch("batch-001", [])])]
    assert repeats == [False, True, False]


def test_another_database_is_refused_and_left_alone(project, file):
    with closing(sqlite3.connect(file)) as database:
        database.execute("CREATE TABLE profiles (name)")
    before = file.read_bytes()
    for use in (project.collector, lambda path: project.import_results("en", path)):
        with pytest.raises(LevelgenError, match="is a database of another kind"):
            use(file)
    assert file.read_bytes() == before


def test_only_a_server_that_is_asked_collects_and_a_kill_loses_nothing(start, tmp_path, file):
    (tmp_path / "levelgen.toml").write_text('results.collect_url = "https://games.example.com"\n')

    def send_all(address):
        with (
            httpx2.Client(base_url=address, trust_env=False) as http,
            ThreadPoolExecutor(8) as pool,
        ):
            assert (
                http.get("site.json").json()["collect"] == "https://games.example.com/api/results"
            )
            assert http.get("collected.db").status_code == 404
            return list(pool.map(lambda n: send(http, f"batch-{n % 20:03}", event()), range(40)))

    assert {reply.status_code for reply in send_all(start("serve")[1])} == {404}
    assert not file.exists()
    for new in (20, 0):
        process, address = start("serve", "--collect")
        assert sum(reply.json()["counted"] for reply in send_all(address)) == new
        process.kill()
        process.wait()
    assert imported(Project(tmp_path), file).variants == {"": {Place(3, BOARD): Tally(20)}}

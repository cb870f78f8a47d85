import socket
import sqlite3
import subprocess
from contextlib import closing

import httpx2
import pytest

from levelgen.publish.site import write_site
from levelgen.server.scoreboard.store import Scoreboard


def api_at(address):
    return httpx2.Client(base_url=f"{address}api/", trust_env=False, timeout=30)


@pytest.fixture
def refused(cli, tmp_path):
    """The message of a `serve` that does not start."""
    return lambda *options, status=1: (
        cli("serve", "--port", 0, *options, cwd=tmp_path, status=status).stderr
    )


def test_profiles_and_totals_survive_a_kill_and_a_backup(start, player, tmp_path):
    process, address = start("serve")
    with api_at(address) as http:
        ada = player(http, "Ada")
        ada.play(id="the-round")
    process.kill()
    process.wait()

    _, address = start("serve")
    with closing(sqlite3.connect(tmp_path / "scoreboard.db")) as db:
        db.execute("VACUUM INTO ?", [str(tmp_path / "backup.db")])
    _, restored = start("serve", "--scoreboard", "backup.db")
    for server in (address, restored):
        with api_at(server) as ada.http:
            assert ada.play(id="the-round").json()["repeat"] is True
            assert ada.totals()["points"] == 15


def test_serving_needs_no_set_up_and_stops_cleanly(start, tmp_path):
    process, address = start("serve", stderr=subprocess.PIPE)
    assert address.startswith("http://127.0.0.1:")
    assert httpx2.get(f"{address}site.json", trust_env=False).json()["scoreboard"] == "api/"
    assert httpx2.get(f"{address}scoreboard.db", trust_env=False).status_code == 404
    process.terminate()
    assert process.wait(30) == 0
    assert "Run `levelgen build`" in process.stderr.read()
    assert [path.name for path in tmp_path.iterdir()] == ["scoreboard.db"]


@pytest.mark.parametrize(
    ("options", "last_status"), [([], 429), (["--trust-proxy", "127.0.0.1"], 403)]
)
def test_forwarded_addresses_count_only_from_a_trusted_proxy(start, options, last_status):
    _, address = start("serve", *options)
    with api_at(address) as http:
        for n in range(21):
            body, headers = {"name": f"P{n}", "code": "AAAA"}, {"X-Forwarded-For": f"192.0.2.{n}"}
            reply = http.post("recoveries", json=body, headers=headers)
    assert reply.status_code == last_status


def test_an_origin_may_be_given_as_copied_from_the_address_bar(start):
    _, address = start("serve", "--allow-origin", "https://Games.example.com:443/")
    with api_at(address) as http:
        reply = http.get("top", headers={"Origin": "https://games.example.com"})
    assert reply.headers["Access-Control-Allow-Origin"] == "https://games.example.com"


@pytest.mark.parametrize("option", ["--allow-origin", "--trust-proxy"])
def test_a_mistyped_option_is_wrong_usage(refused, option):
    assert "games.example.com/play" in refused(option, "games.example.com/play", status=2)


def test_a_port_in_use_is_named(refused):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"127.0.0.1:{port}: is already in use" in refused("--port", port)


@pytest.mark.parametrize("folder", ["output/data/en", "output/textures", "output/fonts", "public"])
def test_the_scoreboard_is_never_kept_where_files_are_published(refused, out, tmp_path, folder):
    write_site(out, tmp_path / "public")
    assert "publishes or replaces" in refused("--scoreboard", f"{folder}/scores.db")
    assert not (tmp_path / folder / "scores.db").exists()


def make_newer(path):
    Scoreboard(path).close()
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 2")


def make_other_database(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE words (word TEXT)")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (make_newer, "has format 2"),
        (make_other_database, "is a database of another kind"),
        (lambda path: path.write_text("notes\n" * 50), "cannot be used as the scoreboard"),
    ],
)
def test_a_file_that_is_not_ours_is_left_untouched(refused, scoreboard_file, make, cause):
    make(scoreboard_file)
    before = scoreboard_file.read_bytes()
    assert f"scoreboard.db: {cause}" in refused()
    assert scoreboard_file.read_bytes() == before

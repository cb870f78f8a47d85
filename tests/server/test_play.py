import json
import re
import shutil
import socket
from queue import SimpleQueue

import httpx2
import pytest
from PIL import Image

from levelgen.server import app
from levelgen.support.package import PACKAGE


def built(out, fact):
    manifests = {path.parent.name: path.read_text("utf-8") for path in out.glob("data/*/*.json")}
    return {language: json.loads(text)[fact] for language, text in manifests.items()}


@pytest.fixture
def opened(monkeypatch):
    """Lets `play` return once it has opened the browser, and gives the addresses it opened."""
    addresses = SimpleQueue()
    monkeypatch.setattr("webbrowser.open", addresses.put)
    monkeypatch.setattr(app, "run", lambda *_: None)
    return addresses


def test_play_serves_what_is_built_and_has_no_scoreboard(start, out, tmp_path):
    before = (out / "data/en/manifest.json").stat().st_mtime_ns
    _, address = start("play", "--no-browser")
    assert httpx2.get(f"{address}site.json", trust_env=False).json()["scoreboard"] is None
    assert (out / "data/en/manifest.json").stat().st_mtime_ns == before
    assert list(tmp_path.iterdir()) == [out]


def test_play_opens_the_browser_at_the_level(cli, out, tmp_path, opened):
    result = cli("play", "--lang", "en", "--level", 1, "--port", 0, cwd=tmp_path)
    assert opened.get(timeout=30) == result.stdout.strip()
    assert result.stdout.endswith("/?lang=en&level=1\n")


def test_a_busy_port_gives_way_to_the_next():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with app.listen("127.0.0.1", [port, 0]) as listener:
            assert listener.getsockname()[1] != port


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--level", 3], 2, "--level needs --lang"),
        (["--lang", "xx"], 1, "Choose one of de, en, es, fr"),
        (["--lang", "tr", "--level", 999_999], 1, "has no level 999999. Choose one from 1 to"),
    ],
)
def test_what_cannot_be_played_is_refused_before_any_build(
    cli, tmp_path, opened, arguments, status, message
):
    assert message in cli("play", "--port", 0, *arguments, cwd=tmp_path, status=status).stderr
    assert list(tmp_path.iterdir()) == []


def test_what_is_missing_is_built(cli, tmp_path, opened):
    # A workspace with two languages of two levels, and one atlas of one sprite.
    for folder in ("definitions", "atlas_specs/art"):
        (tmp_path / folder).mkdir(parents=True)
    for language in ("es", "tr"):
        text = (PACKAGE / f"definitions/{language}.toml").read_text("utf-8")
        first_tier = re.sub(r"last_level = \d+", "last_level = 2", text)
        (tmp_path / f"definitions/{language}.toml").write_text(first_tier, "utf-8")
    (tmp_path / "atlas_specs/ui.toml").write_text('format = 1\n[atlas]\nsources = ["art"]\n')
    Image.new("RGBA", (8, 8), "red").save(tmp_path / "atlas_specs/art/dot.png")
    out = tmp_path / "output"

    cli("play", "--port", 0, cwd=tmp_path)
    assert built(out, "levels") == {"es": 2, "tr": 2}
    assert (out / "textures/ui_hd.atlas").is_file()

    shutil.rmtree(out / "data")
    cli("build", "--only", "levels", "--lang", "tr", "--levels", 1, "--seed", 7, cwd=tmp_path)
    cli("play", "--port", 0, cwd=tmp_path)
    assert built(out, "levels") == {"tr": 1}
    cli("play", "--port", 0, "--lang", "tr", "--level", 2, cwd=tmp_path)
    assert (built(out, "levels"), built(out, "seed")) == ({"tr": 2}, {"tr": 7})

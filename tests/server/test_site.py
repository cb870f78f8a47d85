import io
import json

import httpx2
import pytest
from fontTools.ttLib import TTFont
from starlette.testclient import TestClient

from levelgen.publish import site as typeface
from levelgen.publish.site import write_site
from levelgen.server.app import make_app
from levelgen.support.errors import LevelgenError
from levelgen.support.text_files import file_hash


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def target(tmp_path):
    return tmp_path / "public"


def test_the_index_describes_the_written_site(out, target):
    write_site(out, target)
    files = contents(target)
    index = json.loads(files["site.json"])
    pack_hash = json.loads(files["data/en/manifest.json"])["hash"]
    assert index["languages"] == [{"code": "en", "name": "English", "hash": pack_hash}]
    assert index["scoreboard"] is None
    unlisted = {"site.json", "manifest.json", "data/en/levels/0", "data/en/words.txt"}
    assert index["files"] == {n: file_hash(data) for n, data in files.items() if n not in unlisted}
    assert {"index.html", "textures/ui_hd.png", "typeface/LICENSE.txt"} <= set(files)
    assert index["hash"].encode() in files["sw.js"]


def test_the_server_gives_the_same_bytes_as_the_written_site(out, target):
    write_site(out, target, preview=True)
    files = contents(target)
    del files["manifest.json"]
    with TestClient(make_app(out)) as http:
        assert {name: http.get(name).content for name in files} == files
        assert http.get("/").content == files["index.html"]
        assert http.get("sw.js").headers["content-type"].startswith("text/javascript")
        tag = http.get("sw.js").headers["etag"]
        assert http.get("sw.js", headers={"If-None-Match": tag}).status_code == 304


def test_nothing_outside_the_game_and_the_pack_is_served_or_written(out, target):
    (out / "data/en/notes.txt").write_text("private")
    (out / "report.html").write_text("private")
    write_site(out, target)
    assert b"private" not in contents(target).values()
    (out / "data/en/words.txt").unlink()
    (out / "data/en/words.txt").symlink_to(out / "report.html")
    http = TestClient(make_app(out))
    for name in (
        "data/en/notes.txt",
        "data/en/words.txt",
        "data/en/",
        "data/en/%2e%2e/%2e%2e/report.html",
        "report.html",
        "fonts/title_hd.fnt",
        "api/top",
        "%00",
    ):
        assert http.get(name).status_code == 404, name


def test_a_manifest_cannot_list_a_file_outside_its_folder(out, target):
    path = out / "data/en/manifest.json"
    path.write_text(path.read_text().replace("words.txt", "../../report.html"))
    with pytest.raises(LevelgenError, match="not a file of that folder"):
        write_site(out, target)


def test_the_server_notices_changes_without_a_restart(out, publish, tmp_path):
    runtime = tmp_path / "runtime"
    runtime.mkdir()
    (runtime / "sw.js").write_text("__SITE_HASH__")
    http = TestClient(make_app(out, runtime=runtime))
    hashes = [http.get("sw.js").text]
    for change in (
        lambda: publish(out / "data/en", {"levels/1": b"two"}),
        lambda: publish(out / "data/tr", {"levels/0": b"bir"}),
        lambda: publish(out / "textures", {"ui_hd.png": b"restyled"}),
        lambda: (runtime / "main.js").write_text("1"),
        lambda: (runtime / "main.js").write_text("22"),
    ):
        change()
        hashes.append(http.get("sw.js").text)
    assert len(set(hashes)) == 6
    assert http.get("site.json").json()["hash"] == hashes[-1]
    assert (http.get("data/en/levels/1").text, http.get("main.js").text) == ("two", "22")
    assert http.get("data/en/levels/0").status_code == 404


def test_a_workspace_replaces_runtime_files_and_adds_text_but_nothing_else(
    fit_out, tmp_path, start
):
    used, ignored = ["host.js", "text/nl.json", "host/ads.js"], ["keys.txt", "text/.nl.json.swp"]
    for name in used + ignored:
        (tmp_path / "runtime" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "runtime" / name).write_text("ours")
    _, address = start("serve")
    with httpx2.Client(base_url=address, trust_env=False) as http:
        assert [name for name in used + ignored if http.get(name).text == "ours"] == used
        assert http.get("main.js").status_code == 200


def test_writing_again_drops_old_files_and_keeps_the_owners(out, target, publish):
    write_site(out, target)
    (target / "CNAME").write_text("games.example.com")
    publish(out / "data/en", {"levels/1": b"two"})
    write_site(out, target)
    assert (target / "CNAME").exists()
    assert not (target / "data/en/levels/0").exists()


def test_someone_elses_page_is_overwritten_only_by_force(out, target):
    target.mkdir()
    (target / "index.html").write_text("mine")
    with pytest.raises(LevelgenError, match=r"would overwrite index\.html"):
        write_site(out, target)
    assert contents(target) == {"index.html": b"mine"}
    write_site(out, target, force=True)
    assert (target / "index.html").read_text() != "mine"


@pytest.mark.parametrize("place", [".", "output", "output/data/en", "output/fonts", "other/pack"])
def test_a_site_never_replaces_a_pack(out, tmp_path, publish, place):
    publish(tmp_path / "other/pack", {"levels/0": b"one"})
    before = contents(tmp_path)
    with pytest.raises(LevelgenError, match="a folder of its own"):
        write_site(out, tmp_path / place, force=True)
    assert contents(tmp_path) == before


def test_a_missing_or_edited_pack_is_refused(out, target, tmp_path):
    with pytest.raises(LevelgenError, match="holds no pack"):
        write_site(tmp_path / "empty", target)
    (out / "data/en/levels/0").write_text("edited")
    with pytest.raises(LevelgenError, match="data/en/levels/0: missing, or changed"):
        write_site(out, target)
    assert not target.exists()


def test_the_command_takes_the_scoreboards_address(cli, fit_out, target):
    command = ["site", target, "--out", fit_out, "--scoreboard-url"]
    cli(*command, "scores.example.com", status=2)
    cli(*command, "https://scores.example.com/api")
    index = json.loads((target / "site.json").read_text())
    assert index["scoreboard"] == "https://scores.example.com/api/"


def test_the_typeface_is_made_again_the_same_when_its_cache_is_damaged(tmp_path, monkeypatch):
    usual = typeface.typeface_files()
    font = TTFont(io.BytesIO(usual["typeface/montserrat.woff2"]))
    assert [axis.axisTag for axis in font["fvar"].axes] == ["wght"]
    assert all(ord(letter) in font.getBestCmap() for letter in "ŞİĞıÑ")

    for cached in typeface.user_cache_path("levelgen").glob("typeface-*"):
        (tmp_path / cached.name).write_bytes(cached.read_bytes()[:1000])
    monkeypatch.setattr(typeface, "user_cache_path", lambda _: tmp_path)
    assert typeface.typeface_files.__wrapped__() == usual


@pytest.mark.parametrize(
    ("settings", "preview"),
    [(None, False), ("format = 1\n", False), ("[site]\npreview = true\n", True)],
    ids=["new", "without the key", "on"],
)
def test_the_workspace_says_whether_its_site_has_the_preview(
    cli, workspace, fit_out, target, settings, preview
):
    if settings:
        (workspace / "levelgen.toml").write_text(settings)
    cli("site", target, "--out", fit_out, cwd=workspace)
    assert json.loads((target / "site.json").read_bytes())["preview"] is preview

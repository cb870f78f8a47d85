"""Content over the air: the synced app, against a static host on loopback."""

import asyncio
import json
import random
import shutil
from functools import partial

import pytest
from playwright.sync_api import expect

from levelgen.definitions.workspace import Workspace
from levelgen.publish.edition import RECORD, with_edition
from levelgen.publish.site import write_site
from levelgen.support.progress import SILENT
from levelgen.support.text_files import file_hash
from tests.browser.app_project import android_app
from tests.browser.connect_player import Pack
from tests.browser.installed_app import InstalledApp
from tests.browser.named_packs import add_pack
from tests.browser.phone import ASSETS, Phone
from tests.browser.static_host import StaticHost
from tests.browser.touch import tap, wait_for_taps

OLD_TEXT, NEW_TEXT = "Guess the word", "Five letters"
HACK = "top.hacked = true"
PICTURE = f"""<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7" onload="{HACK}">
<script>{HACK}</script></svg>"""
LEVEL, LARGE_FILE = "data/en/levels/101", "packs/junior/scene.png"


@pytest.fixture
def synced(made_once, game_output):
    return android_app(made_once, game_output)


@pytest.fixture
def newer(made_once, synced, game_output):
    """A later site with a new level, text, picture, economy, script and children's pack."""

    def make(root):
        for name in ("levelgen.toml", RECORD):
            shutil.copy(synced.parent / name, root)
        output = shutil.copytree(game_output, root / "output")
        english = Pack(output, "en")
        # The spaces make it a file that the app does not have.
        english.rewrite({"levels/101": english.read("levels/49").encode() + b"  "})
        scene = {"scene.png": random.Random(1).randbytes(300_000)}
        add_pack(output, "junior", "en", [11, 12], scene, kind="kids")
        texts = json.loads((synced / "www/text/en.json").read_bytes()) | {"title.guess": NEW_TEXT}
        del texts["title.play"]
        own = {"text/en.json": json.dumps(texts), "art/map.svg": PICTURE, "title.js": HACK}
        for name, text in own.items():
            (root / "runtime" / name).parent.mkdir(parents=True, exist_ok=True)
            (root / "runtime" / name).write_text(text)
        workspace = Workspace.find(root)
        finish = partial(with_edition, workspace=workspace, progress=SILENT, record=True)
        site, runtime = root / "site", root / "runtime"
        brand, economy = workspace.brand, {"every": {"wheel_hours": 5}}
        write_site(output, site, runtime=runtime, brand=brand, economy=economy, finish=finish)
        # A later levelgen may have dropped a key from its own text too.
        index = index_of(site)
        del index["files"]["shipped/text/en.json"]
        (site / "site.json").write_text(json.dumps(index))

    return made_once("newer_site", make) / "site"


@pytest.fixture
def host(newer):
    return StaticHost(newer)


@pytest.fixture
def app(synced, host, new_page, serve, game_output):
    hosts = {"https://words.test": serve(host)}
    return InstalledApp(Phone(synced), hosts, new_page, serve, game_output)


def index_of(site):
    return json.loads((site / "site.json").read_bytes())


def republished(site, files=None, **facts):
    """The files that differ in a further version of the site."""
    index = index_of(site) | facts
    index["files"] |= {name: file_hash(data) for name, data in (files or {}).items()}
    return {"site.json": json.dumps(index).encode(), **(files or {})}


def expect_text(app, text):
    expect(app.page.get_by_role("button", name=text)).to_be_visible()


def test_new_data_arrives_between_levels_and_stays_offline(app, host, newer):
    player = app.start("connect").expect_level(101)
    app.page.evaluate("window.isFirstPage = true")
    app.await_download(newer)
    changed = ["site.json", "text/en.json", "art/map.svg", "data/en/manifest.json", LEVEL]
    assert sorted(host.asked) == sorted([*changed, "packs/junior/manifest.json", LARGE_FILE])
    player.solve()
    assert app.page.evaluate("window.isFirstPage")
    assert app.phone.last_options["initialize"] == {}
    tap(app.page.locator("dialog.finish footer button"))
    player.expect_level(102, board_of=50)
    assert sorted(player.order()) == sorted(player.pack.dial(50))

    # The children's pack has come, so no advert may be requested as for adults.
    app.phone.await_call("initialize", 2)
    assert app.phone.last_options["initialize"]["tagForChildDirectedTreatment"] is True
    assert app.phone.last_options["requestConsentInfo"]["tagForUnderAgeOfConsent"] is True

    app.hosts.clear()
    player = app.start()
    expect_text(app, NEW_TEXT)
    expect_text(app, "Level 102")
    expect(app.page.get_by_role("img", name="Map")).to_have_js_property("naturalWidth", 7)
    assert app.page.evaluate("window.hacked") is None
    player.press("Lucky wheel")
    expect(player.dialog).to_contain_text("A free spin every 5 hours")
    player.press("Close")
    player.press("junior")
    expect(app.page.locator("#screen > .map")).to_be_visible()


def test_a_site_that_is_unfit_or_not_whole_changes_nothing(app, host, newer):
    host.replaced = {"site.json": 503}
    app.start()
    app.expect_failure("status 503")
    app.page.evaluate("window.isFirstPage = true")
    ours = index_of(app.phone.app / ASSETS / "public")["app"]
    manifest = json.loads((newer / "data/en/manifest.json").read_bytes()) | {"format": 2}
    newer_pack = {"data/en/manifest.json": json.dumps(manifest).encode()}
    for cause, replaced in [
        ("is a draft", republished(newer, draft=True)),
        ("older than this app", republished(newer, app=ours | {"edition": ours["edition"] - 1})),
        ("older than this app", republished(newer, app=ours | {"version": ours["version"] - 1})),
        ("not written for this app", republished(newer, app=ours | {"id": "com.example.other"})),
        ("not written for this app", republished(newer, app=None)),
        ("has no levels", republished(newer, languages=[])),
        ("site.json: has format 2", republished(newer, format=2)),
        ("manifest.json: has format 2", republished(newer, newer_pack)),
        ("JSON", {"site.json": (newer / "site.json").read_bytes()[:900]}),
        ("JSON", {"site.json": b"<!doctype html><title>Sign in to this Wi-Fi</title>"}),
        ("status 404", {LEVEL: 404}),
        ("is not the file", {LEVEL: (newer / "data/en/levels/100").read_bytes()}),
        ("is not the file", {LEVEL: (newer / LEVEL).read_bytes()[:-9]}),
    ]:
        host.replaced = replaced
        app.resume()
        app.expect_failure(cause)
        assert app.stored_site() is None
    assert app.page.evaluate("window.isFirstPage")
    app.start()
    app.expect_failure("is not the file")
    expect_text(app, OLD_TEXT)

    host.replaced, host.asked = {}, []
    app.resume()
    expect_text(app, NEW_TEXT)
    assert LEVEL in host.asked
    assert "data/en/manifest.json" not in host.asked

    # The last good content is now the downloaded one.
    host.replaced = republished(newer, {"text/en.json": b"{}"}) | {"text/en.json": 404}
    app.start()
    app.expect_failure("status 404")
    expect_text(app, NEW_TEXT)


def test_a_slow_host_holds_nothing_up_and_a_kill_loses_nothing(app, host):
    is_stalled = True

    async def stall():
        while is_stalled:
            await asyncio.sleep(0.02)

    host.replaced = {LEVEL: stall}
    try:
        app.start()
        app.phone.until(lambda: len(app.in_store("(store) => store.getAllKeys()")) == 5)
        host.replaced, host.asked = {"site.json": stall}, []
        app.start()
        expect_text(app, OLD_TEXT)
    finally:
        is_stalled = False
    expect_text(app, NEW_TEXT)
    assert set(host.asked) == {"site.json", LEVEL}


def test_a_full_device_keeps_its_content_until_there_is_room(app):
    devtools = app.page.context.new_cdp_session(app.page.context.new_page())
    origin = {"origin": app.url.rstrip("/")}
    devtools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 150_000})
    app.start()
    app.expect_failure("Quota")
    app.start()
    app.expect_failure("Quota")
    expect_text(app, OLD_TEXT)
    devtools.send("Storage.overrideQuotaForOrigin", origin)
    app.resume()
    expect_text(app, NEW_TEXT)


def test_a_lost_file_is_fetched_again_and_an_unused_one_is_dropped(app, host, newer):
    app.start()
    expect_text(app, NEW_TEXT)
    text_hash = index_of(newer)["files"]["text/en.json"]
    app.in_store(f"(store) => store.put(new ArrayBuffer(9), '{text_hash}')")
    host.replaced = {"site.json": 503}
    app.start()
    expect_text(app, OLD_TEXT)
    host.replaced = {}
    app.resume()
    expect_text(app, NEW_TEXT)

    for label in ("Second", "Third"):
        text = json.dumps({"title.guess": label}).encode()
        host.replaced = republished(newer, {"text/en.json": text})
        app.resume()
        expect_text(app, label)
    assert text_hash not in app.in_store("(store) => store.getAllKeys()")


def test_after_an_update_from_the_store_the_newer_content_wins(app, newer):
    app.start()
    expect_text(app, NEW_TEXT)
    app.hosts.clear()
    index, edition = index_of(app.phone.app / ASSETS / "public"), index_of(newer)["app"]["edition"]
    app.page.context.route(f"{app.url}site.json", lambda route: route.fulfill(json=index))
    for own_edition, text in ((edition, NEW_TEXT), (edition + 1, OLD_TEXT)):
        index["hash"], index["app"]["edition"] = f"{own_edition:016}", own_edition
        app.start()
        expect_text(app, text)


def test_a_site_cannot_bring_a_script_link_a_server_or_too_few_sprites(app, host, newer):
    atlas = (newer / "textures/ui_hd.atlas").read_bytes().replace(b"\nbadge\n", b"\nmedal\n")
    game = {"links": {"privacy": f" JavaScript:{HACK}", "terms": "https://words.test/terms"}}
    facts = {"game": game, "scoreboard": "https://other.test/", "preview": True, "later": 7}
    host.replaced = republished(newer, {"textures/ui_hd.atlas": atlas}, **facts)
    player = app.start()
    expect_text(app, NEW_TEXT)
    read_site = """async () => {
        const { host } = await import("./host.js");
        return (await host.fetchFile(new URL("site.json", location))).json();
    }"""
    site, own = app.page.evaluate(read_site), index_of(app.phone.app / ASSETS / "public")
    assert (site["scoreboard"], site["preview"], site["later"]) == (None, False, 7)
    for name in ("textures/ui_hd.atlas", "title.js"):
        assert site["files"][name] == own["files"][name]
    wait_for_taps(app.page)
    player.press("Settings")
    expect(player.dialog.locator("a")).to_have_count(2)
    expect(player.dialog.locator("a[href]")).to_have_attribute("href", game["links"]["terms"])

"""The installed app, from a plain static host under a sub-path."""

import shutil
import threading
from datetime import timedelta
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from levelgen.publish.site import write_site
from tests.browser.connect_player import Pack, Player
from tests.browser.named_packs import NOON, OFFSET, add_live_packs

# Chromium can put off a change of service workers for 30 s.
TAKEOVER_MS = 50_000
IS_CACHED = """async path => {
    const cache = await caches.open("levelgen/games/words/");
    return Boolean(await cache.match(path, { ignoreSearch: true }));
}"""
UNTIL = """async ([source, argument]) => {
    const holds = eval(source);
    for (const end = Date.now() + 20000; !(await holds(argument)); ) {
        if (Date.now() > end) throw new Error(`Never true: ${source} ${argument}`);
        await new Promise(requestAnimationFrame);
    }
}"""
CHECK_FOR_UPDATE = """async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    await new Promise(resolve => (installing.onstatechange = resolve));
    return installing.state;
}"""


class Host:
    """A static host that can be taken off the network."""

    def __init__(self, output, folder):
        self.output, self.site, self.is_up = output, folder / "games" / "words", True
        self.pack = Pack(output, "en")
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def do_GET(self):
                if host.is_up:
                    super().do_GET()

            def send_header(self, keyword, value):
                # Dates count in seconds, and a test publishes faster than that.
                if keyword != "Last-Modified":
                    super().send_header(keyword, value)

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(
            ("127.0.0.1", 0), partial(Handler, directory=folder), False
        )
        self.server.request_queue_size = 64
        self.server.server_bind()
        self.server.server_activate()
        self.url = f"http://127.0.0.1:{self.server.server_port}/games/words/"

    def publish(self, files=None, **fields):
        self.pack.rewrite(files or {}, **fields)
        write_site(self.output, self.site, preview=True)


@pytest.fixture
def host(game_output, tmp_path):
    host = Host(shutil.copytree(game_output, tmp_path / "output"), tmp_path / "www")
    host.publish()
    threading.Thread(target=host.server.serve_forever, args=(0.05,), daemon=True).start()
    yield host
    host.server.shutdown()
    host.server.server_close()


def install(new_page, host, level, last_kept=None):
    page = new_page(service_workers="allow", expected=["net::ERR_"])
    page.set_default_timeout(TAKEOVER_MS)
    player = Player(page, host.url, host.output).start(level)
    page.wait_for_function("navigator.serviceWorker.controller")
    if last_kept:
        page.evaluate(UNTIL, [IS_CACHED, f"data/en/levels/{last_kept - 1}"])
    return player


def go_offline(player, host):
    host.is_up = False
    player.page.context.set_offline(True)


def without_word(pack, level, word):
    file = pack.file(level)
    return file | {k: [e for e in file[k] if pack.words[e.split(",")[0]] != word] for k in "ad"}


def test_one_visit_is_enough_to_play_offline(new_page, host):
    player = install(new_page, host, 9, last_kept=109)
    go_offline(player, host)
    player.page.goto(host.url)
    player.press("Level 9")
    player.expect_level(9)
    for _ in range(2):
        player.solve()
        player.next_level()
    expect(player.page.locator("#backdrop img").last).to_be_visible()
    assert player.page.evaluate("[...document.fonts][0].status") == "loaded"

    player.press("Settings")
    player.page.locator("dialog select").select_option("tr")
    expect(player.page.locator(".toast")).to_contain_text("Connect to the internet")
    player.press("Main menu")
    player.press("Guess the word")
    expect(player.page.locator("#screen > :not(.title, .failure)")).to_be_visible()


def test_later_days_and_an_event_play_offline_even_after_an_update(new_page, host):
    add_live_packs(host.output)
    host.publish()
    page = new_page(service_workers="allow", expected=["net::ERR_"], timezone_id="UTC")
    page.clock.set_fixed_time(NOON - timedelta(days=10))
    player = Player(page, host.url, host.output).start(119)
    page.wait_for_function("navigator.serviceWorker.controller")
    for path in ("daily-en/levels/15", "spring/levels/1", "junior/levels/1"):
        page.evaluate(UNTIL, [IS_CACHED, f"packs/{path}"])
    assert not page.evaluate(IS_CACHED, "packs/spring/words.txt")
    host.publish({"levels/45": host.pack.file(3)})
    assert page.evaluate(CHECK_FOR_UPDATE) == "installed"

    go_offline(player, host)
    page.clock.set_fixed_time(NOON)
    with page.expect_event("load"):
        player.press("Main menu")
    player.press("Spring")
    player.press("Level 1")
    player.expect_level(1, OFFSET + 1)
    expect(page.locator("#backdrop img[src^='blob:']")).to_be_visible()
    page.goto(f"{host.url}#daily")
    player.press("Today's puzzle")
    player.expect_level(27, OFFSET + 27).drag_all()


def test_offline_the_cached_atlases_serve_a_screen_that_has_changed(new_page, host):
    player = install(new_page, host, 120, last_kept=120)
    go_offline(player, host)
    player.page.add_init_script("window.devicePixelRatio = 3")
    player.page.reload()
    player.expect_level(120).drag(player.words[0])
    expect(player.solved).to_have_count(len(player.words[0]))


def test_an_update_arrives_whole_and_keeps_the_level_in_progress(new_page, host):
    player = install(new_page, host, 118, last_kept=120)
    dropped, found = player.words[0], player.words[-1]
    player.type(found)
    repaired = without_word(host.pack, 118, dropped)
    host.publish({"levels/117": repaired, "levels/118": host.pack.file(3)})
    assert player.page.evaluate(CHECK_FOR_UPDATE) == "installed"

    # The new version needs no network to take over.
    go_offline(player, host)
    with player.page.expect_event("load"):
        player.press("Main menu")
    player.press("Level 118")
    player.expect_level(118).expect_coins(500)
    expect(player.page.locator(".board-space li")).to_have_count(len(repaired["a"] + repaired["d"]))
    expect(player.solved).to_have_text(list(found))
    player.solve()
    player.next_level()
    assert sorted(player.order()) == sorted(host.pack.dial(3))


def test_a_half_uploaded_update_is_not_installed(new_page, host):
    player = install(new_page, host, 119, last_kept=120)
    dial, stale = host.pack.dial(119), (host.site / "data/en/levels/119").read_bytes()
    host.publish({"levels/118": host.pack.file(3), "levels/119": host.pack.file(4)})
    (host.site / "data/en/levels/119").write_bytes(stale)
    assert player.page.evaluate(CHECK_FOR_UPDATE) == "redundant"
    player.page.reload()
    expect(player.page.locator(".letter")).to_have_count(len(dial))
    assert sorted(player.order()) == sorted(dial)


def test_a_file_of_a_newer_pack_brings_the_update_and_is_not_mixed_in(new_page, host):
    player = install(new_page, host, 119, last_kept=120)
    turkish = Pack(host.output, "tr")
    turkish.rewrite({"levels/0": turkish.file(50)})
    host.publish()
    player.press("Settings")
    with player.page.expect_event("load"):
        player.page.locator("dialog select").select_option("tr")
    expect(player.page.locator("h1")).to_have_accessible_name("Bölüm 1")
    assert sorted(player.order()) == sorted(turkish.dial(50))


def test_a_longer_pack_lets_a_finished_player_go_on(new_page, host):
    player = install(new_page, host, 120)
    player.solve()
    player.move_on()
    expect(player.page.get_by_text("Every level solved!")).to_be_visible()
    coins = player.saved()["coins"]
    host.publish({"levels/120": host.pack.file(12)}, levels=121)

    # Back in the foreground, the app finds the update and reloads itself.
    player.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    player.page.wait_for_selector(".dial")
    player.expect_level(121).expect_coins(coins)


def test_a_preview_sees_a_new_pack_at_once_beside_the_installed_app(new_page, host):
    player = install(new_page, host, 120)
    host.publish({"levels/120": host.pack.file(12)}, levels=121)

    preview = Player(player.page.context.new_page(), host.url, host.output)
    preview.page.goto(f"{host.url}?lang=en&level=121")
    preview.expect_level(121)
    host.publish({"levels/119": host.pack.file(13)})
    preview.press("Previous level")
    preview.expect_level(120)
    assert sorted(preview.order()) == sorted(host.pack.dial(13))

"""The whole loop of a live game: from an installed app to the designer, and back to the app."""

import shutil
import subprocess
import sys
from contextlib import contextmanager
from functools import partial

from playwright.sync_api import expect

import levelgen
from levelgen.results.store import read_results
from tests.browser.app_project import PLAIN, android_app, shell
from tests.browser.connect_player import Pack
from tests.browser.installed_app import InstalledApp
from tests.browser.phone import Phone
from tests.browser.static_host import StaticHost

LEVELS, SOLVED, HALF_SOLVED, EASED = 45, 41, 42, (43, 44)
LIVE = '[app]\ncontent_url = "https://words.test/game/"\n[results]\ncollect_url = "{}"\n'


@contextmanager
def collector(workspace, origin):
    """Gives the address of a `levelgen serve --collect`."""
    command = [sys.executable, "-m", "levelgen", "serve", "--collect", "--port", "0"]
    with subprocess.Popen(
        [*command, "--allow-origin", origin], cwd=workspace, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.terminate()


def test_results_come_back_and_the_designers_changes_reach_the_same_app(
    cli, tmp_path, made_once, game_output, new_page, serve
):
    root, mobile = tmp_path / "game", tmp_path / "game/mobile"
    cli("init", root, "--lang", "en")
    shutil.rmtree(root / "packs")
    shutil.copytree(game_output / "textures", root / "output/textures")
    designer = partial(cli, cwd=root)
    build = partial(designer, "build", "--lang", "en", "--only", "levels", "--levels", LEVELS)
    build()
    designer("freeze")
    first_release = shutil.copytree(root / "output", tmp_path / "first release")
    host = StaticHost(root / "public")
    hosts = {"https://words.test": serve(host)}
    app = InstalledApp(Phone(mobile), hosts, new_page, serve, first_release, SOLVED)

    with collector(root, app.url) as address:
        (root / "levelgen.toml").write_text(PLAIN + LIVE.format(address))
        designer("site", "public")
        designer("app", "mobile")
        (mobile / "node_modules").symlink_to(android_app(made_once, game_output) / "node_modules")
        shell("npx cap add android", mobile)

        # A player solves one level and starts the next. Their results go out as they look away.
        player = app.start("connect").expect_level(SOLVED)
        app.await_download(root / "public")
        assert host.asked == ["site.json"]
        player.solve()
        player.next_level()
        found = player.words[-1]
        player.drag(found)
        expect(player.solved).to_have_count(len(found))
        with app.page.expect_response(f"{address}api/results"):
            app.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        designer("results", "import", "--lang", "en", "collected.db")

    project = levelgen.Project(root)
    before = project.load("en")
    tallies = read_results(project.workspace, "en").of_pack()
    counts = {place.number: (tally.starts, tally.finishes) for place, tally in tallies.items()}
    assert counts == {SOLVED: (1, 1), HALF_SOLVED: (1, 0)}

    banned, allowed = player.pack.bonus_words(HALF_SOLVED)[:2]
    designer("reroll", "--lang", "en", f"{EASED[0]}-{EASED[-1]}", "--easier")
    designer("words", "ban", "--lang", "en", banned)
    event = ["--kind", "event", "--theme", "halloween", "--levels", 2]
    designer("pack", "new", "spooky", "--lang", "en", *event)
    build()
    designer("build", "--pack", "spooky", "--only", "levels")
    designer("freeze")
    designer("site", "public")
    after = levelgen.Project(root).load("en")
    assert all(after.play(number).seconds < before.play(number).seconds for number in EASED)

    # The app downloads it all in the middle of the level, and switches when the player leaves that.
    app.resume()
    app.await_download(root / "public")
    campaign = {name for name in host.asked if name.startswith("data/en/levels/")}
    assert campaign >= {f"data/en/levels/{number - 1}" for number in EASED}
    assert f"data/en/levels/{HALF_SOLVED - 1}" not in campaign
    app.hosts.clear()
    app.phone.send("backButton")
    expect(app.page.locator(".card")).to_contain_text("Spooky")
    player.press(f"Level {HALF_SOLVED}")
    player.pack = Pack(root / "output", "en")
    player.expect_level(HALF_SOLVED)
    expect(player.solved).to_have_count(len(found))

    player.type(banned, allowed)
    word_id = next(int(id_) for id_, word in player.pack.words.items() if word == allowed)
    app.phone.until(lambda: player.saved()["languages"]["en"]["round"]["bonus"])
    assert player.saved()["languages"]["en"]["round"]["bonus"] == [word_id]
    player.solve()
    player.next_level()
    assert player.board != Pack(first_release, "en").board(EASED[0])
    player.solve()

"""Real Chromium against the real server. Every page fails its test if it logs an error."""

import os
import shutil
import threading
from contextlib import ExitStack, contextmanager

import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright

from levelgen.server.app import address_of, listen, make_app
from tests.browser.connect_player import Player
from tests.browser.named_packs import NOON, add_live_packs
from tests.browser.touch import SPEED, set_speed

# The shell is the same engine with no browser window around it, so it opens pages sooner.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
PHONE = {"width": 360, "height": 640}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
PATIENCE_MS = 30_000


@pytest.fixture(scope="session")
def browser():
    names = (os.environ.get("CHROMIUM"), *CHROMIUMS)
    path = next(filter(None, (name and shutil.which(name) for name in names)), None)
    if path is None:
        pytest.fail("No Chromium: put it on PATH, or name it in $CHROMIUM.", pytrace=False)
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="session")
def game_output(small_pack, shipped_art, made_once):
    """An output folder with the small packs and the atlases. Copy it before changing it."""

    def make(folder):
        shutil.copytree(small_pack, folder / "output")
        shutil.copytree(shipped_art.out, folder / "output", dirs_exist_ok=True)

    return made_once("game_output", make) / "output"


@contextmanager
def running(app):
    sock = listen("127.0.0.1", [0])
    server = uvicorn.Server(uvicorn.Config(app, log_level="error", timeout_graceful_shutdown=1))
    thread = threading.Thread(target=server.run, args=([sock],), daemon=True)
    address = address_of(sock)
    thread.start()
    try:
        yield address
    finally:
        server.should_exit = True
        thread.join()


@pytest.fixture
def serve():
    """`serve(asgi_app)` gives its address, and stops it after the test."""
    with ExitStack() as servers:
        yield lambda app: servers.enter_context(running(app))


@pytest.fixture(scope="session")
def game_url(game_output):
    """The games with no scoreboard."""
    with running(make_app(game_output)) as address:
        yield address


@pytest.fixture(scope="session")
def live_output(game_output, made_once):
    """`game_output` with named packs of every kind."""

    def make(folder):
        add_live_packs(shutil.copytree(game_output, folder / "output"))

    return made_once("live_output", make) / "output"


@pytest.fixture(scope="session")
def live_url(live_output):
    with running(make_app(live_output)) as address:
        yield address


@pytest.fixture
def new_page(browser):
    """`new_page(**context_options)` is a fresh browser: a phone, with touch and animations.

    `speed=1` runs the animations at a player's pace. The service worker is off unless
    `service_workers="allow"`. `expected` lists parts of the error messages that the test brings
    about on purpose.
    """
    contexts, errors = [], []

    def open_page(expected=(), speed=SPEED, **options):
        defaults = {"viewport": PHONE, "has_touch": True, "is_mobile": True, "locale": "en-US"}
        context = browser.new_context(**(defaults | {"service_workers": "block"} | options))
        context.set_default_timeout(PATIENCE_MS)
        contexts.append(context)

        def note(message):
            if not any(part in message for part in expected):
                errors.append(message)

        context.on("console", lambda m: m.type == "error" and note(f"{m.text} {m.location['url']}"))
        context.on("weberror", lambda event: note(str(event.error.stack or event.error)))
        page = context.new_page()
        set_speed(page, speed)
        return page

    yield open_page
    logged = list(errors)
    for context in contexts:
        context.close()
    assert logged == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def player(page, game_url, game_output):
    """A player of Word Connect in English."""
    return Player(page, game_url, game_output)


@pytest.fixture
def live(new_page, live_url, live_output):
    """`live(language)` is a player on 27 March 2027."""

    def make(language="en", **options):
        page = new_page(**({"timezone_id": "UTC"} | options))
        page.clock.set_fixed_time(NOON)
        return Player(page, live_url, live_output, language)

    return make

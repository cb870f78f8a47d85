"""Both games in each further language, on the smallest phone, by touch and by keyboard."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from levelgen.server.app import make_app
from levelgen.support.package import bundled, further_languages
from tests.browser.connect_player import Player
from tests.browser.guess_page import Guess
from tests.browser.touch import tap, wait_for_taps
from tests.conftest import run

# Each text that runs out of its button, its dialog or the screen.
SPILLING = """() => {
    const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
    const texts = document.createTreeWalker(top, NodeFilter.SHOW_TEXT), found = [];
    for (let text; (text = texts.nextNode()); ) {
        const owner = text.parentElement, range = new Range();
        if (!text.data.trim() || owner.closest(".unseen, option, .slice")) continue;
        if (!owner.checkVisibility({ visibilityProperty: true })) continue;
        range.selectNode(text);
        const line = range.getBoundingClientRect();
        const holder = owner.closest("button, h2, dt, dialog") ?? document.body;
        const { left, right } = holder.getBoundingClientRect();
        if (line.left < Math.max(left, 0) - 1 || line.right > Math.min(right, innerWidth) + 1)
            found.push(text.data);
    }
    return found;
}"""


@pytest.fixture(scope="session")
def further_output(shipped_art, made_once):
    def make(folder):
        languages = [part for code in further_languages() for part in ("--lang", code)]
        run("build", "--only", "levels", "--levels", 3, *languages, cwd=folder)
        shutil.copytree(shipped_art.out, folder / "output", dirs_exist_ok=True)

    return made_once("further_output", make) / "output"


@pytest.mark.parametrize("code", further_languages())
def test_both_games_play_and_their_menus_fit(new_page, serve, further_output, code):
    text = json.loads((bundled("runtime") / f"text/{code}.json").read_bytes())
    page = new_page(reduced_motion="reduce", viewport={"width": 320, "height": 568})
    url, spilling = serve(make_app(further_output)), set()

    def look_at(part):
        expect(page.locator(part).last).to_be_visible()
        wait_for_taps(page)
        spilling.update(page.evaluate(SPILLING))

    game = Guess(page, url, further_output, code)
    player = Player(page, url, further_output, code).start(1)
    player.drag_all()
    look_at("dialog.finish")
    player.next_level()
    game.type(player.words[0].lower())
    page.keyboard.press("Enter")
    expect(player.solved).to_have_count(len(player.words[0]))
    for key in ("settings.title", "help.title"):
        player.press(text[key])
        look_at(f"dialog[open] h2:text('{text[key]}')")
    for route, part in (("title", ".title"), ("map", ".stop")):
        page.goto(f"{url}?lang={code}#{route}")
        page.reload()
        look_at(part)

    game.open()
    look_at(".guess-keyboard")
    tap(page.locator("button.guess-chip"))
    look_at("dialog[open]")
    game.close_dialog()
    game.type(game.misses(1)[0].lower())
    page.keyboard.press("Enter")
    game.enter(game.daily_word())
    expect(game.dialog).to_contain_text(text["guess.result.win"])
    look_at("dialog[open] dd")
    game.close_dialog()
    game.press(text["guess.statistics"])
    look_at("dialog .guess-bars")
    assert spilling == set()

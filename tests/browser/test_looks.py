"""What is drawn, measured in screenshots of both games: the contrast of text, and seams."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.connect_player import NO_HINTS, Player
from tests.browser.guess_page import Guess
from tests.browser.named_packs import NOON, OFFSET
from tests.browser.touch import tap, wait_for_taps

LEAST_CONTRAST = 4.5  # WCAG AA
# Each line of text on top, cut to the height of its capitals.
LINES = """() => {
    const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
    const texts = document.createTreeWalker(top, NodeFilter.SHOW_TEXT), lines = [];
    for (let text; (text = texts.nextNode()); ) {
        const owner = text.parentElement, range = new Range(), style = getComputedStyle(owner);
        if (!text.data.trim() || owner.closest(".unseen, .slice, option")) continue;
        range.selectNode(text);
        for (const { x, y, width, height } of range.getClientRects()) {
            const half = parseFloat(style.fontSize) * 0.35, middle = y + height / 2;
            const isOnTop = [middle - half, middle + half].every(
                (y) => owner.contains(document.elementFromPoint(x + width / 2, y)));
            const colour = style.color.match(/[\\d.]+/g).map(Number);
            const box = [x + 1, middle - half, x + width - 1, middle + half];
            if (isOnTop && style.visibility === "visible") lines.push([text.data, colour, box]);
        }
    }
    return lines;
}"""
NO_TEXT = "* { -webkit-text-fill-color: transparent !important; text-shadow: none !important }"
# The worst scene that a studio could put behind white text.
WHITE_SCENE = "#backdrop { background: #fff } #backdrop img { display: none }"
# The kinds of nine-patch, stacked at places that fall within device pixels.
PATCHES = """() => document.body.innerHTML = `<div id="patches" style="padding: 3px 7px">
    <div class="panel" style="height: 93px"></div>
    <div class="panel" style="border-image: none; background: none; margin-top: 31px">
        <header><h2>&nbsp;</h2></header>
        <div class="row"></div><div class="button"></div><div class="button plain"></div>
        <div class="counter"></div>
    </div></div>`"""
# Text under 10 px, controls under 24 px, and any part of a calendar that its panel cuts off.
TOO_SMALL = """() => {
    const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
    return [...top.querySelectorAll("*")].flatMap((part) => {
        if (!part.checkVisibility({ visibilityProperty: true })) return [];
        if (part.closest(".unseen, option")) return [];
        const { x, y, width, height } = part.getBoundingClientRect();
        const size = parseFloat(getComputedStyle(part).fontSize);
        const hasText = [...part.childNodes].some((node) => node.data?.trim());
        const isCut = part.matches(".day, .tally, .calendar footer button")
            && !part.contains(document.elementFromPoint(x + width / 2, y + height - 2));
        return [
            hasText && size < 10 && `text of ${size} px`,
            part.matches("a, button:not(.tile)") && height < 24 && `a control of ${height} px`,
            isCut && "cut off",
        ].filter(Boolean).map((fault) => `${part.textContent}: ${fault}`);
    });
}"""


def screenshot(page, style):
    picture = Image.open(io.BytesIO(page.screenshot(style=style)))
    return np.asarray(picture.convert("RGB"), dtype=float)


def luminance(colours):
    shares = np.asarray(colours, dtype=float) / 255
    linear = np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722] + 0.05


def faint_text(page):
    """The lines that have too little contrast with some pixel behind them."""
    lines = page.evaluate(LINES)
    assert lines
    behind = luminance(screenshot(page, NO_TEXT + WHITE_SCENE))
    faint = {}
    for text, colour, box in lines:
        left, top, right, bottom = (round(edge * 2) for edge in box)
        ratios = behind[top:bottom, left:right] / luminance(colour[:3])
        if (least := np.maximum(ratios, 1 / ratios).min()) < LEAST_CONTRAST:
            faint[text] = round(float(least), 2)
    return faint


@pytest.fixture
def still_page(new_page):
    page = new_page(reduced_motion="reduce", device_scale_factor=2)
    page.clock.install()
    return page


def test_the_text_of_word_connect_stands_out(still_page, game_url, game_output):
    page = still_page
    player = Player(page, game_url, game_output).start(20, lessons=["dial"], coins=10)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    faint = faint_text(page)
    bomb = player.cell_of(".bomb")
    safe = next(word for word, cells in player.board.items() if bomb not in cells)
    for word in (safe, safe, player.pack.bonus_words(20)[0], player.pack.miss(20)):
        player.type(word)
        faint |= faint_text(page)
    page.keyboard.type(safe.lower())
    faint |= faint_text(page)
    for button in ("Settings", "How to play", "Close", "Close", "Main menu", "Lucky wheel", "Spin"):
        player.press(button)
        if button == "Main menu":
            expect(page.locator(".title")).to_be_visible()
        page.locator(".shield").wait_for(state="detached")
        faint |= faint_text(page)
    assert faint == {}


def test_the_text_of_the_cards_calendar_and_maps_stands_out(still_page, live_url, live_output):
    page = still_page
    page.clock.set_system_time(NOON)
    diaries = {"en": {"solved": {"2027-03-26": "on time", "2027-03-02": "late"}}}
    player = Player(page, live_url, live_output).start(16, diaries=diaries)
    faint = {}
    for route, part in (
        ("title", ".card"),
        ("daily", ".day"),
        ("map", ".stop"),
        ("map?pack=spring", ".goal"),
    ):
        page.goto(f"{live_url}#{route}")
        expect(page.locator(part).first).to_be_visible()
        faint |= faint_text(page)
    player.press("Level 1")
    player.expect_level(1, OFFSET + 1).type(player.pack.dial(OFFSET + 1))
    expect(page.locator(".theme.solved").first).to_be_visible()
    assert faint | faint_text(page) == {}


@pytest.mark.parametrize("high_contrast", [False, True])
def test_the_text_of_the_guessing_game_stands_out(still_page, game_url, game_output, high_contrast):
    page = still_page
    game = Guess(page, game_url, game_output).open()
    page.evaluate("on => document.documentElement.classList.toggle('contrast', on)", high_contrast)
    answer = game.daily_word()
    game.enter(
        next(w for w in game.words if w[0] == answer[0] and answer[1] in w[2:] and w != answer)
    )
    page.locator(".shield").wait_for(state="detached")
    faint = faint_text(page)
    game.enter(answer)
    expect(game.dialog).to_be_visible()
    page.locator(".shield").wait_for(state="detached")
    assert faint | faint_text(page) == {}


@pytest.mark.parametrize(("width", "height"), [(320, 568), (640, 360)])
def test_nothing_is_tiny_or_cut_off_on_a_small_phone(live, live_output, width, height):
    player = live(reduced_motion="reduce", viewport={"width": width, "height": height})
    page, faults = player.page, set()

    def look_at(part):
        expect(page.locator(part).first).to_be_visible()
        wait_for_taps(page)
        faults.update(page.evaluate(TOO_SMALL))

    # May 2027 needs six rows.
    page.clock.set_fixed_time(NOON.replace(month=5))
    diaries = {"en": {"solved": {"2027-05-26": "on time"}}}
    player.start(16, hints=NO_HINTS, diaries=diaries).drag(player.words[-1])
    look_at(".combo, .solved")
    tap(player.solved.first)
    look_at(".meaning a")
    for route, part in (("title", ".card"), ("daily", ".day"), ("map?pack=junior", ".stop")):
        page.goto(f"{player.url}#{route}")
        look_at(part)
    game = Guess(page, player.url, live_output).open()
    game.press("Hint")
    look_at("[data-state=hinted]")
    game.enter(game.daily_word())
    look_at(".meaning a")
    game.close_dialog()
    game.press("Statistics")
    look_at("dialog .guess-bars")
    assert faults == set()


@pytest.mark.parametrize("ratio", [1.25, 1.5, 2.625])
def test_nothing_shows_through_a_panel(new_page, game_url, game_output, ratio):
    page = new_page(reduced_motion="reduce", device_scale_factor=ratio)
    Player(page, game_url, game_output).start(12)
    page.evaluate(PATCHES)
    on_black, on_white = (screenshot(page, f"body {{ background: {c} }}") for c in ("#000", "#fff"))
    showing = (on_white - on_black).max(axis=2)
    for patch in page.locator(".panel:first-child, h2, .row, .button, .counter").all():
        x, y, width, height = (patch.bounding_box()[key] for key in ("x", "y", "width", "height"))
        # A line across and a line down meet all four seams.
        across = showing[round((y + height * 0.45) * ratio)]
        down = showing[:, round((x + width / 2) * ratio)]
        assert across[round((x + 12) * ratio) : round((x + width - 12) * ratio)].max() <= 2, patch
        assert down[round((y + 7) * ratio) : round((y + height - 16) * ratio)].max() <= 2, patch

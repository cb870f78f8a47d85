"""The guessing game as a player sees it, on a page whose clock stands still until it is moved."""

import json
from copy import copy
from datetime import UTC, date, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.touch import centre_of, tap, wait_for_taps

NOON = datetime(2027, 3, 10, 12, tzinfo=UTC)
KEY_CENTRES = """names => {
    window.tapsToCome = names.length;
    document.onclick = () => void window.tapsToCome--;
    return names.map((name) => {
        const key = document.querySelector(`[data-key="${name}"]`).getBoundingClientRect();
        return [key.x + key.width / 2, key.y + key.height / 2];
    });
}"""
TILES_AT_REST = """() => !document.querySelector(".face-down")
    && !document.querySelector(".guess-board")?.getAnimations({ subtree: true }).length"""
READ_SAVE = """async name => {
    const { unscramble } = await import("./guess/rules/scramble.js");
    const key = Object.keys(localStorage).find((key) => key.endsWith(`guess/${name}`));
    return key ? unscramble(JSON.parse(localStorage[key]).data) : null;
}"""


class Guess:
    def __init__(self, page, url, out, language="en", now=NOON):
        self.url, self.language, self.now = url, language, now
        folder = out / "data" / language
        self.schedule = json.loads((folder / "guess/daily.json").read_text("utf-8"))
        listed = (folder / "words.txt").read_text("utf-8").split(":")[1::2]
        self.words = [word for word in listed if len(word) == 5]
        self.show(page)

    def show(self, page):
        self.page = page
        self.dialog = page.locator("dialog[open]").last
        self.toast = page.locator(".toast")
        self.set_time(self.now)

    def open(self, first_visit=True):
        self.page.goto(f"{self.url}?lang={self.language}#guess")
        expect(self.row(0)).to_be_visible()
        if first_visit:
            expect(self.dialog.locator(".guess-example")).to_have_count(3)
            self.close_dialog()
        return self

    def reload(self):
        self.page.reload()
        expect(self.row(0)).to_be_visible()

    def set_time(self, now):
        self.now = now
        self.page.clock.set_fixed_time(now)

    def wait(self, **span):
        self.set_time(self.now + timedelta(**span))

    def daily_word(self, day=None):
        days, start = self.schedule["days"], date.fromisoformat(self.schedule["start"])
        return days[((day or self.now.date()) - start).days % len(days)]

    def misses(self, count, answer=None):
        """Words that share no letter with the answer, so that any difficulty takes them."""
        letters = set(answer or self.daily_word())
        return [word for word in self.words if letters.isdisjoint(word)][:count]

    def enter(self, *words):
        """By touch. Each word takes five seconds."""
        for word in words:
            self.tap_keys(*word)
            self.wait(seconds=5)
            self.tap_keys("Enter")

    def tap_keys(self, *names):
        if not names:
            return
        centre_of(self.key(names[0]))
        wait_for_taps(self.page)
        for place in self.page.evaluate(KEY_CENTRES, list(names)):
            self.page.touchscreen.tap(*place)
        # The page hears of a tap a little after the finger has left.
        self.page.wait_for_function("!(window.tapsToCome > 0)")

    def saved(self, name):
        return self.page.evaluate(READ_SAVE, name)

    def free_word(self):
        return self.saved(f"{self.language}/free")["rounds"][-1]["answer"]

    def another_tab(self):
        tab = copy(self)
        tab.show(self.page.context.new_page())
        return tab.open(first_visit=False)

    def type(self, letters):
        """As a keyboard of any layout sends them. Playwright's own has only the US keys."""
        if letters.isascii():
            self.page.keyboard.type(letters)
            return
        keys = self.page.context.new_cdp_session(self.page)
        for letter in letters:
            keys.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": letter, "text": letter})
        keys.detach()

    def row(self, index):
        return self.page.locator(".guess-board > div").nth(index)

    def states(self, index):
        return self.row(index).evaluate("row => [...row.children].map(t => t.dataset.state)")

    def key(self, name):
        return self.page.locator(f".guess-keyboard [data-key='{name}']")

    def button(self, name):
        """In the topmost dialog, if one is open."""
        place = self.dialog if self.dialog.count() else self.page
        return place.get_by_role("button", name=name)

    def press(self, name):
        """Waits for the button, which may be in a dialog that is yet to open."""
        self.page.wait_for_function(TILES_AT_REST)
        places = "dialog[open]:not(:has(~ dialog[open])), body:not(:has(dialog[open]))"
        tap(self.page.locator(places).get_by_role("button", name=name))

    def close_dialog(self):
        count = self.page.locator("dialog[open]").count()
        tap(self.dialog.locator("header button"))
        expect(self.page.locator("dialog[open]")).to_have_count(count - 1)

    def choose_difficulty(self, name):
        tap(self.page.locator("button.guess-chip"))
        self.press(name)
        expect(self.dialog).to_have_count(0)

    def expect_result(self, summary, points):
        expect(self.dialog).to_contain_text(summary)
        expect(self.dialog.locator("dd").first).to_have_text(f"+{points}")

    def expect_points(self, points):
        expect(self.page.locator(".guess-points")).to_have_text(str(points))

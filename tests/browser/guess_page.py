"""The guessing game as a player sees it, on a page whose clock stands still until it is moved."""

import json
from datetime import UTC, date, datetime, timedelta

from playwright.sync_api import expect

NOON = datetime(2027, 3, 10, 12, tzinfo=UTC)


class Guess:
    def __init__(self, page, url, out, language="en", now=NOON):
        self.page, self.url, self.language = page, url, language
        folder = out / "data" / language
        self.schedule = json.loads((folder / "guess/daily.json").read_text("utf-8"))
        listed = (folder / "words.txt").read_text("utf-8").split(":")[1::2]
        self.words = [word for word in listed if len(word) == 5]
        self.dialog = page.locator("dialog[open]").last
        self.toast = page.locator(".toast")
        self.set_time(now)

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
        """Each word takes five seconds."""
        for word in words:
            self.type(word)
            self.wait(seconds=5)
            self.page.keyboard.press("Enter")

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

    def close_dialog(self):
        count = self.page.locator("dialog[open]").count()
        self.page.keyboard.press("Escape")
        expect(self.page.locator("dialog[open]")).to_have_count(count - 1)

    def choose_difficulty(self, name):
        self.page.locator("button.guess-chip").click()
        self.button(name).click()
        expect(self.dialog).to_have_count(0)

    def expect_result(self, summary, points):
        expect(self.dialog).to_contain_text(summary)
        expect(self.dialog.locator("dd").first).to_have_text(f"+{points}")

    def expect_points(self, points):
        expect(self.page.locator(".guess-points")).to_have_text(str(points))

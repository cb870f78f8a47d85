"""The synced app on a phone that keeps its storage from one start to the next."""

import json

from playwright.sync_api import expect

from tests.browser.connect_player import LESSONS, Player
from tests.browser.phone import NATIVE_HTTP, web_view
from tests.browser.touch import SPEED, set_speed

# With no network, a request fails and the browser logs that.
EXPECTED_ERRORS = [NATIVE_HTTP]


class InstalledApp:
    """`hosts` are the servers that the phone can reach. `failures` are what the app has logged."""

    def __init__(self, phone, hosts, new_page, serve, output, level=101):
        self.phone, self.hosts, self.output, self.failures = phone, hosts, output, []
        self.url = serve(web_view(phone.app, hosts))
        self.page = new_page(EXPECTED_ERRORS)
        self.page.context.on("console", self._note)
        data = {"coins": 500, "lessons": LESSONS, "askedForRating": True}
        data["languages"] = {"en": {"level": level, "round": None}}
        save = {"format": 1, "revision": 1, "data": data}
        phone.preferences["levelgen/connect"] = json.dumps(save)

    def start(self, screen="title"):
        """Kills the app if it runs, and starts it."""
        killed, self.page = self.page, self.page.context.new_page()
        killed.close()
        set_speed(self.page, SPEED)
        self.failures.clear()
        self.phone.attach(self.page)
        self.page.goto(f"{self.url}?lang=en#{screen}")
        expect(self.page.locator(f"#screen > .{screen}")).to_be_visible()
        self.player = Player(self.page, self.url, self.output)
        return self.player

    def resume(self):
        self.failures.clear()
        self.phone.send("resume")

    def expect_failure(self, cause):
        self.phone.until(lambda: self.failures)
        assert cause in self.failures[0]

    def await_download(self, site):
        """Waits until the app has all of the site in this folder."""
        published = json.loads((site / "site.json").read_bytes())["hash"]
        self.phone.until(lambda: self.failures or self.stored_site() == published)
        assert self.failures == []

    def stored_site(self):
        return self.in_store("(store) => store.get('version')", ".published.hash")

    def in_store(self, request, part=""):
        """The result of a request to the store of downloaded files."""
        script = f"""() => new Promise((resolve) => {{
            indexedDB.open("levelgen content").onsuccess = ({{ target: {{ result }} }}) => {{
                const store = result.transaction("files", "readwrite").objectStore("files");
                const request = ({request})(store);
                store.transaction.oncomplete = () => resolve(request.result{part and f"?{part}"});
            }};
        }})"""
        return self.page.evaluate(script)

    def _note(self, message):
        if message.text.startswith("A service failed"):
            self.failures.append(message.text)

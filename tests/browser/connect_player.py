"""Plays Word Connect as a person would, knowing the answers from the exported pack."""

import hashlib
import json
from collections import Counter
from functools import cache
from urllib.parse import urlparse

from playwright.sync_api import expect

from tests.browser.touch import centre_of, swipe, tap, wait_for_taps

LESSONS = ["dial", "shuffle", "random", "chosen", "several", "rocket", "bonus"]
LESSONS += ["wheel", "theme", "ufo", "bomb", "gold", "monster"]
NO_HINTS = {"random": 0, "chosen": 0, "several": 0, "rocket": 0}
LETTER_PLACES = """letters => letters.map(letter => {
    const { x, y, width, height } = letter.getBoundingClientRect();
    return [letter.textContent, x + width / 2, y + height / 2];
})"""


class Pack:
    def __init__(self, output, language, folder=None):
        self.folder = folder or output / "data" / language
        fields = self.read("words.txt").split(":")
        self.words = dict(zip(fields[::2], fields[1::2], strict=True))

    def read(self, path):
        return (self.folder / path).read_text(encoding="utf-8")

    def file(self, level):
        return json.loads(self.read(f"levels/{level - 1}"))

    def dial(self, level):
        return self.file(level)["o"].split(",")[2]

    def board(self, level):
        """Each word with its cells, numbered from the top left. The longest word comes last."""
        file = self.file(level)
        width, height = map(int, file["o"].split(",")[:2])
        board = {}
        for key, step in (("a", 1), ("d", width)):
            for word_id, x, y in (entry.split(",") for entry in file[key]):
                word, first = self.words[word_id], (height - 1 - int(y)) * width + int(x)
                board[word] = [first + step * index for index in range(len(word))]
        return dict(sorted(board.items(), key=lambda item: len(item[0])))

    def spellable(self, level, words):
        dial = Counter(self.dial(level))
        return [word for word in words if set(word) <= dial.keys() and Counter(word) <= dial]

    def bonus_words(self, level):
        board = self.board(level)
        return [word for word in self.spellable(level, self.words.values()) if word not in board]

    def miss(self, level):
        dial, known = self.dial(level), set(self.words.values())
        return next(t for t in (dial[::-1], dial[1:] + dial[0], dial[::-1][:3]) if t not in known)

    def rewrite(self, files, **fields):
        """Makes a new version of the pack. A file given as None is dropped."""
        manifest = json.loads(self.read("manifest.json")) | fields
        for path, contents in files.items():
            if contents is None:
                (self.folder / path).unlink()
                del manifest["files"][path]
                continue
            data = contents if isinstance(contents, bytes) else json.dumps(contents).encode()
            (self.folder / path).parent.mkdir(exist_ok=True)
            (self.folder / path).write_bytes(data)
            manifest["files"][path] = hashlib.sha256(data).hexdigest()[:16]
        manifest["hash"] = hashlib.sha256(json.dumps(manifest).encode()).hexdigest()[:16]
        (self.folder / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")


read_pack = cache(Pack)


class Player:
    def __init__(self, page, url, output, language="en"):
        self.page, self.url, self.language = page, url, language
        self.pack = read_pack(output, language)
        self.key = f"levelgen{urlparse(url).path}connect"
        self.dialog = page.locator("dialog[open]").last
        self.coach = page.locator(".coach")
        self.pill = page.locator(".pill")
        self.shown = page.locator(".board .tile:not(.open)")
        self.solved = page.locator(".board .tile.solved")

    def start(self, level=1, **save):
        """Opens a level as a player who has had the tutorials, unless `lessons` says otherwise."""
        place = {self.language: {"level": level, "round": None}}
        data = {"coins": 500, "lessons": LESSONS, "languages": place} | save
        seed = json.dumps([self.key, json.dumps({"format": 1, "revision": 1, "data": data})])
        self.page.add_init_script(
            "if (!sessionStorage.seeded) {"
            f"  sessionStorage.seeded = 1; localStorage.setItem(...{seed});"
            "}"
        )
        self.page.goto(f"{self.url}?lang={self.language}#connect")
        return self.expect_level(level)

    def expect_level(self, level, board_of=None):
        """`board_of` is the campaign's level that a named pack has under this number."""
        expect(self.page.locator(".connect:not([inert]) h1 > span")).to_have_text(str(level))
        self.level, self.board = level, self.pack.board(board_of or level)
        self.words = list(self.board)
        return self

    def expect_coins(self, coins):
        expect(self.page.locator(".purse .amount")).to_have_text(f"{coins:,}")

    def expect_said(self, text):
        expect(self.page.locator("#announcer")).to_contain_text(text)

    def saved(self):
        return json.loads(self.page.evaluate("key => localStorage.getItem(key)", self.key))["data"]

    def order(self):
        return "".join(self.page.locator(".letter").all_text_contents())

    def places(self, word):
        letters = self.page.locator(".letter").evaluate_all(LETTER_PLACES)
        return [letters.pop([place[0] for place in letters].index(c))[1:] for c in word]

    def drag(self, word, release=True):
        wait_for_taps(self.page)
        centre_of(self.page.locator(".letter").first)
        swipe(self.page, self.places(word), release)

    def type(self, *words):
        for word in words:
            self.page.keyboard.type(word.lower())
            self.page.keyboard.press("Enter")

    def solve(self, spell=None):
        """Spells words until none is left, as the last few may be completed by crossings."""
        bomb = [self.word_at(self.cell_of(".bomb"))] if self.page.locator(".bomb").count() else []
        for word in dict.fromkeys(bomb + self.words):
            if self.saved()["languages"][self.language]["level"] == self.level:
                (spell or self.type)(word)
        expect(self.page.locator("dialog.finish")).to_be_visible()

    def drag_all(self):
        """Solves a level of any pack by touch, and returns the coins then saved."""
        shown = set()
        for word, cells in self.board.items():
            if not shown.issuperset(cells) and not self.page.locator(".dial[inert]").count():
                self.drag(word)
            shown.update(cells)
        expect(self.page.locator("dialog.finish")).to_be_visible()
        return self.saved()["coins"]

    def next_level(self):
        self.move_on()
        self.expect_level(self.level + 1)

    def move_on(self):
        """Closes a campaign level's last dialog, and the card if the level ends a chapter."""
        tap(self.page.locator("dialog.finish footer button"))
        chapters = json.loads(self.pack.read("manifest.json")).get("chapters", [])
        if self.level in ([chapter["last"] for chapter in chapters] or range(20, 200, 20)):
            tap(self.page.locator("dialog.chapter-card footer button"))

    def tool(self, name):
        return self.page.locator(f"[data-tool={name}]")

    def tile(self, cell):
        return self.page.locator(f"[data-cell='{cell}']")

    def press(self, name):
        tap(self.page.get_by_role("button", name=name, disabled=False).last)

    def cell_of(self, selector):
        return int(self.page.locator(f".tile:has({selector})").first.get_attribute("data-cell"))

    def fuse(self):
        return int(self.page.locator(".bomb").inner_text())

    def word_at(self, cell):
        return next(word for word, cells in self.board.items() if cell in cells)

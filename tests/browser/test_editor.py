"""The editor, used with a mouse and a keyboard against its real server."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from levelgen import Project
from levelgen.editor.app import make_editor
from levelgen.model.limits import DEFAULT_LIMIT
from levelgen.release.repair import patches

DESKTOP = {"viewport": {"width": 1280, "height": 900}, "is_mobile": False, "has_touch": False}


@pytest.fixture
def open_editor(new_page, serve):
    def show(root, fragment):
        page = new_page(**DESKTOP)
        page.goto(f"{serve(make_editor(Project(root), 'secret'))}?token=secret#{fragment}")
        return page

    return show


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def expect_said(page, text):
    expect(page.locator("#status")).to_contain_text(text)


def open_level(page, number):
    page.get_by_role("searchbox", name="Word or level number").fill(str(number))
    page.keyboard.press("Enter")
    expect(page.locator("#level-title")).to_have_text(f"Level {number}")
    return page.locator("#level")


def another_place(pack, numbers):
    """A level, one of its words, and how far across and up that word can be slid."""
    for number in numbers:
        board = pack.level(number).board
        for word in board.placements:
            for patch in patches(board, word, [word.word], DEFAULT_LIMIT):
                to = patch.added
                if to and to != word and to.direction == word.direction:
                    return number, word, (to.x - word.x, to.y - word.y), patch.board
    raise AssertionError("no word can be moved")


def test_from_results_to_a_build_that_changes_just_those_levels(
    open_editor, workspace, full_pack, cli
):
    shutil.copytree(full_pack, workspace / "output")
    cli("freeze", "--lang", "tr", cwd=workspace)
    rows = [f"{n},2000,{1100 if n == 2500 else 1940}" for n in range(2400, 2600)]
    (workspace / "levels.csv").write_text("\n".join(["level,starts,finishes", *rows]))
    cli("results", "import", "--lang", "tr", "levels.csv", cwd=workspace)
    frozen = Project(workspace).load("tr")
    moved, word, (across, up), arranged = another_place(frozen, range(3000, 3100))
    uses = {}
    for number, level in frozen.levels.items():
        for text in level.board.words:
            uses.setdefault(text, []).append(number)
    banned = next(w for w, at in uses.items() if len(at) == 2 and min(at) > 4000 and len(w) < 6)

    page = open_editor(workspace, "tr/")
    page.get_by_role("region", name="Second look").locator(".card").first.click()
    dialog = page.locator("#level")
    expect(dialog).to_contain_text("45% of 2,000 starts end here")
    press(dialog, "Make it easier")
    expect(dialog.locator(".candidates .card")).to_have_count(6)
    dialog.locator(".candidates .card").first.click()
    expect_said(page, "Level 2500: replaced")
    expect(dialog).not_to_contain_text("starts end here")
    press(dialog, "Close")

    open_level(page, moved)
    free = next(at for at, cell in enumerate(word.cells()) if _users(frozen, moved, cell) == 1)
    tiles = dialog.locator(f'[data-word="{word.word}"] rect')
    first, second, held = (tiles.nth(at).bounding_box() for at in (0, 1, free))
    cell = max(abs(second[axis] - first[axis]) for axis in "xy")
    x, y = held["x"] + held["width"] / 2, held["y"] + held["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 20 * cell, y)
    expect(dialog.locator(".faults")).to_contain_text("the board is not connected")
    page.mouse.move(x + across * cell, y - up * cell)
    page.mouse.up()
    expect_said(page, f"Level {moved}: arranged by hand")
    press(dialog, "Close")

    page.get_by_role("searchbox", name="Edit a word").fill(banned)
    page.keyboard.press("Enter")
    sheet = page.locator("#sheet")
    sheet.get_by_label("Banned").check()
    expect(sheet).to_contain_text("the word leaves 2 levels: {}, {}".format(*uses[banned]))
    press(sheet, "Save")
    expect_said(page, f"{banned}: banned")

    open_level(page, 1500)
    press(dialog, "New layout")
    expect_said(page, "Level 1500: new layout")
    page.keyboard.press("Control+z")
    expect_said(page, "Undone. Level 1500")
    press(dialog, "Close")

    press(page, "Changes")
    expected = sorted([2500, moved, *uses[banned]])
    expect(sheet).to_contain_text(f"4 levels changed: {', '.join(map(str, expected))}.")
    press(sheet, "Build")
    expect(sheet).to_contain_text("The built pack has all of this.", timeout=300_000)

    diff = json.loads(cli("diff", "released", "output", "--json", cwd=workspace).stdout)
    assert [c["level"] for c in diff["languages"]["tr"]["levels"]["changed"]] == expected
    built = Project(workspace).load("tr", numbers=expected)
    assert built.difficulty(2500) < 0.91 * frozen.difficulty(2500)
    assert built.level(moved).board == arranged
    assert all(banned not in built.level(number).board.words for number in expected)


def _users(pack, number, cell):
    return sum(cell in placement.cells() for placement in pack.level(number).board.placements)


def test_queues_by_keyboard_a_command_beside_it_and_playing_an_edit(
    open_editor, workspace, game_output, cli
):
    shutil.copytree(game_output, workspace / "output", ignore=shutil.ignore_patterns("tr", "es"))
    cli("freeze", "--lang", "en", cwd=workspace)
    (workspace / "words.csv").write_text("word,attempts\nzzxq,30\nqxzz,20\nxxqz,10")
    cli("results", "import", "--lang", "en", "words.csv", cwd=workspace)
    unread = Project(workspace).load("en", numbers=[9]).level(9).board.words[0]
    (workspace / "unread.csv").write_text(f"word,approved\n{unread},no")
    cli("words", "import", "--lang", "en", "unread.csv", cwd=workspace)

    page = open_editor(workspace, "en/")
    sheet = page.locator("#sheet")
    expect(page.get_by_role("region", name="Players")).to_contain_text("ZZXQ")
    press(page, "Refused words")
    for word, key in (
        ("ZZXQ", "b"),
        ("QXZZ", "z"),
        ("ZZXQ", "0"),
        ("QXZZ", "x"),
        ("XXQZ", "Escape"),
    ):
        expect(sheet.locator(".waiting")).to_have_text(word)
        page.keyboard.press(key)
    expect(page.get_by_role("region", name="Players").locator("span.chip")).to_have_text(["XXQZ10"])
    assert [(e.word, e.score) for e in Project(workspace).words("en").find("zzxq")] == [("ZZXQ", 0)]
    press(page, "Review words")
    expect(sheet.locator(".waiting")).to_have_text(unread)
    page.keyboard.press("a")
    expect_said(page, f"{unread}: approved")
    press(sheet, "Close")

    dialog = open_level(page, 20)
    expect(dialog).to_contain_text("booster: bomb")
    rerolled = Project(workspace).reroll("en", 20, harder=True)
    expect(dialog).to_contain_text(f"Dial {rerolled.dial}")
    dialog.get_by_role("button", name=f"{rerolled.dial} on the board").press("t")
    press(dialog.locator(".faults"), "Put back")
    press(dialog, "Seen")
    expect(dialog.get_by_role("button", name="Seen")).to_have_attribute("aria-pressed", "true")
    assert re.search("^seen 20: ", (workspace / "level_edits/en.txt").read_text(), re.MULTILINE)
    press(dialog, "Play")
    tiles = page.frame_locator("iframe").locator("[data-answer]")
    expect(tiles).to_have_count(len(rerolled.board.letters()))
    letters = tiles.evaluate_all("tiles => tiles.map(tile => tile.dataset.answer)")
    assert sorted(letters) == sorted(rerolled.board.letters().values())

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
from tests.review.samples import add_daily_pack, roomy_level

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

    roomy = roomy_level(workspace, range(1500, 1600), "tr")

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

    open_level(page, roomy)
    press(dialog, "New layout")
    expect_said(page, f"Level {roomy}: new layout")
    page.keyboard.press("Control+z")
    expect_said(page, f"Undone. Level {roomy}")
    press(dialog, "Close")

    press(page, "Changes")
    expected = sorted([2500, moved, *uses[banned]])
    expect(sheet).to_contain_text(f"4 levels changed: {', '.join(map(str, expected))}.")
    press(sheet, "Build")
    expect(sheet).to_contain_text("All of this is built.", timeout=300_000)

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
    assert re.search("^seen 20: ", (workspace / "level_edits/en/20.txt").read_text(), re.MULTILINE)
    press(dialog, "Play")
    tiles = page.frame_locator("iframe").locator("[data-answer]")
    expect(tiles).to_have_count(len(rerolled.board.letters()))
    letters = tiles.evaluate_all("tiles => tiles.map(tile => tile.dataset.answer)")
    assert sorted(letters) == sorted(rerolled.board.letters().values())


@pytest.fixture(scope="module")
def studio(game_output, made_once, cli):
    """A workspace with 120 frozen English levels, and a daily pack that is only built."""

    def make(folder):
        cli("init", folder, "--lang", "en")
        shutil.rmtree(folder / "packs")
        shutil.copytree(game_output, folder / "output", ignore=shutil.ignore_patterns("tr", "es"))
        cli("freeze", "--lang", "en", cwd=folder)
        add_daily_pack(folder)

    return made_once("studio", make)


@pytest.fixture
def root(studio, tmp_path):
    return shutil.copytree(studio, tmp_path / "studio")


def drag_astray(page):
    word = page.locator("#level [data-word]").first
    word.locator("rect").first.hover(force=True)
    page.mouse.down()
    page.mouse.move(1270, 890)
    page.mouse.up()
    expect(page.locator(".faults")).to_contain_text("Not saved yet")


def test_undo_takes_the_drag_first_and_shows_where_any_other_step_was(open_editor, root):
    daily, number = roomy_level(root, range(1, 15), "daily-en"), roomy_level(root, range(100, 115))
    page = open_editor(root, f"daily-en/{daily}")
    dialog, title = page.locator("#level"), page.locator("#level-title")
    press(dialog, "New layout")
    expect_said(page, f"Level {daily}: new layout")
    page.evaluate(f"location.hash = 'en/{number}'")
    expect(title).to_have_text(f"Level {number}")
    press(dialog, "New layout")
    expect_said(page, f"Level {number}: new layout")
    press(dialog, "Next")
    expect(title).to_have_text(f"Level {number + 1}")

    drag_astray(page)
    for leave in ("Next", "Play", "Move…", "Close"):
        press(dialog, leave)
        press(page.locator("#sheet"), "Keep arranging")
        expect(page.locator(".faults")).to_contain_text("Not saved yet")
    page.keyboard.press("Control+z")
    expect(page.locator(".faults")).to_be_empty()
    assert (root / f"level_edits/en/{number}.txt").exists()

    drag_astray(page)
    press(dialog, "Next")
    press(page.locator("#sheet"), "Discard it")
    expect(title).to_have_text(f"Level {number + 2}")
    page.keyboard.press("Control+z")
    expect(title).to_have_text(f"Level {number}")
    page.keyboard.press("Control+z")
    expect(title).to_contain_text(f"Mar 2026 · Level {daily}")
    expect_said(page, f"Undone. Daily puzzle (English), Level {daily}: new layout")
    assert not list((root / "level_edits").rglob("*.txt"))


def test_a_double_click_acts_once_and_a_save_is_confirmed_and_keeps_the_focus(open_editor, root):
    number = roomy_level(root, range(100, 119))
    page = open_editor(root, f"en/{number}")
    dialog, sheet = page.locator("#level"), page.locator("#sheet")
    dials = {n: level.dial for n, level in Project(root).load("en").levels.items()}
    press(dialog, "Move…")
    sheet.get_by_label("To number").fill("120")
    sheet.get_by_role("button", name="Move", exact=True).dblclick()
    expect(page.locator("#level-title")).to_have_text("Level 120")
    expect(dialog).to_contain_text(f"Dial {dials[number]}")
    expect(dialog.locator("#status")).to_have_text(f"Level {number}: swapped with 120.")

    new_layout = dialog.get_by_role("button", name="New layout")
    new_layout.dblclick(delay=50)
    expect_said(page, "Level 120: new layout")
    expect(new_layout).to_be_focused()
    dialog.get_by_role("button", name="Undo").dblclick()
    expect(page.locator("body")).to_have_attribute("aria-busy", "false")
    expect_said(page, "Undone. Level 120: new layout")
    undo = dialog.get_by_role("button", name="Undo")
    expect(undo).to_have_attribute("title", f"Level {number}: swapped with 120")

    dialog.get_by_role("button", name=f"{dials[number]} on the board").focus()
    dialog.get_by_role("button", name="Lock", exact=True).press("Enter")
    expect(dialog.get_by_role("button", name="Unlock")).to_be_focused()
    edit = dialog.get_by_role("button", name="Edit word…")
    edit.press("Enter")
    sheet.get_by_label("Your own meaning").fill("A word.")
    press(sheet, "Save")
    expect(dialog.locator("#status")).to_have_text(f"{dials[number]}: new meaning.")
    expect(edit).to_be_focused()
    press(dialog, "Other")
    dialog.locator(".candidates .card").first.press("Enter")
    expect(dialog.get_by_role("button", name="Other", exact=True)).to_be_focused()


def test_imported_results_fill_a_list_that_keeps_its_order_and_empties(open_editor, root):
    number = roomy_level(root, range(85, 104))
    quits = {number: 900, 105: 700, 110: 500}
    rows = [f"{n},2000,{2000 - quits.get(n, 60)}" for n in range(1, 121)]
    (root / "levels.csv").write_text("\n".join(["level,starts,finishes", *rows]))
    page = open_editor(root, "en/")
    dialog, sheet = page.locator("#level"), page.locator("#sheet")
    cards = page.get_by_role("region", name="Second look").locator(".card")
    press(page, "Import results")
    sheet.get_by_label("File", exact=True).set_input_files(root / "levels.csv")
    press(sheet, "Import")
    expect(sheet).to_contain_text("240,000 starts on 120 levels")
    expect(cards.first).to_contain_text(f"Level {number}")
    press(sheet, "Close")
    order = cards.locator("h3").all_text_contents()
    assert order[:3] == [f"Level {number}", "Level 105", "Level 110"]

    cards.first.dblclick()
    press(dialog, "New layout")
    expect_said(page, f"Level {number}: new layout")
    press(dialog, "Undo")
    expect_said(page, "Undone")
    press(dialog, "Next")
    press(dialog, "Seen")
    expect_said(page, "Level 105: seen")
    press(dialog, "Close")
    expect(cards.nth(1)).to_contain_text("Level 110")
    assert cards.locator("h3").all_text_contents()[: len(order) - 1] == [order[0], *order[2:]]
    expect(cards.first).to_be_focused()


def test_a_daily_level_is_found_by_date_played_after_a_ban_and_released(open_editor, root):
    level = Project(root).load("daily-en").level(9)
    banned = min(level.board.words, key=len)
    Project(root).words("en").set(banned, -1)
    page = open_editor(root, "daily-en/")
    dialog, sheet = page.locator("#level"), page.locator("#sheet")
    expect(page.get_by_role("navigation", name="Packs")).to_contain_text("Daily puzzle (English)")
    search = page.get_by_role("searchbox", name="Word, level number or date")
    for typed in ("2026-03-10", "10 Mar", "March 10, 2026"):
        search.fill(typed)
        titles = page.get_by_role("region", name="Boards").locator("h3")
        expect(titles).to_have_text(["Tue 10 Mar 2026 · Level 9"])
    search.press("Enter")
    dialog.get_by_text("What these words mean").click()
    expect(dialog.get_by_text("A run of levels that share their rules")).to_be_visible()
    press(dialog, "Play")
    expect(sheet).to_contain_text("you play it without that word")
    expect(page.frame_locator("iframe").locator("[data-answer]").first).to_be_attached()
    press(sheet, "Close")
    press(dialog, "Close")

    press(page, "Changes")
    expect(sheet.get_by_role("region", name="Words of English")).to_contain_text(f"{banned}banned")
    expect(sheet.get_by_role("button", name="Freeze…")).to_be_disabled()
    press(sheet, "Build")
    expect(sheet.get_by_role("region", name="Daily puzzle (English)")).to_contain_text("anew")
    press(sheet, "Freeze…")
    press(sheet, "Yes, freeze")
    expect(sheet).to_contain_text("there is nothing to freeze")
    assert Project(root).gate() == []

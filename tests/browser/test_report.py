"""The report, opened as a file with no network."""

import json
import re
from datetime import date

import pytest
from playwright.sync_api import expect

from levelgen import Project
from levelgen.export.pack_folder import PackFolder
from levelgen.review.report.inline import whole_page
from tests.review.samples import TEAM_EAT, TEAM_MAT, WORDS, content_of, write_pack

DESKTOP = {"width": 1280, "height": 800}


@pytest.fixture(scope="module")
def report(small_pack, made_once, cli):
    def make(folder):
        languages = ["--lang", "en", "--lang", "tr"]
        cli("report", *languages, "--out", small_pack, "--file", "report.html", cwd=folder)

    return made_once("report", make) / "report.html"


@pytest.fixture
def open_report(new_page):
    requests = []

    def show(path, fragment="", **options):
        page = new_page(offline=True, **options)
        page.on("request", lambda request: requests.append(request.resource_type))
        page.goto(path.as_uri() + fragment)
        return page

    yield show
    assert set(requests) == {"document"}


def part(page, name):
    return page.get_by_role("region", name=name)


def titles(numbers):
    return [f"Level {number}" for number in numbers]


def test_from_the_curve_to_a_level_to_its_words_other_boards(open_report, report, small_pack):
    pack = PackFolder(small_pack / "data/en")
    page = open_report(report, viewport=DESKTOP)
    curve = part(page, "Difficulty")
    expect(curve.get_by_role("heading").nth(1)).to_have_text("Levels 1–60")
    curve.get_by_role("img").click(position={"x": 1100, "y": 80})
    expect(curve.get_by_role("heading").nth(1)).to_have_text("Levels 61–120")
    expect(curve.locator(".rhythm .under").nth(8)).to_have_text("100")
    curve.get_by_title("Level 99:").click()

    dialog = page.get_by_role("dialog")
    dialog.get_by_role("button", name="Next").click()
    expect(dialog.get_by_role("heading").first).to_have_text("Level 100")
    board = pack.level(100).board
    drawn = dialog.locator("svg g").evaluate_all(
        """tiles => tiles.map(tile => [tile.getBoundingClientRect(), tile.textContent])
            .sort(([a], [b]) => Math.round((a.y - b.y) / 9) || a.x - b.x).map(pair => pair[1])"""
    )
    assert "".join(drawn) == "".join(board.rows(""))
    word = min(board.words, key=len)
    dialog.get_by_role("button", name=re.compile(rf"^{word}\s*\d")).click()
    expect(dialog).to_be_hidden()
    holders = [number for number, level in pack.levels.items() if word in level.board.words]
    expect(part(page, "Boards").locator(".card h3")).to_have_text(titles(holders))
    expect(part(page, "Boards").locator(".marked")).to_have_count(len(holders) * len(word))


def test_search_follows_the_languages_case_rules(open_report, report, small_pack):
    words = [w for v in PackFolder(small_pack / "data/tr").levels.values() for w in v.board.words]
    page = open_report(report)
    page.get_by_role("link", name="Türkçe").click()
    expect(page).to_have_title("Türkçe: pack report")
    boards = part(page, "Boards")
    for capital in "İI":
        word = next(word for word in words if capital in word)
        boards.get_by_role("searchbox").fill(word.replace("I", "ı").replace("İ", "i").lower())
        expect(boards.get_by_role("status")).to_contain_text(f"{word} is on {words.count(word)} ")
    boards.get_by_role("searchbox").fill("121")
    expect(boards.get_by_role("status")).to_have_text("There is no level 121.")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_link_opens_a_level_with_the_bonus_words_that_show_gives(
    open_report, report, small_pack, cli
):
    shown = cli("show", "--lang", "en", 110, "--out", small_pack).stdout
    page = open_report(report, "#en/110")
    listed = re.search(r"Bonus words \(\d+\):([A-Z\s]+)\n", shown)[1]
    expect(page.locator(".bonus")).to_have_text(" ".join(listed.split()))
    page.keyboard.press("Escape")
    expect(page).to_have_url(re.compile("#en/$"))


def test_daily_words_keep_their_dates_in_any_time_zone(open_report, report, small_pack):
    days = PackFolder(small_pack / "data/en").days
    day = date(min(days).year + 1, 3, 1)
    guess = part(open_report(report, timezone_id="America/Los_Angeles"), "Guessing game")
    guess.get_by_role("searchbox").fill(str(day))
    expect(guess.get_by_role("status")).to_contain_text(f"{days[day]}: ")
    expect(guess.locator("option:checked")).to_have_text(f"Mar {day.year}")
    expect(guess.locator(".marked")).to_have_text(f"1{days[day]}")
    expect(guess.locator(".marked")).to_have_css("grid-column-start", str(day.isoweekday()))


def test_ten_thousand_levels_draw_no_more_than_a_page(open_report, report, tmp_path):
    content = content_of(report)["en"]
    levels = content["levels"]
    content["levels"] = [[n, *levels[n % 120][1:]] for n in range(1, 10_001)]
    (tmp_path / "long.html").write_text(whole_page([content]), encoding="utf-8")
    page = open_report(tmp_path / "long.html", viewport=DESKTOP)
    boards = part(page, "Boards")
    boards.get_by_role("searchbox").fill("9,985")
    boards.get_by_role("button", name="Next").click()
    expect(boards.locator(".card h3")).to_have_text(titles(range(9997, 10_001)))
    boards.get_by_role("searchbox").fill("s")
    expect(boards.locator(".card")).to_have_count(12)
    assert page.evaluate("document.querySelectorAll('*').length") < 5000


def test_a_broken_pack_is_shown_and_its_text_stays_text(open_report, cli, tmp_path):
    markup = "</script><img src=x><!--$script"
    odd = json.dumps({"a": [], "d": [], "o": f"0,0,\ud800{markup}"})
    levels = [TEAM_EAT, TEAM_MAT, "{", odd]
    write_pack(tmp_path / "output/data/<b>x", levels, WORDS | {3: markup}, days=[markup])
    (write_pack(tmp_path / "output/data/yy") / "words.txt").unlink()
    cli("report", cwd=tmp_path)
    page = open_report(tmp_path / "output/report.html")
    concerns = part(page, "Second look")
    expect(concerns.locator(".card h3")).to_have_text(titles([2, 3, 4]))
    expect(concerns).to_contain_text(f"{markup} cannot be spelled")
    expect(page.get_by_role("link", name="<b>x")).to_be_visible()
    for number, text in ((3, "not JSON"), (4, markup)):
        concerns.get_by_role("heading", name=f"Level {number}").click()
        expect(page.get_by_role("dialog")).to_contain_text(text)
        page.get_by_role("button", name="Close").click()
    expect(page.locator("img")).to_have_count(0)
    page.get_by_role("link", name="yy").click()
    expect(page.locator(".notice.grave")).to_contain_text("words.txt: cannot be read")


def test_next_stays_in_the_search_and_the_history_stays_empty(open_report, report, small_pack):
    levels = PackFolder(small_pack / "data/en").levels
    holders = [n for n, v in levels.items() if any(w.startswith("TE") for w in v.board.words)]
    page = open_report(report, viewport=DESKTOP)
    visits = page.evaluate("history.length")
    part(page, "Boards").get_by_role("searchbox").fill("te")
    expect(page).to_have_url(re.compile(r"#en/\?search=te$"))
    page.reload()
    part(page, "Boards").locator(".card").first.click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("button", name="Next").press("Enter")
    page.keyboard.press("Enter")
    expect(dialog.get_by_role("heading").first).to_have_text(f"Level {holders[2]}")
    expect(dialog).to_contain_text(f"3 of {len(holders)} for TE")
    assert {"T", "E"} <= set(dialog.locator(".marked").all_text_contents())
    page.keyboard.press("Escape")
    expect(page.locator(":focus h3")).to_have_text(f"Level {holders[2]}")
    assert page.evaluate("history.length") == visits


def test_a_wrong_link_says_so_and_the_keyboard_reaches_every_level(open_report, report):
    page = open_report(report, "#de/5", viewport=DESKTOP)
    expect(page.get_by_role("alert")).to_have_text(
        "There is no pack “de” here, so this is English."
    )
    expect(page.get_by_role("dialog")).to_be_hidden()
    page.evaluate("location.hash = 'TR/999'")
    expect(page.get_by_role("alert")).to_have_text("There is no level 999: Türkçe ends at 120.")
    part(page, "Difficulty").get_by_title("Level 1:").focus()
    for key in ("End", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#level-title")).to_have_text("Level 119")
    page.keyboard.press("Escape")
    part(page, "Boards").get_by_role("searchbox").fill("77")
    page.keyboard.press("Enter")
    expect(page.locator("#level-title")).to_have_text("Level 77")
    assert all(page.locator(".figures .meaning").all_text_contents())


def test_a_word_typed_without_its_accents_is_offered(open_report, report):
    word = next(w for w in content_of(report)["tr"]["words"] if "İ" in w and "Ş" in w)
    boards = part(open_report(report, "#tr/"), "Boards")
    boards.get_by_role("searchbox").fill(word.translate(str.maketrans("İŞÇĞÖÜ", "ISCGOU")))
    boards.get_by_role("button", name=re.compile(rf"^{word}\s*\d")).click()
    expect(boards.get_by_role("status")).to_contain_text(f"{word} is on ")


def test_results_show_quits_variants_and_refused_words(open_report, small_pack, cli, tmp_path):
    pack = Project(tmp_path, out=small_pack).load("en")
    rows = ["level,starts,finishes,time,variant"]
    for n in range(1, 121):
        seconds = round(2 * pack.play(n).seconds, 1)
        rows += [f"{n},1000,{500 if n == 40 else 960},{seconds},", f"{n},1000,980,{seconds},b"]
    (tmp_path / "levels.csv").write_text("\n".join(rows))
    (tmp_path / "words.csv").write_text("word,attempts\nzzxq,31\nteam,90")
    for name in ("levels.csv", "words.csv"):
        cli("results", "import", "--lang", "en", name, "--out", small_pack, cwd=tmp_path)
    cli("report", "--lang", "en", "--out", small_pack, "--file", "report.html", cwd=tmp_path)
    page = open_report(tmp_path / "report.html", viewport=DESKTOP)
    worst = part(page, "Second look").locator(".card").first
    expect(worst).to_contain_text("50% of 1,000 starts end here (likely 47% to 53%)")
    expect(page.locator(".quits.flagged")).to_have_attribute("data-level", "40")
    expect(part(page, "Players")).to_contain_text("Fewer players quit b, over the 120 levels")
    expect(part(page, "Players").locator("span.chip")).to_have_text(["ZZXQ31"])
    expect(part(page, "Players")).to_contain_text("It ranks the times of 120 levels well")
    expect(part(page, "Players")).to_contain_text("Players take 2.00 times as long")
    expect(part(page, "Economy")).to_contain_text("They never run out")
    expect(part(page, "Economy").get_by_role("rowheader").first).to_have_text("Sunrise, 1–20")
    expect(part(page, "Economy").get_by_role("img")).to_be_visible()
    worst.click()
    seconds = 2 * round(pack.play(40).seconds)
    expect(page.locator("#level")).to_contain_text(f"Expect about {seconds} seconds")

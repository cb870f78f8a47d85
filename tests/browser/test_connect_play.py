import io
import json
import re
import shutil
import subprocess
from datetime import datetime
from itertools import product
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from levelgen.server.app import make_app
from tests.browser.connect_player import Pack, Player
from tests.browser.touch import centre_of, tap

CUT_PROBE = """async ([atlas, png]) => {
    const get = async path => new Response(path.endsWith(".png") ? new Uint8Array(png) : atlas);
    await (await import("./shell/sprites.js")).loadSprites({ get });
    const picture = new Image();
    picture.src = getComputedStyle(document.body).getPropertyValue("--sprite-probe").slice(4, -1);
    await picture.decode();
    const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    canvas.drawImage(picture, 0, 0);
    return [...canvas.getImageData(0, 0, picture.width, picture.height).data];
}"""


def test_the_rules_solve_every_level_of_a_full_pack(full_pack):
    folder = full_pack / "data" / "tr"
    levels = json.loads((folder / "manifest.json").read_text(encoding="utf-8"))["levels"]
    script = Path(__file__).parents[1] / "js" / "solve_pack.js"
    result = subprocess.run(["node", script, folder], capture_output=True, text=True, check=False)
    assert (result.stderr, result.stdout.strip()) == ("", f"solved {levels}")
    assert levels >= 10_000


def test_each_language_is_played_by_dragging_and_keeps_its_own_progress(
    page, game_url, game_output
):
    page.goto(game_url)
    page.get_by_role("button", name="Türkçe").click()
    page.get_by_role("button", name="Bölüm 1").click()
    half_solved = {}
    for language, then in (("tr", "es"), ("es", "en"), ("en", "tr")):
        expect(page.locator("html")).to_have_attribute("lang", language)
        player = Player(page, game_url, game_output, language).expect_level(1)
        player.solve(player.drag)
        player.next_level()
        player.drag(player.words[0])
        expect(player.solved).to_have_count(len(player.words[0]))
        half_solved[language] = player.solved.all_text_contents()
        page.locator(".bar .round").nth(1).click()
        page.locator("dialog select").select_option(then)
    expect(page.locator("h1")).to_have_accessible_name("Bölüm 2")
    expect(page.locator(".board .solved")).to_have_text(half_solved["tr"])


def test_each_kind_of_word_has_its_own_response(player):
    pack = player.pack
    vulgar = pack.read("vulgar.txt").split(",")
    level = next(
        n for n in range(31, 120) if n % 5 and pack.spellable(n, vulgar) and pack.bonus_words(n)
    )
    player.start(level, bonusWords=49)
    word, bonus = player.words[-1], pack.bonus_words(level)[0]

    first, *rest = player.places(word)
    player.page.mouse.move(*centre_of(player.page.locator(".letter").first))
    player.page.mouse.move(*first)
    player.page.mouse.down()
    for place in rest:
        player.page.mouse.move(*place)
    expect(player.pill).to_have_text(word)
    assert player.page.locator(".dial path").get_attribute("d").count("C") == len(word)
    player.page.mouse.move(*player.places(word)[-2])
    expect(player.pill).to_have_text(word[:-1])
    player.page.mouse.move(*player.places(word)[-1])
    player.page.mouse.up()
    expect(player.solved).to_have_text(list(word))
    player.expect_said(f"{word}: found")

    for text, state, said in (
        (word, "repeat", "Already found"),
        (bonus, "bonus", "Bonus word"),
        (bonus, "repeat", "Already found"),
        (pack.miss(level), "wrong", "Not a word"),
        (pack.spellable(level, vulgar)[0], "wrong", "Not a word"),
    ):
        player.drag(text)
        expect(player.pill).to_have_attribute("data-state", state)
        player.expect_said(f"{text}: {said}")
    player.expect_coins(520)
    player.tool("bonus").click()
    expect(player.dialog.locator(".chips")).to_have_text(bonus)


def test_a_finger_plays_a_level_with_every_animation(new_page, game_url, game_output):
    page = new_page(speed=1)
    player = Player(page, game_url, game_output).start(11)
    first = player.words[0]
    centre_of(page.locator(".letter").first)
    for place in player.places(first):
        page.touchscreen.tap(*place)
    expect(player.pill).to_have_text(first)
    tap(player.pill)
    expect(player.solved).to_have_text(list(first))
    player.drag(player.words[1])
    expect(page.locator(".combo")).to_have_text("×2")
    player.solve(player.drag)
    expect(page.locator(".board .open")).to_have_count(0)
    player.expect_coins(500 + int(player.dialog.locator(".cost").inner_text()))


def test_the_keyboard_alone_plays_hints_and_looks_up(new_page, game_url, game_output):
    page = new_page(has_touch=False, is_mobile=False, reduced_motion="reduce")
    player = Player(page, game_url, game_output).start(12)
    keyboard, word = player.page.keyboard, player.words[-1]
    order = player.order()
    keyboard.press("Space")
    assert player.order() not in (order, player.pack.dial(12))

    keyboard.press("2")
    first = player.page.locator(".tile:focus").get_attribute("data-cell")
    keyboard.press("ArrowDown")
    chosen = player.page.locator(".tile:focus").get_attribute("data-cell")
    keyboard.press("Enter")
    assert chosen != first
    expect(player.shown).to_have_attribute("data-cell", chosen)

    keyboard.type(word.lower())
    keyboard.press("Backspace")
    expect(player.pill).to_have_text(word[:-1])
    keyboard.press("Escape")
    expect(player.pill).to_be_hidden()
    player.solve()
    keyboard.press("Shift+Tab")
    keyboard.press("Enter")
    expect(player.dialog).to_have_accessible_name("Dictionary")
    keyboard.press("Escape")
    keyboard.press("Tab")
    keyboard.press("Enter")
    player.expect_level(13)
    assert player.page.evaluate("document.getAnimations().length") == 0


def test_turkish_keys_keep_dotted_and_dotless_i_apart(page, game_url, game_output):
    player = Player(page, game_url, game_output, "tr")
    player.start(next(n for n in range(1, 120) if {"I", "İ"} & set(player.pack.dial(n)) == {"İ"}))
    page.keyboard.press("i")
    expect(player.pill).to_have_text("İ")


def test_a_solved_word_shows_its_meaning_or_a_link(page, serve, game_output, tmp_path):
    output = shutil.copytree(game_output, tmp_path / "output")
    pack = Pack(output, "en")
    board = pack.board(12)
    plain, *_, known = board
    shard = next(int(word_id) for word_id, word in pack.words.items() if word == known) % 7
    files = {f"meanings/{n}.json": {known: ["a <b>sense</b>"] * (n == shard)} for n in range(7)}
    files["meanings/index.json"] = {"format": 1, "shards": 7, "credit": "The Test Dictionary"}
    pack.rewrite(files, dictionary="https://example.org/{word}")
    player = Player(page, serve(make_app(output)), output).start(12)

    player.type(plain)
    player.tile(board[plain][0]).click()
    link = player.dialog.get_by_role("link")
    expect(link).to_have_attribute("href", f"https://example.org/{plain.lower()}")
    player.press("Close")
    player.type(known)
    player.tile(board[known][0]).click()
    expect(player.dialog.locator("li")).to_have_text("a <b>sense</b>")
    expect(player.dialog).to_contain_text("The Test Dictionary")


def test_an_inflection_shows_its_headword_as_it_is_spelled(page, serve, game_output, tmp_path):
    output = shutil.copytree(game_output, tmp_path / "output")
    pack = Pack(output, "en")
    board = pack.board(12)
    form, *_, headword = board
    files = {
        "meanings/index.json": {"format": 1, "shards": 1, "headword_shards": 1, "credit": ""},
        "meanings/0.json": {headword: ["its sense"]},
        "meanings/headwords/0.json": {form: headword},
        "meanings/spellings.json": {headword: "frío"},
    }
    pack.rewrite(files, dictionary="https://example.org/{word}")
    player = Player(page, serve(make_app(output)), output).start(12)
    player.type(form)
    player.tile(board[form][0]).click()
    expect(player.dialog.locator("dfn, li")).to_have_text(["frío", "its sense"])
    link = player.dialog.get_by_role("link")
    expect(link).to_have_attribute("href", "https://example.org/fr%C3%ADo")


def test_a_further_language_plays_with_english_menus(page, serve, game_output, tmp_path):
    output = tmp_path / "output"
    shutil.copytree(game_output / "textures", output / "textures")
    shutil.copytree(game_output / "data" / "es", output / "data" / "gl")
    Pack(output, "gl").rewrite({}, language="gl", name="Galego")
    url = serve(make_app(output))
    page.goto(url)
    page.get_by_role("button", name="Level 1").click()
    player = Player(page, url, output, "gl").expect_level(1)
    player.solve(player.drag)


@pytest.mark.parametrize(("columns", "rows", "least_tile"), [(12, 10, 26), (9, 14, 24)])
def test_the_largest_board_fits_every_screen(
    page, serve, game_output, tmp_path, columns, rows, least_tile
):
    output = shutil.copytree(game_output, tmp_path / "output")
    pack = Pack(output, "en")
    three = next(word_id for word_id, word in pack.words.items() if len(word) == 3)
    corners = [f"{three},0,{rows - 1}", f"{three},{columns - 3},0"]
    pack.rewrite({"levels/11": {"a": corners, "d": [], "o": f"{columns},{rows},ABCDEFGH"}})
    Player(page, serve(make_app(output)), output).start(12)
    for width, height in ((360, 640), (640, 360), (768, 1024), (1024, 768), (1920, 1080)):
        page.set_viewport_size({"width": width, "height": height})
        boxes = page.locator(".board, .dial, .tool, .bar .round, .counter:visible").evaluate_all(
            "parts => parts.map(part => part.getBoundingClientRect().toJSON())"
        )
        for index, a in enumerate(boxes):
            assert min(a["left"], a["top"], width - a["right"], height - a["bottom"]) >= 0
            for b in boxes[:index]:
                across = min(a["right"], b["right"]) - max(a["left"], b["left"])
                down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
                assert min(across, down) <= 0, (width, height)
        if rows < columns or height > 360:
            tile = page.locator(".tile").first.evaluate("tile => tile.offsetWidth")
            assert tile >= least_tile, (width, height)


@pytest.mark.parametrize(("height", "scale"), [(480, "sd"), (1024, "hd"), (1025, "hdr")])
def test_the_atlases_fit_the_screen(new_page, game_url, height, scale):
    page = new_page(viewport={"width": 360, "height": height})
    asked = []
    page.on("request", lambda request: asked.extend(re.findall(r"_(\w+)\.atlas", request.url)))
    page.goto(game_url)
    expect(page.get_by_role("dialog")).to_be_visible()
    assert set(asked) == {scale}


def test_a_trimmed_and_rotated_sprite_is_restored(page, game_url):
    whole = Image.new("RGBA", (5, 4))
    for x, y in product(range(1, 4), range(2)):
        whole.putpixel((x, y), (60 * x, 100 * y, 9, 255))
    stored = io.BytesIO()
    whole.crop((1, 0, 4, 2)).transpose(Image.Transpose.ROTATE_90).save(stored, "PNG")
    fields = ["rotate: true", "xy: 0, 0", "size: 3, 2", "orig: 5, 4", "offset: 1, 2", "index: -1"]
    atlas = "\npage.png\nsize: 2,3\nprobe\n" + "".join(f"  {field}\n" for field in fields)
    page.goto(game_url)
    pixels = page.evaluate(CUT_PROBE, [atlas, list(stored.getvalue())])
    assert bytes(pixels) == whole.tobytes()


def test_titles_follow_the_season_and_plain_chapters_backgrounds_the_level(live):
    player = live()
    page, picture = player.page, player.page.locator("#backdrop img").last
    page.clock.set_fixed_time(datetime(2026, 10, 31, 12))
    player.start(10)
    expect(picture).to_have_attribute("src", "art/backgrounds/0.svg")
    player.solve()
    player.next_level()
    expect(picture).to_have_attribute("src", "art/backgrounds/1.svg")
    player.press("Main menu")
    expect(picture).to_have_attribute("src", "art/titles/halloween.svg")
    expect(page.get_by_text("Happy Halloween!")).to_be_visible()
    page.go_back()
    player.expect_level(11)


def test_the_sound_switch_silences_the_game(player):
    page = player.page
    page.add_init_script("window.notes = 0; OscillatorNode.prototype.start = () => notes++;")
    page.add_init_script("OscillatorNode.prototype.stop = () => {};")
    player.start(12).type(player.words[0])
    assert page.evaluate("notes") > 0
    player.press("Settings")
    page.get_by_role("switch", name="Sound").click()
    page.reload()
    player.expect_level(12).type(player.words[1])
    assert page.evaluate("notes") == 0

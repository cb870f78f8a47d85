"""Daily puzzles, events, children's packs, variants and the map."""

import hashlib
import json
import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

import levelgen
from tests.browser.connect_player import Player
from tests.browser.named_packs import NOON, OFFSET
from tests.browser.touch import double_tap, tap

TRACKING = "window.tracked = []; window.levelgenHost = { track: (event) => tracked.push(event) };"
FULL_HOST = """window.levelgenHost = {
    shop: { products: async () => [{ id: "small", coins: 240, price: "$0.99" }] },
    showRewardedVideo() {}, showAdChoices() {}, rate() {}, supportEmail: "help@example.com",
};"""


def combo_of(player):
    """The last of the sums that the end of the level shows."""
    return int(player.dialog.locator(".cost").last.inner_text())


def test_daily_puzzles_keep_a_streak_across_midnight_and_a_clock_change(live):
    # Berlin's 28 March has 23 hours.
    player = live("tr", timezone_id="Europe/Berlin")
    page, streak = player.page, player.page.locator(".tally .streak").first

    def day(number):
        return page.locator(f"[data-date='2027-03-{number}']")

    player.start(5, diaries={"tr": {"solved": {"2027-03-26": "on time"}}}).press("Ana menü")
    player.press("Günlük bulmaca")
    expect(day(28)).to_be_disabled()
    player.press("Bugünün bulmacası")
    player.expect_level(27, OFFSET + 27)
    page.clock.set_fixed_time(datetime(2027, 3, 27, 23, 5, tzinfo=UTC))
    coins = player.drag_all()
    assert coins == 500 + 25 + combo_of(player)
    player.press("Takvim")
    expect(streak).to_have_text("2 günlük seri")
    expect(day(28)).to_have_attribute("aria-current", "date")

    page.clock.set_fixed_time(datetime(2027, 3, 28, 22, 5, tzinfo=UTC))
    expect(day(29)).to_have_attribute("aria-current", "date")
    double_tap(day(28))
    player.expect_level(28, OFFSET + 28)
    coins += 25
    assert player.drag_all() == coins + combo_of(player)
    coins = player.saved()["coins"]
    player.press("Takvim")
    expect(day(28)).to_have_accessible_name("28 Mart, çözüldü")
    expect(streak).to_have_text("0 günlük seri")

    # Setting the clock back opens no later day, and pays for none twice.
    page.clock.set_fixed_time(NOON)
    expect(day(28)).to_be_disabled()
    tap(day(27))
    assert player.expect_level(27, OFFSET + 27).drag_all() == coins
    page.goto(f"{player.url}#connect?day=2027-03-29")
    expect(streak).to_have_text("2 günlük seri")
    assert player.saved()["languages"]["tr"]["level"] == 5


def test_an_event_marks_its_words_pays_once_and_travels_in_a_copy(live):
    player = live("es")
    page, card = player.page, player.page.locator(".card")
    player.start(5).press("Menú principal")
    expect(card).to_have_text("0/2PrimaveraQuedan 2 días")
    tap(card)
    player.press("Nivel 1")
    player.expect_level(1, OFFSET + 1)
    marked = page.locator(".tile.theme").evaluate_all("all => all.map(t => +t.dataset.cell)")
    assert marked == player.board[player.pack.dial(OFFSET + 1)]
    expect(page.locator("#backdrop img[src^='blob:']")).to_be_visible()
    coins = player.drag_all()
    assert coins == 500 + 5 + combo_of(player)
    player.press("Siguiente nivel")
    assert player.expect_level(2, OFFSET + 2).drag_all() == coins + 120 + 5 + combo_of(player)
    coins = player.saved()["coins"]
    tap(player.dialog.locator("footer button"))
    player.press("Nivel 2, resuelto")
    assert player.expect_level(2, OFFSET + 2).drag_all() == coins
    player.press("Mapa")
    expect(page.locator(".banner b")).to_have_text("2 / 2")
    player.expect_coins(coins)

    page.clock.set_fixed_time(NOON + timedelta(days=2))
    expect(page.locator(".title")).to_be_visible()
    expect(card).to_have_count(0)
    page.clock.set_fixed_time(NOON + timedelta(days=366))
    expect(card).to_contain_text("0/2")

    player.press("Ajustes")
    player.press("Tu partida")
    with page.expect_download() as download:
        player.press("Exportar")
    copy = json.loads(download.value.path().read_bytes())["records"]["connect"]["data"]
    assert copy["runs"] == {"primavera/2027": {"level": 3, "round": None, "isPaid": True}}


def test_a_variant_is_kept_and_a_host_hears_how_its_levels_go(live, live_output, tmp_path):
    player = live()
    page = player.page
    # The first visit draws the variant, and a draw at any later one would not.
    page.add_init_script(
        TRACKING + "const chance = sessionStorage.seeded ? 0.9 : 0.1; Math.random = () => chance;"
    )
    player.start(46).expect_level(46, OFFSET + 1)
    miss = player.pack.miss(OFFSET + 1)
    player.drag(miss)
    tap(player.tool("random"))
    player.press("Main menu")
    expect(page.locator(".title")).to_be_visible()
    events = page.evaluate("tracked")
    page.reload()
    player.press("Level 46")
    player.expect_level(46, OFFSET + 1).drag_all()
    events += page.evaluate("tracked")

    left, finished = (event.pop("seconds") for event in events[2:])
    assert 0 < left < finished
    where = {"language": "en", "pack": "en", "variant": "easier", "level": 46}
    campaign = levelgen.Project(tmp_path, out=live_output).load("en", numbers=[OFFSET + 1])
    rows = "/".join(campaign.level(OFFSET + 1).board.rows())
    where["board"] = hashlib.sha256(rows.encode()).hexdigest()[:12]
    where["time"] = "2027-03-27T12:00:00.000Z"
    assert events == [
        {"event": "level_started", **where},
        {"event": "word_refused", "word": miss, **where},
        {"event": "level_left", "hints": 1, **where},
        {"event": "level_finished", "hints": 1, **where},
    ]


def test_a_childrens_pack_has_its_own_words_and_a_designer_can_open_any_pack(live, live_output):
    player = live()
    page = player.page
    player.start(5).press("Main menu")
    player.press("junior")
    player.press("Level 1")
    player.expect_level(1, OFFSET + 1).drag(player.pack.bonus_words(OFFSET + 1)[0])
    expect(player.pill).to_contain_text("Not a word")
    player.drag_all()
    saved = player.saved()
    assert (saved["runs"]["junior"]["level"], saved["languages"]["en"]["level"]) == (2, 5)

    page.clock.set_fixed_time(NOON + timedelta(days=100))
    page.goto(f"{player.url}?pack=primavera")
    expect(page.locator(".tile.theme").first).to_be_visible()
    player.press("Siguiente nivel")
    designer = Player(page, player.url, live_output, "es")
    designer.expect_level(2, OFFSET + 2).type(*designer.words)
    expect(player.dialog).to_contain_text("Premio del evento+120")
    assert player.saved() == saved


def test_the_map_replays_a_level_by_keyboard_and_leaves_the_campaign_as_it_was(live):
    player = live()
    page = player.page
    player.start(16).type(player.words[0])
    before = player.saved()
    player.press("Main menu")
    player.press("Map")
    expect(page.locator("h1")).to_have_text("<b>Meadow</b>")
    expect(page.get_by_role("button", name="Level 17")).to_be_disabled()
    expect(page.get_by_role("button", name="Level 16")).to_be_focused()
    for key in ("ArrowUp", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    player.expect_level(12).type(player.pack.bonus_words(12)[0], *player.words)
    expect(player.dialog).to_contain_text("only the first time")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Level 12, solved")).to_be_focused()
    assert player.saved() == before

    tap(page.locator(".banner"))
    player.press("Sunrise")
    expect(page.locator(".stop.solved")).to_have_count(10)
    page.goto(f"{player.url}#connect?again=17")
    player.expect_level(16)


def test_a_replay_says_at_once_that_it_pays_nothing_and_keeps_its_words(live):
    player = live()
    page = player.page
    player.start(16).press("Main menu")
    player.press("Map")
    player.press("Level 12, solved")
    word = player.expect_level(12).words[-1]
    expect(page.locator(".whereabouts")).to_have_text("Replay: earns no coins")
    player.drag(player.pack.bonus_words(12)[0])
    player.expect_said("No bonus in a replay")
    expect(player.tool("bonus")).to_be_hidden()
    player.drag(word)
    for level in (13, 12):
        player.press("Map")
        player.press(f"Level {level}, solved")
        player.expect_level(level)
    expect(player.solved).to_have_text(list(word))


def test_back_leads_to_the_title_however_many_days_were_played(live):
    player = live(viewport={"width": 320, "height": 568})
    page = player.page
    diaries = {"en": {"solved": {"2027-03-26": "on time"}}}
    player.start(16, diaries=diaries).press("Main menu")
    expect(page.locator(".card").first).to_contain_text("New today1 day")
    player.press("Daily puzzle")
    player.press("Today's puzzle")
    expect(page.locator(".whereabouts")).to_have_text("Daily puzzle")
    player.expect_level(27, OFFSET + 27).drag_all()
    player.press("Calendar")
    player.press("Catch up")
    player.expect_level(25, OFFSET + 25).press("Settings")
    player.press("Close")
    player.press("Calendar")
    expect(page.locator(".month")).to_be_visible()
    page.go_back()
    expect(page.locator(".card").first).to_contain_text("Daily puzzle2 days")


def test_an_event_names_itself_and_explains_its_stars(live):
    player = live()
    player.start(16, lessons=["dial"]).press("Main menu")
    player.press("Spring")
    player.press("Level 1")
    player.expect_level(1, OFFSET + 1)
    expect(player.page.locator(".whereabouts")).to_have_text("Spring")
    expect(player.coach).to_contain_text("Stars mark the words that fit the event's theme.")
    player.drag(player.pack.dial(OFFSET + 1))
    expect(player.coach).to_be_hidden()


def offers(player):
    """What a level's screen and dialogs offer that costs money, is a gamble or leaves the game."""
    page, found = player.page, set()
    labels = re.compile(r"\$0\.99|Watch|Lucky wheel|Rate us|Advert choices")

    def look():
        for control in page.get_by_role("button", name=labels).all():
            found.add(labels.search(control.get_attribute("aria-label") or control.inner_text())[0])
        found.update(page.locator("a[href]").all_inner_texts())

    player.drag(player.words[-1])
    for opener, last_to_arrive in (
        (player.solved.first, ".meaning :is(li, p)"),
        (page.locator(".purse"), ".shelf .row, .hero"),
        (page.get_by_role("button", name="Settings"), ".links"),
    ):
        tap(opener)
        expect(player.dialog.locator(last_to_arrive).first).to_be_visible()
        look()
        player.press("Close")
        look()
    return found


def test_a_childrens_pack_offers_no_purchase_video_wheel_or_link(live):
    player = live()
    player.page.add_init_script(FULL_HOST)
    assert offers(player.start(16)) == {
        *("$0.99", "Watch", "Lucky wheel", "Rate us", "Advert choices"),
        *("Write to us", "Look it up online"),
    }
    player.press("Main menu")
    player.press("junior")
    expect(player.page.locator(".trail")).to_be_visible()
    expect(player.page.locator(".wheel-button")).to_have_count(0)
    player.press("Level 1")
    expect(player.page.locator(".whereabouts")).to_have_text("junior")
    assert offers(player.expect_level(1, OFFSET + 1)) == set()

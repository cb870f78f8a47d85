"""The games as `cap sync` bundles them, on a phone that declines, fails and kills the app."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.app_project import android_app
from tests.browser.connect_player import LESSONS, Player
from tests.browser.guess_page import Guess
from tests.browser.phone import NATIVE_HTTP, NO_ANSWER, Phone, RejectedError, web_view
from tests.browser.touch import tap, wait_for_taps

COINS = "240 coins, €0.99"


def rejects(*cause):
    def answer(**_):
        raise RejectedError(*cause)

    return answer


@pytest.fixture
def phone(made_once, game_output):
    return Phone(android_app(made_once, game_output))


@pytest.fixture
def launch(phone, new_page, serve, game_output):
    """Kills the app if it runs, and starts it. The web view's own storage is lost each time."""
    url, running = serve(web_view(phone.app)), []

    def start(level=101):
        if running:
            running.pop().context.close()
        else:
            data = {"coins": 500, "lessons": LESSONS, "askedForRating": level > 22}
            data["languages"] = {"en": {"level": level, "round": None}}
            save = json.dumps({"format": 1, "revision": 1, "data": data})
            phone.preferences["levelgen/connect"] = save
        running.append(page := new_page([NATIVE_HTTP], service_workers="allow"))
        phone.attach(page)
        page.goto(f"{url}?lang=en#connect")
        return Player(page, url, game_output).expect_level(level)

    return start


def open_shop(player):
    tap(player.page.locator(".purse"))
    expect(player.dialog.locator(".shelf .row")).to_have_count(3)


def expect_told(player, text):
    expect(player.dialog.locator(".announcer")).to_contain_text(text)


def press(player, name):
    wait_for_taps(player.page)
    player.press(name)


def test_a_level_is_played_saved_natively_and_followed_by_an_advert(phone, launch):
    player = launch(102)
    phone.await_call("prepareInterstitial")
    assert phone.calls.index("showConsentForm") < phone.calls.index("initialize")
    player.drag(player.words[-1])
    phone.until(lambda: (phone.saved()["languages"]["en"]["round"] or {}).get("found"))
    assert player.page.evaluate("navigator.serviceWorker.getRegistrations()") == []

    player = launch(102)
    expect(player.solved).to_have_count(len(player.words[-1]))
    phone.await_call("prepareInterstitial")
    assert "showConsentForm" not in phone.calls
    player.solve()
    tap(player.page.locator("dialog.finish footer button"))
    phone.await_call("showInterstitial")
    expect(player.page.locator(".connect h1 > span")).to_have_text("102")
    phone.send("interstitialAdDismissed")
    player.expect_level(103)


def test_a_video_pays_only_if_watched_to_the_end(phone, launch):
    phone.script["prepareRewardVideoAd"] = rejects("No fill.")
    player = launch()
    open_shop(player)
    video = player.dialog.get_by_role("button", name="Watch")

    def ask_in_vain(ending=None):
        shown = phone.calls.count("showRewardVideoAd")
        wait_for_taps(player.page)
        tap(video)
        if ending:
            phone.await_call("showRewardVideoAd", shown + 1)
            phone.send(ending)
        expect(video).to_be_enabled()
        assert player.saved()["coins"] == 500

    ask_in_vain()
    expect_told(player, "no reward")
    phone.script.clear()
    ask_in_vain("onRewardedVideoAdFailedToShow")
    ask_in_vain("onRewardedVideoAdDismissed")
    wait_for_taps(player.page)
    tap(video)
    phone.await_call("showRewardVideoAd", 3)
    phone.send("onRewardedVideoAdReward", type="coins", amount=1)
    phone.send("onRewardedVideoAdDismissed")
    player.expect_coins(520)


def test_no_advert_is_requested_without_consent(phone, launch):
    phone.script["showConsentForm"] = phone.requestConsentInfo
    player = launch()
    phone.await_call("register")
    open_shop(player)
    press(player, "Watch")
    expect_told(player, "no reward")
    assert not {"initialize", "prepareRewardVideoAd", "prepareInterstitial"} & set(phone.calls)

    phone.send("backButton")
    press(player, "Settings")
    phone.consent = "OBTAINED"
    press(player, "Advert choices")
    phone.await_call("prepareRewardVideoAd")


def test_declined_failed_pending_and_paid_purchases(phone, launch):
    player = launch()
    open_shop(player)
    for code in ("USER_CANCELED", "NETWORK_ERROR"):
        phone.script["purchaseProduct"] = rejects("Purchase is not purchased", code)
        press(player, COINS)
        expect_told(player, "Nothing was bought")
        expect(player.page.get_by_role("button", name=COINS)).to_be_enabled()
    assert player.saved()["coins"] == 500

    def pay_in_cash(productIdentifier, **_):
        phone.charge(productIdentifier, state="2")
        raise RejectedError("Purchase is pending")

    phone.script["purchaseProduct"] = pay_in_cash
    press(player, COINS)
    expect_told(player, "once the store confirms")
    assert player.saved()["coins"] == 500
    phone.purchases[0]["purchaseState"] = "1"
    phone.send("resume")
    player.expect_coins(740)

    phone.script.clear()
    press(player, "100 coins, Rocket ×3")
    phone.await_call("consumePurchase", 2)
    assert (phone.saved()["coins"], phone.saved()["hints"]["rocket"]) == (840, 5)
    assert phone.purchases == []


@pytest.mark.parametrize("dies_in", ["purchaseProduct", "set", "consumePurchase"])
def test_a_purchase_pays_once_wherever_the_app_dies(phone, launch, dies_in):
    player = launch()
    open_shop(player)
    has_died = []

    def die(**options):
        if dies_in == "purchaseProduct":
            phone.purchaseProduct(**options)
        elif dies_in == "set" and "token 1" not in options["value"]:
            return phone.set(**options)
        has_died.append(True)
        return NO_ANSWER

    phone.script[dies_in] = die
    press(player, COINS)
    phone.until(lambda: has_died)
    assert len(phone.purchases) == 1
    assert phone.saved()["coins"] == (740 if dies_in == "consumePurchase" else 500)
    phone.script.clear()

    player = launch()
    phone.until(lambda: not phone.purchases)
    assert phone.saved()["coins"] == 740
    player.expect_coins(740)


def test_a_purchase_stays_open_while_it_cannot_be_saved(phone, launch):
    player = launch()
    player.page.evaluate("() => { IDBObjectStore.prototype.put = () => { throw Error(); }; }")
    phone.script["set"] = rejects("The disk is full.")
    phone.charge("coins_240", quantity=2)
    for times in (2, 3):
        phone.send("resume")
        phone.await_call("getPurchases", times)
    player.expect_coins(980)
    assert "consumePurchase" not in phone.calls
    phone.script.clear()
    phone.send("resume")
    phone.await_call("consumePurchase")
    assert phone.saved()["coins"] == 980


def test_removed_adverts_hold_offline_and_after_a_reinstall_until_a_refund(phone, launch):
    player = launch(102)
    open_shop(player)
    press(player, "No adverts between levels, 50 coins")
    expect(player.dialog.locator(".shelf .row")).to_have_count(2)
    assert (phone.saved()["coins"], phone.purchases[0]["isAcknowledged"]) == (550, True)

    phone.script["getPurchases"] = rejects("Failed to query purchases", "QUERY_PURCHASES_FAILED")
    player = launch(102)
    phone.await_call("prepareRewardVideoAd")
    player.solve()
    player.next_level()
    assert not {"prepareInterstitial", "showInterstitial"} & set(phone.calls)

    phone.script.clear()
    phone.preferences.clear()
    player = launch(1)
    phone.until(lambda: phone.preferences.get("ads removed") == "true")
    phone.purchases.clear()
    phone.send("resume")
    phone.until(lambda: phone.preferences["ads removed"] == "false")
    player.expect_coins(500)


def test_gifts_pay_once_and_within_the_limit(phone, launch):
    tapped = {"id": "m1", "data": {"coins": "100", "gift": "winter"}}
    phone.held_events["pushNotificationActionPerformed"] = {"notification": tapped}
    player = launch()
    player.expect_coins(600)
    for id_, data in enumerate([tapped["data"], {"coins": "501"}, {"coins": "x"}, {"coins": "7"}]):
        phone.send("pushNotificationReceived", id=f"n{id_}", data=data)
    player.expect_coins(607)
    phone.await_call("register")


def test_the_rating_prompt_and_the_back_button(phone, launch):
    player = launch(22)
    player.solve()
    player.next_level()
    phone.await_call("requestReview")
    press(player, "Settings")
    expect(player.dialog.get_by_role("button", name="Rate us")).to_be_visible()
    phone.send("backButton", canGoBack=True)
    expect(player.page.locator("dialog[open]")).to_have_count(0)
    player.expect_level(23)
    phone.send("backButton", canGoBack=True)
    expect(player.page.locator(".title")).to_be_visible()
    assert "minimizeApp" not in phone.calls
    phone.send("backButton", canGoBack=True)
    phone.await_call("minimizeApp")


def test_a_result_goes_to_the_share_sheet(phone, new_page, serve, game_output):
    phone.attach(page := new_page([NATIVE_HTTP]))
    game = Guess(page, serve(web_view(phone.app)), game_output).open()
    game.enter(game.daily_word())
    phone.script["share"] = rejects("Share canceled")
    game.press("Share")
    phone.await_call("share")
    assert phone.last_options["share"]["text"].endswith("1/6\n\n🟩🟩🟩🟩🟩")
    phone.script["share"] = rejects("No app can share this.")
    wait_for_taps(page)
    game.press("Share")
    expect(page.locator("dialog[open] textarea")).to_have_count(1)
    assert phone.calls.count("share") == 2

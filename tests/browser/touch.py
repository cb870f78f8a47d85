"""A finger: it lands on a place of the screen, and presses whatever lies there."""

import time
from contextlib import contextmanager
from weakref import WeakKeyDictionary

PATIENCE_S = 30
# Every animation runs, but faster than for a player, to keep the suite short.
SPEED = 4
CENTRE_IF_READY = """element => {
    element.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = element.getBoundingClientRect();
    const centre = [x + width / 2, y + height / 2];
    const isArriving = document.getAnimations().some(
        (a) => a.animationName === "pop-in" && a.playState === "running"
            && a.effect.target.contains(element));
    // A finger is broad, and the browser gives its tap to a shield that is merely near.
    const shield = document.querySelector(".shield")?.getBoundingClientRect();
    const isShielded = shield && centre[0] > shield.left - 32 && centre[0] < shield.right + 32
        && centre[1] > shield.top - 32 && centre[1] < shield.bottom + 32;
    const isOnTop = element.contains(document.elementFromPoint(...centre));
    return isOnTop && !isArriving && !isShielded ? centre : null;
}"""
_sessions = WeakKeyDictionary()


def _send(page, method, **parameters):
    if page not in _sessions:
        _sessions[page] = page.context.new_cdp_session(page)
        _sessions[page].send("Animation.enable")
    return _sessions[page].send(method, parameters)


def set_speed(page, speed):
    """How fast the page's animations run; 1 is a player's pace."""
    _send(page, "Animation.setPlaybackRate", playbackRate=speed)


def centre_of(locator):
    """Waits, as a player would, until the element is on top and has stopped arriving."""
    deadline = time.monotonic() + PATIENCE_S
    while not (centre := locator.evaluate(CENTRE_IF_READY)):
        assert time.monotonic() < deadline, f"A finger cannot reach {locator}."
        time.sleep(0.02)
    return centre


def tap(locator):
    locator.page.touchscreen.tap(*centre_of(locator))


@contextmanager
def in_an_instant(page):
    """Holds the animations, so that taps stay as close together on a busy machine as meant."""
    speed = _send(page, "Animation.getPlaybackRate")["playbackRate"]
    set_speed(page, 0)
    yield
    set_speed(page, speed)


def double_tap(locator):
    page, centre = locator.page, centre_of(locator)
    with in_an_instant(page):
        page.touchscreen.tap(*centre)
        page.touchscreen.tap(*centre)


def wait_for_taps(page):
    """Waits until the game no longer takes a tap for the rest of the last one."""
    page.locator(".shield").wait_for(state="detached")


def swipe(page, places, release=True):
    for index, (x, y) in enumerate(places):
        kind = "touchMove" if index else "touchStart"
        _send(page, "Input.dispatchTouchEvent", type=kind, touchPoints=[{"x": x, "y": y}])
    if release:
        _send(page, "Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

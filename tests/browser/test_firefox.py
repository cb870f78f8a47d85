"""A short play-through of each game in a stock Firefox, which Playwright cannot drive."""

import json
import os
import shutil
import subprocess
from datetime import date, timedelta
from pathlib import Path

import pytest

from tests.browser.connect_player import Pack

SCRIPT = Path(__file__).parents[1] / "js" / "play_in_firefox.js"


def test_both_games_play_by_touch_in_firefox(game_url, game_output):
    names = (os.environ.get("FIREFOX"), "firefox-esr", "firefox")
    firefox = next(filter(None, (name and shutil.which(name) for name in names)), None)
    if firefox is None:
        pytest.fail("No Firefox: put it on PATH, or name it in $FIREFOX.", pytrace=False)
    pack = Pack(game_output, "en")
    schedule = json.loads(pack.read("guess/daily.json"))
    days, start = schedule["days"], date.fromisoformat(schedule["start"])
    # Midnight may pass while it plays.
    dates = (date.today(), date.today() + timedelta(days=1))
    daily = {str(day): days[(day - start).days % len(days)] for day in dates}
    plan = {"firefox": firefox, "url": game_url, "words": list(pack.board(1)), "daily": daily}
    command = ["node", SCRIPT, json.dumps(plan)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    seen = result.stdout.splitlines()
    assert seen == ["Level 1 solved!", "Level 2Sunrise", "You won!"], result.stderr

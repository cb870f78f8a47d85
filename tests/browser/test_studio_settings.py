"""What a workspace says about its site reaches the players."""

import json
import shutil

from playwright.sync_api import expect

from tests.browser.connect_player import Player
from tests.promises.stored import served


def test_a_new_workspace_gives_away_no_answers_and_its_own_text_may_lack_keys(
    page, workspace, game_output
):
    shutil.copytree(game_output, workspace / "output")
    (workspace / "runtime/text").mkdir(parents=True)
    (workspace / "runtime/text/en.json").write_text(json.dumps({"app.name": "Studio Words"}))
    with served(workspace) as address:
        page.goto(f"{address}?lang=en&level=77")
        player = Player(page, address, game_output)
        player.press("Level 1")
        player.expect_level(1)
        expect(page.locator(".preview, [data-answer]")).to_have_count(0)
        expect(page).to_have_title("Studio Words")

"""The game queues its events and sends them to a real collector on another origin."""

from contextlib import closing
from functools import partial

from levelgen import Project
from levelgen.export.pack_folder import PackFolder
from levelgen.model.level import board_id
from levelgen.publish.live import LiveSite
from levelgen.publish.site import load_site
from levelgen.results.store import read_results
from levelgen.server.app import site_app
from levelgen.server.collect import make_collect_api
from tests.browser.connect_player import Player
from tests.browser.named_packs import OFFSET
from tests.server.test_collect import PACKS, add_pack

QUEUE = "JSON.parse(localStorage['levelgen/ outbox'])"
HIDE = "document.dispatchEvent(new Event('visibilitychange'))"


def test_events_arrive_once_through_a_lost_reply_and_a_restart(
    new_page, serve, live_output, tmp_path
):
    add_pack(tmp_path, "easier", PACKS["easier"])  # The player may be given this variant.
    project, file = Project(tmp_path), tmp_path / "collected.db"
    with closing(project.collector(file)) as collector:
        route = serve(make_collect_api(collector, ["*"])) + "api/results"
        url = serve(site_app(LiveSite(partial(load_site, live_output, collect_url=route), list)))
        page = new_page(expected=["api/results"])
        sent = []

        def lose_the_reply(call):
            sent.append(call.request.post_data)
            call.fetch()
            call.abort()

        page.route(route, lose_the_reply)
        player = Player(page, url, live_output).start(5)
        miss = player.pack.miss(5)
        player.type(miss)
        with page.expect_event("requestfailed"):
            page.evaluate(HIDE)
        player.solve()
        page.unroute(route)
        page.reload()
        page.wait_for_function(f"!{QUEUE}.batch")

        player.expect_level(6).press("Main menu")
        page.evaluate(HIDE)
        page.wait_for_function(f"!{QUEUE}.batch")
        player.press("junior")
        player.press("Level 1")
        player.expect_level(1, OFFSET + 1).drag_all()
        assert page.evaluate(QUEUE) == {"format": 1, "waiting": [], "batch": None}

    assert "time" not in sent[0]
    project.import_results("en", file)
    results = read_results(project.workspace, "en")
    fifth = results.of_pack()[5, board_id(PackFolder(live_output / "data/en").level(5).board)]
    assert (fifth.starts, fifth.finishes, fifth.timed) == (1, 1, 1)
    assert results.refused == {miss: 1}

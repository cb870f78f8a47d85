"""`results import`, on files as analytics tools, spreadsheets and the game write them."""

import json

import pytest
from openpyxl import Workbook

from levelgen import LevelgenError, Project
from levelgen.results.statistics import Place, Tally, quits_more
from levelgen.results.store import read_results

CLEAN = {
    "": {
        Place(1): Tally(1200, 1000, 600, 1200, 90_000, 1000),
        Place(2): Tally(80, 40, 120, 80, 2400, 40),
    }
}


@pytest.fixture
def imported(tmp_path):
    def run(text, name="results.csv", **options):
        if text is not None:
            (tmp_path / name).write_text(text, encoding="utf-8")
        project = Project(tmp_path)
        project.import_results("tr", tmp_path / name, **options)
        return read_results(project.workspace, "tr")

    return run


@pytest.mark.parametrize(
    "text",
    [
        "level,starts,finishes,hints,time\n1,1200,1000,600,90\n2,80,40,120,60",
        "level,starts,finishes,hints,time\n1,1.200E+03,1.000E+03,600,90\n2,80,40,120,60",
        "Level;Starts;Completes;Avg hints;Time (min)\n1;1.200;1.000;0,5;1,5\n2;80;40;1,5;1",
        "# Report\n\nLevel name,level_start,level_end,Hints per player,Median time,Win rate\n"
        'Grand total,"1,280","1,040",,,\nLevel 1,"1,200","1,000",0.5,1m 30s,83%\n'
        "Level 2,80,40,1.5,0:01:00,50%",
        "date\tlang\tlevel\tattempts\twins\thints\ttotal_time_ms\nmon\ttr\t1\t700\t600\t400\t50000000\n"
        "tue\ttr-TR\t1\t500\t400\t200\t40000000\nmon\ten\t1\t9\t9\t9\t9\nmon\ttr\t2\t80\t40\t120\t2400000",
    ],
)
def test_every_export_of_the_same_results_is_read_alike(imported, text):
    assert imported(text).variants == CLEAN


def test_a_workbook_is_read_like_its_csv(imported, tmp_path):
    book = Workbook()
    header = ["Level", "Starts", "Finishes", "Hints", "Seconds"]
    for row in (["May"], header, [1, 1200, 1000, 0.5, 90], [2.0, 80, 40, 1.5, 60]):
        book.active.append(row)
    book.save(tmp_path / "may.xlsx")
    assert imported(None, "may.xlsx").variants == CLEAN


def test_the_games_events_are_counted(imported):
    def event(kind, **more):
        where = {"language": "tr", "pack": "tr", "variant": None, "level": 3}
        return json.dumps({"event": kind, **where, **more})

    lines = [
        *[event("level_started")] * 3,
        event("level_left", seconds=4, hints=1),
        event("level_finished", seconds=30, hints=2),
        event("level_started", variant="tr_b", level="3"),
        event("level_started", language="en", pack="en"),
        event("level_started", pack="halloween"),
        event("word_refused", word="işik"),
    ]
    results = imported("\n".join(lines), "events.jsonl")
    assert results.variants == {
        "": {Place(3): Tally(3, 1, 2, 1, 30, 1)},
        "tr_b": {Place(3): Tally(1)},
    }
    assert results.refused == {"İŞİK": 1}


def test_an_import_replaces_its_own_kind_unless_it_is_added(imported):
    imported("word,count\nabc,5\nABC,2\ntoplam,7")
    imported("level,starts,finishes\n1,10,5")
    results = imported("level,starts,finishes\n1,20,5")
    assert (results.variants[""][Place(1)].starts, results.refused) == (20, {"ABC": 7})
    assert imported("level,starts,finishes\n1,7,5", add=True).variants[""][Place(1)].starts == 27
    with pytest.raises(LevelgenError, match="count it twice"):
        imported(None, add=True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("level,players\n1,2", "has no header"),
        ("level,starts,finishes\n0,2,1", "line 2: '0' is not a level"),
        ("level,starts,finishes\n1,2,50%", "line 2: finishes is '50%'"),
        ("level,starts,finishes\n1,1,200,900", "line 2: has more cells"),
        ("level,starts,plays,finishes\n1,2,2,1", "both name the starts column"),
        ("level,starts,finishes,language\n1,2,1,en", "has no results for tr"),
        ('{"event": "level_started", "level": 1}\n{"event', "line 2: is not JSON"),
        ('{"event": "level_finished", "level": 1, "seconds": NaN}', '"seconds" is not a number'),
    ],
)
def test_a_bad_file_is_refused_and_nothing_is_stored(imported, tmp_path, text, message):
    with pytest.raises(LevelgenError, match=message):
        imported(text)
    assert not (tmp_path / "results").exists()


def test_few_players_prove_nothing():
    assert Tally(263, 182).quit_range == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert not quits_more(Tally(10, 6), Tally(10, 8))
    assert quits_more(Tally(1000, 600), Tally(1000, 800))

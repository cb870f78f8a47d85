"""`results import`, on files as analytics tools, spreadsheets and the game write them."""

import gzip
import json
from datetime import time, timedelta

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
        ("day,revenue\n1,2", "has no header"),
        ("level,starts,survivors\n1,2,1", "line 1: no column is titled 'finishes'"),
        ("level,players\n1,2\n2,9\n3,4\n4,7", "is no funnel, since the players rise at level 2, 4"),
        ("level id,level,starts,finishes\n101,1,2,1", "both name the level column"),
        ("event,level,n\nlevel_start,1,70\nlevel_end,1,60", "if 'n' counts the events"),
        ('level,starts,finishes,note\n1,2,1,"oops\n2,2,1,', "line 2: a quotation mark opens"),
        (
            "progression_status,progression_1,progression_2\nStart,w1,level_4\nStart,w2,level_4",
            "line 3: w1:level_4 and w2:level_4 have one number",
        ),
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


def counts(results):
    return {
        (variant, place.number): (tally.starts, tally.finishes)
        for variant, tallies in results.variants.items()
        for place, tally in tallies.items()
    }


def bigquery(name, **parameters):
    pairs = [
        {"key": key, "value": {"string_value": None, f"{kind}_value": value}}
        for key, (kind, value) in parameters.items()
    ]
    return json.dumps({"event_name": name, "event_params": pairs, "user_pseudo_id": "a"})


def progression(name, category="progression"):
    return json.dumps({"game_id": 1, "data": {"category": category, "event_id": name}})


GA4_TOP = "# ------\n# My game\n# Free form-Free form 1\n# 20270101-20270131\n# ------\n\n"
UNITY = '{},0,"{{\n  ""level"": {},\n  ""pack"": ""{}""\n}}"\n'
# Each has 3 starts and 2 finishes of level 7, and 2 starts and no finish of level 8.
LAYOUTS = {
    "subtotals": "country,level,starts,finishes\nUS,7,2,1\nTR,7,1,1\nTotal,7,3,2\nUS,8,2,0\n"
    "All,8,2,0\nUS Total,,4,1\nGrand Total,,5,2",
    "a spreadsheet's subtotals": "level,starts,finishes\n7,3,2\n7 Total,3,2\n#8,2,0\n8 Total,2,0",
    "a rollup": "level,os,day,starts,finishes\n7,ios,1,2,1\n7,ios,2,1,1\n7,ios,NULL,3,2\n"
    "7,NULL,NULL,3,2\n8,ios,1,2,0\n8,ios,NULL,2,0\n8,NULL,NULL,2,0\nNULL,NULL,NULL,5,2",
    "an unknown country": "level,country,starts,finishes\n7,US,1,1\n7,TR,1,0\n7,,1,1\n8,US,2,0",
    "names": "Level name,Level ID,Started,Completed\nTotal Eclipse,7,3,2\nBrook,8,2,0",
    "successes": "user,level,num_attempts,num_success\na,7,2,1\nb,7,1,1\nb,8,2,0",
    "spaces": "level starts finishes\n7 3 2\n8 2 0",
    "GA4": GA4_TOP + "Event name,level_name,success,Event count,Total users\n,,,17,5,Grand total\n"
    "level_start,Level 7,(not set),3,3\nlevel_end,Level 7,true,2,2\nlevel_end,Level 7,false,1,1\n"
    "level_start,Level 8,(not set),2,1\nsession_start,(not set),(not set),9,5",
    "GA4 pivot": GA4_TOP + "Event name,level_finished,level_finished,level_started,level_started,"
    "Totals,Totals\nlevel,Event count,Total users,Event count,Total users,Event count,Total users\n"
    ",2,2,5,3,7,3,Grand total\n7,2,2,3,3,5,3\n8,0,0,2,1,2,1",
    "BigQuery": "\n".join(
        [bigquery("level_started", level=("int", "7"), language=("string", "tr"))] * 3
        + [bigquery("level_finished", level=("double", 7.0), seconds=("double", 31.5))] * 2
        + [bigquery("level_start", level_name=("string", "Level 8"))] * 2
        + [bigquery("level_end", level_name=("string", "Level 8"), success=("int", "0"))]
        + [bigquery("level_started", level=("int", "7"), language=("string", "en"))]
        + [bigquery("first_open")]
    ),
    "GameAnalytics": "\n".join(
        [progression("Start:tr:level_007")] * 3
        + [progression("Complete:tr:level_007")] * 2
        + [progression("Start:tr:8"), progression("Fail:tr:8")] * 2
        + [progression("Start:en:level_007"), progression("shop:open", "design")]
    ),
    "GameAnalytics' warehouse": "progression_status,progression_1,progression_2,attempt_num,count\n"
    "Start,level_7,,0,3\nComplete,level_7,,4,2\nStart,level_8,,0,2\nFail,level_8,,1,2",
    "Unity": "EVENT_NAME,EVENT_LEVEL,EVENT_JSON\n"
    + UNITY.format("level_started", 7, "tr") * 3
    + UNITY.format("levelFinished", 7, "tr") * 2
    + UNITY.format("level_started", 8, "tr") * 2
    + UNITY.format("level_started", 8, "winter-tr"),
    "the game's events as a table": "event,level,time,seconds\n"
    + "level_started,7,2027-01-31T09:00:00Z,\n" * 3
    + "level_finished,7,2027-01-31T09:01:00Z,60\n" * 2
    + "level_started,8,2027-01-31T09:02:00Z,\n" * 2,
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_tools_layout_gives_the_same_counts(imported, layout):
    assert counts(imported(LAYOUTS[layout])) == {("", 7): (3, 2), ("", 8): (2, 0)}


def test_time_hints_and_words_come_through_the_tools(imported, tmp_path):
    finished = Tally(0, 2, 3, 2, 63, 2)
    ga4 = (
        "Event name,level,word,Event count,seconds,hints\n"
        "level_finished,7,(not set),2,63,3\nword_refused,7,abc,5,0,0"
    )
    results = imported(ga4)
    assert (results.variants[""], results.refused) == ({Place(7): finished}, {"ABC": 5})
    row = 'level_finished;"{""level"":7,""seconds"":31.5,""hints"":1.5}"\n'
    assert imported("EVENT_NAME;EVENT_JSON\n" + 2 * row).variants[""] == {Place(7): finished}
    line = bigquery("level_finished", level=("int", 7), seconds=("double", 63), hints=("int", "3"))
    (tmp_path / "events.json.gz").write_bytes(gzip.compress(line.encode()))
    assert imported(None, "events.json.gz").variants[""] == {Place(7): Tally(0, 1, 3, 1, 63, 1)}


def test_players_alone_are_a_funnel(imported):
    results = imported("Level,Users,Churn\nLevel 2,90,\nLevel 1,100,10%\nLevel 3,45,50%")
    assert counts(results) == {("", 1): (100, 90), ("", 2): (90, 45)}


def test_a_variant_is_one_in_any_case_and_a_total_is_none(imported):
    text = "level,variant,starts,finishes\n1,Control,5,4\n1,B,5,1\n1,control,5,4\n1,Total,15,9"
    assert counts(imported(text)) == {("Control", 1): (10, 8), ("B", 1): (5, 1)}
    later = imported("level,variant,starts,finishes\n1,CONTROL,20,18")
    assert counts(later) == {("CONTROL", 1): (20, 18), ("B", 1): (5, 1)}


@pytest.mark.parametrize(
    ("cells", "seconds"),
    [
        ([time(3, 5), time(0, 45), timedelta(hours=25, minutes=10)], [185, 45, 1510]),
        ([time(0, 3, 5), time(0, 2), time(1, 30)], [185, 120, 90]),
        ([time(0, 1), time(0, 2), "3:05"], [60, 120, 185]),
    ],
)
def test_a_time_typed_into_a_workbook_is_minutes_and_seconds(imported, tmp_path, cells, seconds):
    book = Workbook()
    book.active.append(["level", "starts", "finishes", "time"])
    for number, cell in enumerate(cells, 1):
        book.active.append([number, 1, 1, cell])
    book.create_sheet("Read me").append(["From the dashboard"])
    book.save(tmp_path / "typed.xlsx")
    tallies = imported(None, "typed.xlsx").variants[""]
    assert [tally.seconds for tally in tallies.values()] == seconds


@pytest.mark.parametrize("layout", ["names", "BigQuery"])
def test_a_file_that_is_saved_again_is_not_added_again(imported, tmp_path, layout):
    imported(LAYOUTS[layout], add=True)
    again = f"{LAYOUTS[layout]}\n".replace("\n", "\r\n")
    (tmp_path / "again.csv").write_bytes(again.encode("utf-8-sig"))
    with pytest.raises(LevelgenError, match="is imported already"):
        imported(None, "again.csv", add=True)


def test_few_players_prove_nothing():
    assert Tally(263, 182).quit_range == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert not quits_more(Tally(10, 6).outcome, Tally(10, 8).outcome)
    assert quits_more(Tally(1000, 600).outcome, Tally(1000, 800).outcome)

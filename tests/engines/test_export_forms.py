"""What an export holds, as one file, as a folder and as CSV."""

import csv
import json
from pathlib import Path

import jsonschema
import pytest

SCHEMA = json.loads((Path(__file__).parents[2] / "loaders/export.schema.json").read_bytes())


def test_every_file_fits_the_schema_which_describes_every_key(exports, exported):
    jsonschema.Draft202012Validator.check_schema(SCHEMA)
    closed = {"additionalProperties": False}
    definitions = {name: part | closed for name, part in SCHEMA["$defs"].items()}
    validator = jsonschema.Draft202012Validator(SCHEMA | closed | {"$defs": definitions})
    files = [*exports.glob("*.json"), *exports.glob("*tr/*.json")]
    assert len(files) > 20
    for file in files:
        if file.name != "manifest.json":
            validator.validate(exported(file))
    damaged = exported("winter-tr.json")
    del damaged["levels"][0]["words"][0]["meaning"]
    assert not validator.is_valid(damaged)


@pytest.mark.parametrize("name", ["tr", "winter-tr", "daily-tr"])
def test_a_folder_holds_what_one_file_does(exports, exported, name):
    joined = exported(f"{name}/index.json") | {"levels": []}
    for listed in joined.pop("files"):
        levels = exported(f"{name}/{listed['file']}")["levels"]
        assert [level["number"] for level in levels] == [
            *range(listed["first"], listed["last"] + 1)
        ]
        joined["levels"] += levels
    for key in ("guess_file", "glossary_file"):
        if key in joined:
            joined |= exported(f"{name}/{joined.pop(key)}")
    if "background" in joined:
        assert b"<svg" in (exports / name / joined.pop("background")).read_bytes()
    for chapter in joined["chapters"]:
        assert b"<svg" in (exports / name / chapter.pop("picture")).read_bytes()
    assert joined == exported(f"{name}.json")
    assert (exports / name / "credits.txt").read_text("utf-8") == joined["credits"]


def test_a_campaign_has_its_meanings_its_words_to_guess_and_what_is_released(exports, exported):
    pack = exported("tr.json")
    assert [level["released"] for level in pack["levels"]] == [True] * 12 + [False] * 18
    assert all(placed["meaning"] for level in pack["levels"] for placed in level["words"])
    guess, daily = pack["guess"], exported("game/output/data/tr/guess/daily.json")
    assert guess["days"][0] == {"date": daily["start"], "word": daily["days"][0], "released": True}
    assert [day["word"] for day in guess["days"]] == daily["days"]
    assert {*guess["answers"], *daily["days"]} < set(guess["accepted"])
    banned = (exports / "game/output/data/tr/vulgar.txt").read_text("utf-8").split(",")
    defined = {entry["word"] for entry in pack["glossary"]}
    assert defined >= set(guess["answers"])
    assert {*guess["accepted"], *defined}.isdisjoint(banned)


def test_an_event_and_a_daily_pack_have_their_dates(exported):
    event, daily = exported("winter-tr.json"), exported("daily-tr.json")
    facts = [event[key] for key in ("kind", "title", "start", "end", "yearly")]
    assert facts == ["event", "Kış", "2026-12-01", "2027-02-28", True]
    on_boards = {placed["word"] for level in event["levels"] for placed in level["words"]}
    assert set() < set(event["theme"]) <= on_boards
    assert [daily["levels"][at]["date"] for at in (0, 31)] == ["2026-12-01", "2027-01-01"]


def test_the_csv_has_a_mark_for_excel_and_the_same_levels(exports, exported):
    data = (exports / "tr.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbfnumber,")
    rows = list(csv.DictReader(data.decode("utf-8-sig").splitlines()))
    assert [(row["dial"], row["rows"].split("/"), row["bonus"].split()) for row in rows] == [
        (level["dial"], level["rows"], level["bonus"]) for level in exported("tr.json")["levels"]
    ]
    assert set("İŞÜÇ") & set("".join(row["words"] for row in rows))

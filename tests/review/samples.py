"""Small packs written by hand, as another generator would leave them."""

import json
import re
import sqlite3
from contextlib import closing
from datetime import date

from levelgen import Project
from levelgen.editor.options import Options
from levelgen.project.draft import Draft
from levelgen.support.progress import SILENT

WORDS = {1: "TEAM", 2: "EAT", 3: "MAT", 4: "TEA", 5: "MEAT", 6: "HEART", 7: "EARTH", 8: "CAT"}
TEAM_EAT = '{"a":["1,0,2"],"d":["2,1,2"],"o":"4,3,TEAM"}'
TEAM_MAT = '{"a":["1,0,2"],"d":["3,3,2"],"o":"4,3,TEAM"}'
MEAT_TEA = '{"a":["5,0,2"],"d":["4,3,2"],"o":"4,3,MEAT"}'
LEVELS = (TEAM_EAT, TEAM_MAT, MEAT_TEA)


def write_pack(folder, levels=LEVELS, words=WORDS, filtered=(), days=(), start="2027-01-01"):
    (folder / "levels").mkdir(parents=True)
    files = {f"levels/{at}": level for at, level in enumerate(levels)}
    files["words.txt"] = ":".join(f"{number}:{word}" for number, word in words.items())
    files["vulgar.txt"] = ",".join(filtered)
    if days:
        (folder / "guess").mkdir()
        files["guess/answers.json"] = json.dumps({"format": 1, "answers": sorted(set(days))})
        files["guess/daily.json"] = json.dumps({"format": 1, "start": start, "days": days})
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def content_of(report):
    """What a report tells its page, by language."""
    text = re.search(r'application/json">(.*?)</script>', report.read_text(encoding="utf-8"))[1]
    return {content["language"]: content for content in json.loads(text)}


def rescore(game, word, score):
    with closing(sqlite3.connect(game / "db/word_source.db")) as database, database:
        database.execute("UPDATE words_en SET score = ? WHERE word = ?", [score, word])


def release(root, levels, days=()):
    listed = {TEAM_EAT: "TEAM EAT", TEAM_MAT: "TEAM MAT", MEAT_TEA: "MEAT TEA"}
    lines = [
        "levelgen released, format 1, language en",
        *(f"level {n}\t{listed[level]}\t{level}" for n, level in enumerate(levels, 1)),
        *(f"day 2027-01-0{n}\t{word}" for n, word in enumerate(days, 1)),
        f"end of {len(levels)} levels and {len(days)} days",
    ]
    (root / "released").mkdir()
    (root / "released/en.txt").write_text("\n".join(lines))


def add_daily_pack(root):
    """Builds two weeks of daily puzzles, from Monday 2 March 2026."""
    project = Project(root)
    path = project.new_pack("daily-en", "en", "daily", levels=14, start=date(2026, 3, 2))
    path.write_text(path.read_text().replace("Daily en", "Daily puzzle"))
    project.build("daily-en", jobs=1)


def roomy_level(root, numbers, pack="en"):
    """The first of these levels for which the editor has another layout."""
    with Draft(Project(root).workspace, pack, SILENT).current() as draft:
        return next(number for number in numbers if Options(draft, number).has_other_layout())

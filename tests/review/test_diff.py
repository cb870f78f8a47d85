import json
import shutil

import pytest

from levelgen.export.pack_folder import PackFolder
from tests.review.samples import (
    LEVELS,
    MEAT_TEA,
    TEAM_EAT,
    TEAM_MAT,
    WORDS,
    release,
    rescore,
    write_pack,
)

DAYS = ["HEART", "EARTH", "HEART"]
NOT_CAT = {number: word for number, word in WORDS.items() if word != "CAT"}


@pytest.fixture
def diff(cli, tmp_path):
    """`diff(*arguments)` gives the JSON, with the text and the status of --strict added."""

    def run(old="old", new="new", cwd=tmp_path):
        found = json.loads(cli("diff", old, new, "--json", cwd=cwd).stdout)
        strict = cli("diff", old, new, "--strict", cwd=cwd, status=None)
        return found | {"text": strict.stdout, "strict": strict.exit_code}

    return run


@pytest.fixture
def change(diff, tmp_path):
    """Compares the sample pack with one that differs as the keywords say."""

    def run(**changes):
        write_pack(tmp_path / "old/data/en", days=DAYS)
        write_pack(tmp_path / "new/data/en", **({"days": DAYS} | changes))
        found = diff()
        return found | found["languages"]["en"]

    return run


def test_equal_packs(change):
    found = change()
    assert (found["status"], found["strict"], found["cautions"]) == ("same", 0, [])
    assert "en: no changes in 3 levels" in found["text"]
    assert found["text"].endswith("Saved games survive.\n")


def test_additions_pass_strict(change):
    found = change(
        levels=[*LEVELS, TEAM_EAT, TEAM_EAT], words=WORDS | {9: "ÇİĞ"}, days=[*DAYS, "HATER"]
    )
    assert (found["status"], found["strict"], found["levels"]["added"]) == ("changed", 0, [4, 5])
    for line in ("levels added (2): 4-5", "words added (1): ÇİĞ", "days added (1): 2027-01-04"):
        assert line in found["text"]
    assert found["guess"]["answers_added"] == ["HATER"]


@pytest.mark.parametrize(
    ("level", "kind", "text"),
    [
        (TEAM_EAT, "words", "-MAT +EAT"),
        ('{"a":["3,0,3"],"d":["1,2,3"],"o":"3,4,TEAM"}', "layout", "the same words, laid out"),
        ('{"a":["6,0,2"],"d":["2,1,2"],"o":"5,3,HEART"}', "dial", "dial TEAM -> HEART, -MAT"),
        (json.dumps(json.loads(TEAM_MAT), indent=1), "file", "the same board"),
    ],
)
def test_a_changed_level_goes_by_the_players_number_and_saves_survive(change, level, kind, text):
    found = change(levels=[TEAM_EAT, level, MEAT_TEA])
    assert [(c["level"], c["kind"]) for c in found["levels"]["changed"]] == [(2, kind)]
    assert f"level 2: {text}" in found["text"]
    assert (found["saves_survive"], found["strict"], found["released_levels"]) == (True, 1, [2])
    assert ("half-solved board may restart" in found["text"]) == (kind != "file")


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"levels": LEVELS[:1]}, "2 levels lost: 2-3."),
        ({"levels": [TEAM_EAT, "{", MEAT_TEA]}, "1 level can no longer be read: 2."),
        ({"words": {n: WORDS[n] for n in WORDS if n != 5}}, "1 level can no longer be read: 3."),
        ({"words": WORDS | {8: "DOG"}}, "1 id given to another word: 8 was CAT and is DOG."),
        ({"words": NOT_CAT | {9: "CAT"}}, "1 word given a new id: CAT was 8 and is 9."),
    ],
)
def test_what_saves_do_not_survive(change, tmp_path, changes, reason):
    release(tmp_path, LEVELS[:1])
    found = change(**changes)
    assert (found["saves_survive"], found["reasons"]) == (False, [f"en: {reason}"])
    assert (found["strict"], found["released_changed"]) == (1, False)
    assert f"Saved games do NOT survive.\n  en: {reason}" in found["text"]


def test_the_same_bytes_are_another_level_when_their_ids_change(change):
    (level,) = change(words=WORDS | {2: "ETA"})["levels"]["changed"]
    assert (level["level"], level["went"], level["came"]) == (1, ["EAT"], ["ETA"])


@pytest.mark.parametrize(("filtered", "key"), [([], "removed"), (["CAT"], "filtered")])
def test_a_word_may_leave(change, diff, filtered, key):
    found = change(words=NOT_CAT, filtered=filtered)
    assert {name: words for name, words in found["words"].items() if words} == {key: ["CAT"]}
    assert found["strict"] == 0
    back = diff("new", "old")["languages"]["en"]["words"]
    assert [name for name in back if back[name]] == ["unfiltered" if filtered else "added"]


def test_daily_words_are_compared_by_date(change):
    found = change(days=["EARTH", "HATER"], start="2027-01-02")
    assert found["guess"] == {
        "answers_added": ["HATER"],
        "answers_removed": ["HEART"],
        "days_changed": [{"day": "2027-01-03", "old": "HEART", "new": "HATER"}],
        "days_added": [],
        "days_removed": ["2027-01-01"],
    }
    assert (found["saves_survive"], found["strict"]) == (True, 1)


@pytest.mark.parametrize(
    ("changes", "status"),
    [
        ({"levels": [TEAM_EAT, TEAM_MAT, TEAM_EAT], "days": [*DAYS[:2], "EARTH"]}, 0),
        ({"levels": [TEAM_EAT, TEAM_EAT, MEAT_TEA]}, 1),
        ({"days": ["HEART", "HEART", "HEART"]}, 1),
    ],
)
def test_the_workspace_says_what_is_released(change, diff, tmp_path, changes, status):
    release(tmp_path, LEVELS[:2], DAYS[:2])
    assert change(**changes)["strict"] == status
    assert diff("released")["strict"] == status


def test_a_released_file_is_released_whatever_the_workspace_says(diff, tmp_path):
    (tmp_path / "base").mkdir()
    release(tmp_path / "base", LEVELS)
    release(tmp_path, LEVELS[:1])
    write_pack(tmp_path / "new/data/en", [TEAM_EAT, TEAM_MAT, TEAM_EAT], filtered=["ARSE"])
    found = diff("base/released/en.txt")["languages"]["en"]
    assert found["released_levels"] == [3]
    assert not any(found["words"].values())  # it cannot know which words are new
    assert diff("released", "base/released")["languages"]["en"]["levels"]["added"] == [2, 3]


def test_languages_are_paired(diff, cli, tmp_path):
    for folder in ("old/data/en", "old/data/tr", "new/data/en", "new/data/es", "copy"):
        write_pack(tmp_path / folder)
    found = diff()
    statuses = {code: language["status"] for code, language in found["languages"].items()}
    assert statuses == {"en": "same", "es": "added", "tr": "removed"}
    assert found["reasons"] == ["tr: the language is gone, and with it its players' levels."]
    for pair in (("old", "new/data/en"), ("old/data/en", "new"), ("copy", "new/data/en")):
        found = diff(*pair)
        assert (list(found["languages"]), found["strict"]) == (["en"], 0)
    assert "which language" in cli("diff", "copy", "new", cwd=tmp_path, status=1).stderr


def test_a_long_list_is_cut_but_not_in_json(diff, tmp_path):
    write_pack(tmp_path / "old", [TEAM_EAT] * 150)
    write_pack(tmp_path / "new", [TEAM_MAT] * 150)
    found = diff()
    assert "more levels changed (50): 101-150" in found["text"]
    assert len(found["languages"]["new"]["levels"]["changed"]) == 150


def test_bad_input_is_named(cli, small_pack, tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "en.txt").write_text("levelgen released, format 99, language en\n")
    (tmp_path / "pack.zip").write_bytes(b"PK\3\4\0\0\xff")
    (write_pack(tmp_path / "bad") / "words.txt").write_text("1:TEAM:EAT")
    for old, message in {
        "missing": "missing: does not exist",
        "empty": "empty: there is no pack here",
        "en.txt": "Upgrade levelgen",
        "pack.zip": "pack.zip: is not a pack's folder or a released file",
        "bad": "words.txt: entry 2",
        small_pack / "data/tr": "Compare a language with itself",
    }.items():
        assert message in cli("diff", old, small_pack / "data/en", cwd=tmp_path, status=1).stderr


def test_a_ban_changes_the_levels_that_held_the_word(diff, cli, game):
    old = PackFolder(shutil.copytree(game / "output", game / "old") / "data/en")
    word = min(old.level(100).board.words, key=len)
    rescore(game, word, -1)
    cli("build", "--only", "levels", cwd=game)
    for before in ("old", "released"):
        found = diff(before, "output", game)
        english = found["languages"]["en"]
        held = [number for number, level in old.levels.items() if word in level.board.words]
        assert [c["level"] for c in english["levels"]["changed"] if word in c["went"]] == held
        assert (english["released_levels"], english["words"]["filtered"]) == (held, [word])
        assert (found["saves_survive"], found["strict"]) == (True, 1)

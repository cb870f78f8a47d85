import json
import shutil

import pytest

import levelgen

TEAM = ("TEAM", 4, 3, [("TEAM", 0, 2)], [("EAT", 1, 2)])
FAULTY = {
    "TEA lies inside TEAM": ("TEAM", 4, 3, [("TEAM", 0, 2), ("TEA", 0, 2)], [("EAT", 1, 2)]),
    "TEA touches another word's letter at its end": (
        "TEAM", 4, 4, [("TEA", 0, 3)], [("MATE", 3, 3)],
    ),
    "side by side": ("TEAM", 4, 2, [("TEAM", 0, 1), ("EAT", 0, 0)], []),
    "not connected: MAT": ("TEAM", 4, 5, [("TEAM", 0, 4), ("MAT", 0, 0)], [("EAT", 1, 4)]),
    "LETTER cannot be spelled from the dial LETER": (
        "LETER", 6, 3, [("LETTER", 0, 2)], [("LET", 0, 2)],
    ),
    "TEAM is on the board twice": ("TEAM", 4, 4, [("TEAM", 0, 3)], [("TEAM", 0, 3)]),
    "stated size 5 x 3 is not the bounding box": ("TEAM", 5, 3, *TEAM[3:]),
    "two letters in the cell": ("TEAM", 4, 3, [("TEAM", 0, 2)], [("MAT", 1, 2)]),
    "no word uses the whole dial": ("STEAM", *TEAM[1:]),
    "only one word": ("TEAM", 4, 1, [("TEAM", 0, 0)], []),
    "has no words": ("TEAM", 4, 1, [], []),
    "larger than 12 x 10": (
        "INFORMATION", 3, 11, [("INN", 0, 10)], [("INFORMATION", 0, 10)],
    ),
}  # fmt: skip


def test_a_sound_foreign_pack_passes(foreign_pack, cli):
    assert "no faults" in cli("check", foreign_pack([TEAM])).stdout


@pytest.mark.parametrize("fault", FAULTY)
def test_each_board_fault_is_named_with_its_level(foreign_pack, cli, fault):
    result = cli("check", foreign_pack([TEAM, FAULTY[fault]]), "--json", status=1)
    [found] = json.loads(result.stdout)["faults"]
    assert "level 2:" in found
    assert fault in found


def test_every_faulty_level_is_named_in_one_run(foreign_pack):
    result = levelgen.Project().check(foreign_pack(list(FAULTY.values())))
    assert result.figures["en"]["faulty_levels"] == len(FAULTY)


def test_a_filtered_word_is_a_fault_on_the_board_and_in_the_list(foreign_pack):
    faults = levelgen.Project().check(foreign_pack([TEAM], filtered=["EAT"])).faults
    assert "EAT is a filtered word" in faults[0].message
    assert "has filtered words: EAT" in faults[1].message


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("levels/1", b"", "not JSON"),
        ("levels/1", b"\xff\xfe\x00", "not JSON"),
        ("levels/1", b"[" * 9000, "not JSON"),
        ("levels/1", b" " * 20000, "larger than the limit"),
        ("levels/1", b'{"a":[],"o":"4,3,TEAM"}', 'lacks the list "a" or "d"'),
        ("levels/1", b'{"a":[7],"d":[],"o":"4,3,TEAM"}', "is not wordId,x,y"),
        ("levels/1", b'{"a":["7,0,0"],"d":[],"o":"4,3,TEAM"}', "id 7 is not in words.txt"),
        ("levels/1", b'{"a":[],"d":[],"o":"4,3"}', "is not width,height,DIAL"),
        ("levels/3", b'{"a":["100,0,2"],"d":["101,1,2"],"o":"4,3,TEAM"}', "level 3 is missing"),
        ("words.txt", b"100:TEAM:EAT", "entry 2: 'EAT' is not id:WORD"),
        ("words.txt", b"100:TEAM:101:EAT\n", "final newline"),
        ("words.txt", b"\xef\xbb\xbf100:TEAM:101:EAT", "byte-order mark"),
        ("words.txt", b"100:TEAM:101:EAT:5:tea", "not all capitals: tea"),
        ("words.txt", b"100:TEAM:101:EAT:5:EAT", "listed twice: EAT"),
        ("guess/answers.json", b'{"answers":["TEAM"]}', "not words of 5 letters"),
        ("guess/daily.json", b'{"start":"soon","days":["TEAM"]}', "not a date"),
        ("guess/daily.json", b'{"format":2}', "Upgrade levelgen"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_damaged_file_is_named_with_the_cause(foreign_pack, name, content, cause):
    folder = foreign_pack([TEAM, TEAM])
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_bytes(content)
    faults = map(str, levelgen.Project().check(folder).faults)
    assert any(cause in fault and str(folder) in fault for fault in faults)


def test_figures_count_anagrams_as_one_dial(foreign_pack):
    meat = ("MEAT", 4, 3, [("MEAT", 0, 2)], [("EAT", 1, 2)])
    figures = levelgen.Project().check(foreign_pack([TEAM, meat, TEAM])).figures["en"]
    expected = {"distinct_dials": 1, "min_dial_gap": 1, "duplicates": 1, "near_duplicates": 1}
    assert expected.items() <= figures.items()
    assert (figures["max_word_uses"], figures["distinct_board_words"]) == (3, 3)


def test_a_root_is_checked_for_every_language_and_against_its_manifest(small_pack, tmp_path):
    root = shutil.copytree(small_pack, tmp_path / "output")
    assert levelgen.Project().check(root).faults == []
    assert list(levelgen.Project().check(root).figures) == ["en", "es", "tr"]
    shutil.copy(root / "data/tr/levels/0", root / "data/tr/levels/1")
    repeat, fault = levelgen.Project().check(root).faults
    assert (repeat.kind, repeat.level) == ("repeat", 2)
    assert "changed since the build: levels/1" in fault.message


def test_a_folder_with_no_pack_is_not_passed(tmp_path, cli):
    assert "there is no pack here" in cli("check", tmp_path, status=1).stderr

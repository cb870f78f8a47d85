import pytest

from levelgen.export.pack_folder import PackFolder

SOUND = [
    ("TEAM", 4, 3, [("TEAM", 0, 2)], [("EAT", 1, 2)]),
    ("CATS", 4, 3, [("CATS", 0, 2)], [("ACT", 1, 2)]),  # CATS is bonus only here
    ("PÂTE", 4, 3, [("PÂTE", 0, 2)], [("PET", 0, 2)]),  # not folded
    ("ZORP", 4, 3, [("ZORP", 0, 2)], [("PRO", 3, 2)]),  # no word of ours
]
FAULTY = [
    ("RAIN", 6, 3, [("RAIN", 0, 2)], [("AIR", 1, 2)]),  # too wide
    ("STAR", 4, 3, [("STAR", 0, 2), ("TAR", 1, 2)], [("RAT", 3, 2)]),  # TAR lies inside STAR
    ("SLOW", 4, 3, [("SLOW", 0, 2)], [("OWL", 2, 2), ("LOW", 1, 2)]),  # side by side
    ("HEART", 5, 3, [("HEART", 0, 2)], [("HAT", 0, 2), ("TEA", 4, 2)]),  # TEA is filtered
]


def assert_given_back(game, theirs, numbers):
    ours = game.level_files()
    assert all(ours[number] == PackFolder(theirs).level_data(number) for number in numbers)


def test_an_adopted_pack_comes_back_unchanged_and_is_extended(game, foreign_pack):
    theirs = foreign_pack(SOUND, extra=["AT", "SHIT"], filtered=["HOUSE", "BAD WORD"], indent=1)
    said = game.run("adopt", theirs).stdout
    assert "bonus only here, and left as they are: 1 words\n  CATS: level 2" in said
    assert "ZORP: level 4" in said
    assert "repaired" not in game.build().stdout
    assert_given_back(game, theirs, [1, 2, 3, 4])
    pack = game.pack
    assert pack.listed[: len(PackFolder(theirs).listed)] == PackFolder(theirs).listed
    assert game.files()["vulgar.txt"] == b"HOUSE,BAD WORD"
    assert len(pack.numbers) == 40
    new_words = {word for n in range(5, 41) for word in pack.level(n).board.words}
    assert new_words.isdisjoint({"CATS", "PÂTE", "ZORP", "SHIT", "HOUSE"})
    game.run("freeze")
    game.build("--seed", 3)
    assert_given_back(game, theirs, [1, 2, 3, 4])


def test_with_only_its_words_even_the_lists_come_back_byte_for_byte(game, foreign_pack):
    theirs = foreign_pack(SOUND + FAULTY, filtered=["TEA"])
    with (theirs / "words.txt").open("a") as words:
        words.write(":900:EAT")
    game.define(8)
    game.run("adopt", theirs, "--only-its-words")
    game.build()
    assert_given_back(game, theirs, range(1, 9))
    for name in ("words.txt", "vulgar.txt"):
        assert game.files()[name] == (theirs / name).read_bytes()


@pytest.mark.parametrize("at_once", [True, False])
def test_faulty_levels_are_listed_and_repaired_on_request(game, foreign_pack, at_once):
    theirs = foreign_pack(SOUND + FAULTY, filtered=["TEA"])
    if not at_once:
        said = game.run("adopt", theirs).stdout
        assert all(f"level {number}: " in said for number in (5, 6, 7, 8))
        assert "with faults, kept as they are: 5, 6, 7, 8" in game.build().stderr
        game.run("freeze")
        assert game.check(status=1)["figures"]["en"]["faulty_levels"] == 4
    assert "level 5: corrected the size" in game.run("adopt", theirs, "--repair").stdout
    game.build()
    assert game.check()["faults"] == []
    assert_given_back(game, theirs, [1, 2, 3, 4])
    assert [game.pack.level(n).dial for n in (5, 6, 7, 8)] == ["RAIN", "STAR", "SLOW", "HEART"]


def test_an_adopted_word_leaves_its_boards_once_a_designer_says_so(game, foreign_pack):
    game.run("adopt", foreign_pack(SOUND))
    game.run("words", "set", "cats", 0)
    assert "repaired level 2: swapped CATS for" in game.build().stdout


def test_an_unreadable_level_needs_repair(game, foreign_pack):
    theirs = foreign_pack(SOUND)
    (theirs / "levels/1").write_text("{")
    database = game.db.read_bytes()
    assert "Nothing was adopted" in game.run("adopt", theirs, status=1).stderr
    assert (game.db.read_bytes(), game.released.exists()) == (database, False)
    assert "level 2: made anew" in game.run("adopt", theirs, "--repair").stdout
    game.build()
    assert game.check()["faults"] == []


def test_adopting_never_replaces_released_levels(game, foreign_pack):
    game.build()
    game.run("freeze")
    before = game.db.read_bytes(), game.released.read_bytes()
    assert "already holds released" in game.run("adopt", foreign_pack(SOUND), status=1).stderr
    assert (game.db.read_bytes(), game.released.read_bytes()) == before

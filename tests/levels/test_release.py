import pytest

from levelgen.model.level import dial_key


@pytest.fixture
def launched(game):
    """Forty released levels, from so few words that the gaps matter."""
    game.sql("UPDATE words_en SET score = 0 WHERE score > 0 AND word GLOB '*[^AEILNRST]*'")
    game.define(rules="dial_gap = 20")
    game.build()
    game.run("freeze")
    return game


def changed(before, after):
    return [number for number in before if before[number] != after[number]]


def holders(levels, *words):
    return [number for number, level in levels.items() if set(words) & set(level.board.words)]


def stay_in_their_cells(old, new):
    """Whether the words of both boards all moved by one step, if at all."""
    places = {p.word: p for p in new.board.placements}
    pairs = [(p, places[p.word]) for p in old.board.placements if p.word in places]
    return len({(a.x - b.x, a.y - b.y, a.direction == b.direction) for a, b in pairs}) == 1


@pytest.mark.parametrize("frozen", [37, 150, 200])
def test_build_freeze_build_changes_nothing(game, frozen):
    game.define(200)
    game.build()
    before = game.files()
    game.build("--levels", frozen)
    game.run("freeze")
    game.build()
    assert game.files() == before


def test_released_levels_outlast_seed_scores_definitions_and_solver(launched):
    before = launched.level_files()
    launched.sql("UPDATE words_en SET score = 5 - score WHERE score > 0")
    launched.define(10, "dial_length = 8\nwords = 12")
    launched.build("--seed", 9, "--engine", "cpsat")
    assert launched.level_files() == before


def test_new_levels_keep_the_rules_across_the_join(launched):
    before = launched.level_files()
    launched.define(160, "dial_gap = 50")
    launched.build("--seed", 2)
    assert changed(before, launched.level_files()) == []
    figures = launched.check()["figures"]["en"]
    assert (figures["levels"], figures["near_duplicates"]) == (160, 0)
    assert figures["min_word_gap"] >= 10
    dials = [sorted(level.dial) for level in launched.pack.levels.values()]
    assert not any(dials[at] in dials[max(at - 49, 0) : at] for at in range(40, 160))


@pytest.mark.parametrize("score", [-1, 0, None], ids=["banned", "bonus only", "removed"])
def test_only_the_levels_that_held_a_word_change_and_by_one_word(launched, score):
    before, old = launched.level_files(), launched.pack.levels
    words = [min(old[number].board.words, key=len) for number in range(1, 40, 2)]
    for word in words:
        if score is None:
            launched.sql("DELETE FROM words_en WHERE word = ?", word)
        else:
            launched.score(word, score)
    said = launched.build().stdout
    new = launched.pack.levels
    assert changed(before, launched.level_files()) == holders(old, *words)
    assert holders(new, *words) == []
    for number in holders(old, *words):
        assert f"repaired level {number}: " in said
        assert set(old[number].board.words) - set(words) <= set(new[number].board.words)
    assert sum(stay_in_their_cells(old[n], new[n]) for n in holders(old, *words)) >= 12
    assert launched.check()["figures"]["en"]["min_word_gap"] >= 10


def test_a_repair_ignores_the_seed_and_the_next_freeze_records_it(launched):
    old = launched.pack.levels
    for number in (5, 15, 25, 35):
        launched.score(old[number].dial, -1)
    launched.build("--seed", 5, "--effort", 2)
    repaired = launched.level_files()
    launched.build()
    assert launched.level_files() == repaired
    assert launched.check()["faults"] == []
    numbers = holders(old, *(old[number].dial for number in (5, 15, 25, 35)))
    assert f"repairs of levels {', '.join(map(str, numbers))}\n" in launched.run("freeze").stdout
    launched.score(old[5].dial, 1)
    assert "repaired" not in launched.build().stdout
    assert launched.level_files() == repaired


def test_a_banned_dial_word_gives_way_to_its_anagram_in_place(game):
    game.define(1, more='[[pin]]\nlevel = 1\nboard = "LEMON\\n..E..\\n..N.."')
    game.build()
    game.run("freeze")
    game.score("LEMON", -1)
    assert "swapped LEMON for MELON" in game.build().stdout
    assert game.pack.level(1).dial == "MELON"


def test_two_words_of_one_board_can_leave_at_once(game):
    game.define(1, more='[[pin]]\nlevel = 1\nboard = "..L..\\n..E..\\n..MEN\\n..O..\\n..N.."')
    game.build()
    game.run("freeze")
    game.score("LEMON", -1)
    game.score("MEN", 0)
    assert "swapped LEMON for MELON; swapped MEN for" in game.build().stdout


def test_reroll_moves_one_level_and_differs_each_time(launched):
    before, dials = launched.level_files(), [dial_key(launched.pack.level(20).dial)]
    changes = set()
    for _ in range(4):
        launched.run("reroll", 20)
        launched.build()
        dials.append(dial_key(launched.pack.level(20).dial))
        assert dials[-1] != dials[-2]
        changes.update(changed(before, launched.level_files()))
    assert len(set(dials)) > 2
    assert changes == {20}
    assert launched.check()["figures"]["en"]["min_word_gap"] >= 10
    assert "level 41 is not released" in launched.run("reroll", 41, status=1).stderr


def test_freeze_never_shrinks_and_never_takes_a_stale_or_edited_pack(launched):
    recorded = launched.released.read_bytes()
    launched.build("--levels", 5)
    launched.run("freeze")
    assert launched.released.read_bytes() == recorded
    launched.run("reroll", 3)
    assert "is out of date" in launched.run("freeze", status=1).stderr
    launched.build()
    (launched.folder / "levels/0").write_bytes(launched.level_files()[2])
    assert "has changed since it was built" in launched.run("freeze", status=1).stderr


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text.replace("format 1", "format 2"), "Upgrade levelgen"),
        (lambda text: "", "line 1: is damaged"),
        (lambda text: text[: text.index("level 30\t")], "cut short"),
        (lambda text: text.replace("level 7\t", "<<<<<<< HEAD\nlevel 7\t"), "line 14: is damaged"),
        (lambda text: text.replace("level 7\t", "level 8\t"), "level 7 should be here"),
        (lambda text: text.replace('"o":"', '"o":"1', 1), "line 2: is damaged: the stated size"),
        (lambda text: text.replace('"a":["', '"a":["1', 1), "level 1: has"),
    ],
)
def test_a_damaged_released_file_is_refused_and_left_alone(launched, damage, cause):
    text = damage(launched.released.read_text(encoding="utf-8"))
    launched.released.write_text(text, encoding="utf-8")
    assert cause in launched.build(status=1).stderr
    assert cause in launched.run("freeze", status=1).stderr
    assert launched.released.read_text(encoding="utf-8") == text


def test_a_released_file_of_format_1_opens_after_a_checkout_on_windows(game):
    [(team,)], [(eat,)] = (
        game.sql("SELECT id FROM words_en WHERE word = ?", w) for w in ("TEAM", "EAT")
    )
    level = f'{{"a":["{team},0,2"],"d":["{eat},1,2"],"o":"4,3,TEAM"}}'
    game.released.parent.mkdir()
    game.released.write_bytes(
        "\ufefflevelgen released, format 1, language en\r\n"
        f"level 1\tTEAM EAT\t{level}\r\n"
        "day 2027-01-01\tHEART\r\nend of 1 levels and 1 days\r\n".encode()
    )
    game.build()
    assert game.level_files()[1] == level.encode()


def test_init_keeps_what_is_there_and_the_installed_words_are_never_written(
    workspace, cli, foreign_pack
):
    (workspace / "definitions/tr.toml").write_text("mine")
    assert "kept" in cli("init", workspace).stdout
    assert (workspace / "definitions/tr.toml").read_text() == "mine"
    error = cli("adopt", foreign_pack([]), "--lang", "en", cwd=workspace.parent, status=1).stderr
    assert "levelgen init" in error

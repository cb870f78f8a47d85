"""Players' results follow their boards through moves and repairs, and merge in git."""

import json
from itertools import count

import pytest

from levelgen import LevelgenError, Project
from levelgen.export.pack_folder import PackFolder
from levelgen.model.level import Board, Placement, board_id, fingerprint
from levelgen.results.store import read_results, write_dismissal
from levelgen.review.report.content import players_content
from levelgen.review.report.subject import Subject
from tests.levels.test_edits import git, merged

LEVELS = range(1, 13)
names = count()


@pytest.fixture
def project(game):
    game.define(len(LEVELS))
    game.build()
    game.run("freeze")
    return Project(game.root)


def imported(project, text, **options):
    file = project.workspace.root.parent / f"{next(names)}.csv"
    file.write_text(text)
    return project.import_results("en", file, **options)


def table(starts, finishes, wall=None):
    """Level 5 has `wall` finishes."""
    rows = [f"{n},{starts},{wall if wall and n == 5 else finishes}" for n in LEVELS]
    return "\n".join(["level,starts,finishes", *rows])


def shown(project):
    workspace = project.workspace
    subject = Subject.load(workspace, "en", PackFolder(workspace.pack_folder("en")))
    return {number: (tally.starts, tally.finishes) for number, tally in subject.tallies.items()}


def release(game):
    game.build()
    game.run("freeze")


def test_a_board_has_the_id_that_the_games_give_it():
    board = Board.around([Placement("TEAM", 0, 0, "across"), Placement("EAT", 1, 0, "down")])
    assert board_id(board) == "18f3a1aa7a64"


def test_a_moved_level_keeps_its_quits_through_later_exports_of_all_time(game, project):
    imported(project, table(1000, 950, wall=500))
    game.run("move", 5, 9, "--swap")
    release(game)
    assert (shown(project)[5], shown(project)[9]) == ((1000, 950), (1000, 500))

    # Since then 200 more have started each level, and half of them quit the hard board at 9.
    later = table(1200, 1140, wall=690).replace("9,1200,1140", "9,1200,1050")
    for _ in range(2):
        imported(project, later)
        assert [shown(project)[n] for n in (4, 5, 9)] == [(1200, 1140), (1200, 1140), (1200, 600)]


def test_a_mended_level_is_not_blamed_for_its_old_board(game, project):
    imported(project, "level,starts,finishes,time\n5,1000,500,200\n6,500,490,60")
    level = project.load("en").level(5)
    game.score(min(level.board.words, key=len), -1)
    release(game)
    assert 5 not in shown(project)

    imported(project, "level,starts,finishes,time\n5,1500,1000,130\n6,1000,980,60")
    assert shown(project)[5] == (500, 500)
    board = board_id(project.load("en").level(5).board)
    tally = read_results(project.workspace, "en").variants[""][5, board]
    assert tally.seconds / tally.timed == 60


def test_events_count_for_the_board_that_they_name(game, project):
    old = board_id(project.load("en").level(5).board)
    game.run("reroll", 5, "--pick", 1)
    release(game)
    new = board_id(project.load("en").level(5).board)
    events = [{"event": "level_started", "level": 5, "board": b} for b in (old, old, new)]
    imported(project, "\n".join(map(json.dumps, events)))
    assert shown(project) == {5: (1, 0)}


def test_format_1_follows_its_boards_too(game, project):
    pack = project.load("en")
    stored = {
        "format": 1,
        "sources": ["0"],
        "levels": [["", n, 100, 10 * n, 0, 0, 0, 0] for n in (5, 9)],
        "boards": [[n, fingerprint(pack.level(n))] for n in (5, 9)],
        "dismissed": [],
        "refused": [],
    }
    (game.root / "results").mkdir()
    (game.root / "results/en.json").write_text(json.dumps(stored))
    game.run("move", 5, 9, "--swap")
    release(game)
    assert shown(project) == {5: (100, 90), 9: (100, 50)}
    imported(project, "level,starts,finishes\n5,110,59\n9,110,95")
    assert shown(project) == {5: (110, 99), 9: (110, 55)}


def test_a_variant_is_compared_on_its_own_boards_even_once_it_is_deleted(game, project):
    def compared():
        workspace = project.workspace
        subject = Subject.load(workspace, "en", PackFolder(workspace.pack_folder("en")))
        [variant] = players_content(subject)["variants"]
        return variant["names"], variant["shared"], [row[1] for row in variant["totals"]]

    (game.root / "packs").mkdir()
    (game.root / "packs/easier.toml").write_text(
        'format = 1\nlanguage = "en"\nkind = "variant"\nshare = 50\n'
        "[[tier]]\nlevels = [5, 6]\nwords = [4, 4]\n"
    )
    game.build()
    rows = [f"{n},100,{50 if n in (5, 6) else 99},\n{n},100,90,Easier" for n in LEVELS]
    imported(project, "\n".join(["level,starts,finishes,variant", *rows]))
    assert compared() == (["en", "easier"], 2, [0.5, 0.1])
    (game.root / "packs/easier.toml").unlink()
    assert compared() == (["en", "easier"], 2, [0.5, 0.1])


def test_replacing_much_by_little_must_be_forced(project):
    imported(project, table(1000, 950))
    imported(project, "word,attempts\nzzxq,50")
    for little in (table(30, 20), "level,starts,finishes\n1,90000,80000", "word,attempts\nqxzz,2"):
        with pytest.raises(LevelgenError, match=r"would replace .* --add .* --force"):
            imported(project, little)
    assert shown(project)[1] == (1000, 950)
    imported(project, table(30, 20), force=True)
    assert shown(project)[1] == (30, 20)


def test_the_results_of_two_branches_merge(game, project):
    def adds(starts, word):
        def run():
            imported(project, table(starts, starts), add=True)
            imported(project, table(1, 1), add=True)  # Both branches add this one.
            imported(project, f"word,attempts\nzzxq,{starts}", add=True)
            for dismissed in (word, "AUX"):
                write_dismissal(
                    project.workspace.results_folder("en"), dismissed, is_dismissed=True
                )

        return run

    git(game.root, "init", "-b", "main")
    imported(project, table(1000, 900))
    assert merged(game.root, adds(10, "QA"), adds(20, "QB"))
    results = read_results(project.workspace, "en")
    assert shown(project)[1] == (1031, 931)
    assert (results.refused, results.dismissed) == ({"ZZXQ": 30}, {"QA", "QB", "AUX"})

    # Each exports all time anew, which must not be counted twice.
    assert merged(game.root, *[lambda n=n: imported(project, table(n, 1900)) for n in (2001, 2000)])
    assert shown(project)[1] in [(2000, 1900), (2001, 1900)]

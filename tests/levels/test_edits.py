"""Level edits are all or nothing, merge in git, and never lose or repeat a level."""

import random
import shutil
import subprocess
from itertools import count

import pytest

from levelgen import LevelgenError, Project
from levelgen.model.level import fingerprint
from levelgen.model.validity import level_faults
from levelgen.project.draft import Draft
from levelgen.support.progress import SILENT
from tests.levels.test_interruptions import NOT_REACHED, fill_disk, interrupted, kill

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


def git(root, *arguments, check=True):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    command = ["git", *identity, *arguments]
    return subprocess.run(command, cwd=root, capture_output=True, check=check).returncode == 0


def commit(root):
    git(root, "add", "-A")
    git(root, "commit", "--allow-empty", "-m", "Change")


def merged(root, ours, theirs):
    """Runs each on a branch of its own, and says whether git merges the two."""
    commit(root)
    git(root, "checkout", "-B", "theirs")
    theirs()
    commit(root)
    git(root, "checkout", "main")
    ours()
    commit(root)
    return git(root, "merge", "theirs", check=False) or not git(root, "merge", "--abort")


def build(project, levels=None):
    return project.build("en", levels=levels, effort=0.2)


def boards(project):
    """The levels as the next build will have them."""
    with Draft(project.workspace, "en", SILENT).current() as draft:
        return [fingerprint(file.level) for file in draft.files]


@pytest.fixture
def project(game):
    """In git, with levels 1 to 20 frozen and 21 to 30 only built. A small list is quick to read."""
    game.sql("DELETE FROM words_en WHERE score >= 0 AND word GLOB '*[^AEILNORSTD]*'")
    game.define(30, "dial_gap = 20\nword_gap = 3")
    project = Project(game.root)
    project.words("en").ban("blarg")  # This writes the words' text files.
    build(project, 20)
    project.freeze("en")
    build(project)
    (game.root / ".gitignore").write_text("/output/\n*.db\n")
    git(game.root, "init", "-b", "main")
    return project


def test_only_a_freeze_writes_the_released_file(project, game):
    recorded = game.released.read_bytes()
    project.reroll("en", 4)
    project.move("en", 18, 23)
    assert list(project.reroll_range("en", 6, 9)) == [6, 7, 8, 9]
    build(project)
    assert game.released.read_bytes() == recorded


def test_a_rerolled_range_is_easier_and_keeps_the_gaps_inside_and_at_its_ends(game):
    game.build()
    game.run("freeze")
    before = Project(game.root).load("en")
    said = game.run("reroll", "11-30", "--easier").stdout
    game.build()
    after = Project(game.root).load("en")
    new = [n for n in before.levels if before.level(n) != after.level(n)]
    assert f"Levels 11-30: {len(new)} are new" in said
    assert len(new) >= 15
    assert all(11 <= n <= 30 and after.difficulty(n) <= 0.9 * before.difficulty(n) for n in new)
    figures = game.check()["figures"]["en"]
    assert ((figures["min_word_gap"] or 10) >= 10, figures["distinct_dials"]) == (True, 40)
    assert "neither a level nor a range" in game.run("reroll", "30-11", status=2).stderr


@pytest.mark.parametrize("mishap", [kill, fill_disk])
@pytest.mark.parametrize("command", ["swap", "freeze"])
def test_a_swap_and_its_freeze_are_all_or_nothing(project, game, tmp_path, mishap, command):
    def swap(project):
        project.move("en", 15, 25, swap=True)

    def state(root):
        return boards(Project(root)), (root / "released/en.txt").read_bytes()

    if command == "freeze":
        swap(project)
        build(project)
    run, root = swap if command == "swap" else lambda p: p.freeze("en"), tmp_path / "tried"
    run(Project(shutil.copytree(game.root, root)))
    before, after = state(game.root), state(root)
    assert before != after
    for step in count(0, 2):
        shutil.rmtree(root)
        status = interrupted(run, shutil.copytree(game.root, root), mishap, step)
        assert state(root) in (before, after), step
        if status == NOT_REACHED:
            break


@pytest.mark.parametrize(("source", "target", "swap"), [(15, 25, True), (18, 23, False)])
def test_revert_takes_back_the_whole_move_and_keeps_an_earlier_edit(project, source, target, swap):
    project.reroll("en", source)
    before = boards(project)
    project.move("en", source, target, swap=swap)
    build(project)
    with Draft(project.workspace, "en", SILENT).current() as draft:
        draft.put(draft.marks_after_revert(target))
        assert list(draft.edits.levels) == [source]
    build(project)
    assert boards(project) == before


@pytest.mark.parametrize(
    ("one", "other", "freezes"), [(4, 5, False), (20, 21, False), (4, 5, True)]
)
def test_two_branches_that_change_neighbours_merge(project, game, one, other, freezes):
    dials = {}

    def change(number, pick):
        dials[number] = project.reroll("en", number, pick=pick).dial
        if freezes:
            build(project, 20)
            project.freeze("en")
            build(project)

    assert merged(game.root, lambda: change(one, 1), lambda: change(other, 2))
    build(project)
    assert {number: game.pack.level(number).dial for number in dials} == dials


def test_an_edit_follows_its_board_through_another_branchs_frozen_move(project, game):
    before, made = boards(project), []

    def swap():
        project.move("en", 4, 15, swap=True)
        build(project, 20)
        project.freeze("en")

    def reroll():
        build(project)
        made.append(fingerprint(project.reroll("en", 4)))

    git(game.root, "config", "merge.renames", "false")
    build(project)
    project.freeze("en")
    assert merged(game.root, reroll, swap)
    build(project)
    assert (boards(project)[3], boards(project)[14]) == (before[14], made[0])


def test_the_same_board_from_two_branches_is_a_fault_everywhere(project, game):
    level = project.candidates("en", 4, 1)[0].level

    def place(number):
        with Draft(project.workspace, "en", SILENT).current() as draft:
            draft.put({number: draft.marks_with(number, level)})

    assert merged(game.root, lambda: place(4), lambda: place(15))
    build(project)
    said = "level 15: repeats level 4. Run `levelgen reroll --lang en 15`."
    assert said in game.check(status=1)["faults"][0]
    assert said in game.run("freeze", status=1).stderr
    assert "repeat" in [fault.kind for fault in project.gate(draft=True)]


def test_an_adopted_games_repeats_stay(game, foreign_pack):
    team = ("TEAM", 4, 3, [("TEAM", 0, 2)], [("EAT", 1, 2)])
    game.run("adopt", foreign_pack([team, team], filtered=["BLARG"]))
    game.build("--levels", 4)
    assert game.check()["figures"]["en"]["duplicates"] == 1
    game.run("freeze")


def test_a_planned_level_gives_way_to_an_edit_that_it_would_repeat(project, game):
    level = game.pack.level(25)
    with Draft(project.workspace, "en", SILENT).current() as draft:
        draft.put({3: draft.marks_with(3, level)})
    build(project)
    assert game.pack.level(3) == level != game.pack.level(25)
    assert game.check()["faults"] == []


@pytest.mark.parametrize("seed", range(2))
def test_whatever_passes_the_gate_is_valid_whole_and_free_of_repeats(project, game, seed):
    luck, banned, passed = random.Random(seed), set(), []

    def number():
        return luck.randint(1, len(game.pack.numbers))

    def edit(project=project):
        project.reroll("en", number(), easier=luck.random() < 0.5)

    def move(project=project):
        project.move("en", number(), number(), swap=luck.random() < 0.5)

    def ban():
        banned.add(word := luck.choice(game.pack.level(number()).board.words))
        project.words("en").ban(word)

    def freeze(project=project):
        project.freeze("en")

    def release():
        build(project)
        freeze()

    def short_build():
        build(project, luck.randint(10, 30))

    def killed():
        interrupted(luck.choice([edit, move, freeze]), game.root, kill, luck.randint(0, 12))

    def merge():
        ours, theirs = (luck.choice([edit, move]) for _ in range(2))
        merged(game.root, lambda: tried(ours), lambda: tried(theirs))

    def tried(step):
        try:
            step()
        except LevelgenError as error:
            return str(error)

    steps = [edit, move, ban, freeze, short_build, killed, merge, release, lambda: build(project)]
    for step in luck.choices(steps, k=22):
        tried(step)
        if project.gate("export", "en"):
            continue
        levels = game.pack.levels
        released = game.released.read_text("utf-8").count("\nlevel ")
        assert list(levels) == list(range(1, max(len(levels), released) + 1))
        assert not any(level_faults(level, banned) for level in levels.values())
        assert len({frozenset(level.board.words) for level in levels.values()}) == len(levels)
        assert [fingerprint(level) for level in levels.values()] == boards(project)[: len(levels)]
        passed.append(step)
    assert 0 < len(passed) < 22

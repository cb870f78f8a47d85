"""A command is killed, or its disk fills up, at each of its steps in turn."""

import errno
import os
import resource
import shutil
import signal
import sys
from itertools import count

import pytest

from levelgen import LevelgenError, Project
from levelgen.words.store.database import read_words
from tests.words.desk import Desk

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")

DONE, REFUSED, NOT_REACHED, CRASHED = range(4)
LEVELS = [("TEAM", 4, 3, [("TEAM", 0, 2)], [("EAT", 1, 2)])]
NEED_SPACE = ("open", "os.mkdir", "os.rename")


def at_step(step, root, mishap):
    """Makes the mishap at a change to the workspace's files, counted from 0, and all later ones."""
    steps = count()

    def hook(event, arguments):
        is_change = event in (*NEED_SPACE, "os.remove", "os.rmdir")
        is_reading = event == "open" and not arguments[2] & os.O_WRONLY
        if is_change and not is_reading and str(root) in str(arguments[0]) and next(steps) >= step:
            mishap(event)

    sys.addaudithook(hook)
    return lambda: next(steps) > step


def kill(step, root):
    return at_step(step, root, lambda _: os.kill(os.getpid(), signal.SIGKILL))


def fill_disk(step, root):
    def refuse(event):
        if event in NEED_SPACE:
            raise OSError(errno.ENOSPC, "No space left on device")

    return at_step(step, root, refuse)


def limit_file_size(step, _):
    """This reaches SQLite's own writes, which Python does not see."""
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (step * 16000, step * 16000))
    return lambda: step < 5


def interrupted(command, root, mishap, step):
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    status = CRASHED
    try:
        was_reached = mishap(step, root)
        command(Project(root))
        status = DONE if was_reached() else NOT_REACHED
    except LevelgenError as error:
        status = DONE if "is saved" in str(error) else REFUSED
    finally:
        os._exit(status)


def state(root):
    """What the next command finds."""
    words, released = read_words(root / "db/word_source.db", "en"), root / "released/en.txt"
    return words, released.exists() and released.read_bytes()


@pytest.mark.parametrize("mishap", [kill, fill_disk, limit_file_size])
@pytest.mark.parametrize(
    ("name", "has_text"), [("adopt", False), ("adopt", True), ("import", True)]
)
def test_all_or_nothing_at_every_step(tmp_path, cli, foreign_pack, name, has_text, mishap):
    theirs, start, root = foreign_pack(LEVELS), tmp_path / "start", tmp_path / "tried"
    start.mkdir()
    desk = Desk(start, cli)
    if has_text:
        desk.take("word,score,meaning\ntap,3,a valve\n")
    (tmp_path / "new.csv").write_text("word,score,meaning\ndog,2,a pet\npin,-1,\nnap,x,\n")

    def command(project):
        if name == "adopt":
            return project.adopt(theirs, "en")
        return project.words("en").import_file(tmp_path / "new.csv")

    command(Project(shutil.copytree(start, root)))
    before, after, found = state(start), state(root), []
    for step in count():
        shutil.rmtree(root)
        status = interrupted(command, shutil.copytree(start, root), mishap, step)
        found.append(state(root))
        allowed = {REFUSED: [before], -signal.SIGKILL: [before, after], CRASHED: []}
        assert found[-1] in allowed.get(status, [after]), (step, status)
        command(Project(root))
        assert state(root) == after
        assert [
            p for p in root.rglob(".*") if p.name not in (".gitignore", ".levelgen-released")
        ] == []
        if status == NOT_REACHED:
            break
    assert (found[0], found[-1]) == (before, after)


def test_adopting_again_mends_a_released_file_that_is_ahead_of_the_words(game, foreign_pack):
    theirs, database = foreign_pack(LEVELS), game.db.read_bytes()
    game.run("adopt", theirs)
    adopted = state(game.root)
    shutil.rmtree(game.db.with_name("word_source_edits"))
    game.db.write_bytes(database)
    game.run("adopt", theirs)
    assert state(game.root) == adopted

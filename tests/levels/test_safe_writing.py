import json
import os
import re
import subprocess
import sys

import pytest

from levelgen.support import owned_folder as swap
from levelgen.support.errors import LevelgenError
from levelgen.support.owned_folder import owned_folder

# Publishes 30 files of one letter. Lists its uses of the file system, and dies at the nth if asked.
WRITER = """
import os, sys
from pathlib import Path
from levelgen.support import owned_folder as swap
from levelgen.support.owned_folder import owned_folder

folder, letter, steps, rounds = Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]), int(sys.argv[4])
if sys.argv[5] == "two renames":
    swap._exchange = lambda *_: False

def die(event, arguments):
    global steps
    if event in ("os.mkdir", "os.link", "os.rename", "os.rmdir", "ctypes.dlopen") or (
        event == "open" and str(arguments[0]).endswith("levels/15")
    ):
        print(event, arguments[0])
        steps -= 1
        if steps == 0:
            os._exit(9)

sys.addaudithook(die)
for _ in range(rounds):
    with owned_folder(folder) as target:
        files = {f"levels/{n}": letter.encode() for n in range(30)}
        target.publish(files | {"same": b"as ever"}, {"letter": letter})
"""


def writer(folder, letter, die_at=0, rounds=1, way="exchange", hash_seed=0, listen=False):
    return subprocess.Popen(
        [sys.executable, "-c", WRITER, folder, letter, str(die_at), str(rounds), way],
        env={**os.environ, "PYTHONHASHSEED": str(hash_seed)},
        stdout=subprocess.PIPE if listen else subprocess.DEVNULL,
    )


def steps_of_a_write(folder, **options):
    process = writer(folder, "a", listen=True, **options)
    steps = process.communicate()[0].splitlines()
    assert process.returncode == 0
    return steps


def whole_letter(folder):
    letter = json.loads((folder / "manifest.json").read_text())["letter"]
    assert [path.read_text() for path in (folder / "levels").iterdir()] == [letter] * 30
    return letter


@pytest.mark.parametrize("way", ["exchange", "two renames"])
def test_a_kill_at_any_step_leaves_the_old_or_the_new_and_is_cleared_up(tmp_path, way):
    folder, outcomes = tmp_path / "en", []
    assert writer(folder, "z").wait() == 0
    (folder / "strings.properties").write_text("theirs")
    for step, _ in enumerate(steps_of_a_write(folder, way=way), 1):
        assert writer(folder, "b", step, way=way).wait() == 9
        if way == "exchange" and sys.platform == "linux":
            whole_letter(folder)
        with owned_folder(folder) as target:
            outcomes.append(whole_letter(folder))
            assert (folder / "same").read_bytes() == b"as ever"
            files = {f"levels/{n}": b"a" for n in range(30)}
            target.publish(files | {"same": b"as ever"}, {"letter": "a"})
        assert [path.name for path in tmp_path.iterdir()] == ["en"]
        assert (folder / "strings.properties").read_text() == "theirs"
    assert re.fullmatch("a+b+", "".join(outcomes))


def test_a_rebuild_mends_a_file_that_was_edited_though_the_manifest_has_not_changed(tmp_path):
    assert writer(tmp_path / "en", "a").wait() == 0
    (tmp_path / "en/levels/3").write_text("x")
    assert writer(tmp_path / "en", "a").wait() == 0
    assert whole_letter(tmp_path / "en") == "a"


def test_a_write_takes_the_same_steps_in_every_process(tmp_path):
    assert writer(tmp_path / "en", "a").wait() == 0
    first, *others = (steps_of_a_write(tmp_path / "en", hash_seed=seed) for seed in range(6))
    assert others == [first] * 5


def test_writers_at_once_never_mix(tmp_path):
    writers = [writer(tmp_path / "en", letter, rounds=15) for letter in "abc"]
    assert [process.wait() for process in writers] == [0, 0, 0]
    assert whole_letter(tmp_path / "en") in "abc"


@pytest.mark.parametrize("failure", [KeyboardInterrupt, OSError(28, "No space left on device")])
def test_a_failed_swap_leaves_the_old_pack(tmp_path, monkeypatch, failure):
    def fail(*_):
        raise failure

    writer(tmp_path / "en", "a").wait()
    monkeypatch.setattr(swap, "_exchange", fail)
    with pytest.raises((KeyboardInterrupt, LevelgenError)), owned_folder(tmp_path / "en") as target:
        target.publish({"levels/0": b"b"}, {})
    assert whole_letter(tmp_path / "en") == "a"
    assert [path.name for path in tmp_path.iterdir()] == ["en"]


def test_a_games_own_files_survive(game):
    game.build()
    (game.folder / "levels/notes.txt").write_text("mine")
    (game.folder / "empty").mkdir()
    (game.folder / "link").symlink_to("../elsewhere")
    game.build("--levels", 5)
    assert (game.folder / "levels/notes.txt").read_text() == "mine"
    assert (game.folder / "empty").is_dir()
    assert os.fspath((game.folder / "link").readlink()) == "../elsewhere"


def test_another_generators_pack_is_overwritten_only_by_force(game):
    (game.folder / "levels").mkdir(parents=True)
    for name in ("words.txt", "strings.properties", *(f"levels/{n}" for n in range(50))):
        (game.folder / name).write_text("theirs")
    before = game.files()
    assert "--force" in game.build(status=1).stderr
    assert game.files() == before
    game.build("--force")
    assert game.check()["figures"]["en"]["levels"] == 40
    assert game.files()["strings.properties"] == b"theirs"


def test_a_manifest_cannot_make_a_build_delete_outside_its_folder(game):
    game.build()
    manifest = json.loads(game.files()["manifest.json"])
    manifest["files"]["../../../levelgen.toml"] = "0"
    (game.folder / "manifest.json").write_text(json.dumps(manifest))
    game.build()
    assert (game.root / "levelgen.toml").exists()

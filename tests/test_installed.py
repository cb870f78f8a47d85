"""A designer's first weeks, with the built wheel, in an empty folder."""

import json
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from levelgen.export.pack_folder import PackFolder

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Runs the wheel's command. Its dependencies are borrowed from the running environment."""
    home = tmp_path_factory.mktemp("installed")
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", home, ROOT]
    subprocess.run(build, check=True, capture_output=True, cwd=home)
    venv.create(home / "venv", symlinks=True)
    python = home / "venv/bin/python"
    install = [
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        "install",
        "--no-deps",
        "--no-index",
    ]
    subprocess.run([*install, *home.glob("*.whl")], check=True, capture_output=True)
    [packages] = home.glob("venv/lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    def run(folder, *arguments):
        command = [home / "venv/bin/levelgen", *map(str, arguments)]
        result = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
        assert result.returncode == 0, result.stderr
        return result

    return run


def test_init_build_freeze_ban_build_diff_and_extend(installed, tmp_path):
    def run(*arguments):
        return installed(tmp_path, *arguments)

    def build(*options):
        return run("build", "--lang", "tr", "--only", "levels", "--effort", 0.1, *options)

    def levels(folder):
        pack = PackFolder(tmp_path / folder / "data/tr")
        return {number: pack.level_data(number) for number in pack.numbers}

    assert "Compiling the solver" in build("--levels", 3, "--out", "first").stderr
    run("init", ".")
    assert (tmp_path / "atlas_specs/art/board").is_dir()
    assert "Compiling" not in build("--levels", 1100).stderr
    run("freeze", "--lang", "tr")
    (tmp_path / "output").rename(tmp_path / "old")
    old = PackFolder(tmp_path / "old/data/tr")
    word = min(old.level(1050).board.words, key=len)
    held = [number for number, level in old.levels.items() if word in level.board.words]

    run("words", "ban", "--lang", "tr", word)
    build("--levels", 1100)
    changes = json.loads(run("diff", "old", "output", "--json").stdout)
    assert changes["saves_survive"]
    assert [c["level"] for c in changes["languages"]["tr"]["levels"]["changed"]] == held
    before, repaired = levels("old"), levels("output")
    assert [number for number in before if before[number] != repaired[number]] == held
    assert PackFolder(tmp_path / "output/data/tr").listed == [e for e in old.listed if e[1] != word]
    run("check", "output")

    build("--levels", 1600)
    assert repaired.items() < levels("output").items()
    assert json.loads(run("check", "output", "--json").stdout)["figures"]["tr"]["levels"] == 1600

"""Lints the workflows, and runs the shell steps of packs.yml in a real repository."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from levelgen.definitions.workspace import Workspace
from tests.review.samples import LEVELS, release, write_pack

ROOT = Path(__file__).parents[2]
WORKFLOWS = ROOT / ".github/workflows"
PACKS = yaml.safe_load((WORKFLOWS / "packs.yml").read_text())
STEPS = {s["name"]: s for job in PACKS["jobs"].values() for s in job["steps"] if "name" in s}
WITH_RELEASED = "Compare with the released levels"
WITH_BASE = "Compare with the base branch's released levels"


def need(program):
    if not shutil.which(program):
        pytest.fail(f"{program} is not on PATH.", pytrace=False)


def commit(folder, *paths):
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for command in (
        ["init"],
        ["add", "--all", *paths],
        ["commit", "--allow-empty", "--no-gpg-sign", "-m", "Change"],
    ):
        subprocess.run([*git, *command], cwd=folder, check=True, capture_output=True)


@pytest.fixture
def step(tmp_path):
    def run(name, cwd, status=0, **variables):
        output = tmp_path / "github_output"
        output.write_text("")
        environment = os.environ | PACKS["env"] | {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "CODE": "en",
            "GITHUB_EVENT_NAME": "pull_request",
            "GITHUB_OUTPUT": str(output),
            "RUNNER_TEMP": str(tmp_path),
            **variables,
        }  # fmt: skip
        command = ["bash", "-eo", "pipefail", "-c", STEPS[name]["run"]]
        result = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
        assert result.returncode == status, result.stdout + result.stderr
        return result.stdout + output.read_text()

    return run


def test_actionlint_finds_nothing():
    need("actionlint")
    files = sorted(WORKFLOWS.glob("*.yml"))
    result = subprocess.run(["actionlint", *files], cwd=ROOT, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, "")
    assert all(yaml.safe_load(f.read_text())["permissions"] == {"contents": "read"} for f in files)


def test_each_defined_or_released_language_gets_a_job(step, tmp_path):
    repository, definitions = tmp_path / "repository", PACKS["env"]["DEFINITIONS"]
    shutil.copytree(ROOT / definitions, repository / definitions)
    (repository / "released").mkdir()
    (repository / "released/de.txt").touch()
    commit(repository)
    (repository / "released/de.txt").unlink()
    commit(repository)

    def codes(**variables):
        return json.loads(step("List the languages", repository, **variables).split("=")[1])

    shipped = Workspace.find(ROOT).languages()
    assert codes(GITHUB_EVENT_NAME="push") == shipped
    assert codes() == sorted(["de", *shipped])
    step("List the languages", repository, 1, GITHUB_EVENT_NAME="push", DEFINITIONS="typo")


def test_a_pack_passes_before_and_after_its_release(step, game):
    shutil.rmtree(game / "output")
    commit(game, "definitions")
    commit(game, "released")
    assert "120 levels" in step("Build", game)
    assert "no faults" in step("Check", game)
    assert "no changes in 120 levels" in step(WITH_RELEASED, game)
    assert "Nothing of en is released" in step(WITH_BASE, game, MEANT="false")
    assert "Nothing of tr is released" in step(WITH_RELEASED, game, CODE="tr")
    step("Write the report", game)
    assert (game / PACKS["jobs"]["pack"]["steps"][-1]["with"]["path"]).is_file()


def test_changing_released_levels_needs_the_label_and_losing_them_never_passes(step, tmp_path):
    need("jq")
    levels = write_pack(tmp_path / "output/data/en") / "levels"
    release(tmp_path, LEVELS)
    commit(tmp_path, "released")
    commit(tmp_path, "released")
    step(WITH_BASE, tmp_path, MEANT="false")
    shutil.copy(levels / "0", levels / "1")
    assert "level 2:" in step(WITH_RELEASED, tmp_path, 1)
    assert "changes-released" in step(WITH_BASE, tmp_path, 1, MEANT="false")
    step(WITH_BASE, tmp_path, MEANT="true")
    (levels / "2").unlink()
    assert "1 level lost" in step(WITH_BASE, tmp_path, 1, MEANT="true")


def test_a_released_named_pack_is_compared_and_must_keep_its_file(step, tmp_path):
    write_pack(tmp_path / "output/data/en")
    levels = write_pack(tmp_path / "output/packs/spooky") / "levels"
    release(tmp_path, LEVELS)
    text = (tmp_path / "released/en.txt").read_text().replace("language en", "pack spooky")
    for name, content in (("released/packs/spooky.txt", text), ("packs/spooky.toml", "")):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(content)
    commit(tmp_path, "released")
    commit(tmp_path, "released")
    assert "spooky" in step(WITH_RELEASED, tmp_path)
    (tmp_path / "packs/spooky.toml").unlink()
    assert "has no file in packs/" in step(WITH_RELEASED, tmp_path, 1)
    shutil.copy(levels / "0", levels / "1")
    assert "changes-released" in step(WITH_BASE, tmp_path, 1, MEANT="false")

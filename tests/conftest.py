"""Packs and workspaces for all the tests. Each pack is built once, from the real database."""

import contextlib
import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from filelock import FileLock
from hypothesis import HealthCheck, settings

from levelgen.art import build_art
from levelgen.cli import main
from levelgen.definitions.workspace import Workspace

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def run(*arguments, cwd=None, status=0):
    """Runs the command line. It must end with `status` (None for any), and never in a traceback."""
    with contextlib.chdir(cwd or Path.cwd()):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert status in (None, result.exit_code), result.output
    return result


@pytest.fixture(scope="session")
def cli():
    return run


@pytest.fixture(scope="session")
def made_once(tmp_path_factory):
    """`made_once(name, make)` is a folder that `make` fills once for all the test processes.

    With KEEP_TEST_PACKS set to a folder, later runs use it again, however the code has changed.
    """
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    shared = Path(os.environ.get("KEEP_TEST_PACKS", shared)).resolve()
    shared.mkdir(exist_ok=True)

    def folder(name, make):
        path, done = shared / name, shared / f"{name}.done"
        with FileLock(shared / f"{name}.lock"):
            if not done.exists():
                shutil.rmtree(path, ignore_errors=True)
                path.mkdir()
                make(path)
                done.touch()
        return path

    return folder


@pytest.fixture(scope="session")
def small_pack(made_once):
    """The output root with the first 120 levels of every shipped language. Do not change it."""

    def make(folder):
        run("build", "--only", "levels", "--levels", 120, cwd=folder)

    return made_once("small_pack", make) / "output"


@pytest.fixture(scope="session")
def full_pack(made_once):
    """The output root with the whole default Turkish pack. Do not change it."""

    def make(folder):
        run("build", "--only", "levels", "--lang", "tr", cwd=folder)

    return made_once("full_pack", make) / "output"


@pytest.fixture(scope="session")
def shipped_art(made_once):
    """A workspace with no specs of its own, and the shipped art built. Do not change it."""
    return Workspace.find(made_once("shipped_art", lambda root: build_art(Workspace.find(root))))


@pytest.fixture
def workspace(tmp_path):
    """A fresh workspace, as `levelgen init` makes it, less the named packs."""
    run("init", tmp_path / "game")
    shutil.rmtree(tmp_path / "game/packs")
    return tmp_path / "game"

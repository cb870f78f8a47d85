"""The rules of Windows: open files, read-only files and line ends."""

import contextlib
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from levelgen.support import busy_files
from levelgen.support import owned_folder as swap
from levelgen.support.errors import LevelgenError
from levelgen.support.owned_folder import changed_files, owned_folder, read_manifest
from levelgen.support.text_files import write_whole

OLD = {"levels/0": b"old", "levels/1": b"gone", "same": b"as ever"}
NEW = {"levels/0": b"new", "more/0": b"added", "same": b"as ever"}


def denied(path):
    error = PermissionError(13, "Access is denied", os.fspath(path))
    error.winerror = 5
    return error


@pytest.fixture
def hold_open(monkeypatch):
    """`with hold_open(path)` opens a file. A stand-in brings Windows's rules to any system."""
    monkeypatch.setattr(busy_files, "PAUSES", (0.02,) * 10)
    held = []

    def under_windows_rules(function):
        def guarded(*paths, **options):
            for path in paths:
                if any(file.is_relative_to(path) for file in held):
                    raise denied(path)
            return function(*paths, **options)

        return guarded

    monkeypatch.setattr(swap, "_exchange", lambda *_: False)
    for module, name in ((os, "rename"), (os, "replace"), (os, "unlink"), (shutil, "rmtree")):
        monkeypatch.setattr(module, name, under_windows_rules(getattr(module, name)))

    @contextlib.contextmanager
    def hold(path):
        held.append(path.resolve())
        with path.open("rb"):
            yield
        held.pop()

    return hold


@pytest.fixture
def folder(tmp_path):
    publish(tmp_path / "en", OLD)
    (tmp_path / "en/theirs").write_bytes(b"theirs")
    return tmp_path / "en"


def publish(folder, files):
    with owned_folder(folder) as target:
        target.publish(files, {})


def assert_new(folder):
    files = {p.relative_to(folder).as_posix(): p for p in folder.rglob("*") if p.is_file()}
    assert set(json.loads(files.pop("manifest.json").read_bytes())["files"]) == set(NEW)
    assert {name: path.read_bytes() for name, path in files.items()} == NEW | {"theirs": b"theirs"}


def names_beside(folder):
    return [path.name for path in folder.parent.iterdir()]


@pytest.mark.parametrize("name", ["levels/0", "same", "theirs", "manifest.json"])
def test_a_build_goes_in_while_a_game_holds_a_file_open(folder, hold_open, name):
    with hold_open(folder / name):
        publish(folder, NEW)
        assert_new(folder)
    with owned_folder(folder):
        assert names_beside(folder) == ["en"]


def test_a_build_goes_in_while_a_scanner_holds_a_new_file_open(folder, hold_open, monkeypatch):
    swap_in = swap.swap_in
    with contextlib.ExitStack() as scanner:

        def scanned(stage, *others):
            scanner.enter_context(hold_open(stage / "more/0"))
            swap_in(stage, *others)

        monkeypatch.setattr(swap, "swap_in", scanned)
        publish(folder, NEW)
        assert_new(folder)
    with owned_folder(folder):
        assert names_beside(folder) == ["en"]


def test_a_build_that_cannot_go_in_is_kept_for_the_next_run(folder, hold_open):
    with hold_open(folder / "levels/1"), pytest.raises(LevelgenError, match="Close the program"):
        publish(folder, NEW)
    assert not list(changed_files(folder, read_manifest(folder), 100))
    with owned_folder(folder):
        assert_new(folder)
    assert names_beside(folder) == ["en"]


def test_a_file_is_replaced_once_a_scanner_lets_go(tmp_path, hold_open, monkeypatch):
    (tmp_path / "en.txt").write_bytes(b"old")
    with contextlib.ExitStack() as scanner:
        scanner.enter_context(hold_open(tmp_path / "en.txt"))
        monkeypatch.setattr(busy_files.time, "sleep", lambda _: scanner.close())
        write_whole(tmp_path / "en.txt", b"new")
    assert (tmp_path / "en.txt").read_bytes() == b"new"


def test_read_only_files_are_replaced_and_other_peoples_stay_so(folder):
    for name in ("levels/0", "theirs"):
        (folder / name).chmod(0o444)
    publish(folder, NEW)
    assert_new(folder)
    assert not (folder / "theirs").stat().st_mode & 0o200
    assert names_beside(folder) == ["en"]


def git(folder, *arguments):
    settings = ["user.name=test", "user.email=test@example.com", "core.autocrlf=true"]
    options = [part for setting in settings for part in ("-c", setting)]
    subprocess.run(["git", *options, *arguments], cwd=folder, check=True, capture_output=True)


@pytest.mark.parametrize("kind", ["new", "older", "with its output in a game"])
def test_committed_output_passes_the_check_after_a_checkout_on_windows(workspace, cli, kind):
    repository, out = workspace, "output"
    if kind != "new":
        (workspace / ".gitattributes").unlink()
    if kind == "with its output in a game":
        repository, out = workspace.with_name("unity"), "Assets"
        (repository / out).mkdir(parents=True)
        (repository / out / ".gitattributes").write_bytes(b"* text=auto")
    if kind != "new":
        git(repository, "init")
    options = ("--out", repository / out)
    cli("build", "--lang", "tr", "--only", "levels", "--levels", 2, *options, cwd=workspace)
    git(repository, "init")
    git(repository, "add", "--force", out, *repository.glob(".gitattributes"))
    git(repository, "commit", "--no-gpg-sign", "-m", "Build")
    git(repository.parent, "clone", repository, "clone")
    cli("check", repository.with_name("clone") / out, cwd=workspace)
    assert (workspace / ".gitattributes").exists() == (repository == workspace)


def test_the_scripts_keep_their_line_ends_in_a_checkout_on_windows(tmp_path):
    root, repository = Path(__file__).parents[1], tmp_path / "levelgen"
    shutil.copytree(root / "scripts", repository / "scripts")
    shutil.copy(root / ".gitattributes", repository)
    git(repository, "init")
    git(repository, "add", ".")
    git(repository, "commit", "--no-gpg-sign", "-m", "Start")
    git(tmp_path, "clone", repository, "clone")
    assert b"\r" not in (tmp_path / "clone/scripts/test").read_bytes()

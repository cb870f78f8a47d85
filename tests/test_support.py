"""The plumbing: the compiler's cache, locks and whole-file writes."""

import importlib
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import PureWindowsPath

from levelgen.support.locks import locked
from levelgen.support.package import PACKAGE
from levelgen.support.progress import SILENT
from levelgen.support.sqlite import connect, database_uri
from levelgen.support.text_files import write_whole
from levelgen.support.workers import workers

KERNEL = """\
from levelgen.relay import FACTOR
from levelgen.support.jit import compiled

@compiled
def scaled(number):
    return number * FACTOR
"""


def test_a_kernel_is_cached_until_something_that_it_imports_changes(tmp_path):
    package = tmp_path / "levelgen"
    shutil.copytree(PACKAGE / "support", package / "support")
    (package / "__init__.py").touch()
    (package / "kernel.py").write_text(KERNEL)
    (package / "relay.py").write_text("from levelgen.constants import FACTOR")

    def run(factor):
        (package / "constants.py").write_text(f"FACTOR = {factor}")
        script = "from levelgen.kernel import scaled as s; print(s(5), len(s.stats.cache_hits))"
        command = [sys.executable, "-B", "-c", script]
        return subprocess.check_output(command, cwd=tmp_path, text=True).strip()

    assert [run(2), run(2), run(3)] == ["10 0", "10 1", "15 0"]


def test_threads_can_write_one_file_at_once(tmp_path):
    contents = [bytes([n]) * 100_000 for n in range(40)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda data: write_whole(tmp_path / "file", data), contents))
    assert (tmp_path / "file").read_bytes() in contents
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


def test_a_lock_makes_another_thread_wait_and_leaves_no_file(tmp_path):
    order, waiting = [], threading.Event()

    class Listener:
        def waiting(self, _message):
            waiting.set()

    def second():
        with locked(tmp_path / "pack", Listener()):
            order.append("second")

    with locked(tmp_path / "pack"):
        thread = threading.Thread(target=second)
        thread.start()
        assert waiting.wait(60)
        order.append("first")
    thread.join()
    assert order == ["first", "second"]
    assert list(tmp_path.iterdir()) == []


def test_a_database_on_a_network_share_has_a_uri_with_no_host():
    share, drive = PureWindowsPath(r"\\studio\games\a b.db"), PureWindowsPath(r"C:\games\a.db")
    assert database_uri(share) == "file:////studio/games/a%20b.db"
    assert database_uri(drive) == "file:///C:/games/a.db"


def test_a_database_opens_whatever_its_folder_is_called(tmp_path):
    path = tmp_path / "50% #1 ü" / "words.db"
    path.parent.mkdir()
    path.touch()
    with connect(path, "rw") as database:
        database["words"].insert({"word": "CAT"})
    assert path.stat().st_size


def test_a_worker_gives_its_results_and_prints_nothing(tmp_path, monkeypatch, capfd):
    (tmp_path / "worker_task.py").write_text("def count(progress):\n    return [1, 2, 3]\n")
    monkeypatch.syspath_prepend(tmp_path)
    with workers({"count": importlib.import_module("worker_task").count}, 1, SILENT) as results:
        assert list(results("count")) == [1, 2, 3]
    assert capfd.readouterr() == ("", "")

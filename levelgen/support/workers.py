"""Runs long tasks in processes of their own, and passes their progress and results back.

A worker is a fresh Python that runs this module. `multiprocessing` would run the caller's main
script again in each worker, which a library may not ask of the programs that use it.
"""

import gc
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from typing import IO, Any, Generic, TypeVar

from levelgen.support.errors import LevelgenError
from levelgen.support.progress import Progress

Result = TypeVar("Result")
Task = Callable[[Progress], Iterable[Result]]
# A message is the name of one of Progress's methods, or one of these, and then its arguments.
_RESULT, _FAILED, _DONE = "result", "failed", "done"


@contextmanager
def workers(
    tasks: Mapping[str, Task[Result]], at_once: int, progress: Progress
) -> Iterator[Callable[[str], Iterator[Result]]]:
    """Starts the tasks in turn. The block gets a function that yields one task's results by name.

    A task's notes and errors are passed on as its results are taken, so they keep their order.
    Any task that is still running when the block ends is stopped.
    """
    started = {name: _Worker(task) for name, task in tasks.items()}
    with ThreadPoolExecutor(max(at_once, 1)) as pool:
        try:
            for worker in started.values():
                pool.submit(worker.run)
            yield lambda name: started[name].results(progress)
        finally:
            for worker in started.values():
                worker.stop()


class _Worker(Generic[Result]):
    def __init__(self, task: Task[Result]) -> None:
        self._task = pickle.dumps(task)
        self._messages: SimpleQueue[tuple[Any, ...]] = SimpleQueue()
        self._process: subprocess.Popen[bytes] | None = None
        self._lock, self._is_stopped = threading.Lock(), False

    def run(self) -> None:
        # The worker must import this very levelgen, however the caller came by it.
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
        # The package imports this module, so `python -m` would run it twice and warn.
        command = [sys.executable, "-P", "-c", f"from {__name__} import main; main()"]
        pipe = subprocess.PIPE
        try:
            with self._lock:
                if self._is_stopped:
                    return
                process = subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment)
                self._process = process
            with process:
                assert process.stdin
                assert process.stdout
                process.stdin.write(self._task)
                process.stdin.flush()
                with suppress(EOFError, pickle.UnpicklingError):
                    while True:
                        self._messages.put(pickle.load(process.stdout))
        finally:
            error = LevelgenError("A worker process stopped early. Run this again with --jobs 1.")
            self._messages.put((_FAILED, error))

    def results(self, progress: Progress) -> Iterator[Result]:
        while (message := self._messages.get())[0] != _DONE:
            kind, *values = message
            if kind == _RESULT:
                yield values[0]
            elif kind == _FAILED:
                raise values[0]
            else:
                getattr(progress, kind)(*values)

    def stop(self) -> None:
        with self._lock:
            self._is_stopped = True
            if self._process:
                self._process.kill()


class _Relay(Progress):
    """A worker's progress, which goes down the pipe to its parent."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self._pipe, self._lock = pipe, threading.Lock()

    def send(self, *message: object) -> None:
        with self._lock:
            self._pipe.write(pickle.dumps(message))
            self._pipe.flush()

    def note(self, message: str) -> None:
        self.send("note", message)

    def waiting(self, message: str) -> None:
        self.send("waiting", message)

    def start(self, label: str, total: int) -> None:
        self.send("start", label, total)

    def advance(self, steps: int = 1) -> None:
        self.send("advance", steps)

    def finish(self) -> None:
        self.send("finish")


def _end_with_parent() -> None:
    """The parent holds the other end of standard input, so that ends when the parent does."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _work() -> None:
    gc.set_threshold(200_000)  # A pack is a million small objects with no cycles.
    relay = _Relay(os.fdopen(os.dup(sys.stdout.fileno()), "wb"))
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # A stray print must not reach the pipe.
    task = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        for result in task(relay):
            relay.send(_RESULT, result)
    except (LevelgenError, OSError) as error:
        relay.send(_FAILED, error)
    else:
        relay.send(_DONE)


def main() -> None:
    with suppress(KeyboardInterrupt):
        _work()

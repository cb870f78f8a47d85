"""How long work tells its caller what it is doing. This base class tells nobody."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Progress:
    def note(self, message: str) -> None:
        """Something the user should read."""

    def waiting(self, message: str) -> None:
        """Says why the work is held up just now. Unlike a note, this is not about its result."""
        self.note(message)

    def start(self, label: str, total: int) -> None:
        """A stage of `total` steps begins."""

    def advance(self, steps: int = 1) -> None:
        """Steps of the current stage are done."""

    def finish(self) -> None:
        """The current stage is over."""

    @contextmanager
    def stage(self, label: str, total: int) -> Iterator[None]:
        """Starts a stage, and finishes it even if the block fails."""
        self.start(label, total)
        try:
            yield
        finally:
            self.finish()


class CallbackProgress(Progress):
    """Passes notes on as they are, and steps as the stage's label, the steps done and the total."""

    def __init__(
        self,
        on_progress: Callable[[str, int, int], object] | None,
        on_note: Callable[[str], object] | None,
    ) -> None:
        self._on_progress, self._on_note = on_progress, on_note
        self._label, self._done, self._total = "", 0, 0

    def note(self, message: str) -> None:
        if self._on_note:
            self._on_note(message)

    def start(self, label: str, total: int) -> None:
        self._label, self._done, self._total = label, 0, total
        self.advance(0)

    def advance(self, steps: int = 1) -> None:
        self._done += steps
        if self._on_progress:
            self._on_progress(self._label, self._done, self._total)


SILENT = Progress()

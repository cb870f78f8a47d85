"""How long work tells its caller what it is doing. This base class tells nobody."""

from collections.abc import Iterator
from contextlib import contextmanager


class Progress:
    def note(self, message: str) -> None:
        """Something the user should read."""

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


SILENT = Progress()

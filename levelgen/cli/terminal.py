"""What the commands draw in a terminal."""

import sys
from typing import Any

from levelgen.level import Board
from levelgen.progress import Progress


def board_text(board: Board) -> str:
    """Spaced out, so that the cells look square. A pin takes this drawing as it is."""
    return "\n".join(" ".join(row) for row in board.rows())


class TerminalProgress(Progress):
    """On standard error: bars on a terminal, and only the notes elsewhere."""

    def __init__(self) -> None:
        self._bar: Any = None

    def note(self, message: str) -> None:
        from tqdm import tqdm

        tqdm.write(message, file=sys.stderr)

    def start(self, label: str, total: int) -> None:
        from tqdm import tqdm

        self.finish()
        self._bar = tqdm(desc=label, total=total, disable=None, leave=False, unit="")

    def advance(self, steps: int = 1) -> None:
        if self._bar is not None:
            self._bar.update(steps)

    def finish(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None

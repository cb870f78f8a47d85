"""The fixtures, and ways to open them that rest on nothing internal."""

import subprocess
import sys
import tarfile
from contextlib import contextmanager
from pathlib import Path

FIXTURES = Path(__file__).parent
SECOND_FIXTURES = FIXTURES / "d012330"


def unpack_workspace(folder, fixtures=FIXTURES):
    with tarfile.open(fixtures / "workspace.tar.xz") as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)  # from Python 3.11.4
        archive.extractall(folder)
    return folder / "game"


@contextmanager
def served(workspace):
    """Runs `levelgen serve` in the workspace, and gives its address."""
    command = [sys.executable, "-m", "levelgen", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=workspace, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()

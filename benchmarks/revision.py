"""A designer's commands on a full English pack, in this checkout and in an earlier commit.

REVISION names the commit, and is the first release by default.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

ROOT = Path(__file__).parents[1]
FIRST_RELEASE = "31a6d5d"
BUILD = ("build", "--lang", "en", "--only", "levels", "--jobs", "2")
# Each is on some tens of boards, as a word that a studio bans would be.
BANS = ("RANGE", "TRAIN", "STONE")


class Side:
    def __init__(self, python: Path, workspace: Path) -> None:
        self.python, self.workspace = python, workspace
        self.seconds: dict[str, list[float]] = {}
        workspace.mkdir()

    def run(self, name: str, *arguments: str) -> None:
        command, start = [str(self.python), "-m", "levelgen", *arguments], time.perf_counter()
        subprocess.run(command, cwd=self.workspace, check=True, capture_output=True)
        self.seconds.setdefault(name, []).append(time.perf_counter() - start)


def installed(revision: str, folder: Path) -> Path:
    """The Python of an environment with that commit, whose dependencies differ from today's."""
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, folder], check=True)
    subprocess.run(["git", "checkout", "--quiet", revision], cwd=folder, check=True)
    subprocess.run([sys.executable, "-m", "venv", folder / ".venv"], check=True)
    python = folder / ".venv/bin/python"
    subprocess.run([python, "-m", "pip", "install", "--quiet", "--editable", folder], check=True)
    return python


def main() -> None:
    revision = os.environ.get("REVISION", FIRST_RELEASE)
    steps = [
        ("", "init", "."),
        ("", *BUILD, "--levels", "200"),  # compiles the solver
        ("a whole language", *BUILD),
        ("", "freeze", "--lang", "en"),
    ]
    for number, word in enumerate(BANS, 5000):
        steps += [
            ("words ban", "words", "ban", "--lang", "en", word),
            ("build after a ban", *BUILD),
            ("", "freeze", "--lang", "en"),
            ("reroll", "reroll", "--lang", "en", str(number)),
            ("report", "report", "--lang", "en"),
        ]
    with tempfile.TemporaryDirectory() as scratch:
        old = Side(installed(revision, Path(scratch, "source")), Path(scratch, "old"))
        new = Side(Path(sys.executable), Path(scratch, "new"))
        for step in steps:
            old.run(*step)
            new.run(*step)
    print(f"{'Seconds':20}{revision:>10}{'here':>10}{'ratio':>10}")
    for name in filter(None, old.seconds):
        before, now = median(old.seconds[name]), median(new.seconds[name])
        print(f"{name:20}{before:10.1f}{now:10.1f}{now / before:10.2f}")


if __name__ == "__main__":
    main()

"""A designer's commands on a full English pack, in this checkout and in an earlier commit.

REVISION names the commit, which is the last release by default. Both run on this Python's
libraries, step by step in turn, so that a machine whose speed drifts is fair to both.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

ROOT = Path(__file__).parents[1]
LAST_RELEASE = "d012330"
BUILD = ("build", "--lang", "en", "--jobs", "2")
# Each is on some tens of boards, as a word that a studio bans would be.
BANS = ("RANGE", "TRAIN", "STONE")
Step = tuple[str, ...]  # This is a row's name, or "" for none, and then a command's arguments.


class Side:
    def __init__(self, source: Path, folder: Path) -> None:
        self.workspace, self.seconds = folder / "workspace", dict[str, list[float]]()
        self.workspace.mkdir(parents=True)
        # Each side starts as it would after installing, with no solver compiled.
        own = {"PYTHONPATH": source, "NUMBA_CACHE_DIR": folder, "XDG_CACHE_HOME": folder}
        self.environment = os.environ | {name: str(path) for name, path in own.items()}
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)

    def run(self, name: str, *arguments: str) -> None:
        command, start = [sys.executable, "-m", "levelgen", *arguments], time.perf_counter()
        subprocess.run(
            command, cwd=self.workspace, env=self.environment, check=True, capture_output=True
        )
        self.seconds.setdefault(name, []).append(time.perf_counter() - start)


def checked_out(revision: str, folder: Path) -> Path:
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, folder], check=True)
    subprocess.run(["git", "checkout", "--quiet", revision], cwd=folder, check=True)
    return folder


def steps() -> list[Step]:
    freeze = [("", "freeze", "--pack", name) for name in ("en", "daily-en", "winter-en")]
    found: list[Step] = [
        ("", "init", "."),
        ("The first build after installing", *BUILD),
        ("A whole language", *BUILD, "--seed", "2"),
        ("Nothing changed, not frozen", *BUILD, "--seed", "2"),
        *freeze,
        ("", *BUILD),
    ]
    for number, word in enumerate(BANS, 5000):
        found += [
            ("Nothing changed, frozen", *BUILD),
            ("words ban", "words", "ban", "--lang", "en", word),
            ("The build after a ban", *BUILD),
            *freeze,
            ("reroll", "reroll", "--lang", "en", str(number)),
            ("The build after a level edit", *BUILD),
            ("check", "check", "output/data/en"),
            ("report", "report", "--lang", "en"),
        ]
    return found


def main() -> None:
    revision = os.environ.get("REVISION", LAST_RELEASE)
    with tempfile.TemporaryDirectory() as scratch:
        old = Side(checked_out(revision, Path(scratch, "source")), Path(scratch, "old"))
        new = Side(ROOT, Path(scratch, "new"))
        for step in steps():
            old.run(*step)
            new.run(*step)
    print(f"{'Seconds':36}{revision:>10}{'here':>10}{'ratio':>10}")
    for name in filter(None, old.seconds):
        before, now = median(old.seconds[name]), median(new.seconds[name])
        print(f"{name:36}{before:10.1f}{now:10.1f}{now / before:10.2f}")


if __name__ == "__main__":
    main()

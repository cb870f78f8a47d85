"""Whole builds of English: threads, ten times the levels, and ten times the words."""

import os
import random
import re
import shutil
import sqlite3
import string
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from levelgen.project.new_workspace import init_workspace

TIMES = 10


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def build(name: str, root: Path, *options: str) -> Cost:
    """Builds English, unless `options` name more languages. No earlier build is skipped."""
    shutil.rmtree(root / "output", ignore_errors=True)
    command = [sys.executable, "-m", "levelgen", "build", "--lang", "en", "--only", "levels"]
    start = time.perf_counter()
    process = subprocess.Popen([*command, *options], cwd=root, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{name}: the build failed")
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    cost = Cost(time.perf_counter() - start, peak_bytes / 2**20)
    print(f"{name:28}{cost.seconds:8.1f} s{cost.megabytes:8.0f} MB", flush=True)
    return cost


def by_jobs(root: Path) -> tuple[Cost, Cost]:
    return build("--jobs 1", root, "--jobs", "1"), build("--jobs 2", root, "--jobs", "2")


def lengthen(definitions: Path) -> None:
    """Only the number of levels and the cap on a word's uses change; the gaps stay."""
    text = definitions.read_text(encoding="utf-8")
    text = re.sub(r"last_level = 10034", f"last_level = {10034 * TIMES}", text)
    text += f"\n[defaults]\nmax_word_uses = {400 * TIMES}\n"
    definitions.write_text(text, encoding="utf-8")


def multiply_words(database: Path) -> None:
    """Adds copies of the list with vowels and consonants shuffled: as rich, and not words."""
    luck = random.Random(1)
    vowels = "AEIOU"
    consonants = "".join(letter for letter in string.ascii_uppercase if letter not in vowels)
    with closing(sqlite3.connect(database)) as connection, connection:
        rows = connection.execute("SELECT word, score, family FROM words_en").fetchall()
        known = {word for word, _, _ in rows}
        while len(known) < TIMES * len(rows):
            shuffled = [*luck.sample(vowels, 5), *luck.sample(consonants, 21)]
            cipher = str.maketrans(vowels + consonants, "".join(shuffled))
            copies = [(w.translate(cipher), s, f.translate(cipher)) for w, s, f in rows]
            fresh = [row for row in copies if row[0] not in known][: TIMES * len(rows) - len(known)]
            connection.executemany(
                "INSERT INTO words_en (word, score, family) VALUES (?,?,?)", fresh
            )
            known.update(word for word, _, _ in fresh)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        usual, long, large = (Path(scratch, name) for name in ("usual", "long", "large"))
        for root in (usual, long, large):
            init_workspace(root)
        lengthen(long / "definitions" / "en.toml")
        multiply_words(large / "db" / "word_source.db")

        build("warming the compiler's cache", usual, "--levels", "200")
        # A machine's speed drifts, so the usual builds run before and between the others.
        pairs = [by_jobs(usual)]
        words = build(f"{TIMES} times the words", large, "--jobs", "2")
        pairs.append(by_jobs(usual))
        levels = build(f"{TIMES} times the levels", long, "--jobs", "2")
        three = ("--lang", "tr", "--lang", "es", "--jobs")
        three_by_jobs = [build(f"three, --jobs {n}", usual, *three, n).seconds for n in "12"]
    one, two = (Cost(*map(mean, zip(*costs, strict=True))) for costs in zip(*pairs, strict=True))
    print(f"\nMeans: {one.seconds:.1f} s with --jobs 1, {two.seconds:.1f} s with --jobs 2.")
    print(f"--jobs 2 is {one.seconds / two.seconds:.2f} times as fast as --jobs 1.")
    print(f"For three languages it is {three_by_jobs[0] / three_by_jobs[1]:.2f} times as fast.")
    print(f"{TIMES} times the words take {words.seconds / two.seconds:.1f} times as long.")
    print(f"{TIMES} times the levels take {levels.seconds / two.seconds:.1f} times as long.")


if __name__ == "__main__":
    main()

"""What the shipped daily puzzles and events add to the default build of the levels."""

import tempfile
import time
from collections import Counter

from levelgen import Project


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        project = Project(folder)
        project.compile("en", levels=20)  # so that compiling the solver counts for neither
        clock: Counter[bool] = Counter()
        processor: Counter[bool] = Counter()
        before = time.perf_counter_ns(), time.process_time_ns()
        # With more jobs the languages are built side by side, in other processes.
        for name, _ in project.build_all(jobs=1):
            now, is_named = (
                (time.perf_counter_ns(), time.process_time_ns()),
                name in project.packs(),
            )
            clock[is_named] += now[0] - before[0]
            processor[is_named] += now[1] - before[1]
            before = now
    for label, spent in (("by the clock", clock), ("in processor time", processor)):
        print(
            f"Named packs add {spent[True] / spent[False]:.1%} {label} "
            f"({spent[True] / 1e9:.1f} s to {spent[False] / 1e9:.1f} s)."
        )


if __name__ == "__main__":
    main()

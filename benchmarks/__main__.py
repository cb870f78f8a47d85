"""Runs all the benchmarks, or some: python -m benchmarks [NAME]..."""

import subprocess
import sys

NAMES = (
    "solvers",
    "builds",
    "named_packs",
    "revision",
    "atlas",
    "scoreboard",
    "collector",
    "editor",
)

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(NAMES):
        sys.exit(f"No benchmark {', '.join(sorted(unknown))}. Choose from {', '.join(NAMES)}.")
    for name in sys.argv[1:] or NAMES:
        print(f"\n# {name}\n", flush=True)
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)

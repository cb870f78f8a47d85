"""How the economy treats players who need more hints than the model's, or fewer.

Run it in a workspace whose campaigns are built: python -m benchmarks.economy en tr es
"""

import sys

from levelgen.definitions.economy import economy_with
from levelgen.definitions.workspace import Workspace
from levelgen.export.pack_folder import PackFolder
from levelgen.model.economy import ledger
from levelgen.review.report.economy import chapters_of, demands_of
from levelgen.review.report.subject import Subject

NEEDS = (0.5, 1, 2, 3)  # times the model's hints


def main(languages: list[str]) -> None:
    workspace = Workspace.find()
    economy = economy_with(workspace.economy)
    print("| Campaign | Hints needed | Earned a level | Most coins | First runs out | Hints had |")
    for code in languages or workspace.languages():
        subject = Subject.load(workspace, code, PackFolder.built(workspace.pack_folder(code)))
        chapters = chapters_of(subject.pack.chapters, len(subject.levels))
        for need in NEEDS:
            hints = {number: need * play.hints for number, play in subject.plays.items()}
            entries = list(ledger(demands_of(subject, hints, chapters), economy))
            earned = sum(entry.earned.total() for entry in entries) / len(entries)
            most = max(entry.balance for entry in entries)
            first = next((f"{n:,}" for n, entry in enumerate(entries, 1) if entry.unmet), "Never")
            had = 1 - sum(e.unmet for e in entries) / max(sum(e.wanted for e in entries), 1)
            print(f"| {code} | {need} | {earned:.0f} | {most:,} | {first} | {had:.0%} |")


if __name__ == "__main__":
    main(sys.argv[1:])

"""How long a designer waits in the editor, on a full frozen pack.

python -m benchmarks.editor [WORKSPACE] uses that workspace's Turkish pack, or else builds one.
"""

import shutil
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from typing import Any

from starlette.testclient import TestClient

from levelgen import Project
from levelgen.editor.app import TOKEN_HEADER, make_editor

PACK = "tr"
LEVELS = range(50, 10_000, 199)  # through every beat, and every tier that is not proven smallest


def main(root: Path) -> None:
    project = Project.init(root)
    if sys.argv[1:]:
        shutil.copytree(
            Project(sys.argv[1]).workspace.pack_folder(PACK), root / "output/data" / PACK
        )
    else:
        project.build(PACK)
    project.freeze(PACK)
    client = TestClient(make_editor(project, "token"), "http://127.0.0.1:8100")
    times: dict[str, list[tuple[float, float]]] = defaultdict(list)
    refused: dict[str, int] = defaultdict(int)

    def ask(label: str, action: str, **values: object) -> Any:
        wall, cpu = time.perf_counter(), time.process_time()
        body = {"pack": PACK, **values}
        reply = client.post(f"/api/{action}", json=body, headers={TOKEN_HEADER: "token"}).json()
        times[label].append((time.perf_counter() - wall, time.process_time() - cpu))
        refused[label] += "error" in reply or len(reply.get("candidates", range(6))) < 6
        return reply

    ask("open the pack", "content")
    ask("open the first level", "level", number=LEVELS[0])
    ask("the first candidates", "candidates", number=LEVELS[0], aim="other", batch=1)
    for number in LEVELS:
        for aim in ("easier", "harder", "other"):
            ask(f"six candidates, {aim}", "candidates", number=number, aim=aim, batch=0)
        for label in ("new layout", "new layout, one word locked"):
            level = ask("open a level", "level", number=number)
            shown = {"number": number, "shown": level["fingerprint"]}
            if "locked" in label:
                ask("lock a word", "lock", **shown, word=level["dial"], on=True)
            ask(label, "lay_out", **shown)

    for number in LEVELS[-5:]:
        word = ask("open a level", "level", number=number)["placed"][-1][0]
        edits: dict[str, dict[str, object]] = {
            "add a bonus word": {"text": word[:3] + "JJ", "score": 0},
            "define a word": {"text": word, "meaning": "A new meaning"},
            "ban a board word": {"text": word, "score": -1},
        }
        for label, edit in edits.items():
            # The page reads the whole pack again unless the reply tells it how to follow.
            if "patch" not in ask(label, "edit_word", dry_run=False, **edit):
                ask("read the pack again", "content")
                edit_cost, reading = times[label].pop(), times["read the pack again"][-1]
                times[label].append((edit_cost[0] + reading[0], edit_cost[1] + reading[1]))

    opening = times["open the pack"][0][1]
    print("| Request | Median | Slowest | Median CPU | Slowest CPU | CPU / opening | Fell short |")
    print("|---|---|---|---|---|---|---|")
    for label, pairs in times.items():
        wall, cpu = zip(*pairs, strict=True)
        cells = [f"{1000 * value:,.0f} ms" for of in (wall, cpu) for value in (median(of), max(of))]
        short = f"{refused[label]} of {len(pairs)}"
        print(f"| {label} | {' | '.join(cells)} | {median(cpu) / opening:.3f} | {short} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))

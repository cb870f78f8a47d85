"""Follows docs/guide/tutorial.md as a reader would, block by block."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

TUTORIAL = Path(__file__).parents[1] / "docs/guide/tutorial.md"
# A block of commands, TOML or theme words, or the sentence that takes the last TOML away again.
STEP = re.compile(r"```(sh|toml|text)\n(.*?)```|(Delete the\s+pin)", re.S)


class Reader:
    def __init__(self, folder):
        self.folder, self.printed = folder, {}
        self.environment = os.environ | {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            **{f"GIT_{who}_NAME": "Reader" for who in ("AUTHOR", "COMMITTER")},
            **{f"GIT_{who}_EMAIL": "reader@example.com" for who in ("AUTHOR", "COMMITTER")},
        }

    def type(self, line):
        place = {"cwd": self.folder, "env": self.environment, "encoding": "utf-8"}
        if line.startswith("cd "):
            self.folder /= line[3:]
        elif line.startswith("levelgen play"):
            command = f"exec {line} --no-browser --port 0"
            with subprocess.Popen(command, shell=True, stdout=subprocess.PIPE, **place) as server:
                try:
                    with urlopen(server.stdout.readline().split("?")[0].strip() + "site.json") as r:
                        self.printed[line] = r.read().decode()
                finally:
                    server.terminate()
        else:
            done = subprocess.run(line, shell=True, capture_output=True, **place)
            assert done.returncode == 0, f"{line}\n{done.stdout}{done.stderr}"
            self.printed[line] = done.stdout + done.stderr


def test_the_tutorial_ends_in_an_updated_game(tmp_path, shipped_art):
    reader, pin = Reader(tmp_path), ""
    for kind, block, deletes_pin in STEP.findall(TUTORIAL.read_text(encoding="utf-8")):
        definitions = reader.folder / "definitions/en.toml"
        if kind == "toml":
            pin = block
            definitions.write_text(definitions.read_text("utf-8") + pin, "utf-8")
        elif kind == "text":
            (reader.folder / "spooky.txt").write_text(block, "utf-8")
        elif deletes_pin:
            definitions.write_text(definitions.read_text("utf-8").removesuffix(pin), "utf-8")
        for line in block.splitlines() if kind == "sh" else ():
            reader.type(line)
            if line == "git init":  # spares the build from packing the same art again
                shutil.copytree(shipped_art.out, reader.folder / "output", dirs_exist_ok=True)

    printed = reader.printed
    assert '"English"' in printed["levelgen play"]
    assert "dial GARDEN" in printed["levelgen show --lang en 60"]
    assert "still pins GARDEN" in printed["levelgen words ban --lang en garden"]
    assert "repaired level 60" in printed["levelgen build --lang en --levels 150"]
    assert "50 added" in printed["levelgen diff released output"]
    assert "GARDEN" in (reader.folder / "public/data/en/vulgar.txt").read_text("utf-8").split(",")
    assert (reader.folder / "public/data/en/levels/149").is_file()
    offered = {
        pack["name"]: pack for pack in json.loads(printed["levelgen play --pack spooky"])["packs"]
    }
    assert offered.keys() == {"daily-en", "winter-en", "spooky"}
    event = json.loads((reader.folder / "output/packs/spooky/manifest.json").read_text("utf-8"))
    assert len(event["theme"]) >= 16

"""A workspace with a short English campaign, for named packs to stand on."""

import json
import re
import shutil

import pytest

from levelgen.export.pack_folder import PackFolder
from levelgen.publish.site import load_site
from tests.levels.conftest import Game, short_words  # noqa: F401

TWENTY = re.findall(
    r"\w+",
    "ghost witch spider pumpkin candy monster vampire costume lantern broom haunted shadow "
    "scream goblin mask bat moon cat night poltergeist",
)


class Studio(Game):
    def levelgen(self, *arguments, status=0):
        return self._cli(*arguments, cwd=self.root, status=status)

    def new(self, name, kind, *arguments, status=0):
        return self.run("pack", "new", name, "--kind", kind, *arguments, status=status)

    def make(self, *arguments, status=0):
        return self.levelgen(
            "build", "--only", "levels", "--effort", 0.2, *arguments, status=status
        )

    def edit(self, name, old, new):
        path = self.root / f"packs/{name}.toml"
        assert old in path.read_text("utf-8")
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")

    def named(self, name):
        return PackFolder(self.root / "output/packs" / name)

    def bytes_of(self, name):
        pack = self.named(name)
        return {number: pack.level_data(number) for number in pack.numbers}

    def site_packs(self):
        return json.loads(load_site(self.root / "output").read("site.json"))["packs"]


@pytest.fixture
def studio(tmp_path, short_words, cli):  # noqa: F811
    studio = Studio(tmp_path / "game", cli)
    for folder in ("db", "definitions"):
        (studio.root / folder).mkdir(parents=True)
    (studio.root / "levelgen.toml").touch()
    (studio.root / "spooky.txt").write_text("\n".join(TWENTY))
    shutil.copy(short_words, studio.db)
    studio.define()
    return studio

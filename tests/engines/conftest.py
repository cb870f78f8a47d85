import json
import shutil

import pytest

from levelgen.export import pack_json


@pytest.fixture(scope="session")
def exports(made_once, cli):
    """A Turkish campaign, event and daily pack, each as a folder and as one file.

    The first 12 of the campaign's 30 levels are released, and a folder has 8 levels in a file.
    """

    def make(folder):
        cli("init", folder / "game", "--lang", "tr")

        def run(*arguments):
            cli(*arguments, cwd=folder / "game")

        quickly = ("build", "--only", "levels", "--effort", 0.2, "--levels")
        run(*quickly, 12, "--pack", "tr")
        run("freeze")
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(pack_json, "LEVELS_IN_A_FILE", 8)
            for name, levels in (("tr", 30), ("winter-tr", 4), ("daily-tr", 40)):
                run(*quickly, levels, "--pack", name)
                run("export", "--pack", name, f"{folder / name}/")
                run("export", "--pack", name, folder / f"{name}.json")
        run("export", "--lang", "tr", folder / "tr.csv")

    return made_once("exports", make)


@pytest.fixture(scope="session")
def exported(exports):
    """`exported(name)` is the content of one of the exports' files."""
    return lambda name: json.loads((exports / name).read_bytes())


@pytest.fixture(scope="session")
def need():
    def find(program):
        if not shutil.which(program):
            pytest.fail(f"{program} is not on PATH.", pytrace=False)

    return find

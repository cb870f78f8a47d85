"""The first release's commands, options and library names: more may come, and none may go."""

import json
from pathlib import Path

import pytest

import levelgen
from tests.promises import surface
from tests.promises.stored import FIXTURES

RELEASED = json.loads((FIXTURES / "surface.json").read_bytes())


def assert_still_takes(old, new, name):
    assert (new["values"], new["repeats"]) == (old["values"], old["repeats"]), name
    assert old["required"] or not new["required"], name
    assert not new["choices"] or set(new["choices"]) >= set(old["choices"]), name


@pytest.mark.parametrize("command", RELEASED["commands"])
def test_a_command_takes_what_it_took(command):
    old, new = RELEASED["commands"][command], surface.commands()[command]
    for flag, option in old["options"].items():
        assert_still_takes(option, new["options"][flag], flag)
    count = len(old["arguments"])
    for before, now in zip(old["arguments"], new["arguments"][:count], strict=True):
        assert_still_takes(before, now, "an argument")
    added = [option for flag, option in new["options"].items() if flag not in old["options"]]
    assert not any(usage["required"] for usage in added + new["arguments"][count:])


@pytest.mark.parametrize("name", RELEASED["library"])
def test_a_library_name_is_called_as_it_was(name):
    old, new = RELEASED["library"][name], surface.library()[name]
    if old is None:
        assert new is None
        return
    positional = [parameter for parameter in old if parameter["positional"]]
    assert [(p["name"], p["positional"]) for p in new[: len(positional)]] == [
        (p["name"], True) for p in positional
    ]
    old_defaults, new_defaults = ({p["name"]: p["default"] for p in ps} for ps in (old, new))
    for parameter, default in old_defaults.items():
        assert default in (None, new_defaults[parameter]), parameter
    assert all(new_defaults[added] for added in new_defaults.keys() - old_defaults.keys())


def test_the_library_returns_the_types_that_it_did(tmp_path):
    built = levelgen.build_pack("en", workspace=tmp_path, levels=3, art=False)
    assert isinstance(built, levelgen.BuildResult)
    assert isinstance(built.folder, Path)
    assert (built.figures["levels"], built.repairs) == (3, [])
    assert isinstance(levelgen.read_level(str(built.folder), 3), levelgen.Level)
    with pytest.raises(levelgen.LevelgenError):
        levelgen.read_level(built.folder, 4)

    (built.folder / "levels/1").write_text("{}")
    checked = levelgen.check_pack(built.folder)
    assert isinstance(checked, levelgen.CheckResult)
    assert {type(fault) for fault in checked.faults} == {str}

    board = levelgen.lay_out(["team", "eat"])
    assert isinstance(board, levelgen.Board)
    assert {word for word, _x, _y, _direction in board.placements} == {"TEAM", "EAT"}
    levelgen.draw_level(levelgen.Level("TEAM", board), tmp_path / "level.png")
    assert (tmp_path / "level.png").read_bytes().startswith(b"\x89PNG")

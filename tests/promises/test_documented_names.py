"""Every name, parameter and option that the docs show is there to be used."""

import inspect
import re
from pathlib import Path

import pytest

import levelgen
from levelgen.cli import main
from levelgen.project.words import Words

DOCS = Path(__file__).parents[2] / "docs"


def first_cells(page, heading):
    """The code in the first column of the tables under this heading."""
    text = next(DOCS.rglob(page)).read_text(encoding="utf-8")
    section = text.partition(f"## {heading}\n")[2].partition("\n## ")[0] if heading else text
    cells = re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)
    found = [code for cell in cells for code in re.findall(r"`([^`]+)`", cell)]
    assert found, f"{page} has no table under {heading}"
    return found


@pytest.mark.parametrize(
    ("heading", "owner"), [("Project", levelgen.Project), ("Words", Words), ("Functions", levelgen)]
)
def test_the_library_takes_what_the_docs_show(heading, owner):
    for call in first_cells("library.md", heading):
        name, arguments = re.fullmatch(r"(?:Project\.)?(\w+)\((.*)\)", call).groups()
        parameters = inspect.signature(getattr(owner, name)).parameters
        assert set(re.findall(r"(\w+)=", arguments)) <= set(parameters), call


def test_the_commands_take_what_the_docs_show():
    lines = [line for line in first_cells("commands.md", "") if line.split()[0] in main.commands]
    assert len(lines) > 20
    for line in lines:
        command = main
        for word in line.split():
            command = getattr(command, "commands", {}).get(word, command)
        options = {flag for parameter in command.params for flag in parameter.opts}
        assert set(re.findall(r"--[a-z-]+", line)) <= options, line


def test_the_functions_need_no_project(tmp_path):
    board = levelgen.lay_out(["team", "eat"])
    assert {word for word, _x, _y, _direction in board.placements} == {"TEAM", "EAT"}
    levelgen.draw_level(levelgen.Level("TEAM", board), tmp_path / "level.png")
    assert (tmp_path / "level.png").read_bytes().startswith(b"\x89PNG")

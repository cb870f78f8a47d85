"""What holds for every command, and for the docs."""

import re
import subprocess
import sys
from pathlib import Path

import click
import pytest

import levelgen
from levelgen.cli import main
from levelgen.definitions import Tier

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]


def commands(group, path=()):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from commands(command, (*path, name))
        else:
            yield " ".join((*path, name))


def page(name):
    return (ROOT / "docs/reference" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("command", list(commands(main)))
def test_a_command_has_an_example_and_is_in_the_docs(cli, command):
    assert f"levelgen {command}" in cli(*command.split(), "--help").stdout.partition("Example")[2]
    assert f"`{command}" in page("commands.md")


def test_help_loads_no_heavy_library():
    heavy = "{'numba', 'ortools', 'numpy', 'PIL', 'starlette', 'jsonschema'}"
    script = f"import sys, levelgen.cli; print(sorted({heavy} & sys.modules.keys()))"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).strip() == b"[]"


def test_the_docs_name_every_public_name_and_tier_key():
    assert [name for name in levelgen.__all__ if f"`{name}" not in page("library.md")] == []
    assert [key for key in Tier.__annotations__ if f"`{key}`" not in page("definitions.md")] == []


def anchors(path):
    """The names that GitHub gives to a page's headings."""
    headings = re.findall(r"^#+ (.+)", path.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_links_in_the_docs_lead_somewhere():
    links = [
        (path.name, path.parent / file if file else path, anchor)
        for path in PAGES
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", path.read_text("utf-8"))
    ]
    assert len(links) > len(PAGES)
    assert [(source, target) for source, target, _ in links if not target.exists()] == []
    assert [link for link in links if link[2] and link[2] not in anchors(link[1])] == []


def test_the_pages_that_code_and_templates_name_exist():
    patterns = (
        "levelgen/**/*.py",
        "levelgen/**/*.toml",
        "packs/*",
        "runtime/**/*.js",
        ".github/*/*",
    )
    sources = [path.read_text("utf-8") for pattern in patterns for path in ROOT.glob(pattern)]
    named = set(re.findall(r"docs/[a-z/-]+\.md", "\n".join(sources)))
    assert len(named) > 10
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_the_architecture_page_names_every_folder_and_only_paths_that_exist():
    text = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    paths = set(re.findall(r"`([\w<>./-]+(?:/|\.(?:py|js|json|toml)))`", text))
    patterns = [re.sub(r"<\w+>", "*", path) for path in paths]
    roots = (ROOT, ROOT / "levelgen")
    assert [path for path in patterns if not any(any(root.glob(path)) for root in roots)] == []
    assert {f"{path.parent.name}/" for path in ROOT.glob("levelgen/*/__init__.py")} <= paths

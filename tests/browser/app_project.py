"""A studio's app with every service on: written, installed and synced for real, once."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import levelgen

LEAST_NODE = 22
PLAIN = '[game]\nname = "My Words"\nid = "com.example.words"\n'
EVERYTHING = f"""{PLAIN}
[app]
rating = true
content_url = "https://words.test/game"
[app.adverts]
[app.gifts]
max_coins = 500
[[app.product]]
id = "coins_240"
coins = 240
[[app.product]]
id = "starter"
coins = 100
hints = {{ rocket = 3 }}
[[app.product]]
id = "no_ads"
coins = 50
removes_ads = true
"""


def node_path():
    """A PATH whose Node runs Capacitor. scripts/test puts one in the virtual environment."""
    path = f"{Path(sys.prefix, 'node/bin')}{os.pathsep}{os.environ['PATH']}"
    node = shutil.which("node", path=path)
    version = node and subprocess.check_output([node, "--version"], text=True)
    if not version or int(version[1:].split(".")[0]) < LEAST_NODE:
        pytest.fail(f"Capacitor needs Node {LEAST_NODE}.", pytrace=False)
    return path


def shell(command, folder, status=0):
    result = subprocess.run(
        command,
        shell=True,
        cwd=folder,
        env=os.environ | {"PATH": node_path(), "CI": "true"},
        capture_output=True,
        text=True,
        timeout=600,
    )
    output = result.stdout + result.stderr
    assert result.returncode == status, output
    return output


def write_app(root, output, settings, **options):
    root.mkdir(exist_ok=True)
    (root / "levelgen.toml").write_text(settings, encoding="utf-8")
    return levelgen.Project(root, out=output).app(root / "mobile", **options)


def android_app(made_once, output):
    def make(root):
        app = write_app(root, output, EVERYTHING).folder
        (app / "google-services.json").write_text("{}")
        shell("npm install --no-package-lock --no-audit --no-fund && npx cap add android", app)

    return made_once("android_app", make) / "mobile"

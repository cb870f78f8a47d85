"""A workspace with art of its own, driven through the command line."""

import contextlib
import json

import numpy as np
from click.testing import CliRunner
from PIL import Image

from levelgen.cli import main
from tests.art.libgdx import load_atlas, load_font

RED, GREEN, BLUE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)
BLACK, CLEAR = (0, 0, 0, 255), (0, 0, 0, 0)


def solid(width, height, colour=RED):
    return np.full((height, width, 4), colour, np.uint8)


def noise(width, height, seed=0):
    return np.random.default_rng(seed).integers(1, 256, (height, width, 4), np.uint8)


def visible(pixels):
    return pixels * (pixels[..., 3:] > 0)


def svg(body="", attributes='width="40" height="20"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {attributes}>{body}</svg>'


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_toml(inner)}" for key, inner in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)


class Studio:
    def __init__(self, root):
        self.root = root
        self.specs = root / "atlas_specs"
        self.out = root / "output"
        self.textures = self.out / "textures"
        self.fonts = self.out / "fonts"
        self.specs.mkdir(parents=True)

    def sprite(self, name, content, folder="sprites", **options):
        path = self.root / folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str | bytes):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        else:
            image = content if isinstance(content, Image.Image) else Image.fromarray(content)
            image.save(path, **options)
        return path

    def spec(self, stem, table, settings):
        lines = [f"{key} = {_toml(value)}" for key, value in settings.items() if value is not None]
        path = self.specs / f"{stem}.toml"
        path.write_text("\n".join(["format = 1", f"[{table}]", *lines, ""]), encoding="utf-8")
        return path

    def atlas_spec(self, stem="ui", **settings):
        return self.spec(
            stem, "atlas", {"sources": ["../sprites"], "scales": {"hdr": 1}} | settings
        )

    def font_spec(self, stem="text", **settings):
        defaults = {"size": 40, "include": [], "characters": "AVHgo", "scales": {"hdr": 1}}
        return self.spec(stem, "font", defaults | settings)

    def run(self, *arguments, status=0):
        with contextlib.chdir(self.root):
            result = CliRunner().invoke(
                main, ["atlas", *map(str, arguments)], catch_exceptions=False
            )
        assert result.exit_code == status, result.output
        return result.output.replace("\\", "/")

    def refusal(self, *arguments):
        return self.run(*arguments, status=1)

    def regions(self, stem="ui_hdr"):
        return load_atlas(self.textures / f"{stem}.atlas")

    def pack(self, **settings):
        self.atlas_spec(**settings)
        self.run()
        return self.regions()

    def font(self, **settings):
        self.font_spec(**settings)
        self.run()
        return load_font(self.fonts / "text_hdr.fnt")

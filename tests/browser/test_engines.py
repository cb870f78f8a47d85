"""Phaser and PixiJS load our atlases and fonts, and must draw what went into them."""

import base64
import io
import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from tests.art.libgdx import draw_text, load_font
from tests.art.studio import BLACK, Studio, noise

ROOT = Path(__file__).parents[2]
WIDTH, ROW, MARGIN = 320, 160, 16
STRETCHED = (70, 50)
TEXT = "AVA Hgoİş"


def doubled(pixels):
    return pixels.repeat(2, axis=0).repeat(2, axis=1)


def panel(width, height):
    """A nine-patch's look at any size. Each of its nine parts has a colour of its own."""
    colours = noise(3, 3, seed=9)
    colours[..., 3] = 255
    return colours.repeat([4, height - 14, 10], axis=0).repeat([6, width - 14, 8], axis=1)


# The bars fit a page of 64 only beside each other, so some are turned and some spill over.
SPRITES = {
    **{f"bar_{n:02}": noise(60 - 20 * (n % 2), 18 + 26 * (n % 2), seed=n) for n in range(6)},
    "tall": np.pad(noise(10, 58, seed=7), [(1, 7), (3, 9), (0, 0)]),
    "wide": np.pad(noise(58, 10, seed=7), [(5, 2), (4, 11), (0, 0)]),
    "shop/gem": np.pad(noise(9, 5, seed=8), [(2, 6), (7, 1), (0, 0)]),
}


@pytest.fixture(scope="module")
def art(tmp_path_factory):
    studio = Studio(tmp_path_factory.mktemp("engines"))
    for name, pixels in SPRITES.items():
        studio.sprite(f"{name}.png", pixels)
    guided = np.pad(panel(20, 20), [(1, 1), (1, 1), (0, 0)])
    guided[0, 7:13] = guided[5:11, 0] = BLACK
    studio.sprite("panel.9.png", guided)
    settings = {"trim": True, "filter": "nearest", "format": "json", "max_page": 64}
    twice = {"max_page": 128, "scales": {"x": 2}, "format": ["libgdx", "json"]}
    studio.atlas_spec("ui", **settings)
    studio.atlas_spec("large", **(settings | twice))
    studio.atlas_spec("turned", rotate=True, **settings)
    studio.atlas_spec("turned_large", rotate=True, **(settings | twice))
    studio.font_spec(format=["libgdx", "xml"], characters=TEXT, outline={"width": 2})
    studio.run()
    (studio.out / "index.html").write_text("<!doctype html><link rel=icon href=data:,>")
    return studio


@pytest.fixture
def draw(engine, art, serve, new_page):
    """`draw(items, ...)` gives the rows of pixels that the engine drew, on black."""
    folders = {
        "/phaser": ROOT / "node_modules/phaser/dist",
        "/pixi": ROOT / "node_modules/pixi.js/dist",
        "/js": ROOT / "tests/js",
        "/": art.out,
    }
    routes = [Mount(at, StaticFiles(directory=folder, html=True)) for at, folder in folders.items()]
    page = new_page()
    page.goto(serve(Starlette(routes=routes)))

    def run(items, pages=(), font=None, scale=1):
        scene = {"items": items, "pages": list(pages), "font": font, "scale": scale}
        script = f"async scene => (await import('/js/engines.js')).{engine}(scene)"
        png = base64.b64decode(page.evaluate(script, scene).partition(",")[2])
        return np.split(np.array(Image.open(io.BytesIO(png)).convert("RGB"), int), len(items))

    return run


def on_black(pixels):
    row = Image.new("RGBA", (WIDTH, ROW), BLACK)
    row.alpha_composite(Image.fromarray(pixels), (MARGIN, MARGIN))
    return np.array(row.convert("RGB"), int)


def inked(pixels):
    rows, columns = np.nonzero(pixels.max(axis=2) > 8)
    return pixels[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]


# Phaser reads that a frame is rotated, but its renderer never turns one back.
@pytest.mark.parametrize(
    ("engine", "atlas", "scale"),
    [
        ("phaser", "ui_hdr", 1),
        ("phaser", "large_x", 2),
        ("pixi", "turned_hdr", 1),
        ("pixi", "turned_large_x", 2),
    ],
)
def test_an_engine_draws_every_sprite_as_its_source(art, draw, atlas, scale):
    sheets = {
        p.name: json.loads(p.read_bytes()) for p in sorted(art.textures.glob(f"{atlas}*.json"))
    }
    frames = [frame for sheet in sheets.values() for frame in sheet["frames"].values()]
    assert len(sheets) > 1
    assert any(frame["rotated"] == ("turned" in atlas) and frame["trimmed"] for frame in frames)
    pages = [
        {"name": name, "data": f"/textures/{name}", "image": f"/textures/{sheet['meta']['image']}"}
        for name, sheet in sheets.items()
    ]
    expected = SPRITES | {"panel": panel(*STRETCHED)}
    items = [{"frame": name} for name in SPRITES]
    items.append({"frame": "panel", "size": [side * scale for side in STRETCHED]})
    for (name, source), row in zip(expected.items(), draw(items, pages, scale=scale), strict=True):
        # Blending rounds, so a colour may be off by a step or two.
        assert abs(row - on_black(doubled(source) if scale == 2 else source)).max() <= 2, name


@pytest.mark.parametrize("engine", ["phaser", "pixi"])
def test_an_engine_draws_text_as_libgdx_does(art, draw):
    font = load_font(art.fonts / "text_hdr.fnt")
    assert font.kerning["AV"] < 0
    (row,) = draw([{"text": TEXT}], font="/fonts/text_hdr")
    drawn, expected = inked(row), inked(on_black(draw_text(font, TEXT, margin=8)))
    assert drawn.shape == expected.shape
    assert abs(drawn - expected).max() <= 2

"""What a libGDX 1.9.11 game makes of the files. Shares no code with levelgen."""

from types import SimpleNamespace

import numpy as np
from PIL import Image


def load_page(path):
    with Image.open(path) as image:
        assert (image.format, image.mode) == ("PNG", "RGBA")
        return np.array(image)


def load_atlas(path):
    """Regions by (name, index). Every line must be exactly where the old reader looks for it."""
    text = path.read_bytes().decode("ascii")
    assert text.startswith("\n")
    assert text.endswith("\n")
    lines = text.split("\n")[:-1]
    regions = {}

    def value(key):
        found, _, rest = lines.pop(0).partition(": ")
        assert found == key
        return rest

    def numbers(key, separator=", "):
        return tuple(int(number) for number in value(key).split(separator))

    while lines:
        assert lines.pop(0) == ""
        file = lines.pop(0)
        page = load_page(path.parent / file)
        assert numbers("size", ",") == (page.shape[1], page.shape[0])
        assert value("format") == "RGBA8888"
        filters = value("filter")
        assert value("repeat") == "none"
        assert lines[0]
        while lines and lines[0]:
            region = SimpleNamespace(name=lines.pop(0), page=page, file=file, filter=filters)
            region.rotate = {"true": True, "false": False}[value("  rotate")]
            region.xy, region.size = numbers("  xy"), numbers("  size")
            region.split = numbers("  split") if lines[0].startswith("  split") else None
            region.pad = numbers("  pad") if region.split and lines[0].startswith("  pad") else None
            region.orig, region.offset = numbers("  orig"), numbers("  offset")
            (index,) = numbers("  index")
            assert (region.name, index) not in regions
            regions[region.name, index] = region
    return regions


def cut(region):
    """The sprite as it was before trimming and rotation."""
    (x, y), (width, height) = region.xy, region.size
    across, down = (height, width) if region.rotate else (width, height)
    stored = Image.fromarray(region.page[y : y + down, x : x + across])
    assert stored.size == (across, down)
    if region.rotate:
        stored = stored.transpose(Image.Transpose.ROTATE_270)  # a quarter turn clockwise
    whole = Image.new("RGBA", region.orig)
    whole.paste(stored, (region.offset[0], region.orig[1] - region.offset[1] - height))
    return np.array(whole)


def load_font(path):
    lines = path.read_bytes().decode("ascii").splitlines()

    def fields(kind, keys):
        first, *pairs = lines.pop(0).split(" ")
        assert (first, [pair.split("=")[0] for pair in pairs]) == (kind, keys.split())
        values = (pair.split("=")[1] for pair in pairs)
        typed = (v.strip('"') if v.startswith('"') else int(v) for v in values)
        return SimpleNamespace(**dict(zip(keys.split(), typed, strict=True)))

    info = lines.pop(0)
    assert info.startswith("info ")
    after = info[info.index("padding=") + 8 :]
    font = fields("common", "lineHeight base scaleW scaleH pages packed")
    font.padding = tuple(map(int, after[: after.index(" ")].split(",")))
    font.pages = [
        load_page(path.parent / fields("page", "id file").file) for _ in range(font.pages)
    ]
    keys = "id x y width height xoffset yoffset xadvance page chnl"
    chars = [fields("char", keys) for _ in range(fields("chars", "count").count)]
    font.chars = {chr(char.id): char for char in chars}
    count = fields("kernings", "count").count
    pairs = [fields("kerning", "first second amount") for _ in range(count)]
    font.kerning = {chr(pair.first) + chr(pair.second): pair.amount for pair in pairs}
    assert not lines
    return font


def draw_text(font, text, margin=40):
    canvas = Image.new("RGBA", (font.lineHeight * len(text) + 2 * margin, font.base + 3 * margin))
    pen = margin
    for place, letter in enumerate(text):
        char = font.chars[letter]
        pen += font.kerning.get(text[place - 1 : place + 1], 0)
        if char.width:
            pixels = font.pages[char.page][char.y :, char.x :][: char.height, : char.width]
            canvas.alpha_composite(
                Image.fromarray(pixels), (pen + char.xoffset, margin + char.yoffset)
            )
        pen += char.xadvance
    return np.array(canvas)

"""Images as people really save them, and those that cannot be packed."""

import base64
import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageOps

from tests.art.libgdx import cut
from tests.art.studio import RED, noise, solid, svg

RED_FILL = '<rect width="100%" height="100%" fill="#f00"/>'


def encoded(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def raw_png(width, height, depth=8, colour_type=6, rows=b""):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = struct.pack(">IIBBBBB", width, height, depth, colour_type, 0, 0, 0)
    parts = (b"IHDR", header), (b"IDAT", zlib.compress(rows)), (b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*part) for part in parts)


def palette():
    image = Image.new("P", (4, 4), 1)
    image.putpalette([0, 0, 0, 10, 200, 30])
    return encoded(image, transparency=bytes([255, 128]))


def flat(mode, colour, kind="PNG", **options):
    return encoded(Image.new(mode, (4, 4), colour), kind, **options)


def embedding(data):
    link = f"data:image/png;base64,{base64.b64encode(data).decode()}"
    return svg(f'<image width="40" height="20" preserveAspectRatio="none" href="{link}"/>')


PHOTO = Image.fromarray(noise(5, 3))
GOOD = encoded(Image.fromarray(noise(40, 40)))
KINDS = {
    "palette.png": (palette(), (10, 200, 30, 128)),
    "grey.png": (flat("L", 90), (90, 90, 90, 255)),
    "grey_alpha.png": (flat("LA", (90, 70)), (90, 90, 90, 70)),
    "one_bit.png": (flat("1", 1), (255, 255, 255, 255)),
    "deep_grey.png": (flat("I;16", 0x8080), (128, 128, 128, 255)),
    "deep_grey_keyed.png": (flat("I;16", 0x8080, transparency=0x8080), (0, 0, 0, 0)),
    "deep_colour.png": (
        raw_png(1, 1, 16, 6, bytes.fromhex("00ffff80802020c0c0")),
        (255, 128, 32, 192),
    ),
    "print.jpg": (flat("CMYK", (0, 255, 255, 0), "JPEG"), RED),
    "bad_profile.jpg": (flat("CMYK", (0, 255, 255, 0), "JPEG", icc_profile=b"junk"), RED),
    "photo.JPEG": (flat("RGB", (20, 90, 200), "JPEG", quality=100), (20, 90, 200, 255)),
    "web.webp": (flat("RGBA", (20, 90, 200, 99), "WEBP", lossless=True), (20, 90, 200, 99)),
    "utf16.svg": (f'<?xml version="1.0" encoding="UTF-16"?>{svg(RED_FILL)}'.encode("utf-16"), RED),
    "from_html.svg": (f'\n<svg viewBox="0 0 4 4">{RED_FILL}</svg>', RED),
    "styled.svg": (svg('<style>rect{fill:red}</style><rect width="40" height="20"/>'), RED),
    "embedded.svg": (embedding(flat("RGB", "red")), RED),
}


@pytest.mark.parametrize("name", KINDS)
def test_every_kind_of_image_keeps_its_colour(studio, name):
    content, colour = KINDS[name]
    studio.sprite(name, content)
    (region,) = studio.pack().values()
    assert np.abs(cut(region).astype(int) - colour).max() <= 2


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_picture_is_turned_as_its_exif_says_whatever_its_other_tags(studio, orientation):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = orientation, "Maker"
    expected = ImageOps.exif_transpose(Image.open(io.BytesIO(encoded(PHOTO, exif=exif))))
    text_as_resolution = exif.tobytes().replace(b"\x01\x0f", b"\x01\x1a")
    studio.sprite("photo.png", PHOTO, exif=text_as_resolution)
    assert np.array_equal(cut(studio.pack()["photo", -1]), expected)


@pytest.mark.parametrize(
    ("attributes", "size"),
    [
        ('width="1in" height="36pt"', (96, 48)),
        ('width="100%" height="100%" viewBox="5 5 30 10"', (30, 10)),
        ('width="60px" viewBox="0,0,30,10"', (60, 20)),
        ('width="1e1" height="0.2"', (10, 1)),
    ],
)
def test_an_svgs_size_may_be_given_in_any_way(studio, attributes, size):
    studio.sprite("shape.svg", svg(attributes=attributes))
    assert studio.pack()["shape", -1].size == size


ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
FRAMES = {"save_all": True, "append_images": [Image.new("RGB", (4, 4), "blue")]}
BAD = {
    "empty.png": (b"", "is damaged, or is not an image"),
    "cut_short.png": (GOOD[:900], "is damaged"),
    "checksum.png": (GOOD[:-14] + bytes([GOOD[-14] ^ 1]) + GOOD[-13:], "is damaged"),
    "cut_short.jpg": (encoded(Image.fromarray(noise(90, 90)[..., 0]), "JPEG")[:900], "is damaged"),
    "lfs.png": (b"version https://git-lfs.github.com/spec/v1\n", "is a Git LFS pointer"),
    "photo.png": (flat("RGB", "red", "JPEG"), "is a JPEG image with the ending .png"),
    "moving.png": (flat("RGB", "red", **FRAMES), "is animated"),
    # These have a header and no pixels: decoding them would give another error.
    "bomb.png": (raw_png(60_000, 60_000), "is too large"),
    "large.png": (raw_png(10_000, 10_000), "is too large at 10000x10000"),
    "wide.png": (raw_png(5000, 10), "is 5000x10 at scale hdr"),
    "düğme.png": (GOOD, "cannot name a region"),
    "space _1.png": (GOOD, "cannot name a region"),
    "shot_20260101120000.png": (GOOD, "the region's index"),
    "box.9.jpg": (flat("RGB", "red", "JPEG"), "only a PNG has a guide border"),
    "tiny.9.png": (encoded(Image.new("RGBA", (2, 2))), "needs a sprite inside"),
    "broken.svg": ("<svg><g></svg>", "is not valid SVG: mismatched tag: line 1"),
    "page.svg": ("<html/>", "is not SVG"),
    "no_size.svg": (svg(attributes=""), "has no size"),
    "huge.svg": (svg(attributes='width="1e9" height="1e9"'), "is too large"),
    "entities.svg": (
        f'<!DOCTYPE svg [<!ENTITY e0 "ha">{ENTITIES}]>{svg("&e12;")}',
        "not valid SVG",
    ),
    "deep.svg": (svg("<g>" * 5000 + "</g>" * 5000), "nests elements"),
    "label.svg": (svg("<text>Play</text>"), "Convert the text to paths"),
    "linked.svg": (svg('<image href="logo.png"/>'), "links to 'logo.png'"),
    "inner_bomb.svg": (embedding(raw_png(60_000, 60_000)), "an embedded image: is too large"),
    "three.svg": (svg(attributes='viewBox="0 0 9 9" data-split="1 2 3"'), "not four whole numbers"),
    "no_middle.svg": (svg(attributes='viewBox="0 0 9 9" data-split="5 4 1 1"'), "leaves nothing"),
    "pad.svg": (svg(attributes='viewBox="0 0 9 9" data-pad="1 1 1 1"'), "needs a data-split"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_image_is_refused_by_name(studio, name):
    content, cause = BAD[name]
    studio.sprite("fine.png", solid(2, 2))
    studio.sprite(name, content)
    message = studio.refusal("sprites")
    assert f"sprites/{name}: " in message
    assert cause in message
    assert not studio.textures.exists()


def test_many_large_images_are_refused_before_any_is_decoded(studio):
    for number in range(40):
        studio.sprite(f"sky_{number}.png", raw_png(4000, 4000))
    assert "Split it into several atlases" in studio.refusal("sprites")


@pytest.mark.parametrize(
    "names", [("a.png", "a.webp"), ("a.9.png", "a.png"), ("a_01.png", "a_1.png")]
)
def test_two_sprites_with_one_name_are_both_named(studio, names):
    for name in names:
        studio.sprite(name, solid(4, 4))
    message = studio.refusal("sprites")
    assert all(f"sprites/{name}" in message for name in names)


def test_one_run_names_every_bad_image(studio):
    studio.sprite("a.png", b"")
    studio.sprite("b.svg", "")
    message = studio.refusal("sprites")
    assert "a.png" in message
    assert "b.svg" in message


def test_a_picture_in_another_format_gets_a_note(studio):
    studio.sprite("old.gif", Image.new("P", (4, 4)))
    message = studio.refusal("sprites")
    assert "old.gif: left out" in message
    assert "sprites: has no sprites" in message


def test_a_link_that_leads_back_up_is_not_followed(studio):
    folder = studio.sprite("a.png", solid(2, 2)).parent
    (folder / "again").symlink_to(folder)
    assert list(studio.pack()) == [("a", -1)]

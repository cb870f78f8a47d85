"""Images as people really save them, and those that cannot be packed."""

import base64
import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageCms, ImageOps

from tests.art.libgdx import cut
from tests.art.studio import RED, noise, solid, svg

RED_FILL = '<rect width="100%" height="100%" fill="#f00"/>'


def encoded(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def raw_png(width, height, depth=8, colour_type=6, rows=b"", *chunks):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = struct.pack(">IIBBBBB", width, height, depth, colour_type, 0, 0, 0)
    parts = (b"IHDR", header), *chunks, (b"IDAT", zlib.compress(rows)), (b"IEND", b"")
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


def packed_row(samples, depth):
    bits = "".join(f"{sample:0{depth}b}" for sample in samples)
    return b"\0" + np.packbits([int(bit) for bit in bits]).tobytes()


@pytest.mark.parametrize(
    ("colour_type", "depth"),
    [(0, 1), (0, 2), (0, 4), (0, 8), (0, 16), (2, 8), (2, 16), (3, 1), (3, 2), (3, 4), (3, 8)],
)
@pytest.mark.parametrize("key", ["black", "nearly black", "white"])
def test_every_png_type_and_depth_keeps_its_clear_colour(studio, colour_type, depth, key):
    white = 2**depth - 1
    clear = {"black": 0, "nearly black": 1, "white": white}[key]
    values = [clear, clear ^ 1, white - clear, clear]  # the second differs in the lowest bit alone
    channels = 3 if colour_type == 2 else 1
    chunks = [(b"tRNS", struct.pack(">H", clear) * channels)]
    if colour_type == 3:
        greys = bytes(n * 255 // white for n in range(white + 1) for _ in "rgb")
        chunks = [(b"PLTE", greys), (b"tRNS", b"\xff" * clear + b"\0")]
    row = packed_row(np.repeat(values, channels), depth)
    studio.sprite("keyed.png", raw_png(4, 1, depth, colour_type, row, *chunks))
    (pixels,) = cut(studio.pack(bleed=False)["keyed", -1])
    assert list(pixels[:, 3]) == [0, 255, 255, 0]
    assert np.abs(pixels[:, 0] - np.array(values) * 255 / white).max() < 1


SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
# Red and blue change places, which no rounding could be mistaken for.
SWAPPED = SRGB.replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")


def linear_grey_profile():
    curve = b"curv" + struct.pack(">IIHH", 0, 1, 0x100, 0)  # a gamma of 1
    tags = struct.pack(">I4sII", 1, b"kTRC", 144, 14)
    return struct.pack(">I", 144 + len(curve)) + SRGB[4:16] + b"GRAY" + SRGB[20:128] + tags + curve


def profiled_palette():
    image = Image.new("P", (4, 4))
    image.putpalette([200, 90, 20])
    return encoded(image, transparency=bytes([99]), icc_profile=SWAPPED)


PROFILED = {
    "alpha.png": (flat("RGBA", (200, 90, 20, 99), icc_profile=SWAPPED), (20, 90, 200, 99)),
    "palette.png": (profiled_palette(), (20, 90, 200, 99)),
    "photo.jpg": (flat("RGB", (200, 90, 20), "JPEG", icc_profile=SWAPPED), (20, 90, 200, 255)),
    "web.webp": (
        flat("RGBA", (200, 90, 20, 99), "WEBP", lossless=True, icc_profile=SWAPPED),
        (20, 90, 200, 99),
    ),
    "grey.png": (flat("LA", (128, 99), icc_profile=linear_grey_profile()), (188, 188, 188, 99)),
    "deep.png": (flat("I;16", 0x8080, icc_profile=linear_grey_profile()), (188, 188, 188, 255)),
    "misfit.png": (flat("L", 128, icc_profile=SWAPPED), (128, 128, 128, 255)),
}


@pytest.mark.parametrize("name", PROFILED)
def test_a_colour_profile_is_converted_to_srgb(studio, name):
    content, colour = PROFILED[name]
    studio.sprite(name, content)
    (region,) = studio.pack().values()
    assert np.abs(cut(region).astype(int) - colour).max() <= 2


def test_an_srgb_profile_changes_no_pixel(studio):
    studio.sprite("tagged.png", noise(40, 40), icc_profile=SRGB)
    assert np.array_equal(cut(studio.pack()["tagged", -1]), noise(40, 40))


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

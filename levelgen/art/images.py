"""Bitmaps: reading and resizing.

Pixels are arrays of rows of RGBA bytes, with straight alpha.
"""

import io
import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, UnidentifiedImageError
from PIL.ImageFile import ImageFile
from PIL.PngImagePlugin import PngImageFile

from levelgen.art.atlas.sources import ACCEPTED, IMAGE_FORMATS, MAX_IMAGE_BYTES
from levelgen.support.errors import LevelgenError
from levelgen.support.text_files import read_bytes

Pixels = NDArray[np.uint8]
Size = tuple[int, int]

MAX_SIDE = 16_384  # a sprite this long still fits the largest page at half scale
MAX_PIXELS = 8192 * 8192  # the largest page, and 256 MB once decoded
# Common formats only: Pillow hands some others to outside programs.
_RECOGNISED = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
_EXIF_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_PNG_DEPTH_OFFSET = 24  # after the signature, the header chunk's length and name, and the size
_LIMIT = f"the limit is {MAX_SIDE:,} pixels a side, and {MAX_PIXELS:,} in all"


def refuse_oversized(size: Size, source: object) -> None:
    width, height = size
    if max(size) > MAX_SIDE or width * height > MAX_PIXELS:
        raise LevelgenError(f"{source}: is too large at {width}x{height}: {_LIMIT}.")


@contextmanager
def opened(data: bytes, source: object) -> Iterator[ImageFile]:
    """Opens an image and reads only its header, so that a decompression bomb costs nothing."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            with Image.open(io.BytesIO(data), formats=_RECOGNISED) as image:
                refuse_oversized(image.size, source)
                yield image
    except Image.DecompressionBombError as error:
        raise LevelgenError(f"{source}: is too large: {_LIMIT}.") from error
    except UnidentifiedImageError as error:
        if data.startswith(b"version https://git-lfs"):
            raise LevelgenError(f"{source}: is a Git LFS pointer. Run `git lfs pull`.") from error
        raise LevelgenError(
            f"{source}: is damaged, or is not an image. Export it again as {ACCEPTED}."
        ) from error
    except (OSError, SyntaxError, ValueError, EOFError) as error:  # all Pillow's "corrupt"
        raise LevelgenError(f"{source}: is damaged ({error}). Export it again.") from error


@contextmanager
def _opened_file(path: Path) -> Iterator[ImageFile]:
    with opened(read_bytes(path, MAX_IMAGE_BYTES), path) as image:
        found = "JPEG" if image.format == "MPO" else image.format  # a camera's JPEG
        if found != IMAGE_FORMATS.get(path.suffix.lower(), found):
            raise LevelgenError(
                f"{path}: is a {found} image with the ending {path.suffix}. "
                "Export it again in that format, or correct the ending."
            )
        if found != "JPEG" and getattr(image, "is_animated", False):
            raise LevelgenError(
                f"{path}: is animated. Save its frames as {path.stem}_0.png, {path.stem}_1.png, ..."
            )
        yield image


def stored_size(path: Path) -> Size:
    """Reads the size from the header, before any turn that EXIF asks for."""
    with _opened_file(path) as image:
        return image.size


def intact_size(path: Path, limit: int) -> Size:
    """Returns a page's size, and refuses a page that a game could not decode."""
    data = read_bytes(path, limit)
    with opened(data, path) as image:
        image.verify()
    with opened(data, path) as image:
        image.load()
        return image.size


def read_pixels(path: Path) -> Pixels:
    with _opened_file(path) as image:
        image.verify()  # decoding alone does not compare a PNG's checksums
    with _opened_file(path) as image:
        upright = _upright(image)
        pixels = _in_srgb(_rgba(upright), upright)
    if (clear := _keyed_pixels(path)) is not None:
        pixels[..., 3] = np.where(clear, 0, 255)
    return pixels


def _upright(image: Image.Image) -> Image.Image:
    # Not ImageOps.exif_transpose, which writes all the tags back and fails on an odd one.
    turn = _EXIF_TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    return image if turn is None else image.transpose(turn)


def _rgba(image: Image.Image) -> Pixels:
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip to white
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    return np.array(image.convert("RGBA"))


def _keyed_pixels(path: Path) -> NDArray[np.bool_] | None:
    """Finds the pixels of the one colour that a grey or RGB PNG declares clear, if it does.

    Pillow compares that colour with samples that it has scaled to 8 bits, which misses at other
    depths.
    """
    with _opened_file(path) as image:
        key = image.info.get("transparency")
        if key is None or image.mode == "P" or not isinstance(image, PngImageFile):
            return None
        depth = read_bytes(path, MAX_IMAGE_BYTES)[_PNG_DEPTH_OFFSET]
        if depth < 8:
            white = 2**depth - 1
            key = (key & white) * (255 // white)
        samples = np.asarray(_upright(image.convert("L") if depth < 8 else image), np.uint16)
    if samples.ndim == 3 and depth == 16:
        with _opened_file(path) as image:
            # Pillow keeps each sample's high byte. Read in the other byte order, it keeps the low.
            image.tile = [tile._replace(args="RGB;16L") for tile in image.tile]
            samples = samples << 8 | np.asarray(_upright(image))
    return np.asarray(np.atleast_3d(samples == key).all(axis=2))


def _in_srgb(pixels: Pixels, image: Image.Image) -> Pixels:
    """Applies the image's colour profile. As in a browser, one that cannot be used is ignored."""
    if not (profile := image.info.get("icc_profile")):
        return pixels
    from PIL import ImageCms

    if image.mode == "CMYK":
        colours = image
    else:
        is_grey = Image.getmodebase(image.mode) == "L" and image.mode != "P"
        colours = Image.fromarray(pixels[..., 0] if is_grey else pixels[..., :3])
    try:
        screen = ImageCms.createProfile("sRGB")
        shown = ImageCms.profileToProfile(colours, io.BytesIO(profile), screen, outputMode="RGB")
    except ImageCms.PyCMSError:
        return pixels
    converted: Pixels = np.dstack([np.asarray(shown), pixels[..., 3]])
    # The many profiles of sRGB itself differ in rounding alone, which must not change a sprite.
    is_srgb = (np.maximum(converted, pixels) - np.minimum(converted, pixels)).max() <= 1
    return pixels if is_srgb else converted


def half_up(value: float) -> int:
    # The slack keeps 0.35 x 90, which is 31.4999... in floats, on the right side.
    return math.floor(value + 0.5 + 1e-9)


def size_of(pixels: Pixels) -> Size:
    return pixels.shape[1], pixels.shape[0]


def resized(pixels: Pixels, size: Size, *, blocky: bool = False) -> Pixels:
    """Filters in premultiplied alpha, so that invisible pixels lend no colour to the edges."""
    if size == size_of(pixels):
        return pixels
    if blocky:
        return np.array(Image.fromarray(pixels).resize(size, Image.Resampling.NEAREST))

    # In floats: premultiplied bytes keep only a few shades of a faint glow.
    def filtered(channel: NDArray[np.float32]) -> NDArray[np.float32]:
        return np.asarray(Image.fromarray(channel).resize(size, Image.Resampling.BICUBIC))

    weights = pixels[..., 3].astype(np.float32)
    alpha = filtered(weights)
    colours = [filtered(pixels[..., c] * weights) / np.maximum(alpha, 0.5) for c in range(3)]
    result: Pixels = np.rint(np.dstack([*colours, alpha]).clip(0, 255)).astype(np.uint8)
    return result

"""The games' web font: the typeface of the exported bitmap fonts, with every weight."""

import contextlib
import functools
import io
from importlib.metadata import version

from platformdirs import user_cache_path

from levelgen.support.errors import LevelgenError
from levelgen.support.text_files import file_hash, write_whole
from levelgen.support.typeface import montserrat_file, montserrat_licence


@functools.cache
def typeface_files() -> dict[str, bytes]:
    return {
        "typeface/LICENSE.txt": montserrat_licence().read_bytes(),
        "typeface/montserrat.woff2": _cached_woff2(montserrat_file().read_bytes()),
    }


def _cached_woff2(font: bytes) -> bytes:
    """Compressing takes seconds, so the result is kept in the user's cache, behind its hash."""
    key = file_hash(font + f"{version('fonttools')} {version('brotli')}".encode())
    path = user_cache_path("levelgen") / f"typeface-{key}"
    with contextlib.suppress(OSError):
        checksum, _, cached = path.read_bytes().partition(b"\n")
        if checksum == file_hash(cached).encode():
            return cached
    packed = _woff2(font)
    with contextlib.suppress(LevelgenError):  # a read-only home only costs the time again
        write_whole(path, file_hash(packed).encode() + b"\n" + packed)
    return packed


def _woff2(font: bytes) -> bytes:
    from fontTools.ttLib import woff2

    packed = io.BytesIO()
    woff2.compress(io.BytesIO(font), packed)  # keeps the font's own timestamps
    return packed.getvalue()

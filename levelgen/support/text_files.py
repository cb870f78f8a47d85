"""Reads text as people really save it, and writes it so that nothing is ever half written."""

import codecs
import hashlib
import json
import os
import unicodedata
import uuid
from pathlib import Path

from levelgen.support.errors import FileError

MEGABYTE = 1 << 20

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: Path, limit: int) -> bytes:
    """The file's content. One of more than `limit` bytes is refused without reading it all."""
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            # A pipe reports no size, so it is read up to the limit.
            data = b"" if size > limit else file.read(size + 1 if size else limit + 1)
    except OSError as error:
        raise FileError(path, f"cannot be read: {error.strerror}.") from error
    if max(size, len(data)) > limit:
        raise FileError(path, f"is larger than the limit of {limit / MEGABYTE:g} MB.")
    return data


def read_text(path: Path, limit: int, code_page: str | None = None) -> str:
    return decode(read_bytes(path, limit), str(path), code_page)


def decode(data: bytes, source: str, code_page: str | None = None) -> str:
    """NFC text with Unix line ends, from UTF-8, -16 or -32, or else from `code_page`."""
    encoding = _unicode_encoding(data)
    try:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            if encoding != "utf-8" or code_page is None:
                raise
            text = data.decode(code_page)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileError(
            Path(source),
            f"is not valid {encoding.removesuffix('-sig').upper()} text. Save the file as UTF-8.",
            f"line {line}",
        ) from error
    if "\0" in text:
        raise FileError(Path(source), "is not a text file. Save it as UTF-8 text.")
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")


def _unicode_encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # UTF-16 without a mark shows in the zero half of every ASCII character.
    even, odd = data[:2000:2].count(0), data[1:2000:2].count(0)
    if abs(even - odd) <= len(data[:2000]) // 8:
        return "utf-8"
    return "utf-16-le" if odd > even else "utf-16-be"


def file_hash(data: bytes) -> str:
    """The first 64 bits of SHA-256: enough to notice a change, and games download the manifest."""
    return hashlib.sha256(data).hexdigest()[:16]


def compact_json(value: object) -> str:
    """With no spaces, and with letters as they are, not as escapes."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def write_whole(path: Path, data: bytes) -> None:
    """Replaces the file in one step: a reader, or a crash, finds the old content or the new."""
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex}.draft")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(path, f"cannot be written: {error.strerror}.") from error

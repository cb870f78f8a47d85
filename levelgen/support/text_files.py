"""Reads text as people really save it, and writes it so that nothing is ever half written."""

import codecs
import hashlib
import json
import logging
import os
import time
import unicodedata
import uuid
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

from levelgen.support.busy_files import patiently
from levelgen.support.errors import FileError

MEGABYTE = 1 << 20
ABANDONED_SECONDS = 60  # no write takes this long, so an older draft was left by a kill

# Its warning about bytes that it could not read would stand beside our own error.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def read_bytes(path: Path | str, limit: int) -> bytes:
    """The file's content. One of more than `limit` bytes is refused without reading it all.

    Loops over a pack's files pass a `str`, since making a `Path` takes longer than the reading.
    """
    try:
        # A pack has ten thousand small files, and a file object costs more than reading one.
        descriptor = os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
        try:
            size = os.fstat(descriptor).st_size
            parts, left = [], 0 if size > limit else limit + 1
            # A pipe reports no size, so the reading goes on to the end or to the limit.
            while left and (part := os.read(descriptor, min(left, max(size + 1, 1 << 12)))):
                parts.append(part)
                left -= len(part)
        finally:
            os.close(descriptor)
    except OSError as error:
        raise FileError(Path(path), f"cannot be read: {error.strerror}.") from error
    data = b"".join(parts)
    if max(size, len(data)) > limit:
        raise FileError(Path(path), f"is larger than the limit of {limit / MEGABYTE:g} MB.")
    return data


def read_text(path: Path, limit: int, code_page: str | None = None) -> str:
    return decode(read_bytes(path, limit), str(path), code_page)


def decode(data: bytes, source: str, code_page: str | None = None) -> str:
    """The text in NFC and with Unix line ends."""
    text = decode_as_spelled(data, source, code_page)
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")


def decode_as_spelled(data: bytes, source: str, code_page: str | None = None) -> str:
    """Reads UTF-8, Unicode with a byte-order mark, or the Windows `code_page` if one is given."""
    from bs4.dammit import UnicodeDammit  # It is slow to import.

    if data in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):  # The library misreads an empty file.
        return ""
    allowed = ["utf-8", code_page or "utf-8"]
    reading = UnicodeDammit(data, user_encodings=allowed)
    text = reading.unicode_markup or ""
    if "\0" in text:
        raise FileError(Path(source), "is not a text file. Save it as UTF-8 text.")
    # The library guesses when nothing fits, and a guess could silently misread a word.
    mark = reading.detector.sniffed_encoding
    is_sure = reading.original_encoding in map(reading.find_codec, [mark] if mark else allowed)
    if text and (reading.contains_replacement_characters or not is_sure):
        line = data.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
        cause = "is not valid UTF-8 text. Save the file as UTF-8."
        raise FileError(Path(source), cause, f"line {line}")
    return text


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
        clear_drafts(path, older_than=ABANDONED_SECONDS)
        try:
            write_durably(draft, data)
            patiently(draft.replace, path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(path, f"cannot be written: {error.strerror}.") from error


def write_durably(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def clear_drafts(path: Path, older_than: float | None = None) -> None:
    """Deletes what a killed `write_whole` left. With no age, the caller holds the file's lock."""
    for draft in path.parent.glob(".*.draft"):
        name = draft.name[1:].rsplit(".", 2)[0]
        with suppress(OSError):
            is_old = older_than is None or time.time() - draft.stat().st_mtime > older_than
            if is_old and (name == path.name or fnmatchcase(name, path.name)):
                draft.unlink()

"""Files that levelgen starts and a studio may edit: each is updated only while it is unedited."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from levelgen.support.errors import FileError
from levelgen.support.text_files import MEGABYTE, file_hash, read_text, write_whole
from levelgen.support.toml_files import refuse_newer

RECORD = "levelgen-files.json"
RECORD_FORMAT = 1
NEWER_ENDING = ".new"


class Edits(NamedTuple):
    """Of the `kept` files, those that are `outdated` have levelgen's newer version beside them."""

    kept: list[Path]
    outdated: list[Path]


def claim(folder: Path, force: bool) -> dict[str, str]:
    """The hash of what levelgen last offered for each file. Refuses somebody else's folder."""
    path = folder / RECORD
    if path.is_file():
        return _read_record(path)
    if not force and any(folder.glob("[!.]*")):
        raise FileError(
            folder,
            f"is not empty, and has no {RECORD}, so levelgen did not write it. Choose another "
            "folder, or pass --force to overwrite.",
        )
    _write_record(folder, {})  # so that an interrupted first run can be taken up again
    return {}


def update(
    folder: Path, files: Mapping[str, bytes], offered: Mapping[str, str], force: bool
) -> Edits:
    edits = Edits([], [])
    hashes = {name: _hash(data) for name, data in files.items()}
    for name, data in files.items():
        path, newer = folder / name, folder / (name + NEWER_ENDING)
        present = _hash(path.read_bytes()) if path.exists() else None
        if force or present in (None, offered.get(name), hashes[name]):
            if present != hashes[name]:
                write_whole(path, data)
            newer.unlink(missing_ok=True)
            continue
        edits.kept.append(path)
        if offered.get(name) != hashes[name]:
            write_whole(newer, data)
        if newer.exists():
            edits.outdated.append(path)
    _write_record(folder, hashes)
    return edits


def _hash(data: bytes) -> str:
    """git may change the line ends, which is no edit."""
    return file_hash(data.replace(b"\r\n", b"\n"))


def _read_record(path: Path) -> dict[str, str]:
    try:
        record = json.loads(read_text(path, MEGABYTE))
        refuse_newer(path, record["format"], RECORD_FORMAT)
        return dict(record["files"])
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise FileError(
            path, "is damaged, so your edits cannot be told apart. Restore it from git."
        ) from error


def _write_record(folder: Path, hashes: Mapping[str, str]) -> None:
    record = {"format": RECORD_FORMAT, "files": dict(sorted(hashes.items()))}
    write_whole(folder / RECORD, (json.dumps(record, indent=2) + "\n").encode())

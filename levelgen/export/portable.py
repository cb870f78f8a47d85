"""Writes a pack for any engine. The place's name chooses the form: JSON, CSV or a folder."""

import os
from pathlib import Path
from typing import Literal

from levelgen.export.pack_csv import pack_csv
from levelgen.export.pack_json import JsonExport
from levelgen.support.errors import FileError
from levelgen.support.owned_folder import owned_folder
from levelgen.support.progress import Progress
from levelgen.support.text_files import write_whole

Form = Literal["json", "csv", "folder"]


def form_of(place: str | os.PathLike[str]) -> Form:
    """A name that ends in a slash, or that has no ending, is a folder's."""
    path = Path(place)
    if os.fspath(place).endswith(("/", os.sep)) or path.is_dir() or not path.suffix:
        return "folder"
    if path.suffix.lower() == ".json":
        return "json"
    if path.suffix.lower() == ".csv":
        return "csv"
    raise FileError(path, "the name must end in .csv or .json, or in / for a folder.")


def write_export(export: JsonExport, path: Path, form: Form, progress: Progress) -> None:
    if form == "csv":
        write_whole(path, pack_csv(export.pack, export.is_draft))
    elif form == "json":
        write_whole(path, export.as_one_file())
    else:
        _write_folder(export, path, progress)


def _write_folder(export: JsonExport, path: Path, progress: Progress) -> None:
    """Replaces an earlier export of this pack. Other files, such as Unity's .meta, stay."""
    name, files = export.pack.name, export.as_folder()
    with owned_folder(path, progress=progress) as folder:
        if folder.manifest and folder.manifest.get("export") != name:
            raise FileError(
                path, f"holds other output of levelgen's. Give {name} a folder of its own."
            )
        if taken := sorted({*files, "manifest.json"}.intersection(folder.foreign_files())):
            raise FileError(
                path / taken[0], "is in the way, and no export wrote it. Choose another folder."
            )
        folder.publish(files, {"export": name})

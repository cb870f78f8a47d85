"""The formats that hold a whole pack in one file, by the file's ending."""

from collections.abc import Callable
from pathlib import Path

from levelgen.export.csv_pack import pack_csv
from levelgen.export.json_pack import pack_json
from levelgen.model.pack import Pack
from levelgen.support.errors import FileError

WRITERS: dict[str, Callable[[Pack], bytes]] = {
    ".csv": pack_csv,
    ".json": pack_json,
}


def writer_for(file: Path) -> Callable[[Pack], bytes]:
    if file.suffix.lower() not in WRITERS:
        raise FileError(file, f"the name must end in {' or '.join(WRITERS)}, to choose the format.")
    return WRITERS[file.suffix.lower()]

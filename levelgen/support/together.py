"""Writes several files all or nothing, also under a kill or on a full disk.

They are first written to a draft folder. Renaming that folder is the moment at which they count,
and whoever next takes the lock finishes moving them into place.
"""

import json
import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from levelgen.support.busy_files import patiently
from levelgen.support.errors import FileError
from levelgen.support.text_files import write_durably, write_whole

_DRAFT, _READY, _PLAN = ".draft", ".saving", "plan.json"
# A plan could arrive in a clone, so it may not name just any file.
_ENDINGS = (".tsv", ".txt", ".gitignore")


def write_together(folder: Path, files: Mapping[Path, bytes | None]) -> None:
    """None deletes a file. The caller holds the lock on `folder`, where the drafts are kept."""
    if len(files) <= 1 and None not in files.values():
        for path, data in files.items():
            write_whole(path, data or b"")
        return
    draft, path = folder / _DRAFT, folder
    try:
        draft.mkdir(parents=True)
        plan = []
        for number, (path, data) in enumerate(files.items()):
            plan.append([os.path.relpath(path.resolve(), folder.resolve()), data is not None])
            if data is not None:
                write_durably(draft / str(number), data)
        write_durably(draft / _PLAN, json.dumps(plan).encode())
        for path in files:
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.is_dir() or not os.access(path.parent, os.W_OK):
                raise PermissionError(0, "Permission denied")
        patiently(draft.rename, folder / _READY)
    except OSError as error:
        shutil.rmtree(draft, ignore_errors=True)
        raise FileError(
            path, f"cannot be written: {error.strerror}. Nothing was changed."
        ) from error
    finish_writing(folder)
    with suppress(OSError):
        folder.rmdir()  # This succeeds only if the folder was made just for the drafts.


def finish_writing(folder: Path) -> None:
    """Completes a write that counts, and clears away one that does not."""
    shutil.rmtree(folder / _DRAFT, ignore_errors=True)
    ready = folder / _READY
    if not ready.is_dir():
        return
    try:
        plan = json.loads((ready / _PLAN).read_bytes()) if (ready / _PLAN).exists() else []
        for number, (name, has_content) in enumerate(plan):
            path, staged = (folder.resolve() / name).resolve(), ready / str(number)
            if not path.name.endswith(_ENDINGS):
                raise ValueError(name)
            if not has_content:
                patiently(partial(path.unlink, missing_ok=True))
            elif staged.exists():
                patiently(shutil.move, staged, path)
        patiently(shutil.rmtree, ready)
    except OSError as error:
        raise FileError(
            ready,
            f"holds a change that is saved but not yet in place: {error.strerror}. Check the "
            "permissions and the free space, and the next command finishes it.",
        ) from error
    except (ValueError, TypeError) as error:
        raise FileError(ready, "is not a change that levelgen saved. Delete it.") from error

"""What a team should be told about its word database, in passing."""

import subprocess
from contextlib import suppress
from pathlib import Path

from levelgen.support.progress import Progress
from levelgen.words.rebasing import has_upgrade
from levelgen.words.shipped import is_shipped_database


def note_upgrade(database: Path, code: str, progress: Progress) -> None:
    if has_upgrade(database, code):
        progress.note(
            f"{code}: this levelgen has a newer word list. "
            f"`levelgen words upgrade --lang {code} --dry-run` shows what it would change."
        )


def note_if_tracked(database: Path, progress: Progress) -> None:
    """Git goes on tracking a file that it is told to ignore, and cannot merge this one."""
    if is_shipped_database(database):
        return
    with suppress(OSError):
        command = ["git", "ls-files", "--", database.name]
        if subprocess.run(command, cwd=database.parent, capture_output=True, check=False).stdout:
            progress.note(
                f"{database}: git tracks it, so two branches' edits would conflict. The text "
                f"files beside it are the record: run `git rm --cached {database}` once."
            )

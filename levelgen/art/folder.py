"""Keeps textures/ or fonts/ up to date, and makes only what has changed.

The folder's manifest records each atlas's or font's fingerprint, and which files are its own.
"""

from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from levelgen.art.faults import refuse, try_each
from levelgen.art.jobs import Job, library_versions
from levelgen.art.outputs import ArtResult, PageFigures
from levelgen.support.owned_folder import OwnedFolder, owned_folder
from levelgen.support.progress import Progress


@dataclass(frozen=True)
class _Built:
    """An atlas or a font as the folder's manifest records it."""

    fingerprint: str  # empty once its files are no longer as they were made
    in_workspace: bool
    count: int
    pages: tuple[PageFigures, ...]
    files: dict[str, bytes]

    def record(self) -> dict[str, Any]:
        return {
            "fingerprint": self.fingerprint,
            "in_workspace": self.in_workspace,
            "count": self.count,
            "pages": [asdict(page) for page in self.pages],
            "files": sorted(self.files),
        }


def update_folder(
    path: Path, jobs: list[Job], *, whole_workspace: bool, force: bool, progress: Progress
) -> list[ArtResult]:
    """Does the jobs that have changed, and writes all of them or none.

    With `whole_workspace`, art is removed if it came from a workspace spec that is not in `jobs`.
    """
    if not jobs and not (whole_workspace and path.is_dir()):
        return []
    with owned_folder(path, force=force, progress=progress) as folder:
        old = _built_before(folder, path)
        entries = {n: e for n, e in old.items() if not (whole_workspace and e.in_workspace)}

        def update(job: Job) -> ArtResult:
            name = job.spec.name
            key = next((known for known in old if known.lower() == name.lower()), name)
            before = old.get(key)
            if before and whole_workspace and not before.in_workspace and not force:
                progress.note(
                    f"{path / key}: was packed from outside the workspace's specs, and is kept. "
                    f"To replace it, run `levelgen atlas {job.spec.origin}`."
                )
                return ArtResult(job.folder, key, before.count, before.pages, unchanged=True)
            entries.pop(key, None)
            entry = entries[name] = _up_to_date(job, before, progress)
            progress.advance()
            unchanged = before is not None and before.fingerprint == job.fingerprint
            return ArtResult(job.folder, name, entry.count, entry.pages, unchanged)

        with progress.stage(path.name, len(jobs)):
            results = try_each(update, jobs)
        _refuse_shared_files(entries, path)
        contents = {name: entries[name].record() for name in sorted(entries)}
        remade = not all(result.unchanged for result in results)
        if remade or contents != folder.manifest.get("contents", {}):
            files = {name: data for entry in entries.values() for name, data in entry.files.items()}
            facts = {"libraries": library_versions(), "contents": contents}
            folder.publish(dict(sorted(files.items())), facts)
    return results


def _refuse_shared_files(entries: dict[str, _Built], path: Path) -> None:
    """With no scale in the names, the second page of `ui` is also the first page of `ui2`."""
    owners: dict[str, str] = {}
    faults = []
    for name, entry in entries.items():
        for file in entry.files:
            owner = owners.setdefault(file.lower(), name)
            if owner != name:
                faults.append(
                    f"{path / file}: both {owner!r} and {name!r} need this file. "
                    "Rename one of them."
                )
    refuse(faults)


def _up_to_date(job: Job, before: _Built | None, progress: Progress) -> _Built:
    if before and before.fingerprint == job.fingerprint:
        return replace(before, in_workspace=job.in_workspace)
    made = job.make()
    for note in made.notes:
        progress.note(note)
    return _Built(job.fingerprint, job.in_workspace, made.count, tuple(made.pages), made.files)


def _built_before(folder: OwnedFolder, path: Path) -> dict[str, _Built]:
    """Reads the atlases and fonts of the last run, but for those whose files were all deleted."""
    contents = folder.manifest.get("contents")
    if not isinstance(contents, dict):
        return {}
    entries = {}
    for name, record in contents.items():
        try:
            entry = _read_record(record, folder, path)
        except (KeyError, TypeError, ValueError):
            continue  # The record was edited by hand, so this art is made again.
        if entry.files:
            entries[name] = entry
    return entries


def _read_record(record: dict[str, Any], folder: OwnedFolder, path: Path) -> _Built:
    files, intact = {}, True
    for name in record["files"]:
        if Path(name).name != name or name not in folder.manifest["files"]:
            raise ValueError(name)
        data = folder.read_intact(name)
        if data is None:
            intact = False
        if (path / name).is_file():
            files[name] = data or (path / name).read_bytes()
    pages = tuple(
        PageFigures(str(page["file"]), *(int(page[key]) for key in ("width", "height", "used")))
        for page in record["pages"]
    )
    if any(page.width == 0 or page.height == 0 for page in pages):
        raise ValueError(pages)
    fingerprint = record["fingerprint"] if intact else ""
    return _Built(fingerprint, bool(record["in_workspace"]), int(record["count"]), pages, files)

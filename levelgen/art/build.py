"""Builds art in three stages: read the specs, find their inputs, and make what has changed.

Each spec's inputs are fingerprinted. The manifest of textures/ or fonts/ records the fingerprints,
and which files belong to which name.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from levelgen.art.atlas.sources import MAX_IMAGE_BYTES, PROJECT_SUFFIX, Source, find_sources
from levelgen.art.faults import refuse, try_each
from levelgen.art.font.characters import wanted_characters
from levelgen.art.outputs import ArtFiles, ArtResult, PageFigures
from levelgen.art.spec_files import read_specs, spec_files
from levelgen.art.specs import MAX_FONT_BYTES, AtlasSpec, FontSpec, Spec
from levelgen.definitions.workspace import Workspace
from levelgen.support.errors import LevelgenError
from levelgen.support.owned_folder import OwnedFolder, owned_folder
from levelgen.support.package import PACKAGE
from levelgen.support.progress import SILENT, Progress
from levelgen.support.text_files import file_hash, read_bytes
from levelgen.support.version import VERSION

# Another version of one of these may give other bytes, so they are part of every fingerprint.
LIBRARIES = ("fonttools", "pillow", "pyoxipng", "resvg-py", "uharfbuzz")
# A fingerprint holds the files' content and not their paths, so that a workspace can be moved.
_PATH_KEYS = (
    *("origin", "sources", "left_out", "pack_json", "notes"),
    *("file", "licence", "fallback_fonts", "text_files"),
)


@dataclass(frozen=True)
class Job:
    folder: str  # textures or fonts
    spec: Spec
    fingerprint: str
    in_workspace: bool  # its spec is one of the workspace's, so `build` looks after it
    make: Callable[[], ArtFiles]


@cache
def library_versions() -> dict[str, str]:
    installed = (name for name in LIBRARIES if name != "pyoxipng" or find_spec("oxipng"))
    return {name: version(name) for name in installed}


def prepare(spec: AtlasSpec | FontSpec, workspace: Workspace, progress: Progress) -> Job:
    in_workspace = (
        spec.origin.is_file() and spec.origin.parent.resolve() == workspace.atlas_specs.resolve()
    )
    if isinstance(spec, AtlasSpec):
        return _atlas_job(spec, workspace, in_workspace, progress)
    return _font_job(spec, workspace, in_workspace)


def _atlas_job(
    spec: AtlasSpec, workspace: Workspace, in_workspace: bool, progress: Progress
) -> Job:
    for root in spec.sources:
        _refuse_nested_output(root.path, workspace.out)
    for note in spec.notes:
        progress.note(note)
    sources = find_sources(spec, progress)

    def make() -> ArtFiles:
        from levelgen.art.atlas.maker import make_atlas

        return make_atlas(spec, sources)

    return Job(
        "textures", spec, _fingerprint(spec, try_each(_name_and_hash, sources)), in_workspace, make
    )


def _font_job(spec: FontSpec, workspace: Workspace, in_workspace: bool) -> Job:
    characters = wanted_characters(spec, workspace)
    files = [spec.file, *(font.file for font in spec.fallback_fonts)]
    inputs = [
        "".join(characters),
        [file_hash(read_bytes(file, MAX_FONT_BYTES)) for file in files],
        [_text_hash(read_bytes(licence, MAX_FONT_BYTES)) for licence in spec.licences],
    ]

    def make() -> ArtFiles:
        from levelgen.art.font.maker import make_font

        return make_font(spec, characters)

    return Job("fonts", spec, _fingerprint(spec, inputs), in_workspace, make)


def _refuse_nested_output(source: Path, out: Path) -> None:
    """Pages must never replace sprites, nor be packed as sprites by the next run."""
    real = source.resolve()
    folders = [out / "textures", out / "fonts"]  # each may be a link to elsewhere
    # The installed sprites may well lie below the output folder, in a virtual environment.
    for folder in folders if real.is_relative_to(PACKAGE.resolve()) else [out, *folders]:
        if real.is_relative_to(folder.resolve()) or folder.resolve().is_relative_to(real):
            raise LevelgenError(
                f"{source}: the sprites and the output folder {folder} lie one within the other. "
                "Choose an output folder apart from the sprites, with --out."
            )


def _name_and_hash(source: Source) -> list[object]:
    data = read_bytes(source.path, MAX_IMAGE_BYTES)
    content = _text_hash(data) if source.is_svg else file_hash(data)
    patch = source.has_guides, source.split, source.pad
    return [source.name, source.index, patch, source.path.suffix.lower(), content]


def _text_hash(data: bytes) -> str:
    """Hashes text so that the line ends, which git may change, make no difference."""
    return file_hash(data.replace(b"\r\n", b"\n"))


def _fingerprint(spec: Spec, inputs: object) -> str:
    settings = {key: value for key, value in asdict(spec).items() if key not in _PATH_KEYS}
    return file_hash(json.dumps([VERSION, library_versions(), settings, inputs]).encode())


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
            entry = entries[name] = _up_to_date(job, before)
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
    refuse(
        f"{path / file}: both {other!r} and {name!r} need this file. Rename one of them."
        for name, entry in entries.items()
        for file in entry.files
        if (other := owners.setdefault(file.lower(), name)) != name
    )


def _up_to_date(job: Job, before: _Built | None) -> _Built:
    if before and before.fingerprint == job.fingerprint:
        return replace(before, in_workspace=job.in_workspace)
    made = job.make()
    return _Built(job.fingerprint, job.in_workspace, made.count, tuple(made.pages), made.files)


def _built_before(folder: OwnedFolder, path: Path) -> dict[str, _Built]:
    """Reads the atlases and fonts of the last run, but for those whose files were all deleted."""
    contents = folder.manifest.get("contents")
    entries = {}
    for name, record in contents.items() if isinstance(contents, dict) else ():
        try:
            entry = _read_record(record, folder, path)
        except (KeyError, TypeError, ValueError):
            continue  # edited by hand: it is made again, like anything unknown
        if entry.files:
            entries[name] = entry
    return entries


def _read_record(record: dict[str, Any], folder: OwnedFolder, path: Path) -> _Built:
    files, intact = {}, True
    for name in record["files"]:
        if Path(name).name != name or name not in folder.manifest["files"]:
            raise ValueError(name)
        data = folder.read_intact(name)
        intact &= data is not None
        if (path / name).is_file():
            files[name] = data or (path / name).read_bytes()
    pages = tuple(
        PageFigures(str(page["file"]), *(int(page[key]) for key in ("width", "height", "used")))
        for page in record["pages"]
    )
    if not all(page.width * page.height for page in pages):
        raise ValueError(pages)
    fingerprint = record["fingerprint"] if intact else ""
    return _Built(fingerprint, bool(record["in_workspace"]), int(record["count"]), pages, files)


def build_art(
    workspace: Workspace, *, force: bool = False, progress: Progress = SILENT
) -> list[ArtResult]:
    """Makes every atlas and font of the workspace, and removes those whose spec is gone."""
    return _build(workspace, spec_files(workspace.atlas_specs), True, force, progress)


def build_chosen_art(
    workspace: Workspace, paths: Sequence[Path], *, force: bool = False, progress: Progress = SILENT
) -> list[ArtResult]:
    """Makes these specs, projects and folders of specs or sprites, and keeps all else."""
    inner = (found for path in paths for found in (path.is_dir() and spec_files(path)) or [path])
    distinct = {path.resolve(): path for path in inner}
    return _build(workspace, list(distinct.values()), False, force, progress)


def _build(
    workspace: Workspace, paths: list[Path], whole_workspace: bool, force: bool, progress: Progress
) -> list[ArtResult]:
    specs = [spec for found in try_each(read_specs, paths) for spec in found]
    chosen = _without_replaced(specs, progress)
    jobs = try_each(lambda spec: prepare(spec, workspace, progress), chosen)
    _refuse_shared_names(jobs)
    return [
        result
        for folder in ("textures", "fonts")
        for result in update_folder(
            workspace.out / folder,
            [job for job in jobs if job.folder == folder],
            whole_workspace=whole_workspace,
            force=force,
            progress=progress,
        )
    ]


def _without_replaced(
    specs: list[AtlasSpec | FontSpec], progress: Progress
) -> Iterator[AtlasSpec | FontSpec]:
    """Leaves out a project's atlas if a TOML spec has its name, and so has replaced it."""
    atlases = (spec for spec in specs if isinstance(spec, AtlasSpec))
    written = {s.name.lower(): s.origin for s in atlases if s.origin.suffix.lower() == ".toml"}
    for spec in specs:
        if spec.origin.suffix.lower() == PROJECT_SUFFIX and spec.name.lower() in written:
            progress.note(
                f"{spec.origin}: {spec.name}: left out, as {written[spec.name.lower()]} has that "
                "name. To use the project's settings, delete that spec."
            )
        else:
            yield spec


def _refuse_shared_names(jobs: list[Job]) -> None:
    first: dict[tuple[str, str], Job] = {}
    # Names that differ only in case are one file on Windows and macOS.
    refuse(
        f"{job.spec.origin}: has the name {job.spec.name!r}, as {other.spec.origin} has. "
        "Rename one."
        for job in jobs
        if (other := first.setdefault((job.folder, job.spec.name.lower()), job)) is not job
    )

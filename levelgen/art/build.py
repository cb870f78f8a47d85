"""Builds art in three stages: read the specs, find their inputs, make what has changed."""

from collections.abc import Sequence
from pathlib import Path

from levelgen.art.faults import refuse, try_each
from levelgen.art.jobs import Job, prepare
from levelgen.art.output_folder import update_folder
from levelgen.art.results import ArtResult
from levelgen.art.sources import SUFFIXES
from levelgen.art.specs import AtlasSpec, FontSpec, folder_spec, read_spec, spec_files
from levelgen.definitions.workspace import Workspace
from levelgen.support.errors import LevelgenError
from levelgen.support.progress import SILENT, Progress


def build_art(
    workspace: Workspace, *, force: bool = False, progress: Progress = SILENT
) -> list[ArtResult]:
    """Makes every atlas and font of the workspace, and removes those whose spec is gone."""
    return _build(workspace, spec_files(workspace.atlas_specs), True, force, progress)


def build_chosen_art(
    workspace: Workspace, paths: Sequence[Path], *, force: bool = False, progress: Progress = SILENT
) -> list[ArtResult]:
    """Makes these specs, folders of specs and folders of sprites, and keeps all else."""
    inner = (found for path in paths for found in (path.is_dir() and spec_files(path)) or [path])
    distinct = {path.resolve(): path for path in inner}
    return _build(workspace, list(distinct.values()), False, force, progress)


def _build(
    workspace: Workspace, paths: list[Path], whole_workspace: bool, force: bool, progress: Progress
) -> list[ArtResult]:
    jobs = try_each(lambda path: prepare(_spec(path), workspace, progress), paths)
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


def _spec(path: Path) -> AtlasSpec | FontSpec:
    if path.is_dir():
        return folder_spec(path)
    if path.suffix.lower() in (*SUFFIXES, ".ttf", ".otf"):
        raise LevelgenError(f"{path}: is not a spec. Give a TOML spec, or a folder of sprites.")
    return read_spec(path)


def _refuse_shared_names(jobs: list[Job]) -> None:
    first: dict[tuple[str, str], Job] = {}
    # Names that differ only in case are one file on Windows and macOS.
    refuse(
        f"{job.spec.origin}: has the name {job.spec.name!r}, as {other.spec.origin} has. "
        "Rename one."
        for job in jobs
        if (other := first.setdefault((job.folder, job.spec.name.lower()), job)) is not job
    )

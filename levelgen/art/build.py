"""Builds art in three stages: read the specs, find their inputs, make what has changed."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from levelgen.art.faults import refuse, try_each
from levelgen.art.jobs import Job, prepare
from levelgen.art.output_folder import update_folder
from levelgen.art.results import ArtResult
from levelgen.art.sources import PROJECT_SUFFIX
from levelgen.art.spec_files import read_specs, spec_files
from levelgen.art.specs import AtlasSpec, FontSpec
from levelgen.definitions.workspace import Workspace
from levelgen.support.progress import SILENT, Progress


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

"""Builds art in three stages: read the specs, find their inputs, and make what has changed."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from levelgen.art.faults import refuse, try_each
from levelgen.art.folder import update_folder
from levelgen.art.jobs import Job, prepare
from levelgen.art.outputs import ArtResult
from levelgen.art.spec_files import read_specs, spec_files
from levelgen.art.specs import AtlasSpec, FontSpec
from levelgen.definitions.workspace import Workspace
from levelgen.support.progress import SILENT, Progress


def build_art(
    workspace: Workspace, *, force: bool = False, progress: Progress = SILENT
) -> list[ArtResult]:
    """Makes every atlas and font of the workspace, and removes those whose spec is gone."""
    paths = spec_files(workspace.atlas_specs)
    return _build(workspace, paths, whole_workspace=True, force=force, progress=progress)


def build_chosen_art(
    workspace: Workspace, paths: Sequence[Path], *, force: bool = False, progress: Progress = SILENT
) -> list[ArtResult]:
    """Makes these specs, projects and folders of specs or sprites, and keeps all else."""
    distinct = {}
    for path in paths:
        specs_inside = spec_files(path) if path.is_dir() else []
        for found in specs_inside or [path]:
            distinct[found.resolve()] = found
    chosen = list(distinct.values())
    return _build(workspace, chosen, whole_workspace=False, force=force, progress=progress)


def _build(
    workspace: Workspace,
    paths: list[Path],
    *,
    whole_workspace: bool,
    force: bool,
    progress: Progress,
) -> list[ArtResult]:
    specs = [spec for found in try_each(read_specs, paths) for spec in found]
    chosen = _without_replaced(specs, progress)
    jobs = try_each(lambda spec: prepare(spec, workspace, progress), chosen)
    _refuse_shared_names(jobs)
    results = []
    for folder in ("textures", "fonts"):
        results += update_folder(
            workspace.out / folder,
            [job for job in jobs if job.folder == folder],
            whole_workspace=whole_workspace,
            force=force,
            progress=progress,
        )
    return results


def _without_replaced(
    specs: list[AtlasSpec | FontSpec], progress: Progress
) -> Iterator[AtlasSpec | FontSpec]:
    """Leaves out a project's atlas if a TOML spec has its name, and so has replaced it."""
    atlases = (spec for spec in specs if isinstance(spec, AtlasSpec))
    written = {s.name.lower(): s.origin for s in atlases if s.origin.suffix.lower() == ".toml"}
    for spec in specs:
        if isinstance(spec, AtlasSpec) and spec.is_from_project and spec.name.lower() in written:
            progress.note(
                f"{spec.origin}: {spec.name}: left out, as {written[spec.name.lower()]} has that "
                "name. To use the project's settings, delete that spec."
            )
        else:
            yield spec


def _refuse_shared_names(jobs: list[Job]) -> None:
    """Names that differ only in case are one file on Windows and macOS."""
    first: dict[tuple[str, str], Job] = {}
    faults = []
    for job in jobs:
        other = first.setdefault((job.folder, job.spec.name.lower()), job)
        if other is not job:
            faults.append(
                f"{job.spec.origin}: has the name {job.spec.name!r}, as {other.spec.origin} has. "
                "Rename one."
            )
    refuse(faults)

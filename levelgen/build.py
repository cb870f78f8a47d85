"""Builds one language's pack: plan, lay out, export."""

import os
from dataclasses import dataclass
from importlib.metadata import version
from itertools import count, takewhile
from typing import Any

from levelgen.errors import LevelgenError, some_of
from levelgen.export.guess_files import guess_files
from levelgen.export.meanings import export_meanings
from levelgen.export.owned_folder import OwnedFolder, owned_folder
from levelgen.export.word_lists import word_list_files
from levelgen.inputs import Inputs
from levelgen.layout.solver import Engine, Solver
from levelgen.pack.figures import measure
from levelgen.plan.released import LevelFile
from levelgen.plan.schedule import plan_schedule
from levelgen.progress import SILENT, Progress
from levelgen.results import BuildResult
from levelgen.words.database import read_credit
from levelgen.workspace import MAX_JOBS, MAX_SEED, Workspace

# These decide the bytes, so the manifest records their versions.
SOLVER_LIBRARIES = ("numba", "numpy", "ortools")


@dataclass(frozen=True)
class BuildOptions:
    levels: int | None = None
    seed: int | None = None
    jobs: int | None = None
    effort: float = 1.0
    engine: Engine = "auto"
    force: bool = False

    def __post_init__(self) -> None:
        for name, least, most in (
            ("levels", 1, None),
            ("seed", 0, MAX_SEED),
            ("jobs", 1, MAX_JOBS),
        ):
            value = getattr(self, name)
            if value is not None and not least <= value <= (most or value):
                raise LevelgenError(
                    f"{name} {value}: choose {least} to {most or 'the last level'}."
                )


def build_language(
    workspace: Workspace, language: str, options: BuildOptions, progress: Progress = SILENT
) -> BuildResult:
    solver = Solver(options.engine, options.effort)
    seed = workspace.seed if options.seed is None else options.seed
    inputs = Inputs.load(workspace, language)
    total = _level_count(inputs, options.levels)
    folder = workspace.pack_folder(language)
    names = [f"levels/{number}" for number in range(total)]

    files = word_list_files(inputs.lexicon)
    if credit := read_credit(workspace.db, f"words_{language}"):
        files["credits.txt"] = credit.encode()
    schedule = plan_schedule(inputs.definition, inputs.lexicon, inputs.released.days, seed)
    if schedule:
        files |= guess_files(schedule.answers, schedule.days)
    # A refusal should come now, not after a minute's work.
    with owned_folder(folder, force=options.force, progress=progress) as target:
        target.claim([*files, *names, *_foreign_levels_after(target, total)])

    kept, repairs = inputs.repaired(progress)
    _note_released(inputs, kept[:total], progress)
    jobs = options.jobs or _usable_cores()
    levels = kept[:total] + _new_levels(inputs, kept, total, seed, solver, jobs, progress)
    files |= {name: level.data for name, level in zip(names, levels, strict=True)}
    words = {word for file in levels for word in file.level.board.words}
    words.update([*schedule.answers, *schedule.days.values()] if schedule else [])
    meanings = export_meanings(workspace.db, inputs.definition, inputs.lexicon, words, progress)
    files |= meanings.files
    if meanings.credit:
        files["credits.txt"] = f"{credit}\n{meanings.credit}".lstrip("\n").encode()

    with owned_folder(folder, force=options.force, progress=progress) as target:
        facts = _manifest_facts(inputs, total, seed, solver)
        facts["libraries"] |= meanings.libraries
        target.publish(files, facts, displaced=_foreign_levels_after(target, total))
    changes = [line for number, line in repairs.items() if number <= total]
    figures = measure({number: file.level for number, file in enumerate(levels, 1)})
    return BuildResult(folder, figures, changes + (schedule.changes if schedule else []))


def _level_count(inputs: Inputs, wanted: int | None) -> int:
    available = inputs.last_level
    if wanted is not None and wanted > available:
        raise LevelgenError(
            f"{inputs.definition.path}: the tiers end at level {available}, and {wanted} levels "
            "were asked for. Ask for fewer, or make the last tier longer."
        )
    return wanted or available


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _foreign_levels_after(target: OwnedFolder, total: int) -> list[str]:
    """Another generator's levels that a game would play on into, with the wrong word ids."""
    foreign = set(target.foreign_files())
    return list(takewhile(foreign.__contains__, (f"levels/{n}" for n in count(total))))


def _note_released(inputs: Inputs, kept: list[LevelFile], progress: Progress) -> None:
    definition = inputs.definition
    if faulty := [number for number, file in enumerate(kept, 1) if file.is_faulty]:
        progress.note(
            f"{definition.language}: adopted levels with faults, kept as they are: "
            f"{some_of(faulty)}. `levelgen adopt --repair` mends them."
        )
    unmet = [
        n
        for n, pin in definition.pins.items()
        if n <= len(kept) and not pin.is_met_by(kept[n - 1].level)
    ]
    if unmet:
        progress.note(
            f"{definition.path}: released levels stay as they are, in spite of their pins: "
            f"{some_of(unmet)}. `levelgen reroll` applies a pin."
        )


def _new_levels(
    inputs: Inputs,
    kept: list[LevelFile],
    total: int,
    seed: int,
    solver: Solver,
    jobs: int,
    progress: Progress,
) -> list[LevelFile]:
    numbers = range(len(kept) + 1, total + 1)
    if not numbers:
        return []
    # These load numba, which a pack of released levels has no use for.
    from levelgen.plan.diagnosis import check_tiers
    from levelgen.plan.maker import Maker
    from levelgen.plan.pins import check_pins
    from levelgen.plan.planner import plan_levels

    definition = inputs.definition
    check_pins(definition, inputs.lexicon, numbers)
    check_tiers(definition, inputs.index, numbers)
    solver.prepare(progress)
    maker = Maker(inputs.index, solver, progress)
    made = []
    with progress.stage(f"{definition.language} levels", len(numbers)):
        for level in plan_levels(maker, definition, [f.level for f in kept], total, seed, jobs):
            made.append(LevelFile.of(level, inputs.lexicon))
            progress.advance()
    return made


def _manifest_facts(inputs: Inputs, total: int, seed: int, solver: Solver) -> dict[str, Any]:
    definition, alphabet = inputs.definition, inputs.definition.alphabet
    return {
        "language": definition.language,
        "name": definition.name,
        "levels": total,
        "words": sum(entry.is_listed for entry in inputs.lexicon.entries),
        "filtered": len(inputs.lexicon.filtered),
        "seed": seed,
        "engine": solver.engine,
        "effort": float(solver.effort),
        "libraries": {name: version(name) for name in SOLVER_LIBRARIES},
        "alphabet": {"upper": alphabet.upper, "lower": alphabet.lower, "fold": alphabet.fold},
        "keyboard": definition.keyboard,
        "dictionary": definition.dictionary,
    }

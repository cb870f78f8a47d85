"""Turns a pack's inputs into a pack in memory. It reads and writes no file."""

import os
from typing import NamedTuple

from levelgen.export.level_file import level_file
from levelgen.guess.schedule import plan_schedule
from levelgen.layout.solver import Solver
from levelgen.model.level import Level
from levelgen.model.options import BuildOptions
from levelgen.model.pack import GuessGame, Pack
from levelgen.plan.inputs import Inputs, note_unknown_tags
from levelgen.release.edited import with_edits
from levelgen.release.repair import kept_levels, note_kept_as_they_are
from levelgen.support.errors import LevelgenError
from levelgen.support.progress import Progress


class Compiled(NamedTuple):
    """`repairs` has a sentence for each released level or daily word that had to change."""

    pack: Pack
    repairs: list[str]


def compile_pack(inputs: Inputs, options: BuildOptions, progress: Progress) -> Compiled:
    count = level_count(inputs, options)
    note_unknown_tags(inputs, progress)
    guess, changed_days = _guess_game(inputs)
    kept, repairs = kept_levels(inputs, progress)
    # The planner never sees an edit, so that an edit to one level moves no other.
    earlier = [inputs.edits.planned.get(n, file.level) for n, file in enumerate(kept[:count], 1)]
    new = _new_levels(inputs, earlier, count, options, progress)
    rules, base = inputs.rules, inputs.related.base()
    unedited = kept + [
        level_file(level, inputs.lexicon) if rules.is_own(number) else base[number - 1]
        for number, level in enumerate(new, len(kept) + 1)
    ]
    files, edits_repaired = with_edits(inputs, inputs.edits, unedited, progress)
    repairs = {n: line for n, line in repairs.items() if n not in inputs.edits.levels}
    repairs |= edits_repaired
    repairs |= {n: f"level {n}: changed with its base" for n in inputs.related.followed}
    note_kept_as_they_are(inputs.rules, files[: min(len(kept), count)], progress)
    pack = Pack(
        name=inputs.rules.name,
        language=inputs.language,
        lexicon=inputs.lexicon,
        levels={number: file.level for number, file in enumerate(files[:count], 1)},
        chapters=inputs.rules.chapters_to(count),
        limit=inputs.limit,
        guess=guess,
        exact_files={number: file.data for number, file in enumerate(files[:count], 1)},
        listing=rules.listing,
        theme=rules.theme.intersection(w for f in files[:count] for w in f.level.board.words),
    )
    return Compiled(pack, [*(line for n, line in repairs.items() if n <= count), *changed_days])


def level_count(inputs: Inputs, options: BuildOptions) -> int:
    wanted, available = options.levels, inputs.last_level
    if wanted is not None and wanted > available:
        raise LevelgenError(
            f"{inputs.rules.path}: the tiers end at level {available}, and {wanted} levels "
            "were asked for. Ask for fewer, or make the last tier longer."
        )
    return wanted or min(available, len(inputs.related.base()) or available)


def _guess_game(inputs: Inputs) -> tuple[GuessGame | None, list[str]]:
    if inputs.guess is None:
        return None, []
    answers, days, changes = plan_schedule(
        inputs.guess, inputs.language.alphabet, inputs.lexicon, inputs.released.days, inputs.seed
    )
    return GuessGame(answers, days), changes


def _new_levels(
    inputs: Inputs, kept: list[Level], count: int, options: BuildOptions, progress: Progress
) -> list[Level]:
    numbers = range(len(kept) + 1, count + 1)
    if not numbers:
        return []
    # These load numba, which a pack of released levels has no use for.
    from levelgen.plan.diagnosis import check_tiers
    from levelgen.plan.pins import check_pins
    from levelgen.plan.planner import plan_levels
    from levelgen.plan.theme import maker_for
    from levelgen.plan.variant import plan_variant

    rules, solver = inputs.rules, Solver(options.engine, options.effort)
    check_pins(rules, inputs.lexicon, numbers)
    for first, last in rules.remade or [(1, count)]:
        check_tiers(rules, inputs.index, range(max(first, numbers.start), min(last, count) + 1))
    solver.prepare(progress)
    maker, jobs = maker_for(inputs, solver, progress), options.jobs or usable_cores()
    if rules.remade:
        base = [file.level for file in inputs.related.base()]
        planned = plan_variant(maker, rules, kept, base, count, inputs.seed)
    else:
        planned = plan_levels(maker, rules, kept, count, inputs.seed, jobs)
    made = []
    with progress.stage(f"{rules.name} levels", len(numbers)):
        for level in planned:
            made.append(level)
            progress.advance()
    return made


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

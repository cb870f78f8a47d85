"""What a caller may choose about a build."""

import os
from dataclasses import dataclass, replace
from typing import Literal, get_args

from levelgen.model.limits import MAX_EFFORT, MAX_JOBS, MAX_SEED, MIN_EFFORT
from levelgen.support.errors import LevelgenError

Engine = Literal["auto", "cpsat"]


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
        check_search(self.engine, self.effort)

    @property
    def threads(self) -> int:
        """By default there is one for each core that this process may use."""
        if hasattr(os, "sched_getaffinity"):
            return self.jobs or len(os.sched_getaffinity(0))
        return self.jobs or os.cpu_count() or 1

    def whole(self) -> "BuildOptions":
        """The same options for a pack of all its levels."""
        return replace(self, levels=None)


def check_search(engine: Engine, effort: float) -> None:
    if engine not in get_args(Engine):
        raise LevelgenError(f"engine {engine!r}: choose 'auto' or 'cpsat'.")
    if not MIN_EFFORT <= effort <= MAX_EFFORT:
        raise LevelgenError(f"effort {effort}: choose {MIN_EFFORT:g} to {MAX_EFFORT:g}.")

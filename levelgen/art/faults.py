"""Gathers the faults of many files, so that one run names them all."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from levelgen.support.errors import LevelgenError

MOST_SHOWN = 30  # about a screenful

Item = TypeVar("Item")
Result = TypeVar("Result")


def try_each(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Does `work` on every item, and raises one error that names all the failures."""
    results, faults = [], []
    for item in items:
        try:
            results.append(work(item))
        except LevelgenError as error:
            faults.append(str(error))
    refuse(faults)
    return results


def refuse(faults: Iterable[str]) -> None:
    """Raises one error that lists the faults, if there are any."""
    distinct = list(dict.fromkeys(faults))
    if len(distinct) > MOST_SHOWN:
        distinct[MOST_SHOWN:] = [f"... and {len(distinct) - MOST_SHOWN:,} more faults."]
    if distinct:
        raise LevelgenError("\n".join(distinct))

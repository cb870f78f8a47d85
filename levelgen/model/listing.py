"""How a game offers a named pack."""

from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple, get_args

PackKind = Literal["event", "daily", "kids", "variant"]
PACK_KINDS: tuple[PackKind, ...] = get_args(PackKind)
NAMED_PACKS = "packs"  # their folder in a workspace, in the output, in a release and in a site


@dataclass(frozen=True)
class Listing:
    """The fields are the manifest's keys, which docs/formats.md explains. None is not set."""

    kind: PackKind
    title: str
    start: date | None = None
    end: date | None = None
    yearly: bool | None = None
    reward: int | None = None
    base: str | None = None
    first: int | None = None
    last: int | None = None
    share: float | None = None


class Picture(NamedTuple):
    name: str
    data: bytes


def pack_option(name: str, *, is_named: bool) -> str:
    """What picks the pack on the command line."""
    return f"--pack {name}" if is_named else f"--lang {name}"

"""Lets one file take its tiers from another: `extends = "tiers/campaign.toml"`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from levelgen.definitions.rules import Span
from levelgen.definitions.values import FileFaults, parse_span, rising_span
from levelgen.model.limits import MAX_LEVELS
from levelgen.support.errors import FileError, LevelgenError
from levelgen.support.toml_files import read_toml

Table = dict[str, Any]

SHIPPED = Path(__file__).parent
# Pins, chapters and the seed are about one pack's own levels, so they are not inherited.
INHERITED = ("max_board", "tags_off_list", "defaults", "tier")


def with_inherited(
    path: Path, tables: Table, schema: Path, trail: Sequence[Path] = (), also_in: Path = SHIPPED
) -> Table:
    """Returns the file's tables, with its own tiers laid over those of the file it extends."""
    if "extends" in tables:
        source = _extended_file(path, tables["extends"], trail, also_in)
        base = with_inherited(source, read_toml(source, schema), schema, [*trail, path], also_in)
        if "tier" not in base:
            raise FileError(path, f"{source} has no [[tier]] to take.", "extends")
        tables = {
            **{key: base[key] for key in INHERITED if key in base},
            **tables,
            "defaults": base.get("defaults", {}) | tables.get("defaults", {}),
            "tier": overlaid(path, base["tier"], tables.get("tier", [])),
        }
    if "last_level" in tables and "tier" in tables:
        tables = tables | {"tier": _ending_at(tables["tier"], tables["last_level"])}
    return tables


def _extended_file(path: Path, name: str, trail: Sequence[Path], also_in: Path) -> Path:
    """Looks beside the extending file, in the folder `also_in`, and among the shipped files."""
    found = [f for f in (path.parent / name, also_in / name, SHIPPED / name) if f.is_file()]
    seen = [file.resolve() for file in (*trail, path)]
    if not found:
        raise FileError(
            path, f"there is no {path.parent / name}, and no shipped {name}.", "extends"
        )
    if found[0].resolve() in seen:
        circle = " extends ".join(file.name for file in (*trail, path, found[0]))
        raise FileError(path, f"goes round in a circle: {circle}.", "extends")
    return found[0]


def overlaid(path: Path, inherited: list[Table], own: list[Table]) -> list[Table]:
    """An own tier changes the rules that it names, on the levels that it names."""
    faults, end = FileFaults(path), 0
    for position, table in enumerate(own, 1):
        with faults.at(f"tier {position} (levels {_levels(table)})"):
            if rising_span("levels", table["levels"]).least <= end:
                raise LevelgenError(f"must start after level {end}: tiers do not overlap.")
            end = _levels(table).most
    faults.stop_if_any()
    tiers = _ending_at(inherited, max(end, _levels(inherited[-1]).most))
    for table in own:
        first, last = _levels(table)
        tiers = [
            *_cut(tiers, Span(1, first - 1)),
            *(tier | table | {"levels": tier["levels"]} for tier in _cut(tiers, Span(first, last))),
            *_cut(tiers, Span(last + 1, MAX_LEVELS)),
        ]
    return tiers


def _ending_at(tiers: list[Table], last: int) -> list[Table]:
    """Drops the tiers past this level, and makes the last one end on it."""
    *earlier, final = _cut(tiers, Span(1, last)) or tiers
    return [*earlier, final | {"levels": [_levels(final).least, last]}]


def _cut(tiers: list[Table], span: Span) -> list[Table]:
    """Returns the parts of the tiers that lie within the span."""
    parts = []
    for tier in tiers:
        first, last = max(_levels(tier).least, span.least), min(_levels(tier).most, span.most)
        if first <= last:
            parts.append(tier | {"levels": [first, last]})
    return parts


def _levels(table: Table) -> Span:
    return parse_span(table["levels"])

"""Reads a named pack's file, packs/NAME.toml. docs/reference/packs.md explains each key."""

import json
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import cache, partial
from pathlib import Path
from typing import Any

from levelgen.definitions.chapters import find_picture, scenes_in
from levelgen.definitions.extends import Table, overlaid, with_inherited
from levelgen.definitions.language import SCHEMA, load_definition
from levelgen.definitions.pack import parse_pack
from levelgen.definitions.rules import Definition, PackRules, Span, Theme
from levelgen.definitions.values import FileFaults, parse_date, parse_span, parse_tags
from levelgen.model.lexicon import TONE_TAGS
from levelgen.model.pack import Listing
from levelgen.support.errors import FileError, LevelgenError
from levelgen.support.toml_files import read_toml

WEEK = 7
NO_LEVELS = Span(1, 0)  # what a variant remakes if it changes only the economy

_EVERY_KIND = {"format", "kind", "language", "title", "background", "seed", "tier", "pin"}
_OWN_TIERS = {"extends", "max_board", "tags_off_list", "defaults"}
_RUN = {*_OWN_TIERS, "last_level", "chapters"}
KEYS = {
    "event": {*_RUN, "start", "end", "yearly", "reward", "theme_tags", "theme_words"},
    "daily": {*_OWN_TIERS, "start", "days"},
    "kids": _RUN,
    "variant": {"base", "share", "economy"},
}
NEEDED = {"event": ("start", "end"), "daily": ("start",), "kids": (), "variant": ()}

FileOf = Callable[[str], Path]


def read_pack_file(path: Path) -> Table:
    tables = read_toml(path, _schema())
    kind, faults = tables["kind"], FileFaults(path)
    for key in sorted(tables.keys() - _EVERY_KIND - KEYS[kind]):
        with faults.at(key):
            kinds = " or ".join(other for other, keys in KEYS.items() if key in keys)
            raise LevelgenError(f"is for the kind {kinds}, and this is {kind}. Take it out.")
    for key in (key for key in NEEDED[kind] if key not in tables):
        with faults.at(key):
            raise LevelgenError(f"is missing, and the kind {kind} needs it.")
    if kind == "variant" and "tier" not in tables and not tables.get("economy"):
        with faults.at("tier"):
            raise LevelgenError("is missing, and the kind variant needs it or [economy].")
    faults.stop_if_any()
    return tables


def load_named_pack(path: Path, language_file: FileOf, pack_file: FileOf) -> Definition:
    """The two functions find a language's file by its code, and any pack's by its name."""
    tables = read_pack_file(path)
    language_path = _found(path, "language", language_file, tables["language"])
    campaign = load_definition(language_path)
    if tables["kind"] == "variant":
        base_path = _found(path, "base", pack_file, tables.get("base") or tables["language"])
        return _variant(path, tables, campaign, base_path)
    return _with_own_tiers(path, tables, campaign)


@cache
def _schema() -> dict[str, Any]:
    """Joins the schema of a pack's own keys to that of the keys it shares with other files."""
    own, shared, workspace = (
        json.loads(SCHEMA.with_name(f"{name}.schema.json").read_text(encoding="utf-8"))
        for name in ("pack", "definition", "workspace")
    )
    common = {k: v for k, v in shared["properties"].items() if k in _EVERY_KIND | _RUN}
    common["economy"] = workspace["properties"]["economy"]
    parts = workspace["$defs"] | shared["$defs"]
    return {**own, "properties": common | own["properties"], "$defs": parts}


def _found(path: Path, key: str, file_of: FileOf, name: str) -> Path:
    try:
        return file_of(name)
    except LevelgenError as error:
        raise FileError(path, str(error), key) from error


def _with_own_tiers(path: Path, tables: Table, campaign: Definition) -> Definition:
    kind, faults = tables["kind"], FileFaults(path)
    listing = _listing(path, tables)
    rules = parse_pack(
        path, _all_tables(path, tables, campaign), campaign.language.alphabet, faults
    )
    faults.stop_if_any()
    # What the campaign keeps out of its list, its language's other packs keep out too.
    off_list = rules.tags_off_list | campaign.pack.tags_off_list
    rules = replace(
        rules,
        listing=listing,
        tags_off_list=off_list | TONE_TAGS if kind == "kids" else off_list,
        avoids_campaign=kind in ("event", "daily"),
    )
    if kind == "daily" and listing.start:
        rules = _by_weekday(rules, listing.start)
    theme = _theme(path, tables) if kind == "event" else None
    background, scenes = _background(path, tables), scenes_in(path, tables)
    return Definition(path, campaign.language, rules, None, theme, background, scenes)


def _variant(path: Path, tables: Table, campaign: Definition, base_path: Path) -> Definition:
    if base_path == campaign.path:
        base, base_tables = campaign, read_toml(base_path, SCHEMA)
    else:
        base_tables = read_pack_file(base_path) if base_path.parent == path.parent else {}
        if base_tables.get("language") != tables["language"] or base_tables["kind"] == "variant":
            advice = f"Name {tables['language']}, or an event, daily or kids pack of that language."
            raise FileError(path, f"{base_path.stem} cannot be its base. {advice}", "base")
        if "economy" in tables:
            cause = "all packs share a player's coins, so only a campaign's variant may change it."
            raise FileError(path, f"{cause} Take out `base`, or this table.", "economy")
        base = _with_own_tiers(base_path, base_tables, campaign)

    tiers = tables.get("tier", [])
    spans = tuple(parse_span(tier["levels"]) for tier in tiers) or (NO_LEVELS,)
    first, last = spans[0].least, spans[-1].most
    if last > base.pack.level_count:
        raise FileError(
            path,
            f"{base.pack.name} ends at level {base.pack.level_count}. Choose levels up to that.",
            f"levels {spans[-1]}",
        )
    inherited = _all_tables(base_path, base_tables, campaign)
    own = {
        "extends": base_path.name,
        "tier": overlaid(path, inherited["tier"], tiers),
        "pin": tables.get("pin", []),
    }
    faults = FileFaults(path)
    rules = parse_pack(path, inherited | own, campaign.language.alphabet, faults)
    for number in (n for n in rules.pins if not any(span.holds(n) for span in spans)):
        with faults.at(f"pin for level {number}"):
            raise LevelgenError(f"the level is {base.pack.name}'s. Give it a [[tier]] here first.")
    faults.stop_if_any()
    share = tables["share"] / 100 if "share" in tables else None
    rules = replace(
        base.pack,
        path=path,
        name=path.stem,
        tiers=rules.tiers,
        limit=rules.limit,
        pins={n: pin for n, pin in base.pack.pins.items() if any(s.holds(n) for s in spans)}
        | dict(rules.pins),
        seed=tables.get("seed", base.pack.seed),
        remade=spans,
        listing=replace(
            _listing(path, tables),
            base=base.pack.name,
            first=first,
            last=last,
            share=share,
            economy=tables.get("economy"),
        ),
    )
    if (of_base := base.pack.listing) and of_base.kind == "daily" and of_base.start:
        rules = _by_weekday(rules, of_base.start)
    background = _background(path, tables) or base.background
    return Definition(path, campaign.language, rules, None, base.theme, background, base.scenes)


def _all_tables(path: Path, tables: Table, campaign: Definition) -> Table:
    length = {"last_level": tables["days"]} if "days" in tables else {}
    return with_inherited(path, tables | length, SCHEMA, also_in=campaign.path.parent)


def _listing(path: Path, tables: Table) -> Listing:
    faults, days = FileFaults(path), {}
    for key in (key for key in ("start", "end") if key in tables):
        with faults.at(key):
            days[key] = day = parse_date(tables[key])
            if tables.get("yearly") and (day.month, day.day) == (2, 29):
                raise LevelgenError("not every year has 29 February. Choose a day next to it.")
    start, end = days.get("start"), days.get("end")
    with faults.at("end"):
        if start and end and end < start:
            raise LevelgenError(f"{end} is before the start, {start}.")
        a_year_on = start and (start.year + 1, start.month, start.day)
        if tables.get("yearly") and end and a_year_on and end.timetuple()[:3] >= a_year_on:
            raise LevelgenError("a yearly event must end before it starts again.")
    faults.stop_if_any()
    title = tables.get("title", path.stem)
    return Listing(tables["kind"], title, start, end, tables.get("yearly"), tables.get("reward"))


def _by_weekday(rules: PackRules, start: date) -> PackRules:
    """A daily pack's rhythm is written from Monday, and the planner counts it from level 1."""
    for tier in rules.tiers:
        if len(tier.rhythm) % WEEK:
            raise FileError(
                rules.path, "rhythm needs a number for each day from Monday to Sunday.", tier.label
            )
    day = start.weekday()
    tiers = (replace(tier, rhythm=tier.rhythm[day:] + tier.rhythm[:day]) for tier in rules.tiers)
    return replace(rules, tiers=tuple(tiers))


def _theme(path: Path, tables: Table) -> Theme:
    theme = Theme(parse_tags(tables.get("theme_tags", ())), tuple(tables.get("theme_words", ())))
    if not (theme.tags or theme.words):
        raise FileError(path, "an event needs a theme. Set theme_tags or theme_words.")
    return theme


def _background(path: Path, tables: Table) -> Path | None:
    if "background" not in tables:
        return None
    return _found(path, "background", partial(find_picture, path), tables["background"])

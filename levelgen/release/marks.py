"""A frozen pack's mark, which says where it is released and under which tiers.

The mark is kept apart from the released file, so that the loss of that file is noticed.
"""

import json
import os
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from levelgen.definitions import PackRules, Tier
from levelgen.definitions.workspace import SETTINGS_NAME, Workspace
from levelgen.model.difficulty import difficulty
from levelgen.model.level import Level
from levelgen.plan.inputs import Inputs
from levelgen.support.errors import FileError, some_of
from levelgen.support.text_files import MEGABYTE, compact_json, read_text
from levelgen.support.toml_files import refuse_newer

MARKS_FOLDER = ".levelgen-released"
MARK_FORMAT = 1
MAX_MARK_BYTES = 50 * MEGABYTE
NEAR_ENOUGH = 0.25  # The share by which a level may miss its pin's difficulty.


def mark_file(workspace: Workspace, name: str) -> Path:
    return workspace.root / MARKS_FOLDER / f"{name}.txt"


def mark_text(workspace: Workspace, rules: PackRules) -> bytes:
    """The first line is a JSON object about the pack, and each later line is one of its tiers."""
    head = {"format": MARK_FORMAT, "released": _place_of(workspace, rules.name)}
    lines = [compact_json(head), *(compact_json(_rules_of(tier)) for tier in rules.tiers)]
    return "\n".join([*lines, ""]).encode()


def require_released_file(workspace: Workspace, name: str) -> None:
    """A build without the released file would plan the players' levels anew."""
    record, mark = workspace.released_file(name), mark_file(workspace, name)
    if record.exists() or not mark.exists():
        return
    was_at, folder = _read(mark)[0].get("released"), workspace.released
    if was_at == _place_of(workspace, name):
        advice = "Restore it from version control"
    elif folder.is_dir() and not any(folder.glob("[!.]*")):
        return  # Naming another, empty, folder is the way to start again on purpose.
    else:
        advice = f"It was {was_at}. Correct paths.released in {workspace.root / SETTINGS_NAME}"
    raise FileError(
        record,
        f"is missing, though {name} was frozen. {advice}. If no player ever had those levels, "
        f"delete {mark} and they are planned anew.",
    )


def ignored_rules(workspace: Workspace, inputs: Inputs) -> Iterator[str]:
    """Says which released levels stay as they are in spite of a new tier or of a pin."""
    rules = inputs.rules
    kept = {
        number: file.level
        for number, file in enumerate(inputs.released.levels, 1)
        if number not in inputs.edits.levels and rules.is_own(number)
    }
    reroll = f"`levelgen reroll {rules.option}"
    if ranges := _ranges(_under_new_tiers(workspace, inputs, kept)):
        yield (
            f"{rules.path}: released levels stay as they are, though their tier has changed: "
            f"{some_of(ranges)}. {reroll} {ranges[0]}` makes them anew by today's tier."
        )
    if unmet := [n for n in rules.pins if n in kept and not _meets_pin(inputs, n, kept[n])]:
        yield (
            f"{rules.path}: released levels stay as they are, in spite of their pins: "
            f"{some_of(unmet)}. {reroll} {unmet[0]}` applies a pin."
        )


def _under_new_tiers(workspace: Workspace, inputs: Inputs, kept: dict[int, Level]) -> list[int]:
    rules, mark = inputs.rules, mark_file(workspace, inputs.rules.name)
    if not mark.exists():
        # Release 0.1 recorded no tiers, so only a level that is plainly outside its tier shows.
        if not kept or inputs.lexicon.is_adopted:
            return []
        unpinned = (number for number in kept if number not in rules.pins)
        return [number for number in unpinned if not _fits(kept[number], rules.tier(number))]
    changed = []
    for then in _read(mark)[1:]:
        for tier in rules.tiers:
            first = max(then["levels"][0], tier.levels.least)
            last = min(then["levels"][1], tier.levels.most)
            now = _rules_of(tier) if first <= last else {}
            if any(then[key] != now[key] for key in then.keys() & now.keys() - {"levels"}):
                changed += [number for number in range(first, last + 1) if number in kept]
    return changed


def _fits(level: Level, tier: Tier) -> bool:
    """A repair may have left the board a word short."""
    count = len(level.board.words)
    has_size = tier.words.least - 1 <= count <= tier.words.most
    return has_size and tier.dial_length.holds(len(level.dial))


def _meets_pin(inputs: Inputs, number: int, level: Level) -> bool:
    pin, score = inputs.rules.pins[number], inputs.lexicon.score
    if pin.max_score and any((score(word) or 0) > pin.max_score for word in level.board.words):
        return False
    if pin.difficulty and abs(difficulty(level, inputs.lexicon) / pin.difficulty - 1) > NEAR_ENOUGH:
        return False
    return pin.is_met_by(level)


def _ranges(numbers: list[int]) -> list[str]:
    spans: list[list[int]] = []
    for number in numbers:
        if spans and spans[-1][1] == number - 1:
            spans[-1][1] = number
        else:
            spans.append([number, number])
    return [str(first) if first == last else f"{first}-{last}" for first, last in spans]


def _rules_of(tier: Tier) -> dict[str, Any]:
    """The tier as JSON gives it back. Raising `max_word_uses` for a longer pack is no change."""
    rules: dict[str, Any] = json.loads(json.dumps(asdict(tier), default=sorted))
    del rules["max_word_uses"]
    return rules


def _place_of(workspace: Workspace, name: str) -> str:
    record = workspace.released_file(name)
    if record.is_absolute() and not record.is_relative_to(workspace.root):
        return record.as_posix()
    return Path(os.path.relpath(record, workspace.root)).as_posix()


def _read(mark: Path) -> list[dict[str, Any]]:
    try:
        head, *tiers = map(json.loads, read_text(mark, MAX_MARK_BYTES).strip().split("\n"))
        refuse_newer(mark, head["format"], MARK_FORMAT)
        return [head, *({**t, "levels": [int(t["levels"][0]), int(t["levels"][1])]} for t in tiers)]
    except (ValueError, TypeError, LookupError) as error:
        advice = "Delete it, and the next `levelgen freeze` writes it again."
        raise FileError(mark, f"is damaged. {advice}") from error

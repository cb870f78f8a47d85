"""What a typical player earns and spends along a campaign. page/economy.js shows it."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from levelgen.definitions.economy import economy_with
from levelgen.definitions.workspace import Workspace
from levelgen.model import economy as model
from levelgen.model.economy import NAMELESS_CHAPTER_LEVELS, SOURCES, Demand, Entry, ledger
from levelgen.model.pack import Chapter
from levelgen.review.report.subject import Subject
from levelgen.support.errors import LevelgenError
from levelgen.support.package import bundled

LEAST_STARTS = 20  # With fewer, a level's mean number of hints is mostly chance.
LEAST_HINTS_TO_SCALE = 3  # that the model expects on all the measured levels together
SETTINGS_FILES = ("connect/settings.js", "connect/pack-settings.js")


def economy_content(workspace: Workspace, subject: Subject) -> dict[str, Any] | None:
    """Only a campaign or its variant has one, and only if none of its levels is missing."""
    count, definition = len(subject.levels), subject.definition
    if definition is None or not count or max(subject.levels) != count:
        return None
    listing = definition.pack.listing
    if listing and listing.base != definition.language.code:
        return None
    try:
        chapters = chapters_of(subject.pack.chapters, count)
    except LevelgenError:  # The report lists the damaged manifest among its faults.
        return None
    economy = economy_with(workspace.economy, (listing and listing.economy) or {})
    hints, measured, scale = _hints(subject)
    entries = list(ledger(demands_of(subject, hints, chapters), economy))
    return {
        "start": economy["start"]["coins"],
        "price": economy["prices"]["random"],
        "habits": [model.LEVELS_A_DAY, model.WORDS_A_MISS],
        "measured": measured,
        "scale": scale and round(scale, 2),
        "balances": [entry.balance for entry in entries],
        "short": [number for number, entry in enumerate(entries, 1) if entry.unmet],
        "total": _sums(entries),
        "chapters": [
            {**chapter._asdict(), **_sums(entries[chapter.first - 1 : chapter.last])}
            for chapter in chapters
        ],
        "ownFiles": [name for name in SETTINGS_FILES if _is_own(workspace, name)],
    }


def chapters_of(named: Sequence[Chapter], count: int) -> list[Chapter]:
    """As in the game, the levels before the first named chapter are cut into nameless ones."""
    named = [chapter for chapter in named if chapter.first <= count]
    end = named[0].first - 1 if named else count
    firsts = range(1, end + 1, NAMELESS_CHAPTER_LEVELS)
    nameless = [
        Chapter(f"Chapter {number}", first, min(first + NAMELESS_CHAPTER_LEVELS - 1, end))
        for number, first in enumerate(firsts, 1)
    ]
    return [*nameless, *named]


def _hints(subject: Subject) -> tuple[dict[int, float], int, float | None]:
    """Each level's hints, how many levels have measured ones, and the scale of the others'."""
    expected = {number: play.hints for number, play in subject.plays.items()}
    measured = {
        number: tally.hints / tally.hinted
        for number, tally in subject.tallies.items()
        if tally.hinted >= LEAST_STARTS
    }
    # A tutorial's hint is taken because it is offered, and says nothing about the model.
    compared = [number for number in measured if number not in model.FREE_HINTS]
    expected_there = sum(expected[number] for number in compared)
    if expected_there < LEAST_HINTS_TO_SCALE:
        return expected | measured, len(measured), None
    scale = sum(measured[number] for number in compared) / expected_there
    scaled = {number: scale * hints for number, hints in expected.items()}
    return scaled | measured, len(measured), scale


def demands_of(subject: Subject, hints: dict[int, float], chapters: list[Chapter]) -> list[Demand]:
    """The player's bonus words are the everyday words that are not on the board."""
    ends, demands = {chapter.last for chapter in chapters}, []
    for number, level in sorted(subject.levels.items()):
        words, tried = level.board.words, subject.coverages.get(number)
        longest, bonus_words = max(map(len, words), default=0), len(tried.missed) if tried else 0
        demands.append(Demand(len(words), longest, bonus_words, hints[number], number in ends))
    return demands


def _sums(entries: Sequence[Entry]) -> dict[str, Any]:
    earned: Counter[str] = Counter()
    for entry in entries:
        earned.update(entry.earned)
    return {
        "earned": {source: earned[source] for source in SOURCES},
        "spent": sum(entry.spent for entry in entries),
        "wanted": sum(entry.wanted for entry in entries),
        "unmet": sum(entry.unmet for entry in entries),
        "balance": entries[-1].balance,
    }


def _is_own(workspace: Workspace, name: str) -> bool:
    own = workspace.own_runtime / name
    return own.is_file() and own.read_bytes() != (bundled("runtime") / name).read_bytes()

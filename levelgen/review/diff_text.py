"""A diff as people read it."""

from collections.abc import Iterator, Sequence
from datetime import date

from levelgen.review.diff import MOST_LISTED, LanguageDiff, LevelChange, PackDiff, spans
from levelgen.support.errors import counted, some_of

_KINDS = {
    "unreadable": "cannot be read (`levelgen check` says why)",
    "readable": "could not be read before",
    "layout": "the same words, laid out differently",
    "file": "the same board, but the file's bytes differ",
}


def diff_lines(diff: PackDiff) -> Iterator[str]:
    for language, changes in diff.languages.items():
        yield f"{language}: {_headline(changes)}"
        if changes.status == "changed":
            yield from (f"  {line}" for line in _details(changes))
    yield ""
    if not diff.released_changed:
        yield "No released level or daily word changed."
    for language, changes in diff.languages.items():
        for noun, listed in (
            ("levels", spans(changes.released_levels)),
            ("daily words", _day_spans(changes.released_days)),
        ):
            if listed:
                yield f"Released {noun} of {language} changed: {some_of(listed, 10)}"
    yield _verdict(diff)
    yield from (f"  {line}" for line in diff.reasons or diff.cautions)


def _verdict(diff: PackDiff) -> str:
    if diff.reasons:
        return "Saved games do NOT survive."
    if any(changes.stranding_levels for changes in diff.languages.values()):
        return "Saved games survive, but some are at risk in an existing libGDX game."
    return "Saved games survive."


def _headline(diff: LanguageDiff) -> str:
    levels = diff.levels
    return {
        "same": f"no changes in {counted(levels.unchanged, 'level')}",
        "added": f"a new pack of {counted(len(levels.added), 'level')}",
        "removed": f"the pack is gone, with its {counted(len(levels.removed), 'level')}",
        "changed": f"{counted(len(levels.changed), 'level')} changed, {len(levels.added):,} added, "
        f"{len(levels.removed):,} removed, {levels.unchanged:,} unchanged",
    }[diff.status]


def _details(diff: LanguageDiff) -> Iterator[str]:
    levels, words, guess = diff.levels, diff.words, diff.guess
    for change in levels.changed[:MOST_LISTED]:
        yield f"level {change.level}: {_level_text(change)}"
    rest = [change.level for change in levels.changed[MOST_LISTED:]]
    for title, numbers in (
        ("more levels changed", rest),
        ("levels added", levels.added),
        ("levels removed", levels.removed),
    ):
        yield from _listing(title, spans(numbers), len(numbers))
    for title, items in {
        "words added": words.added,
        "words removed": words.removed,
        "words filtered": words.filtered,
        "words no longer filtered": words.unfiltered,
        "words with a new id": [f"{r.word} {r.old} -> {r.new}" for r in words.renumbered],
        "ids with a new word": [f"{r.id} {r.old} -> {r.new}" for r in words.reused_ids],
        "answers added": guess.answers_added,
        "answers removed": guess.answers_removed,
        "daily words changed": [f"{c.day} {c.old} -> {c.new}" for c in guess.days_changed],
    }.items():
        yield from _listing(title, items, len(items))
    for title, days in (("days added", guess.days_added), ("days removed", guess.days_removed)):
        yield from _listing(title, _day_spans(days), len(days))


def _listing(title: str, items: Sequence[str], count: int) -> Iterator[str]:
    if items:
        hint = " (--json lists all)" if len(items) > MOST_LISTED else ""
        yield f"{title} ({count:,}): {some_of(items, MOST_LISTED)}{hint}"


def _level_text(change: LevelChange) -> str:
    words = [*(f"-{word}" for word in change.went), *(f"+{word}" for word in change.came)]
    dial = f"dial {change.old_dial} -> {change.new_dial}, " if change.kind == "dial" else ""
    return _KINDS.get(change.kind) or f"{dial}{' '.join(words)}".removesuffix(", ")


def _day_spans(days: Sequence[str]) -> list[str]:
    numbers = spans(date.fromisoformat(day).toordinal() for day in days)
    return [" to ".join(str(date.fromordinal(int(n))) for n in s.split("-")) for s in numbers]

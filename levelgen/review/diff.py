"""What changed between two packs, and whether saved games survive, as data and as text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import asdict, dataclass
from datetime import date
from itertools import groupby
from pathlib import Path
from typing import Any, Literal, NamedTuple

from levelgen.definitions.workspace import LANGUAGE_CODE, PACK_NAME, Workspace
from levelgen.export.level_file import decode_level, word_ids
from levelgen.export.pack_folder import PackFolder, is_pack_folder, pack_folders
from levelgen.model.level import Level, dial_key
from levelgen.model.pack import NAMED_PACKS
from levelgen.release.record import read_released
from levelgen.support.errors import LevelgenError, counted, some_of
from levelgen.support.owned_folder import read_manifest


@dataclass(frozen=True)
class Snapshot:
    """One side of a comparison. A released file has no word lists, so `has_lists` is False."""

    files: Mapping[int, bytes]
    spellings: Mapping[int, str]
    filtered: frozenset[str]
    answers: frozenset[str]
    days: Mapping[date, str]
    has_lists: bool

    def level(self, number: int) -> Level | None:
        """Returns None for a level that a game could not load."""
        try:
            return decode_level(self.files[number], self.spellings)
        except LevelgenError:
            return None


class Pairing(NamedTuple):
    """A pack's old and new path. A side that lacks the pack has None."""

    language: str
    old: Path | None
    new: Path | None


def read_snapshot(path: Path | None) -> Snapshot:
    nothing: frozenset[str] = frozenset()
    if path is None:
        return Snapshot({}, {}, nothing, nothing, {}, has_lists=True)
    if path.is_dir():
        pack = PackFolder(path)
        files = {number: pack.level_data(number) for number in pack.numbers}
        filtered, answers = frozenset(pack.filtered), frozenset(pack.answers)
        return Snapshot(files, pack.spellings, filtered, answers, pack.days, has_lists=True)
    released = read_released(path)
    spellings: dict[int, str] = {}
    for level, data, _ in released.levels:
        spellings.update(zip(word_ids([data]), level.board.words, strict=True))
    files = {number: file.data for number, file in enumerate(released.levels, 1)}
    return Snapshot(files, spellings, nothing, nothing, released.days, has_lists=False)


def pair_languages(old: Path, new: Path) -> list[Pairing]:
    """Pairs up the packs of two folders. If either path is a single pack, only that counts."""
    before, after = _languages_at(old), _languages_at(new)
    named = [path for path in (new, old) if _is_one_language(path)]
    # Another generator's folder may be a copy under any name.
    stated = [path for path in named if _stated_language(path)]
    if len(named) == 2:
        if len(stated) == 2 and before.keys() != after.keys() and not _is_variant(new, min(before)):
            raise LevelgenError(
                f"{old} is the language '{min(before)}' and {new} is '{min(after)}'. "
                "Compare a language with itself."
            )
        return [Pairing(_language_of([*stated, new][0]), old, new)]
    if named and not stated and not before.keys() & after.keys():
        raise LevelgenError(
            f"{named[0]}: does not say which language it is. "
            "Name one language's folder on both sides."
        )
    languages = [_language_of(named[0])] if named else sorted(before | after)
    return [Pairing(code, before.get(code), after.get(code)) for code in languages]


def _languages_at(path: Path) -> dict[str, Path]:
    if not path.exists():
        raise LevelgenError(f"{path}: does not exist.")
    if not path.is_dir() and path.suffix != ".txt":
        raise LevelgenError(f"{path}: is not a pack's folder or a released file (<lang>.txt).")
    if _is_one_language(path):
        return {_language_of(path): path}
    found = {folder.name: folder for folder in pack_folders(path)} or {
        file.stem: file
        for folder, names in ((path, LANGUAGE_CODE), (path / NAMED_PACKS, PACK_NAME))
        for file in folder.glob("*.txt")
        if names.fullmatch(file.stem)
    }
    if not found:
        raise LevelgenError(
            f"{path}: there is no pack here, and no released file: "
            "no data/<lang>/levels, levels or <lang>.txt."
        )
    return found


def _is_variant(path: Path, base: str) -> bool:
    return path.is_dir() and (read_manifest(path) or {}).get("base") == base


def _is_one_language(path: Path) -> bool:
    return not path.is_dir() or is_pack_folder(path)


def _stated_language(path: Path) -> str | None:
    """A named pack goes by its name, as a language's own pack goes by the language's code."""
    manifest = (read_manifest(path) or {}) if path.is_dir() else {"pack": path.stem}
    stated = manifest.get("pack", manifest.get("language"))
    return stated if isinstance(stated, str) else None


def _language_of(path: Path) -> str:
    return _stated_language(path) or path.resolve().name


DIFF_FORMAT = 1
# Enough for every level of a banned word. A new seed changes thousands, which nobody reads.
MOST_LISTED = 100

# From the most that a player can notice to the least.
Kind = Literal["unreadable", "readable", "dial", "words", "layout", "file"]


@dataclass(frozen=True)
class LevelChange:
    level: int
    kind: Kind
    old_dial: str | None
    new_dial: str | None
    came: list[str]
    went: list[str]


@dataclass(frozen=True)
class LevelChanges:
    changed: list[LevelChange]
    added: list[int]
    removed: list[int]
    unchanged: int


@dataclass(frozen=True)
class Renumbering:
    word: str
    old: int
    new: int


@dataclass(frozen=True)
class ReusedId:
    id: int
    old: str
    new: str


@dataclass(frozen=True)
class WordChanges:
    """A newly banned word is only in `filtered`, and one that is allowed again in `unfiltered`."""

    added: list[str]
    removed: list[str]
    filtered: list[str]
    unfiltered: list[str]
    renumbered: list[Renumbering]
    reused_ids: list[ReusedId]


@dataclass(frozen=True)
class DayChange:
    day: str
    old: str
    new: str


@dataclass(frozen=True)
class GuessChanges:
    answers_added: list[str]
    answers_removed: list[str]
    days_changed: list[DayChange]
    days_added: list[str]
    days_removed: list[str]


@dataclass(frozen=True)
class LanguageDiff:
    """`released_levels` and `released_days` are the released ones that changed or are gone."""

    status: Literal["same", "changed", "added", "removed"]
    levels: LevelChanges
    words: WordChanges
    guess: GuessChanges
    released_levels: list[int]
    released_days: list[str]

    @property
    def stranding_levels(self) -> list[int]:
        """The levels that lost a word. An existing libGDX game still counts it as solved."""
        return [change.level for change in self.levels.changed if change.went]


@dataclass(frozen=True)
class PackDiff:
    languages: dict[str, LanguageDiff]

    @property
    def released_changed(self) -> bool:
        return any(diff.released_levels or diff.released_days for diff in self.languages.values())

    @property
    def reasons(self) -> list[str]:
        """Why saved games do not survive. There are none if they do."""
        return [f"{code}: {r}" for code, diff in self.languages.items() for r in _losses(diff)]

    @property
    def cautions(self) -> list[str]:
        """What players may notice, though their saves survive it."""
        return [f"{code}: {c}" for code, diff in self.languages.items() for c in _cautions(diff)]

    def __str__(self) -> str:

        return "\n".join(diff_lines(self))

    def as_json(self) -> dict[str, Any]:
        return {
            "format": DIFF_FORMAT,
            "saves_survive": not self.reasons,
            "reasons": self.reasons,
            "cautions": self.cautions,
            "stranding_levels": {
                code: diff.stranding_levels for code, diff in self.languages.items()
            },
            "released_changed": self.released_changed,
            **asdict(self),
        }


def diff_packs(old: Path, new: Path, workspace: Workspace, pack: str | None = None) -> PackDiff:
    """Compares all packs, or only `pack`. The workspace tells which levels are released."""
    pairings = pair_languages(old, new)
    if not (chosen := [pairing for pairing in pairings if pack in (None, pairing.language)]):
        names = ", ".join(pairing.language for pairing in pairings)
        raise LevelgenError(f"Neither {old} nor {new} has the pack '{pack}'. They have {names}.")
    return PackDiff({pairing.language: _diff_language(pairing, workspace) for pairing in chosen})


def spans(numbers: Iterable[int]) -> list[str]:
    """Writes rising numbers as ranges: 3, 7, 8 and 9 become 3 and 7-9."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0]))
    return [f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs]


def _diff_language(pairing: Pairing, workspace: Workspace) -> LanguageDiff:
    old, new = read_snapshot(pairing.old), read_snapshot(pairing.new)
    levels, words = _diff_levels(old, new), _diff_words(old, new)
    guess = _diff_guess(old, new)
    numbers = sorted([*(change.level for change in levels.changed), *levels.removed])
    days = sorted([*(change.day for change in guess.days_changed), *guess.days_removed])
    is_same = not any([numbers, levels.added, *vars(words).values(), *vars(guess).values()])

    record = workspace.released_file(pairing.language)
    if (numbers or days) and old.has_lists and record.exists():
        released = read_released(record)
        numbers = [number for number in numbers if number <= len(released.levels)]
        days = sorted(set(days).intersection(map(str, released.days)))
    if pairing.old and pairing.new:
        return LanguageDiff("same" if is_same else "changed", levels, words, guess, numbers, days)
    return LanguageDiff("added" if pairing.new else "removed", levels, words, guess, numbers, days)


def _diff_levels(old: Snapshot, new: Snapshot) -> LevelChanges:
    # The same bytes are another level once their ids mean other words.
    ids_hold = all(new.spellings.get(number) == word for number, word in old.spellings.items())
    shared = sorted(old.files.keys() & new.files.keys())
    changed = []
    for number in shared:
        same_file = old.files[number] == new.files[number]
        if not (same_file and ids_hold):
            before, after = old.level(number), new.level(number)
            if not same_file or before != after:
                changed.append(_level_change(number, before, after))
    return LevelChanges(
        changed,
        added=sorted(new.files.keys() - old.files.keys()),
        removed=sorted(old.files.keys() - new.files.keys()),
        unchanged=len(shared) - len(changed),
    )


def _level_change(number: int, old: Level | None, new: Level | None) -> LevelChange:
    dials = (old.dial if old else None, new.dial if new else None)
    if old is None or new is None:
        return LevelChange(number, "readable" if new else "unreadable", *dials, [], [])
    before, after = set(old.board.words), set(new.board.words)
    kind: Kind = "file"
    if dial_key(old.dial) != dial_key(new.dial):
        kind = "dial"
    elif before != after:
        kind = "words"
    elif _shape(old) != _shape(new):
        kind = "layout"
    return LevelChange(number, kind, *dials, sorted(after - before), sorted(before - after))


def _shape(level: Level) -> object:
    return level.board.width, level.board.height, sorted(level.board.placements)


def _diff_words(old: Snapshot, new: Snapshot) -> WordChanges:
    before = set(old.spellings.values())
    new_ids = {word: number for number, word in sorted(new.spellings.items(), reverse=True)}
    moved = [(n, word) for n, word in sorted(old.spellings.items()) if new.spellings.get(n) != word]
    filtered = new.filtered - old.filtered if old.has_lists else new.filtered & before
    unfiltered = old.filtered - new.filtered if new.has_lists else old.filtered & new_ids.keys()
    return WordChanges(
        added=_absent(new_ids.keys() - unfiltered, before, old),
        removed=_absent(before - filtered, new_ids.keys(), new),
        filtered=sorted(filtered),
        unfiltered=sorted(unfiltered),
        renumbered=[Renumbering(word, n, new_ids[word]) for n, word in moved if word in new_ids],
        reused_ids=[ReusedId(n, word, new.spellings[n]) for n, word in moved if n in new.spellings],
    )


def _absent(words: Set[str], listed: Set[str], snapshot: Snapshot) -> list[str]:
    """A released file has no lists, so it cannot show that a word is missing from one."""
    return sorted(words - listed) if snapshot.has_lists else []


def _diff_guess(old: Snapshot, new: Snapshot) -> GuessChanges:
    return GuessChanges(
        answers_added=_absent(new.answers, old.answers, old),
        answers_removed=_absent(old.answers, new.answers, new),
        days_changed=[
            DayChange(str(day), word, new.days[day])
            for day, word in sorted(old.days.items())
            if new.days.get(day, word) != word
        ],
        days_added=sorted(map(str, new.days.keys() - old.days.keys())),
        days_removed=sorted(map(str, old.days.keys() - new.days.keys())),
    )


def _losses(diff: LanguageDiff) -> Iterator[str]:
    if diff.status == "removed":
        yield "the language is gone, and with it its players' levels."
        return
    if removed := diff.levels.removed:
        yield f"{counted(len(removed), 'level')} lost: {some_of(spans(removed))}."
    if broken := [c.level for c in diff.levels.changed if c.kind == "unreadable" and c.old_dial]:
        yield f"{counted(len(broken), 'level')} can no longer be read: {some_of(spans(broken))}."
    if reused := [f"{r.id} was {r.old} and is {r.new}" for r in diff.words.reused_ids]:
        yield f"{counted(len(reused), 'id')} given to another word: {some_of(reused, 3)}."
    if moved := [f"{r.word} was {r.old} and is {r.new}" for r in diff.words.renumbered]:
        yield f"{counted(len(moved), 'word')} given a new id: {some_of(moved, 3)}."


def _cautions(diff: LanguageDiff) -> Iterator[str]:
    if boards := sum(change.kind in ("dial", "words", "layout") for change in diff.levels.changed):
        yield (
            f"{counted(boards, 'board')} changed. A player on such a level keeps the level and "
            "the coins, but a half-solved board may restart."
        )
    if levels := diff.stranding_levels:
        yield (
            f"{counted(len(levels), 'level')} lost a word: {some_of(spans(levels), MOST_LISTED)}. "
            "In an existing libGDX game, a player who had solved it can be left on a finished "
            "board that never ends. To prevent that, make the game's loader drop saved ids that "
            "are not on the board (docs/guide/existing-game.md)."
        )
    if days := len(diff.guess.days_changed):
        yield f"{counted(days, 'daily word')} changed. A round in progress keeps its answer."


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

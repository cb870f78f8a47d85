"""A change file: what one command did to the words. Once written, it is never written again.

So two branches only ever add files, which git merges without help.
"""

from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from levelgen.model.lexicon import Entry
from levelgen.support.errors import LevelgenError
from levelgen.words.lines import SCORES, damaged, id_in, line_of, read_lines, text_of
from levelgen.words.tags import split_tags
from levelgen.words.word_list import REMOVED, WordList

CHANGE_FORMAT = 2  # format 1 is the single edits file
YES, NO = "yes", "no"
TAG = "tag:"  # each tag is a field of its own, so that two people can tag one word
MEANING, CREDIT = "meaning", "credit"
NO_ID = 0  # a meaning belongs to a spelling, and a credit to a table
_TITLE = "levelgen word edits"


class Row(NamedTuple):
    """The new values of some of a word's fields."""

    word: str
    id: int
    values: dict[str, str]


class ChangeFile(NamedTuple):
    """Where this file and one that it comes `after` set the same field, this one counts."""

    name: str
    after: frozenset[str]
    rows: list[Row]


def values_of(entry: Entry) -> dict[str, str]:
    return {
        "score": str(entry.score),
        "family": entry.family,
        "second_family": entry.second_family,
        "adopted": YES if entry.adopted else NO,
        "approved": YES if entry.approved else NO,
        **{TAG + tag: YES for tag in sorted(entry.tags)},
    }


def with_values(entry: Entry, values: Mapping[str, str]) -> Entry:
    tags = entry.tags
    for name, value in values.items():
        if name.startswith(TAG):
            tags = tags | {name[len(TAG) :]} if value == YES else tags - {name[len(TAG) :]}
    return Entry(
        entry.id,
        entry.word,
        int(values.get("score", entry.score)),
        values.get("family", entry.family),
        values["adopted"] == YES if "adopted" in values else entry.adopted,
        tags,
        values.get("second_family", entry.second_family),
        values["approved"] == YES if "approved" in values else entry.approved,
    )


def differences(old: WordList, new: WordList) -> list[Row]:
    """The rows that turn one list into the other."""
    rows = []
    for number, entry in new.entries.items():
        if (before := old.entries.get(number)) != entry:
            if before and before.word != entry.word:
                before = None
            is_back = old.retired.get(number) == entry.word
            values = values_of(entry) if is_back else _new_values(before, entry)
            rows.append(Row(entry.word, number, values))
    # A word that another tool deleted and inserted again has a new id there, but it is not gone.
    moved = {row.word for row in rows if row.id not in old.entries}
    moved |= {row.word for row in rows if row.id in old.entries and _is_other(old, row)}
    gone = {(word, n) for n, word in new.retired.items() if old.retired.get(n) != word}
    gone |= {
        (entry.word, number)
        for number, entry in old.entries.items()
        if number not in new.entries or new.entries[number].word != entry.word
    }
    rows += [Row(word, number, {"score": REMOVED}) for word, number in gone if word not in moved]
    rows += _text_rows(MEANING, old.meanings, new.meanings)
    return rows + _text_rows(CREDIT, old.credits, new.credits)


def _is_other(words: WordList, row: Row) -> bool:
    return words.entries[row.id].word != row.word


def _new_values(before: Entry | None, after: Entry) -> dict[str, str]:
    """A new word states only what sets it apart, so that a shipped list can give it the rest."""
    old = values_of(before or Entry(after.id, after.word, after.score, after.word))
    new = {name: NO for name in old if name.startswith(TAG)} | values_of(after)
    changed = {name: value for name, value in new.items() if old.get(name) != value}
    return changed if before else {"score": new["score"], **changed}


def _text_rows(name: str, old: Mapping[str, str], new: Mapping[str, str]) -> list[Row]:
    keys = (key for key in old.keys() | new.keys() if old.get(key) != new.get(key))
    return [Row(key, NO_ID, {name: new.get(key, "")}) for key in keys]


def format_change(rows: Iterable[Row], after: Collection[str]) -> bytes:
    lines = [
        line_of([word, str(number or ""), *(f"{name}={value}" for name, value in values.items())])
        for word, number, values in rows
    ]
    facts = [["after", name] for name in sorted(after)]
    return text_of(_TITLE, CHANGE_FORMAT, facts, sorted(lines))


def parse_change(path: Path, data: bytes) -> ChangeFile:
    after, rows = set(), []
    for line, is_fact, cells in read_lines(path, data, _TITLE, CHANGE_FORMAT):
        try:
            if not is_fact:
                rows.append(_row(cells))
            elif cells[0] == "after":
                after.update(cells[1:])
        except (ValueError, LevelgenError) as error:
            raise damaged(path, line, error) from error
    return ChangeFile(path.name, frozenset(after), rows)


def _row(cells: list[str]) -> Row:
    if len(cells) < 3 or not cells[0]:
        raise ValueError("it is not a word, its id and values such as score=2, between tabs")
    number, values = id_in(cells[1]) if cells[1] else NO_ID, {}
    for cell in filter(None, cells[2:]):
        name, sign, value = cell.partition("=")
        if not (sign and name not in values and _is_valid(name, value, bool(number))):
            raise ValueError(f"{cell[:40]!r} is not a value that {cells[0][:40]} can have")
        values[name] = value
    return Row(cells[0], number, values)


def _is_valid(name: str, value: str, has_id: bool) -> bool:
    if not has_id:
        return name in (MEANING, CREDIT)
    if name == "score":
        return value in SCORES
    if name.startswith(TAG):
        return value in (YES, NO) and split_tags(name[len(TAG) :]) == {name[len(TAG) :]}
    if name in ("adopted", "approved"):
        return value in (YES, NO)
    return name == "second_family" or (name == "family" and bool(value))

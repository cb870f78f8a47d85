"""Works out a database that was never brought up to date from text: where its words came from,
and which of its rows another tool changed. Every database of format 1 is one."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from levelgen.model.lexicon import BANNED
from levelgen.words.store.record import replay
from levelgen.words.store.text import (
    ADOPTED,
    ADOPTED_ALONE,
    CREDIT,
    NO,
    OWN,
    BaseList,
    ChangeFile,
    Row,
    differences,
)
from levelgen.words.word_list import REMOVED, WordList


class Unrecorded(NamedTuple):
    """`doubtful` words have one value in the database and another in the edits file."""

    rows: list[Row]
    doubtful: list[str]


def nearest(held: WordList, lists: Iterable[BaseList | None]) -> BaseList | None:
    """The list that the database's words came from, if it has most of that list's ids."""
    related = []
    for base in filter(None, lists):
        pairs = [(entry, held.entries.get(n)) for n, entry in base.words.entries.items()]
        if 2 * sum(1 for ours, theirs in pairs if theirs and theirs.word == ours.word) > len(pairs):
            alike = sum(1 for ours, theirs in pairs if ours == theirs)
            related.append((len(pairs) + len(held.entries) - 2 * alike, base))
    return min(related, key=lambda pair: pair[0])[1] if related else None


def fitted(base: BaseList, held: WordList) -> BaseList:
    """Without the rows whose id or spelling the database gives to another, since its ids stand."""
    theirs = held.spellings()
    spelled = set(theirs.values())
    clashes = [
        number
        for number, word in base.words.spellings().items()
        if (theirs[number] != word if number in theirs else word in spelled)
    ]
    words = base.words.copy()
    for number in clashes:
        words.entries.pop(number, None)
        words.retired.pop(number, None)
    return replace(base, words=words)


def own_base(held: WordList, edits: list[ChangeFile]) -> BaseList:
    """The database's words, but for those that the edits file has."""
    rows = [row for change in edits for row in change.rows]
    edited = {(row.id, row.word) for row in rows}
    credited = {row.word for row in rows if CREDIT in row.values}
    words = WordList(
        {n: entry for n, entry in held.entries.items() if (n, entry.word) not in edited},
        {n: word for n, word in held.retired.items() if (n, word) not in edited},
        shipped_meanings=held.shipped_meanings,
        credits={
            subject: text for subject, text in held.credits.items() if subject not in credited
        },
    )
    return BaseList(words, OWN)


def adopted_base(edits: list[ChangeFile], first: BaseList | None) -> BaseList:
    """An empty list, under an edits file that holds every word of an adopted game."""
    if first is None:
        return BaseList(origin=ADOPTED_ALONE)
    spelled = {row.word for change in edits for row in change.rows}
    ours = [entry.word for entry in first.words.entries.values() if entry.score > BANNED]
    # Unless it took only the game's words, adopting added nearly every word of ours.
    has_ours = sum(word in spelled for word in ours) > 0.95 * len(ours)
    origin = ADOPTED if has_ours else ADOPTED_ALONE
    return replace(first, words=WordList(credits=first.words.credits), origin=origin)


def unrecorded(held: WordList, base: WordList, edits: list[ChangeFile]) -> Unrecorded:
    """What the database has that neither its list nor the edits file explains.

    Where it still has the list's value, it is merely behind the edits file. A ban, a removal or
    an edit of an adopted word in that file stands whatever the database has.
    """
    from_base = differences(base, held)
    if not edits:
        return Unrecorded(from_base, [])
    changed = {(row.word, row.id): row.values for row in from_base}
    stated = {(row.word, row.id): row.values for change in edits for row in change.rows}
    rows, doubtful = [], []
    for word, number, values in differences(replay(base, edits)[0], held):
        edited = stated.get((word, number), {})
        if edited.get("adopted") == NO and "adopted" in values:
            continue
        if edited.get("score") == REMOVED:
            continue
        kept = {
            name: value for name, value in values.items() if name in changed.get((word, number), ())
        }
        if edited.get("score") == str(BANNED):
            kept.pop("score", None)
        if kept:
            rows.append(Row(word, number, kept))
            doubtful += [word] * bool(kept.keys() & edited.keys())
    return Unrecorded(rows, sorted(doubtful))

"""Applies change files to a list, and finds where two of them disagree."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from levelgen.model.lexicon import BONUS_ONLY, Entry
from levelgen.words.change_file import (
    CREDIT,
    NO,
    NO_ID,
    TAG,
    YES,
    ChangeFile,
    Row,
    with_values,
)
from levelgen.words.ids import new_id
from levelgen.words.word_list import REMOVED, WordList

_Claim = tuple[ChangeFile, dict[str, str]]


class Disagreement(NamedTuple):
    """Files that gave one field different `values`, neither knowing of the other."""

    word: str
    id: int
    field: str
    values: list[tuple[str, str]]

    def __str__(self) -> str:
        sides = " and ".join(f"{value[:60]!r} in {name}" for name, value in self.values)
        return f"{self.word}: its {self.field.replace('_', ' ')} is {sides}."


def replay(base: WordList, changes: Sequence[ChangeFile]) -> tuple[WordList, list[Disagreement]]:
    """A field that is in dispute gets one of its values, so that an edit can settle it."""
    if not changes:
        return base, []
    claims: dict[tuple[str, int], list[_Claim]] = defaultdict(list)
    for change, row in _with_settled_ids(base, changes):
        claims[row.word, row.id].append((change, row.values))
    words, disagreements = base.copy(), []
    for (word, number), made in claims.items():
        values = made[0][1]
        if len(made) > 1:
            values, disputed = {}, []
            for name in {name for _, stated in made for name in stated}:
                latest = _latest(made, name)
                values[name] = _chosen(name, {value for _, value in latest})
                if not _is_flag(name) and any(value != values[name] for _, value in latest):
                    disputed.append(Disagreement(word, number, name, latest))
            # A removed word has no family to disagree about.
            disagreements += disputed if values.get("score") != REMOVED else []
        _apply(words, Row(word, number, values))
    return words, sorted(disagreements)


def _with_settled_ids(
    base: WordList, changes: Iterable[ChangeFile]
) -> Iterator[tuple[ChangeFile, Row]]:
    """A word keeps its first id, and an id its first word, whatever a later row says."""
    owners, ids = base.spellings(), base.ids_by_word()
    for change in changes:
        added: dict[str, list[int]] = {}
        for row in change.rows:
            if row.id == NO_ID or owners.get(row.id) == row.word:
                yield change, row
            elif owners.get(row.id) == row.word.strip():  # typed by hand, with a stray space
                yield change, row._replace(word=row.word.strip())
            elif row.word in ids:
                # Another branch may have adopted the word meanwhile: a new score still counts.
                values = {"adopted": NO} | row.values if "score" in row.values else row.values
                yield from ((change, Row(row.word, number, values)) for number in ids[row.word])
            else:
                number = new_id(row.word, owners) if row.id in owners else row.id
                owners[number] = row.word
                added.setdefault(row.word, []).append(number)
                yield change, row._replace(id=number)
        ids |= added


def _latest(claims: list[_Claim], name: str) -> list[tuple[str, str]]:
    """The files that set the field and that no such file comes after, with their values."""
    setters = [(change, values[name]) for change, values in claims if name in values]
    overruled = frozenset().union(*(change.after for change, _ in setters))
    named = [(change.name, value) for change, value in setters]
    return [pair for pair in named if pair[0] not in overruled] or named


def _is_flag(name: str) -> bool:
    return name in ("adopted", "approved") or name.startswith(TAG)


def _chosen(name: str, values: set[str]) -> str:
    """A flag needs no settling: if either side edited, approved or tagged the word, that stands."""
    if len(values) > 1 and _is_flag(name):
        return NO if name == "adopted" else YES
    return min(values)  # of scores the lowest, and a number before "removed"


def _apply(words: WordList, row: Row) -> None:
    word, number, values = row
    if number == NO_ID:
        for name, text in values.items():
            texts = words.credits if name == CREDIT else words.meanings
            texts.pop(word, None)
            if text:
                texts[word] = text
        return
    entry = words.entries.get(number)
    if values.get("score") == REMOVED or not (entry or "score" in values):
        words.retire(number, word)
    else:
        words.put(with_values(entry or Entry(number, word, BONUS_ONLY, word), values))

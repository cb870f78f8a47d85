"""Puts another list under a team's edits: a newer shipped one, or an adopted game's."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from levelgen.model.language import Alphabet
from levelgen.model.lexicon import BANNED, BONUS_ONLY, Entry
from levelgen.support.errors import LevelgenError
from levelgen.support.version import VERSION
from levelgen.words.store.ids import new_id
from levelgen.words.store.migration import origin_without_text
from levelgen.words.store.record import Record
from levelgen.words.store.shipped import (
    is_shipped_database,
    shipped_edition,
    shipped_list,
)
from levelgen.words.store.sync import Store
from levelgen.words.store.text import (
    ADOPTED,
    ADOPTED_ALONE,
    NO,
    NO_ID,
    OWN,
    SHIPPED,
    BaseList,
    Row,
    differences,
    values_of,
)
from levelgen.words.word_list import REMOVED, WordList


def has_upgrade(path: Path, code: str) -> bool:
    """Whether the installed list is newer than the one that the team's words came from."""
    if is_shipped_database(path):
        return False
    record = Record(path, code)
    base = record.origin() if record.has_list else origin_without_text(path, code)
    if base is None or base.origin == OWN or _is_later(base.release):
        return False
    return shipped_edition(code) not in (None, base.edition)


def upgrade_list(store: Store, alphabet: Alphabet) -> bool:
    """Takes the installed list in place of the team's. Returns whether the two differed."""
    if is_shipped_database(store.path):
        raise LevelgenError(f"{store.path}: is the shipped list itself. Upgrade in a workspace.")
    base, shipped = store.record.base(), shipped_list(store.code)
    if shipped is None:
        raise LevelgenError(f"levelgen ships no list for the language '{store.code}'.")
    if _is_later(base.release):
        raise LevelgenError(
            f"{store.record.folder}: has the list of levelgen {base.release}, which is newer than "
            f"this one, {VERSION}. Upgrade levelgen."
        )
    if base.edition == shipped.edition:
        return False
    origin = base.origin if store.exists else SHIPPED
    words = _upgraded(replace(base, origin=origin), store.words, shipped.words, alphabet)
    store.record.put_base(replace(shipped, words=words, origin=origin))
    store.replay()
    return True


def _is_later(release: str) -> bool:
    theirs, ours = (list(map(int, re.findall(r"\d{1,9}", v)[:3])) for v in (release, VERSION))
    return theirs > ours


def _upgraded(base: BaseList, current: WordList, shipped: WordList, alphabet: Alphabet) -> WordList:
    """The shipped words under the ids that the team has for them."""
    credits = base.words.credits | (shipped.credits if base.origin != OWN else {})
    words = replace(shipped, entries={}, retired={}, credits=credits)
    by_word = {entry.word: entry for entry in shipped.entries.values()}
    dropped, owners = set(shipped.retired.values()), current.words_by_id()
    for number, word in owners.items():
        old, new = base.words.entries.get(number), by_word.get(alphabet.capitals(word))
        if old and _is_theirs(old, base.origin):
            words.put(_labelled(old, new, base.origin) if new else old)
        elif new and not (base.origin == OWN and number in base.words.retired):
            words.put(new._replace(id=number, word=word))
        elif old and word not in dropped:
            words.put(old)
        elif old or number in base.words.retired:
            words.retire(number, word)
    if base.origin in (SHIPPED, ADOPTED):
        _add_new_words(words, owners, shipped, alphabet, base.origin)
    return words


def _is_theirs(entry: Entry, origin: str) -> bool:
    """Whether the word came from the team's own list, or from an adopted game's list or filter."""
    return origin == OWN or entry.adopted or (origin != SHIPPED and entry.score == BANNED)


def _labelled(old: Entry, new: Entry, origin: str) -> Entry:
    if origin == OWN or old.score == BANNED:
        second = old.second_family or new.second_family
        return old._replace(tags=old.tags | new.tags, second_family=second)
    return new._replace(id=old.id, word=old.word, score=max(new.score, BONUS_ONLY), adopted=True)


def _add_new_words(
    words: WordList, owners: dict[int, str], shipped: WordList, alphabet: Alphabet, origin: str
) -> None:
    """A word keeps its shipped id, unless the team has given that to another or has its own ids."""
    spelled, theirs = set(map(alphabet.capitals, owners.values())), shipped.words_by_id()
    taken = set(owners).union(theirs)
    for number, word in theirs.items():
        entry = shipped.entries.get(number)
        is_playable = entry and entry.score != BANNED
        if word in spelled or (not alphabet.can_write(word) if is_playable else origin == ADOPTED):
            continue
        if number in owners or (origin == ADOPTED and number != new_id(word)):
            number = new_id(word, taken)
            taken.add(number)
        if entry:
            words.put(entry._replace(id=number))
        else:
            words.retire(number, word)


def adopt_list(store: Store, entries: Iterable[Entry], origin: str | None) -> None:
    """Takes these entries, with their ids, as the list.

    The change files are dropped, since they have the old ids. One new file says which words were
    edited, so that an upgrade leaves those alone, and keeps the team's meanings and credits.
    """
    record, old = store.record, store.words
    base, edited = record.base(), dict[str, set[str]]()
    for row in (row for change in record.changes() for row in change.rows if row.id != NO_ID):
        edited.setdefault(row.word, set()).update(row.values.keys() - {"adopted"})
    by_id = {entry.id: entry for entry in entries}
    words = replace(old, entries=by_id, retired={}, meanings={}, credits=base.words.credits)
    rows = differences(words, replace(words, meanings=old.meanings, credits=old.credits))
    for entry in words.entries.values():
        if fields := sorted(edited.get(entry.word, ())):
            values = values_of(entry)
            rows.append(Row(entry.word, entry.id, {name: values.get(name, NO) for name in fields}))
    if origin == ADOPTED and base.origin == OWN:  # none of its words are shipped ones
        origin = ADOPTED_ALONE
    origin, taken = origin or base.origin, set(words.entries)
    if origin in (SHIPPED, ADOPTED):  # An upgrade must not bring back what the team removed.
        for word in sorted(edited.keys() - words.ids_by_word().keys()):
            rows.append(Row(word, new_id(word, taken), {"score": REMOVED}))
            taken.add(rows[-1].id)
    record.drop_changes()
    record.put_base(replace(base, words=words, origin=origin))
    if rows:
        record.add(rows)
    store.replay()

"""Brings words that were stored before today's text files into them, once.

Format 1 was a database and one edits file for each language, `<code>.tsv`. The edits file becomes
the language's first change file. The database does not say where its words came from, nor which
rows another tool changed, so it is compared with the lists that levelgen has shipped. Any other
database that was never synced with text files, such as another generator's, is taken the same way.

Only the record in memory is changed here. The store saves it.
"""

import csv
import io
import lzma
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from levelgen.model.lexicon import BANNED
from levelgen.support.errors import FileError, some_of
from levelgen.support.package import edits_folder, further_languages
from levelgen.support.sqlite import Database
from levelgen.support.text_files import read_bytes
from levelgen.support.toml_files import refuse_newer
from levelgen.words.store.record import Record, recorded_languages, replay
from levelgen.words.store.shipped import (
    is_shipped_database,
    shipped_count,
    shipped_dump,
    shipped_list,
)
from levelgen.words.store.tables import Dump, format_of, opened, parse_dump
from levelgen.words.store.text import (
    ADOPTED,
    ADOPTED_ALONE,
    CREDIT,
    MAX_TEXT_BYTES,
    MEANING,
    NO,
    NO_ID,
    OWN,
    SCORES,
    SHIPPED,
    YES,
    BaseList,
    ChangeFile,
    Row,
    differences,
    id_in,
    parse_base,
    read_origin,
)
from levelgen.words.word_list import REMOVED, WordList

FIRST_LISTS = Path(__file__).with_name("first_lists")  # These were shipped with format 1.
_TITLE = "# levelgen word edits, format "
_WHOLE_LIST = "# This is the whole list: it was adopted from another game."
_COLUMNS = ["word", "id", "score", "family", "adopted", "meaning"]


def languages_with_text(path: Path) -> list[str]:
    """The languages that have text files beside this database, of today's format or of format 1."""
    waiting = (file.stem for file in edits_folder(path).glob("[!.]*.tsv"))
    return sorted({*recorded_languages(path), *waiting})


def origin_without_text(path: Path, code: str) -> BaseList | None:
    """The shipped list that a database with no text files began with, if it is an earlier one."""
    first = FIRST_LISTS / f"{code}.tsv.xz"
    with opened(path) as database:
        if format_of(database) > 1 or not first.exists():
            return None
    return read_origin(first, lzma.decompress(first.read_bytes()))


def migrate(database: Database, path: Path, dump: Dump, record: Record, is_synced: bool) -> None:
    """Gives the record a list, and change files for all that only the old files know."""
    code = record.code
    is_whole_list = _convert_edits_file(record)
    if is_synced and record.has_list:
        return
    if is_synced and languages_with_text(path) and not (FIRST_LISTS / f"{code}.tsv.xz").exists():
        # The language is on another branch only, or the edit that began it was undone.
        record.put_base(BaseList())
        return
    old, edits = _OldDatabase(database, path, code, dump), record.changes([f"{code}.tsv"])
    is_new = not record.has_list
    if is_new and is_whole_list:
        record.put_base(_adopted_base(edits, _first_list(code)))
    elif is_new:
        record.put_base(old.base(edits))
    if not old.held.entries:
        return
    base = record.base()
    source = base.words if is_new and not is_whole_list else old.source(base, record.folder)
    if source is None:
        return
    rows, doubtful = _unexplained(old.held, source, edits)
    if record.add_foreign(rows, seen=[f"{code}.tsv"]) and doubtful:
        record.notes.append(
            f"{path}: differs from {code}.tsv about {some_of(doubtful, 20)}. "
            "The database's values were kept."
        )


def _convert_edits_file(record: Record) -> bool:
    """Moves it into the language's folder. Returns whether it held an adopted game's whole list.

    It keeps its name, by which later change files say that they come after it.
    """
    path = record.folder.with_name(f"{record.code}.tsv")
    if not path.exists():
        return False
    data = read_bytes(path, MAX_TEXT_BYTES)
    record.put_first(path.name, _edited_rows(path, data))
    record.unsaved[path] = None
    return _WHOLE_LIST.encode() in data[:200]


def _edited_rows(path: Path, data: bytes) -> list[Row]:
    try:
        title, _, text = data.decode("utf-8-sig").partition("\n")
    except UnicodeDecodeError as error:
        raise FileError(path, "is not UTF-8. Restore it from version control.") from error
    version = title.removeprefix(_TITLE).strip()
    if not (title.startswith(_TITLE) and version.isdecimal() and len(version) < 10):
        raise FileError(path, f"is not '{_TITLE}1'.", "line 1")
    refuse_newer(path, int(version), 1)
    rows: dict[int | tuple[str, str], Row] = {}
    reader = csv.reader(io.StringIO(text, newline=""), "excel-tab", strict=True)
    try:
        for cells in reader:
            if cells and cells != [_WHOLE_LIST] and cells[:2] != _COLUMNS[:2]:
                _add_row(rows, cells)
    except (ValueError, csv.Error) as error:
        cause = (
            f"is not a row of {', '.join(_COLUMNS)} with an id of its own. Finish the merge, or "
            "restore the file from version control."
        )
        raise FileError(path, cause, f"line {reader.line_num + 1}") from error
    return list(rows.values())


def _add_row(rows: dict[int | tuple[str, str], Row], cells: list[str]) -> None:
    word, cell, score, family, adopted, meaning = cells + [""] * (len(_COLUMNS) - len(cells))
    if word == "# credit":
        subject, line = cell, score
        credit = rows.setdefault((CREDIT, subject), Row(subject, NO_ID, {CREDIT: ""}))
        credit.values[CREDIT] += f"{line}\n"
    elif meaning and not cell:
        rows[MEANING, word] = Row(word, NO_ID, {MEANING: meaning})
    elif (number := id_in(cell)) in rows or score not in SCORES or not word:
        raise ValueError(cells)
    elif score == REMOVED:
        rows[number] = Row(word, number, {"score": score})
    else:
        values = {"score": score, "family": family or word, "adopted": YES if adopted else NO}
        rows[number] = Row(word, number, values)


def _first_list(code: str) -> BaseList | None:
    path = FIRST_LISTS / f"{code}.tsv.xz"
    return parse_base(path, lzma.decompress(path.read_bytes())) if path.exists() else None


def _adopted_base(edits: list[ChangeFile], first: BaseList | None) -> BaseList:
    """An empty list, to go under an edits file that holds every word of an adopted game."""
    if first is None:
        return BaseList(origin=ADOPTED_ALONE)
    spelled = {row.word for change in edits for row in change.rows}
    ours = [entry.word for entry in first.words.entries.values() if entry.score > BANNED]
    # Unless it took only the game's words, adopting added nearly every word of ours.
    has_ours = sum(word in spelled for word in ours) > 0.95 * len(ours)
    origin = ADOPTED if has_ours else ADOPTED_ALONE
    return replace(first, words=WordList(credits=first.words.credits), origin=origin)


class _OldDatabase:
    """Works out which list the `held` words of one language came from."""

    def __init__(self, database: Database, path: Path, code: str, dump: Dump) -> None:
        self._path, self._code, self._dump = path, code, dump
        self._is_first_format = format_of(database) <= 1
        self.held = parse_dump(dump, path, code)

    def base(self, edits: list[ChangeFile]) -> BaseList:
        """The list for a record that has none yet."""
        if not self._dump.words:
            return (_first_list(self._code) if edits else None) or BaseList()
        known = self._known_list()
        if known is None:
            return _own_base(self.held, edits)
        return known if known.words.entries is self.held.entries else _fitted(known, self.held)

    def source(self, base: BaseList, folder: Path) -> WordList | None:
        """The words to compare the database with. None if its ids have since been replaced."""
        if base.origin == OWN:
            has_its_ids = _fitted(base, self.held) == base
            return base.words if has_its_ids else None
        if base.origin != SHIPPED:
            is_adopted = any(entry.adopted for entry in self.held.entries.values())
            return base.words if is_adopted else None
        known = self._known_list(base)
        if known is None:
            raise FileError(
                self._path,
                f"its '{self._code}' words are not those of {folder}. Move the database away, and "
                "it is made again from that folder; then import it if you want its words.",
            )
        return known.words

    def _known_list(self, *others: BaseList) -> BaseList | None:
        """The shipped list, or the one of `others`, that the words came from."""
        code = self._code
        if code in further_languages():
            return _nearest(self.held, [*others, shipped_list(code)])
        if is_shipped_database(self._path):
            return shipped_list(code, self._dump)
        # Reading the shipped lists takes time, and a small database cannot have come from them.
        if len(self.held.entries) < shipped_count(code) // 4:
            return _nearest(self.held, others)
        dump = shipped_dump(code)
        if dump.edition == self._dump.edition:
            return shipped_list(code, self._dump)
        installed = None if self._is_first_format else shipped_list(code, dump)
        return _nearest(self.held, [*others, _first_list(code), installed])


def _nearest(held: WordList, lists: Iterable[BaseList | None]) -> BaseList | None:
    """The list that differs least from the database, of those whose ids it mostly has."""
    related = []
    for base in filter(None, lists):
        pairs = [(entry, held.entries.get(n)) for n, entry in base.words.entries.items()]
        if 2 * sum(1 for ours, theirs in pairs if theirs and theirs.word == ours.word) > len(pairs):
            alike = sum(1 for ours, theirs in pairs if ours == theirs)
            related.append((len(pairs) + len(held.entries) - 2 * alike, base))
    return min(related, key=lambda pair: pair[0])[1] if related else None


def _fitted(base: BaseList, held: WordList) -> BaseList:
    """The list without the rows whose id or word the database gives to another: its ids stand."""
    theirs = held.words_by_id()
    spelled = set(theirs.values())
    words = base.words.copy()
    for number, word in base.words.words_by_id().items():
        clashes = theirs[number] != word if number in theirs else word in spelled
        if clashes:
            words.entries.pop(number, None)
            words.retired.pop(number, None)
    return replace(base, words=words)


def _own_base(held: WordList, edits: list[ChangeFile]) -> BaseList:
    """A list of the database's words, but for those that the edits file has."""
    rows = [row for change in edits for row in change.rows]
    edited = {(row.id, row.word) for row in rows}
    credited = {row.word for row in rows if CREDIT in row.values}
    words = replace(
        held,
        entries={n: entry for n, entry in held.entries.items() if (n, entry.word) not in edited},
        retired={n: word for n, word in held.retired.items() if (n, word) not in edited},
        meanings={},
        credits={name: text for name, text in held.credits.items() if name not in credited},
    )
    return BaseList(words, OWN)


def _unexplained(
    held: WordList, base: WordList, edits: list[ChangeFile]
) -> tuple[list[Row], list[str]]:
    """What the database has that neither its list nor the edits file explains.

    Where it still has the list's value, it is merely behind the edits file. A ban, a removal or
    an edit of an adopted word in that file stands whatever the database has. Also returns the
    words that have one value in the database and another in the edits file.
    """
    from_base = differences(base, held)
    if not edits:
        return from_base, []
    changed = {(row.word, row.id): row.values for row in from_base}
    stated = {(row.word, row.id): row.values for change in edits for row in change.rows}
    rows, doubtful = [], []
    for word, number, values in differences(replay(base, edits)[0], held):
        edited = stated.get((word, number), {})
        if edited.get("score") == REMOVED or (edited.get("adopted") == NO and "adopted" in values):
            continue
        kept = {name: values[name] for name in values if name in changed.get((word, number), ())}
        if edited.get("score") == str(BANNED):
            kept.pop("score", None)
        if kept:
            rows.append(Row(word, number, kept))
        if kept.keys() & edited.keys():
            doubtful.append(word)
    return rows, sorted(doubtful)

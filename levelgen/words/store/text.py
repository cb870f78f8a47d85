"""The two kinds of text file that hold a language's words: its list, and its change files.

The list is what a team started from. A change file holds what one command did, and is never
written again, so two branches only ever add files, which git merges without help.

Each file has a title, then lines of tab-separated cells. A backslash escapes what would break a
line, so that git and people see one line for each row.
"""

import re
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from levelgen.model.lexicon import BANNED, HARDEST, Entry
from levelgen.support.errors import FileError, LevelgenError
from levelgen.support.text_files import MEGABYTE
from levelgen.support.toml_files import refuse_newer
from levelgen.words.store.ids import MAX_ID
from levelgen.words.word_list import REMOVED, WordList, joined_tags, split_tags

MAX_TEXT_BYTES = 200 * MEGABYTE
SCORES = frozenset({REMOVED, *map(str, range(BANNED, HARDEST + 1))})

LIST_FORMAT = 2  # Format 1 lacks the last two columns.
# Where the list came from decides what an upgrade may do to it.
SHIPPED, ADOPTED, ADOPTED_ALONE, OWN = ORIGINS = "shipped", "adopted", "adopted alone", "own"
_LIST_TITLE = "levelgen word list"
_COLUMNS = [
    *("word", "id", "score", "family", "tags", "second_family", "meaning"),
    *("adopted", "unreviewed", "spelling", "forms"),
]
_END = "end"

CHANGE_FORMAT = 2
YES, NO = "yes", "no"
TAG = "tag:"  # each tag is a field of its own, so that two people can tag one word
MEANING, CREDIT = "meaning", "credit"
NO_ID = 0  # a meaning belongs to a spelling, and a credit to a table
_CHANGE_TITLE = "levelgen word edits"

_ESCAPES = {"\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r", "#": "\\#"}
_PLAIN = {escape: plain for plain, escape in _ESCAPES.items()}
_NEEDS_ESCAPE = re.compile(r"[\\\t\n\r]|^#")
_ESCAPE = re.compile(r"\\[\\tnr#]")


@dataclass(frozen=True)
class BaseList:
    """The list under a team's edits.

    `edition` names the shipped list that it last took from, and `release` is that levelgen.
    """

    words: WordList = field(default_factory=WordList)
    origin: str = OWN
    edition: str = ""
    release: str = ""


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


def line_of(cells: Sequence[str]) -> str:
    if _NEEDS_ESCAPE.search("".join(cells)):
        cells = [_NEEDS_ESCAPE.sub(lambda found: _ESCAPES[found[0]], cell) for cell in cells]
    return "\t".join(cells).rstrip("\t")


def text_of(title: str, version: int, facts: Iterable[Sequence[str]], lines: list[str]) -> bytes:
    """Each fact about the whole file is a line that starts with `#` and its name."""
    head = [f"# {title}, format {version}", *(f"# {line_of(fact)}" for fact in facts)]
    return "\n".join([*head, *lines, ""]).encode()


def read_lines(
    path: Path, data: bytes, title: str, newest: int
) -> Iterator[tuple[int, bool, list[str]]]:
    """Each line after the title: its number, whether it starts with `#`, and its cells."""
    try:
        # The text is not normalised, since an adopted spelling must come back exactly.
        first, *lines = data.decode("utf-8-sig").replace("\r\n", "\n").split("\n")
    except UnicodeDecodeError as error:
        raise FileError(path, "is not UTF-8. Save it as that, or restore it.") from error
    version = re.fullmatch(rf"# {title}, format (\d{{1,9}})\s*", first)
    if not version:
        raise damaged(path, 1, f"it should be '# {title}, format {newest}'")
    refuse_newer(path, int(version[1]), newest)
    for number, line in enumerate(lines, 2):
        if line.strip():
            is_fact = line[0] == "#"
            cells = (line[1:].lstrip(" ") if is_fact else line).split("\t")
            if "\\" in line:
                cells = [_ESCAPE.sub(lambda found: _PLAIN[found[0]], cell) for cell in cells]
            yield number, is_fact, cells


def id_in(cell: str) -> int:
    if not (cell.isdecimal() and len(cell) <= 10 and 1 <= int(cell) <= MAX_ID):
        raise ValueError(f"the id {cell[:40]!r} is not a whole number from 1 to {MAX_ID}")
    return int(cell)


def damaged(path: Path, line: int, cause: object) -> FileError:
    advice = "Correct it, finish the merge, or restore the file from version control."
    return FileError(path, f"{str(cause).removesuffix('.')}. {advice}", f"line {line}")


def format_base(base: BaseList) -> bytes:
    words = base.words
    tables = words.shipped_meanings, words.shipped_spellings, words.shipped_forms
    texts = {word: [table.get(word, "") for table in tables] for word in set().union(*tables)}
    lines = [_line(entry, texts.pop(entry.word, None)) for entry in words.entries.values()]
    lines += [line_of((word, str(number), REMOVED)) for number, word in words.retired.items()]
    # A word that an adopted list lacks keeps its texts, on a line with no id.
    for word, (meaning, spelling, forms) in texts.items():
        lines.append(line_of((word, "", "", "", "", "", meaning, "", "", spelling, forms)))
    facts = [
        ["origin", base.origin, base.edition, base.release],
        *(["credit", *credit] for credit in sorted(words.credits.items())),
        _COLUMNS,
    ]
    return text_of(_LIST_TITLE, LIST_FORMAT, facts, [*sorted(lines), f"# {_END}"])


def _line(entry: Entry, texts: list[str] | None) -> str:
    number, word, score, family, adopted, tags, second, approved = entry
    # Most rows are bare bonus words, and a new workspace writes a few hundred thousand.
    if approved and not (texts or tags or second or adopted) and (word + family).isalpha():
        return f"{word}\t{number}\t{score}" + ("" if family == word else f"\t{family}")
    cells = [word, str(number), str(score), "" if family == word else family, joined_tags(tags)]
    marks = ["adopted" if adopted else "", "" if approved else "unreviewed"]
    meaning, spelling, forms = texts or ("", "", "")
    return line_of([*cells, second, meaning, *marks, spelling, forms])


def read_origin(path: Path, data: bytes) -> BaseList:
    """The list without its words, read from the file's first lines alone."""
    return parse_base(path, b"\n".join([*data.split(b"\n", 2)[:2], f"# {_END}".encode()]))


def parse_base(path: Path, data: bytes) -> BaseList:
    words, origin, line, cells = WordList(), [""], 1, [""]
    for line, is_fact, cells in read_lines(path, data, _LIST_TITLE, LIST_FORMAT):
        try:
            if not is_fact:
                _add_row(words, cells)
            elif cells[0] == "origin":
                origin = cells[1:4]
            elif cells[0] == "credit" and len(cells) == 3:
                words.credits[cells[1]] = cells[2]
        except (ValueError, LevelgenError) as error:
            raise damaged(path, line, error) from error
    if not origin or origin[0] not in ORIGINS:
        raise damaged(path, 2, "it should say where the list came from")
    if cells != [_END]:
        raise damaged(path, line, f"the file is cut short: it should end '# {_END}'")
    return BaseList(words, *origin)


def _add_row(words: WordList, cells: list[str]) -> None:
    if not (3 <= len(cells) <= len(_COLUMNS) and cells[0]):
        raise ValueError(f"it is not a row of {', '.join(_COLUMNS)}")
    cells += [""] * (len(_COLUMNS) - len(cells))
    word, cell, score, family, tags, second, meaning, adopted, unreviewed, spelling, forms = cells
    if meaning:
        words.shipped_meanings[word] = meaning
    if spelling:
        words.shipped_spellings[word] = spelling
    if forms:
        words.shipped_forms[word] = forms
    if not cell and (meaning or spelling or forms):
        return
    number = id_in(cell)
    if number in words.entries or number in words.retired:
        raise ValueError(f"{word} has id {number}, which an earlier line has too")
    if score not in SCORES:
        raise ValueError(f"{score[:40]!r} is not a score")
    if score == REMOVED:
        words.retired[number] = word
    else:
        labels = split_tags(tags), second, not unreviewed
        words.entries[number] = Entry(
            number, word, int(score), family or word, bool(adopted), *labels
        )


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
    moved = {r.word for r in rows if r.id not in old.entries or old.entries[r.id].word != r.word}
    gone = {(word, n) for n, word in new.retired.items() if old.retired.get(n) != word}
    gone |= {
        (entry.word, number)
        for number, entry in old.entries.items()
        if number not in new.entries or new.entries[number].word != entry.word
    }
    rows += [Row(word, number, {"score": REMOVED}) for word, number in gone if word not in moved]
    rows += _text_rows(MEANING, old.meanings, new.meanings)
    return rows + _text_rows(CREDIT, old.credits, new.credits)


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
    return text_of(_CHANGE_TITLE, CHANGE_FORMAT, facts, sorted(lines))


def parse_change(path: Path, data: bytes) -> ChangeFile:
    after, rows = set(), []
    for line, is_fact, cells in read_lines(path, data, _CHANGE_TITLE, CHANGE_FORMAT):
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
        values[sys.intern(name)] = sys.intern(value)  # A large import repeats these very often.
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

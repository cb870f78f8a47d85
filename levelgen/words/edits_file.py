"""A language's edits as text beside the database: for `git diff`, and for remaking the lists."""

import csv
import io
from dataclasses import dataclass, field
from pathlib import Path

from levelgen.model.lexicon import BANNED, HARDEST, Entry
from levelgen.support.errors import LevelgenError
from levelgen.support.text_files import MEGABYTE, read_bytes
from levelgen.support.toml_files import refuse_newer
from levelgen.words.tags import joined_tags, split_tags

EDITS_FORMAT = 1
MAX_EDITS_BYTES = 200 * MEGABYTE
REMOVED = "removed"
_TITLE = "# levelgen word edits, format "
_ADOPTED = "# This is the whole list: it was adopted from another game."
_CREDIT = "# credit"
_COLUMNS = ["word", "id", "score", "family", "adopted", "meaning", "tags", "second", "unreviewed"]


@dataclass
class Edits:
    """The latest state of every edited id. A `whole` list owes nothing to the sources."""

    entries: dict[int, Entry] = field(default_factory=dict)
    retired: dict[int, str] = field(default_factory=dict)
    whole: bool = False
    meanings: dict[str, str] = field(default_factory=dict)
    credits: dict[str, str] = field(default_factory=dict)

    def spellings(self) -> dict[int, str]:
        """The word of every id, retired or not."""
        return {number: entry.word for number, entry in self.entries.items()} | self.retired

    def put(self, entry: Entry) -> None:
        self.entries[entry.id] = entry
        self.retired.pop(entry.id, None)

    def retire(self, number: int, word: str) -> None:
        self.retired[number] = word
        self.entries.pop(number, None)


def edits_folder(database: Path) -> Path:
    return database.with_name(f"{database.stem}_edits")


def edits_path(database: Path, language: str) -> Path:
    return edits_folder(database) / f"{language}.tsv"


def read_edits(path: Path) -> Edits:
    if not path.exists():
        return Edits()
    try:
        # Not `read_text`: an adopted spelling must come back exactly, composed or not.
        title, _, text = read_bytes(path, MAX_EDITS_BYTES).decode("utf-8-sig").partition("\n")
    except UnicodeDecodeError as error:
        raise LevelgenError(f"{path}: is not UTF-8. Restore it from version control.") from error
    version = title.removeprefix(_TITLE).strip()
    if not (title.startswith(_TITLE) and version.isdecimal() and len(version) < 10):
        raise LevelgenError(f"{path}: line 1: is not '{_TITLE}{EDITS_FORMAT}'.")
    refuse_newer(path, int(version), EDITS_FORMAT)
    edits = Edits()
    rows = csv.reader(io.StringIO(text, newline=""), "excel-tab", strict=True)
    try:
        for row in rows:
            if row == [_ADOPTED]:
                edits.whole = True
            elif row and row[:2] != _COLUMNS[:2]:
                _add_row(edits, row)
    except (ValueError, csv.Error) as error:
        raise LevelgenError(
            f"{path}: line {rows.line_num + 1}: is not a row of {', '.join(_COLUMNS)} with an id "
            "of its own. Finish the merge, or restore the file from version control."
        ) from error
    return edits


def _add_row(edits: Edits, row: list[str]) -> None:
    cells = [*row, *[""] * (len(_COLUMNS) - len(row))]
    word, number, score, family, adopted, meaning, tags, second, unreviewed = cells
    if word == _CREDIT:
        subject, line = number, score
        edits.credits[subject] = f"{edits.credits.get(subject, '')}{line}\n"
    elif meaning and not number:
        edits.meanings[word] = meaning
    elif int(number) < 1 or int(number) in edits.entries or int(number) in edits.retired:
        raise ValueError(number)
    elif score == REMOVED:
        edits.retire(int(number), word)
    elif BANNED <= int(score) <= HARDEST:
        more = split_tags(tags), second, not unreviewed
        edits.put(Entry(int(number), word, int(score), family or word, bool(adopted), *more))
    else:
        raise ValueError(score)


def _entry_row(entry: Entry) -> list[str]:
    row = [entry.word, str(entry.id), str(entry.score), entry.family, "adopted" * entry.adopted]
    row += [
        "",
        joined_tags(entry.tags),
        entry.second_family,
        "" if entry.approved else "unreviewed",
    ]
    while not row[-1]:
        row.pop()
    return row


def format_edits(edits: Edits) -> bytes:
    rows = [_entry_row(entry) for entry in edits.entries.values()]
    rows += [[word, str(number), REMOVED] for number, word in edits.retired.items()]
    # A row of its own, so that a meaning does not hold the word's score still.
    rows += [[word, "", "", "", "", meaning] for word, meaning in edits.meanings.items()]
    credits = [
        [_CREDIT, subject, line]
        for subject, credit in sorted(edits.credits.items())
        for line in credit.removesuffix("\n").split("\n")
    ]
    text = io.StringIO()
    text.write(f"{_TITLE}{EDITS_FORMAT}\n" + f"{_ADOPTED}\n" * edits.whole)
    plain = csv.writer(text, "excel-tab", lineterminator="\n")
    quoted = csv.writer(text, "excel-tab", lineterminator="\n", quoting=csv.QUOTE_ALL)
    for row in [_COLUMNS, *sorted(rows), *credits]:
        # Before Python 3.13, a lone carriage return does not get its cell quoted.
        (quoted if "\r" in "".join(row) else plain).writerow(row)
    return text.getvalue().encode()

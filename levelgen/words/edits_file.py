"""A language's edits as text beside the database: for `git diff`, and for remaking the lists."""

import csv
import io
from dataclasses import dataclass, field
from pathlib import Path

from levelgen.errors import LevelgenError
from levelgen.text_files import MEGABYTE, read_text
from levelgen.toml_files import refuse_newer
from levelgen.words.lexicon import Entry

EDITS_FORMAT = 1
MAX_EDITS_BYTES = 200 * MEGABYTE
_TITLE = "# levelgen word edits, format "
_ADOPTED = "# This is the whole list: it was adopted from another game."
_COLUMNS = ["word", "id", "score", "family", "adopted"]
_REMOVED = "removed"


@dataclass
class Edits:
    """The latest state of every edited id. A `whole` list owes nothing to the sources."""

    entries: dict[int, Entry] = field(default_factory=dict)
    retired: dict[int, str] = field(default_factory=dict)
    whole: bool = False

    def spellings(self) -> dict[int, str]:
        """The word of every id, retired or not."""
        return {number: entry.word for number, entry in self.entries.items()} | self.retired

    def put(self, entry: Entry) -> None:
        self.entries[entry.id] = entry
        self.retired.pop(entry.id, None)

    def retire(self, number: int, word: str) -> None:
        self.retired[number] = word
        self.entries.pop(number, None)


def edits_path(database: Path, language: str) -> Path:
    return database.with_name(f"{database.stem}_edits") / f"{language}.tsv"


def read_edits(path: Path) -> Edits:
    if not path.exists():
        return Edits()
    title, _, text = read_text(path, MAX_EDITS_BYTES).partition("\n")
    version = title.removeprefix(_TITLE).strip()
    if not version.isdecimal():
        raise LevelgenError(f"{path}: line 1: is not '{_TITLE}{EDITS_FORMAT}'.")
    refuse_newer(path, int(version), EDITS_FORMAT)
    edits = Edits()
    rows = csv.reader(io.StringIO(text), "excel-tab")
    try:
        for row in rows:
            if row == [_ADOPTED]:
                edits.whole = True
            elif row and row != _COLUMNS:
                _add_row(edits, row)
    except (ValueError, csv.Error) as error:
        raise LevelgenError(
            f"{path}: line {rows.line_num + 1}: is not a row of {', '.join(_COLUMNS)} with an id "
            "of its own. Finish the merge, or restore the file from version control."
        ) from error
    return edits


def _add_row(edits: Edits, row: list[str]) -> None:
    word, number, score, *rest = row
    family, adopted, *_ = [*rest, "", ""]
    if int(number) in edits.entries or int(number) in edits.retired:
        raise ValueError(number)
    if score == _REMOVED:
        edits.retire(int(number), word)
    else:
        edits.put(Entry(int(number), word, int(score), family or word, bool(adopted)))


def format_edits(edits: Edits) -> bytes:
    rows = [
        [e.word, str(e.id), str(e.score), e.family, *["adopted"] * e.adopted]
        for e in edits.entries.values()
    ]
    rows += [[word, str(number), _REMOVED] for number, word in edits.retired.items()]
    text = io.StringIO()
    text.write(f"{_TITLE}{EDITS_FORMAT}\n" + f"{_ADOPTED}\n" * edits.whole)
    csv.writer(text, "excel-tab", lineterminator="\n").writerows([_COLUMNS, *sorted(rows)])
    return text.getvalue().encode()

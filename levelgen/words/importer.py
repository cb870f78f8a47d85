"""Takes a word list into the database: every row is checked before any is applied."""

from contextlib import suppress
from dataclasses import dataclass, field

from levelgen.model.lexicon import BANNED, HARDEST, SCORE_NAMES, Entry
from levelgen.support.errors import LevelgenError, counted, some_of
from levelgen.words.cells import SPREADSHEET_ERROR, Row, tidy, whole_number
from levelgen.words.database import MAX_ID
from levelgen.words.editor import Editor
from levelgen.words.edits_file import REMOVED
from levelgen.words.frequency import frequency_column, read_frequencies, score_for
from levelgen.words.senses import joined_senses
from levelgen.words.word_table import WordTable

_REMOVE = BANNED - 1  # stands for the score of a word that is to be removed
_NAMED_SCORES = {name: score for score, name in SCORE_NAMES.items()} | {
    "x": _REMOVE,
    REMOVED: _REMOVE,
}


@dataclass(frozen=True)
class ImportOptions:
    """All but `skip_unplayable` are about rows that have no score of their own."""

    score: int | None = None
    frequency: str | None = None
    corpus_size: int | None = None
    rescore: bool = False
    skip_unplayable: bool = False


@dataclass
class ImportResult:
    words: int
    meanings: int
    notes: list[str]


@dataclass
class _WordRows:
    """What the rows say about one word."""

    lines: list[int] = field(default_factory=list)
    score: int | None = None
    family: str | None = None
    meaning: str = ""
    is_settled: bool = False  # a row gave its score, changed or not


def import_table(editor: Editor, table: WordTable, options: ImportOptions) -> ImportResult:
    return _Import(editor, table, options).run()


class _Import:
    def __init__(self, editor: Editor, table: WordTable, options: ImportOptions) -> None:
        self.editor, self.table, self.options = editor, table, options
        self.known = editor.lexicon.by_word
        self.capitals = editor.language.alphabet.capitals
        self.word_rows: dict[str, _WordRows] = {}
        self.faults: dict[int, str] = {}
        self.skipped: list[str] = []
        self.notes = list(table.notes)

    def run(self) -> ImportResult:
        for row in self.table.rows:
            try:
                self._read(row)
            except LevelgenError as error:
                self.faults[row.line] = str(error)
        self._score_the_rest()
        if self.faults:
            source = self.table.source
            lines = [f"{source}: line {n}: {fault}" for n, fault in sorted(self.faults.items())]
            count = counted(len(lines), "bad row")
            raise LevelgenError("\n".join([*lines, f"Nothing was imported: {count}."]))
        if self.skipped:
            self.notes.append(
                f"Skipped {len(self.skipped):,} unplayable words: {some_of(self.skipped)}."
            )
        return ImportResult(len(self.word_rows), self._apply(), self.notes)

    def _read(self, row: Row) -> None:
        table = self.table
        if extra := [cell for cell in row.cells[table.width :] if cell]:
            raise LevelgenError(f"{extra[0][:40]!r} is past the last column. Is a quote missing?")
        word_id = _id(table.cell(row, "id"))
        words = self._words(table.cell(row, "word"), word_id)
        score = _score(table.cell(row, "score")) if words else None
        family, meaning = table.cell(row, "family"), table.cell(row, "meaning")
        if error := next(filter(SPREADSHEET_ERROR.fullmatch, (family, meaning)), None):
            raise LevelgenError(f"{error} is a spreadsheet's error. Empty the cell, or correct it.")
        for word in words:
            stated = self.word_rows.setdefault(word, _WordRows())
            stated.lines.append(row.line)
            stated.is_settled |= score is not None
            # An adopted word can have two ids. Only the row that was edited speaks for it.
            entry = self.editor.lexicon.by_id.get(word_id or 0)
            if score is not None and not (entry and entry.score == score):
                if stated.score not in (None, score):
                    raise LevelgenError(f"{word} has another score on line {stated.lines[0]}.")
                stated.score = score
            if family and not self._is_family(family, entry or self.known.get(word)):
                self.editor.family_named(family, word)  # refuses a bad name
                if stated.family not in (None, self.capitals(family)):
                    raise LevelgenError(f"{word} has another family on line {stated.lines[0]}.")
                stated.family = self.capitals(family)
            if meaning:
                stated.meaning = joined_senses(stated.meaning, meaning)

    def _is_family(self, text: str, entry: Entry | None) -> bool:
        return entry is not None and self.capitals(text) == self.capitals(tidy(entry.family))

    def _words(self, text: str, word_id: int | None) -> list[str]:
        """The words that a row is about; none if it is skipped."""
        owner = self.editor.owner(word_id) if word_id else None
        if owner is not None:
            if self.capitals(text) == self.capitals(tidy(owner)):
                return [owner]
            raise LevelgenError(
                f"id {word_id} belongs to {owner}, not to {text[:40]!r}. Ids never change: "
                "leave the id empty."
            )
        if not text:
            raise LevelgenError("the word is missing.")
        try:
            words = self.editor.spellings(text)
        except LevelgenError:
            if not self.options.skip_unplayable:
                raise
            self.skipped.append(repr(text[:40]))
            return []
        if word_id:
            if own := self.editor.id_of(words[0]):
                raise LevelgenError(
                    f"{words[0]} has id {own}, not {word_id}. Ids never change: leave the id empty."
                )
            self.editor.reserve(word_id, words[0])
        return words

    def _score_the_rest(self) -> None:
        options = self.options
        unscored = {
            word: stated for word, stated in self.word_rows.items() if not stated.is_settled
        }
        # A list of words to ban is meant for the words that are there.
        rescore = options.rescore or options.score == BANNED
        due = {
            word: stated
            for word, stated in unscored.items()
            if word not in self.known or (rescore and self.known[word].score != BANNED)
        }
        asked = bool(options.frequency or options.corpus_size)
        by_frequency = options.score is None and frequency_column(self.table, None) is not None
        if due and (asked or by_frequency):
            self._score_by_frequency(due)
        for word, stated in due.items():
            if stated.score is None:
                stated.score = options.score
            if stated.score is None and word not in self.known:
                self.faults.setdefault(
                    stated.lines[0],
                    f"{word} is new and has no score. Give it one, or pass --score.",
                )
        if (kept := len(unscored) - len(due)) and (by_frequency or options.score is not None):
            why = "they are banned" if rescore else "--rescore scores them anew"
            self.notes.append(f"{kept:,} words that were in the list keep their scores: {why}.")

    def _score_by_frequency(self, word_rows: dict[str, _WordRows]) -> None:
        found = read_frequencies(self.table, self.options.frequency, self.options.corpus_size)
        self.notes.append(found.note)
        for stated in word_rows.values():
            self.faults |= {n: found.faults[n] for n in stated.lines if n in found.faults}
            # Spellings that fold to one word, such as papa and papá, add up.
            if shares := [found.per_billion[n] for n in stated.lines if n in found.per_billion]:
                stated.score = score_for(sum(shares))

    def _apply(self) -> int:
        """Returns how many meanings changed."""
        editor, meanings = self.editor, {}
        for word, stated in self.word_rows.items():
            family, entry = self._family(word), self.known.get(word)
            if stated.score == _REMOVE:
                editor.remove(word)
                continue
            if stated.score is not None and not (entry and entry.score == stated.score):
                editor.put(word, stated.score, family)
            elif family:
                editor.put_family(word, family)
            if stated.meaning and stated.meaning != _comparable(editor.meanings.get(word, "")):
                meanings[word] = stated.meaning
        editor.put_meanings(meanings)
        return len(meanings)

    def _family(self, word: str) -> str | None:
        """A family may be named by any member, and the file's word on that member comes first."""
        name = self.word_rows[word].family
        if name in self.word_rows and (theirs := self.word_rows[name].family) == name:
            return theirs
        return self.editor.family_named(name, word) if name else None


def _comparable(meaning: str) -> str:
    """As it would come back from an export, if another tool wrote it."""
    with suppress(LevelgenError):
        return joined_senses(tidy(meaning))
    return meaning


def _id(text: str) -> int | None:
    number = whole_number(text, 1, MAX_ID) if text else None
    if text and number is None:
        raise LevelgenError(f"the id {text[:40]!r} is not a whole number from 1 to {MAX_ID}.")
    return number


def _score(text: str) -> int | None:
    if not text:
        return None
    score = _NAMED_SCORES.get(text.lower(), whole_number(text, BANNED, HARDEST))
    if score is None:
        raise LevelgenError(
            f"the score {text[:40]!r} is not a whole number from {BANNED} to {HARDEST}."
        )
    return score

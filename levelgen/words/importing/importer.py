"""Takes a word list into the database: every row is checked before any is applied."""

from contextlib import suppress
from dataclasses import dataclass, field

from levelgen.model.lexicon import BANNED, Entry
from levelgen.support.errors import LevelgenError, counted, some_of
from levelgen.words.editor import Editor
from levelgen.words.importing.cells import (
    REMOVE,
    SPREADSHEET_ERROR,
    Row,
    other_scale,
    read_approval,
    read_id,
    read_score,
    summed_up,
    tidy,
)
from levelgen.words.importing.frequency import frequency_column, read_frequencies, score_for
from levelgen.words.importing.table import WordTable
from levelgen.words.store.ids import new_id
from levelgen.words.word_list import joined_senses, split_tags

NO_TAGS = "-"  # This clears a cell's value, since an empty cell changes nothing.


@dataclass(frozen=True)
class ImportOptions:
    """`score`, `frequency`, `corpus_size` and `rescore` are for rows with no score of their own.

    While no level `is_released`, our words can take the ids of another generator's database.
    """

    score: int | None = None
    frequency: str | None = None
    corpus_size: int | None = None
    rescore: bool = False
    skip_unplayable: bool = False
    is_released: bool = True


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
    tags: frozenset[str] | None = None
    second_family: str | None = None
    approved: bool | None = None
    is_settled: bool = False  # a row gave its score, changed or not


def import_table(editor: Editor, table: WordTable, options: ImportOptions) -> ImportResult:
    return _Import(editor, table, options).run()


class _Import:
    def __init__(self, editor: Editor, table: WordTable, options: ImportOptions) -> None:
        self.editor, self.table, self.options = editor, table, options
        self.lexicon = editor.lexicon
        self.known = self.lexicon.by_word
        self.capitals = editor.language.alphabet.capitals
        self.word_rows: dict[str, _WordRows] = {}
        self.faults: dict[int, str] = {}
        self.has_unplayable = False
        self.skipped: list[str] = []
        self.notes = list(table.notes)

    def run(self) -> ImportResult:
        self._check_scale()
        if self.table.is_database:
            self.notes += _take_ids(self.editor, self.table, is_released=self.options.is_released)
            self.lexicon = self.editor.current()
            self.known = self.lexicon.by_word
        for row in self.table.rows:
            try:
                self._read(row)
            except LevelgenError as error:
                self.faults[row.line] = str(error)
        self._score_the_rest()
        if self.faults:
            lines = summed_up(self.faults, f"{self.table.source}: {self.table.unit}")
            verdict = f"Nothing was imported: {counted(len(self.faults), 'bad row')}."
            if self.has_unplayable:
                verdict += " --skip-unplayable skips words of a wrong length or with other letters."
            raise LevelgenError("\n".join([*lines, verdict]))
        self._note_skipped()
        return ImportResult(len(self.word_rows), self._apply(), self.notes)

    def _check_scale(self) -> None:
        table = self.table
        scale = other_scale([table.cell(row, "score") for row in table.rows])
        if scale and self.options.score is None:
            raise LevelgenError(f"{table.source}: {scale}")
        if scale:
            del table.columns["score"]
            self.notes.append("The file's scores are on another scale, so --score is used.")

    def _note_skipped(self) -> None:
        skipped, source = self.skipped, self.table.source
        if skipped and not self.word_rows:
            raise LevelgenError(
                f"{source}: has no playable word, only {some_of(skipped)}. Check --lang, and "
                "that the file has one word on each line or a column headed 'word'."
            )
        if skipped:
            self.notes.append(
                f"Skipped {counted(len(skipped), 'unplayable word')}: {some_of(skipped)}."
            )
        if 2 * len(skipped) > len(self.table.rows):
            self.notes.append(
                f"Warning: that is most of the file's {len(self.table.rows):,} rows. Check --lang, "
                "and the alphabet and its folding in the definitions file."
            )

    def _read(self, row: Row) -> None:
        table = self.table
        word_id = read_id(table.cell(row, "id"))
        words = self._words(table.cell(row, "word"), word_id)
        if not words:
            return
        if extra := [cell for cell in row.cells[table.width :] if cell]:
            raise LevelgenError(f"{extra[0][:40]!r} is past the last column. Is a quote missing?")
        score, tags = read_score(table.cell(row, "score")), table.cell(row, "tags")
        approved = read_approval(table.cell(row, "approved"))
        family, meaning = table.cell(row, "family"), table.cell(row, "meaning")
        second = table.cell(row, "second_family")
        texts = (family, second, meaning, tags)
        if error := next(filter(SPREADSHEET_ERROR.fullmatch, texts), None):
            raise LevelgenError(f"{error} is a spreadsheet's error. Empty the cell, or correct it.")
        for word in words:
            stated = self.word_rows.setdefault(word, _WordRows())
            stated.lines.append(row.line)
            stated.is_settled |= score is not None
            # An adopted word can have two ids. Only the row that was edited speaks for it.
            entry = self.lexicon.by_id.get(word_id or 0)
            if score is not None and not (entry and entry.score == score):
                if stated.score not in (None, score):
                    raise LevelgenError(f"{word} has another score on line {stated.lines[0]}.")
                stated.score = score
            if family and not self._is_family(family, entry or self.known.get(word)):
                self.editor.family_named(family, word)  # refuses a bad name
                if stated.family not in (None, self.capitals(family)):
                    raise LevelgenError(f"{word} has another family on line {stated.lines[0]}.")
                stated.family = self.capitals(family)
            if second and second != self.lexicon.families(word)[-1]:
                stated.second_family = (
                    "" if second == NO_TAGS else self.editor.family_named(second, word)
                )
            if meaning:
                stated.meaning = joined_senses(stated.meaning, meaning)
            if tags:
                stated.tags = split_tags("" if tags == NO_TAGS else tags).union(stated.tags or ())
            if approved is not None:
                if stated.approved not in (None, approved):
                    raise LevelgenError(f"{word} is approved on one line and not on another.")
                stated.approved = approved

    def _reads_as(self, cell: str, stored: str) -> bool:
        """An export and its reading may change line breaks, so spacing does not count."""
        return self.capitals(cell).split() == self.capitals(tidy(stored)).split()

    def _is_family(self, text: str, entry: Entry | None) -> bool:
        return entry is not None and self._reads_as(text, entry.family)

    def _words(self, text: str, word_id: int | None) -> list[str]:
        """The words that a row is about; none if it is skipped."""
        owner = self.editor.owner(word_id) if word_id else None
        if owner is not None:
            if self._reads_as(text, owner):
                return [owner]
            raise LevelgenError(
                f"id {word_id} belongs to {owner}, not to {text[:40]!r}. Ids never change: "
                "leave the id empty."
            )
        if not text and not self.options.skip_unplayable:
            raise LevelgenError("the word is missing.")
        if "\n" in text:
            raise LevelgenError("the word goes on for several lines. Is a quotation mark astray?")
        try:
            words = self.editor.spellings(text)
        except LevelgenError:
            if not self.options.skip_unplayable:
                self.has_unplayable = True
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
            if stated.score == REMOVE:
                editor.remove(word)
                continue
            approved = stated.approved
            if stated.score is not None and not (entry and entry.score == stated.score):
                # Whoever changes a score on a review sheet has read the word.
                if approved is None and entry and "approved" in self.table.columns:
                    approved = stated.is_settled or None
                editor.put(word, stated.score, family, approved=approved)
            elif family:
                editor.put_family(word, family)
            if approved is not None:
                editor.put_approved(word, approved)
            if stated.second_family is not None:
                editor.put_second_family(word, stated.second_family)
            if stated.tags is not None:
                editor.put_tags(word, stated.tags)
            if stated.meaning and stated.meaning != _comparable(editor.meanings.get(word, "")):
                meanings[word] = stated.meaning
        editor.put_meanings(meanings)
        self._note_relatives()
        return len(meanings)

    def _note_relatives(self) -> None:
        """A ban on a headword leaves its forms accepted, which is seldom what was meant."""
        banned = {word for word, stated in self.word_rows.items() if stated.score == BANNED}
        banned = (banned & self.known.keys()) - self.lexicon.filtered.keys()
        entries = self.editor.current().entries if banned else []
        accepted = {entry.family for entry in entries if entry.score != BANNED}
        if words := sorted(word for word in banned if self.lexicon.family(word) in accepted):
            self.notes.append(
                f"Relatives of the banned {some_of(words, 20)} are still accepted. "
                "`levelgen words ban` lists them, and with --family bans them too."
            )

    def _family(self, word: str) -> str | None:
        """A family may be named by any member, and the file's word on that member comes first."""
        name = self.word_rows[word].family
        if name in self.word_rows and (theirs := self.word_rows[name].family) == name:
            return theirs
        return self.editor.family_named(name, word) if name else None


def _comparable(meaning: str) -> str:
    """The meaning as an export would bring it back. Another tool may have stored it untidily."""
    with suppress(LevelgenError):
        return joined_senses(tidy(meaning))
    return meaning


def _take_ids(editor: Editor, table: WordTable, *, is_released: bool) -> list[str]:
    """Gives our words the ids of another generator's database. Returns a note if any changed."""
    theirs = []
    for row in table.rows:
        with suppress(LevelgenError):  # the import itself reports the row
            number, score = read_id(table.cell(row, "id")), read_score(table.cell(row, "score"))
            word = editor.spellings(table.cell(row, "word"))[0]
            if number and score is not None and score >= BANNED:
                theirs.append(Entry(number, word, score, word))
    clashes = _clashing(editor, theirs)
    if not clashes or len({entry.id for entry in theirs}) < len(theirs):
        return []
    if is_released:
        raise LevelgenError(
            f"{table.source}: {counted(len(clashes), 'word')}, such as {clashes[0].word}, cannot "
            "have their ids, since our released levels depend on ours. Import the database in a "
            "new workspace, or save its words and scores as CSV without the ids."
        )
    renumbered = counted(_give_way(editor, theirs), "word")
    return [f"The database's ids come first, so the id of {renumbered} in our list changes."]


def _clashing(editor: Editor, theirs: list[Entry]) -> list[Entry]:
    """Their entries whose id is another word's here, or whose word has another id."""
    firsts = {entry.word: entry.id for entry in reversed(theirs)}
    return [
        entry
        for entry in theirs
        if editor.owner(entry.id) != entry.word
        and (editor.owner(entry.id) or editor.id_of(entry.word) or firsts[entry.word] != entry.id)
    ]


def _give_way(editor: Editor, theirs: list[Entry]) -> int:
    """Gives our words their ids, and new ones to those in the way. Returns how many changed."""
    ours, first_ids = editor.current(), {entry.word: entry.id for entry in reversed(theirs)}
    taken = {entry.id for entry in theirs}
    used = taken | ours.by_id.keys()
    entries = []
    for entry in ours.entries:
        if entry.word in first_ids:
            if entry is ours.by_word[entry.word]:
                entries.append(entry._replace(id=first_ids[entry.word]))
        elif entry.id in taken:
            entries.append(entry._replace(id=new_id(entry.word, used)))
            used.add(entries[-1].id)
        else:
            entries.append(entry)
    renumbered = sum(ours.by_id.get(entry.id) != entry for entry in entries)
    # Their levels may use a word under either of two ids.
    entries += [e._replace(adopted=True) for e in theirs if e.id != first_ids[e.word]]
    new = [e for e in theirs if e.id == first_ids[e.word] and e.word not in ours.by_word]
    already = len(editor.changes)
    editor.replace_all([*entries, *new])
    added = {entry.id for entry in new}
    editor.changes[already:] = [
        change for change in editor.changes[already:] if change.after and change.after.id in added
    ]
    return renumbered

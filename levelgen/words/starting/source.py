"""Turns the file that a language starts from into a table that the importer takes."""

import tomllib
from dataclasses import dataclass
from heapq import nlargest
from pathlib import Path

from levelgen.model.language import Alphabet, Language
from levelgen.model.lexicon import BANNED, BONUS_ONLY
from levelgen.support.errors import FileError, LevelgenError, counted, some_of
from levelgen.support.progress import SILENT, Progress
from levelgen.words.importing.cells import Row, other_scale
from levelgen.words.importing.frequency import frequency_column
from levelgen.words.importing.hunspell import (
    MAX_SHRINK,
    Dictionary,
    Headword,
    affix_file,
    read_dictionary,
)
from levelgen.words.importing.table import WordTable, read_table
from levelgen.words.starting.alphabet import Customs, propose_language, refuse_loose_marks
from levelgen.words.starting.draft import (
    LONGEST_WORD,
    Candidates,
    Draft,
    candidates_of,
    draft_words,
)
from levelgen.words.starting.lemmas import LEMMAS_CREDIT, lemmas_for
from levelgen.words.starting.usage import Usage, usage_from_table, usage_from_wordfreq

COMMONEST = 1000
LEAST_KEPT_SHARE = 0.8  # Names and abbreviations make up about a tenth of the commonest words.
OBSCENITIES = Path(__file__).with_name("obscenities.toml")
FILTER_CREDIT = (
    "The filter began from the List of Dirty, Naughty, Obscene, and Otherwise Bad Words, "
    "© 2012-2020 Shutterstock, Inc., under CC BY 4.0 (https://github.com/LDNOOBW). It was changed."
)
_DROPPED = {
    "names": "names",
    "abbreviations": "abbreviations",
    "unfit": "forbidden or not to be suggested",
    "other": "with hyphens, digits or the like",
}


@dataclass(frozen=True)
class DraftLanguage:
    """Every row of `table` has a score, and is unreviewed unless its file said otherwise."""

    language: Language
    table: WordTable
    credits: dict[str, str]


def draft_language(
    code: str, customs: Customs, words: Path, frequencies: Path | None, progress: Progress = SILENT
) -> DraftLanguage:
    listed = None
    if aff := affix_file(words):
        progress.note(f"{words}: reading the dictionary")
        dictionary = read_dictionary(words, aff, LONGEST_WORD, progress=progress)
    else:
        listed = _read_list(words, code, customs)
        spellings = (listed.cell(row, "word") for row in listed.rows)
        dictionary = Dictionary({spelling: Headword() for spelling in spellings}, has_rules=False)
    candidates = candidates_of(dictionary, customs)
    accepted = set(candidates.headwords)
    try:
        refuse_loose_marks(dictionary.headwords)
        language = propose_language(code, customs, accepted)
    except LevelgenError as error:
        raise FileError(words, str(error)) from error
    usage = _usage(frequencies, listed, code, customs)
    if usage and not any(map(usage.of, accepted)):
        raise LevelgenError(f"{usage.source}: has none of the words of {words}. Check both.")

    if lemmas := lemmas_for(customs, LONGEST_WORD + MAX_SHRINK):
        candidates.headwords = lemmas.regrouped(candidates.headwords)
    everything = [*candidates.headwords, *map(customs.small, dictionary.longer_words)]
    drafts = draft_words(candidates, language.alphabet, usage, everything)
    banned = _obscenities(candidates, customs, language.alphabet)
    drafts |= banned

    if listed is None:
        columns = {"word": 0, "score": 1, "family": 2}
        table, is_drafted = WordTable(str(words), [], "word", columns=columns, width=3), True
        _add_rows(
            table, {word: draft for word, draft in drafts.items() if word not in banned}, language
        )
    else:
        table, is_drafted = listed, _add_scores(listed, drafts, accepted, language, customs)
        if words.suffix.lower() == ".dic":
            table.notes.append(f"Warning: with no {words.stem}.aff beside it, it gives no forms.")
    if not table.rows:
        raise FileError(words, f"has no word that {language.name}'s alphabet can write.")
    _add_rows(table, banned, language)
    _fill(table, "approved", dict.fromkeys((row.line for row in table.rows), "no"))

    credits = {"filter": FILTER_CREDIT} if banned else {}
    if is_drafted:
        table.notes += [*_dropped_note(candidates, len(dictionary.headwords)), _scores_note(usage)]
        credits["frequencies"] = usage.credit if usage else ""
        credits["lemmas"] = LEMMAS_CREDIT if lemmas else ""
    if usage:
        table.notes.append(_commonest_note(table, usage, language.alphabet))
    if banned:
        table.notes.append(
            f"The filter starts with {counted(len(banned), 'word')} from a public list of "
            "obscenities, which is far from whole."
        )
    if customs.digraphs:
        table.notes.append(
            f"A tile holds one character, so each of {', '.join(customs.digraphs.upper().split())} "
            "is played as two tiles."
        )
    return DraftLanguage(language, table, credits)


def _obscenities(candidates: Candidates, customs: Customs, alphabet: Alphabet) -> dict[str, Draft]:
    """The public list's words, with those of their forms that are no headwords themselves."""
    banned = {}
    for word in tomllib.loads(OBSCENITIES.read_text("utf-8")).get(customs.base, "").split():
        forms = candidates.headwords.get(word, Headword()).forms - candidates.headwords.keys()
        for form in map(alphabet.capitals, sorted({word, *forms})):
            if alphabet.can_write(form):
                banned[form] = Draft(BANNED, alphabet.capitals(word))
    return banned


def _add_rows(table: WordTable, drafts: dict[str, Draft], language: Language) -> None:
    """Adds those of the words that the table lacks."""
    there = {language.alphabet.capitals(table.cell(row, "word")) for row in table.rows}
    first_line = max((row.line for row in table.rows), default=0) + 1
    new = dict(enumerate((word for word in drafts if word not in there), first_line))
    table.rows += [Row(line, []) for line in new]
    _fill(table, "word", new)
    _fill(table, "score", {line: str(drafts[word].score) for line, word in new.items()})
    _fill(table, "family", {line: drafts[word].family for line, word in new.items()})


def _read_list(path: Path, code: str, customs: Customs) -> WordTable:
    """Numbers that cannot be our scores are taken to be the higher the commoner a word is."""
    try:
        table = read_table(path, code, customs.code_page)
    except LevelgenError:
        return read_table(path, code, customs.code_page, has_frequencies=True)
    if other_scale([table.cell(row, "score") for row in table.rows]):
        table.columns["frequency"] = table.columns.pop("score")
        table.notes = ["The numbers are not scores from -1 to 4, so they are read as frequencies."]
    return table


def _usage(
    file: Path | None, listed: WordTable | None, code: str, customs: Customs
) -> Usage | None:
    if file:
        listed = read_table(file, code, customs.code_page, has_frequencies=True)
    if listed and (file or frequency_column(listed, None)):
        return usage_from_table(listed, customs)
    return usage_from_wordfreq(customs)


def _add_scores(
    table: WordTable,
    drafts: dict[str, Draft],
    accepted: set[str],
    language: Language,
    customs: Customs,
) -> bool:
    """A row with a score of its own stays as it is. Returns whether any row had none."""
    capitals, before = language.alphabet.capitals, len(table.rows)
    given = {capitals(table.cell(r, "word")) for r in table.rows if table.cell(r, "score")}
    kept, scores, families = [], {}, {}
    for row in table.rows:
        text = table.cell(row, "word")
        if capitals(text) in given:
            kept.append(row)
        elif customs.small(text) in accepted:
            kept.append(row)
            score, families[row.line] = drafts.get(capitals(text), (BONUS_ONLY, ""))
            scores[row.line] = str(score)
    table.rows = kept
    _fill(table, "score", scores)
    if "family" not in table.columns:
        _fill(table, "family", families)
    return bool(scores) or len(kept) < before


def _fill(table: WordTable, column: str, texts: dict[int, str]) -> None:
    """Writes each line's text into the column, where its cell is empty."""
    is_new = column not in table.columns
    at = table.columns.setdefault(column, table.width)
    if is_new:
        table.width += 1
    for line, cells in table.rows:
        cells += [""] * (at - len(cells))
        if is_new or len(cells) == at:
            cells.insert(at, "")
        cells[at] = cells[at] or texts.get(line, "")


def _dropped_note(candidates: Candidates, entries: int) -> list[str]:
    counts = [f"{n:,} {what}" for kind, what in _DROPPED.items() if (n := candidates.dropped[kind])]
    notes = [f"Left out: {'; '.join(counts)}."] if counts else []
    if 2 * candidates.dropped["other"] > entries:
        notes.append("Warning: that is most of the file. Check that it is a list of plain words.")
    return notes


def _commonest_note(table: WordTable, usage: Usage, alphabet: Alphabet) -> str:
    kept = {alphabet.capitals(table.cell(row, "word")) for row in table.rows}
    # Enough are ranked to leave that many of a length that a dial can spell.
    ranked = map(alphabet.capitals, nlargest(5 * COMMONEST, usage.weights, key=usage.of))
    playable = (
        w for w in dict.fromkeys(ranked) if alphabet.can_write(w) and len(w) <= LONGEST_WORD
    )
    commonest = list(playable)[:COMMONEST]
    lost = [word for word in commonest if word not in kept]
    note = (
        f"The list has {len(commonest) - len(lost):,} of the {len(commonest):,} commonest playable "
        f"words in {usage.source}."
    )
    if len(lost) <= (1 - LEAST_KEPT_SHARE) * len(commonest):
        return note
    return f"Warning: {note} It lacks {some_of(lost, 10)}. Try another source, or import them."


def _scores_note(usage: Usage | None) -> str:
    if usage:
        return f"The scores follow the frequencies in {usage.source}."
    return (
        "Warning: there are no frequencies, so the scores are rough guesses, and rare words will "
        "be on early boards. For better ones, start with --frequencies FILE, or with the package "
        "wordfreq installed."
    )

"""Turns the file that a language starts from into a table that the importer takes."""

from dataclasses import dataclass
from pathlib import Path

from levelgen.model.language import Language
from levelgen.model.lexicon import BONUS_ONLY
from levelgen.support.errors import FileError, LevelgenError
from levelgen.words.importing.cells import Row, other_scale
from levelgen.words.importing.frequency import frequency_column
from levelgen.words.importing.hunspell import Dictionary, Headword, affix_file, read_dictionary
from levelgen.words.importing.table import WordTable, read_table
from levelgen.words.starting.alphabet import Customs, propose_language
from levelgen.words.starting.draft import (
    LONGEST_WORD,
    Candidates,
    Draft,
    candidates_of,
    draft_words,
)
from levelgen.words.starting.usage import Usage, usage_from_table, usage_from_wordfreq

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
    credit: str


def draft_language(
    code: str, customs: Customs, words: Path, frequencies: Path | None
) -> DraftLanguage:
    listed = None
    if aff := affix_file(words):
        dictionary = read_dictionary(words, aff, LONGEST_WORD)
    else:
        listed = _read_list(words, code, customs)
        spellings = (listed.cell(row, "word") for row in listed.rows)
        dictionary = Dictionary({spelling: Headword() for spelling in spellings}, has_rules=False)
    candidates = candidates_of(dictionary, customs)
    try:
        language = propose_language(code, customs, candidates.headwords)
    except LevelgenError as error:
        raise FileError(words, str(error)) from error

    usage = _usage(frequencies, listed, code, customs)
    if usage and not any(map(usage.of, candidates.headwords)):
        raise LevelgenError(f"{usage.source}: has none of the words of {words}. Check both.")
    everything = [*candidates.headwords, *map(customs.small, dictionary.longer_words)]
    drafts = draft_words(candidates, language.alphabet, usage, everything)
    if listed is None:
        rows = [Row(at, [w, str(d.score), d.family]) for at, (w, d) in enumerate(drafts.items(), 1)]
        table = WordTable(str(words), rows, "word", columns={"word": 0, "score": 1, "family": 2})
        table.width, needs_scores = 3, True
    else:
        table, needs_scores = listed, _add_scores(listed, drafts, candidates, language, customs)
        if words.suffix.lower() == ".dic":
            table.notes.append(f"Warning: with no {words.stem}.aff beside it, it gives no forms.")
    if not table.rows:
        raise FileError(words, f"has no word that {language.name}'s alphabet can write.")
    _fill(table, "approved", dict.fromkeys((row.line for row in table.rows), "no"))
    if needs_scores:
        table.notes += [*_dropped_note(candidates), _scores_note(usage)]
    return DraftLanguage(language, table, usage.credit if usage and needs_scores else "")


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
    candidates: Candidates,
    language: Language,
    customs: Customs,
) -> bool:
    """A row with a score of its own stays as it is. Returns whether any row had none."""
    capitals, before = language.alphabet.capitals, len(table.rows)
    given = {capitals(table.cell(r, "word")) for r in table.rows if table.cell(r, "score")}
    kept, scores = [], {}
    for row in table.rows:
        text = table.cell(row, "word")
        if capitals(text) in given:
            kept.append(row)
        elif customs.small(text) in candidates.headwords:
            kept.append(row)
            scores[row.line] = str(drafts.get(capitals(text), [BONUS_ONLY])[0])
    table.rows = kept
    _fill(table, "score", scores)
    return bool(scores) or len(kept) < before


def _fill(table: WordTable, column: str, texts: dict[int, str]) -> None:
    """Writes each line's text into the column, where its cell is empty."""
    is_new = column not in table.columns
    at = table.columns.setdefault(column, table.width)
    table.width += is_new
    for line, cells in table.rows:
        cells += [""] * (at + 1 - is_new - len(cells))
        if is_new:
            cells.insert(at, "")
        cells[at] = cells[at] or texts.get(line, "")


def _dropped_note(candidates: Candidates) -> list[str]:
    counts = [f"{n:,} {what}" for kind, what in _DROPPED.items() if (n := candidates.dropped[kind])]
    return [f"Left out: {'; '.join(counts)}."] if counts else []


def _scores_note(usage: Usage | None) -> str:
    if usage:
        return f"The scores follow the frequencies in {usage.source}."
    return (
        "Warning: there are no frequencies, so the scores are rough guesses, and rare words will "
        "be on early boards. For better ones, start with --frequencies FILE, or with the package "
        "wordfreq installed."
    )

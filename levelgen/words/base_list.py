"""`list.tsv`: the list that a team started from, to which its changes are applied."""

from dataclasses import dataclass, field
from pathlib import Path

from levelgen.model.lexicon import Entry
from levelgen.support.errors import LevelgenError
from levelgen.words.lines import SCORES, damaged, id_in, line_of, read_lines, text_of
from levelgen.words.tags import joined_tags, split_tags
from levelgen.words.word_list import REMOVED, WordList

LIST_FORMAT = 1
# Where the list came from decides what an upgrade may do to it.
SHIPPED, ADOPTED, ADOPTED_ALONE, OWN = ORIGINS = "shipped", "adopted", "adopted alone", "own"
_TITLE = "levelgen word list"
_COLUMNS = "word id score family tags second_family meaning adopted unreviewed".split()  # noqa: SIM905
_END = "end"


@dataclass(frozen=True)
class BaseList:
    """`edition` names the shipped list that it last took from, and `release` is its levelgen."""

    words: WordList = field(default_factory=WordList)
    origin: str = OWN
    edition: str = ""
    release: str = ""


def format_base(base: BaseList) -> bytes:
    words, meanings = base.words, dict(base.words.shipped_meanings)
    lines = [_line(entry, meanings.pop(entry.word, "")) for entry in words.entries.values()]
    lines += [line_of((word, str(number), REMOVED)) for number, word in words.retired.items()]
    lines += [line_of((word, *[""] * 5, meaning)) for word, meaning in meanings.items()]
    facts = [
        ["origin", base.origin, base.edition, base.release],
        *(["credit", *credit] for credit in sorted(words.credits.items())),
        _COLUMNS,
    ]
    return text_of(_TITLE, LIST_FORMAT, facts, [*sorted(lines), f"# {_END}"])


def _line(entry: Entry, meaning: str) -> str:
    number, word, score, family, adopted, tags, second, approved = entry
    # Most rows are bare bonus words, and a new workspace writes a few hundred thousand.
    if approved and not (meaning or tags or second or adopted) and (word + family).isalpha():
        return f"{word}\t{number}\t{score}" + ("" if family == word else f"\t{family}")
    cells = [word, str(number), str(score), "" if family == word else family, joined_tags(tags)]
    return line_of([*cells, second, meaning, "adopted" * adopted, "" if approved else "unreviewed"])


def read_origin(path: Path, data: bytes) -> BaseList:
    """All but the words, from the file's first lines alone."""
    return parse_base(path, b"\n".join([*data.split(b"\n", 2)[:2], f"# {_END}".encode()]))


def parse_base(path: Path, data: bytes) -> BaseList:
    words, origin, line, cells = WordList(), [""], 1, [""]
    for line, is_fact, cells in read_lines(path, data, _TITLE, LIST_FORMAT):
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
    word, cell, score, family, tags, second, meaning, adopted, unreviewed = cells
    if meaning:
        words.shipped_meanings[word] = meaning
        if not cell:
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

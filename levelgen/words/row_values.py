"""Reads the id, score and approval of a word list's row, and sums up the rows that are bad."""

import re
from collections import defaultdict

from levelgen.model.lexicon import BANNED, HARDEST, SCORE_NAMES
from levelgen.support.errors import LevelgenError, counted
from levelgen.words.cells import number, whole_number
from levelgen.words.ids import MAX_ID

REMOVE = BANNED - 1  # stands for the score of a word that is to be removed
LIKE_FAULTS_SHOWN = 10
MAX_RATING = 100  # crossword lists rate their words up to 50 or 100

_NAMED_SCORES = {name: score for score, name in SCORE_NAMES.items()}
_NAMED_SCORES |= {"x": REMOVE, "removed": REMOVE}
# An x is in neither, since it may be a tick or a strike.
_YES = "yes y 1 true (true) ok ✓ ✔ approved evet doğru sí si verdadero ja wahr sim verdadeiro"
_NO = "no n 0 false (false) unreviewed hayır hayir yanlış yanliş falso nein falsch não nao"
_APPROVALS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)
_PARTICULARS = re.compile(r"""^\S+ |'.*'|".*"|[0-9]+|\b\w*[^\W a-z]\w*\b""")


def read_id(text: str) -> int | None:
    value = whole_number(text, 1, MAX_ID) if text else None
    if text and value is None:
        raise LevelgenError(f"the id {text[:40]!r} is not a whole number from 1 to {MAX_ID}.")
    return value


def read_score(text: str) -> int | None:
    if not text:
        return None
    score = _NAMED_SCORES.get(text.lower(), whole_number(text, BANNED, HARDEST))
    if score is None:
        raise LevelgenError(
            f"the score {text[:40]!r} is not a whole number from {BANNED} to {HARDEST}."
        )
    return score


def read_approval(text: str) -> bool | None:
    if not text:
        return None
    value = whole_number(text, 0, 1)
    approval = _APPROVALS.get(text.lower()) if value is None else bool(value)
    if approval is None:
        raise LevelgenError(f"under approved, {text[:40]!r} is neither yes nor no.")
    return approval


def other_scale(cells: list[str]) -> str | None:
    """What is wrong and what to do, if too many scores are too high for that to be a slip."""
    value_of = {cell: number(cell, ".") or number(cell, ",") for cell in set(cells)}
    values = [value for cell in cells if (value := value_of[cell]) is not None]
    high = [value for value in values if value > HARDEST]
    if len(high) < 2 or (2 * len(high) < len(values) and len(high) <= LIKE_FAULTS_SHOWN):
        return None
    fault = (
        f"these scores run to {max(high):,.15g}, and ours run from {BANNED} to {HARDEST}: 1 is the "
        "easiest, 4 the hardest, 0 bonus only and -1 banned. Convert them in a spreadsheet, or "
        "pass --score S to give every new word one score."
    )
    counts = " If they are counts, pass --frequency counts; under a header, name them 'count'."
    return fault + counts * (max(high) > MAX_RATING)


def summed_up(faults: dict[int, str], place: str) -> list[str]:
    """The first few faults of each kind, and how many more there are. `place` lacks the number."""
    kinds = defaultdict(list)
    for row, fault in sorted(faults.items()):
        kinds[_PARTICULARS.sub("", fault)].append(row)
    lines = {}
    for rows in kinds.values():
        for row in rows[:LIKE_FAULTS_SHOWN]:
            lines[row] = f"{place} {row}: {faults[row]}"
        if more := len(rows[LIKE_FAULTS_SHOWN:]):
            lines[row] += f"\n... and {counted(more, 'more row')} like that."
    return [lines[row] for row in sorted(lines)]

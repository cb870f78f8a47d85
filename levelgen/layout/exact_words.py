"""Lays out exactly the words given, or says why that cannot be done."""

from collections import Counter
from collections.abc import Sequence

from levelgen.layout.request import MAX_WORDS, Request
from levelgen.layout.solver import Solver
from levelgen.model.level import Board
from levelgen.model.limits import DEFAULT_LIMIT, refuse_wrong_length
from levelgen.model.validity import board_faults
from levelgen.support.errors import LevelgenError, some_of


def board_of(words: Sequence[str], solver: Solver) -> Board:
    """Lays out all the words, which must be in capitals, or raises an error that says why not."""
    _refuse_malformed(words)
    _refuse_disconnected(words)
    board, proven = solver.solve_by_any_means(Request.exactly(words))
    if board is None:
        raise LevelgenError(_no_board(words, proven))
    if faults := board_faults(board):
        raise AssertionError(f"{words} were solved wrongly: {faults}")
    return board


def _refuse_malformed(words: Sequence[str]) -> None:
    if not 1 <= len(words) <= MAX_WORDS:
        raise LevelgenError(f"There are {len(words)} words, and a board takes 1 to {MAX_WORDS}.")
    for word, count in Counter(words).items():
        refuse_wrong_length(word, word)
        if count > 1:
            raise LevelgenError(f"{word} is there twice, and a board holds a word once.")
    if len(set("".join(words))) > DEFAULT_LIMIT.width * DEFAULT_LIMIT.height:
        raise LevelgenError(
            f"The words have more different letters than {DEFAULT_LIMIT} has cells."
        )


def _refuse_disconnected(words: Sequence[str]) -> None:
    longest = max(words, key=len)
    letters, apart = set(longest), [word for word in words if word != longest]
    while joined := [word for word in apart if letters.intersection(word)]:
        letters.update(*joined)
        apart = [word for word in apart if word not in joined]
    if apart:
        raise LevelgenError(
            f"No board exists: no letter joins {some_of(apart)} to the other words. "
            "Leave that out, or add a word that shares letters with both."
        )


def _no_board(words: Sequence[str], proven: bool) -> str:
    within = f"within {DEFAULT_LIMIT}"
    verdict = (
        f"No board exists: CP-SAT proved that these words cannot all cross {within}."
        if proven
        else f"No board {within} was found, though one may exist: try a higher --effort."
    )
    others = ({*words} - {word} for word in words)
    obstacles = [
        word
        for word, rest in zip(words, others, strict=True)
        if Solver(effort=0.25).attempt(Request.exactly(rest))
    ]
    if not obstacles:
        return f"{verdict} Leave out two words or more."
    return f"{verdict} There is one without {' or '.join(obstacles[:5])}."

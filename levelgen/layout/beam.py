"""The beam search, translated to and from its compiled kernel."""

from collections.abc import Sequence

import numpy as np

from levelgen.layout.beam_kernel import search
from levelgen.layout.bitboard import Array, unpack_move
from levelgen.layout.request import Request
from levelgen.layout.weights import CROWDED, FULLEST, INTERLOCKED
from levelgen.model.level import Board, Placement
from levelgen.model.limits import LONGEST_SIDE

# At effort 1, the beam's width is this number divided by the board's words. Small boards gain as
# much from a wide beam as large ones, so every board gets the same work.
DEFAULT_WORK = 7200
FEWEST_WORDS = 8  # a smaller board is no better for a beam wider than this many words get


def beam_search(request: Request, effort: float, retry: int = 0) -> Board | None:
    """Finds a tight board, or returns None. Each retry starts from another word."""
    pool, count = request.pool, request.count
    if max(len(word) for word in pool[: request.required]) > request.sides[0]:
        return None
    limits = [(sum(1 << word for word in words), most) for words, most in request.limits]
    problem = (
        *encode(pool),
        np.array(request.gains or [0] * len(pool), np.int64),
        np.array(request.loose_costs or [0] * len(pool), np.int64),
        np.array(limits, np.int64).reshape(-1, 2),
        (1 << request.required) - 1,
        retry % request.required,
        count,
        request.sides,
    )
    width = max(1, round(DEFAULT_WORK * effort) // max(count, FEWEST_WORDS))
    usual = INTERLOCKED if request.loose_costs or len(pool) > count else FULLEST
    for weights in (CROWDED,) if retry else (usual, CROWDED):
        if len(moves := search(*problem, weights, width)) == count:
            return decode(request, moves)
    return None


def encode(words: Sequence[str]) -> tuple[Array, Array]:
    """Returns the words' letters as small numbers, with a row for each word, and their lengths."""
    codes = {ord(letter): code for code, letter in enumerate(sorted(set("".join(words))))}
    text = "".join(word.translate(codes).ljust(LONGEST_SIDE, "\0") for word in words)
    letters = np.frombuffer(bytearray(text, "latin-1"), np.uint8).reshape(-1, LONGEST_SIDE)
    return letters, np.array([len(word) for word in words], np.int64)


def decode(request: Request, moves: Array) -> Board:
    return request.upright(
        Placement(request.pool[word], x, -y, "down" if axis else "across")
        for word, axis, x, y in map(unpack_move.py_func, moves.tolist())  # type: ignore[attr-defined]
    )

"""The beam search, translated to and from its compiled kernel."""

from collections.abc import Sequence

import numpy as np

from levelgen.layout.beam_kernel import search
from levelgen.layout.bitboard import SIDE, Array
from levelgen.layout.request import Request
from levelgen.layout.weights import CHOSEN_WORDS, CROWDED_WORDS, FIXED_WORDS, size_costs
from levelgen.model.level import Board, Placement
from levelgen.support.jit import compiled

# Boards kept at each step at effort 1.
DEFAULT_WIDTH = 900


def beam_search(request: Request, effort: float, retry: int = 0) -> Board | None:
    """A tight board, or None if the search finds none. Each retry starts from another word."""
    pool = request.pool
    if max(len(word) for word in pool[: request.required]) > request.sides[0]:
        return None
    weights = FIXED_WORDS if len(pool) == request.count else CHOSEN_WORDS
    weights = CROWDED_WORDS if retry else weights
    letters, lengths = encode(pool)
    gains = lengths * weights.letter + np.array(request.gains or 0, np.int64)
    limits = [(sum(1 << word for word in words), most) for words, most in request.limits]
    expected_letters = int(lengths.sum()) * request.count // len(pool)
    moves = search(
        letters,
        lengths,
        *word_sets(letters, lengths),
        gains,
        np.array(request.loose_costs or [0] * len(pool), np.int64),
        np.array(limits, np.int64).reshape(-1, 2),
        (1 << request.required) - 1,
        max(retry - 1, 0) % request.required,
        size_costs(request.sides, request.count, expected_letters, weights),
        weights,
        max(1, round(DEFAULT_WIDTH * effort)),
    )
    return decode(request, moves) if len(moves) == request.count else None


def encode(words: Sequence[str]) -> tuple[Array, Array]:
    """The words' letters as small numbers, a row a word, and their lengths."""
    padded = "".join(word.ljust(SIDE) for word in words)
    text = padded.translate({ord(letter): code for code, letter in enumerate(sorted(set(padded)))})
    letters = np.frombuffer(bytearray(text, "latin-1"), np.uint8).reshape(-1, SIDE)
    return letters, np.array([len(word) for word in words], np.int64)


@compiled
def word_sets(letters: Array, lengths: Array) -> tuple[Array, Array]:
    """The words with each letter at each position, and the words up to each length."""
    with_letter = np.zeros((2 * SIDE, 256), np.int64)
    no_longer_than = np.zeros(32, np.int64)
    for word in range(len(lengths)):
        for step in range(lengths[word]):
            with_letter[step, letters[word, step]] |= 1 << word
        for length in range(lengths[word], 32):
            no_longer_than[length] |= 1 << word
    return with_letter, no_longer_than


def decode(request: Request, moves: Array) -> Board:
    placements = []
    for move in moves.tolist():
        word, is_down, line, start = (
            request.pool[move >> 11],
            move >> 10 & 1,
            move >> 5 & 31,
            move & 31,
        )
        placements.append(
            Placement(word, line, -start, "down")
            if is_down
            else Placement(word, start, -line, "across")
        )
    return request.upright(placements)

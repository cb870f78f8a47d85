"""The model of a player behaves as the docs say that it does."""

import math
import random
from statistics import fmean

import pytest

from levelgen.model import difficulty as model
from levelgen.model.difficulty import difficulty, play, word_searches
from levelgen.model.level import Board, Level, Placement
from levelgen.model.lexicon import Entry, Lexicon

GARDEN = Placement("GARDEN", 0, 0, "across")
GRAND, DEN = Placement("GRAND", 0, 0, "down"), Placement("DEN", 3, 0, "down")


def lexicon(**scores):
    scores = {"GARDEN": 1, "GRAND": 1, "DEN": 1} | scores
    return Lexicon(Entry(n, word, score, word) for n, (word, score) in enumerate(scores.items(), 1))


def level(*placements):
    return Level("GARDEN", Board.around(placements))


def test_each_further_letter_takes_nearly_twice_as_long():
    four, five, six = (word_searches(n, 1, False, n)[0].seconds for n in (4, 5, 6))
    assert 1.6 < five / four < 1.9
    assert 1.5 < six / five < 1.9


@pytest.mark.parametrize("length", [4, 8])
def test_the_expected_time_and_hints_are_those_of_simulated_players(length):
    dice, seconds, hints = random.Random(1), [], []
    for _ in range(20_000):
        spent = shown = 0
        while shown < length:
            letters = length - 4 - model.SHOWN_LETTER * shown
            median = max(math.exp(model.FOUR_LETTERS + model.EACH_LETTER * letters), 1.5)
            needed = dice.lognormvariate(math.log(median), model.SPREAD)
            spent += min(needed, model.PATIENCE)
            if needed < model.PATIENCE:
                break
            shown += 1
        seconds.append(spent)
        hints.append(shown)
    expected = word_searches(length, 1, False, length)[0]
    assert expected == pytest.approx((fmean(seconds), fmean(hints)), rel=0.03, abs=0.003)


def test_short_words_fall_first_and_their_letters_help_the_long_one():
    alone = play(level(GARDEN), lexicon(GRAND=0, DEN=0))
    crossed = play(level(GARDEN, GRAND, DEN), lexicon())
    short = word_searches(3, 1, False, 6)[0].seconds + word_searches(5, 1, False, 6)[0].seconds
    assert crossed.seconds < alone.seconds + short - 5
    assert crossed.hints < alone.hints


def test_players_stick_on_the_rare_word():
    board = level(GARDEN, GRAND, DEN)
    assert play(board, lexicon(GARDEN=4)).sticking_word == "GARDEN"
    assert play(board, lexicon(GRAND=4)).sticking_word == "GRAND"
    assert difficulty(board, lexicon(GRAND=4)) > difficulty(board, lexicon())


def test_everyday_words_that_fill_nothing_cost_time_and_rare_ones_do_not():
    board = level(GARDEN, GRAND, DEN)
    plain = play(board, lexicon()).seconds
    assert play(board, lexicon(RED=1)).seconds == pytest.approx(plain + 2)
    assert play(board, lexicon(READ=2)).seconds == pytest.approx(plain + 1)
    assert play(board, lexicon(NERD=3, CAT=1)).seconds == plain


def test_vowels_are_known_with_accents_and_in_other_scripts():
    assert all(map(model.is_vowel, "AİÖÜЯΩ"))
    assert not any(map(model.is_vowel, "BÇÑЖ"))


def test_another_generators_oddest_board_still_gets_a_number():
    endless = Level("A" * 2000, Board.around([Placement("A" * 2000, 0, 0, "across")]))
    assert math.isfinite(difficulty(endless, Lexicon([])))
    assert play(Level("CAT", Board(0, 0, ())), Lexicon([])) == (0, 0, "")

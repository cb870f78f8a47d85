"""Packs that are long for their words, so that every dial returns several times."""

import pytest

from levelgen.layout.solver import Solver

RULES = "dial_length = 7\nwords = [9, 12]\nmax_shared = 30\nword_gap = 1\ndial_gap = 2"


@pytest.fixture
def few_dials(game):
    game.sql("UPDATE words_en SET score = 0 WHERE length(word) = 7 AND id % 25")
    return game


def test_worn_out_dials_are_passed_over_without_solving(few_dials, monkeypatch):
    boards, attempt = [], Solver.attempt

    def watched(solver, request):
        boards.append(board := attempt(solver, request))
        return board

    monkeypatch.setattr(Solver, "attempt", watched)
    few_dials.define(300, RULES)
    few_dials.build()
    assert len(boards) >= 300
    assert boards.count(None) < 100  # solving every proposal fails about 800 times


def test_dials_return_until_nearly_all_their_words_are_used(few_dials):
    few_dials.define(200, RULES + "\ncoverage = 100")
    few_dials.build()
    figures = few_dials.check()["figures"]["en"]
    assert 2 * figures["distinct_dials"] < figures["levels"] == 200
    assert figures["near_duplicates"] == 0

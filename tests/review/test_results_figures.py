"""The model against real times, the walls ahead, and variants level by level."""

import pytest

from levelgen.model.difficulty import Play
from levelgen.results.forecast import likely_walls, model_fit
from levelgen.results.statistics import Place, PlayerResults, Tally
from levelgen.results.variants import compare_variants, verdict


def played(starts, seconds, quit_rate=0, hints=0):
    finishes = round(starts * (1 - quit_rate))
    return Tally(starts, finishes, hints * starts, starts, seconds * finishes, finishes)


def test_the_model_is_ranked_and_scaled_by_levels_with_enough_finishes():
    plays = {n: Play(10 * n, 0.1, "") for n in range(1, 13)}
    real = {n: played(50, 30 * n, hints=0.2) for n in range(1, 11)}
    real[1], real[2] = real[2], real[1]
    fit = model_fit(plays, real | {11: played(9, 1)})
    # Spearman's formula, with two levels each one place out: 1 - 6 * 2 / (10 * 99).
    assert fit == pytest.approx((10, 1 - 12 / 990, 3, 2, 0))
    assert model_fit(plays, {n: played(50, 300 - n) for n in plays}).ranking == pytest.approx(-1)
    assert model_fit(plays, {n: played(50, 60) for n in plays}).ranking == 0
    assert model_fit(plays, {n: real[n] for n in range(1, 10)}) is None


def test_a_wall_is_a_steep_level_beyond_the_players_and_no_usual_peak():
    seconds = {n: 100 if n % 10 == 0 else 60 + n / 100 for n in range(1, 101)}
    seconds |= {n: 99 - n / 10 for n in range(10, 101, 10)} | {15: 200, 55: 150}
    plays = {n: Play(value, 0, "") for n, value in seconds.items()}
    real = {n: played(100 if n <= 30 else 5, seconds[n]) for n in range(1, 60)}
    [wall] = likely_walls(plays, real, model_fit(plays, real))
    assert wall == pytest.approx((55, 2.5), abs=0.05)

    backward = {n: played(100, 300 - seconds[n]) for n in range(1, 31)}
    assert likely_walls(plays, backward, model_fit(plays, backward)) == []


BOARDS = {n: f"base {n}" for n in range(1, 5)}


def test_a_variant_whose_players_get_further_is_no_slower():
    def side(starts):
        tallies = (played(count, 30 * n, n / 10) for n, count in enumerate(starts, 1))
        return dict(zip(map(Place._make, BOARDS.items()), tallies, strict=True))

    results = PlayerResults({"": side([9000, 900, 90, 10]), "b": side([1000, 1000, 900, 900])})
    [compared] = compare_variants(results, BOARDS, {})
    first, other = compared.outcomes
    assert (first.seconds, first.quit_rate) == pytest.approx((other.seconds, other.quit_rate))
    assert (len(compared.pairs), verdict(first, other)) == (4, 0)


def test_only_todays_boards_of_the_levels_that_differ_are_compared():
    own = {Place(n, board): played(200, 60, 0.3) for n, board in BOARDS.items()}
    easier = own | {Place(3, "old"): played(900, 90, 0.9), Place(3, "new"): played(200, 40, 0.1)}
    results = PlayerResults({"easier": easier, "": own})
    [compared] = compare_variants(results, BOARDS, {"easier": {3: "new", 4: BOARDS[4]}})
    assert (compared.names, list(compared.pairs)) == (("", "easier"), [3])
    assert compared.outcomes[1] == pytest.approx(easier[3, "new"].outcome)
    assert verdict(*compared.outcomes) == -1

from datetime import date

import pytest

GUESS = "[guess]\nscores = 1\nstart = 2027-01-01\ndays = {days}\n[guess.pins]\n{pins}"


@pytest.fixture
def schedule(game):
    def build(*arguments, days=1500, pins="", status=0):
        game.define(2, more=GUESS.format(days=days, pins=pins))
        result = game.build(*arguments, status=status)
        return result.stderr if status else game.pack.days

    return build


def differing(before, after):
    return [day for day in before if before[day] != after[day]]


@pytest.mark.parametrize("pins", ["", '2027-02-14 = "heart"\n2029-06-01 = "house"'])
def test_no_word_repeats_until_the_answers_run_out(game, schedule, pins):
    words, answers = list(schedule(pins=pins).values()), game.pack.answers
    easy = game.sql("SELECT word FROM words_en WHERE score = 1 AND length(word) = 5 ORDER BY word")
    assert answers == [word for (word,) in easy]
    assert len(words) == 1500 > 2 * len(answers)
    assert (
        sorted(words[: len(answers)]) == sorted(words[len(answers) : 2 * len(answers)]) == answers
    )
    assert game.check()["figures"]["en"]["guess_min_daily_gap"] > 30


def test_banning_an_answer_changes_its_own_days_and_no_other(game, schedule):
    before = schedule()
    game.run("freeze")
    banned = before[date(2027, 3, 1)]
    game.score(banned, -1)
    after = schedule("--seed", 7)
    assert differing(before, after) == [day for day, word in before.items() if word == banned]
    assert schedule() == after
    assert banned not in game.pack.answers
    assert "new daily words for 2027-03-01" in game.run("freeze").stdout
    game.score(banned, 1)
    assert schedule() == after


def test_a_frozen_schedule_grows_and_takes_pins_without_moving(game, schedule):
    before = schedule(days=100)
    game.run("freeze")
    after = schedule("--seed", 7, days=300, pins='2027-02-14 = "alarm"')
    assert differing(before, after) == [date(2027, 2, 14)]
    assert after[date(2027, 2, 14)] == "ALARM"
    assert len(set(after.values())) == 300


@pytest.mark.parametrize(
    ("pins", "cause"),
    [
        ('2027-02-14 = "love"', "LOVE does not have 5 letters"),
        ('2027-02-14 = "qwert"', "QWERT is not in the word database"),
        ('2026-02-14 = "heart"', "the schedule runs from 2027-01-01"),
    ],
)
def test_an_impossible_daily_pin_is_explained(schedule, pins, cause):
    assert cause in schedule(pins=pins, status=1)

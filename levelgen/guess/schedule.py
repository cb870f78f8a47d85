"""The guessing game's answers, and its daily words. A released day keeps its word."""

from collections import defaultdict, deque
from collections.abc import Collection, Mapping
from datetime import date, timedelta
from typing import NamedTuple

from levelgen.definitions import GuessRules
from levelgen.model.language import Alphabet
from levelgen.model.lexicon import Lexicon
from levelgen.model.limits import GUESS_LENGTH
from levelgen.support.errors import LevelgenError
from levelgen.support.rng import draw

# When the answers have run out and start again, the latest ones wait at least this long.
REST_DAYS = 180


class Schedule(NamedTuple):
    """`days` has no holes. `changes` has a sentence for each released day that differs."""

    answers: list[str]
    days: dict[date, str]
    changes: list[str]


def plan_schedule(
    rules: GuessRules, alphabet: Alphabet, lexicon: Lexicon, released: Mapping[date, str], seed: int
) -> Schedule:
    """Gives each day a word. A released day changes only for a pin, or if its word must go."""
    answers = _answers(rules, alphabet, lexicon)
    daily = _daily_words(rules, lexicon, answers)
    last = max([rules.start + timedelta(rules.days - 1), *released])
    first = min([rules.start, *released])
    for day, word in rules.pins.items():
        place = f"{rules.path}: guess: pin for {day}"
        if not first <= day <= last:
            raise LevelgenError(f"{place}: the schedule runs from {first} to {last}. Add days.")
        if objection := lexicon.objection(word):
            raise LevelgenError(f"{place}: {word} is {objection}. Score it, or pin another word.")

    fixed = {**released, **rules.pins}
    for day in sorted(released):
        if lexicon.objection(fixed[day]):
            fixed[day] = _farthest(daily, fixed, day)
    changes = [
        f"daily word of {day}: {word} became {fixed[day]}"
        for day, word in released.items()
        if fixed[day] != word
    ]
    dates = [first + timedelta(n) for n in range((last - first).days + 1)]
    return Schedule(answers, _filled(dates, fixed, daily, seed), changes)


def _answers(rules: GuessRules, alphabet: Alphabet, lexicon: Lexicon) -> list[str]:
    answers = sorted(
        word
        for word, entry in lexicon.by_word.items()
        if len(word) == GUESS_LENGTH
        and entry.score in rules.scores
        and rules.tags_off_answers.isdisjoint(entry.tags)
        and alphabet.can_write(word)
        and word not in lexicon.filtered
    )
    if not answers:
        raise LevelgenError(
            f"{rules.path}: guess: no word of {GUESS_LENGTH} letters has score "
            f"{' or '.join(map(str, rules.scores))}"
            f"{' and none of tags_off_answers' if rules.tags_off_answers else ''}. "
            "Allow more scores, or remove the [guess] table."
        )
    return answers


def _daily_words(rules: GuessRules, lexicon: Lexicon, answers: list[str]) -> list[str]:
    words = [word for word in answers if rules.tags_off_days.isdisjoint(lexicon.tags(word))]
    if not words:
        raise LevelgenError(
            f"{rules.path}: guess: every answer has one of tags_off_days. List fewer tags."
        )
    return words


def _farthest(answers: list[str], days: Mapping[date, str], day: date) -> str:
    """Picks an answer that no day has, or else the one whose nearest day is farthest off."""
    nearest: dict[str, float] = defaultdict(lambda: float("inf"))
    for other, word in days.items():
        nearest[word] = min(nearest[word], abs((other - day).days))
    return max(answers, key=lambda word: (nearest[word], draw("repair", day, word)))


def _filled(
    dates: list[date], fixed: Mapping[date, str], answers: list[str], seed: int
) -> dict[date, str]:
    """Deals the answers like a deck of cards, shuffled anew whenever it runs out."""
    days: dict[date, str] = {}
    recent: deque[str] = deque(maxlen=min(REST_DAYS, len(answers) // 2))
    deck: dict[str, None] = {}
    for at, day in enumerate(dates):
        if not deck:
            deck = dict.fromkeys(sorted(answers, key=lambda word: draw(seed, day, word)))
        if day in fixed:
            word = fixed[day]
        else:
            promised = {fixed[d] for d in dates[at : at + len(deck) + REST_DAYS] if d in fixed}
            word = _next_card(deck, promised, recent)
        days[day] = word
        deck.pop(word, None)
        recent.append(word)
    return days


def _next_card(deck: Collection[str], promised: set[str], recent: Collection[str]) -> str:
    """Takes the first word that is neither recent nor promised to a later day, if there is one."""
    for word in deck:
        if word not in promised and word not in recent:
            return word
    for word in deck:
        if word not in promised:
            return word
    return next(iter(deck))

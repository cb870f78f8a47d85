"""Fits the model of a player to people's anagram times: python -m benchmarks.player TRIALS.csv

The file has a row for each trial, with the columns wave, target, solved and seconds. The model is
fitted on wave 1 and tested on wave 2, beside a formula that is linear in a word's length.
"""

import csv
import math
import sys
from collections import defaultdict
from pathlib import Path
from statistics import NormalDist, fmean
from typing import NamedTuple

import numpy as np

from levelgen import Project
from levelgen.layout.bitboard import Array
from levelgen.model.difficulty import is_vowel
from levelgen.model.lexicon import EASIEST, HARDEST

NAMES = ("FOUR_LETTERS", "EACH_LETTER", "EACH_SCORE", "VOWEL_FIRST")
ROUNDS = 60
RARITY = {1: 1.0, 2: 1.5, 3: 2.0, 4: 3.0}


class Trial(NamedTuple):
    word: str
    score: int
    solved: bool
    ln_seconds: float


def read_waves(path: Path) -> dict[str, list[Trial]]:
    lexicon = Project().compile("en", levels=1).lexicon
    waves = defaultdict(list)
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            word = row["target"].upper()
            score = lexicon.score(word) or 0
            score = score if score >= EASIEST else HARDEST
            trial = Trial(word, score, row["solved"] == "1", math.log(float(row["seconds"])))
            waves[row["wave"]].append(trial)
    return waves


def features(trials: list[Trial]) -> Array:
    rows = [(1, len(t.word) - 4, t.score - EASIEST, is_vowel(t.word[0])) for t in trials]
    return np.array(rows, float)


def linear_formula(trials: list[Trial]) -> Array:
    """Rarity times the word's letters, times the dial's letters over seven."""
    return np.array([RARITY[t.score] * len(t.word) * len(t.word) / 7 for t in trials])


def fit(trials: list[Trial]) -> tuple[Array, float]:
    """Fits ln seconds by expectation-maximisation, where an unsolved trial is a lower bound."""
    x, y = features(trials), np.array([trial.ln_seconds for trial in trials])
    solved, normal = np.array([trial.solved for trial in trials]), NormalDist()
    weights = np.linalg.lstsq(x, y)[0]
    spread = float(np.std(y - x @ weights))
    for _ in range(ROUNDS):
        z = (y - x @ weights) / spread
        hazard = np.array([normal.pdf(value) / normal.cdf(-value) for value in z])
        expected = np.where(solved, y, x @ weights + spread * hazard)
        variance = np.where(solved, 0, spread**2 * (1 + z * hazard - hazard**2))
        weights = np.linalg.lstsq(x, expected)[0]
        spread = math.sqrt(np.mean((expected - x @ weights) ** 2 + variance))
    return weights, spread


def ranks(values: Array) -> Array:
    """Equal values share their mean rank."""
    ordered = np.sort(values)
    return np.searchsorted(ordered, values) + np.searchsorted(ordered, values, side="right")


def rank_correlation(trials: list[Trial], predicted: Array) -> float:
    """Says how well the prediction ranks the words by their mean ln seconds."""
    by_word = defaultdict(list)
    for trial, value in zip(trials, predicted, strict=True):
        by_word[trial.word].append((value, trial.ln_seconds))
    means = np.array([np.mean(pairs, axis=0) for pairs in by_word.values()]).round(9)
    return float(np.corrcoef(ranks(means[:, 0]), ranks(means[:, 1]))[0, 1])


def median_seconds(trials: list[Trial]) -> float:
    """Gives Kaplan and Meier's median, in which an unsolved trial is a lower bound."""
    unsolved = 1.0
    for done, trial in enumerate(sorted(trials, key=lambda trial: trial.ln_seconds)):
        if trial.solved:
            unsolved *= 1 - 1 / (len(trials) - done)
        if unsolved <= 0.5:
            return math.exp(trial.ln_seconds)
    return math.inf


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    waves = read_waves(Path(sys.argv[1]))
    weights, spread = fit(waves["1"])
    for name, value in zip((*NAMES, "SPREAD"), (*weights, spread), strict=True):
        print(f"{name} = {value:.3f}")
    held_out = waves["2"]
    print(f"Wave 2 has {len(held_out):,} trials of {len({t.word for t in held_out})} words.")
    for name, predicted in (
        ("the model", features(held_out) @ weights),
        ("the linear formula", linear_formula(held_out)),
    ):
        print(f"Rank correlation of {name}: {rank_correlation(held_out, predicted):.2f}")
    for length in (4, 5, 6):
        own = [trial for trial in held_out if len(trial.word) == length]
        print(
            f"{length} letters: people {median_seconds(own):.1f} s, "
            f"the model {math.exp(fmean(features(own) @ weights)):.1f} s, "
            f"the linear formula {fmean(linear_formula(own)):.1f} points"
        )

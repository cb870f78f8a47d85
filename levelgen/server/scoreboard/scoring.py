"""Points from a round's facts. runtime/guess/rules/scoring.js does the same, for offline play."""

import json
import math
import re
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from levelgen.publish.site import runtime_files
from levelgen.server.refusal import Refusal
from levelgen.support.errors import LevelgenError
from levelgen.support.text_files import MEGABYTE, read_text

ROUND_ID = re.compile(r"[A-Za-z0-9_-]{8,64}")
MAX_MILLISECONDS = 2**31 - 1
# Binary fractions can leave an exact half just short, and halves round up.
HALF = 0.5 + 1e-9


@dataclass(frozen=True)
class Round:
    id: str
    difficulty: str
    won: bool
    rows: int
    milliseconds: int


ROUND_FIELDS = [field.name for field in fields(Round)]


@dataclass(frozen=True)
class Difficulty:
    multiplier: float
    points_per_wrong_row: float
    seconds: float
    seconds_per_point: float


@dataclass(frozen=True)
class Scoring:
    rows: int
    difficulties: dict[str, Difficulty]
    streak_bonus: float
    streak_cap: float
    minimum_seconds: float

    def points(self, played: Round, streak: int) -> int:
        """`streak` counts the wins in a row before this round."""
        if not played.won or played.milliseconds < self.minimum_seconds * 1000:
            return 0
        difficulty = self.difficulties[played.difficulty]
        base = (self.rows - played.rows) * difficulty.multiplier
        base += (played.rows - 1) * difficulty.points_per_wrong_row
        if difficulty.seconds and difficulty.seconds_per_point:
            left = difficulty.seconds * 1000 - played.milliseconds
            base += math.floor(left / (difficulty.seconds_per_point * 1000))
        bonus = self.streak_bonus * math.sqrt(min(streak, self.streak_cap))
        return math.floor(base * (1 + bonus) + HALF)

    def checked_round(self, facts: dict[str, Any]) -> Round:
        """Refuses facts that no round of the game can have."""
        played = Round(**facts)
        if fault := self._fault(played):
            raise Refusal(400, "bad_round", fault)
        return played

    def _fault(self, played: Round) -> str | None:
        if not (isinstance(played.id, str) and ROUND_ID.fullmatch(played.id)):
            return "id must be 8 to 64 of A-Z, a-z, 0-9, - and _."
        if not (isinstance(played.difficulty, str) and played.difficulty in self.difficulties):
            return f"difficulty must be one of {', '.join(self.difficulties)}."
        if not isinstance(played.won, bool):
            return "won must be true or false."
        fewest = 1 if played.won else 0
        if type(played.rows) is not int or not fewest <= played.rows <= self.rows:
            return f"rows must be a whole number from {fewest} to {self.rows}."
        clock = self.difficulties[played.difficulty].seconds
        longest = clock * 1000 if clock and played.won else MAX_MILLISECONDS
        if type(played.milliseconds) is not int or not 0 <= played.milliseconds <= longest:
            return f"milliseconds must be a whole number from 0 to {longest:.0f}."
        return None


def load_scoring(runtime: Path | None = None) -> Scoring:
    """Reads the game's own settings file, so that the two cannot disagree on a number."""
    path = runtime_files(runtime)["guess/settings.json"]
    try:
        settings = json.loads(read_text(path, MEGABYTE))
        return Scoring(
            rows=int(_number(settings, "rows")),
            difficulties={
                name: Difficulty(
                    _number(rules, "multiplier"),
                    _number(rules, "pointsPerWrongRow", 0),
                    _number(rules, "seconds", 0),
                    _number(rules, "secondsPerPoint", 0),
                )
                for name, rules in settings["difficulties"].items()
            },
            streak_bonus=_number(settings, "streakBonus"),
            streak_cap=_number(settings, "streakCap"),
            minimum_seconds=_number(settings, "minimumSeconds"),
        )
    except (ValueError, KeyError, AttributeError) as error:
        raise LevelgenError(f"{path}: is not the guessing game's settings: {error}.") from error


def _number(table: dict[str, Any], key: str, default: float | None = None) -> float:
    value: Any = table.get(key, default)
    if type(value) not in (int, float) or not 0 <= value < math.inf:
        raise ValueError(f"{key} must be a number, 0 or more")
    return float(value)

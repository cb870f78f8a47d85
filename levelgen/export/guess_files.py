"""The guessing game's two files."""

from collections.abc import Mapping, Sequence
from datetime import date

from levelgen.text_files import compact_json

GUESS_FORMAT = 1
ANSWERS_FILE, DAILY_FILE = "guess/answers.json", "guess/daily.json"


def guess_files(answers: Sequence[str], days: Mapping[date, str]) -> dict[str, bytes]:
    contents: dict[str, dict[str, object]] = {
        ANSWERS_FILE: {"answers": answers},
        DAILY_FILE: {"start": min(days).isoformat(), "days": [days[day] for day in sorted(days)]},
    }
    return {
        name: compact_json({"format": GUESS_FORMAT, **fields}).encode()
        for name, fields in contents.items()
    }

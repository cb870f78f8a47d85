import json
from pathlib import Path

import pytest

from levelgen.server.scoreboard.scoring import Round, load_scoring
from levelgen.support.errors import LevelgenError
from levelgen.support.package import bundled

VECTORS = json.loads((Path(__file__).parents[1] / "scoring_vectors.json").read_text())
SETTINGS = bundled("runtime") / "guess" / "settings.json"


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["why"])
def test_points_match_the_vectors_that_the_game_is_held_to(vector):
    facts = {key: vector[key] for key in ("difficulty", "won", "rows", "milliseconds")}
    scoring = load_scoring()
    played = scoring.checked_round({"id": "a-round-id", **facts})
    assert scoring.points(played, vector["streak"]) == vector["points"]


def test_the_numbers_come_from_a_studios_own_settings_file(tmp_path):
    path = tmp_path / "guess/settings.json"
    path.parent.mkdir()
    path.write_text(SETTINGS.read_text().replace('"multiplier": 5', '"multiplier": 10'))
    assert load_scoring(tmp_path).points(Round("a-round-id", "hard", True, 3, 9000), 0) == 30


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "line 1"),
        ("[]", "settings"),
        (SETTINGS.read_text().replace('"multiplier": 5', '"multiplier": "5"'), "multiplier"),
        (SETTINGS.read_text().replace("0.3", "-1"), "streakBonus"),
    ],
    ids=["not JSON", "not an object", "text for a number", "negative"],
)
def test_damaged_settings_are_named(tmp_path, text, cause):
    path = tmp_path / "guess/settings.json"
    path.parent.mkdir()
    path.write_text(text)
    with pytest.raises(LevelgenError, match=f"settings.json: .*{cause}"):
        load_scoring(tmp_path)

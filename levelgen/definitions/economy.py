"""The game's prices and rewards: the usual ones, and what [economy] tables make of them."""

import json
from pathlib import Path

from levelgen.model.economy import Economy

USUAL = Path(__file__).with_name("economy.json")


def economy_with(*changes: Economy) -> Economy:
    """The usual economy with these tables laid over it in turn, key by key."""
    economy = json.loads(USUAL.read_text(encoding="utf-8"))
    for table in changes:
        for group, values in table.items():
            economy[group] |= values
    return dict(economy)

"""Whether a name holds a word that one of the served packs bans."""

import json
import unicodedata
from itertools import combinations, pairwise
from pathlib import Path

from levelgen.project.site import built_languages
from levelgen.server.scoreboard.names import visible


def is_banned(name: str, out: Path) -> bool:
    """Every language counts, as all players see one table. A rebuilt pack counts at once."""
    phrases = _phrases(name)
    for language in built_languages(out):
        folder = out / "data" / language
        try:
            banned = (folder / "vulgar.txt").read_text(encoding="utf-8").replace(" ", "")
            manifest = json.loads((folder / "manifest.json").read_bytes())
        except FileNotFoundError:
            continue  # the pack was removed just now, or has no such list
        # By the pack's own alphabet: in Turkish the capital of i is İ, and I is another letter.
        alphabet = manifest["alphabet"]
        capitals = dict(zip(alphabet["lower"], alphabet["upper"], strict=True)) | alphabet["fold"]
        spelled = {"".join(capitals.get(sign, sign) for sign in phrase) for phrase in phrases}
        if not spelled.isdisjoint(banned.split(",")):
            return True
    return False


def _phrases(name: str) -> set[str]:
    """Each word, and each run of neighbouring words joined up, so that dots hide nothing.

    Never a part of a word, which would refuse Cassie and Scunthorpe.
    """
    text = unicodedata.normalize("NFKC", visible(name))
    spaced = ""
    for before, sign in pairwise(f" {text}"):
        spaced += " " if before.islower() and sign.isupper() else ""
        spaced += sign if sign.isalpha() else " "
    words = spaced.split()
    return {"".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2)}

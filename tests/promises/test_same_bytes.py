"""The shipped inputs give the same files as before.

Levels that are not frozen may change between releases. So a change that is meant to alter the
planner, the solvers or the shipped words renews these hashes, and no other change does.
"""

import hashlib

import pytest

LEVELS = 1200  # reaches the full-size boards, which start at level 1,000
PARTS = {
    "levels": [f"levels/{index}" for index in range(LEVELS)],
    "word lists": ["words.txt", "vulgar.txt"],
    "daily words": ["guess/answers.json", "guess/daily.json"],
}
GOLDEN = {
    "en": {
        "levels": "da3901492726a8bd",
        "word lists": "9ab9216cc15feb08",
        "daily words": "85146afc5033ee1d",
    },
    "es": {
        "levels": "af3e2e974db1b638",
        "word lists": "a19d95ae8a033529",
        "daily words": "a870aab274a3a4b1",
    },
    "tr": {
        "levels": "3e20fc5651112a8c",
        "word lists": "ac5486aac8dc605a",
        "daily words": "42ddf5871faf83d6",
    },
}


def hashes(folder):
    return {
        part: hashlib.sha256(b"\0".join((folder / n).read_bytes() for n in names)).hexdigest()[:16]
        for part, names in PARTS.items()
    }


@pytest.mark.parametrize("language", GOLDEN)
def test_a_default_build_gives_the_same_bytes(cli, tmp_path, language):
    cli("build", "--lang", language, "--only", "levels", "--levels", LEVELS, cwd=tmp_path)
    assert hashes(tmp_path / "output/data" / language) == GOLDEN[language]

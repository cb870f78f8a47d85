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
        "levels": "191a4ff614edab58",
        "word lists": "770dcf67c888aab6",
        "daily words": "489a485ef957760b",
    },
    "es": {
        "levels": "769afa17d14d75c0",
        "word lists": "027d530e2b8da632",
        "daily words": "47c3cac2cbca6975",
    },
    "tr": {
        "levels": "a4da19f67c163d41",
        "word lists": "468b238c88edeba9",
        "daily words": "ca83d76bc65f196c",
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

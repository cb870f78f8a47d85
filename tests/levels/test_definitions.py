import re

import pytest

from levelgen.definitions import load_definition
from levelgen.support.errors import LevelgenError
from levelgen.support.package import PACKAGE


@pytest.mark.parametrize(
    ("rules", "more", "cause"),
    [
        ("word_gaps = 3", "", "tier 1: unknown key 'word_gaps' (did you mean 'word_gap'?)"),
        ("words = [7, 5]", "", "(levels 1-40): words is [7, 5]. Write the smaller number first"),
        ('words = "5"', "", "tier 1, words: '5' is not of type"),
        ("word_gap = 3.0", "", "tier 1, word_gap: 3.0 is not of type 'integer'"),
        ("max_board = [15, 10]", "", "max_board 1: 15 is greater than the maximum of 14"),
        ("max_board = [5, 5]", "", "6 letters does not fit max_board"),
        ("max_score = 1", "", "dial_score 1-2 goes above max_score 1"),
        ("min_word_length = 7", "", "min_word_length 7 is more than a dial of 6"),
        ("words = [5", "", "line 15"),
        ("", "[[tier]]\nlevels = [42, 50]", "tier 2 (levels 42-50): must start at level 41"),
        ("", "[[tier]]\nlevels = [41, 200001]", "greater than the maximum of 200000"),
        ("", '[guess]\nscores = 1\nstart = "1.2.27"', "guess: '1.2.27' is not a date"),
    ],
)
def test_a_fault_is_named_with_its_place(game, rules, more, cause):
    game.define(rules=rules, more=more)
    error = game.build(status=1).stderr
    assert "definitions/en.toml: " in error
    assert cause in error


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 1", "format = 2", "Upgrade levelgen"),
        ('lower = "abcç', 'lower = "abc', "upper has 29 letters and lower has 28"),
        ('upper = "ABC', 'upper = "AAC', "'A' is there twice"),
        ('"â" = "A"', '"â" = "W"', "becomes 'W', which is not in upper"),
        ('"ZCVBNMÖÇ"', '"ZCVBNMÖ"', "exactly one key, unlike Ç"),
    ],
)
def test_the_alphabet_is_checked(tmp_path, old, new, cause):
    text = (PACKAGE / "definitions/tr.toml").read_text(encoding="utf-8")
    (tmp_path / "tr.toml").write_text(text.replace(old, new), encoding="utf-8")
    with pytest.raises(LevelgenError, match=re.escape(cause)):
        load_definition(tmp_path / "tr.toml")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1254"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    clean = load_definition(PACKAGE / "definitions/tr.toml")
    text = clean.path.read_text(encoding="utf-8").replace("\n", "\r\n")
    (tmp_path / "tr.toml").write_bytes(text.encode(encoding))
    saved = load_definition(tmp_path / "tr.toml")
    assert (saved.language, saved.pack.tiers) == (clean.language, clean.pack.tiers)


@pytest.mark.parametrize(
    ("rules", "cause", "advice"),
    [
        (
            "dial_length = 3\nwords = [5, 6]\ndial_gap = 1\nword_gap = 0\nmax_shared = 100",
            r"levels 1-40: no 3-letter dial of score 1-2 spells 5 words \(the most is \d\)",
            r"ower the minimum number of words to \d",
        ),
        (
            "dial_length = 3\ndial_score = 1\nmax_score = 1\nwords = 2",
            "levels 1-40: 40 levels with dial_gap 100 need 40 different dials",
            r"lower dial_gap to \d+",
        ),
        ("dial_length = 12", "there is no 12-letter dial", "llow dial_length 7-12"),
        (
            "dial_length = 4\ndial_score = 1\nmax_score = 1\n"
            "words = 4\nword_gap = 40\ndial_gap = 0",
            r"levels 1-40: no board of 4 words within 12 x 10 keeps every rule at level \d+",
            r"ower word_gap to \d+",
        ),
        (
            "dial_length = 6\nwords = 9\nmax_board = [6, 3]",
            "no board of 9 words within 6 x 3",
            r"aise max_board to \[",
        ),
    ],
)
def test_rules_that_the_words_cannot_meet_say_what_would_work(game, rules, cause, advice):
    game.define(rules=rules)
    error = game.build(status=1).stderr
    assert re.search(cause, error)
    assert re.search(advice, error)
    assert not game.folder.exists()

"""The default packs keep the promises that the docs make of them."""

from collections import Counter
from statistics import fmean

import pytest

import levelgen
from levelgen.definitions.workspace import Workspace
from levelgen.export.pack_folder import PackFolder
from levelgen.model.difficulty import difficulty
from levelgen.model.lexicon import TONE_TAGS
from levelgen.plan.history import History
from levelgen.plan.rules import broken_rules
from levelgen.project.build import Loader
from levelgen.review.figures import coverage_figures, level_coverages


@pytest.fixture(scope="module")
def turkish(full_pack):
    return Loader(Workspace.find(full_pack)).inputs("tr"), PackFolder(full_pack / "data/tr").levels


def test_the_whole_turkish_pack_reaches_its_figures(full_pack):
    result = levelgen.Project().check(full_pack)
    figures = result.figures["tr"]
    assert result.faults == []
    assert figures["levels"] == 10_032
    least = {
        "hit_rate_1_100": 0.92,
        "hit_rate_101_500": 0.82,
        "hit_rate_501_1000": 0.78,
        "hit_rate_1001_2000": 0.70,
        "hit_rate": 0.42,
        "everyday_coverage_to_2000": 0.92,
        "everyday_coverage": 0.72,
        "late_fill": 0.56,
        "late_crossings_per_word": 1.05,
        "late_words_per_board": 11,
        "late_word_length": 4.5,
        "min_word_gap": 3,
        "late_min_word_gap": 5,
        "min_dial_gap": 500,
        "distinct_dials": 4800,
        "distinct_board_words": 9500,
    }
    most = {
        "near_duplicates": 0,
        "repeats_within_50": 0.20,
        "late_area": 72,
        "max_word_uses": 400,
        "late_strips": 10,
        "late_hanging_long_words": 0.05,
    }
    assert {name: figures[name] for name in least if figures[name] < least[name]} == {}
    assert {name: figures[name] for name in most if figures[name] > most[name]} == {}


@pytest.mark.parametrize(
    ("first", "last", "words", "length"),
    [(1, 100, 6, 3.5), (101, 500, 8.5, 3.85), (501, 1000, 10, 3.95), (1001, 2000, 11, 4.1)],
)
def test_the_hit_rate_is_not_bought_with_thin_boards(turkish, first, last, words, length):
    boards = [turkish[1][number].board.words for number in range(first, last + 1)]
    assert fmean(map(len, boards)) >= words
    assert fmean(len(word) for board in boards for word in board) >= length
    assert max(min(map(len, board)) for board in boards) <= 4


def test_dial_words_are_well_known_and_seldom_infinitives(turkish):
    inputs, levels = turkish
    assert max(inputs.lexicon.score(level.dial) for level in levels.values()) == 3
    assert fmean(level.dial.endswith(("MAK", "MEK")) for level in levels.values()) < 0.075


def test_every_level_keeps_its_tier_and_is_fair(turkish):
    inputs, levels = turkish
    history, lexicon = History(inputs.index), inputs.lexicon
    for number, level in levels.items():
        tier, words = inputs.rules.tier(number), level.board.words
        assert broken_rules(level, number, tier, inputs.index, history) == []
        history.record(number, level)
        scores = Counter(map(lexicon.score, words))
        assert scores.keys() <= {1, 2, 3, 4}
        assert scores[4] <= 1
        assert 2 * (scores[1] + scores[2]) > len(words)
        families = [family for word in words for family in lexicon.families(word)]
        assert len(set(families)) == len(families)
        assert not any("crude" in lexicon.tags(word) for word in words)
        assert not any(TONE_TAGS & lexicon.tags(w) for w in words if len(w) == len(level.dial))


def test_no_easy_anagram_of_a_dial_is_left_out(turkish):
    inputs, levels = turkish
    lexicon = inputs.lexicon
    for number, (_, left_out, _) in level_coverages(levels, lexicon).items():
        level = levels[number]
        families = {family for word in level.board.words for family in lexicon.families(word)}
        whole = [word for word in left_out if len(word) == len(level.dial)]
        assert [word for word in whole if families.isdisjoint(lexicon.families(word))] == []


def test_difficulty_rises_with_a_breather_after_each_climb(turkish):
    inputs, levels = turkish
    hard = [difficulty(level, inputs.lexicon) for level in levels.values()]
    means = [fmean(hard[t.levels.least - 1 : t.levels.most]) for t in inputs.rules.tiers]
    assert means == sorted(means)
    assert means[-1] > 1.25 * fmean(hard[2000:3500])
    after_a_peak = [hard[at] < hard[at - 1] for at in range(1009, len(hard), 10)]
    assert fmean(after_a_peak) > 0.95
    bombs = hard[1019::20]  # the game has one on every twentieth level
    assert fmean(bombs) < fmean(hard[1000:])


@pytest.mark.parametrize(("language", "count"), [("en", 10_034), ("tr", 10_032), ("es", 10_000)])
def test_each_language_opens_gently(small_pack, language, count):
    inputs = Loader(Workspace.find(small_pack)).inputs(language)
    levels = PackFolder(small_pack / "data" / language).levels
    assert inputs.rules.level_count == count
    for number in range(1, 6):
        words = levels[number].board.words
        assert 2 <= len(words) <= 4
        assert len(levels[number].dial) <= 4
        assert set(map(inputs.lexicon.score, words)) == {1}
    assert [len(levels[number].dial) for number in (12, 80, 120)] == [4, 5, 6]
    first_100 = {number: levels[number] for number in range(1, 101)}
    figures = coverage_figures(level_coverages(first_100, inputs.lexicon), inputs.lexicon)
    assert figures["hit_rate"] >= 0.92


@pytest.mark.parametrize("language", ["en", "tr", "es"])
def test_no_word_of_the_wrong_tone_is_asked_for(small_pack, language):
    lexicon = Loader(Workspace.find(small_pack)).inputs(language).lexicon
    pack = PackFolder(small_pack / "data" / language)
    opening = [word for number in range(1, 101) for word in pack.levels[number].board.words]
    assert [
        word for word in [*opening, *pack.days.values()] if TONE_TAGS & lexicon.tags(word)
    ] == []
    assert TONE_TAGS.intersection(
        tag for w in pack.answers for tag in lexicon.tags(w)
    ) == TONE_TAGS - {"crude"}

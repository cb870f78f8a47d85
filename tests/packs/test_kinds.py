"""Each kind of named pack is what docs/reference/packs.md says."""

import shutil
from itertools import combinations
from statistics import fmean

import pytest

from levelgen import Project
from levelgen.model.level import dial_key
from levelgen.model.lexicon import TONE_TAGS
from levelgen.project.build import Loader
from tests.packs.conftest import TWENTY

THEME = {word.upper() for word in TWENTY}


def test_an_event_is_made_of_its_list_and_names_what_it_left_out(studio):
    studio.score("VAMPIRE", 0)
    studio.new("spooky", "event", "--theme", "spooky.txt", "--levels", 22, "--start", "2027-10-18")
    studio.edit("spooky", '# background = "night.jpg"', 'background = "Night.SVG"')
    (studio.root / "packs/Night.SVG").write_text("<svg/>")
    notes = studio.make("--pack", "spooky").stderr
    pack = studio.named("spooky")
    boards = [THEME.intersection(level.board.words) for level in pack.levels.values()]
    assert len(boards) == 22
    assert all(boards)
    assert sum(len(words) > 1 for words in boards) >= 3
    # No level turns to another dial while a theme word could be one.
    on_theme = [level.dial in THEME for level in pack.levels.values()]
    assert on_theme[:12] == [True] * 12
    assert set(pack.manifest["theme"]) == set().union(*boards) == THEME - {"VAMPIRE", "POLTERGEIST"}
    assert "not in the word database: POLTERGEIST" in notes
    assert "bonus only: VAMPIRE" in notes
    assert (pack.folder / pack.manifest["background"]).read_text() == "<svg/>"
    [listed] = studio.site_packs()
    assert (listed["name"], listed["start"], listed["end"]) == (
        "spooky",
        "2027-10-18",
        "2027-10-31",
    )

    studio.edit("spooky", "dial_length = [4, 9]", "dial_length = [4, 6]")
    assert "PUMPKIN, MONSTER" in studio.make("--pack", "spooky").stderr.partition("fit no level")[2]


def repeated_boards(*packs):
    """The pairs of levels of different packs that have one dial and over half of their words."""
    boards = [
        (pack, dial_key(level.dial), set(level.board.words))
        for pack in packs
        for level in pack.levels.values()
    ]
    return [
        (words, others)
        for (pack, dial, words), (other, other_dial, others) in combinations(boards, 2)
        if pack is not other
        and dial == other_dial
        and len(words & others) > len(words | others) / 2
    ]


def test_one_command_writes_a_series_whose_events_share_no_board(studio):
    series = ("--theme", "spooky.txt", "--levels", 12, "--start", "2027-10-04")
    studio.new("week", "event", *series, "--every", 7, "--count", 3)
    studio.make()
    assert [(pack["name"], pack["start"], pack["end"]) for pack in studio.site_packs()] == [
        ("week-1", "2027-10-04", "2027-10-10"),
        ("week-2", "2027-10-11", "2027-10-17"),
        ("week-3", "2027-10-18", "2027-10-24"),
    ]
    weeks = [studio.named(f"week-{n}") for n in (1, 2, 3)]
    assert repeated_boards(studio.pack, *weeks) == []
    assert all(THEME & set(level.board.words) for w in weeks for level in w.levels.values())

    # Releasing a later event, or building one alone, moves no level.
    before = [studio.bytes_of(f"week-{n}") for n in (1, 2, 3)]
    studio.levelgen("freeze", "--pack", "week-2")
    shutil.rmtree(studio.root / "output/packs")
    for n in (3, 1, 2):
        studio.make("--pack", f"week-{n}")
    assert [studio.bytes_of(f"week-{n}") for n in (1, 2, 3)] == before


def test_a_new_event_avoids_a_released_one_that_starts_after_it(studio):
    studio.new("late", "event", "--theme", "spooky.txt", "--levels", 12, "--start", "2027-11-01")
    studio.make()
    studio.levelgen("freeze", "--pack", "late")
    studio.new("early", "event", "--theme", "spooky.txt", "--levels", 12, "--start", "2027-10-01")
    studio.make()
    assert repeated_boards(studio.named("early"), studio.named("late")) == []


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--every", 7), "A series needs"),
        (("--every", 0, "--count", 3), "--every 0: choose 1 to 366"),
        (("--every", 7, "--count", 999), "--count 999: choose 1 to 60"),
        (("--every", 7, "--count", 3, "--theme", "nothing"), "is neither a file nor a tag"),
        (("--theme", "food"), "One pack takes one --theme"),
    ],
)
def test_a_series_that_is_refused_leaves_no_file(studio, options, cause):
    assert cause in studio.new("week", "event", "--theme", "spooky.txt", *options, status=1).stderr
    assert list(studio.root.glob("packs/*")) == []


def test_a_ban_of_its_only_theme_word_keeps_the_levels_other_words(studio):
    studio.new("spooky", "event", "--theme", "spooky.txt", "--levels", 5)
    studio.make()
    studio.levelgen("freeze", "--pack", "spooky")
    before = studio.bytes_of("spooky")
    words = set(studio.named("spooky").level(2).board.words)
    banned = THEME & words
    studio.run("words", "ban", *banned)
    assert "spooky: repaired level 2" in studio.make().stdout
    now = set(studio.named("spooky").level(2).board.words)
    assert now & words
    assert not now & banned
    assert studio.bytes_of("spooky")[2] != before[2]


def test_a_daily_pack_gets_harder_through_the_week_and_keeps_its_released_days(studio):
    studio.new("days", "daily", "--levels", 56, "--start", "2027-01-07")  # a Thursday
    studio.make()
    pack = Project(studio.root).load("days")
    by_weekday = [fmean(map(pack.difficulty, range((day - 3) % 7 + 1, 57, 7))) for day in range(7)]
    assert by_weekday == sorted(by_weekday)

    before = studio.bytes_of("days")
    studio.levelgen("freeze", "--pack", "days")
    studio.edit("days", "days = 56", "days = 63")
    studio.make("--pack", "days", "--seed", 9)
    assert studio.bytes_of("days").items() > before.items()
    studio.edit("days", "2027-01-07", "2027-01-08")
    assert "released from 2027-01-07" in studio.make("--pack", "days", status=1).stderr


def test_a_daily_pack_avoids_the_campaign_whether_or_not_that_is_built(studio):
    rules = "dial_length = 4\ndial_score = 1\nmax_score = 2\nwords = [3, 4]\nword_gap = 0"
    rules += "\ncoverage = 100"
    studio.define(50, rules)
    (studio.root / "packs").mkdir()
    (studio.root / "packs/days.toml").write_text(
        'format = 1\nkind = "daily"\nlanguage = "en"\nstart = 2027-01-04\ndays = 28\n'
        f"[[tier]]\nlevels = [1, 7]\n{rules}\ndial_gap = 100\nrhythm = [0, 0, 0, 50, 50, 99, 99]"
    )
    studio.make("--pack", "days")
    alone = studio.bytes_of("days")
    studio.make()
    assert studio.bytes_of("days") == alone
    campaign = {dial_key(lv.dial): set(lv.board.words) for lv in studio.pack.levels.values()}
    for level in studio.named("days").levels.values():
        own, other = set(level.board.words), campaign.get(dial_key(level.dial), set())
        assert 2 * len(own & other) <= len(own | other)


def test_a_childrens_pack_has_no_tone_word_and_leaves_the_campaigns_list_alone(studio):
    studio.new("little", "kids")
    studio.make()
    lexicon = Loader(Project(studio.root).workspace).inputs("en").lexicon
    pack = studio.named("little")
    assert {"BEER", "GUN"} <= set(studio.pack.spellings.values())
    assert [word for word in pack.spellings.values() if lexicon.tags(word) & TONE_TAGS] == []
    assert pack.spellings.items() < studio.pack.spellings.items()
    assert max(len(level.dial) for level in pack.levels.values()) <= 5
    assert {lexicon.score(w) for level in pack.levels.values() for w in level.board.words} == {1}
    assert "no faults" in studio.levelgen("check", "--pack", "little").stdout
    studio.run("words", "set", "cat", "--tag", "grim")
    assert "holds CAT" in studio.levelgen("freeze", "--pack", "little", status=1).stderr


def test_a_variant_differs_only_in_its_range_and_keeps_the_gaps_at_both_joins(studio):
    def pins(dials):
        return "".join(f'[[pin]]\nlevel = {n}\ndial = "{dial}"\n' for n, dial in dials.items())

    # At each join, the variant's dial spells the words of the base's level next to it.
    rules = "dial_length = [4, 5]\nwords = [3, 6]\ncoverage = 100"
    studio.define(60, rules, pins({20: "DEAR", 36: "TEAM"}))
    studio.new("easy", "variant", "--levels", 15)
    studio.edit("easy", "levels = [46, 60]", "levels = [21, 35]\nwords = 4")
    studio.edit("easy", "[[tier]]", pins({21: "BREAD", 35: "STEAM"}) + "[[tier]]")
    studio.make()

    def differing():
        base = studio.level_files()
        return [n for n, data in studio.bytes_of("easy").items() if data != base[n]]

    assert len(studio.bytes_of("easy")) == 60
    assert set(range(21, 36)) >= set(differing())
    assert {len(studio.named("easy").level(n).board.words) for n in range(21, 36)} == {4}
    figures = Project(studio.root).check().figures["easy"]
    assert (figures["min_word_gap"] or 10) >= 10  # None if no word returns
    assert figures["distinct_dials"] == 60
    assert studio.site_packs()[0].items() >= {"base": "en", "first": 21, "last": 35}.items()

    studio.run("freeze")
    studio.levelgen("freeze", "--pack", "easy")
    before = studio.bytes_of("easy")
    assert "taken from en" in studio.levelgen("reroll", "--pack", "easy", 5, status=1).stderr
    studio.levelgen("reroll", "--pack", "easy", 30)
    studio.run("reroll", 5)
    studio.make("--pack", "en")
    assert "differs from its base, en, in levels 5" in studio.levelgen("check", status=1).stdout
    assert "easy: repaired level 5" in studio.make().stdout
    assert [n for n, data in studio.bytes_of("easy").items() if data != before[n]] == [5, 30]
    assert 5 not in differing()
    studio.levelgen("freeze")
    studio.levelgen("diff", "released", "output", "--strict")


def test_a_variant_of_an_event_keeps_its_theme_and_is_built_after_it(studio):
    studio.new("winter", "event", "--levels", 6)
    studio.new("easy", "variant", "--base", "winter", "--levels", 3)
    studio.make()
    base, variant = studio.bytes_of("winter"), studio.bytes_of("easy")
    assert [variant[n] for n in (4, 5, 6)] == [base[n] for n in (4, 5, 6)]
    pack = studio.named("easy")
    assert {level.dial for level in pack.levels.values()} <= set(pack.manifest["theme"])
    compared = studio.levelgen("diff", "output/packs/winter", "output/packs/easy").stdout
    assert "easy: " in compared
    assert " changed, 0 added, 0 removed" in compared


@pytest.mark.parametrize("neighbour", [2, 4])
def test_a_variant_fails_rather_than_repeat_the_words_of_a_level_beside_it(studio, neighbour):
    held = f'[[pin]]\nlevel = {neighbour}\ndial = "TEAM"\ninclude = ["MEAT", "MATE", "TAME"]'
    studio.define(5, "dial_length = [4, 5]\nwords = [3, 4]", held)
    studio.new("easy", "variant", "--levels", 1)
    # Those four are all the other words of this dial.
    own = "levels = 3\nmin_word_length = 4\nmax_score = 2\nword_gap = 2"
    studio.edit("easy", "levels = [1, 1]", own)
    studio.edit("easy", "[[tier]]", '[[pin]]\nlevel = 3\ndial = "MEATY"\n[[tier]]')
    assert "easy.toml: pin for level 3" in studio.make(status=1).stderr

"""What the report finds. tests/browser/test_report.py tests how it shows it."""

import shutil
from dataclasses import replace

import pytest

from levelgen.definitions import Span
from levelgen.definitions.workspace import Workspace
from levelgen.export.pack_folder import PackFolder
from levelgen.model.level import Board, Level, Placement, fingerprint
from levelgen.model.lexicon import Entry, Lexicon
from levelgen.model.released import Released
from levelgen.review.report.concerns import Concern, Judge, is_seen, ranked_concerns
from levelgen.review.report.subject import Subject
from tests.review.samples import TEAM_EAT, TEAM_MAT, content_of, rescore, write_pack


def reasons(content):
    return {concern["level"]: dict(concern["reasons"]) for concern in content["concerns"]}


def test_the_report_is_the_same_wherever_the_pack_lies(cli, tmp_path):
    for root in ("one", "another/place"):
        write_pack(tmp_path / root / "data/xx", [TEAM_EAT, "{"], filtered=["CAT"])
        write_pack(tmp_path / root / "data/yy")
        assert cli("report", "--out", tmp_path / root, cwd=tmp_path).stdout.endswith(
            "report.html\n"
        )
    report = tmp_path / "one/report.html"
    assert report.read_bytes() == (tmp_path / "another/place/report.html").read_bytes()
    assert list(content_of(report)) == ["xx", "yy"]
    assert content_of(report)["xx"]["faults"] == ["words.txt: has filtered words: CAT."]
    cli("report", "--out", "one", "--lang", "yy", "--file", "new/yy.html", cwd=tmp_path)
    assert list(content_of(tmp_path / "new/yy.html")) == ["yy"]


def test_refusals(cli, tmp_path):
    assert "Run `levelgen build`" in cli("report", cwd=tmp_path, status=1).stderr
    words = write_pack(tmp_path / "output/data/xx") / "words.txt"
    assert "build --lang tr" in cli("report", "--lang", "tr", cwd=tmp_path, status=1).stderr
    assert "end in .html" in cli("report", "--file", words, cwd=tmp_path, status=1).stderr
    assert words.read_text().startswith("1:TEAM")


def test_faults_and_todays_words_come_first(cli, game):
    pack = PackFolder(game / "output/data/en")
    banned, dropped, answer = pack.level(70).dial, pack.level(60).dial, pack.answers[0]
    rescore(game, banned, -1)
    rescore(game, dropped, 0)
    rescore(game, answer, 0)
    shutil.copy(pack.level_path(100), pack.level_path(101))
    pack.level_path(80).write_text("[]")
    cli("report", cwd=game)
    content = content_of(game / "output/report.html")["en"]
    found = reasons(content)
    assert list(found)[:2] == [80, 70]
    assert found[80] == {"fault": 'the file lacks the list "a" or "d".'}
    assert found[70]["banned word"] == f"{banned} is now banned."
    assert found[60]["word unfit for boards"] == f"{dropped} is now bonus only."
    assert found[101]["repeated level"] == "Level 100 has the same dial and words."
    assert [number for number in found if "not as released" in found[number]] == [101]
    assert f"{answer} is now bonus only." in content["guess"]["doubts"]
    assert content["guess"]["releasedUntil"] == str(max(pack.days))
    assert (content["released"], content["figures"]["faulty_levels"]) == (120, 1)


@pytest.fixture(scope="module")
def steady(released_game):
    """`steady(...)` gives the kinds of concern by level, for levels 46-90 with even boards."""
    workspace = Workspace.find(released_game)
    real = Subject.load(workspace, "en", PackFolder(workspace.pack_folder("en")))
    tier = replace(real.definition.pack.tier(46), rhythm=(0, 100), words=Span(5, 7))
    definition = replace(real.definition, pack=replace(real.definition.pack, tiers=(tier,)))

    def kinds(boards=(), scores=(), adopted=()):
        levels = {number: comb(number) for number in range(46, 91)} | dict(boards)
        scored = {word: 1 for level in levels.values() for word in level.board.words} | dict(scores)
        entries = [Entry(at, w, scored[w], w, w in adopted) for at, w in enumerate(scored)]
        subject = replace(
            real,
            definition=definition,
            levels=levels,
            lexicon=Lexicon(entries),
            released=Released(),
        )
        return {found[0].level: {c.kind for c in found} for found in ranked_concerns(subject)}

    return kinds


def comb(number, teeth=4, length=6, last=6):
    """A spine with words hanging from it. No letter is shared with another level."""
    letter = chr(0x4E00 + number)
    lengths = [*[length] * (teeth - 1), last]
    down = [
        Placement(letter * (n - 1) + str(at), 2 * at, 0, "down") for at, n in enumerate(lengths)
    ]
    return Level(letter * 7, Board.around([Placement(letter * 7, 0, 0, "across"), *down]))


def test_even_levels_raise_no_concern(steady):
    assert steady() == {}


def test_a_peak_is_a_spike_only_off_the_beat(steady):
    peaks = {word: 2 for number in range(46, 91, 2) for word in comb(number).board.words}
    assert steady(scores=peaks) == {}
    spike = dict.fromkeys(comb(61).board.words, 4)
    assert "difficulty spike" in steady(scores=peaks | spike)[61]


def test_boards_that_stand_out(steady):
    assert steady({60: comb(60, length=3, last=4)})[60] == {"difficulty dip"}
    assert steady({60: comb(60, length=4, last=9)}) == {60: {"loose board"}}
    assert "thin board" in steady({60: comb(60, teeth=3)})[60]
    assert "narrow board" in steady({60: comb(60, length=3, last=3)})[60]
    assert steady({60: comb(58, last=5)}) == {60: {"word back too soon"}}


def test_words_that_stand_out(steady):
    spine, tooth, *_ = comb(60).board.words
    assert steady(scores={spine: 3}) == {60: {"word too hard"}}
    assert steady(scores={tooth: 3}) == {60: {"word too hard", "hanging hard word"}}
    assert steady(scores={tooth: 0}, adopted=[tooth]) == {60: {"unscored word"}}


def test_a_banned_word_counts_only_if_it_is_the_whole_dial_and_is_masked(released_game):
    workspace = Workspace.find(released_game)
    real = Subject.load(workspace, "en", PackFolder(workspace.pack_folder("en")))
    level = real.levels[100]

    def texts(banned):
        lexicon = Lexicon([*real.lexicon.entries, Entry(10**9, banned, -1, banned)])
        concerns = Judge(replace(real, lexicon=lexicon)).concerns(100, level)
        return [concern.text for concern in concerns if "banned" in concern.kind]

    backwards = level.dial[::-1]
    assert texts(backwards[1:]) == []
    hidden = backwards[0] + "•" * (len(backwards) - 1)
    assert texts(backwards) == [f"All its letters spell {hidden}, which the game refuses."]


def test_a_matter_of_taste_lists_only_a_level_that_many_players_reach(steady):
    assert steady({60: comb(58, last=5)}) == {60: {"word back too soon"}}
    assert steady({9000: comb(90), 9001: comb(90, last=5)}) == {9000: {"repeated level"}}


def test_a_seen_mark_of_format_1_covers_only_matters_of_taste():
    level = comb(60)
    assert is_seen(fingerprint(level), level, [Concern(60, "loose board", "")])
    assert not is_seen(fingerprint(level), level, [Concern(60, "players quit", "")])
    assert not is_seen(fingerprint(comb(61)), level, [])


def test_a_language_without_definitions_is_reported_without_scores(cli, tmp_path):
    write_pack(tmp_path / "output/data/xx", [TEAM_EAT, TEAM_MAT, TEAM_EAT])
    cli("report", cwd=tmp_path)
    content = content_of(tmp_path / "output/report.html")["xx"]
    assert reasons(content) == {3: {"repeated level": "Level 1 has the same dial and words."}}
    assert (content["tiers"], content["scores"]) == ([], [None] * 3)

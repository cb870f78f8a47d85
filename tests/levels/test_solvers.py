import json
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import levelgen
from levelgen.layout.beam import beam_search
from levelgen.layout.cpsat import any_board, smallest_board
from levelgen.layout.request import Limit, Request
from levelgen.model.validity import board_faults

LATE = [
    *("PAINTERS", "PRAISE", "RETAIN", "SATIRE", "INSERT", "TRAIN", "PASTE", "SPINE", "STAIR"),
    *("PEAR", "NEST", "TRIP", "SIT"),
]


@st.composite
def requests(draw, most_words, longest, side):
    """Few letters make words that touch in every way that a solver could get wrong."""
    word = st.text(draw(st.sampled_from(["AB", "ABC", "ABÇİŞ"])), min_size=3, max_size=longest)
    pool = draw(st.lists(word, min_size=2, max_size=most_words, unique=True))
    count = draw(st.integers(2, len(pool)))
    places = st.lists(st.integers(0, len(pool) - 1), min_size=2, unique=True).map(tuple)
    numbers = st.tuples(*[st.integers(0, 900)] * len(pool))
    return Request(
        tuple(pool),
        count,
        required=draw(st.integers(1, count)),
        max_width=draw(st.integers(3, side)),
        max_height=draw(st.integers(3, min(side, 10))),
        gains=draw(numbers),
        loose_costs=draw(numbers),
        limits=tuple(draw(st.lists(st.builds(Limit, places, st.integers(0, 3)), max_size=2))),
    )


def assert_answers(board, request):
    assert board_faults(board) == []
    assert len(board.words) == request.count
    assert set(request.pool[: request.required]) <= set(board.words) <= set(request.pool)
    assert board.width <= request.max_width
    assert board.height <= request.max_height
    for words, most in request.limits:
        placed = [word for word in words if request.pool[word] in board.words]
        assert len(placed) <= most or max(placed) < request.required


def test_the_search_only_returns_valid_boards():
    found = Counter()

    @settings(max_examples=600)
    @given(requests(most_words=22, longest=12, side=12) | requests(14, 5, 12))
    def holds(request):
        board = beam_search(request, 0.05)
        found[board is not None] += 1
        if board:
            assert_answers(board, request)

    holds()
    assert found[True] > 100


def test_cpsat_only_returns_valid_boards_and_never_denies_one_that_exists():
    found = Counter()

    @settings(max_examples=60)
    @given(requests(most_words=6, longest=5, side=7))
    def holds(request):
        board, proven = any_board(request, 1)
        found[board is not None] += 1
        if board:
            assert_answers(board, request)
        elif proven:
            assert beam_search(request, 1) is None

    holds()
    assert min(found[True], found[False]) > 5


@settings(max_examples=12)
@given(st.lists(st.sampled_from(LATE[3:]), min_size=2, max_size=5, unique=True))
def test_cpsat_shrinks_a_loose_board_to_at_most_the_searchs(words):
    request = Request.exactly(words)
    if loose := any_board(request, 5).board:
        board, proven = smallest_board(request, loose, 20)
        assert_answers(board, request)
        assert proven
        assert board.area <= beam_search(request, 1).area


def test_the_search_makes_solid_blocks():
    """The only board of these words has C, D, E and F in one square."""
    board = beam_search(Request.exactly(["ACD", "EFB", "GCE", "DFH"]), 1)
    assert board.rows() in ([".G..", "ACD.", ".EFB", "..H."], [".A..", "GCE.", ".DFH", "..B."])


def test_cpsat_takes_over_when_the_search_finds_nothing(monkeypatch):
    monkeypatch.setattr("levelgen.layout.beam.beam_search", lambda *_, **__: None)
    board = levelgen.lay_out(LATE[-4:])
    assert (board_faults(board), sorted(board.words)) == ([], sorted(LATE[-4:]))


def test_more_effort_makes_tighter_boards():
    sets = [LATE[:1] + LATE[start:] for start in range(1, 6)]
    low, high = (sum(levelgen.lay_out(s, effort=e).area for s in sets) for e in (0.01, 4))
    assert high < low


def test_layout_prints_the_packs_coordinates(cli):
    board = json.loads(cli("layout", "team", "eat", "--json").stdout)
    assert (board["width"], board["height"]) == (4, 3)
    placements = tuple(levelgen.Placement(**word) for word in board["words"])
    assert board_faults(levelgen.Board(4, 3, placements)) == []
    assert [(p.word, p.direction) for p in placements] == [("TEAM", "across"), ("EAT", "down")]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("cat dog", "no letter joins DOG"),
        ("cat cat", "CAT is there twice"),
        ("cat at", "has 2 letters"),
        ("cat incomprehensible", "has 16 letters"),
        ("cat c4t", "'4' is not a letter"),
        ("straße rat", "'ß' is not a letter that fits one cell"),
        ("abc ade afg", "CP-SAT proved"),
    ],
)
def test_an_impossible_set_is_explained(cli, words, cause):
    assert cause in cli("layout", *words.split(), status=1).stderr


@pytest.mark.parametrize(
    ("words", "options", "expected"),
    [
        ("iğne ilgi", [], {"İĞNE", "İLGİ"}),
        ("kedi dik", ["--lang", "tr"], {"KEDİ", "DİK"}),
        ("kâğıt ılık", ["--lang", "tr"], {"KAĞIT", "ILIK"}),
        ("año canción", ["--lang", "es"], {"AÑO", "CANCION"}),
    ],
)
def test_layout_follows_the_languages_capitals(cli, words, options, expected):
    board = json.loads(cli("layout", *words.split(), *options, "--json").stdout)
    assert {word["word"] for word in board["words"]} == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_gives_a_line_for_each_set_however_it_is_saved(cli, tmp_path, encoding):
    path = tmp_path / "sets.txt"
    path.write_bytes('# sets\r\nTeam, eat\r\n\r\ncat;dog\r\n "rain"\tair \r\n'.encode(encoding))
    lines = cli("layout", "--from", path, "--json", status=1).stdout.splitlines()
    first, second, third = map(json.loads, lines)
    assert len(first["words"]) == len(third["words"]) == 2
    assert "line 4" in second["error"]


def test_layout_needs_words_or_a_file(cli):
    assert "either words or --from" in cli("layout", status=2).stderr


def test_a_stray_zero_byte_is_not_taken_for_utf_16(cli, tmp_path):
    (tmp_path / "sets.txt").write_bytes(b"garden range\nteam\0 eat\n")
    assert "is not a text file" in cli("layout", "--from", tmp_path / "sets.txt", status=1).stderr

"""The quick ways to judge and measure a board agree with the plain ones."""

import random
from collections import Counter
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from levelgen import Board, Placement
from levelgen.export.pack_folder import PackFolder
from levelgen.model import validity
from levelgen.model.limits import BoardLimit
from levelgen.model.validity import board_faults
from levelgen.review.board_table import BoardTable

SOUND = [
    Placement("ABBA", 0, 3, "across"),
    Placement("ABA", 0, 3, "down"),
    Placement("AABB", 3, 3, "down"),
    Placement("AB", 2, 1, "across"),
]
ANYWHERE = st.builds(
    Placement,
    st.text("AB", min_size=1, max_size=4),
    st.integers(-1, 4),
    st.integers(-1, 4),
    st.sampled_from(["across", "down"]),
)


@settings(max_examples=600)
@given(st.lists(st.sampled_from(SOUND), unique=True), st.lists(ANYWHERE, max_size=2), st.booleans())
def test_shortcuts_agree_on_sound_and_broken_boards(sound, stray, is_fitted):
    placements = [*sound, *stray] or SOUND
    board = Board.around(placements) if is_fitted else Board(4, 4, tuple(placements))
    with patch.object(validity, "_is_plainly_valid", return_value=False):
        plain = validity.board_faults(board)
    assert validity.board_faults(board) == plain
    users = Counter(cell for word in board.placements for cell in word.cells())
    assert board.crossings() == [sum(users[c] > 1 for c in w.cells()) for w in board.placements]
    assert board.fill == len(users) / board.area


def test_a_sound_board_takes_the_quick_way():
    assert validity._is_plainly_valid(Board.around(SOUND), validity.DEFAULT_LIMIT)


def test_the_table_of_many_boards_agrees_with_the_rules_for_one(small_pack):
    luck, boards = random.Random(1), []
    for level in PackFolder(small_pack / "data/tr").levels.values():
        board = level.board
        boards.append(board)
        for _ in range(25):
            places = list(board.placements)
            word, x, y, way = places.pop(luck.randrange(len(places)))
            word = luck.choice([word, word, word[1:], word[:-1], word[::-1], places[0].word])
            x, y = x + luck.choice([0, 0, 1, -1, 2]), y + luck.choice([0, 0, 1, -1, -2])
            changed = Placement(word, x, y, luck.choice([way, way, "across", "down"]))
            places += luck.choice([[], [changed], [changed], [changed, places[0]]])
            stated = Board(board.width, board.height, tuple(places))
            boards.append(luck.choice([Board.around(places), Board.around(places), stated]))
    boards.append(Board(3, 3, ()))
    table, limit = BoardTable(boards), BoardLimit(8, 7)
    sound = [not board_faults(board, limit) for board in boards]
    assert table.plainly_sound(limit).tolist() == sound
    assert 200 < sum(sound) < len(sound) - 200
    assert table.crossings().tolist() == [n for board in boards for n in board.crossings()]

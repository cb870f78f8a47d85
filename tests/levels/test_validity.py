"""The quick ways to judge and measure a board agree with the plain ones."""

from collections import Counter
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from levelgen import Board, Placement
from levelgen.model import validity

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

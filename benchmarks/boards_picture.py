"""Draws the README's picture from built packs: python -m benchmarks.boards_picture output"""

import sys
from pathlib import Path

from PIL import Image

from levelgen.export.pack_folder import PackFolder
from levelgen.review.picture import PAPER, draw_level

LEVELS = (("en", 30), ("en", 1002), ("tr", 2503), ("es", 5004))
PICTURE = Path(__file__).parents[1] / "docs" / "images" / "boards.png"

if __name__ == "__main__":
    boards = [
        draw_level(PackFolder(Path(sys.argv[1], "data", code)).level(n)) for code, n in LEVELS
    ]
    size = sum(board.width for board in boards), max(board.height for board in boards)
    sheet, left = Image.new("RGB", size, PAPER), 0
    for board in boards:
        sheet.paste(board, (left, sheet.height - board.height))
        left += board.width
    sheet.save(PICTURE, optimize=True)

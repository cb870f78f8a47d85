"""A pack as one JSON file, for any engine. docs/exports.md describes it.

It has no maps and no arrays of arrays, which Unity's JsonUtility cannot read.
"""

from levelgen.model.pack import Pack
from levelgen.support.text_files import compact_json

JSON_FORMAT = 1


def pack_json(pack: Pack) -> bytes:
    """A level takes one line, so that version control shows which levels changed."""
    head = compact_json({"format": JSON_FORMAT, "language": pack.language.code, "pack": pack.name})
    levels = ",\n".join(compact_json(_level(pack, number)) for number in pack.levels)
    return f'{head.removesuffix("}")},"levels":[\n{levels}\n]}}\n'.encode()


def _level(pack: Pack, number: int) -> dict[str, object]:
    level = pack.level(number)
    board = level.board
    return {
        "number": number,
        "chapter": pack.chapter(number) or "",
        "dial": level.dial,
        "width": board.width,
        "height": board.height,
        "difficulty": round(pack.difficulty(number), 1),
        "rows": board.rows(),
        "words": [
            {"word": word, "row": board.height - 1 - y, "column": x, "direction": direction}
            for word, x, y, direction in board.placements
        ],
        "bonus": pack.bonus_words(number),
    }

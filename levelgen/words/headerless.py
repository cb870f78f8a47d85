"""Works out the columns of a word list that has no header."""

from collections import Counter
from itertools import pairwise

from levelgen.support.errors import LevelgenError
from levelgen.words.cells import Row, is_number

ALL_RANKS = 3  # fewer rising numbers than this could as well be counts


def infer_columns(rows: list[Row], place: str, has_frequencies: bool) -> dict[str, int]:
    """Words alone, words with their scores, or words with frequencies and perhaps ranks.

    `place` names the first row in an error.
    """
    if not rows or 2 * sum(len(row.cells) == 1 for row in rows) > len(rows):
        return {"word": 0}
    width = Counter(len(row.cells) for row in rows if len(row.cells) > 1).most_common(1)[0][0]
    columns = list(zip(*(row.cells for row in rows if len(row.cells) == width), strict=True))
    numeric = [at for at, cells in enumerate(columns) if 2 * _count(cells) >= len(rows)]
    word = next((at for at in range(width) if at not in numeric), None)
    if word is not None and has_frequencies:
        figures = [at for at in numeric if not _are_ranks(columns[at], len(numeric) > 1, at < word)]
        if len(figures) == 1:
            return {"word": word, "frequency": figures[0]}
        if numeric and not figures:
            raise LevelgenError(
                f"{place}: the numbers are ranks, which do not say how common a word is. "
                "Use a list with counts, or head the columns rank and word and pass --score."
            )
    elif word == 0 and width == 2 and numeric:
        return {"word": 0, "score": 1}
    advice = (
        "Add a header that names the word and the frequency, such as rank,word,count."
        if has_frequencies
        else "Add a header such as id,word,score,family; or pass --frequency if each line has a "
        "word and its frequency."
    )
    raise LevelgenError(f"{place}: there are several columns, and none is headed 'word'. {advice}")


def _count(cells: tuple[str, ...]) -> int:
    return sum(map(is_number, cells))


def _are_ranks(cells: tuple[str, ...], has_rival: bool, is_in_front: bool) -> bool:
    numbers = [int(text) for cell in cells if (text := cell.rstrip(".")).isdecimal()]
    if has_rival:  # tied words may share a rank
        return is_in_front and all(a <= b for a, b in pairwise(numbers))
    return len(numbers) >= ALL_RANKS and numbers == list(range(1, len(numbers) + 1))

"""When a board and a level are valid. This shares no code with the solvers."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Mapping

from levelgen.model.level import Board, Cell, Direction, Level, Placement, can_spell
from levelgen.model.limits import DEFAULT_LIMIT, BoardLimit

_RUN = re.compile(r"\S\S+")


def runs(letters: dict[Cell, str]) -> list[Placement]:
    """Every line of two or more letters, as a player sees it."""
    steps: tuple[tuple[Direction, int, int], ...] = (("across", 1, 0), ("down", 0, -1))
    found = []
    for direction, dx, dy in steps:
        for x, y in letters:
            if (x + dx, y + dy) in letters and (x - dx, y - dy) not in letters:
                word, cell = "", (x, y)
                while cell in letters:
                    word += letters[cell]
                    cell = (cell[0] + dx, cell[1] + dy)
                found.append(Placement(word, x, y, direction))
    return found


def board_faults(board: Board, limit: BoardLimit = DEFAULT_LIMIT) -> list[str]:
    """One sentence for each way in which the board is not a valid crossword."""
    if _is_plainly_valid(board, limit):
        return []
    letters = board.letters()
    if not letters:
        return ["the board has no words"]
    faults = [*_size_faults(board, letters, limit), *_run_faults(board, letters)]
    if apart := _cut_off(letters):
        lost = [p.word for p in board.placements if (p.x, p.y) in apart]
        faults.append(f"the board is not connected: {', '.join(lost)} cannot be reached")
    counts = Counter(board.words)
    return faults + [f"{word} is on the board twice" for word, n in counts.items() if n > 1]


def level_faults(
    level: Level, filtered: Container[str] = (), limit: BoardLimit = DEFAULT_LIMIT
) -> list[str]:
    """As `board_faults`, and the ways in which the dial and the words do not go together."""
    return board_faults(level.board, limit) + word_faults(level, filtered)


def word_faults(level: Level, filtered: Container[str] = ()) -> list[str]:
    """The faults of a level that do not depend on where its words lie."""
    words, dial, faults = level.board.words, level.dial, []
    if len(words) == 1:
        faults.append("the board has only one word")
    faults += [
        f"{w} cannot be spelled from the dial {dial}" for w in words if not can_spell(w, dial)
    ]
    if not any(len(word) == len(dial) for word in words):
        faults.append(f"no word uses the whole dial {dial}")
    return faults + [f"{word} is a filtered word" for word in words if word in filtered]


def _is_plainly_valid(board: Board, limit: BoardLimit) -> bool:
    """A quick yes for a sound board, which a pack has by the thousand. A no explains nothing."""
    width, height, words = board.width, board.height, board.words
    if not (limit.holds(width, height) and "".join(words).isalpha()):
        return False
    # The board as one text, with a blank border.
    row, spots = width + 2, []
    cells = [" "] * (row * (height + 2))
    for word, x, y, direction in board.placements:
        step, room = (1, width - x) if direction == "across" else (row, y + 1)
        if not (0 <= x < width and 0 <= y < height and 1 < len(word) <= room):
            return False
        start = (height - y) * row + x + 1
        end = start + len(word) * step
        cells[start:end:step] = word
        spots.append(slice(start - step, end + 1, step))
    text = "".join(cells)
    columns = [text[x::row] for x in range(1, width + 1)]
    edges = (text[row : 2 * row], text[-2 * row : -row], columns[0], columns[-1])
    return (
        [text[spot] for spot in spots] == [f" {word} " for word in words]
        and len(_RUN.findall(text + "".join(columns))) == len(words) == len(set(words))
        and all(map(str.strip, edges))
        and _all_join(board.word_masks())
    )


def _all_join(masks: list[int]) -> bool:
    reached, apart = masks[0], masks[1:]
    while apart:
        before = reached
        for mask in apart:
            reached |= mask if mask & reached else 0
        apart = [mask for mask in apart if mask & ~reached]
        if apart and reached == before:
            return False
    return True


def _size_faults(board: Board, letters: dict[Cell, str], limit: BoardLimit) -> Iterator[str]:
    xs, ys = zip(*letters, strict=True)
    stated = f"{board.width} x {board.height}"
    if (min(xs), min(ys), max(xs) + 1, max(ys) + 1) != (0, 0, board.width, board.height):
        yield (
            f"the stated size {stated} is not the bounding box: the words take "
            f"{max(xs) - min(xs) + 1} x {max(ys) - min(ys) + 1} from ({min(xs)}, {min(ys)})"
        )
    if not limit.holds(board.width, board.height):
        yield f"the size {stated} is larger than {limit}"


def _run_faults(board: Board, letters: dict[Cell, str]) -> Iterator[str]:
    seen = runs(letters)
    if set(seen) == set(board.placements):
        return
    explained = set(board.placements)
    for word in board.placements:
        if word in seen:
            continue
        cells = word.cells()
        run = next(
            (r for r in seen if r.direction == word.direction and cells[0] in r.cells()), None
        )
        clashes = [c for c, letter in zip(cells, word.word, strict=True) if letters[c] != letter]
        if clashes:
            yield f"{word.word} and another word put two letters in the cell {clashes[0]}"
        elif run is None:
            yield f"{word.word} is too short to be a word"
        elif run in board.placements:
            yield f"{word.word} lies inside {run.word}"
        else:
            yield f"{word.word} touches another word's letter at its end and reads {run.word}"
        if run is not None:
            explained.add(run)
    if stray := [run.word for run in seen if run not in explained]:
        yield f"words lie side by side and form the unlisted {', '.join(stray)}"


def _cut_off(letters: dict[Cell, str]) -> set[Cell]:
    unseen = set(letters)
    stack = [next(iter(letters))]
    unseen.remove(stack[0])
    while stack:
        x, y = stack.pop()
        for cell in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if cell in unseen:
                unseen.remove(cell)
                stack.append(cell)
    return unseen


def repeated_levels(levels: Mapping[int, Level]) -> dict[int, int]:
    """For each level that has just the words of an earlier one, that earlier level's number."""
    firsts: dict[frozenset[str], int] = {}
    repeats = {}
    for number, level in levels.items():
        if (first := firsts.setdefault(frozenset(level.board.words), number)) != number:
            repeats[number] = first
    return repeats

"""Gives a level other words or another layout, as a designer asks."""

from collections.abc import Collection, Iterator, Sequence

from levelgen.layout.locked import WIDTH, boards_around, keeps_places
from levelgen.layout.request import MAX_WORDS, Request
from levelgen.model.level import Board, Level, can_spell
from levelgen.model.limits import MAX_WORD_LENGTH, MIN_WORD_LENGTH, BoardLimit
from levelgen.model.validity import level_faults
from levelgen.plan.inputs import Inputs
from levelgen.plan.order import LevelOrder
from levelgen.plan.rules import kindred
from levelgen.support.errors import LevelgenError

# Each search starts from another word, and a wider one finds boards that a narrow one misses.
SEARCHES = ((2, 0), (1, 1), (1, 2), (1, 3), (1, 4), (1, 5), (4, 1))  # (effort, retry)
WIDE_BEAM = 6 * WIDTH  # A tight board around locked words is rare, so a slower search follows.


def layouts(
    inputs: Inputs, number: int, old: Level, words: Sequence[str], locked: Collection[str]
) -> Iterator[Level]:
    """Yields different levels of exactly these words, with each locked word in its place.

    If a word is added or dropped, the boards that leave the others where they are come first. The
    boards have the tier's size or, if none of that size is found, the pack's.
    """
    if objection := words_objection(inputs, old, words):
        raise LevelgenError(objection)
    dial = old.dial
    if dial in old.board.words and dial not in words:
        # A dial that reads as a word that has left would give that word away, or show a banned one.
        dial = next(word for word in words if len(word) == len(dial))
    order = LevelOrder.of(inputs.rules, number, 0)
    staying = [word for word in old.board.words if word in locked and word in words]
    known = {frozenset(old.board.placements)}
    for limit in dict.fromkeys([order.max_board.within(inputs.limit), inputs.limit]):
        for board in _boards(order, old.board, words, staying, limit):
            if frozenset(board.placements) not in known and keeps_places(old.board, board, staying):
                known.add(frozenset(board.placements))
                yield Level(dial, board)
        if len(known) > 1:
            return


def level_objections(inputs: Inputs, level: Level) -> list[str]:
    """Says why the level cannot go into the pack, if it cannot."""
    lexicon = inputs.lexicon
    unfit = [f"{w} is {lexicon.objection(w)}" for w in level.board.words if lexicon.must_leave(w)]
    return [*level_faults(level, limit=inputs.limit), *unfit]


def words_objection(inputs: Inputs, old: Level, words: Sequence[str]) -> str | None:
    """Says why these words cannot replace those of the level, if they cannot."""
    if not 2 <= len(set(words)) == len(words) <= MAX_WORDS:
        return f"A board takes 2 to {MAX_WORDS} words, and each of them once."
    new = [word for word in words if word not in old.board.words]
    for word in words:
        if not can_spell(word, old.dial) or not MIN_WORD_LENGTH <= len(word) <= MAX_WORD_LENGTH:
            return f"{word} is no word that the dial {old.dial} can put on a board."
        if word in new and (objection := inputs.lexicon.objection(word)):
            return f"{word} is {objection}. Give it a score of 1 to 4 first."
    for kin, word in kindred(words, inputs.lexicon):
        if kin in new or word in new:
            return f"{kin} and {word} are of one family, and never share a board."
    if not any(len(word) == len(old.dial) for word in words):
        return (
            f"One word must use the whole dial {old.dial}. Add another that does, or choose a "
            "level with another dial."
        )
    return None


def _boards(
    order: LevelOrder, old: Board, words: Sequence[str], locked: Collection[str], limit: BoardLimit
) -> Iterator[Board]:
    from levelgen.layout.beam import beam_search  # This loads numba.

    def around(fixed: Collection[str], frame: Board | None, width: int = WIDTH) -> list[Board]:
        placements = [placement for placement in old.placements if placement.word in fixed]
        free = [word for word in words if word not in fixed]
        return boards_around(placements, free, limit, frame, width)

    frame = old if locked else None
    if set(words) != set(old.words):
        yield from around(set(words).intersection(old.words), frame)
    if locked:
        yield from around(locked, frame)
        yield from around(locked, frame, WIDE_BEAM)
        return
    request = Request.exactly(words, *limit)
    for effort, retry in SEARCHES:
        if board := beam_search(request, effort, retry):
            yield order.shaped(board)
    # Those searches often agree on one or two boards. This one gives dozens.
    longest = max((word for word in old.words if word in words), key=len, default=None)
    if longest:
        yield from around([longest], None)

"""Gives a level other words or another layout, as a designer asks."""

from collections.abc import Collection, Iterator, Sequence

from levelgen.layout.locked import boards_around
from levelgen.layout.request import MAX_WORDS, Request
from levelgen.model.level import Board, Level, can_spell, fingerprint
from levelgen.model.limits import MAX_WORD_LENGTH, MIN_WORD_LENGTH
from levelgen.model.validity import level_faults
from levelgen.plan.inputs import Inputs
from levelgen.plan.order import LevelOrder
from levelgen.plan.rules import kindred
from levelgen.support.errors import LevelgenError

# Each search starts from another word, and a wider one finds boards that a narrow one misses.
SEARCHES = ((2, 0), (1, 1), (1, 2), (1, 3), (1, 4), (1, 5), (4, 1))  # (effort, retry)


def laid_out(
    inputs: Inputs, number: int, old: Level, words: Sequence[str], locked: Collection[str]
) -> Level:
    """A board of exactly these words. For the same words, the one after the present layout."""
    _check_words(inputs, old, words)
    whole = [word for word in words if len(word) == len(old.dial)]
    # A dial that reads as a word that has left would give that word away, or show a banned one.
    dial = whole[0] if old.dial in old.board.words and old.dial not in words else old.dial
    order = LevelOrder.of(inputs.rules, number, 0)
    present, first, is_past = fingerprint(old), None, set(words) != set(old.board.words)
    known = set()
    for board in _boards(inputs, order, old, words, locked):
        level = Level(dial, board)
        if (name := fingerprint(level)) in known:
            continue
        known.add(name)
        if is_past:
            return level
        is_past = name == present
        first = first or (None if is_past else level)
    if first:
        return first
    advice = "Unlock a word" if set(locked) & set(words) else "Drop a word or add one"
    other = "other " * bool(known)
    raise LevelgenError(f"Level {number}: no {other}board was found for these words. {advice}.")


def level_objections(inputs: Inputs, level: Level) -> list[str]:
    """Why the level cannot go into the pack, if it cannot."""
    lexicon = inputs.lexicon
    unfit = [f"{w} is {lexicon.objection(w)}" for w in level.board.words if lexicon.must_leave(w)]
    return [*level_faults(level, limit=inputs.limit), *unfit]


def _check_words(inputs: Inputs, old: Level, words: Sequence[str]) -> None:
    if not 2 <= len(set(words)) == len(words) <= MAX_WORDS:
        raise LevelgenError(f"A board takes 2 to {MAX_WORDS} words, and each of them once.")
    new = [word for word in words if word not in old.board.words]
    for word in words:
        if not can_spell(word, old.dial) or not MIN_WORD_LENGTH <= len(word) <= MAX_WORD_LENGTH:
            raise LevelgenError(f"{word} is no word that the dial {old.dial} can put on a board.")
        if word in new and (objection := inputs.lexicon.objection(word)):
            raise LevelgenError(f"{word} is {objection}. Give it a score of 1 to 4 first.")
    for kin, word in kindred(words, inputs.lexicon):
        if kin in new or word in new:
            raise LevelgenError(f"{kin} and {word} are of one family, and never share a board.")
    if not any(len(word) == len(old.dial) for word in words):
        raise LevelgenError(
            f"One word must use the whole dial {old.dial}. Add another that does, or choose a "
            "candidate with another dial."
        )


def _boards(
    inputs: Inputs, order: LevelOrder, old: Level, words: Sequence[str], locked: Collection[str]
) -> Iterator[Board]:
    """Within the tier's size or, if there is none, within the pack's."""
    from levelgen.layout.beam import beam_search  # loads numba

    fixed = [p for p in old.board.placements if p.word in locked and p.word in words]
    free = [word for word in words if word not in locked or word not in old.board.words]
    for limit in dict.fromkeys([order.max_board.within(inputs.limit), inputs.limit]):
        if fixed:
            found = iter(boards_around(fixed, free, limit))
        else:
            request = Request.exactly(words, *limit)
            searched = (beam_search(request, effort, retry) for effort, retry in SEARCHES)
            found = map(order.shaped, filter(None, searched))
        if first := next(found, None):
            yield first
            yield from found
            return

"""A designer's pins: what they need of the words, and what the levels before them keep clear."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext

from levelgen.definitions import PackRules
from levelgen.model.difficulty import difficulty
from levelgen.model.level import Level
from levelgen.model.lexicon import Lexicon
from levelgen.plan.maker import Maker
from levelgen.plan.order import NO_PIN, LevelOrder
from levelgen.plan.rules import kindred
from levelgen.support.errors import LevelgenError

NOTICEABLE_MISS = 0.15  # of a pin's difficulty


def check_pins(rules: PackRules, lexicon: Lexicon, numbers: range) -> None:
    """Refuses the pins of these levels that no board could meet with these words."""
    faults = [
        f"{rules.path}: pin for level {number}: {fault}"
        for number, pin in rules.pins.items()
        if number in numbers
        for fault in _word_faults(pin.words, lexicon)
    ]
    if faults:
        raise LevelgenError("\n".join(faults))


def _word_faults(words: Sequence[str], lexicon: Lexicon) -> Iterator[str]:
    for word in words:
        if objection := lexicon.objection(word):
            yield f"{word} is {objection}. Give it a score of 1 to 4, or take it out of the pin."
    for kin, word in kindred(words, lexicon):
        yield f"{kin} and {word} are of one family, and those never share a board. Drop one."


def holding_for_pins(maker: Maker, rules: PackRules, number: int) -> AbstractContextManager[None]:
    """Keeps level `number` off the words and dials that a pin soon after it needs.

    A level whose own dial is pinned has few words to choose from. It keeps off only the words that
    the later pin names, and not all those that its dial spells.
    """
    words: list[str] = []
    dials = []
    index, has_choice = maker.index, not rules.pins.get(number, NO_PIN).dial
    for pinned, pin in rules.pins.items():
        if pinned <= number:
            continue
        tier = rules.tier(pinned)
        if pinned - number < tier.longest_word_gap:
            needed = index.numbers_of(pin.words)
            if pin.dial and not pin.board and has_choice:
                needed += index.spelled_by(pin.dial).tolist()
            words += [index.words[n] for n in needed if pinned - number < tier.gap(index.scores[n])]
        if pin.dial and pinned - number < tier.dial_gap:
            dials.append(pin.dial)
    return maker.chooser.holding(words, dials) if words or dials else nullcontext()


def note_overruled(maker: Maker, rules: PackRules, order: LevelOrder, level: Level) -> None:
    """Tells the designer which rules a pin has set aside, and if it missed its difficulty."""
    aim = order.pin.difficulty
    reached = difficulty(level, maker.index.lexicon) if aim else 0
    if aim and abs(reached / aim - 1) > NOTICEABLE_MISS:
        maker.progress.note(
            f"{rules.path}: the pin for level {order.number} asks for difficulty {aim}, and the "
            f"nearest found is {reached:.0f}. Give it other words or another max_score too."
        )
    if order.pin != NO_PIN and (conflicts := maker.conflicts(level, order)):
        maker.progress.note(
            f"{rules.path}: the pin for level {order.number} overrules its tier "
            f"({'; '.join(conflicts)})."
        )

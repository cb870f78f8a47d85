"""A designer's pins: what they need of the words, and what the levels before them keep clear."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext

from levelgen.definitions import PackRules
from levelgen.model.level import Level
from levelgen.model.lexicon import Lexicon
from levelgen.plan.chooser import NO_PIN, LevelOrder
from levelgen.plan.maker import Maker
from levelgen.support.errors import LevelgenError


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


def _word_faults(words: Iterable[str], lexicon: Lexicon) -> Iterator[str]:
    families: dict[str, str] = {}
    for word in words:
        if objection := lexicon.objection(word):
            yield f"{word} is {objection}. Give it a score of 1 to 4, or take it out of the pin."
        elif (kin := families.setdefault(lexicon.family(word), word)) != word:
            yield f"{kin} and {word} are of one family, and those never share a board. Drop one."


def holding_for_pins(maker: Maker, rules: PackRules, number: int) -> AbstractContextManager[None]:
    """Keeps level `number` off the words and dials that a pin soon after it needs."""
    words: list[str] = []
    dials = []
    for pinned, pin in rules.pins.items():
        if pinned <= number:
            continue
        tier = rules.tier(pinned)
        if pinned - number < tier.word_gap:
            words += pin.words
            if pin.dial and not pin.board:
                words += [maker.index.words[word] for word in maker.index.spelled_by(pin.dial)]
        if pin.dial and pinned - number < tier.dial_gap:
            dials.append(pin.dial)
    return maker.chooser.holding(words, dials) if words or dials else nullcontext()


def note_overruled(maker: Maker, rules: PackRules, order: LevelOrder, level: Level) -> None:
    """A pin has the last word, but the designer should know which rules it set aside."""
    if order.pin != NO_PIN and (conflicts := maker.conflicts(level, order)):
        maker.progress.note(
            f"{rules.path}: the pin for level {order.number} overrules its tier "
            f"({'; '.join(conflicts)})."
        )

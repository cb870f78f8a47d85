"""Puts a level at another number, and works out what that does to the rules and to players."""

from collections.abc import Iterator, Mapping, Sequence

from levelgen.model.difficulty import difficulty
from levelgen.model.level import Level, dial_key
from levelgen.model.level_edits import Move
from levelgen.plan.inputs import Inputs
from levelgen.support.errors import LevelgenError, counted, some_of


def plan_move(
    inputs: Inputs, levels: Sequence[Level], source: int, target: int, swap: bool
) -> Move:
    """Without `swap`, the levels in between shift by one to make room."""
    if source == target:
        raise LevelgenError(f"Level {source} is there already. Name another number to move it to.")
    if swap:
        sources = {target: source, source: target}
    else:
        step = 1 if source < target else -1
        sources = {n: n + step for n in range(source, target, step)} | {target: source}
    sources = dict(sorted(sources.items()))
    effects = [
        *_for_players(len(inputs.released.levels), sources, source, target, swap),
        *_for_tiers(inputs, levels, sources, [target, source] if swap else [target]),
        *_for_gaps(inputs, levels, sources),
    ]
    if pinned := [n for n in sources if n in inputs.rules.pins]:
        effects.append(f"Pins stay at their numbers, and now have other levels: {some_of(pinned)}.")
    return Move(sources, effects)


def _for_players(
    released: int, sources: Mapping[int, int], source: int, target: int, swap: bool
) -> Iterator[str]:
    low, high = sorted((source, target))
    changed = sum(number <= released for number in sources)
    if not changed:
        yield "No player is affected, since none of these levels is released."
        return
    yield (
        f"This changes {counted(changed, 'released level')}. A player on one keeps the level "
        "number and the coins, but a half-solved board may restart."
    )
    if swap:
        outcome = f"meets the old level {low} again, and never the old level {high}"
    elif source < target:
        outcome = f"meets the old level {source} again, and skips one other"
    else:
        outcome = f"plays one level twice, and never the old level {source}"
    yield f"A player who is past level {low} and not past level {high} {outcome}."


def _for_tiers(
    inputs: Inputs, levels: Sequence[Level], sources: Mapping[int, int], moved: list[int]
) -> Iterator[str]:
    rules, score = inputs.rules, inputs.lexicon.score
    for number in moved:
        value = difficulty(levels[sources[number] - 1], inputs.lexicon)
        before = difficulty(levels[number - 1], inputs.lexicon)
        yield f"Level {number} has difficulty {value:.0f}, where it had {before:.0f}."
    for number, source in sources.items():
        tier, level = rules.tier(number), levels[source - 1]
        if tier.levels == rules.tier(source).levels:
            continue
        words = level.board.words
        fits = {
            "its dial has another length": tier.dial_length.holds(len(level.dial)),
            "it has another number of words": tier.words.holds(len(words)),
            "it has harder words": all((score(word) or 0) <= tier.max_score for word in words),
            "its board is larger": tier.max_board.holds(level.board.width, level.board.height),
        }
        if broken := [rule for rule, is_kept in fits.items() if not is_kept]:
            yield f"Level {number} will be unlike {tier.label}: {', '.join(broken)}."
    if len(sources) > len(moved) + 1:
        yield f"The {len(sources) - 1:,} levels between shift by one beat of the rhythm."


def _for_gaps(inputs: Inputs, levels: Sequence[Level], sources: Mapping[int, int]) -> Iterator[str]:
    reach = max(max(tier.longest_word_gap, tier.dial_gap) for tier in inputs.rules.tiers)
    window = range(max(min(sources) - reach, 1), min(max(sources) + reach, len(levels)) + 1)
    before = _too_close(inputs, levels, window, {})
    after = _too_close(inputs, levels, window, sources)
    broken = [text for pair, text in after.items() if pair not in before]
    if broken:
        yield f"These will come back too soon: {some_of(broken, 10)}."
    else:
        yield "No word or dial will come back too soon."


def _too_close(
    inputs: Inputs, levels: Sequence[Level], window: range, sources: Mapping[int, int]
) -> dict[tuple[str, frozenset[int]], str]:
    """By the word or dial and its two levels' old numbers, which a move does not change."""
    last: dict[str, int] = {}
    found = {}
    for number in window:
        tier, level = inputs.rules.tier(number), levels[sources.get(number, number) - 1]
        gaps = {word: tier.gap(inputs.lexicon.score(word) or 0) for word in level.board.words}
        for used, gap in (*gaps.items(), (f"dial {dial_key(level.dial)}", tier.dial_gap)):
            if (earlier := last.get(used)) and number - earlier < gap:
                pair = frozenset(sources.get(n, n) for n in (earlier, number))
                name = used if used in gaps else f"the dial {level.dial}"
                found[used, pair] = (
                    f"{name} on levels {earlier} and {number} (it should rest for {gap})"
                )
            last[used] = number
    return found

"""The two ways to mend a board: with its other words in their cells, or laid out again."""

from collections import Counter
from dataclasses import replace

from levelgen.layout.request import MAX_WORDS, Request
from levelgen.model.level import Board, Level, Placement, can_spell
from levelgen.model.limits import MAX_WORD_LENGTH, MIN_WORD_LENGTH, BoardLimit
from levelgen.model.validity import board_faults, level_faults
from levelgen.plan.maker import Maker
from levelgen.plan.order import LevelOrder
from levelgen.plan.rules import mix_conflicts, size_conflicts
from levelgen.release.patching import Patch, patches
from levelgen.release.replacements import Replacements

LAYOUT_TRIES = 8  # sets of words, for a board that is laid out again


class Mender:
    """`bad` are the words that have to leave. Each way gives the level, and says what it did."""

    def __init__(self, maker: Maker, limit: BoardLimit) -> None:
        self._maker, self._index, self._limit = maker, maker.index, limit

    def in_place(self, level: Level, bad: list[str], order: LevelOrder) -> tuple[Level, str] | None:
        if not level.board.placements:
            return None
        board = Board.around(set(level.board.placements))
        resized = (board.width, board.height, board.letters()) != (
            level.board.width, level.board.height, level.board.letters()
        )  # fmt: skip
        steps = ["corrected the size"] * resized
        old = level = Level(level.dial, board)
        # The dial word goes first, since the other words' replacements depend on the dial.
        for leaving in sorted((p for p in board.placements if p.word in bad), key=_longest_first):
            # An earlier patch may have shifted the board.
            now = next(p for p in level.board.placements if p.word == leaving.word)
            if not (step := self._patched(level, now, bad, order)):
                return None
            level, steps = step[0], [*steps, step[1]]
        if board_faults(level.board, self._limit):
            shortest_first = sorted(level.board.placements, key=lambda p: len(p.word))
            tries = (self._patched(level, p, bad, order) for p in shortest_first)
            if not (step := next(filter(None, tries), None)):
                return None
            level, steps = step[0], [*steps, step[1]]
        if level_faults(level, limit=self._limit):
            return None
        if bad:
            level, added = self._topped_up(level, old, bad, order)
            steps += added
        return level, "; ".join(steps) or "listed each word once"

    def _topped_up(
        self, level: Level, old: Level, bad: list[str], order: LevelOrder
    ) -> tuple[Level, list[str]]:
        """Adds words while it is under its tier's least, or leaves out more than it used to."""
        choice, (least, most) = self._replacements(old, bad, order), order.tier.words
        steps: list[str] = []

        def left_out(level: Level) -> int:
            return choice.left_out(level.board.words, level.dial)

        while (count := len(level.board.words)) < most:
            is_short = count < min(least, len(old.board.words))
            wants_more = is_short or left_out(level) > left_out(old)
            step = self._patched(level, None, bad, order) if wants_more else None
            if not step or not (is_short or left_out(step[0]) < left_out(level)):
                break
            level, steps = step[0], [*steps, step[1]]
        return level, steps

    def _patched(
        self, level: Level, leaving: Placement | None, bad: list[str], order: LevelOrder
    ) -> tuple[Level, str] | None:
        """The level without one word and perhaps with another, or with none `leaving`, one more."""
        kept = level.board.words
        if leaving:
            kept.remove(leaving.word)
        stays = [word for word in kept if word not in bad]
        needs_dial = not any(len(word) == len(level.dial) for word in stays)
        choice = self._replacements(level, bad, order)
        words = (choice.dial_words if needs_dial else choice.beside)(stays, level.dial)
        if leaving and leaving.word not in bad and leaving.word not in kept:
            words = [leaving.word, *words]

        def cost(patch: Patch) -> tuple[object, ...]:
            added = patch.added
            same_cells = added and leaving and added.cells() == leaving.cells()
            is_short = added is None and len(kept) < order.tier.words.least
            grows = patch.board.width > level.board.width or patch.board.height > level.board.height
            rank = words.index(added.word) if added else 0
            new_dial = added is not None and not can_spell(added.word, level.dial)
            dial = added.word if added and new_dial else level.dial
            left_out = choice.left_out([*stays, added.word] if added else stays, dial)
            looks = not same_cells, grows, added is None, rank
            return new_dial, patch.shifts, is_short, left_out, looks

        found = patches(level.board, leaving, words, self._limit)
        for patch in sorted((patch for patch in found if leaving or patch.added), key=cost):
            dial = self._dial_for(level, [w for w in patch.board.words if w not in bad], needs_dial)
            if dial and self._is_no_worse(Level(dial, patch.board), level, order):
                return Level(dial, patch.board), _describe(leaving, patch.added)
        return None

    def _replacements(self, level: Level, bad: list[str], order: LevelOrder) -> Replacements:
        return Replacements(self._index, self._maker.history, order, [*level.board.words, *bad])

    def _dial_for(self, level: Level, words: list[str], needs_dial: bool) -> str | None:
        """The old dial, unless it shows a word that has left."""
        whole = [word for word in words if all(can_spell(other, word) for other in words)]
        if needs_dial:
            return next((word for word in whole if len(word) >= len(level.dial)), None)
        is_gone = level.dial in level.board.words and level.dial not in words
        return next(iter(whole), None) if is_gone else level.dial

    def _is_no_worse(self, new: Level, old: Level, order: LevelOrder) -> bool:
        """A released level may already break today's rules; a repair breaks no further one.

        Except that losing a word is a smaller change than a new board, even if too few words, or
        too few easy ones, are left.
        """
        if order.theme and order.theme.isdisjoint(new.board.words):
            return False
        is_loss = set(new.board.words) < set(old.board.words)
        return self.newly_broken(new, old, order) <= {"words", *["min_easy_share"] * is_loss}

    def newly_broken(self, new: Level, old: Level, order: LevelOrder) -> set[str]:
        tier = replace(order.tier, max_board=order.max_board)

        def broken(level: Level) -> Counter[str]:
            mix = mix_conflicts(
                level.board.words, level.dial, tier, self._index, self._maker.history
            )
            return Counter(
                fault.partition(":")[0] for fault in (*mix, *size_conflicts(level, tier))
            )

        return set(broken(new) - broken(old))

    def laid_out_again(
        self, level: Level, bad: list[str], order: LevelOrder
    ) -> tuple[Level, str] | None:
        usable = (w for w in level.board.words if MIN_WORD_LENGTH <= len(w) <= MAX_WORD_LENGTH)
        stays = [word for word in dict.fromkeys(usable) if word not in bad][: MAX_WORDS - 1]
        needs_dial = not any(len(word) == len(level.dial) for word in stays)
        limit = order.max_board.at_least(level.board.width, level.board.height).within(self._limit)
        for words in self._word_sets(level, stays, bad, order):
            dial = self._dial_for(level, words, needs_dial)
            if not dial or len(words) < 2:
                continue
            solved = self._maker.solver.attempt(Request.exactly(words, *limit))
            if solved and self._is_no_worse(new := Level(dial, order.shaped(solved)), level, order):
                added = ", ".join(words[len(stays) :])
                changes = [f"without {', '.join(bad)}"] * bool(bad) + [f"with {added}"] * bool(
                    added
                )
                return new, f"laid out again {' and '.join(changes)}".strip()
        return None

    def _word_sets(
        self, level: Level, stays: list[str], bad: list[str], order: LevelOrder
    ) -> list[list[str]]:
        """`stays` and the words that fill the board back to its size and tier, best first."""
        choice, (least, most) = self._replacements(level, bad, order), order.tier.words
        size = max(least, min(len(level.board.words), max(most, len(stays) + 1))) if bad else 0

        def broken(words: list[str], dial: str) -> set[str]:
            found = mix_conflicts(words, dial, order.tier, self._index, self._maker.history)
            return {fault.partition(":")[0] for fault in found}

        def filled(words: list[str], dial: str, skipped: int) -> list[str]:
            was_broken, barred = broken(words, dial), choice.beside(words, dial)[:skipped]
            while len(words) < max(size, most * bool(bad)):
                free = (w for w in choice.beside(words, dial) if w not in barred)
                word = next((w for w in free if broken([*words, w], dial) <= was_broken), None)
                if word is None:
                    break
                gain = choice.left_out(words, dial) - choice.left_out([*words, word], dial)
                # A word of a new length has players try all the others of that length.
                if (len(words) >= size and gain <= 0) or (len(words) >= least and gain < 0):
                    break
                words = [*words, word]
            return words

        if any(len(word) == len(level.dial) for word in stays):
            sets = [
                filled(stays, level.dial, skipped) for skipped in range(LAYOUT_TRIES * bool(bad))
            ]
        else:
            dials = choice.dial_words(stays, level.dial)[:LAYOUT_TRIES]
            sets = [filled([*stays, dial], dial, 0) for dial in dials]
        sets.sort(key=lambda words: -min(len(words), least))
        return [list(words) for words in dict.fromkeys(map(tuple, [*sets, stays]))]


def _longest_first(placement: Placement) -> int:
    return -len(placement.word)


def _describe(leaving: Placement | None, added: Placement | None) -> str:
    if leaving and added:
        is_same = added.word == leaving.word
        return f"moved {added.word}" if is_same else f"swapped {leaving.word} for {added.word}"
    return f"dropped {leaving.word}" if leaving else f"added {added.word if added else 'nothing'}"

"""What can really be done to a level. The page offers only what has been tried here.

On a board with locked words, a word's layout is tried only once the designer asks for it.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import islice

from levelgen.editor import views
from levelgen.model.level import Level, fingerprint
from levelgen.model.level_edits import Aim, Candidate
from levelgen.model.lexicon import EASIEST
from levelgen.project.draft import Draft
from levelgen.review.report.concerns import LAYOUT_KINDS, Concern, Judge
from levelgen.revise.rework import layouts, words_objection
from levelgen.support.errors import LevelgenError

CANDIDATES = 6  # These fill one row of the page.
MOST_CANDIDATES_TRIED = 3 * CANDIDATES


class Options:
    """The ways to change the level at `number`, each judged as the second look would judge it."""

    def __init__(self, draft: Draft, number: int) -> None:
        self._draft, self._number, self._level = draft, number, draft.level(number)
        self._words = self._level.board.words
        self._locked = draft.edits.locked.get(number, frozenset()).intersection(self._words)

    def candidates(self, aim: Aim, batch: int) -> list[tuple[Candidate, list[Concern]]]:
        """Other levels that need no second look. If there are none, others with their concerns."""
        finder, seed = self._draft.finder(), self._draft.inputs.seed + batch
        for count in (CANDIDATES, MOST_CANDIDATES_TRIED):
            found = finder.candidates(self._number, aim, count, seed)
            judged = [(each, self._judge.listed(self._number, each.level)) for each in found]
            clean = [(each, concerns) for each, concerns in judged if not concerns]
            if len(clean) >= CANDIDATES or len(found) < count:
                break
        if not found:
            advice = {"easier": "Drop a word", "harder": "Add a word", "other": "Change its words"}
            raise LevelgenError(
                f"No {aim} level keeps the rules of this place. {advice[aim]} instead."
            )
        return (clean or judged)[:CANDIDATES]

    def with_words(self, words: Sequence[str]) -> Level:
        """The first layout of these words that has no flaw, or else the one with the fewest."""
        flawed = []
        for level in self._layouts(words):
            if not self._flaws(level):
                return level
            flawed.append(level)
        if not flawed:
            raise self._no_board("board")
        return min(flawed, key=self._rank)

    def next_layout(self, shown: Collection[str], without: str = "") -> Level:
        """Another layout with no new flaw. Those whose fingerprints are in `shown` come last.

        With `without`, it must also lack that kind of flaw.
        """
        flawed, again = [], []
        for level in self._no_worse(without):
            if fingerprint(level) in shown:
                again.append(level)
            elif self._flaws(level):
                flawed.append(level)
            else:
                return level
        if flawed:
            return min(flawed, key=self._rank)
        if again:
            return min(again, key=lambda level: list(shown).index(fingerprint(level)))
        raise self._no_board("other board as good as this one")

    def has_other_layout(self) -> bool:
        return any(islice(self._no_worse(), 1))

    def mended_by_layout(self) -> list[str]:
        """The kinds of flaw that another layout does away with."""
        kinds = {concern.kind for concern in self._flaws(self._level)}
        return sorted(kind for kind in kinds if any(islice(self._no_worse(kind), 1)))

    def obstacles_to_adding(self, bonus: Sequence[str]) -> dict[str, str]:
        """A sentence for each of these words that is fit for boards, and cannot join this one."""
        score = self._draft.inputs.lexicon.score
        fit = [word for word in bonus if (score(word) or 0) >= EASIEST]
        return {word: why for word in fit if (why := self._obstacle([*self._words, word]))}

    def obstacles_to_dropping(self) -> dict[str, str]:
        """A sentence for each word that the board cannot do without."""
        rest = {word: [other for other in self._words if other != word] for word in self._words}
        return {word: why for word in self._words if (why := self._obstacle(rest[word]))}

    def _obstacle(self, words: Sequence[str]) -> str | None:
        if objection := words_objection(self._draft.inputs, self._level, words):
            return objection
        # A search around locked words can take a second, and there may be fifty words to try.
        if self._locked or any(islice(self._layouts(words), 1)):
            return None
        return "The words would fit on no board."

    @cached_property
    def _judge(self) -> Judge:
        return Judge(views.subject_around(self._draft, [self._number]))

    def _flaws(self, level: Level) -> list[Concern]:
        return [c for c in self._judge.concerns(self._number, level) if c.kind in LAYOUT_KINDS]

    def _rank(self, level: Level) -> tuple[int, float]:
        return len(self._flaws(level)), -level.board.fill

    def _layouts(self, words: Sequence[str]) -> Iterator[Level]:
        return layouts(self._draft.inputs, self._number, self._level, words, self._locked)

    def _no_worse(self, without: str = "") -> Iterator[Level]:
        if words_objection(self._draft.inputs, self._level, self._words):
            return
        allowed = {flaw.key for flaw in self._flaws(self._level) if flaw.kind != without}
        if self._locked and without != "loose board":
            allowed.add("loose-board")  # A locked word often leaves no tight board.
        is_faulty = self._draft.files[self._number - 1].is_faulty
        for level in self._layouts(self._words):
            if is_faulty or allowed.issuperset(flaw.key for flaw in self._flaws(level)):
                yield level

    def _no_board(self, what: str) -> LevelgenError:
        advice = "Unlock a word" if self._locked else "Drop a word or add one"
        return LevelgenError(f"Level {self._number}: these words fit on no {what}. {advice}.")

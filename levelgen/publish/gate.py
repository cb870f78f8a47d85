"""The gate, which every way out to players asks whether a built pack may go.

It compares the pack with the workspace as that is now, and gives each fault as data with the
command that mends it. The ways out differ only in which kinds of fault they let pass.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from levelgen.definitions import PackRules
from levelgen.export.level_file import level_name
from levelgen.export.pack_folder import PackFolder
from levelgen.export.word_files import FILTER_FILE, MAX_LIST_BYTES
from levelgen.guess.schedule import plan_schedule
from levelgen.model.fault import Fault, FaultKind
from levelgen.model.level import Level
from levelgen.model.lexicon import EASIEST, TONE_TAGS, Lexicon
from levelgen.model.released import LevelFile, Released
from levelgen.model.validity import level_faults, repeated_levels
from levelgen.plan.inputs import Inputs
from levelgen.release.kept import adopted_repeats, kept_levels, with_edits
from levelgen.review.check import repeat_faults
from levelgen.support.errors import LevelgenError, counted, some_of
from levelgen.support.owned_folder import changed_files
from levelgen.support.progress import Progress
from levelgen.support.text_files import file_hash

Way = Literal["site", "app", "serve", "export", "freeze"]
LET_PASS: dict[Way, set[FaultKind]] = {
    "site": set(),
    "app": set(),
    "serve": set(),
    "export": {"unfrozen"},
    # A freeze leaves adopted levels as they are, and those past the end of a short pack.
    "freeze": {"unfrozen", "no filter", "short", "level"},
}
DRAFT_FAULTS: set[FaultKind] = {"unfrozen", "unreviewed", "no filter", "missing"}
MOST_FAULTS_SHOWN = 30
# Of each shipped list's board words, about one in fifteen has a tone tag.
LEAST_TAGGED_SHARE = 1 / 200


class Refusal(LevelgenError):
    """The gate's answer when a pack may not go out."""

    def __init__(self, faults: list[Fault], way: Way) -> None:
        lines = [str(fault) for fault in faults[:MOST_FAULTS_SHOWN]]
        if len(faults) > MOST_FAULTS_SHOWN:
            lines.append(f"There are {len(faults) - MOST_FAULTS_SHOWN:,} more faults.")
        if way != "freeze" and all(fault.kind in DRAFT_FAULTS for fault in faults):
            lines.append("For testers, --draft lets it out as it is, marked as a draft.")
        super().__init__("\n".join(lines))
        self.faults = faults


def stopping(faults: Iterable[Fault], way: Way, *, draft: bool = False) -> list[Fault]:
    """Those of the faults that stop this way out."""
    passing = LET_PASS[way] | (DRAFT_FAULTS if draft else set())
    return [fault for fault in faults if fault.kind not in passing]


@dataclass(frozen=True)
class Shipment:
    """A built pack beside today's inputs.

    `has_release` says whether any pack of its language is frozen. `most_levels` is the count that
    the target game holds the pack to, if it does.
    """

    inputs: Inputs
    pack: PackFolder
    has_release: bool
    most_levels: int | None
    progress: Progress

    def faults(self) -> Iterator[Fault]:
        """A pack that is damaged or stale has only that fault, since a build changes the rest."""
        if fault := self._damage() or stale_words(self.pack, self.inputs.lexicon) or self._stale():
            yield fault
            return
        inputs = self.inputs
        untagged = untagged_for_children(inputs.rules, inputs.language.code, inputs.lexicon)
        yield from filter(None, [untagged, self._short()])
        yield from self._adopted_faults()
        yield from self._repeats()
        yield from self._unreviewed()
        yield from self._unfrozen()

    @cached_property
    def files(self) -> list[LevelFile]:
        """The built levels. One that is as it was released is not read again."""
        released, hashes = self.inputs.released.levels, self.pack.manifest["files"]
        files: list[LevelFile] = []
        while listed := hashes.get(level_name(number := len(files) + 1)):
            if number <= len(released) and file_hash(released[number - 1].data) == listed:
                files.append(released[number - 1])
                continue
            level, data = self.pack.level_and_data(number)
            if file_hash(data) != listed or level_faults(level, limit=self.pack.limit):
                raise LevelgenError(
                    f"{self.pack.level_path(number)}: is not as a build wrote it. "
                    f"Run `{self._command('build')}`."
                )
            files.append(LevelFile(level, data))
        return files

    @cached_property
    def kept(self) -> list[LevelFile]:
        return kept_levels(self.inputs, self.progress).files

    @cached_property
    def as_released(self) -> Released:
        """What players would have. Released levels past the built pack's end stay as they are."""
        old, listing = self.inputs.released, self.inputs.rules.listing
        start = listing.start if listing and listing.kind == "daily" else None
        levels = [*self.files, *old.levels[len(self.files) :]]
        return Released(levels, old.days | self.pack.days, start)

    def _command(self, verb: str) -> str:
        return f"levelgen {verb} {self.inputs.rules.option}"

    def _fault(self, kind: FaultKind, message: str, verb: str) -> Fault:
        return Fault(kind, self.pack.folder, message, remedy=self._command(verb))

    def _damage(self) -> Fault | None:
        if changed := list(changed_files(self.pack.folder, self.pack.manifest, MAX_LIST_BYTES)):
            message = f"has changed since it was built ({some_of(changed)})."
            return self._fault("manifest", message, "build")
        return None

    def _stale(self) -> Fault | None:
        inputs, lexicon = self.inputs, self.inputs.lexicon
        on_boards = {word for file in self.files for word in file.level.board.words}
        asked = {*self.pack.answers, *self.pack.days.values()}
        unfit = sorted({*filter(lexicon.must_leave, on_boards), *filter(lexicon.objection, asked)})
        if unfit:
            why = some_of([f"{word} is {lexicon.objection(word)}" for word in unfit])
            return self._fault("stale", f"asks for words that must now leave: {why}.", "build")
        if behind := [*self._stale_levels(), *self._stale_days()]:
            return self._fault("stale", f"is out of date ({some_of(behind)}).", "build")
        start = self.as_released.start
        if start and self.pack.manifest.get("start") != str(start):
            return self._fault("stale", f"is out of date: {inputs.rules.path} moved it.", "build")
        listing = inputs.rules.listing
        if listing and self.pack.manifest.get("economy") != listing.economy:
            cause = f"is out of date: {inputs.rules.path} has another economy."
            return self._fault("stale", cause, "build")
        return None

    def _stale_levels(self) -> Iterator[str]:
        """The released and the edited levels that a build would now write otherwise."""
        edits, unedited = self.inputs.edits, [*self.kept, *self.files[len(self.kept) :]]
        due = with_edits(self.inputs, edits, unedited, self.progress).files
        for number, (built, due_file) in enumerate(zip(self.files, due, strict=False), 1):
            if built.data != due_file.data:
                yield f"level {number}"

    def _stale_days(self) -> Iterator[str]:
        inputs, built = self.inputs, self.pack.days
        if inputs.guess is None:
            return
        released, pins = inputs.released.days, inputs.guess.pins
        if any(built.get(day) != word for day, word in {**released, **pins}.items()):
            alphabet = inputs.language.alphabet
            due = plan_schedule(inputs.guess, alphabet, inputs.lexicon, released, inputs.seed).days
            yield from (str(day) for day in {**released, **pins} if built.get(day) != due[day])

    def _short(self) -> Fault | None:
        released = len(self.inputs.released.levels)
        if len(self.files) >= min(released, self.most_levels or released):
            return None
        message = f"has {counted(len(self.files), 'level')}, and players have {released:,}."
        return self._fault("short", message, "build")

    def _adopted_faults(self) -> Iterator[Fault]:
        if faulty := [number for number, file in enumerate(self.files, 1) if file.is_faulty]:
            message = f"has adopted levels with faults, which may trap players: {some_of(faulty)}."
            yield self._fault("level", message, "adopt DIR --repair")

    def _repeats(self) -> Iterator[Fault]:
        files = self.as_released.levels
        levels: dict[int, Level] = {n: file.level for n, file in enumerate(files, 1)}
        theirs = set(adopted_repeats(self.inputs, files))
        for number, first in repeated_levels(levels).items():
            if number in theirs:
                continue
            if number > len(self.files) and number in self.inputs.edits.levels:
                message = f"ends before level {number}, so it has only a part of a move."
                yield self._fault("stale", message, "build")
            else:
                yield from repeat_faults(self.pack, number, first)

    def _unreviewed(self) -> Iterator[Fault]:
        lexicon, code = self.inputs.lexicon, self.inputs.language.code
        asked = (word for file in self.files for word in file.level.board.words)
        words = dict.fromkeys([*asked, *self.pack.days.values(), *self.pack.answers])
        if unread := [word for word in words if not lexicon.by_word[word].approved]:
            message = (
                f"asks for {counted(len(unread), 'unreviewed word')} ({some_of(unread)}). "
                "Names and slurs may be among them."
            )
            yield self._fault("unreviewed", message, "words review")
        if not self.pack.filtered:
            yield Fault(
                "no filter",
                self.pack.folder / FILTER_FILE,
                "is empty, so the game would accept any slur in the list.",
                remedy=f"levelgen words import --lang {code} FILE --score -1",
            )

    def _unfrozen(self) -> Iterator[Fault]:
        if not self.has_release:
            return
        released = self.inputs.released
        levels = [
            number
            for number, file in enumerate(self.files, 1)
            if number > len(released.levels) or file.data != released.levels[number - 1].data
        ]
        days = [day for day, word in self.pack.days.items() if released.days.get(day) != word]
        parts = []
        if levels:
            parts.append(f"{counted(len(levels), 'level')} ({some_of(levels)})")
        if days:
            parts.append(f"{counted(len(days), 'daily word')} ({some_of(days, 2)})")
        if parts:
            message = f"has {' and '.join(parts)} that a later build could change for players."
            yield self._fault("unfrozen", f"is not frozen as it is: it {message}", "freeze")


def stale_words(pack: PackFolder, lexicon: Lexicon) -> Fault | None:
    """Every word that a pack shows or accepts is in its word list, and no banned one may be.

    An adopted game's own filtered words stay listed, and its filter refuses them.
    """
    listed, remedy = set(pack.spellings.values()), f"levelgen build {pack.option}"
    banned = [word for word in lexicon.filtered if word not in pack.filtered]
    if held := sorted(listed.intersection(banned)):
        message = f"holds {some_of(held, 20)}, banned since it was built."
    elif hidden := sorted(lexicon.hidden.keys() & listed):
        message = f"holds {some_of(hidden, 20)}, which its tags now keep out."
    elif banned and pack.manifest:
        message = f"has a filter without {some_of(banned)}, banned since it was built."
    else:
        return None
    return Fault("stale", pack.folder, message, remedy=remedy)


def untagged_for_children(rules: PackRules, code: str, lexicon: Lexicon) -> Fault | None:
    """A children's pack keeps words out by their tone tags, so without those it keeps none out."""
    if not rules.listing or rules.listing.kind != "kids":
        return None
    tagged = sum(not TONE_TAGS.isdisjoint(tags) for tags in lexicon.hidden.values())
    if tagged > LEAST_TAGGED_SHARE * sum(entry.score >= EASIEST for entry in lexicon.entries):
        return None
    return Fault(
        "children",
        rules.path,
        f"is for children, but {f'only {tagged}' if tagged else 'none'} of the words of {code} "
        f"have a tone tag ({', '.join(sorted(TONE_TAGS))}), so words such as DEAD and GUN would "
        "stay in. Tag your own list in a `tags` column for `levelgen words import`, or take the "
        "tags of a shipped one.",
        remedy=f"levelgen words upgrade --lang {code}",
    )

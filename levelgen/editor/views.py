"""The data that the page shows about a draft."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from levelgen.export.level_file import level_name
from levelgen.export.pack_folder import PackFolder
from levelgen.export.word_files import word_list_files
from levelgen.model.coverage import coverage
from levelgen.model.level import Level, can_spell, fingerprint
from levelgen.model.level_edits import Candidate
from levelgen.model.lexicon import Lexicon
from levelgen.model.released import LevelFile
from levelgen.model.validity import level_faults
from levelgen.project.draft import Draft
from levelgen.review.figures import coverage_figures, level_coverages, measure
from levelgen.review.report.content import language_content, levels_content
from levelgen.review.report.subject import Subject, variant_boards
from levelgen.support.errors import LevelgenError

Json = dict[str, Any]

# Levels on each side that the second look compares a level with: ten rounds of a usual rhythm.
NEIGHBOURHOOD = 120
MOST_LEVELS_FOR_A_WORD = 400  # With more, reading the whole pack is as quick.


def pack_view(draft: Draft) -> Json:
    subject = _subject(draft, range(1, len(draft.files) + 1))
    subject = replace(subject, coverages=level_coverages(subject.levels, subject.lexicon))
    figures = {"faults": len(subject.level_faults), **measure(subject.levels)}
    figures |= coverage_figures(subject.coverages, subject.lexicon)
    with suppress(LevelgenError):  # the guessing game is shown as it is built, if it is
        figures["guess_days"] = len(subject.pack.days) or None
    variants = variant_boards(draft.workspace, draft.name, subject.results)
    subject = replace(subject, figures=figures, variant_boards=variants)
    return language_content(subject, draft.accepted_words())


def patch_view(draft: Draft, numbers: list[int]) -> Json:
    """The part of the pack's view that an edit to these levels changes."""
    subject, levels = subject_around(draft, numbers), {n: draft.level(n) for n in numbers}
    coverages = level_coverages(levels, subject.lexicon)
    return levels_content(replace(subject, coverages=coverages), numbers)


def word_patch_view(
    draft: Draft, word: str, old_files: Sequence[LevelFile], old_words: Lexicon
) -> Json | None:
    """The part of the pack's view that an edit to this word changed, unless that is most of it."""
    lexicon = draft.inputs.lexicon
    if len(old_files) != len(draft.files):
        return None
    # An everyday word that fills nothing counts against every level whose dial spells it.
    sways_dials = (word in old_words.everyday) != (word in lexicon.everyday)
    sways_boards = old_words.by_word.get(word) != lexicon.by_word.get(word)
    numbers = [
        number
        for number, (old, new) in enumerate(zip(old_files, draft.files, strict=True), 1)
        if old.data != new.data
        or (sways_boards and word in new.level.board.words)
        or (sways_dials and can_spell(word, new.level.dial))
    ]
    if len(numbers) > MOST_LEVELS_FOR_A_WORD:
        return None
    entry = lexicon.by_word.get(word)
    is_accepted = entry is not None and entry.is_listed and word not in lexicon.filtered
    return patch_view(draft, numbers) | {"word": [word, is_accepted]}


def subject_around(draft: Draft, numbers: list[int]) -> Subject:
    """Judging a whole pack takes seconds, so this has only these levels and their neighbours."""
    near = {n + step for n in numbers for step in range(-NEIGHBOURHOOD, NEIGHBOURHOOD + 1)}
    return _subject(draft, sorted(n for n in near if 1 <= n <= len(draft.files)))


def level_view(draft: Draft, number: int) -> Json:
    level, lexicon = draft.level(number), draft.inputs.lexicon
    spelled, on_board = draft.spelled_by(level.dial), level.board.words
    listing = draft.inputs.rules.listing
    return {
        **candidate_view(draft.finder().rate(number)),
        "fingerprint": fingerprint(level),
        "bonus": [[word, lexicon.score(word)] for word in spelled if word not in on_board],
        "leftOut": coverage(level, lexicon).missed,
        "locked": sorted(draft.edits.locked.get(number, frozenset()).intersection(on_board)),
        "isEdited": number in draft.edits.levels,
        "isCampaign": listing is None or listing.base == draft.inputs.language.code,
    }


def candidate_view(candidate: Candidate) -> Json:
    return {
        **board_view(candidate.level),
        "difficulty": round(candidate.difficulty, 1),
        "coverage": round(candidate.coverage, 3),
        "hitRate": round(candidate.hit_rate, 3),
        "conflicts": candidate.conflicts,
    }


def outdated_levels(draft: Draft) -> list[int]:
    """The built levels with a word that has since left the boards. A build plans them anew."""
    must_leave, first = draft.inputs.lexicon.must_leave, len(draft.inputs.released.levels) + 1
    unreleased = enumerate(draft.files[first - 1 :], first)
    return [number for number, file in unreleased if any(map(must_leave, file.level.board.words))]


def game_files(draft: Draft, levels: Sequence[LevelFile]) -> dict[str, bytes]:
    """These levels and today's word lists, by their names in the pack's folder."""
    files = {level_name(number): file.data for number, file in enumerate(levels, 1)}
    return files | word_list_files(draft.inputs.lexicon)


def board_view(level: Level) -> Json:
    placed = [[p.word, p.x, p.y, int(p.direction == "down")] for p in level.board.placements]
    return {"dial": level.dial, "placed": placed}


def _subject(draft: Draft, numbers: Iterable[int]) -> Subject:
    inputs, files = draft.inputs, {n: draft.files[n - 1] for n in numbers}
    faulty = {n: level_faults(f.level, limit=inputs.limit) for n, f in files.items() if f.is_faulty}
    levels = {number: file.level for number, file in files.items()}
    return Subject(
        language=draft.name,
        pack=PackFolder(draft.workspace.pack_folder(draft.name)),
        definition=draft.definition,
        lexicon=inputs.lexicon,
        # An edit is meant, so it is no reason for a second look.
        released=replace(inputs.released, levels=draft.files[: len(inputs.released.levels)]),
        levels=levels,
        level_faults={n: "; ".join(faults) for n, faults in faulty.items() if faults},
        pack_faults=[],
        figures={},
        results=draft.results(),
        seen=draft.edits.seen,
        coverages={},
    )

"""What the page can ask about words and do to them, as steps that can be undone."""

from contextlib import suppress
from typing import Any, NamedTuple

from levelgen.definitions.workspace import Workspace
from levelgen.editor.history import Step
from levelgen.editor.session import Session
from levelgen.editor.views import Json
from levelgen.export.pack_folder import PackFolder
from levelgen.model.language import Language
from levelgen.model.lexicon import BANNED, EASIEST, SCORE_NAMES, Lexicon
from levelgen.project.draft import Draft
from levelgen.project.word_review import unreviewed_words
from levelgen.results.store import write_dismissal
from levelgen.review.report.content import undecided_words
from levelgen.review.report.subject import pack_title
from levelgen.support.errors import LevelgenError
from levelgen.words.editor import Editor, editing
from levelgen.words.store.database import read_lexicon, read_meanings
from levelgen.words.word_list import joined_senses, tags_named


class WordState(NamedTuple):
    """A word that is not in the list has no score."""

    score: int | None = None
    tags: frozenset[str] = frozenset()
    meaning: str = ""
    approved: bool = True
    adopted: bool = False


def word_state(lexicon: Lexicon, meanings: dict[str, str], word: str) -> WordState:
    if (entry := lexicon.by_word.get(word)) is None:
        return WordState()
    return WordState(entry.score, entry.tags, meanings.get(word, ""), entry.approved, entry.adopted)


def wanted_state(
    before: WordState, score: int | None, tags: str | None, meaning: str | None
) -> WordState:
    """A value that is None stays as it was. Editing a word also approves it."""
    if score is not None and score not in SCORE_NAMES:
        raise LevelgenError(f"score {score}: choose {min(SCORE_NAMES)} to {max(SCORE_NAMES)}.")
    if score is None and before.score is None:
        raise LevelgenError("This word is not in the list yet, so it needs a score.")
    return WordState(
        before.score if score is None else score,
        before.tags if tags is None else tags_named(tags),
        before.meaning if meaning is None else joined_senses(meaning),
        adopted=before.adopted and score in (None, before.score),
    )


def word_step(
    workspace: Workspace,
    pack: str,
    language: Language,
    word: str,
    before: WordState,
    after: WordState,
) -> Step:
    def put(expected: WordState, wanted: WordState) -> bool:
        if wanted.adopted and not expected.adopted:
            raise LevelgenError(
                f"{word} was as another game had it, which undo cannot bring back. "
                "Restore the word edits from version control."
            )
        with editing(workspace.writable_db(), language) as editor:
            is_as_expected = word_state(editor.lexicon, editor.meanings, word) == expected
            if is_as_expected:
                _put_word(editor, word, expected, wanted)
        return is_as_expected

    return Step(f"{word}: {change_in_words(before, after)}", pack, [], put, before, after, word)


def _put_word(editor: Editor, word: str, old: WordState, new: WordState) -> None:
    if new.meaning != old.meaning:
        editor.put_meanings({word: new.meaning})
    if new.score is None:
        editor.remove(word)
        return
    if new.score != old.score:
        editor.put(word, new.score)
    if new.tags != old.tags:
        editor.put_tags(word, new.tags)
    if new.approved != old.approved:
        editor.put_approved(word, new.approved)


def change_in_words(before: WordState, after: WordState) -> str:
    if after.score is None:
        return "removed"
    parts = []
    if after.score != before.score:
        parts.append(SCORE_NAMES[after.score])
    if after.tags != before.tags:
        parts.append(f"tagged {' '.join(sorted(after.tags))}" if after.tags else "no tags")
    if after.meaning != before.meaning:
        parts.append("new meaning")
    return ", ".join(parts) or ("approved" if after.approved else "not approved")


def dismissal_step(workspace: Workspace, pack: str, word: str) -> Step:
    def put(_: bool, is_dismissed: bool) -> bool:
        write_dismissal(workspace.results_folder(pack), word, is_dismissed=is_dismissed)
        return True

    return Step(f"{word}: not a word", pack, [], put, False, True)


def effects_on(draft: Draft, word: str, before: WordState, after: WordState) -> dict[str, Any]:
    """Works out what the change would do to one pack, without making it."""
    inputs, rules = draft.inputs, draft.inputs.rules
    holding = [n for n, file in enumerate(draft.files, 1) if word in file.level.board.words]
    is_unfit = (after.score or 0) < EASIEST and not after.adopted
    leaves = is_unfit or not rules.tags_off_list.isdisjoint(after.tags)
    released = len(inputs.released.levels)
    sways_planner = max(before.score or 0, after.score or 0) >= EASIEST or after.score == BANNED
    is_more_than_meaning = before._replace(meaning="") != after._replace(meaning="")
    may_replan = sways_planner and is_more_than_meaning and released < len(draft.files)
    days = sorted(day for day, answer in inputs.released.days.items() if answer == word)
    return {
        "title": pack_title(draft.definition),
        "changed": holding if leaves else [],
        "kept": [] if leaves else holding,
        "days": list(map(str, days)) if leaves else [],
        "pins": [n for n, pin in rules.pins.items() if leaves and word in pin.words],
        "replannedFrom": released + 1 if may_replan else None,
    }


MOST_QUEUED = 500  # the page asks again when it has been through them


def word(session: Session, pack: str, text: str) -> Json:
    spelling, state = _look_up(session, pack, text)
    return {"word": spelling, **state._asdict(), "tags": " ".join(sorted(state.tags))}


def edit_word(
    session: Session,
    pack: str,
    text: str,
    dry_run: bool,
    score: int | None = None,
    tags: str | None = None,
    meaning: str | None = None,
) -> Json:
    """Edits a word. A dry run only says what that would do to each pack of its language."""
    workspace = session.workspace
    spelling, before = _look_up(session, pack, text)
    after, language = (
        wanted_state(before, score, tags, meaning),
        workspace.definition(pack).language,
    )
    if not dry_run:
        return session.do(word_step(workspace, pack, language, spelling, before, after))
    effects = []
    for name in session.pack_names():
        if workspace.definition(name).language.code == language.code:
            with session.draft(name) as draft:
                effects.append(effects_on(draft, spelling, before, after))
    return {"effects": effects}


def _look_up(session: Session, pack: str, text: str) -> tuple[str, WordState]:
    """Finds the word in the language's whole list, since a pack may hide some words."""
    database, language = session.workspace.db, session.workspace.definition(pack).language
    lexicon = read_lexicon(database, language)
    spelling = text if text in lexicon.by_word else language.alphabet.word(text)
    return spelling, word_state(lexicon, read_meanings(database, language.code), spelling)


def dismiss(session: Session, pack: str, text: str) -> Json:
    return session.do(dismissal_step(session.workspace, pack, text))


def queues(session: Session, pack: str) -> Json:
    """The board words that nobody has approved, by first use, and the refused words."""
    with session.draft(pack) as draft:
        lexicon, days, answers = draft.inputs.lexicon, {}, []
        with suppress(LevelgenError):  # a pack that is not built has no daily words yet
            built = PackFolder(session.workspace.pack_folder(pack))
            days, answers = built.days, built.answers
        levels = {number: file.level for number, file in enumerate(draft.files, 1)}
        waiting = unreviewed_words(lexicon, levels, days, answers)
        refused = undecided_words(draft.results(), lexicon)
    review = [[w.word, w.score, w.level, w.day and str(w.day)] for w in waiting[:MOST_QUEUED]]
    return {"review": review, "waiting": len(waiting), "refused": refused}

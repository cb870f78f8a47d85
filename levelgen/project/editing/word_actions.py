"""What the page can ask about words, and do to them."""

from contextlib import suppress

from levelgen.export.pack_folder import PackFolder
from levelgen.project.editing.session import Session
from levelgen.project.editing.views import Json
from levelgen.project.editing.word_steps import (
    WordState,
    dismissal_step,
    effects_on,
    wanted_state,
    word_state,
    word_step,
)
from levelgen.project.word_review import unreviewed_words
from levelgen.review.report.players import undecided_words
from levelgen.support.errors import LevelgenError
from levelgen.words.database import read_lexicon, read_meanings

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
    """A dry run says what it would do to each pack of the word's language."""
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
    """In the whole list, since a pack may hide some words."""
    database, language = session.workspace.db, session.workspace.definition(pack).language
    lexicon = read_lexicon(database, language)
    spelling = text if text in lexicon.by_word else language.alphabet.word(text)
    return spelling, word_state(lexicon, read_meanings(database, language.code), spelling)


def dismiss(session: Session, pack: str, text: str) -> Json:
    return session.do(dismissal_step(session.workspace, pack, text))


def queues(session: Session, pack: str) -> Json:
    """The board words that nobody has approved, by first use, and the refused words."""
    with session.draft(pack) as draft:
        lexicon, days = draft.inputs.lexicon, {}
        with suppress(LevelgenError):  # a pack that is not built has no daily words yet
            days = PackFolder(session.workspace.pack_folder(pack)).days
        levels = {number: file.level for number, file in enumerate(draft.files, 1)}
        waiting = unreviewed_words(lexicon, levels, days)
        refused = undecided_words(draft.results(), lexicon)
    review = [[w.word, w.score, w.level, w.day and str(w.day)] for w in waiting[:MOST_QUEUED]]
    return {"review": review, "waiting": len(waiting), "refused": refused}

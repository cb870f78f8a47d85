"""All that would reach players from the whole workspace, and the build and freeze that send it."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from levelgen.definitions.workspace import Workspace
from levelgen.editor import views
from levelgen.editor.session import Session
from levelgen.editor.views import Json
from levelgen.editor.words import WordState, change_in_words, word_state
from levelgen.export.guess_files import guess_files
from levelgen.export.level_file import level_name
from levelgen.export.pack_folder import PackFolder
from levelgen.guess.schedule import Schedule, plan_schedule
from levelgen.model.fault import Fault, FaultKind
from levelgen.model.lexicon import Lexicon
from levelgen.model.outcomes import BuildResult
from levelgen.project.draft import Draft
from levelgen.publish.gate import Refusal, stopping
from levelgen.support.errors import LevelgenError, counted
from levelgen.support.owned_folder import MANIFEST, read_manifest
from levelgen.support.package import edits_folder
from levelgen.support.text_files import file_hash
from levelgen.words.store.database import read_words
from levelgen.words.store.record import Record, replay
from levelgen.words.store.text import CREDIT
from levelgen.words.word_list import WordList

MOST_BOARDS_DRAWN = 60
MOST_WORDS_LISTED = 200
# What a designer can do about a fault of the gate, and the page's button for it, if it has one.
REMEDIES: dict[FaultKind, tuple[str, str | None]] = {
    "stale": ("Press Build.", None),
    "manifest": ("Press Build.", None),
    "short": ("Press Build.", None),
    "missing": ("Press Build.", None),
    "unreviewed": ("Approve or ban each of them.", "review"),
}


def changes(session: Session) -> Json:
    """The page's whole sheet. It takes seconds, so it is kept until a file changes."""
    stamp = "".join(map(session.stamp, session.pack_names()))
    if session.changes[0] != stamp:
        packs = _packs_in_use(session)
        codes = dict.fromkeys(pack["language"] for pack in packs if "language" in pack)
        sheet = {
            "packs": packs,
            "unbuilt": [session.title(n) for n in session.pack_names() if not _is_used(session, n)],
            "words": [_word_edits(session, code) for code in codes],
            "faults": _gate_faults(session) if packs else [],
        }
        session.changes = stamp, sheet
    return session.changes[1]


def build(session: Session, whole: bool) -> Json:
    """Builds every pack that is in use, as long as it is now, or else the `whole` of every pack."""
    before = {name: _built_hashes(session.workspace, name) for name in session.pack_names()}
    session.notes, session.changes = [], ("", {})
    repairs, count = [], 0
    for name, built in _builds(session, whole):
        count += 1
        repairs += [f"{session.title(name)}, {line}" for line in built.repairs]
        # Only now does the draft know which of the built levels are edits.
        with session.draft(name) as draft:
            session.built_at[name] = _last_written(draft)
            session.replanned.setdefault(name, set()).update(_planned_anew(draft, before[name]))
    return {"said": f"Built {counted(count, 'pack')}", "notes": [*repairs, *session.notes]}


def freeze(session: Session, packs: list[Any]) -> Json:
    """Freezes all of these packs or none. Steps on levels that it leaves alone can be undone."""
    names = [session.known(str(name)) for name in packs]
    if not names:
        raise LevelgenError("Choose a pack to freeze.")
    try:
        frozen = session.project.freeze_all(packs=names)
    except Refusal as refusal:
        reasons = [_fault_view(session, fault)["text"] for fault in refusal.faults]
        raise LevelgenError("\n".join(["Nothing was frozen.", *reasons])) from refusal
    notes = []
    for name, result in frozen.items():
        new = range(result.levels - result.new_levels + 1, result.levels + 1)
        session.history.forget(name, {*result.repaired_levels, *new})
        session.replanned.pop(name, None)
        days = f", and {counted(len(result.changed_days), 'daily word')} changed"
        notes.append(
            f"{session.title(name)} has {counted(result.levels, 'released level')}: {len(new):,} "
            f"new and {len(result.repaired_levels):,} changed{days if result.changed_days else ''}."
        )
    return {"said": f"Froze {counted(len(frozen), 'pack')}", "notes": notes}


def _is_used(session: Session, name: str) -> bool:
    workspace = session.workspace
    return bool(_built_hashes(workspace, name)) or workspace.released_file(name).exists()


def _built_hashes(workspace: Workspace, name: str) -> dict[str, str]:
    return dict((read_manifest(workspace.pack_folder(name)) or {}).get("files", {}))


def _builds(session: Session, whole: bool) -> Iterator[tuple[str, BuildResult]]:
    project = session.project
    if whole:
        yield from project.build_all()
        return
    waiting = [name for name in session.pack_names() if _is_used(session, name)]
    for code in [name for name in waiting if not session.workspace.is_named(name)]:
        with session.draft(code) as draft:
            count = len(draft.files)
        for name, built in project.build_all([code], levels=count or None):
            waiting = [other for other in waiting if other != name]
            yield name, built
    if waiting:
        yield from project.build_all(packs=waiting)


def _planned_anew(draft: Draft, before: dict[str, str]) -> Iterator[int]:
    """The levels that are neither released nor edited, and that an earlier build had otherwise."""
    for number in range(len(draft.inputs.released.levels) + 1, len(draft.files) + 1):
        old = before.get(level_name(number))
        is_other = old not in (None, file_hash(draft.files[number - 1].data))
        if is_other and number not in draft.edits.levels:
            yield number


def _packs_in_use(session: Session) -> list[Json]:
    """A pack that cannot be read says why, and does not hide the others."""
    packs = []
    for name in session.pack_names():
        if _is_used(session, name):
            try:
                with session.draft(name) as draft:
                    view = _pack_changes(draft, session.built_at.get(name, 0))
            except LevelgenError as error:
                view = {"error": str(error)}
            replanned = sorted(session.replanned.get(name, ()))
            packs.append(
                {"pack": name, "title": session.title(name), "replanned": replanned} | view
            )
    return packs


def _pack_changes(draft: Draft, built_at: int) -> Json:
    released, files = draft.inputs.released, draft.files
    old = dict(enumerate(released.levels, 1))
    changed = [n for n, file in old.items() if file.data != files[n - 1].data]
    changed += sorted(n for n in draft.edits.levels if len(old) < n <= len(files))
    schedule = _schedule(draft)
    days = schedule.days if schedule else {}
    return {
        "language": draft.inputs.language.code,
        "changed": changed,
        "boards": [
            {
                "level": n,
                "before": views.board_view(old[n].level) if n in old else None,
                "after": views.board_view(files[n - 1].level),
                "isEdited": n in draft.edits.levels,
            }
            for n in changed[:MOST_BOARDS_DRAWN]
        ],
        "outdated": views.outdated_levels(draft),
        "days": _changed_days(released.days, days),
        "newDays": len(days.keys() - released.days.keys()),
        "released": len(old),
        "levels": len(files),
        "lastLevel": draft.inputs.last_level,
        "isBuilt": _is_built(draft, schedule, built_at),
    }


def _schedule(draft: Draft) -> Schedule | None:
    inputs = draft.inputs
    if inputs.guess is None:
        return None
    alphabet, released = inputs.language.alphabet, inputs.released.days
    return plan_schedule(inputs.guess, alphabet, inputs.lexicon, released, inputs.seed)


def _changed_days(old: dict[date, str], new: dict[date, str]) -> list[list[str]]:
    return [[str(day), word, new[day]] for day, word in old.items() if new.get(day, word) != word]


def _last_written(draft: Draft) -> int:
    """The time of the latest change to the pack's definition or to its language's words."""
    words = edits_folder(draft.workspace.db) / draft.inputs.language.code
    paths = [draft.definition.path, *words.glob("[!.]*.tsv")]
    return max(path.stat().st_mtime_ns for path in paths)


def _is_built(draft: Draft, schedule: Schedule | None, built_at: int) -> bool:
    """Says whether the built pack has everything.

    A new meaning, score or tier shows in no file that the draft knows, so the times are compared
    too. `built_at` is for a build of this run that had nothing to write.
    """
    folder = draft.workspace.pack_folder(draft.name)
    if not (manifest := PackFolder(folder).manifest):
        return False
    if _last_written(draft) > max(built_at, (folder / MANIFEST).stat().st_mtime_ns):
        return False
    files = views.game_files(draft, draft.files)
    if schedule and manifest.get("seed") == draft.inputs.seed:
        files |= guess_files(schedule.answers, schedule.days)
    hashes = manifest.get("files", {})
    return all(hashes.get(name) == file_hash(data) for name, data in files.items())


def _word_edits(session: Session, code: str) -> Json:
    """What the team has done to a language's words since the last freeze of its main pack.

    No freeze records the words, so an edit counts as later if its file is newer.
    """
    workspace = session.workspace
    record, released = Record(workspace.db, code), workspace.released_file(code)
    frozen_at = released.stat().st_mtime_ns if released.exists() else 0
    earlier, later = [], []
    for file in record.changes():
        if (record.folder / file.name).stat().st_mtime_ns > frozen_at:
            later.append(file)
        else:
            earlier.append(file)
    edits = []
    if later:
        rows = (row for file in reversed(later) for row in file.rows if CREDIT not in row.values)
        words = list(dict.fromkeys(row.word for row in rows))
        before = _states(replay(record.base().words, earlier)[0], words)
        after = _states(read_words(workspace.db, code), words)
        edits = [[w, change_in_words(before[w], after[w])] for w in words if before[w] != after[w]]
    return {"title": session.title(code), "count": len(edits), "edits": edits[:MOST_WORDS_LISTED]}


def _states(word_list: WordList, words: list[str]) -> dict[str, WordState]:
    lexicon = Lexicon(word_list.entries.values())
    return {word: word_state(lexicon, word_list.meanings, word) for word in words}


def _gate_faults(session: Session) -> list[Json]:
    """The sheet itself shows what is not frozen, so the gate need not say it again."""
    try:
        faults = session.project.gate("site")
    except LevelgenError as error:
        return [{"text": str(error), "pack": None, "stopsFreeze": True, "button": None}]
    return [_fault_view(session, fault) for fault in faults if fault.kind != "unfrozen"]


def _fault_view(session: Session, fault: Fault) -> Json:
    """The gate names a folder and a command. A designer knows a pack's title and the buttons."""
    workspace = session.workspace
    folders = {workspace.pack_folder(name): name for name in session.pack_names()}
    pack = folders.get(fault.file) or folders.get(fault.file.parent)
    text, button = str(fault), None
    if pack and fault.kind in REMEDIES:
        advice, button = REMEDIES[fault.kind]
        text = f"{session.title(pack)} {fault.message} {advice}"
    elif pack and fault.kind == "no filter":
        text = f"{session.title(pack)} bans no word, so the game would accept any slur in its list."
        text += f" Ban some under Edit a word, or many with `{fault.remedy}`."
    elif fault.level and (pack := folders.get(fault.file.parent.parent)):
        text = f"{session.title(pack)}, level {fault.level}: {fault.message} Choose another level."
    stops_freeze = bool(stopping([fault], "freeze"))
    return {"text": text, "pack": pack, "stopsFreeze": stops_freeze, "button": button}

"""Takes over another generator's language folder: its levels, ids, spellings and filter."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from levelgen.definitions import Definition, load_definition
from levelgen.errors import LevelgenError, some_of
from levelgen.export.word_lists import WORDS_FILE
from levelgen.inputs import Inputs
from levelgen.level import Board, Level
from levelgen.pack.check import list_faults, numbering_faults, read_levels
from levelgen.pack.read import Pack, is_language_folder
from levelgen.plan.released import LevelFile, Released, read_released, write_released
from levelgen.progress import SILENT, Progress
from levelgen.release import releasing
from levelgen.words.database import MAX_ID
from levelgen.words.editor import Editor, editing
from levelgen.words.lexicon import BANNED, BONUS_ONLY, Entry, Lexicon
from levelgen.workspace import Workspace

_UNREADABLE = LevelFile(Level("", Board(0, 0, ())), b"", is_faulty=True)


@dataclass
class Adoption:
    """`disagreements` gives the levels of each board word that we would not use, by our reason."""

    levels: int
    faults: list[str]
    disagreements: dict[str, dict[str, list[int]]] = field(default_factory=dict)
    unscored: int = 0
    added: int = 0
    repairs: list[str] = field(default_factory=list)


def adopt(
    workspace: Workspace,
    folder: Path,
    language: str,
    *,
    repair: bool = False,
    add_words: bool = True,
    progress: Progress = SILENT,
) -> Adoption:
    """Adopting the same folder again changes nothing, unless to repair it."""
    definition = load_definition(workspace.definition_file(language))
    database, path = workspace.writable_db(), workspace.released_file(language)
    pack = _adoptable(folder, language)
    levels, faulty = read_levels(pack)
    if not repair and (unreadable := [faulty[n] for n in faulty if n not in levels]):
        advice = "Nothing was adopted. With --repair, these levels are made anew."
        raise LevelgenError("\n".join([*unreadable[:20], advice]))
    files = [
        LevelFile(levels[n], pack.level_data(n), n in faulty) if n in levels else _UNREADABLE
        for n in pack.numbers
    ]
    result = Adoption(len(files), [*faulty.values(), *list_faults(pack)])

    with releasing(workspace, language, progress):
        released = read_released(path)
        is_new = not released.levels
        if not is_new and not _is_adopted(files, released):
            raise LevelgenError(
                f"{path}: already holds released levels, whose ids players' saves depend on. "
                "Adopt in a new workspace, or delete that file if it was never shipped."
            )
        # The released file is written inside the transaction: if that fails, no id has changed.
        with editing(database, definition) as editor:
            if is_new:
                released = Released(files, pack.days)
                result.disagreements = _disagreements(levels, editor.lexicon, definition)
                _take_words(editor, pack, definition, result, add_words=add_words)
            if repair:
                inputs = Inputs(definition, editor.current(), released)
                result.repairs = _repair(inputs, editor, progress)
            write_released(path, released)
    return result


def _adoptable(folder: Path, language: str) -> Pack:
    folder = next(filter(is_language_folder, (folder, folder / "data" / language)), folder)
    if not is_language_folder(folder):
        raise LevelgenError(
            f"{folder}: is not a language's folder: it has no levels or {WORDS_FILE}."
        )
    pack = Pack(folder)
    if holes := list(numbering_faults(pack)):
        raise LevelgenError("\n".join(holes[:20]))
    clashes = [n for n, word in pack.listed if pack.spellings[n] != word or not 1 <= n <= MAX_ID]
    if clashes:
        raise LevelgenError(
            f"{folder / WORDS_FILE}: ids must be 1 to {MAX_ID} and have one word each, "
            f"unlike {some_of(clashes)}. Correct those first."
        )
    return pack


def _is_adopted(files: list[LevelFile], released: Released) -> bool:
    pairs = zip(files, released.levels, strict=False)
    return len(files) <= len(released.levels) and all(
        theirs.is_faulty or theirs.data == ours.data for theirs, ours in pairs
    )


def _disagreements(
    levels: dict[int, Level], ours: Lexicon, definition: Definition
) -> dict[str, dict[str, list[int]]]:
    found: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for number, level in levels.items():
        for word in level.board.words:
            if objection := ours.objection(definition.alphabet.capitals(word)):
                found[objection][word].append(number)
    return {reason: dict(sorted(words.items())) for reason, words in sorted(found.items())}


def _take_words(
    editor: Editor, pack: Pack, definition: Definition, result: Adoption, *, add_words: bool
) -> None:
    ours, alphabet = editor.lexicon, definition.alphabet
    entries = []
    for number, word in pack.spellings.items():
        known = ours.by_word.get(alphabet.capitals(word))
        result.unscored += known is None
        score = BANNED if word in pack.filtered else max(known.score if known else 0, BONUS_ONLY)
        entries.append(Entry(number, word, score, known.family if known else word, adopted=True))
    fresh = count(max(pack.spellings, default=0) + 1)
    listed = set(pack.spellings.values())
    entries += [
        Entry(next(fresh), word, BANNED, ours.family(alphabet.capitals(word)))
        for word in pack.filtered
        if word not in listed
    ]
    theirs = {alphabet.capitals(entry.word) for entry in entries}
    extra = [e for e in ours.entries if add_words and e.score >= 0 and e.word not in theirs]
    result.added = len(extra)
    editor.replace_all([*entries, *(entry._replace(id=next(fresh)) for entry in extra)])


def _repair(inputs: Inputs, editor: Editor, progress: Progress) -> list[str]:
    files, lexicon = inputs.released.levels, inputs.lexicon
    faulty = [number for number, file in enumerate(files, 1) if file.is_faulty]
    repairer = inputs.repairer(files, progress)
    repairs = []
    for number in faulty:
        repair = repairer.repair(number, also_filtered=True)
        files[number - 1] = LevelFile.of(repair.level, lexicon)
        repairs.append(f"level {number}: {repair.how}")
    # No board needs them now, so they can leave words.txt.
    if unlisted := [word for word in lexicon.filtered if lexicon.by_word[word].adopted]:
        for word in unlisted:
            editor.put(word, BANNED)
        repairs.append(f"{WORDS_FILE}: took out the filtered {some_of(unlisted)}")
    return repairs

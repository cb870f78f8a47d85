"""Takes over another generator's language folder: its levels, ids, spellings and filter."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from levelgen.definitions import Definition
from levelgen.export.level_file import level_file
from levelgen.export.pack_folder import PackFolder, is_pack_folder
from levelgen.export.word_files import WORDS_FILE
from levelgen.model.fault import Fault
from levelgen.model.language import Alphabet
from levelgen.model.level import Board, Level
from levelgen.model.lexicon import BANNED, BONUS_ONLY, Entry, Lexicon
from levelgen.model.released import LevelFile, Released
from levelgen.plan.inputs import Inputs
from levelgen.release.record import format_released, read_released
from levelgen.support.errors import LevelgenError, some_of
from levelgen.support.progress import Progress
from levelgen.words.editor import Editor, editing
from levelgen.words.store.ids import MAX_ID
from levelgen.words.store.text import ADOPTED, ADOPTED_ALONE

_UNREADABLE = LevelFile(Level("", Board(0, 0, ())), b"", is_faulty=True)


@dataclass
class Adoption:
    """`disagreements` gives the levels of each board word that we would not use, by our reason."""

    file: Path
    levels: int
    faults: list[Fault]
    disagreements: dict[str, dict[str, list[int]]] = field(default_factory=dict)
    unscored: int = 0
    added: int = 0
    repairs: list[str] = field(default_factory=list)


def adopt(
    definition: Definition,
    pack: PackFolder,
    levels: Mapping[int, Level],
    faults: Sequence[Fault],
    database: Path,
    record: Path,
    mark: tuple[Path, bytes],
    *,
    repair: bool,
    add_words: bool,
    progress: Progress,
) -> Adoption:
    """`levels` are the folder's readable levels, and `faults` all that a check found in it.

    `mark` is the frozen mark's file and its text, which are saved with all the rest.
    Adopting the same folder again changes nothing, unless to repair it.
    """
    language, faulty = definition.language, {fault.level for fault in faults}
    if not repair and (unreadable := [f for f in faults if f.level and f.level not in levels]):
        advice = "Nothing was adopted. With --repair, these levels are made anew."
        raise LevelgenError("\n".join([*map(str, unreadable[:20]), advice]))
    files = [
        LevelFile(levels[n], pack.level_data(n), n in faulty) if n in levels else _UNREADABLE
        for n in pack.numbers
    ]
    result = Adoption(record, len(files), list(faults))
    with editing(database, language, progress=progress) as editor:
        released = read_released(record)
        if released.levels and not _is_adopted(files, released):
            raise LevelgenError(
                f"{record}: already holds released levels, whose ids players' saves depend on. "
                "Adopt in a new workspace, or delete that file if it was never shipped."
            )
        # The released file can be ahead of the words, if someone committed only that.
        if not released.levels or any(editor.owner(n) != w for n, w in _board_ids(pack, levels)):
            released = released if released.levels else Released(files, pack.days)
            result.disagreements = _disagreements(levels, editor.lexicon, language.alphabet)
            _take_words(editor, pack, result, add_words=add_words)
        if repair:
            # No repair depends on the seed.
            inputs = Inputs(language, editor.current(), definition.pack, None, released, seed=0)
            result.repairs = _repair(inputs, editor, progress)
        data = format_released(record, released)
        if not record.exists() or record.read_bytes() != data:
            editor.other_files.update([(record, data), mark])
    return result


def _board_ids(pack: PackFolder, levels: Mapping[int, Level]) -> list[tuple[int, str]]:
    on_boards = {word for level in levels.values() for word in level.board.words}
    return [(number, word) for number, word in pack.spellings.items() if word in on_boards]


def adoptable(folder: Path, language: str) -> PackFolder:
    """The language's folder at or under `folder`, if its ids can be taken over."""
    folder = next(filter(is_pack_folder, (folder, folder / "data" / language)), folder)
    if not is_pack_folder(folder):
        raise LevelgenError(
            f"{folder}: is not a language's folder: it has no levels or {WORDS_FILE}."
        )
    pack = PackFolder(folder)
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
    levels: Mapping[int, Level], ours: Lexicon, alphabet: Alphabet
) -> dict[str, dict[str, list[int]]]:
    found: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for number, level in levels.items():
        for word in level.board.words:
            if objection := ours.objection(alphabet.capitals(word)):
                found[objection][word].append(number)
    return {reason: dict(sorted(words.items())) for reason, words in sorted(found.items())}


def _take_words(editor: Editor, pack: PackFolder, result: Adoption, *, add_words: bool) -> None:
    ours, alphabet = editor.lexicon, editor.language.alphabet
    entries = []
    for number, word in pack.spellings.items():
        known = ours.by_word.get(alphabet.capitals(word))
        result.unscored += known is None
        score = BANNED if word in pack.filtered else max(known.score if known else 0, BONUS_ONLY)
        like = known or Entry(number, word, score, word)
        entries.append(like._replace(id=number, word=word, score=score, adopted=True))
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
    entries += [entry._replace(id=next(fresh)) for entry in extra]
    editor.replace_all(entries, ADOPTED if add_words else ADOPTED_ALONE)


def _repair(inputs: Inputs, editor: Editor, progress: Progress) -> list[str]:
    from levelgen.release.repair import Repairer  # loads numba

    files, lexicon = inputs.released.levels, inputs.lexicon
    faulty = [number for number, file in enumerate(files, 1) if file.is_faulty]
    repairer = Repairer(inputs, files, progress)
    repairs = []
    for number in faulty:
        repair = repairer.repair(number, also_filtered=True)
        files[number - 1] = level_file(repair.level, lexicon)
        repairs.append(f"level {number}: {repair.how}")
    # No board needs them now, so they can leave words.txt.
    if unlisted := [word for word in lexicon.filtered if lexicon.by_word[word].adopted]:
        for word in unlisted:
            editor.put(word, BANNED)
        repairs.append(f"{WORDS_FILE}: took out the filtered {some_of(unlisted)}")
    return repairs

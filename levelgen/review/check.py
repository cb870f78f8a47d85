"""Finds every fault of a pack in one run."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from levelgen.export.guess_files import ANSWERS_FILE, DAILY_FILE
from levelgen.export.level_file import LEVELS_FOLDER, level_name
from levelgen.export.pack_folder import PackFolder, pack_folders
from levelgen.export.word_files import FILTER_FILE, MAX_LIST_BYTES, WORDS_FILE
from levelgen.model.fault import Fault, FaultKind
from levelgen.model.level import Level
from levelgen.model.lexicon import Lexicon
from levelgen.model.limits import GUESS_LENGTH
from levelgen.model.outcomes import Figures, Findings
from levelgen.model.released import LevelFile
from levelgen.model.target import Target
from levelgen.model.validity import board_faults, repeated_levels, word_faults
from levelgen.review.figures import coverage_figures, level_coverages, measure
from levelgen.review.menu_text import warnings_about
from levelgen.review.variant_check import variant_faults
from levelgen.support.errors import LevelgenError, some_of
from levelgen.support.owned_folder import MANIFEST, changed_files
from levelgen.support.text_files import read_bytes

BYTE_ORDER_MARK = b"\xef\xbb\xbf"


class PackCheck(NamedTuple):
    """`levels` are those that can be read, and `by_data` has them by their files' bytes.

    A pack whose lists cannot be read has no figures.
    """

    faults: list[Fault]
    figures: Figures
    levels: dict[int, Level]
    by_data: dict[bytes, Level]


def check_folder(
    folder: Path, target: Target | None = None, words_of: Callable[[str], Lexicon] | None = None
) -> Findings:
    """Checks an output folder with its atlases and fonts, or one pack's folder.

    `words_of` gives the words of a pack by its name, with the scores that coverage needs.
    """
    from levelgen.review.art_check import art_faults  # loads Pillow
    from levelgen.review.target_check import target_faults

    packs = pack_folders(folder)
    if not packs and not _has_art(folder):
        raise LevelgenError(
            f"{folder}: there is no pack here: no data/<lang>/levels, levels, textures or fonts."
        )
    faults, figures, levels = [], {}, {}
    for pack in packs:
        checked = check_pack_folder(PackFolder(pack))
        faults += checked.faults
        levels[pack] = checked.levels if target else {}
        if checked.figures:
            name = pack.resolve().name
            lexicon = words_of(name) if words_of else Lexicon([])
            coverages = level_coverages(checked.levels, lexicon)
            figures[name] = checked.figures | coverage_figures(coverages, lexicon)
    faults += variant_faults(pack for pack in packs if figures.get(pack.resolve().name))
    if target:
        faults += target_faults(folder, levels, target)
    return Findings(faults + art_faults(folder), figures, warnings_about(folder))


def _has_art(folder: Path) -> bool:
    patterns = ("*.atlas", "*.fnt", "textures/", "fonts/")
    return any(next(folder.glob(pattern), None) for pattern in patterns)


def check_pack_folder(pack: PackFolder) -> PackCheck:
    faults: list[Fault] = []
    for part in ("listed", "filtered", "numbers", "manifest"):
        try:
            getattr(pack, part)
        except LevelgenError as error:
            faults.append(Fault.of("unreadable", pack.folder, error))
    if faults:
        return PackCheck(faults, {}, {}, {})
    files, faults = read_levels(pack)
    levels = {number: file.level for number, file in files.items()}
    faulty_levels = len(faults)
    checks: dict[FaultKind, Callable[[PackFolder], Iterator[Fault]]] = {
        "word list": list_faults,
        "numbering": numbering_faults,
        "repeat": partial(_repeat_faults, levels=levels),
        "guess": _guess_faults,
        "manifest": partial(_manifest_faults, files=files),
    }
    for kind, check in checks.items():
        try:
            faults += check(pack)
        except LevelgenError as error:
            faults.append(Fault.of(kind, pack.folder, error))
    figures: Figures = {
        "faults": len(faults),
        "faulty_levels": faulty_levels,
        "listed_words": len(pack.listed),
        "filtered_words": len(pack.filtered),
        **measure(levels),
        **_guess_figures(pack),
    }
    return PackCheck(faults, figures, levels, {file.data: file.level for file in files.values()})


def read_levels(pack: PackFolder) -> tuple[dict[int, LevelFile], list[Fault]]:
    """Returns the readable levels, and a fault for each level that is invalid or unreadable."""
    from levelgen.review.board_table import BoardTable  # This loads numpy.

    files, faults = {}, {}
    for number in pack.numbers:
        try:
            files[number] = LevelFile(*pack.level_and_data(number))
        except LevelgenError as error:
            faults[number] = Fault.of("unreadable", pack.level_path(number), error, number)
    sound = BoardTable([file.level.board for file in files.values()]).plainly_sound(pack.limit)
    for (number, (level, data, _)), is_sound in zip(files.items(), sound.tolist(), strict=True):
        found = [] if is_sound else board_faults(level.board, pack.limit)
        found += word_faults(level, pack.filtered)
        if data.startswith(BYTE_ORDER_MARK):
            found.append("the file starts with a byte-order mark")
        if found:
            message, place = f"{'; '.join(found)}.", f"level {number}"
            faults[number] = Fault("level", pack.level_path(number), message, place, number)
    return files, [faults[number] for number in sorted(faults)]


def numbering_faults(pack: PackFolder) -> Iterator[Fault]:
    expected = 1
    for number in pack.numbers:
        if number != expected:
            message = (
                f"level {expected} is missing, and the next is level {number}. "
                "Files must be numbered 0, 1, 2, ... without holes."
            )
            yield Fault("numbering", pack.level_path(expected), message, level=expected)
        expected = number + 1
    if not pack.numbers:
        yield Fault("numbering", pack.folder / LEVELS_FOLDER, "has no level files.")


def _repeat_faults(pack: PackFolder, levels: dict[int, Level]) -> Iterator[Fault]:
    """A repeat that another generator made is no fault, even after an adoption."""
    if pack.manifest:
        theirs = pack.manifest.get("adopted_repeats")
        for number, first in repeated_levels(levels).items():
            if not (isinstance(theirs, list) and number in theirs):
                yield from repeat_faults(pack, number, first)


def repeat_faults(pack: PackFolder, number: int, first: int) -> Iterator[Fault]:
    """A variant can change only its own levels. A repeat among the others is its base's fault."""
    own = [number, first]
    match pack.manifest:
        case {"base": str(), "first": int(least), "last": int(most)}:
            own = [level for level in own if least <= level <= most]
    if own:
        message, remedy = f"repeats level {first}.", f"levelgen reroll {pack.option} {own[0]}"
        yield Fault("repeat", pack.level_path(number), message, f"level {number}", number, remedy)


def list_faults(pack: PackFolder) -> Iterator[Fault]:
    ids = Counter(number for number, _ in pack.listed)
    words = Counter(word for _, word in pack.listed)
    findings: list[tuple[str, str, list[object]]] = [
        (WORDS_FILE, "ids below 1", [number for number in ids if number < 1]),
        (WORDS_FILE, "ids used twice", [number for number, uses in ids.items() if uses > 1]),
        (WORDS_FILE, "words listed twice", [word for word, uses in words.items() if uses > 1]),
        (WORDS_FILE, "filtered words", [word for word in words if word in pack.filtered]),
        (
            WORDS_FILE,
            "entries that are not all capitals",
            [w for w in words if not _is_capitals(w)],
        ),
        (
            FILTER_FILE,
            "entries that are not all capitals",
            [w for w in pack.filtered if not _is_capitals(w)],
        ),
    ]
    for name, kind, found in findings:
        if found:
            yield Fault("word list", pack.folder / name, f"has {kind}: {some_of(found)}.")
    for name in (WORDS_FILE, FILTER_FILE):
        data = read_bytes(pack.folder / name, MAX_LIST_BYTES)
        if data.startswith((BYTE_ORDER_MARK, b"\xff\xfe", b"\xfe\xff")) or data != data.strip():
            yield Fault(
                "word list",
                pack.folder / name,
                "must be UTF-8 with no byte-order mark or final newline.",
            )


def _is_capitals(word: str) -> bool:
    # A caseless script has no capitals, so this asks only that no letter is small.
    return word.isalpha() and not any(map(str.islower, word)) and max(word) <= "\uffff"


def _guess_faults(pack: PackFolder) -> Iterator[Fault]:
    if bool(pack.answers) != bool(pack.days):
        yield Fault(
            "guess", pack.folder / (DAILY_FILE if pack.answers else ANSWERS_FILE), "is missing."
        )
    valid = {w for _, w in pack.listed if len(w) == GUESS_LENGTH and w not in pack.filtered}
    cause = f"filtered, or not words of {GUESS_LENGTH} letters in {WORDS_FILE}"
    if wrong := [word for word in pack.answers if word not in valid]:
        yield Fault(
            "guess", pack.folder / ANSWERS_FILE, f"has answers that are {cause}: {some_of(wrong)}."
        )
    if twice := [word for word, uses in Counter(pack.answers).items() if uses > 1]:
        yield Fault("guess", pack.folder / ANSWERS_FILE, f"has answers twice: {some_of(twice)}.")
    if wrong := [f"{word} on {day}" for day, word in pack.days.items() if word not in valid]:
        yield Fault(
            "guess",
            pack.folder / DAILY_FILE,
            f"has daily words that are {cause}: {some_of(wrong)}.",
        )


def _guess_figures(pack: PackFolder) -> Figures:
    try:
        answers, words = pack.answers, list(pack.days.values())
    except LevelgenError:
        return {}  # already among the faults
    last: dict[str, int] = {}
    gaps = []
    for day, word in enumerate(words):
        gaps += [day - last[word]] if word in last else []
        last[word] = day
    figures = {
        "answers": len(answers),
        "days": len(words),
        "min_daily_gap": min(gaps, default=None),
    }
    return {f"guess_{name}": value for name, value in figures.items()} if answers else {}


def _manifest_faults(pack: PackFolder, files: dict[int, LevelFile]) -> Iterator[Fault]:
    manifest = pack.manifest
    if not manifest:
        return
    if manifest.get("levels") != len(pack.numbers):
        yield Fault(
            "manifest",
            pack.folder / MANIFEST,
            f"says {manifest.get('levels')} levels, and there are {len(pack.numbers)}.",
        )
    read = {level_name(number): file.data for number, file in files.items()}
    if changed := list(changed_files(pack.folder, manifest, MAX_LIST_BYTES, read)):
        yield Fault(
            "manifest",
            pack.folder / MANIFEST,
            f"missing or changed since the build: {some_of(changed)}.",
        )

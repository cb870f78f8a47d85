"""Finds every fault of a pack in one run."""

from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from levelgen.definitions.model import GUESS_LENGTH
from levelgen.errors import LevelgenError, some_of
from levelgen.export.guess_files import ANSWERS_FILE, DAILY_FILE
from levelgen.export.owned_folder import MANIFEST, changed_files, read_manifest
from levelgen.export.word_lists import FILTER_FILE, WORDS_FILE
from levelgen.level import Level, level_faults
from levelgen.pack.figures import measure
from levelgen.pack.read import MAX_LIST_BYTES, Pack, language_folders
from levelgen.results import CheckResult, Figures
from levelgen.text_files import read_bytes

BYTE_ORDER_MARK = b"\xef\xbb\xbf"


class LanguageCheck(NamedTuple):
    """`levels` and `faulty` are as `read_levels` gives them. Unreadable lists leave no figures."""

    faults: list[str]
    figures: Figures
    levels: dict[int, Level]
    faulty: dict[int, str]


def check_folder(folder: Path) -> CheckResult:
    """Checks a pack's root with its atlases and fonts, or one language's folder."""
    from levelgen.pack.art_check import art_faults  # loads Pillow

    languages = language_folders(folder)
    if not languages and not _has_art(folder):
        raise LevelgenError(
            f"{folder}: there is no pack here: no data/<lang>/levels, levels, textures or fonts."
        )
    faults, figures = [], {}
    for language in languages:
        checked = check_language(Pack(language))
        faults += checked.faults
        if checked.figures:
            figures[language.resolve().name] = checked.figures
    return CheckResult(faults + art_faults(folder), figures)


def _has_art(folder: Path) -> bool:
    patterns = ("*.atlas", "*.fnt", "textures/", "fonts/")
    return any(next(folder.glob(pattern), None) for pattern in patterns)


def check_language(pack: Pack) -> LanguageCheck:
    faults: list[str] = []
    for part in ("listed", "filtered", "numbers"):
        try:
            getattr(pack, part)
        except LevelgenError as error:
            faults.append(str(error))
    if faults:
        return LanguageCheck(faults, {}, {}, {})
    levels, faulty = read_levels(pack)
    faults += faulty.values()
    checks: list[Callable[[Pack], Iterator[str]]] = [
        list_faults, numbering_faults, _guess_faults, _manifest_faults
    ]  # fmt: skip
    for check in checks:
        try:
            faults += check(pack)
        except LevelgenError as error:
            faults.append(str(error))
    counts = {"listed_words": len(pack.listed), "filtered_words": len(pack.filtered)}
    guess = _guess_figures(pack)
    figures: Figures = {
        "faults": len(faults),
        "faulty_levels": len(faulty),
        **counts,
        **measure(levels),
        **guess,
    }
    return LanguageCheck(faults, figures, levels, faulty)


def read_levels(pack: Pack) -> tuple[dict[int, Level], dict[int, str]]:
    """The levels that can be read, and a sentence for each level that is faulty or cannot."""
    levels, faulty = {}, {}
    for number in pack.numbers:
        try:
            levels[number], data = pack.level_and_data(number)
        except LevelgenError as error:
            faulty[number] = str(error)
            continue
        faults = level_faults(levels[number], pack.filtered)
        if data.startswith(BYTE_ORDER_MARK):
            faults.append("the file starts with a byte-order mark")
        if faults:
            faulty[number] = f"{pack.level_path(number)}: level {number}: {'; '.join(faults)}."
    return levels, faulty


def numbering_faults(pack: Pack) -> Iterator[str]:
    expected = 1
    for number in pack.numbers:
        if number != expected:
            yield (
                f"{pack.level_path(expected)}: level {expected} is missing, and the next is level "
                f"{number}. Files must be numbered 0, 1, 2, ... without holes."
            )
        expected = number + 1
    if not pack.numbers:
        yield f"{pack.folder / 'levels'}: has no level files."


def list_faults(pack: Pack) -> Iterator[str]:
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
            yield f"{pack.folder / name}: has {kind}: {some_of(found)}."
    for name in (WORDS_FILE, FILTER_FILE):
        data = read_bytes(pack.folder / name, MAX_LIST_BYTES)
        if data.startswith((BYTE_ORDER_MARK, b"\xff\xfe", b"\xfe\xff")) or data != data.strip():
            yield f"{pack.folder / name}: must be UTF-8 with no byte-order mark or final newline."


def _is_capitals(word: str) -> bool:
    # A caseless script has no capitals, so this asks only that no letter is small.
    return word.isalpha() and not any(map(str.islower, word)) and max(word) <= "\uffff"


def _guess_faults(pack: Pack) -> Iterator[str]:
    if bool(pack.answers) != bool(pack.days):
        yield f"{pack.folder / (DAILY_FILE if pack.answers else ANSWERS_FILE)}: is missing."
    valid = {w for _, w in pack.listed if len(w) == GUESS_LENGTH and w not in pack.filtered}
    cause = f"filtered, or not words of {GUESS_LENGTH} letters in {WORDS_FILE}"
    if wrong := [word for word in pack.answers if word not in valid]:
        yield f"{pack.folder / ANSWERS_FILE}: has answers that are {cause}: {some_of(wrong)}."
    if twice := [word for word, uses in Counter(pack.answers).items() if uses > 1]:
        yield f"{pack.folder / ANSWERS_FILE}: has answers twice: {some_of(twice)}."
    if wrong := [f"{word} on {day}" for day, word in pack.days.items() if word not in valid]:
        yield f"{pack.folder / DAILY_FILE}: has daily words that are {cause}: {some_of(wrong)}."


def _guess_figures(pack: Pack) -> Figures:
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


def _manifest_faults(pack: Pack) -> Iterator[str]:
    manifest = read_manifest(pack.folder)
    if manifest is None:
        return
    if manifest.get("levels") != len(pack.numbers):
        yield (
            f"{pack.folder / MANIFEST}: says {manifest.get('levels')} levels, "
            f"and there are {len(pack.numbers)}."
        )
    if changed := list(changed_files(pack.folder, manifest, MAX_LIST_BYTES)):
        yield f"{pack.folder / MANIFEST}: missing or changed since the build: {some_of(changed)}."

"""Where words are in use: in a built pack, in what is released, and in pins."""

from collections.abc import Callable, Mapping
from datetime import date
from pathlib import Path
from typing import NamedTuple

from levelgen.definitions import Definition
from levelgen.errors import LevelgenError
from levelgen.level import Level
from levelgen.pack.read import Pack, is_language_folder
from levelgen.plan.released import read_released
from levelgen.words.editor import Editor
from levelgen.workspace import Workspace


class Uses(NamedTuple):
    source: Path
    searched: int
    levels: dict[int, Level]
    days: list[date]


class Consequences(NamedTuple):
    """The released levels and days that the next build will repair, and the pins it may refuse."""

    levels: list[int]
    days: list[date]
    pins: list[str]


def uses_of(workspace: Workspace, definition: Definition, text: str) -> Uses:
    """In the built pack, or else in the released file."""
    language, capitals = definition.language, definition.alphabet.capitals
    source = workspace.pack_folder(language)
    if is_language_folder(source):
        pack = Pack(source)
        levels, days = pack.levels, pack.days
    elif (source := workspace.released_file(language)).exists():
        levels, days = _released(source)
    else:
        raise LevelgenError(
            f"{workspace.pack_folder(language)}: there is no pack here, and no level is "
            f"released. Run `levelgen build --lang {language}`."
        )
    word = capitals(text)
    return Uses(source, len(levels), *_holding(levels, days, lambda w: capitals(w) == word))


def consequences(workspace: Workspace, editor: Editor) -> Consequences:
    """Of the editor's changes so far."""
    changed = {change.before.word for change in editor.changes if change.before}
    leaving = set(filter(editor.current().must_leave, changed)) if changed else set()
    if not leaving:
        return Consequences([], [], [])
    definition = editor.definition
    released = _released(workspace.released_file(definition.language))
    levels, days = _holding(*released, leaving.__contains__)
    pinned = [(f"level {n}", word) for n, pin in definition.pins.items() for word in pin.words]
    pinned += [(str(d), w) for d, w in definition.guess.pins.items()] if definition.guess else []
    pins = [f"{word} for {place}" for place, word in pinned if word in leaving]
    return Consequences(list(levels), days, pins)


def _released(path: Path) -> tuple[dict[int, Level], dict[date, str]]:
    released = read_released(path)
    return {number: file.level for number, file in enumerate(released.levels, 1)}, released.days


def _holding(
    levels: Mapping[int, Level], days: Mapping[date, str], is_wanted: Callable[[str], bool]
) -> tuple[dict[int, Level], list[date]]:
    return (
        {n: level for n, level in levels.items() if any(map(is_wanted, level.board.words))},
        sorted(day for day, word in days.items() if is_wanted(word)),
    )

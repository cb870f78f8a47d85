"""Where words are in use: in a built pack, in what is released, and in pins."""

from collections.abc import Callable, Mapping
from datetime import date

from levelgen.definitions import Definition
from levelgen.definitions.workspace import Workspace
from levelgen.export.pack_folder import PackFolder, is_pack_folder
from levelgen.export.released_file import read_released, read_released_with
from levelgen.model.level import Level
from levelgen.model.lexicon import Lexicon
from levelgen.project.word_results import Uses, WordEdit
from levelgen.support.errors import LevelgenError
from levelgen.words.editor import Editor


def uses_of(workspace: Workspace, definition: Definition, text: str) -> Uses:
    """In the built pack, or else in the released file."""
    language, capitals = definition.language.code, definition.language.alphabet.capitals
    source = workspace.pack_folder(language)
    if is_pack_folder(source):
        pack = PackFolder(source)
        levels, days = pack.levels, pack.days
    elif (source := workspace.released_file(language)).exists():
        released = read_released(source)
        levels, days = {n: file.level for n, file in enumerate(released.levels, 1)}, released.days
    else:
        raise LevelgenError(
            f"{workspace.pack_folder(language)}: there is no pack here, and no level is "
            f"released. Run `levelgen build --lang {language}`."
        )
    word = capitals(text)
    return Uses(word, source, len(levels), *_holding(levels, days, lambda w: capitals(w) == word))


def outcome_of(editor: Editor, workspace: Workspace, definition: Definition) -> WordEdit:
    """The editor's changes, with the released levels and days and the pins that they affect."""
    changed = {change.before.word for change in editor.changes if change.before}
    after = Lexicon(filter(None, map(editor.current().by_word.get, changed)))
    leaving = set(filter(after.without_tags(definition.pack.tags_off_list).must_leave, changed))
    if not leaving:
        return WordEdit(editor.changes, [], [], [])
    released = read_released_with(workspace.released_file(definition.pack.name), leaving)
    levels, days = _holding(*released, leaving.__contains__)
    pinned = [(f"level {n}", word) for n, pin in definition.pack.pins.items() for word in pin.words]
    pinned += [(str(d), w) for d, w in definition.guess.pins.items()] if definition.guess else []
    pins = [f"{word} for {place}" for place, word in pinned if word in leaving]
    return WordEdit(editor.changes, list(levels), days, pins)


def _holding(
    levels: Mapping[int, Level], days: Mapping[date, str], is_wanted: Callable[[str], bool]
) -> tuple[dict[int, Level], list[date]]:
    return (
        {n: level for n, level in levels.items() if any(map(is_wanted, level.board.words))},
        sorted(day for day, word in days.items() if is_wanted(word)),
    )

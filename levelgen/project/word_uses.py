"""Where words are in use: in a built pack, in what is released, and in pins."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from datetime import date

from levelgen.definitions import Definition
from levelgen.definitions.named_pack import read_pack_file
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
    name, capitals = definition.pack.name, definition.language.alphabet.capitals
    source = workspace.pack_folder(name)
    if is_pack_folder(source):
        pack = PackFolder(source)
        levels, days = pack.levels, pack.days
    elif (source := workspace.released_file(name)).exists():
        released = read_released(source)
        levels, days = {n: file.level for n, file in enumerate(released.levels, 1)}, released.days
    else:
        raise LevelgenError(
            f"{workspace.pack_folder(name)}: there is no pack here, and no level is "
            f"released. Run `levelgen build {definition.pack.option}`."
        )
    word = capitals(text)
    return Uses(word, source, len(levels), *_holding(levels, days, lambda w: capitals(w) == word))


def outcome_of(editor: Editor, workspace: Workspace, definition: Definition) -> WordEdit:
    """The editor's changes, with the released levels and days and the pins that they affect."""
    changed = {change.before.word for change in editor.changes if change.before}
    after = Lexicon(filter(None, map(editor.current().by_word.get, changed)))
    if not changed:
        return WordEdit(editor.changes, [], [], [])
    found, pins = {}, []
    for each in _packs_of(workspace, definition):
        rules = each.pack
        leaving = set(filter(after.without_tags(rules.tags_off_list).must_leave, changed))
        record = workspace.released_file(rules.name)
        released = read_released_with(record, leaving) if leaving else ({}, {})
        found[rules.name] = _holding(*released, leaving.__contains__)
        pins += [f"{word} for {place}" for place, word in _pinned(each) if word in leaving]
    levels, days = found.pop(definition.language.code)
    packs = {name: list(holding) for name, (holding, _) in found.items() if holding}
    return WordEdit(editor.changes, list(levels), days, pins, packs=packs)


def _packs_of(workspace: Workspace, definition: Definition) -> list[Definition]:
    """All the language's packs. A faulty file must not hold up a ban: the build will name it."""
    code, names = definition.language.code, []
    packs = [workspace.definition(code) if definition.pack.listing else definition]
    with suppress(LevelgenError):
        names = workspace.named_packs()
    for name in names:
        with suppress(LevelgenError):
            if read_pack_file(workspace.pack_file(name))["language"] == code:
                packs.append(workspace.definition(name))
    return packs


def _pinned(definition: Definition) -> Iterator[tuple[str, str]]:
    rules = definition.pack
    of_pack = f" of {rules.name}" if rules.listing else ""
    yield from ((f"level {n}{of_pack}", w) for n, pin in rules.pins.items() for w in pin.words)
    if definition.guess:
        yield from ((str(day), word) for day, word in definition.guess.pins.items())


def _holding(
    levels: Mapping[int, Level], days: Mapping[date, str], is_wanted: Callable[[str], bool]
) -> tuple[dict[int, Level], list[date]]:
    return (
        {n: level for n, level in levels.items() if any(map(is_wanted, level.board.words))},
        sorted(day for day, word in days.items() if is_wanted(word)),
    )

"""All that the page may ask for, by name. Each action takes the session, then the page's values."""

from collections.abc import Callable

from levelgen.editor import changes, levels, packs, words
from levelgen.editor.views import Json

_ALL: list[Callable[..., Json]] = [
    packs.packs,
    packs.content,
    packs.undo,
    packs.redo,
    packs.play,
    changes.changes,
    changes.build,
    changes.freeze,
    levels.level,
    levels.candidates,
    levels.faults,
    levels.place,
    levels.lay_out,
    levels.revert,
    levels.lock,
    levels.see,
    levels.move,
    words.word,
    words.edit_word,
    words.dismiss,
    words.queues,
]
ACTIONS = {action.__name__: action for action in _ALL}

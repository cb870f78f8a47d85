"""All that the page may ask for, by name. Each action takes the session, then the page's values."""

from collections.abc import Callable

from levelgen.project.editing import level_actions, pack_actions, word_actions
from levelgen.project.editing.views import Json

_ALL: list[Callable[..., Json]] = [
    pack_actions.packs,
    pack_actions.content,
    pack_actions.undo,
    pack_actions.redo,
    pack_actions.changes,
    pack_actions.build,
    pack_actions.freeze,
    pack_actions.play,
    level_actions.level,
    level_actions.candidates,
    level_actions.faults,
    level_actions.place,
    level_actions.lay_out,
    level_actions.revert,
    level_actions.lock,
    level_actions.see,
    level_actions.move,
    word_actions.word,
    word_actions.edit_word,
    word_actions.dismiss,
    word_actions.queues,
]
ACTIONS = {action.__name__: action for action in _ALL}

"""One run of the editor: its drafts, its history, and how a change is made and told."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from levelgen.definitions.workspace import Workspace
from levelgen.editor.history import History, Step
from levelgen.editor.views import Json, patch_view
from levelgen.project.draft import Draft, stamps_of
from levelgen.publish.site import Site
from levelgen.support.errors import LevelgenError
from levelgen.support.progress import CallbackProgress

MOST_PATCHED = 12  # levels; after a larger change the page reads the whole pack again
MOST_NOTES = 50


class Session:
    """Whoever calls an action holds `turn`. `state` needs none, so it answers during a build."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.history, self.turn = workspace, History(), threading.Lock()
        self.notes: list[str] = []
        self.site: Site | None = None
        self.progress = CallbackProgress(self._on_progress, self._on_note)
        self._stage: tuple[str, int, int] | None = None
        self._drafts: dict[str, Draft] = {}

    def pack_names(self) -> list[str]:
        return [*self.workspace.languages_in_use(), *self.workspace.named_packs()]

    def state(self, pack: str) -> Json:
        """`stamp` changes whenever a file behind the pack does."""
        done, undone = self.history.done[-1:], self.history.undone[-1:]
        return {
            "stamp": self.stamp(pack) if pack else "",
            "undo": done[0].label if done else None,
            "redo": undone[0].label if undone else None,
            "stage": self._stage,
        }

    def stamp(self, pack: str) -> str:
        return "".join(stamps_of(self.workspace, self._known(pack)))

    @contextmanager
    def draft(self, pack: str) -> Iterator[Draft]:
        if self._known(pack) not in self._drafts:
            self._drafts[pack] = Draft(self.workspace, pack, self.progress)
        with self._drafts[pack].current() as draft:
            yield draft

    def change(self, pack: str, make: Callable[[], Step], verb: str = "") -> Json:
        """Takes a step, and tells a page that shows `pack` how to follow.

        If `before` is not the stamp that the page knows, it has missed something.
        """
        before, step = self.stamp(pack), make()
        reply = {"said": f"{verb}{step.label}", "before": before, **self.state(pack), "patch": None}
        if step.pack == pack and step.numbers and len(step.numbers) <= MOST_PATCHED:
            with self.draft(pack) as draft:
                if step.numbers[-1] <= len(draft.files):
                    reply["patch"] = patch_view(draft, step.numbers)
        return reply

    def do(self, step: Step) -> Json:
        return self.change(step.pack, lambda: self.history.do(step))

    def _known(self, pack: str) -> str:
        if pack not in self.pack_names():
            raise LevelgenError(f"There is no pack '{pack[:40]}' in this workspace.")
        return pack

    def _on_progress(self, label: str, done: int, total: int) -> None:
        self._stage = (label, done, total) if done < total else None

    def _on_note(self, message: str) -> None:
        self.notes = [*self.notes[-MOST_NOTES:], message]

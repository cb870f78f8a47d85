"""One run of the editor: its drafts, its history, and how a change is made and told."""

import copy
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from levelgen.editor.history import History, Step
from levelgen.editor.views import Json, patch_view, word_patch_view
from levelgen.project import Project
from levelgen.project.draft import Draft, stamps_of
from levelgen.publish.site import Site
from levelgen.review.report.subject import pack_title
from levelgen.support.errors import LevelgenError
from levelgen.support.progress import CallbackProgress

MOST_PATCHED = 12  # levels; after a larger change the page reads the whole pack again
MOST_NOTES = 50


class Session:
    """An action runs under the lock `turn`. `state` needs no lock, so it answers during a build.

    For each pack that this run has built, `built_at` has the time of the inputs that it was built
    from, and `replanned` the levels that were planned anew. `layouts` has the fingerprints of the
    layouts that each level has had in this run, oldest first.
    """

    def __init__(self, project: Project) -> None:
        self.project, self.workspace = copy.copy(project), project.workspace
        self.progress = self.project.progress = CallbackProgress(self._on_progress, self._on_note)
        self.history, self.turn = History(), threading.Lock()
        self.notes: list[str] = []
        self.site: Site | None = None
        self.changes: tuple[str, Json] = "", {}
        self.built_at: dict[str, int] = {}
        self.replanned: dict[str, set[int]] = {}
        self.layouts: dict[tuple[str, int], list[str]] = {}
        self._stage: tuple[str, int, int] | None = None
        self._drafts: dict[str, Draft] = {}

    def pack_names(self) -> list[str]:
        return [*self.workspace.languages_in_use(), *self.workspace.named_packs()]

    def title(self, pack: str) -> str:
        try:
            return pack_title(self.workspace.definition(pack))
        except LevelgenError:
            return pack  # Opening the pack shows the error.

    def state(self, pack: str) -> Json:
        """`stamp` changes whenever a file behind the pack does."""
        done, undone = self.history.done, self.history.undone
        return {
            "stamp": self.stamp(pack) if pack else "",
            "undo": self._label(done[-1], pack) if done else None,
            "redo": self._label(undone[-1], pack) if undone else None,
            "stage": self._stage,
        }

    def stamp(self, pack: str) -> str:
        return "".join(stamps_of(self.workspace, self.known(pack)))

    @contextmanager
    def draft(self, pack: str) -> Iterator[Draft]:
        if self.known(pack) not in self._drafts:
            self._drafts[pack] = Draft(self.workspace, pack, self.progress)
        with self._drafts[pack].current() as draft:
            yield draft

    def change(self, pack: str, make: Callable[[], Step], verb: str = "") -> Json:
        """Takes a step, and tells a page that shows `pack` how to follow.

        The reply's `before` is the pack's stamp before the step. If the page knows another, it has
        missed a change and must read the whole pack. `place` is where the step can be seen.
        """
        shown = self._drafts.get(pack)
        old = (shown.files, shown.inputs.lexicon) if shown and shown.stamps else None
        before, step = self.stamp(pack), make()
        reply = {"said": verb + self._label(step, pack), "before": before, **self.state(pack)}
        reply["place"] = {"pack": step.pack, "levels": step.numbers} if step.numbers else None
        if step.pack == pack and 0 < len(step.numbers) <= MOST_PATCHED:
            with self.draft(pack) as draft:
                if max(step.numbers) <= len(draft.files):
                    reply["patch"] = patch_view(draft, sorted(step.numbers))
        elif step.pack == pack and step.word and old:
            with self.draft(pack) as draft:
                if patch := word_patch_view(draft, step.word, *old):
                    reply["patch"] = patch
        return reply

    def do(self, step: Step) -> Json:
        return self.change(step.pack, lambda: self.history.do(step))

    def known(self, pack: str) -> str:
        if pack not in self.pack_names():
            raise LevelgenError(f"There is no pack '{pack[:40]}' in this workspace.")
        return pack

    def _label(self, step: Step, shown: str) -> str:
        return step.label if step.pack == shown else f"{self.title(step.pack)}, {step.label}"

    def _on_progress(self, label: str, done: int, total: int) -> None:
        name, _, rest = label.partition(" ")
        if rest == "levels":
            # Reading a title at each of ten thousand steps would slow the build.
            label = self._stage[0] if done and self._stage else self.title(name)
        self._stage = (label, done, total) if done < total else None

    def _on_note(self, message: str) -> None:
        name, colon, rest = message.partition(": ")
        if name in self.pack_names():
            message = self.title(name) + colon + rest
        self.notes = [*self.notes[-MOST_NOTES:], message]

/** The editor: the report's viewer, with tools. */

import { button, el, fill, part } from "../../review/report/page/dom.js";
import { call, Refusal } from "./api.js";
import { showChanges } from "./changes.js";
import { isSheetOpen } from "./messages.js";
import { showQueue } from "./queue.js";
import { showImport } from "./results.js";
import { showWord } from "./word.js";
import { Workbench } from "./workbench.js";

/** @param {Workbench} bench */
function addTools(bench) {
  const word = el("input", {
    type: "search",
    placeholder: "Edit a word",
    ariaLabel: "Edit a word",
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (word.value.trim()) showWord(bench, word.value);
  };
  fill(part("#tools"), [
    el("form", { onsubmit }, word),
    button("Review words", () => showQueue(bench, "review")),
    button("Refused words", () => showQueue(bench, "refused")),
    button("Import results", () => showImport(bench)),
    ...bench.historyButtons(),
    button("Changes", () => showChanges(bench), "primary"),
  ]);
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const isTyping = event.target instanceof Element && event.target.matches("input, textarea");
    if (!(event.ctrlKey || event.metaKey) || isTyping || isSheetOpen()) return;
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    bench.travel(key === "y" || event.shiftKey ? "redo" : "undo");
  });
}

/**
 * The second click of a double click would repeat an action, or press whatever the first one has
 * put under the pointer. So would Enter while it is held down.
 */
function ignoreRepeats() {
  const ignore = (/** @type {Event} */ event) => {
    if (!(event.target instanceof Element && event.target.closest("button, a"))) return;
    event.preventDefault();
    event.stopPropagation();
  };
  for (const type of /** @type {const} */ (["mousedown", "click"])) {
    addEventListener(type, (event) => event.detail > 1 && ignore(event), true);
  }
  addEventListener("keydown", (e) => e.repeat && e.key === "Enter" && ignore(e), true);
}

ignoreRepeats();
try {
  addTools(new Workbench((await call("packs")).packs));
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  part("#notice").textContent = error.message;
}

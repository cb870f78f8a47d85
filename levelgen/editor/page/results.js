/** Imports a file of players' results. */

import { button, el, fill } from "../../review/report/page/dom.js";
import { Refusal, upload } from "./api.js";
import { sentenceList, showSheet } from "./messages.js";

/** @param {import("./workbench.js").Workbench} bench */
export function showImport(bench) {
  const file = el("input", { type: "file", onchange: () => (start.disabled = !file.value) });
  const add = el("input", { type: "checkbox" });
  const outcome = el("div", { role: "status" });
  const start = Object.assign(button("Import", send, "primary"), { disabled: true });

  async function send() {
    const chosen = file.files?.[0];
    if (!chosen) return;
    start.disabled = true;
    const values = { pack: bench.name, name: chosen.name, add: `${add.checked}` };
    await bench.task(async () => {
      try {
        const { said, notes } = await upload("import_results", values, chosen);
        fill(outcome, [sentenceList([`${said}.`, ...notes], "notice")]);
        file.value = "";
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        fill(outcome, [el("p", "notice grave", error.message)]);
      }
    });
    start.disabled = !file.value;
    file.focus();
    await bench.catchUp();
  }

  showSheet(
    "Import players' results",
    "narrow",
    el(
      "p",
      "",
      "Choose a CSV or Excel table with the columns level, starts and finishes, a table of " +
        "refused words with the columns word and attempts, or a file of the game's events.",
    ),
    el("label", "field", "File", file),
    el("label", "", add, " It has only new results, so add them to the earlier ones"),
    outcome,
    el("div", "toolbar", start),
  );
  file.focus();
}

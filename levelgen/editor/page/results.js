/** Imports a file of players' results. */

import { button, el, fill } from "../../review/report/page/dom.js";
import { upload } from "./api.js";
import { sentenceList, showSheet } from "./messages.js";

const WAYS = {
  replace: "Replace: the file has all the results so far",
  add: "Add: the file has only new results",
  force: "Replace anyway, even if the file has far fewer",
};

/** @param {import("./workbench.js").Workbench} bench */
export function showImport(bench) {
  const file = el("input", { type: "file", onchange: () => (start.disabled = !file.value) });
  const packs = bench.packs.map(({ language, name }) => new Option(name, language));
  const pack = el("select", "", new Option("Every pack that the file names", ""), ...packs);
  pack.value = bench.name;
  const how = el("select", "", ...Object.entries(WAYS).map(([way, text]) => new Option(text, way)));
  const outcome = el("div", { role: "status" });
  const start = Object.assign(button("Import", send, "primary"), { disabled: true });

  async function send() {
    const chosen = file.files?.[0];
    if (!chosen) return;
    start.disabled = true;
    const values = { name: chosen.name, pack: pack.value, how: how.value };
    const reply = await bench.task(() => upload("import_results", values, chosen));
    if (reply) {
      fill(outcome, [
        reply.notes.length > 0 && sentenceList(reply.notes, "notice"),
        reply.refusals.length > 0 && sentenceList(reply.refusals, "notice grave"),
      ]);
      if (!reply.refusals.length) file.value = "";
    }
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
    el("label", "field", "Pack", pack),
    el("label", "field", "Earlier results", how),
    outcome,
    el("div", "toolbar", start),
  );
  file.focus();
}

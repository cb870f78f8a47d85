/** Puts a level at another number, after saying what that does. */

import { button, el, fill } from "../../review/report/page/dom.js";
import { call } from "./api.js";
import { closeSheet, sentenceList, showSheet } from "./messages.js";

/**
 * @param {import("./level_editor.js").LevelEditor} editor
 * @param {string} shown The level's fingerprint.
 * @param {number} last
 */
export function showMove(editor, shown, last) {
  const { bench, number } = editor;
  const target = el("input", { type: "number", min: "1", max: `${last}`, oninput: preview });
  const swap = el("input", { type: "checkbox", checked: true, onchange: preview });
  const effects = el("div", { role: "status" });
  const values = () => ({ target: target.valueAsNumber, swap: swap.checked });
  const confirm = button(
    "Move",
    async () => {
      const chosen = values();
      confirm.disabled = true;
      if (!(await editor.change("move", { ...chosen, shown, dry_run: false }))) return preview();
      await closeSheet();
      bench.viewer.go({ level: `${chosen.target}`, from: "" });
    },
    "primary",
  );
  let asked = 0;

  async function preview() {
    const turn = ++asked;
    confirm.disabled = true;
    if (!target.value || !target.validity.valid) {
      return fill(effects, [el("p", "quiet", `Give a number from 1 to ${last}.`)]);
    }
    const question = { pack: bench.name, number, shown, ...values(), dry_run: true };
    const reply = await call("move", question).catch((error) => ({ refusal: error.message }));
    if (turn !== asked) return;
    confirm.disabled = Boolean(reply.refusal);
    fill(effects, [sentenceList(reply.effects ?? [reply.refusal])]);
  }

  preview();
  showSheet(
    `Move level ${number}`,
    "narrow",
    el("label", "", "To number ", target),
    el("label", "", swap, " Swap the two, so that the levels between stay where they are"),
    effects,
    el("div", "toolbar", confirm),
  );
  target.focus();
}

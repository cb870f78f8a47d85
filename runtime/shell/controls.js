import { el } from "./dom.js";
import { sprite } from "./sprites.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {"primary" | "secondary" | "gold" | "plain"} ButtonKind */

/**
 * @param {Child | Child[]} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {ButtonKind} [kind]
 */
export function button(label, onclick, kind = "primary") {
  return el("button", { type: "button", class: `button ${kind}`, onclick }, ...[label].flat());
}

/**
 * @param {string} icon A sprite's name.
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 */
export function iconButton(icon, label, onclick) {
  const attributes = { type: "button", class: "round", "aria-label": label, title: label, onclick };
  return el("button", attributes, sprite(icon));
}

/**
 * A row of a settings dialog.
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} change
 */
export function switchRow(label, checked, change) {
  const input = el("input", { type: "checkbox", role: "switch", class: "switch", checked });
  input.addEventListener("change", () => change(input.checked));
  return el("label", { class: "row" }, el("span", {}, label), input);
}

/**
 * A row of a settings dialog.
 * @param {string} label
 * @param {{value: string, label: string}[]} choices
 * @param {string} chosen
 * @param {(value: string) => unknown} change
 */
export function choiceRow(label, choices, chosen, change) {
  const options = choices.map(({ value, label }) =>
    el("option", { value, selected: value === chosen }, label),
  );
  const select = el("select", { "aria-label": label }, ...options);
  select.addEventListener("change", () => change(select.value));
  return el("label", { class: "row" }, el("span", {}, label), select);
}

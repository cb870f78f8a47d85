import { el } from "../../shell/dom.js";

/**
 * A progress bar.
 * @param {string} label
 * @param {number} count
 * @param {number} goal
 */
export function meter(label, count, goal) {
  const values = { "aria-label": label, "aria-valuenow": count, "aria-valuemax": goal };
  return el(
    "span",
    { class: "meter", role: "progressbar", ...values },
    count > 0 && el("i", { style: { width: `${(100 * count) / goal}%` } }),
  );
}

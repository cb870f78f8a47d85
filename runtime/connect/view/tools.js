import { iconButton } from "../../shell/controls.js";
import { el, fill, setStyle } from "../../shell/dom.js";
import { sprite } from "../../shell/sprites.js";
import { ECONOMY } from "../economy.js";
import { paymentFor } from "../rules/hints.js";
import { isIntroduced } from "../rules/lessons.js";
import { HINTS } from "../rules/save.js";

/** @typedef {import("../rules/save.js").Hint} Hint */
/** @typedef {Hint | "shuffle" | "bonus"} Tool */

/** The buttons on either side of the dial. */
export class Tools {
  #t;

  /**
   * @param {import("../../shell/text.js").Translate} t
   * @param {(tool: Tool) => void} use
   */
  constructor(t, use) {
    this.#t = t;
    const make = (/** @type {Tool} */ tool, /** @type {string} */ icon, key = "") => {
      const button = iconButton(icon, t(`tool.${tool}`), () => use(tool));
      button.classList.add("tool");
      button.dataset.tool = tool;
      if (key) {
        button.ariaKeyShortcuts = key;
        button.title += ` (${key === "Space" ? t("tool.space") : key})`;
      }
      button.append(el("span", { class: "tag" }));
      return button;
    };
    const [random, chosen, several, rocket] = HINTS.map((h, i) => make(h, `hint_${h}`, `${i + 1}`));
    const shuffle = make("shuffle", "icon_shuffle", "Space");
    const bonus = make("bonus", "icon_bonus_words");
    this.buttons = { random, chosen, several, rocket, shuffle, bonus };
    this.left = el("div", { class: "tools" }, random, chosen, shuffle);
    this.right = el("div", { class: "tools" }, several, rocket, bonus);
  }

  /**
   * @param {import("../rules/save.js").Save} save
   * @param {import("../rules/save.js").Round} round
   */
  render(save, round) {
    const t = this.#t;
    for (const [tool, button] of Object.entries(this.buttons)) {
      button.classList.toggle("to-come", !isIntroduced(save, round, tool));
    }
    for (const hint of HINTS) {
      const payment = paymentFor(save, round, hint);
      const count = payment === "coins" ? ECONOMY.prices[hint] : save.hints[hint];
      const label = payment === "lesson" ? t("pay.lesson") : String(count);
      this.#tag(hint, payment, payment === "coins" && sprite("coin"), label);
      this.buttons[hint].ariaLabel = `${t(`tool.${hint}`)}, ${t(`pay.${payment}`, { count })}`;
    }
    this.#tag("bonus", "hand", round.bonus.length > 0 && String(round.bonus.length));
    setStyle(this.buttons.bonus, { "--filled": save.bonusWords / ECONOMY.every.bonus_words });
  }

  /**
   * @param {Tool} tool
   * @param {string} kind
   * @param {import("../../shell/dom.js").Child[]} content
   */
  #tag(tool, kind, ...content) {
    const tag = /** @type {HTMLElement} */ (this.buttons[tool].querySelector(".tag"));
    tag.dataset.kind = kind;
    fill(tag, ...content);
  }
}

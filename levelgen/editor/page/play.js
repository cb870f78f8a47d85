/** The real game, for trying a level as it is now. */

import { el } from "../../review/report/page/dom.js";
import { showSheet } from "./messages.js";

/**
 * @param {import("./workbench.js").Workbench} bench
 * @param {number} number
 */
export async function showGame(bench, number) {
  const reply = await bench.ask("play");
  if (!reply) return;
  const query = new URLSearchParams({ lang: reply.language, level: `${number}` });
  if (reply.language !== bench.name) query.set("pack", bench.name);
  const frame = el("iframe", { title: "The game", src: `${reply.address}?${query}` });
  frame.onload = () => frame.focus();
  const note =
    "A word of this level has left the boards, so you play it without that word. The level is " +
    "not released, and the next build will plan it anew.";
  const notice = reply.outdated.includes(number) && el("p", "notice", note);
  showSheet(`Play level ${number}`, "game", notice, frame);
}

/** Names the level's booster, by the game's own rules and the studio's settings. @param {number} number */
export async function boosterText(number) {
  const rules = "/runtime/connect/rules/boosters.js";
  const booster = await import(rules).then(
    ({ boosterOf }) => boosterOf(number),
    () => undefined, // a studio's own copy may be of another shape
  );
  return booster ? `booster: ${booster}` : booster === null ? "no booster" : "";
}

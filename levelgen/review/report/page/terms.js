/** Explains the few words of the trade that the pages use. */

import { el } from "./dom.js";

const TERMS = {
  Difficulty: "How long a typical player needs for the level. Compare it with the levels nearby.",
  Tier: "A run of levels that share their rules, such as the size of the dial and of the board.",
  Score: "How hard a word is, from 1 (a child knows it) to 4 (hard but fair).",
  "Hit rate":
    "Of the everyday words that the dial spells, the share that is on the board. Players try " +
    "those words, and are glad when one fills a slot.",
  Coverage:
    "The same share, counting only the words that are as long as one of the slots. Those are " +
    "the misses that annoy most.",
  Released:
    "Freeze records a level as released. It then stays as it is for players, unless you edit " +
    "it or ban one of its words. Any build may plan the other levels anew.",
};

export const termList = () =>
  el(
    "details",
    "terms quiet",
    el("summary", "", "What these words mean"),
    ...Object.entries(TERMS).map(([term, text]) => el("p", "", el("b", "", `${term}. `), text)),
  );

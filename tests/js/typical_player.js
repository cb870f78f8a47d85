/**
 * Plays a campaign by the game's rules as the report's typical player, and prints the balances.
 * Standard input has the `folder`, the site's `economy`, the `habits` and each level's `hints` and
 * `bonusWords`.
 */

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { ECONOMY, setEconomy } from "../../runtime/connect/economy.js";
import { openCells } from "../../runtime/connect/rules/board.js";
import { chapterAt, chaptersOf } from "../../runtime/connect/rules/chapters.js";
import { parseLevel } from "../../runtime/connect/rules/level.js";
import { play } from "../../runtime/connect/rules/moves.js";
import { CAMPAIGN } from "../../runtime/connect/rules/places.js";
import { spinWheel } from "../../runtime/connect/rules/rewards.js";
import { HINTS, restoreSave } from "../../runtime/connect/rules/save.js";
import { parseWords } from "../../runtime/shell/formats.js";
import { seeded } from "./connect_table.js";

const { folder, economy, habits, hints, bonusWords } = JSON.parse(readFileSync(0, "utf8"));
const [levelsADay, wordsAMiss] = habits;
const read = (path) => readFileSync(join(folder, path), "utf8");
const manifest = JSON.parse(read("manifest.json"));
const words = parseWords(read("words.txt"), read("vulgar.txt"));
setEconomy(economy);

/** Null if chance spoils the plan: hints finish a word, or the bomb runs out of moves. */
function attempt(before, table, wanted, spelled) {
  let [save, round, events, isShort] = [before, null, [], false];
  const move = (move) => ({ save, round, events } = play(save, table, move));
  const openIn = ({ cells }) => cells.filter((c) => openCells(table.level, round).includes(c));
  move({ type: "open" });
  move({ type: "endLesson" });
  for (let taken = 0; taken < wanted; taken++) {
    const usable = HINTS.toReversed().slice(taken ? 1 : 0);
    const hint = usable.find((hint) => save.hints[hint] > 0) ?? "random";
    const open = openCells(table.level, round);
    move({ type: "hint", hint, cell: open[Math.floor(table.random() * open.length)] });
    isShort ||= events[0].type === "refused";
  }
  for (const text of bonusWords[table.level.number - 1]) move({ type: "word", text });
  const left = [...table.level.words];
  while (left.length) {
    const holdsBomb = (word) =>
      round.booster?.kind === "bomb" && word.cells.includes(round.booster.cell);
    left.sort((a, b) => holdsBomb(b) - holdsBomb(a) || openIn(a).length - openIn(b).length);
    if (spelled++ % wordsAMiss === 0) move({ type: "word", text: "???" });
    move({ type: "word", text: left.shift().text });
    if (events[0]?.type !== "word") return null;
    if (round.booster?.kind === "ufo") move({ type: "catchUfo" });
  }
  return { save, isShort };
}

let save = restoreSave(null);
let [spins, spelled, need] = [0, 0, 0];
const [balances, short] = [[], []];
for (let number = 1; number <= manifest.levels; number++) {
  const now = 1e12 + Math.floor((number - 1) / levelsADay) * 86400e3;
  const spin = spinWheel(save, now, () => (spins % 8) / ECONOMY.rewards.wheel.length);
  if (spin) [save, spins] = [spin.save, spins + 1];
  const level = parseLevel(number, JSON.parse(read(`levels/${number - 1}`)), words.byId);
  const endsChapter = chapterAt(chaptersOf(manifest), number).last === number;
  const table = { language: "en", place: CAMPAIGN, level, words, now, endsChapter };
  const wanted = Math.floor(need + hints[number - 1]);
  need += hints[number - 1] - wanted;
  let played = null;
  for (let seed = 0; !played; seed++) {
    if (seed > 500) throw new Error(`Level ${number} cannot be played to the plan.`);
    played = attempt(save, { ...table, random: seeded(seed) }, wanted, spelled);
  }
  save = played.save;
  spelled += level.words.length;
  balances.push(save.coins);
  if (played.isShort) short.push(number);
}
console.log(JSON.stringify({ balances, short }));

/** Plays every level of a language folder by the rules: node solve_pack.js output/data/tr */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { isBombOut } from "../../runtime/connect/rules/boosters.js";
import { shuffled } from "../../runtime/connect/rules/chance.js";
import { canSpell, parseLevel } from "../../runtime/connect/rules/level.js";
import { play } from "../../runtime/connect/rules/moves.js";
import { CAMPAIGN } from "../../runtime/connect/rules/places.js";
import { levelIn, restoreSave } from "../../runtime/connect/rules/save.js";
import { parseWords } from "../../runtime/shell/formats.js";
import { seeded } from "./connect_table.js";

const read = (path) => readFileSync(join(process.argv[2], path), "utf8");
const { language, levels } = JSON.parse(read("manifest.json"));
const words = parseWords(read("words.txt"), read("vulgar.txt"));
const random = seeded(1);
let save = restoreSave(null);

for (let number = 1; number <= levels; number++) {
  const level = parseLevel(number, JSON.parse(read(`levels/${number - 1}`)), words.byId);
  const move = (move) => {
    const result = play(save, { language, place: CAMPAIGN, level, words, now: 0, random }, move);
    save = result.save;
    return result;
  };
  const { dial } = move({ type: "open" }).round;
  assert.ok(dial !== level.dial && !words.vulgar.has(dial), `level ${number} shows ${dial}`);
  for (const { text } of shuffled(level.words, random)) {
    if (levelIn(save, language) > number) break;
    assert.ok(canSpell(text, dial), `level ${number}: ${dial} does not spell ${text}`);
    if (isBombOut(move({ type: "word", text }).round)) move({ type: "buyMoves", price: 0 });
  }
  assert.equal(levelIn(save, language), number + 1, `level ${number} is not solved`);
}
console.log(`solved ${levelIn(save, language) - 1}`);

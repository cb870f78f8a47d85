/** A small level for the tests of Word Connect's rules, and a player to play it. */

import { readFileSync } from "node:fs";

import { setEconomy } from "../../runtime/connect/economy.js";
import { parseLevel } from "../../runtime/connect/rules/level.js";
import { LESSONS } from "../../runtime/connect/rules/lessons.js";
import { play } from "../../runtime/connect/rules/moves.js";
import { CAMPAIGN } from "../../runtime/connect/rules/places.js";
import { restoreSave } from "../../runtime/connect/rules/save.js";
import { parseWords } from "../../runtime/shell/formats.js";

const usual = JSON.parse(
  readFileSync(new URL("../../levelgen/definitions/economy.json", import.meta.url)),
);

/** As `[economy]` in levelgen.toml, and in a variant, would. */
export const changeEconomy = (own = {}, ofVariant = {}) => setEconomy({ usual, own }, ofVariant);
changeEconomy();

export const WORDS = parseWords(
  "1:STREAM:2:SEAT:3:RATE:4:MAST:5:TEA:6:ARM:7:STAR:8:MEAT:9:ZOO:10:ARSE:11:MASTER",
  "ARSE,TARS",
);

// S T R E A M     cells 0 to 5
// E . A . . A
// A . T . . S
// T . E . . T
export const FILE = { a: ["1,0,3"], d: ["2,0,3", "3,2,3", "4,5,3"], o: "6,4,STREAM" };

export function seeded(seed) {
  let state = Math.imul(seed + 1, 2654435761) >>> 0;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

export class Player {
  constructor({
    number = 11,
    file = FILE,
    words = WORDS,
    seed = 1,
    place = CAMPAIGN,
    ...save
  } = {}) {
    this.save = { ...restoreSave(null), lessons: [...LESSONS], ...save };
    const level = parseLevel(number, file, words.byId);
    this.table = { language: "en", place, level, words, now: 1e12, random: seeded(seed) };
    this.move({ type: "open" });
  }

  /** Each move passes through JSON, as it does in the store, and may not change its input. */
  move(move) {
    const stored = freeze(restoreSave(JSON.parse(JSON.stringify(this.save))));
    Object.assign(this, play(stored, this.table, move));
    return this.events.map(({ type }) => type);
  }

  spell(...texts) {
    return texts.map((text) => this.move({ type: "word", text })).at(-1);
  }

  hint(hint, cell) {
    return this.move({ type: "hint", hint, cell });
  }

  /** The pack changes under a level in progress. */
  update(file, words = WORDS) {
    this.table = {
      ...this.table,
      words,
      level: parseLevel(this.table.level.number, file, words.byId),
    };
    return this.move({ type: "open" });
  }
}

function freeze(value) {
  if (value instanceof Object) Object.values(Object.freeze(value)).forEach(freeze);
  return value;
}

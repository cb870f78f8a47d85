import assert from "node:assert/strict";
import { test } from "node:test";

import { shownCells, solvedWords } from "../../runtime/connect/rules/board.js";
import { isSoundSave, restoreSave } from "../../runtime/connect/rules/save.js";
import { parseWords } from "../../runtime/shell/formats.js";
import { FILE, Player, WORDS } from "./connect_table.js";

const solved = ({ table, round }) => solvedWords(table.level, round).map(({ text }) => text);
const letters = ({ table, round }) =>
  [...shownCells(table.level, round)]
    .map((cell) => table.level.letters.get(cell))
    .sort()
    .join("");

test("words, hints, rocket coins and the booster follow a board that shifts", () => {
  const player = new Player({ number: 25 });
  player.round.booster.cell = 23;
  player.hint("rocket");
  player.spell("RATE");
  player.hint("chosen", 17);
  // SEAT gives way to MEAT, which hangs from another letter and makes the board taller.
  player.update({ a: ["1,0,3"], d: ["8,4,5", "3,2,3", "4,5,3"], o: "6,6,STREAM" });
  assert.deepEqual([solved(player), letters(player)], [["RATE"], "AEMRSST"]);
  assert.deepEqual(player.round.rockets[0].cells, [13, 14, 15, 16]);
  assert.equal(player.round.booster.cell, 35);
});

test("a dropped word leaves its letters in the words it crossed, and pays no second time", () => {
  const player = new Player();
  player.spell("SEAT");
  player.update({ ...FILE, d: FILE.d.slice(1) });
  assert.deepEqual([letters(player), player.spell("SEAT")], ["S", ["repeat"]]);
});

test("a bonus word that a repair puts on the board is filled in", () => {
  const player = new Player();
  player.spell("MEAT");
  player.update({ ...FILE, d: ["2,0,3", "3,2,3", "8,5,3"] });
  assert.deepEqual(solved(player), ["MEAT"]);
});

test("a repair that drops the last unsolved word finishes the level", () => {
  const player = new Player();
  player.spell("STREAM", "SEAT", "RATE");
  assert.deepEqual(player.update({ ...FILE, d: FILE.d.slice(0, 2) }), ["finished"]);
  assert.deepEqual([player.save.languages.en.level, player.save.coins], [12, 503]);
});

test("a level with a new dial starts afresh, at the same number and with the same coins", () => {
  const player = new Player({ coins: 777 });
  player.spell("SEAT");
  player.update({ a: ["8,0,2"], d: ["5,3,2"], o: "4,3,MEAT" });
  assert.deepEqual(
    [letters(player), player.save.languages.en.level, player.save.coins],
    ["", 11, 777],
  );
});

// STREAM gives way to STEAM, so the dial changes, while SEAT stays where it was.
const STEAM = parseWords("2:SEAT:5:TEA:8:MEAT:12:STEAM", "");
const STEAM_FILE = { a: ["12,0,3"], d: ["2,0,3"], o: "5,4,STEAM" };

test("with a new dial, what is still on the board stays, and hints on the rest come back", () => {
  const player = new Player();
  player.hint("chosen", 6);
  player.hint("chosen", 23);
  player.spell("SEAT", "TEA", "ARM");
  assert.deepEqual(player.update(STEAM_FILE, STEAM), ["updated"]);
  assert.deepEqual(player.events[0], { type: "updated", restarted: false, refunds: ["chosen"] });
  assert.deepEqual([solved(player), player.round.hinted, player.round.bonus], [["SEAT"], [5], [5]]);
  assert.deepEqual([player.move({ type: "open" }), player.save.hints.chosen], [[], 1]);
});

test("a level that must restart says so and gives back each hint, bought or not", () => {
  const player = new Player({ hints: { random: 0, chosen: 0, several: 1, rocket: 0 } });
  for (const hint of ["rocket", "several", "random"]) player.hint(hint);
  player.update({ a: ["8,0,2"], d: ["5,3,2"], o: "4,3,MEAT" });
  assert.equal(player.events[0].restarted, true);
  assert.deepEqual(player.save.hints, { random: 1, chosen: 0, several: 1, rocket: 1 });
});

test("a save that does not say which hints it used gets a bulb for each lost tile", () => {
  const player = new Player();
  player.hint("several");
  delete player.round.spent;
  player.update({ a: ["8,0,2"], d: ["5,3,2"], o: "4,3,MEAT" });
  assert.equal(player.save.hints.random, 2 + 3);
});

test("a bonus word that has since been banned or removed is no longer counted", () => {
  const player = new Player();
  player.spell("TEA", "ARM", "STAR");
  player.update(FILE, parseWords("1:STREAM:2:SEAT:3:RATE:4:MAST:5:TEA:6:ARM", "ARM"));
  assert.deepEqual(player.round.bonus, [5]);
});

test("a saved order that now spells a filtered word is shuffled", () => {
  const player = new Player();
  const banned = player.round.dial.slice(0, 4);
  player.update(FILE, { ...WORDS, vulgar: new Set([banned]) });
  assert.ok(!player.round.dial.includes(banned));
});

test("damage to any lesser part of a save costs neither level nor coins", () => {
  const player = new Player({ number: 20, coins: 777 });
  player.hint("rocket");
  const paths = [
    ...Object.keys(player.save)
      .filter((key) => !["coins", "languages"].includes(key))
      .map((key) => [key]),
    ...Object.keys(player.round).map((key) => ["languages", "en", "round", key]),
    ["languages", "en", "round"],
  ];
  const sound = player.save;
  for (const path of paths) {
    for (const junk of [null, undefined, "x", -1, [null], [9999], { kind: "bomb" }]) {
      player.save = structuredClone(sound);
      path.slice(0, -1).reduce((part, key) => part[key], player.save)[path.at(-1)] = junk;
      assert.ok(isSoundSave(player.save));
      player.spell("SEAT");
      const { coins, languages } = restoreSave(player.save);
      assert.deepEqual([coins, languages.en.level], [777, 20], `${path}: ${junk}`);
    }
  }
});

test("a copy with damaged coins or level is not used", () => {
  assert.equal(isSoundSave({ coins: null, languages: {} }), false);
  assert.equal(isSoundSave({ coins: 5, languages: { en: { level: "7" } } }), false);
});

import assert from "node:assert/strict";
import { test } from "node:test";

import { shownCells, solvedWords } from "../../runtime/connect/rules/board.js";
import { isSoundSave, restoreSave } from "../../runtime/connect/rules/save.js";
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

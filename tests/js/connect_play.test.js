import assert from "node:assert/strict";
import { test } from "node:test";

import { shownCells, solvedWords } from "../../runtime/connect/rules/board.js";
import { arrangeDial } from "../../runtime/connect/rules/dial.js";
import { severalTiles } from "../../runtime/connect/rules/hints.js";
import { parseLevel } from "../../runtime/connect/rules/level.js";
import { HINTS, restoreSave } from "../../runtime/connect/rules/save.js";
import { letterAt, ringOf } from "../../runtime/connect/view/ring.js";
import { Player, seeded } from "./connect_table.js";

const NO_HINTS = { random: 0, chosen: 0, several: 0, rocket: 0 };
const shown = (player) => shownCells(player.table.level, player.round);

test("a level's origin is bottom left", () => {
  const words = new Map([
    [3, "EAT"],
    [7, "TEAM"],
  ]);
  const level = parseLevel(1, { a: ["7,0,2"], d: ["3,1,2"], o: "4,3,TEAM" }, words);
  assert.deepEqual(
    level.words.map(({ cells }) => cells),
    [
      [0, 1, 2, 3],
      [1, 5, 9],
    ],
  );
  assert.throws(
    () => parseLevel(9, { a: ["8,0,0"], d: [], o: "3,1,EAT" }, words),
    /Level 9.*word 8/,
  );
});

test("a player starts with 500 coins and two of each hint", () => {
  const { coins, hints } = restoreSave(null);
  assert.deepEqual([coins, hints], [500, { random: 2, chosen: 2, several: 2, rocket: 2 }]);
});

test("a found word is shown again and earns nothing more", () => {
  const player = new Player();
  assert.deepEqual([player.spell("SEAT"), player.spell("TEA")], [["word"], ["bonus"]]);
  const before = player.save;
  assert.deepEqual([player.spell("SEAT"), player.spell("TEA")], [["repeat"], ["repeat"]]);
  assert.deepEqual(player.save, before);
});

test("filtered, unknown and unspellable words are all just wrong", () => {
  for (const text of ["ARSE", "TARS", "MRT", "ZOO"]) {
    assert.deepEqual(new Player().spell(text), ["wrong"], text);
  }
});

test("every fiftieth bonus word pays 20 coins", () => {
  const player = new Player({ bonusWords: 48 });
  const coins = ["TEA", "ARM", "STAR"].map((text) => (player.spell(text), player.save.coins));
  assert.deepEqual([coins, player.save.bonusWords], [[500, 520, 520], 1]);
});

test("a combo pays at the level's end, and only a miss breaks it", () => {
  const clean = new Player();
  clean.spell("SEAT", "TEA", "SEAT", "ST", "RATE", "MAST");
  assert.deepEqual([clean.round.combo, clean.save.coins], [3, 500]);
  assert.deepEqual(clean.spell("STREAM"), ["word", "finished"]);
  assert.deepEqual([clean.save.coins, clean.save.languages.en], [506, { level: 12, round: null }]);

  const missed = new Player();
  missed.spell("SEAT", "RATE", "MRT", "MAST", "STREAM");
  assert.equal(missed.save.coins, 502);
});

test("words completed by hints and by crossings are solved", () => {
  const player = new Player({ coins: 1000 });
  for (const cell of [6, 12, 18]) player.hint("chosen", cell);
  assert.deepEqual(player.spell("STREAM"), ["word", "completed"]);
  assert.deepEqual(player.spell("SEAT"), ["repeat"]);
  player.spell("RATE");
  assert.deepEqual(player.hint("several"), ["hint", "completed", "finished"]);
});

test("hints in hand are spent before coins", () => {
  const prices = { random: 100, chosen: 200, several: 300, rocket: 200 };
  for (const hint of HINTS) {
    const player = new Player({ hints: { ...NO_HINTS, [hint]: 1 } });
    player.hint(hint, 1);
    assert.deepEqual([player.save.hints, player.save.coins], [NO_HINTS, 500]);
    player.hint(hint, 2);
    assert.equal(player.save.coins, 500 - prices[hint], hint);
  }
});

test("a hint that cannot be paid for, or would reveal nothing, changes nothing", () => {
  const poor = new Player({ coins: 99, hints: NO_HINTS });
  assert.deepEqual([poor.hint("random"), poor.save.coins, shown(poor).size], [["refused"], 99, 0]);

  const player = new Player({ coins: 5000 });
  for (const cell of [0, 2, 5, 18, 20, 23]) player.hint("chosen", cell);
  const before = player.save;
  for (const move of [["chosen", 0], ["chosen", 7], ["rocket"]]) {
    assert.deepEqual([player.hint(...move), player.save], [["refused"], before]);
  }
});

test("the several-tiles hint grows with the level", () => {
  const levels = [1, 99, 100, 499, 500, 2999, 3000];
  assert.deepEqual(levels.map(severalTiles), [3, 3, 4, 4, 5, 5, 6]);
  const player = new Player({ number: 3001 });
  player.hint("several");
  assert.equal(shown(player).size, 6);
});

test("a rocket shows a word's ends, and its coins pay 3 each once the word is solved", () => {
  const player = new Player();
  player.hint("rocket");
  assert.deepEqual(
    [[...shown(player)], player.round.rockets[0].cells],
    [
      [0, 5],
      [1, 2, 3, 4],
    ],
  );
  player.spell("RATE");
  assert.equal(player.save.coins, 500);
  player.spell("STREAM", "STREAM");
  assert.equal(player.save.coins, 512);
});

test("any hint alone finishes a level", () => {
  for (const hint of ["random", "several"]) {
    const player = new Player({ coins: 1e6 });
    for (let uses = 0; uses < 15 && player.save.languages.en.round; uses++) player.hint(hint);
    assert.equal(solvedWords(player.table.level, player.round).length, 4);
  }
});

test("a shuffle is free, always moves, and spells neither the dial word nor a filtered one", () => {
  const player = new Player();
  for (let shuffles = 0; shuffles < 300; shuffles++) {
    const before = player.round.dial;
    player.move({ type: "shuffle" });
    const ring = player.round.dial.repeat(2);
    assert.notEqual(player.round.dial, before);
    assert.doesNotMatch(`${ring} ${[...ring].reverse().join("")}`, /STREAM|ARSE|TARS/);
  }
  assert.equal(player.save.coins, 500);
});

test("a dial with almost no good order gets the one there is", () => {
  const level = { dial: "SAS", words: [{ text: "SAS" }] };
  for (let seed = 0; seed < 50; seed++) {
    assert.equal(arrangeDial(level, new Set(["ASS"]), seeded(seed), "SSA"), "SSA");
  }
});

test("a straight drag between any two letters picks up no third", () => {
  for (let letters = 3; letters <= 12; letters++) {
    const ring = ringOf(letters);
    const [from] = ring.places;
    ring.places.slice(1).forEach((to, index) => {
      const met = new Set();
      for (let along = 0; along <= 1; along += 0.01) {
        const point = { x: from.x + (to.x - from.x) * along, y: from.y + (to.y - from.y) * along };
        met.add(letterAt(ring, point, true));
      }
      met.delete(-1);
      assert.deepEqual([...met], [0, index + 1], `${letters} letters`);
    });
  }
});

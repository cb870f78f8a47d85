import assert from "node:assert/strict";
import { test } from "node:test";

import { openCells } from "../../runtime/connect/rules/board.js";
import { boosterOf } from "../../runtime/connect/rules/boosters.js";
import {
  isInterstitialDue,
  noticeClock,
  receiveGift,
  spinWheel,
  videoWait,
  wheelWait,
} from "../../runtime/connect/rules/rewards.js";
import { restoreSave } from "../../runtime/connect/rules/save.js";
import { Player } from "./connect_table.js";

const DAY = 24 * 3600 * 1000;
const NOW = 1e12;

/** A player whose booster sits on the last letter of MAST. */
function withBooster(number, save) {
  const player = new Player({ number, ...save });
  player.round.booster.cell = 23;
  return player;
}

test("boosters come from level 15, every fifth level, in turn", () => {
  const levels = [5, 10, 14, 15, 16, 20, 25, 30, 35];
  assert.deepEqual(levels.map(boosterOf), [
    null,
    null,
    null,
    "ufo",
    null,
    "bomb",
    "gold",
    "monster",
    "ufo",
  ]);
});

test("the UFO comes with the first word, and pays 15 coins once, within 10 s", () => {
  for (const [wait, coins] of [
    [10_000, 515],
    [10_001, 500],
  ]) {
    const player = new Player({ number: 15 });
    assert.deepEqual(player.move({ type: "catchUfo" }), []);
    player.spell("SEAT");
    player.table.now += wait;
    player.move({ type: "catchUfo" });
    player.move({ type: "catchUfo" });
    assert.equal(player.save.coins, coins);
  }
});

test("board words and misses burn the bomb's fuse, and its last move can still defuse it", () => {
  const player = withBooster(20);
  player.spell("SEAT", "SEAT", "TEA", "ST", "MRT", "MRT", "RATE");
  assert.equal(player.round.booster.moves, 1);
  assert.deepEqual(player.spell("MAST"), ["word", "defused"]);
});

test("a bomb with no moves stops play until five more are bought", () => {
  const player = withBooster(20, { coins: 60 });
  player.spell(...Array(5).fill("MRT"));
  assert.deepEqual([player.spell("MAST"), player.hint("random")], [[], []]);
  player.move({ type: "buyMoves", price: 50 });
  assert.deepEqual([player.round.booster.moves, player.save.coins], [5, 10]);
  assert.deepEqual(player.move({ type: "buyMoves", price: 50 }), ["refused"]);
});

test("a blast takes the spelled words, but no hint, bonus word or coin", () => {
  const player = withBooster(20);
  player.hint("chosen", 1);
  player.spell("TEA", "SEAT", "RATE", "MRT", "MRT", "MRT");
  player.move({ type: "explode" });
  const { found, hinted, booster } = player.round;
  assert.deepEqual([found, hinted, booster, player.save.coins], [[], [1], null, 500]);
  assert.deepEqual(player.spell("TEA"), ["repeat"]);
});

test("the gold pack pays when its tile is solved, by a word or by a hint", () => {
  const [speller, hinter] = [withBooster(25), withBooster(25)];
  speller.spell("MAST");
  hinter.hint("chosen", 23);
  assert.deepEqual([speller.save.coins, hinter.save.coins], [525, 525]);
});

test("the monster hops between open tiles, and drops 10 coins when caught", () => {
  const player = withBooster(30);
  player.spell("STREAM");
  for (let moves = 0; moves < 30; moves++) {
    const before = player.round.booster.cell;
    player.spell("MRT");
    assert.notEqual(player.round.booster.cell, before);
    assert.ok(openCells(player.table.level, player.round).includes(player.round.booster.cell));
  }
  player.hint("chosen", player.round.booster.cell);
  assert.deepEqual([player.save.coins, player.round.booster], [510, null]);
});

test("each lesson is given once, and a hint's lesson is free", () => {
  let lessons = [];
  const given = {};
  for (let number = 1; number <= 60; number++) {
    const player = new Player({ number, lessons });
    if (player.round.lesson) given[number] = player.round.lesson;
    if (number === 4) {
      player.hint("random");
      assert.deepEqual([player.save.hints.random, player.round.hinted.length], [2, 1]);
    }
    player.spell("SEAT", "RATE", "MAST", "STREAM");
    lessons = player.save.lessons;
  }
  const opening = { 1: "dial", 2: "shuffle", 4: "random", 6: "chosen", 8: "several", 10: "rocket" };
  assert.deepEqual(given, {
    ...opening,
    11: "wheel",
    15: "ufo",
    20: "bomb",
    25: "gold",
    30: "monster",
  });
  for (const level of Object.keys(given)) assert.equal(isInterstitialDue(Number(level)), false);
  assert.equal(isInterstitialDue(12), true);
});

test("the wheel has eight slices of coins and hints, and turns once in 24 hours", () => {
  const start = restoreSave(null);
  const spins = Array.from(
    { length: 8 },
    (_, slice) => spinWheel(start, NOW, () => slice / 8).save,
  );
  assert.deepEqual(
    spins.map(({ coins }) => coins - 500),
    [25, 0, 50, 0, 100, 0, 250, 0],
  );
  assert.deepEqual(spins[5].hints, { ...start.hints, rocket: 3 });
  assert.equal(spinWheel(spins[0], NOW + DAY - 1, Math.random), null);
  assert.equal(spinWheel(spins[0], NOW - 1000, Math.random), null);
  assert.equal(wheelWait(spins[0], NOW + DAY), 0);
});

test("a clock set back gives no spin, then or once it is put right, and locks nobody out", () => {
  const spun = spinWheel(restoreSave(null), NOW, Math.random).save;
  for (const then of [NOW - DAY, NOW - 365 * DAY]) {
    const noted = noticeClock(spun, then);
    const waits = [then, then + DAY / 2, NOW + 1000].map((now) => wheelWait(noted, now));
    assert.deepEqual(waits, [DAY, DAY / 2, DAY - 1000]);
  }
  assert.equal(wheelWait(noticeClock(spun, NOW - 365 * DAY), NOW - 364 * DAY), 0);
});

test("a tutorial's free hint is kept, once, if the tutorial is closed or outplayed", () => {
  for (const skip of [
    (player) => player.move({ type: "endLesson" }) && player.move({ type: "endLesson" }),
    (player) => player.spell("SEAT", "RATE", "MAST", "STREAM"),
  ]) {
    const player = new Player({ number: 4, lessons: ["dial", "shuffle"] });
    skip(player);
    assert.equal(player.save.hints.random, 3);
  }
});

test("videos are 40 s apart", () => {
  assert.deepEqual(
    [39_000, 40_000].map((t) => videoWait({ videoAt: NOW }, NOW + t)),
    [1000, 0],
  );
});

test("a gift pays once, and a malformed one never", () => {
  const save = receiveGift(restoreSave(null), { id: "a", coins: 30 });
  assert.equal(save.coins, 530);
  for (const gift of [
    { id: "a", coins: 30 },
    { id: "b", coins: "9" },
    { id: "c", coins: -1 },
    null,
  ]) {
    assert.equal(receiveGift(save, gift), null);
  }
});

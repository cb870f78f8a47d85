import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { chapterAt, chaptersOf } from "../../runtime/connect/rules/chapters.js";
import { isDue, payRun } from "../../runtime/connect/rules/places.js";
import { restoreSave } from "../../runtime/connect/rules/save.js";
import { daysLeft, puzzleOn, seasonOn, streakOf } from "../../runtime/connect/rules/schedule.js";
import { drawVariant, holds } from "../../runtime/connect/rules/variants.js";
import { addDays, isDate } from "../../runtime/shell/dates.js";
import { Player, seeded } from "./connect_table.js";

const BOARD = ["STREAM", "SEAT", "RATE", "MAST"];
const COMBO = 6;
const EVENT = { kind: "run", key: "winter", levels: 11, reward: 300 };

/** Takes the player to a day's puzzle at a local time. */
function openDay(player, date, time = `${date}T12:00`) {
  player.table = { ...player.table, place: { kind: "day", date }, now: Date.parse(time) };
  player.move({ type: "open" });
  return player;
}

test("a level that is played again earns nothing in any way, and moves nobody on", () => {
  const languages = { en: { level: 40, round: null } };
  const place = { kind: "replay", key: "en/25" };
  const player = new Player({ number: 25, place, languages, bonusWords: 49 });
  assert.equal(player.round.booster, null);
  player.hint("rocket");
  assert.deepEqual(player.spell("TEA"), ["uncounted"]);
  player.spell(...BOARD);
  assert.deepEqual(player.events.at(-1), { type: "finished", pays: [] });
  const { coins, bonusWords, hints, replays } = player.save;
  assert.deepEqual([coins, bonusWords, hints.rocket, replays], [500, 49, 1, {}]);
  assert.deepEqual(player.save.languages, languages);
});

test("each replay keeps its words and hints, and one that was only looked at is dropped", () => {
  const player = new Player({ place: { kind: "replay", key: "en/1" } });
  const replay = (key) => {
    player.table = { ...player.table, place: { kind: "replay", key } };
    player.move({ type: "open" });
  };
  player.spell("RATE");
  player.hint("random");
  const first = player.round;
  replay("en/2");
  replay("en/3");
  player.spell(...BOARD);
  replay("en/1");
  assert.deepEqual(player.save.replays, { "en/1": first });
});

test("a date pays in one language, and counts for the streak in each", () => {
  const player = new Player();
  const rewardIn = (language, date) => {
    player.table = { ...player.table, language };
    openDay(player, date).spell(...BOARD);
    return player.events.at(-1).pays.find(({ reason }) => reason === "daily")?.coins ?? 0;
  };
  const rewards = [rewardIn("en", "2027-03-01"), rewardIn("tr", "2027-03-01")];
  assert.deepEqual([...rewards, rewardIn("tr", "2027-03-02")], [25, 0, 25]);
  assert.equal(player.save.coins, 500 + 3 * COMBO + 50);
  assert.equal(streakOf(player.save.diaries.tr.solved, "2027-03-02"), 2);
});

test("a player of the daily puzzle alone meets the tools too, and each free hint once", () => {
  const player = new Player({ place: EVENT, lessons: ["dial", "shuffle"] });
  player.spell("RATE");
  assert.equal(openDay(player, "2027-03-01").round.lesson, "random");
  player.hint("random");
  assert.equal(openDay(player, "2027-03-02").round.lesson, "chosen");
  player.table = { ...player.table, place: EVENT };
  player.hint("random");
  assert.equal(player.save.hints.random, 1);
});

test("an event pays at its end, and not again when it grows", () => {
  const player = new Player({ place: EVENT });
  player.spell(...BOARD);
  assert.deepEqual([player.save.coins, player.save.languages], [500 + COMBO + 300, {}]);
  assert.equal(isDue(player.save, player.table), false);
  const longer = new Player({ ...player.save, number: 12, place: { ...EVENT, levels: 12 } });
  longer.spell(...BOARD);
  assert.equal(longer.save.coins, 500 + 2 * COMBO + 300);
});

test("an event that is shortened behind a player still pays, once", () => {
  const player = new Player({ place: { ...EVENT, levels: 20 } });
  player.spell(...BOARD);
  assert.equal(player.save.coins, 500 + COMBO);
  assert.deepEqual([payRun(player.save, EVENT), payRun(player.save, EVENT)], [300, 0]);
});

test("each day keeps its own round, and days that were only looked at are dropped", () => {
  const player = new Player();
  player.spell("RATE");
  openDay(player, "2027-03-01").spell("SEAT");
  openDay(openDay(player, "2027-03-02"), "2027-03-03");
  assert.deepEqual(Object.keys(player.save.diaries.en.begun), ["2027-03-01", "2027-03-03"]);
  assert.deepEqual(openDay(player, "2027-03-01").round.found, [2]);
  assert.deepEqual(player.save.languages.en.round.found, [3]);
});

for (const [opened, finished, expected] of [
  ["2027-03-01T23:58", "2027-03-02T00:03", "on time"],
  ["2027-03-01T00:10", "2027-02-28T23:20", "on time"],
  ["2027-03-02T00:01", "2027-03-02T00:03", "late"],
  ["2027-03-01T12:00", "2027-03-03T12:00", "late"],
]) {
  test(`1 March's puzzle, opened ${opened} and finished ${finished}, is ${expected}`, () => {
    const player = openDay(new Player(), "2027-03-01", opened);
    openDay(player, "2027-03-01", finished).spell(...BOARD);
    assert.deepEqual(player.save.diaries.en, { solved: { "2027-03-01": expected }, begun: {} });
    assert.equal(player.save.coins, 500 + COMBO + 25);
  });
}

test("a streak lasts through the next day, and catching up does not mend it", () => {
  const solved = { "2026-12-29": "on time", "2026-12-30": "late" };
  Object.assign(solved, { "2026-12-31": "on time", "2027-01-01": "on time" });
  const streaks = ["2026-12-31", "2027-01-01", "2027-01-02", "2027-01-03"];
  assert.deepEqual(
    streaks.map((date) => streakOf(solved, date)),
    [1, 2, 2, 0],
  );
});

test("a calendar has a level for each date, and goes round on the same weekday", () => {
  const [first, next] = [
    { start: "2026-01-01", levels: 365 },
    { start: "2027-02-01", levels: 3 },
  ];
  const on = (date, ...calendars) => puzzleOn(calendars, date)?.number;
  assert.deepEqual(
    ["2025-12-31", "2026-01-01", "2026-12-31"].map((d) => on(d, first)),
    [undefined, 1, 365],
  );
  for (let day = 365; day < 1200; day++) {
    assert.equal((on(addDays(first.start, day), first) - 1) % 7, day % 7);
  }
  assert.equal(puzzleOn([first, next], "2027-02-03").calendar, next);
  assert.equal(on("2027-02-04", first, next), 1);
});

test("an event runs from its first day to its last", () => {
  const event = { start: "2026-12-30", end: "2027-01-02" };
  const dates = ["2026-12-29", "2026-12-30", "2027-01-02", "2027-01-03"];
  assert.deepEqual(
    dates.map((date) => daysLeft(event, date)),
    [0, 4, 1, 0],
  );
});

test("a yearly event returns across New Year, each time with progress of its own", () => {
  const event = { name: "winter", start: "2026-12-01", end: "2027-02-28", yearly: true };
  const on = (date, changes) => {
    const season = seasonOn({ ...event, ...changes }, date);
    return `${season.key} ${daysLeft(season, date)}`;
  };
  assert.deepEqual(
    ["2026-01-05", "2027-02-28", "2027-03-01", "2027-12-31", "2028-01-01", "2028-02-29"].map(
      (date) => on(date),
    ),
    ["winter 0", "winter 1", "winter/2027 0", "winter/2027 60", "winter/2027 59", "winter/2028 0"],
  );
  assert.equal(on("2027-12-31", { yearly: false }), "winter 0");
});

test("only a real date is one", () => {
  const texts = ["2028-02-29", "2027-02-29", "2027-13-01", "today", null];
  assert.deepEqual(texts.map(isDate), [true, false, false, false, false]);
});

test("variants get their shares of the players", () => {
  const random = seeded(3);
  const tenths = (variants) => {
    const given = Array.from({ length: 4000 }, () => drawVariant(variants, random).given);
    return [null, "a", "b"].map((name) => Math.round(given.filter((g) => g === name).length / 400));
  };
  assert.deepEqual(tenths([{ name: "a" }]), [5, 5, 0]);
  assert.deepEqual(tenths([{ name: "a", share: 0.2 }, { name: "b" }]), [4, 2, 4]);
});

test("a draw holds when a variant is added, and ends with the last of its own", () => {
  const draw = { among: ["a"], given: null };
  assert.deepEqual(
    [holds(draw, [{ name: "b" }, { name: "a" }]), holds(draw, [{ name: "b" }])],
    [true, false],
  );
});

test("every level has a chapter, named or not", () => {
  const chapters = chaptersOf({ levels: 60, chapters: [{ name: "Meadow", first: 31, last: 60 }] });
  assert.deepEqual(chapters.map(Object.values), [
    [null, 1, 20],
    [null, 21, 30],
    ["Meadow", 31, 60],
  ]);
  assert.deepEqual(
    [30, 31, 61].map((level) => chapterAt(chapters, level).first),
    [21, 31, 31],
  );
  assert.equal(chaptersOf({ levels: 41 }).length, 3);
});

test("the first release's save keeps every part", () => {
  const { localStorage } = JSON.parse(
    readFileSync(new URL("../promises/saves.json", import.meta.url)),
  );
  const { data } = JSON.parse(localStorage.find(({ name }) => name.endsWith("/connect")).value);
  const restored = restoreSave(data);
  for (const { round } of Object.values(restored.languages)) delete round?.spent;
  for (const { round } of Object.values(data.languages)) delete round?.spent;
  assert.deepEqual(restored, { ...restored, ...data });
});

test("a save of format 2 keeps every part, and its replay", () => {
  const { records } = JSON.parse(
    readFileSync(new URL("../promises/d012330/exported-save.json", import.meta.url)),
  );
  const { replay, ...data } = records.connect.data;
  assert.deepEqual(restoreSave(records.connect.data), {
    ...data,
    replays: { "en/12": replay.round },
  });
});

test("a damaged part of a pack's progress is reset on its own", () => {
  const save = restoreSave({
    runs: { a: { level: 3, round: 7, isPaid: true }, b: { level: "x" }, c: null },
    diaries: { en: { solved: { "2027-03-01": "on time" }, begun: { "2027-03-02": {} } }, tr: 5 },
    variants: { en: { among: ["a"], given: "a" }, tr: "a" },
    replay: { key: "en/1" },
  });
  assert.deepEqual(save.runs, { a: { level: 3, round: null, isPaid: true } });
  assert.deepEqual(save.diaries.en, { solved: { "2027-03-01": "on time" }, begun: {} });
  assert.deepEqual([Object.keys(save.variants), save.replays], [["en"], {}]);
});

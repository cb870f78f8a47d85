import assert from "node:assert/strict";
import { afterEach, test } from "node:test";

import { ECONOMY } from "../../runtime/connect/economy.js";
import { addDays } from "../../runtime/shell/dates.js";
import { changeEconomy, Player } from "./connect_table.js";

const BOARD = ["STREAM", "SEAT", "RATE", "MAST"];
const EVENT = { kind: "run", key: "winter", levels: 20, reward: 300 };

afterEach(() => changeEconomy());

const paid = (player, reason) =>
  player.events.at(-1).pays.find((pay) => pay.reason === reason)?.coins ?? 0;

function openDay(player, date, time = `${date}T12:00`) {
  player.table = { ...player.table, place: { kind: "day", date }, now: Date.parse(time) };
  player.move({ type: "open" });
}

function streakPay(player, date, time) {
  openDay(player, date, time);
  player.spell(...BOARD);
  return paid(player, "streak");
}

test("a variant's numbers lie over the studio's, and those over the usual ones", () => {
  changeEconomy({ prices: { random: 70, chosen: 0 } }, { prices: { random: 40 } });
  const { random, chosen, several } = ECONOMY.prices;
  assert.deepEqual([random, chosen, several], [40, 0, 300]);
  changeEconomy();
  assert.equal(ECONOMY.prices.random, 100);
});

test("the campaign pays for each level, and for a chapter at its end alone", () => {
  changeEconomy({ rewards: { level: 7, chapter: 90, combo: [0] } });
  const coinsAfter = (place, endsChapter) => {
    const player = new Player({ place });
    player.table = { ...player.table, endsChapter };
    player.spell(...BOARD);
    return player.save.coins - 500;
  };
  const places = [undefined, EVENT, { kind: "replay", key: "en/11" }];
  assert.deepEqual(
    places.map((place) => coinsAfter(place, true)),
    [97, 0, 0],
  );
  assert.equal(coinsAfter(undefined, false), 7);
});

test("a theme word pays once, whether it is spelled or hinted, and never in a replay", () => {
  const themed = (place) => {
    const player = new Player({ place, hints: { chosen: 9 } });
    player.table = { ...player.table, theme: new Set(["SEAT", "MAST"]) };
    player.spell("SEAT", "SEAT", "RATE");
    for (const cell of [5, 11, 17, 23]) player.hint("chosen", cell);
    return player.save.coins - 500;
  };
  changeEconomy({ rewards: { theme_word: 8 } });
  assert.deepEqual([themed(EVENT), themed({ kind: "replay", key: "winter/11" })], [16, 0]);
});

test("every seventh day in a row pays, and a day that was caught up on does not count", () => {
  const player = new Player();
  const dates = Array.from({ length: 14 }, (_, day) => addDays("2027-03-01", day));
  const pays = dates.map((date) => streakPay(player, date));
  assert.deepEqual(pays, [0, 0, 0, 0, 0, 0, 100, 0, 0, 0, 0, 0, 0, 100]);

  const late = new Player();
  for (const date of dates.slice(0, 6)) streakPay(late, date);
  assert.equal(streakPay(late, dates[6], "2027-03-09T12:00"), 0);
});

test("a streak's goal is paid once when yesterday's puzzle is finished after today's", () => {
  changeEconomy({ every: { streak_days: 3 } });
  const player = new Player();
  streakPay(player, "2027-03-01");
  openDay(player, "2027-03-02");
  player.spell("SEAT");
  const pays = [
    streakPay(player, "2027-03-03"),
    streakPay(player, "2027-03-02", "2027-03-03T13:00"),
    streakPay(player, "2027-03-04"),
  ];
  assert.deepEqual(pays, [0, 100, 0]);
});

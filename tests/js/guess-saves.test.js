import assert from "node:assert/strict";
import { test } from "node:test";

import { Player } from "../../runtime/guess/player.js";
import { giveUp, passTime, startClock, type } from "../../runtime/guess/rules/round.js";
import { scramble } from "../../runtime/guess/rules/scramble.js";
import { NO_TOTALS, addRounds, award, factsOf } from "../../runtime/guess/rules/scoring.js";
import { ScoreboardError } from "../../runtime/guess/scoreboard.js";
import { Table } from "../../runtime/guess/table.js";
import { Store } from "../../runtime/shell/storage.js";
import { play, settings, start } from "./guess-helpers.js";

const [MONDAY, TUESDAY] = ["2026-03-02", "2026-03-03"];
const newStore = () => new Store("test/", false, assert.fail);

function tableOf(store, mode, days = ["THOSE", "CYNIC", "PLANT"]) {
  const content = { language: "en", answers: days, schedule: { start: MONDAY, days } };
  return new Table(store, settings, content, mode);
}

test("a round under way keeps its answer and difficulty through a pack update and midnight", () => {
  for (const mode of ["daily", "free"]) {
    const store = newStore();
    const table = tableOf(store, mode);
    const round = table.save(play(table.current(MONDAY, "hard"), "GEESE"));
    assert.deepEqual(tableOf(store, mode, ["OTHER"]).current(TUESDAY, "easy"), round);
  }
});

test("an untouched round follows the pack, the date and the difficulty", () => {
  const store = newStore();
  assert.equal(tableOf(store, "daily").current(MONDAY, "hard").answer, "THOSE");
  assert.equal(tableOf(store, "daily").current(MONDAY, "easy").difficulty, "easy");
  assert.equal(tableOf(store, "daily", ["OTHER"]).current(MONDAY, "easy").answer, "OTHER");
  assert.equal(tableOf(store, "daily").current(TUESDAY, "easy").answer, "CYNIC");
});

test("going back to a date does not play its word again", () => {
  const table = tableOf(newStore(), "daily");
  table.save(giveUp(table.current(MONDAY, "normal")));
  assert.equal(table.current(TUESDAY, "normal").outcome, null);
  assert.equal(table.current(MONDAY, "normal").outcome, "givenUp");
});

test("free play goes through the answers, and leaves out the daily word", () => {
  const table = tableOf(newStore(), "free");
  const [a, b, c, d] = [1, 2, 3, 4].map(() => table.deal(MONDAY, "normal").answer);
  assert.deepEqual([[a, b].sort(), c, d], [["CYNIC", "PLANT"], a, b]);
});

test("a damaged save starts a new round", () => {
  for (const damage of ["", "12:zz", 7, null, { rounds: [] }]) {
    const store = newStore();
    store.record("guess/en/daily", 1, () => true).save(damage);
    assert.equal(tableOf(store, "daily").current(MONDAY, "normal").answer, "THOSE");
  }
});

const win = (id) => ({ ...play(start("THOSE", "hard"), "THOSE"), id, milliseconds: 9000 });

const unreachable = () => Promise.reject(new ScoreboardError("unavailable"));

/** A signed-in player whose scoreboard fails as `faults` say, call by call. */
function signedIn(context, faults, store = newStore(), recover = unreachable) {
  const sent = [];
  const standing = { ...NO_TOTALS, name: "Ada", rank: 1, points: 777 };
  const send = async (_, { id }) => {
    sent.push(id);
    const fault = faults.shift();
    if (fault) throw fault;
    return { profile: standing, points: 40, repeat: false };
  };
  const closing = new AbortController();
  context.after(() => closing.abort());
  const player = new Player(
    store,
    settings,
    { send, account: async () => ({ profile: standing, dailies: [] }), recover },
    closing.signal,
  );
  player.signIn({ token: "token", profile: { ...standing, points: 0 } }, "CODE");
  for (const id of ["first", "second"]) player.count(win(id), MONDAY);
  return { player, sent };
}

test("a round that ends in two tabs is counted once", (context) => {
  const store = newStore();
  signedIn(context, [], store);
  const { player } = signedIn(context, [], store);
  assert.deepEqual([player.totals.points, player.unsent], [25 + 33, 2]);
});

test("sending stops at a failure, waits as told, and ends on the server's totals", async (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const { player, sent } = signedIn(context, [new ScoreboardError("too_many", 40)]);
  await player.sync();
  context.mock.timers.tick(39_999);
  await new Promise(setImmediate);
  assert.deepEqual(sent, ["first"]);
  context.mock.timers.tick(1);
  await new Promise(setImmediate);
  assert.deepEqual(sent, ["first", "first", "second"]);
  assert.deepEqual([player.totals.points, player.unsent], [777, 0]);
});

test("a round that the server will never take does not hold up the rest", async (context) => {
  const { player, sent } = signedIn(context, [new ScoreboardError("bad_round")]);
  await player.sync();
  assert.deepEqual([sent, player.unsent], [["first", "second"], 0]);
});

test("a token that stops working loses no round", async (context) => {
  const { player, sent } = signedIn(context, [new ScoreboardError("unknown_token")]);
  await player.sync();
  assert.deepEqual([sent, player.unsent, player.profile.token], [["first"], 2, null]);
});

test("a device that was signed out signs itself in again, and sends what waits", async (context) => {
  const profile = { ...NO_TOTALS, name: "Ada", rank: 1 };
  const recover = async (name, code) => ({ token: `${name} ${code}`, profile });
  const { player } = signedIn(context, [new ScoreboardError("unknown_token")], newStore(), recover);
  await player.sync();
  assert.deepEqual([player.profile.token, player.unsent], ["Ada CODE", 0]);
});

test("a removed profile is asked for once, and its rounds wait for the next", async (context) => {
  const recover = context.mock.fn(() => Promise.reject(new ScoreboardError("wrong_code")));
  const { player } = signedIn(context, [new ScoreboardError("unknown_token")], newStore(), recover);
  await player.sync();
  await player.sync();
  assert.deepEqual([player.profile.isRemoved, player.unsent], [true, 2]);
  assert.equal(recover.mock.callCount(), 1);
});

test("a round's points are the server's once it has answered", async (context) => {
  const { player } = signedIn(context, []);
  const round = { ...win("first"), points: 25 };
  assert.deepEqual(award(settings, round, player.scored("first")), { points: 25 });
  await player.sync();
  assert.deepEqual(award(settings, round, player.scored("first")), { points: 40 });
});

test("a secret lasts until its profile is made, and no longer", () => {
  const store = newStore();
  const visit = () => new Player(store, settings, null, new AbortController().signal);
  const secret = visit().claim("Ada");
  assert.deepEqual([visit().claimedName, visit().claim("Ada")], ["Ada", secret]);
  visit().signIn({ token: "token", profile: { ...NO_TOTALS, name: "Ada", rank: 1 } }, "CODE");
  assert.notEqual(visit().claim("Ada"), secret);
});

test("a player's save without the server's points or a secret opens whole", () => {
  const store = newStore();
  const profile = { name: "Ada", code: "0O1I", rank: 3, token: "token" };
  const totals = { ...NO_TOTALS, points: 50, played: 4 };
  const saved = { profile, totals, unsent: [factsOf(win("first"))], counted: [], day: null };
  store.record("guess/player", 1, () => true).save(scramble(saved, 7));
  const player = new Player(store, settings, null, new AbortController().signal);
  assert.deepEqual([player.profile, player.totals.points, player.unsent], [profile, 75, 1]);
  assert.equal(player.scored("first"), undefined);
});

/** A guest who has won `waiting` rounds after those that `totals` sums up. */
function guest(waiting, totals = NO_TOTALS) {
  const store = newStore();
  const unsent = Array.from({ length: waiting }, (_, n) => factsOf(win(`round-${n}`)));
  const saved = { profile: null, totals, unsent, counted: [], day: null };
  store.record("guess/player", 1, () => true).save(scramble(saved, 7));
  let standing = { ...NO_TOTALS, name: "Ada", rank: 1 };
  const send = async (_, facts) => {
    standing = { ...standing, ...addRounds(settings, standing, [facts]) };
    return { profile: standing, points: 0, repeat: false };
  };
  const scoreboard = { send, account: async () => ({ profile: standing, dailies: [] }) };
  const player = new Player(store, settings, scoreboard, new AbortController().signal);
  const createProfile = async () => {
    player.signIn({ token: "token", profile: standing }, "CODE");
    await player.sync();
    return standing;
  };
  return { player, createProfile };
}

test("a guest with over 300 rounds takes every point to the scoreboard", async () => {
  const { player, createProfile } = guest(300);
  for (const id of ["first", "second"]) player.count(win(id), MONDAY);
  const before = player.totals;
  const standing = await createProfile();
  assert.deepEqual([standing.points, standing.played, player.totals], [before.points, 302, before]);
});

test("rounds that a guest's save holds only as totals still count on the device", async () => {
  const wins = Array.from({ length: 40 }, (_, n) => factsOf(win(`old-${n}`)));
  const { player, createProfile } = guest(3, addRounds(settings, NO_TOTALS, wins));
  const before = player.totals;
  assert.equal((await createProfile()).played, 3);
  assert.deepEqual(player.totals, { ...before, streak: 3 });
});

test("a guest's save stops growing, and the totals stay whole", () => {
  const { player } = guest(5000);
  player.count(win("first"), MONDAY);
  assert.deepEqual([player.unsent, player.totals.played, player.totals.streak], [5000, 5001, 5001]);
});

test("the daily word's challenge follows a win on another device, and no loss", async () => {
  const player = (won) => {
    const profile = { ...NO_TOTALS, name: "Ada", rank: 1 };
    const dailies = [{ ...factsOf(win(`daily-en-${MONDAY}`)), won, points: 25 }];
    const scoreboard = { account: async () => ({ profile, dailies }) };
    const onlyDaily = { ...settings, challenges: [{ kind: "daily" }] };
    const made = new Player(newStore(), onlyDaily, scoreboard, new AbortController().signal);
    made.signIn({ token: "token", profile }, "CODE");
    return made;
  };
  const [winner, loser] = [player(true), player(false)];
  await Promise.all([winner.sync(), loser.sync()]);
  const days = [winner.challenges(MONDAY), winner.challenges(TUESDAY), loser.challenges(MONDAY)];
  assert.deepEqual(
    days.map(([{ isDone }]) => isDone),
    [true, false, false],
  );
});

test("another difficulty keeps the typed letters, and a time limit runs from the next key", () => {
  const table = tableOf(newStore(), "daily");
  table.save(type(table.current(MONDAY, "normal"), "GEESE", 1000));
  const hard = table.current(MONDAY, "hard");
  assert.deepEqual([hard.difficulty, hard.typed, hard.clockReadAt], ["hard", "GEESE", 1000]);
  const insane = table.current(MONDAY, "insane");
  assert.deepEqual([insane.typed, passTime(settings, insane, 99_000).outcome], ["GEESE", null]);
  assert.equal(passTime(settings, startClock(insane, 2000), 99_000).outcome, "outOfTime");
});

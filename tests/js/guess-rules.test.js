import assert from "node:assert/strict";
import { test } from "node:test";

import {
  dailyWord,
  drawAnswer,
  millisecondsToMidnight,
} from "../../runtime/guess/rules/answers.js";
import { localDate } from "../../runtime/shell/dates.js";
import { afterRound, challengesOn } from "../../runtime/guess/rules/challenges.js";
import { letterMarks, marksOf, unusedClue } from "../../runtime/guess/rules/marks.js";
import * as rules from "../../runtime/guess/rules/round.js";
import {
  NO_TOTALS,
  addRounds,
  award,
  factsOf,
  pointsFor,
} from "../../runtime/guess/rules/scoring.js";
import { scramble, unscramble } from "../../runtime/guess/rules/scramble.js";
import { gridOf } from "../../runtime/guess/rules/share.js";
import { play, readJson, settings, start } from "./guess-helpers.js";

test("points match the vectors that the server is held to", () => {
  for (const vector of readJson("../scoring_vectors.json")) {
    assert.equal(pointsFor(settings, vector, vector.streak), vector.points, JSON.stringify(vector));
  }
});

test("a streak raises the next win, and a loss ends it", () => {
  const win = { difficulty: "hard", won: true, rows: 3, milliseconds: 9000 };
  const totals = addRounds(settings, NO_TOTALS, [win, win, { ...win, won: false }, win]);
  const winsByRows = [0, 0, 3, 0, 0, 0];
  assert.deepEqual(totals, { points: 50, played: 4, streak: 1, bestStreak: 2, winsByRows });
});

test("repeated letters are counted", () => {
  assert.equal(marksOf("THOSE", "GEESE").join(), "grey,grey,grey,green,green");
  assert.equal(marksOf("ABBEY", "BOBBY").join(), "yellow,grey,green,grey,green");
  assert.equal(marksOf("KIRIK", "KİLİT").join(), "green,grey,grey,grey,grey");
});

test("over all words of three letters, a letter is coloured as often as both words have it", () => {
  const words = Array.from({ length: 3 ** 5 }, (_, n) => n.toString(3).padStart(5, "0"));
  const count = (word) => word.split("0").length - 1;
  for (const answer of words) {
    for (const guess of words) {
      const marks = marksOf(answer, guess);
      const coloured = marks.filter((mark, place) => mark !== "grey" && guess[place] === "0");
      assert.equal(coloured.length, Math.min(count(answer), count(guess)));
      assert.equal(unusedClue(answer, [guess], answer), null);
    }
  }
});

test("a key keeps the best colour it has had", () => {
  const marks = letterMarks({ answer: "THOSE", guesses: ["GEESE", "EARTH"], hints: [2] });
  assert.deepEqual(
    [..."EGTOZ"].map((letter) => marks.get(letter)),
    ["green", "grey", "yellow", "green", undefined],
  );
});

test("a round is won by the answer, and lost after six rows", () => {
  assert.equal(play(start("THOSE"), "GEESE", "THOSE").outcome, "won");
  const five = play(start("THOSE"), ...Array(5).fill("GEESE"));
  assert.equal(five.outcome, null);
  assert.equal(play(five, "THOSE").outcome, "won");
  const lost = play(five, "GEESE");
  assert.equal(lost.outcome, "outOfRows");
  assert.deepEqual(play(lost, "THOSE"), lost);
});

test("what is not a word costs no row and is cleared; a short row stays", () => {
  const submit = (typed) => rules.submit(settings, { ...start("THOSE"), typed }, () => false);
  assert.deepEqual(submit("XXXXX"), { round: start("THOSE"), refusal: { reason: "unknown" } });
  assert.equal(submit("THO").round.typed, "THO");
  assert.equal(submit("THO").refusal.reason, "short");
  assert.equal(submit("THOSE").round.outcome, "won", "the answer needs no word list");
});

test("hard and insane must use what is revealed", () => {
  const refusal = (difficulty, first, typed) =>
    rules.submit(settings, { ...play(start("CYNIC", difficulty), first), typed }, () => true)
      .refusal;
  for (const difficulty of ["hard", "insane"]) {
    assert.deepEqual(refusal(difficulty, "CECUM", "CANDY").values, { letter: "C", count: 2 });
    assert.deepEqual(refusal(difficulty, "CANDY", "SYNCS").values, { letter: "C", place: 1 });
    assert.deepEqual(refusal(difficulty, "CANDY", "CONIC").values, { letter: "Y", count: 1 });
    assert.equal(refusal(difficulty, "CECUM", "COMIC"), undefined);
  }
  assert.equal(refusal("normal", "CECUM", "CANDY"), undefined);
});

test("hints reveal unknown places, as many as the difficulty gives", () => {
  const hinted = (round) => [1, 2, 3].reduce((last) => rules.takeHint(settings, last), round).hints;
  const hints = ["easy", "normal", "hard", "insane"].map((difficulty) =>
    hinted(play(start("THOSE", difficulty), "TOOTH")),
  );
  assert.deepEqual(hints, [[1, 3], [1], [], []]);
  assert.deepEqual(hinted(play(start("THOSE", "easy"), "WHOSE", "THESE")), []);
});

test("the insane clock runs from the first key, and setting it back gives no time", () => {
  const at = (round, now) => rules.passTime(settings, round, now);
  const waiting = at(start("THOSE", "insane"), 500_000);
  assert.equal(rules.millisecondsLeft(settings, waiting), 60_000);
  const running = at(rules.type(waiting, "T", 500_000), 559_000);
  assert.equal(at(running, 559_999).outcome, null);
  assert.equal(at(running, 560_000).outcome, "outOfTime");
  assert.equal(at(at(running, 0), 1000).outcome, "outOfTime");
  assert.equal(at(rules.type(start("THOSE", "hard"), "T", 0), 1e12).outcome, null);
});

test("the daily word advances by one a day through every change of the clocks", (context) => {
  const zone = process.env.TZ;
  context.after(() => (zone ? (process.env.TZ = zone) : delete process.env.TZ));
  const schedule = { start: "2026-01-01", days: Array.from({ length: 400 }, (_, day) => day) };
  // Santiago changes at midnight, Lord Howe by half an hour.
  for (const name of ["Europe/Madrid", "America/Santiago", "Australia/Lord_Howe", "Etc/GMT-14"]) {
    process.env.TZ = name;
    let moment = new Date(2026, 0, 1);
    for (let day = 0; day < 366; day++) {
      const midnight = moment.getTime() + millisecondsToMidnight(moment);
      assert.equal(dailyWord(schedule, localDate(moment)), day, name);
      assert.equal(dailyWord(schedule, localDate(new Date(midnight - 1))), day, name);
      moment = new Date(midnight);
    }
  }
});

test("the schedule goes round before its start and after its end", () => {
  const schedule = { start: "2026-01-01", days: ["A", "B", "C"] };
  const words = ["2025-12-31", "2026-01-04"].map((date) => dailyWord(schedule, date));
  assert.deepEqual(words, ["C", "A"]);
});

test("a free word is not a recent one, unless nothing else is left", () => {
  assert.equal(drawAnswer(["A", "B", "C"], ["A", "C"], 0.99), "B");
  assert.equal(drawAnswer(["A", "B", "C"], ["C", "A", "B"], 0), "C");
  assert.equal(drawAnswer(["A"], ["A"], 0), "A");
});

test("each challenge is met only by what it asks", () => {
  const date = "2026-03-01";
  const all = { ...settings, challengesPerDay: settings.challenges.length };
  const done = (...rounds) =>
    rounds
      .reduce((day, round) => afterRound(all, day, date, round), null)
      .done.map((key) => key.trim())
      .sort();
  const slow = play(start("THOSE"), ...Array(4).fill("GEESE"), "THOSE");
  const dull = { ...slow, hints: [0], milliseconds: 90_001 };
  const loss = rules.giveUp(start("THOSE"));
  assert.deepEqual(done(dull), []);
  assert.deepEqual(done(loss), []);
  assert.deepEqual(done(slow, loss), ["noHint", "withinSeconds 90"]);
  assert.deepEqual(done({ ...dull, guesses: slow.guesses.slice(1) }), ["withinRows 4"]);
  assert.deepEqual(done({ ...dull, date, difficulty: "hard" }), ["daily", "strict"]);
  assert.deepEqual(done({ ...dull, date: "2026-02-28" }), []);
  assert.deepEqual(done(dull, loss, dull, loss, dull), ["wins 3"]);
  assert.deepEqual(done(dull, dull), ["streak 2"]);
});

test("a new date brings three other challenges, none of them done", () => {
  const keys = (date) => challengesOn(settings, null, date).map(({ key }) => key);
  assert.equal(new Set([...keys("2026-03-01"), ...keys("2026-03-02")]).size, 6);
  const yesterday = { date: "2026-03-01", wins: 9, streak: 9, done: keys("2026-03-02") };
  assert.ok(challengesOn(settings, yesterday, "2026-03-02").every(({ isDone }) => !isDone));
});

test("a shared grid has the player's colours and no letter", () => {
  const round = play(start("THOSE"), "SHEEP", "THOSE");
  assert.equal(gridOf(round, false), "🟨🟩🟨⬛⬛\n🟩🟩🟩🟩🟩");
  assert.equal(gridOf(round, true), "🟦🟧🟦⬛⬛\n🟧🟧🟧🟧🟧");
});

test("a scrambled value comes back whole, and looks different each time", () => {
  assert.deepEqual(unscramble(scramble({ answer: "KAĞIT" }, 2 ** 32 - 1)), { answer: "KAĞIT" });
  assert.notEqual(scramble("THOSE", 1).slice(2), scramble("THOSE", 99_999).slice(6));
  assert.throws(() => unscramble(scramble({ answer: "THOSE" }, 1).slice(0, -4)));
});

test("letters that are typed and deleted start no clock, but after a guess it runs on", () => {
  const typed = rules.passTime(settings, rules.type(start("THOSE", "insane"), "A", 0), 5000);
  const cleared = rules.passTime(settings, rules.type(typed, "", 5000), 99_000);
  assert.deepEqual(cleared, start("THOSE", "insane"));
  const later = rules.type(rules.type(play(typed, "CYNIC"), "A", 5000), "", 5000);
  assert.equal(rules.passTime(settings, later, 99_000).outcome, "outOfTime");
});

test("a win that adds nothing has its reason", () => {
  const won = (rows, milliseconds) => ({
    ...play(start("THOSE", "hard"), ...Array(rows - 1).fill("PUPPY"), "THOSE"),
    milliseconds,
  });
  const reason = (round, scored) => award(settings, round, scored).reason;
  assert.equal(reason(won(6, 9000)), "last_row");
  assert.equal(reason(won(6, 3999)), "quick");
  assert.equal(reason(won(2, 9000), { ...factsOf(won(2, 8000)), points: 20 }), "counted");
  assert.equal(reason(won(2, 9000), { ...factsOf(won(2, 9000)), points: 20 }), undefined);
  assert.equal(reason(rules.giveUp(start("THOSE"))), undefined);
});

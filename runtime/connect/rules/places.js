/**
 * Where in the save a level is played: what keeps its round, and what finishing it brings.
 * A designer's preview of a named pack is kept like the campaign, but has no boosters.
 *
 * @typedef {{kind: "run", key: string, levels: number, reward: number}} RunPlace An event or a
 *   children's pack.
 * @typedef {{kind: "campaign"}
 *   | {kind: "preview", levels: number, reward: number}
 *   | RunPlace
 *   | {kind: "day", date: string}
 *   | {kind: "replay", key: string}} Place
 *
 * @typedef {object} Pay Coins that are paid at a level's end.
 * @property {"level" | "combo" | "chapter" | "daily" | "streak" | "event"} reason
 * @property {number} coins
 */

import { addDays, localDate } from "../../shell/dates.js";
import { ECONOMY } from "../economy.js";
import { diaryIn, isDatePaid, levelIn, runIn } from "./save.js";
import { goalsReached } from "./schedule.js";

/** @typedef {import("./save.js").Save} Save */
/** @typedef {import("./turn.js").Table} Table */

/** @type {Place} */
export const CAMPAIGN = { kind: "campaign" };

/** A level that is played again earns nothing, or it could be farmed. */
export const isPaid = (/** @type {Table} */ { place }) => place.kind !== "replay";

/**
 * @param {Save} save
 * @param {Table} table
 */
export function savedRound(save, { place, language }) {
  if (place.kind === "run") return runIn(save, place.key).round;
  if (place.kind === "day") return diaryIn(save, language).begun[place.date]?.round ?? null;
  if (place.kind === "replay") return save.replays[place.key] ?? null;
  return save.languages[language]?.round ?? null;
}

/**
 * Whether the level is still the one to play, and has not been solved in another tab.
 * @param {Save} save
 * @param {Table} table
 */
export function isDue(save, { place, language, level }) {
  if (place.kind === "run") return runIn(save, place.key).level === level.number;
  if (place.kind === "day") return !(place.date in diaryIn(save, language).solved);
  return place.kind === "replay" || levelIn(save, language) === level.number;
}

/** @param {import("./turn.js").Turn} turn */
export function keepRound({ save, round, place, language, level, now }) {
  if (place.kind === "run") {
    save.runs[place.key] = { ...runIn(save, place.key), level: level.number, round };
  } else if (place.kind === "day") {
    const { solved, begun } = diaryIn(save, language);
    const kept = Object.entries(begun).filter(([, day]) => isTouched(day.round));
    const on = begun[place.date]?.on ?? localDate(new Date(now));
    save.diaries[language] = {
      solved,
      begun: { ...Object.fromEntries(kept), [place.date]: { on, round } },
    };
  } else if (place.kind === "replay") {
    const kept = Object.entries(save.replays).filter(([, replay]) => isTouched(replay));
    save.replays = { ...Object.fromEntries(kept), [place.key]: round };
  } else save.languages[language] = { level: level.number, round };
}

/** Days and replays that were only looked at are not kept, or the save would grow for ever. */
const isTouched = (/** @type {import("./save.js").Round} */ { found, hinted, bonus }) =>
  found.length + hinted.length + bonus.length > 0;

/**
 * Records the level as solved, and returns what this has paid.
 * @param {import("./turn.js").Turn} turn
 * @returns {Pay[]}
 */
export function moveOn(turn) {
  const { save, place, language, level, endsChapter } = turn;
  const next = { level: level.number + 1, round: null };
  if (place.kind === "day") return solveDay(turn, place.date);
  if (place.kind === "replay") {
    delete save.replays[place.key];
    return [];
  }
  if (place.kind === "run") {
    save.runs[place.key] = { ...runIn(save, place.key), ...next };
    return [{ reason: "event", coins: payRun(save, place) }];
  }
  save.languages[language] = next;
  if (place.kind === "preview") {
    return [pay(save, "event", level.number === place.levels ? place.reward : 0)];
  }
  const { rewards } = ECONOMY;
  return [
    pay(save, "level", rewards.level),
    pay(save, "chapter", endsChapter ? rewards.chapter : 0),
  ];
}

/**
 * @param {import("./turn.js").Turn} turn
 * @param {string} date
 */
function solveDay({ save, language, now }, date) {
  const { every, rewards } = ECONOMY;
  const { solved, begun } = diaryIn(save, language);
  const coins = isDatePaid(save, date) ? 0 : rewards.daily;
  // Midnight must not cost the streak of a player who is in the middle of the puzzle.
  const lastDay = addDays(date, begun[date].on <= date ? 1 : 0);
  solved[date] = localDate(new Date(now)) <= lastDay ? "on time" : "late";
  delete begun[date];
  const goals = goalsReached(solved, date, every.streak_days);
  return [pay(save, "daily", coins), pay(save, "streak", goals * rewards.streak)];
}

/**
 * @param {Save} save Changed.
 * @param {Pay["reason"]} reason
 * @param {number} coins
 * @returns {Pay}
 */
export function pay(save, reason, coins) {
  save.coins += coins;
  return { reason, coins };
}

/**
 * Pays a finished run's reward, unless it has been paid, and returns the coins.
 * @param {Save} save Changed.
 * @param {RunPlace} place
 */
export function payRun(save, { key, levels, reward }) {
  const run = runIn(save, key);
  if (run.level <= levels || run.isPaid) return 0;
  save.runs[key] = { ...run, isPaid: true };
  save.coins += reward;
  return reward;
}

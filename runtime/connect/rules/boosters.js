import { ECONOMY } from "../economy.js";
import { SETTINGS } from "../settings.js";
import { openCells, solvedWords } from "./board.js";
import { pick } from "./chance.js";
import { charge, earn } from "./turn.js";

/** @typedef {import("./turn.js").Turn} Turn */

const BOOSTERS = SETTINGS.boosters;

/** @param {number} level */
export function boosterOf(level) {
  const turn = (level - BOOSTERS.from) / BOOSTERS.every;
  return turn >= 0 && Number.isInteger(turn) ? BOOSTERS.order[turn % BOOSTERS.order.length] : null;
}

/**
 * @param {import("./turn.js").Table} table
 * @returns {import("./save.js").Booster | null}
 */
export function newBooster({ place, level, random }) {
  const kind = place.kind === "campaign" ? boosterOf(level.number) : null;
  if (kind === null) return null;
  if (kind === "ufo") return { kind, leavesAt: null };
  // Away from the crossings, so that one particular word is needed.
  const cells = level.words.flatMap((word) => word.cells);
  const uncrossed = cells.filter((cell) => cells.indexOf(cell) === cells.lastIndexOf(cell));
  const cell = pick(uncrossed, random) ?? cells[0];
  if (kind !== "bomb") return { kind, cell };
  const { moves, movesAWord } = BOOSTERS.bomb;
  return { kind, cell, moves: Math.max(moves, Math.round(level.words.length * movesAWord)) };
}

/**
 * The numbers that a booster's explanation names.
 * @param {import("./save.js").Booster["kind"]} kind
 * @returns {Record<string, number>}
 */
export function boosterFacts(kind) {
  if (kind === "bomb") return BOOSTERS.bomb;
  return { seconds: BOOSTERS.ufo.seconds, coins: ECONOMY.rewards[kind] };
}

/** Whether play has stopped until the player buys moves or lets the bomb go off. */
export const isBombOut = (/** @type {import("./save.js").Round} */ { booster }) =>
  booster?.kind === "bomb" && booster.moves === 0;

/**
 * The booster's answer to a move.
 * @param {Turn} turn
 * @param {boolean} counts A board word or a miss, which burns the fuse and moves the monster.
 */
export function advanceBooster(turn, counts) {
  const { level, round, now, random } = turn;
  const { booster } = round;
  if (!booster) return;
  if (booster.kind === "ufo") {
    if (solvedWords(level, round).length) booster.leavesAt ??= now + BOOSTERS.ufo.seconds * 1000;
    if (now > (booster.leavesAt ?? now)) round.booster = null;
    return;
  }
  const open = openCells(level, round);
  if (!open.includes(booster.cell)) {
    round.booster = null;
    if (booster.kind === "bomb") turn.events.push({ type: "defused", cell: booster.cell });
    else earn(turn, ECONOMY.rewards[booster.kind], booster.kind, [booster.cell]);
  } else if (counts && booster.kind === "bomb") {
    booster.moves -= 1;
  } else if (counts && booster.kind === "monster") {
    const others = open.filter((cell) => cell !== booster.cell);
    booster.cell = pick(others, random) ?? booster.cell;
  }
}

/** @param {Turn} turn */
export function catchUfo(turn) {
  const { booster } = turn.round;
  if (booster?.kind !== "ufo" || booster.leavesAt === null) return;
  if (turn.now <= booster.leavesAt) earn(turn, ECONOMY.rewards.ufo, "ufo");
  turn.round.booster = null;
}

/** @param {Turn} turn */
export function loseUfo({ round }) {
  if (round.booster?.kind === "ufo") round.booster = null;
}

/**
 * @param {Turn} turn
 * @param {number} price Nothing, after a rewarded video.
 */
export function buyBombMoves(turn, price) {
  const { booster } = turn.round;
  if (booster?.kind === "bomb" && charge(turn, price)) booster.moves += BOOSTERS.bomb.extraMoves;
}

/**
 * The blast takes the spelled words and the combo. What was paid for stays.
 * @param {Turn} turn
 */
export function explodeBomb({ round, events }) {
  if (round.booster?.kind !== "bomb") return;
  events.push({ type: "exploded", cell: round.booster.cell });
  Object.assign(round, { booster: null, found: [], combo: 0, comboCoins: 0 });
}

import { ECONOMY } from "../economy.js";
import { SETTINGS } from "../settings.js";
import { openCells } from "./board.js";
import { shuffled } from "./chance.js";
import { endLesson } from "./lessons.js";
import { isPaid } from "./places.js";
import { levelIn } from "./save.js";
import { charge } from "./turn.js";

/** @typedef {import("./turn.js").Turn} Turn */
/** @typedef {import("./save.js").Hint} Hint */

/** @param {number} level The player's in the campaign, whatever they are playing. */
export const severalTiles = (level) =>
  SETTINGS.severalTiles.filter(({ from }) => from <= level).at(-1)?.tiles ?? 1;

/**
 * What a hint would be paid with. Its tutorial is on the house.
 * @param {import("./save.js").Save} save
 * @param {import("./save.js").Round} round
 * @param {Hint} hint
 */
export function paymentFor(save, round, hint) {
  return round.lesson === hint ? "lesson" : save.hints[hint] > 0 ? "hand" : "coins";
}

/**
 * A hint that would reveal nothing costs nothing.
 * @param {Turn} turn
 * @param {Hint} hint
 * @param {number} [chosen] The cell, for the chosen-tile hint.
 */
export function useHint(turn, hint, chosen) {
  const { save, round, level, events } = turn;
  const open = shuffled(openCells(level, round), turn.random);
  const target = hint === "rocket" ? rocketTarget(turn, open) : undefined;
  const cells = {
    random: open.slice(0, 1),
    chosen: open.filter((cell) => cell === chosen),
    several: open.slice(0, severalTiles(levelIn(save, turn.language))),
    rocket: target ? endsOf(target).filter((cell) => open.includes(cell)) : [],
  }[hint];
  if (!cells.length) return void events.push({ type: "refused", reason: "useless" });

  const payment = paymentFor(save, round, hint);
  if (payment === "coins" && !charge(turn, ECONOMY.prices[hint])) return;
  if (payment === "hand") save.hints[hint] -= 1;
  endLesson(turn, hint);
  round.hinted.push(...cells);
  round.spent.push({ hint, cells });
  if (target && isPaid(turn)) {
    const taken = [...cells, ...round.rockets.flatMap((rocket) => rocket.cells)];
    const rest = target.cells.filter((cell) => open.includes(cell) && !taken.includes(cell));
    if (rest.length) round.rockets.push({ id: target.id, cells: rest });
  }
  events.push({ type: "hint", hint, cells });
}

/**
 * The word that a rocket does most for: the most open ends, then the most open tiles.
 * @param {Turn} turn
 * @param {number[]} open
 */
function rocketTarget({ level, random }, open) {
  const count = (/** @type {number[]} */ cells) => cells.filter((c) => open.includes(c)).length;
  return shuffled(level.words, random)
    .filter((word) => count(endsOf(word)) > 0)
    .sort((a, b) => count(endsOf(b)) - count(endsOf(a)) || count(b.cells) - count(a.cells))
    .at(0);
}

/** @param {import("./level.js").BoardWord} word */
const endsOf = ({ cells }) => [cells[0], cells[cells.length - 1]];

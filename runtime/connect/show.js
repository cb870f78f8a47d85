/** Turns what a move did into sight, sound and speech. */

import { el } from "../shell/dom.js";
import { announce, toast } from "../shell/messages.js";
import { pulse, shake } from "../shell/motion.js";
import { sprite } from "../shell/sprites.js";
import { showShop } from "./dialogs/shop.js";
import { solvedWords } from "./rules/board.js";
import { centreOf, explosion, flash, fly, sparkle } from "./view/effects.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./rules/turn.js").GameEvent} GameEvent */

const PRAISES = 5;
const POP = { scale: [0.3, 1.15, 1, 1, 1, 1.1], opacity: [0, 1, 1, 1, 1, 0] };

/**
 * Call before the move is saved and drawn: tiles and coins then wait for their animations.
 * @param {Game} game
 * @param {GameEvent[]} events
 */
export function holdBack({ board, wallet }, events) {
  for (const event of events) {
    if (event.type === "word") board.hold(event.word.cells);
    if (event.type === "hint") board.hold(event.cells);
    if (event.type === "completed") board.hold(event.words.flatMap(({ cells }) => cells));
    if ("coins" in event) wallet.purse.expect(event.coins);
    if ("pays" in event) for (const { coins } of event.pays) wallet.purse.expect(coins);
  }
}

/**
 * @param {Game} game
 * @param {GameEvent} event
 * @returns {Promise<unknown>} Settles when the next event may be shown.
 */
export async function show(game, event) {
  const { app, board, pill, tools } = game;
  const { t, sound } = app;
  switch (event.type) {
    case "word":
      return showWord(game, event.word);
    case "short":
    case "stray":
    case "wrong":
    case "repeat":
    case "uncounted":
    case "bonus":
      pill.judge(event.text, event.type, t(`word.${event.type}`));
      sound.play(event.type === "wrong" || event.type === "bonus" ? event.type : "repeat");
      announce(`${event.text}: ${t(`word.${event.type}`)}`);
      if (event.type === "wrong") navigator.vibrate?.(app.preferences.current.sound ? 40 : 0);
      if (event.type === "bonus") return showBonus(game);
      if (event.type !== "repeat") return;
      return event.cells.length ? board.highlight(event.cells) : pulse(tools.buttons.bonus);
    case "hint":
      return showHint(game, event.hint, event.cells);
    case "refused":
      sound.play("repeat");
      return event.reason === "coins" ? showShop(game.wallet, true) : toast(t("hint.useless"));
    case "completed":
      announce(t("word.completed", { words: event.words.map(({ text }) => text).join(", ") }));
      sound.play("right");
      return Promise.all(event.words.flatMap(({ cells }) => cells.map((cell) => board.land(cell))));
    case "coins":
      return showCoins(game, event);
    case "defused":
      sparkle(centreOf(board.tile(event.cell)), 10);
      sound.play("bonus");
      return toast(t("bomb.defused"));
    case "exploded":
      sound.play("boom");
      toast(t("bomb.exploded"));
      shake(board.element);
      return explosion(centreOf(board.tile(event.cell)));
    case "updated":
      return showLoss(game, event);
    case "finished":
      sound.play("win");
      return board.celebrate();
  }
}

/**
 * @param {Game} game
 * @param {import("./rules/level.js").BoardWord} word
 */
function showWord({ app, board, course, dial, level, pill, round }, word) {
  const { t, sound } = app;
  const count = level.words.length - solvedWords(level, round).length;
  const praise = course.theme.has(word.text)
    ? t("event.theme_word")
    : round.combo > 1 && t(`combo.${Math.min(round.combo - 1, PRAISES)}`);
  pill.judge(word.text, "right");
  sound.play("right", Math.min(round.combo - 1, PRAISES));
  announce(`${t("word.found", { word: word.text, count })} ${praise || ""}`);
  if (praise)
    flash(el("b", { class: "praise" }, praise), centreOf(dial.element), POP, { duration: 950 });
  return board.flyIn(word, pill.letterPlaces());
}

/**
 * @param {Game} game
 * @param {import("./rules/round.js").Loss} loss
 */
function showLoss({ app }, { restarted, refunds }) {
  const { dialogs, t } = app;
  dialogs.show({
    title: t("update.title"),
    isUnasked: true,
    body: [
      t(restarted ? "update.restarted" : "update.changed"),
      refunds.length > 0 && t("update.refund", { count: refunds.length }),
    ],
    actions: [{ label: t("update.play"), value: "" }],
  });
}

/** @param {Game} game */
async function showBonus({ pill, tools }) {
  const jar = tools.buttons.bonus;
  await fly(sprite("star", "flying-coin"), centreOf(pill.element), centreOf(jar), { bend: -0.25 });
  sparkle(centreOf(jar));
  pulse(jar);
}

/**
 * @param {Game} game
 * @param {import("./rules/save.js").Hint} hint
 * @param {number[]} cells
 */
function showHint({ app, board, level, tools }, hint, cells) {
  app.sound.play(hint === "rocket" ? "whoosh" : "hint");
  announce(
    app.t("hint.shown", { letters: cells.map((cell) => level.letters.get(cell)).join(", ") }),
  );
  const from = centreOf(tools.buttons[hint]);
  const flights = cells.map(async (cell, index) => {
    const to = centreOf(board.tile(cell));
    const missile = sprite(hint === "rocket" ? "hint_rocket" : "star", "missile");
    // The rocket's picture points up and to the right.
    const heading = Math.atan2(to.y - from.y, to.x - from.x) + Math.PI / 4;
    missile.style.rotate = `${heading}rad`;
    const bend = from.x > innerWidth / 2 ? -0.12 : 0.12;
    await fly(missile, from, to, { bend, delay: index * 120, scales: [0, 1.2, 1.1, 0.8] });
    sparkle(to);
    board.land(cell);
  });
  return Promise.all(flights);
}

/**
 * @param {Game} game
 * @param {Extract<GameEvent, {type: "coins"}>} event
 */
function showCoins({ app, board, tools, ufoPlace, wallet }, { coins, reason, cells }) {
  const origin = reason === "ufo" ? ufoPlace : centreOf(tools.buttons.bonus);
  const sources = cells.length ? cells.map((cell) => centreOf(board.tile(cell))) : [origin];
  const picture = {
    monster: "monster_caught",
    gold: "gold_pack",
    ufo: "ufo",
    bonus: "gift",
    rocket: "",
    theme: "",
  }[reason];
  if (picture) flash(sprite(picture, "caught"), sources[0], POP, { duration: 900 });
  toast(app.t(`earned.${reason}`, { coins }));
  sparkle(sources[0], 8);
  wallet.purse.collect(coins, sources);
}

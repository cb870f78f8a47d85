import { isGameKey } from "../shell/dom.js";
import { shake } from "../shell/motion.js";
import { HINTS } from "./rules/save.js";

/**
 * Letters spell, Enter submits, Backspace undoes, Escape clears, Space shuffles, 1 to 4 hint.
 * @param {import("./game.js").Game} game
 * @param {KeyboardEvent} event
 */
export function pressKey(game, event) {
  const { dial } = game;
  if (!isGameKey(event) || dial.element.inert) return;
  const { key, repeat } = event;
  const letter = game.app.pack.capital(key);
  const focused =
    document.activeElement instanceof HTMLButtonElement ? document.activeElement : null;
  // A tile keeps the focus after the target hint, for the arrows. Enter is enough to press it.
  const isIdleTile = focused?.matches(".board-space:not(.choosing) .tile");
  const hint = HINTS[Number(key) - 1];

  if (letter) {
    // Otherwise the Enter that ends the word would press that button.
    focused?.blur();
    game.stopChoosing();
    const fits = dial.type(letter, (typed) => game.app.pack.joined(typed));
    if (!fits && dial.text) shake(game.pill.element);
  } else if (key === "Backspace") dial.undo();
  else if (key === "Escape") {
    game.stopChoosing();
    dial.clear();
  } else if (key === "Enter" && !focused) dial.submit();
  else if (key === " " && (!focused || isIdleTile)) {
    if (!repeat) game.use("shuffle");
  } else if (hint && !repeat) game.use(hint);
  else return;
  event.preventDefault();
}

import { marksOf } from "./marks.js";

const SQUARES = { green: "🟩", yellow: "🟨", grey: "⬛" };
const CONTRAST_SQUARES = { green: "🟧", yellow: "🟦", grey: "⬛" };

/**
 * The round as coloured squares, which give no letter away.
 * @param {{answer: string, guesses: string[]}} round
 * @param {boolean} highContrast
 */
export function gridOf({ answer, guesses }, highContrast) {
  const squares = highContrast ? CONTRAST_SQUARES : SQUARES;
  const rows = guesses.map((guess) => marksOf(answer, guess).map((mark) => squares[mark]));
  return rows.map((row) => row.join("")).join("\n");
}

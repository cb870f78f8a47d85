/** What a guess reveals about the answer. */

/** @typedef {"green" | "yellow" | "grey"} Mark */

/** @type {Mark[]} From the least telling to the most. */
const MARKS = ["grey", "yellow", "green"];

/**
 * Each letter of the answer colours one letter of the guess at most, and greens go first.
 * @param {string} answer
 * @param {string} guess
 * @returns {Mark[]}
 */
export function marksOf(answer, guess) {
  const unmatched = [...answer].filter((letter, place) => guess[place] !== letter);
  return [...guess].map((letter, place) => {
    if (answer[place] === letter) return "green";
    if (!unmatched.includes(letter)) return "grey";
    unmatched.splice(unmatched.indexOf(letter), 1);
    return "yellow";
  });
}

/**
 * The most telling mark that each letter has had, for the keyboard.
 * @param {{answer: string, guesses: string[], hints: number[]}} round
 */
export function letterMarks({ answer, guesses, hints }) {
  /** @type {Map<string, Mark>} */
  const best = new Map(hints.map((place) => [answer[place], "green"]));
  for (const guess of guesses) {
    marksOf(answer, guess).forEach((mark, place) => {
      const known = best.get(guess[place]);
      if (!known || MARKS.indexOf(mark) > MARKS.indexOf(known)) best.set(guess[place], mark);
    });
  }
  return best;
}

/**
 * The first revealed fact that `guess` does not use, or null if it uses them all.
 * @param {string} answer
 * @param {string[]} earlier
 * @param {string} guess
 * @returns {import("./round.js").Refusal | null}
 */
export function unusedClue(answer, earlier, guess) {
  for (const [place, letter] of [...answer].entries()) {
    if (guess[place] !== letter && earlier.some((word) => word[place] === letter)) {
      return { reason: "place", values: { letter, place: place + 1 } };
    }
  }
  for (const word of earlier) {
    for (const letter of word) {
      const count = Math.min(countOf(letter, word), countOf(letter, answer));
      if (countOf(letter, guess) < count) return { reason: "letter", values: { letter, count } };
    }
  }
  return null;
}

/**
 * @param {string} letter
 * @param {string} word
 */
const countOf = (letter, word) => word.split(letter).length - 1;

/** Follows an edit to a word or to a few levels without reading the whole pack again. */

/**
 * @param {import("./api.js").Content} content
 * @param {import("./api.js").Patch} patch
 * @returns {import("./api.js").Content}
 */
export function patched(content, patch) {
  const fresh = new Map(patch.levels.map((level) => [level[0], level]));
  /** @type {Map<string, number>} */
  const places = new Map();
  /** @type {typeof content.scores} */
  const scores = [];
  /** @type {typeof content.levels} */
  const levels = content.levels.map((old) => {
    const source = fresh.has(old[0]) ? patch : content;
    const [number, difficulty, dial, width, height, placements, play] = fresh.get(old[0]) ?? old;
    const placeOf = (/** @type {number} */ at) => {
      const word = source.words[at];
      if (!places.has(word)) places.set(word, scores.push(source.scores[at]) - 1);
      return places.get(word) ?? 0;
    };
    return [
      number,
      difficulty,
      dial,
      width,
      height,
      placements.map(([at, x, y, down]) => [placeOf(at), x, y, down]),
      play,
    ];
  });
  const words = [...places.keys()];
  const others = content.concerns.filter(({ level }) => !fresh.has(level));
  const accepted = new Set([...content.words, ...content.otherWords]);
  const [edited = "", isAccepted = false] = patch.word ?? [];
  if (isAccepted) accepted.add(edited);
  else accepted.delete(edited);
  const players = content.players && {
    ...content.players,
    refused: content.players.refused.filter(([word]) => word !== edited),
  };
  return {
    ...content,
    players,
    words,
    scores,
    levels,
    otherWords: [...accepted].filter((word) => !places.has(word)),
    concerns: [...others, ...patch.concerns],
    seen: [...content.seen.filter((number) => !fresh.has(number)), ...patch.seen],
    results: [...content.results.filter(([number]) => !fresh.has(number)), ...patch.results],
    figures: { ...content.figures, distinct_board_words: words.length },
  };
}

/** Calls the server's actions, which levelgen/editor/actions.py lists. */

/**
 * @typedef {import("../../review/report/page/board.js").Placed} Placed
 * @typedef {import("../../review/report/page/pack.js").Content} Content
 * @typedef {{dial: string, placed: Placed[]}} Board
 * @typedef {Board & {difficulty: number, coverage: number, hitRate: number, conflicts: string[]}} Candidate
 * @typedef {Pick<Content, "words" | "scores" | "levels" | "concerns" | "seen" | "results">} Levels
 * @typedef {Levels & {word?: [text: string, isAccepted: boolean]}} Patch
 *
 * @typedef {object} LevelParts
 * @property {string} fingerprint
 * @property {[string, number | null][]} bonus
 * @property {string[]} leftOut Those of the bonus words that players will try.
 * @property {string[]} locked
 * @property {Record<string, string>} cannotAdd Why, for each bonus word that cannot join the board.
 * @property {Record<string, string>} cannotDrop Why, for each word that cannot leave it.
 * @property {boolean} hasOtherLayout
 * @property {string[]} mendedByLayout The kinds of reason that another layout does away with.
 * @property {boolean} isEdited
 * @property {boolean} isCampaign Only a campaign has boosters.
 * @typedef {Candidate & LevelParts} Details
 * @typedef {Candidate & {concerns: string[], keys: string[]}} Offer
 *
 * @typedef {object} State
 * @property {string} stamp Changes whenever a file behind the pack does.
 * @property {string | null} undo
 * @property {string | null} redo
 * @property {[label: string, done: number, total: number] | null} stage
 *
 * @typedef {{pack: string, levels: number[]}} StepPlace
 * @typedef {State & {said: string, before: string, patch?: Patch, place: StepPlace | null}} Outcome
 */

const TOKEN_KEY = "levelgen editor token";

/** What the server would not do, in words for the designer. */
export class Refusal extends Error {}

// Out of the address bar, the token is not copied along with a link to a level.
const given = new URLSearchParams(location.search).get("token");
if (given) {
  localStorage.setItem(TOKEN_KEY, given);
  history.replaceState(null, "", location.pathname + location.hash);
}

/**
 * @param {string} action
 * @param {object} values
 */
export const call = (action, values = {}) => post(action, JSON.stringify(values));

/**
 * @param {string} action
 * @param {Record<string, string>} values
 * @param {File} file
 */
export const upload = (action, values, file) =>
  post(`${action}?${new URLSearchParams(values)}`, file);

/**
 * @param {string} action
 * @param {BodyInit} body
 * @returns {Promise<any>}
 */
async function post(action, body) {
  const headers = { "X-Levelgen-Token": localStorage.getItem(TOKEN_KEY) ?? "" };
  const request = { method: "POST", headers, body };
  const response = await fetch(`/api/${action}`, request).catch(() => null);
  if (!response) throw new Refusal("The editor has stopped. Run `levelgen edit` again.");
  if (response.status >= 500) throw new Refusal("That failed. The terminal has the details.");
  if (!response.ok) throw new Refusal(await response.text());
  const reply = await response.json();
  if (reply.error) throw new Refusal(reply.error);
  return reply;
}

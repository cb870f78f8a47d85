/** Calls to `levelgen serve`. docs/reference/scoreboard.md describes the routes. */

import { areTotals } from "./rules/scoring.js";

// A question is soon asked again. A change gets longer, as the server must write it to disk.
const [READ_TIMEOUT_MS, WRITE_TIMEOUT_MS] = [4000, 10_000];

/**
 * @typedef {import("./rules/scoring.js").Totals & {name: string, rank: number}} Standing
 * @typedef {{profile: Standing, token: string, code?: string}} SignIn
 * @typedef {{profile: Standing, points: number, repeat: boolean}} Receipt
 * @typedef {{profile: Standing, dailies?: import("./rules/scoring.js").Scored[]}} Account
 * @typedef {{rank: number, name: string, points: number}} Place
 */

export class ScoreboardError extends Error {
  /**
   * @param {string} reason The server's `error`, or "unavailable" when it gave no answer.
   * @param {number} [waitSeconds]
   * @param {string} [rule] "banned" for a name that holds a banned word.
   */
  constructor(reason, waitSeconds = 0, rule = "") {
    super(reason);
    this.reason = reason;
    this.waitSeconds = waitSeconds;
    this.rule = rule;
  }
}

export class Scoreboard {
  #address;

  /** @param {URL} address */
  constructor(address) {
    this.#address = address;
  }

  /** @type {(name: string, secret: string) => Promise<SignIn>} */
  create = (name, secret) => this.#call("profiles", isSignIn, null, { name, secret });

  /** @type {(name: string, code: string) => Promise<SignIn>} */
  recover = (name, code) => this.#call("recoveries", isSignIn, null, { name, code });

  /** @type {(token: string, facts: import("./rules/scoring.js").Facts) => Promise<Receipt>} */
  send = (token, facts) => this.#call("rounds", hasTotals, token, facts);

  /** @type {(token: string) => Promise<Account>} */
  account = (token) => this.#call("profile", hasTotals, token);

  /** @type {() => Promise<Place[]>} */
  top = async () => (await this.#call("top", (reply) => Array.isArray(reply?.top), null)).top;

  /**
   * @param {string} route
   * @param {(reply: any) => boolean} isSound A hotel's login page also answers with status 200.
   * @param {string | null} token
   * @param {object} [body]
   */
  async #call(route, isSound, token, body) {
    if (globalThis.navigator?.onLine === false) throw new ScoreboardError("unavailable");
    const response = await fetch(new URL(route, this.#address), {
      method: body ? "POST" : "GET",
      headers: {
        ...(body && { "Content-Type": "application/json" }),
        ...(token && { Authorization: `Bearer ${token}` }),
      },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(body ? WRITE_TIMEOUT_MS : READ_TIMEOUT_MS),
    }).catch(() => null);
    const reply = await response?.json().catch(() => null);
    if (response?.ok && isSound(reply)) return reply;
    const waitSeconds = Number(response?.headers.get("Retry-After")) || 0;
    throw new ScoreboardError(reply?.error ?? "unavailable", waitSeconds, reply?.rule);
  }
}

const hasTotals = (/** @type {any} */ reply) => areTotals(reply?.profile);
const isSignIn = (/** @type {any} */ reply) => hasTotals(reply) && typeof reply.token === "string";

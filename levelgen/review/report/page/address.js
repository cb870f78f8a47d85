/** What the address says: #tr/2500?search=KİTAP&from=boards. */

/**
 * @typedef {object} Place
 * @property {string} pack
 * @property {string} level As it was typed. Empty if none is open.
 * @property {string} search
 * @property {string} reason The second-look list's filter.
 * @property {string} from The list that Previous and Next go through.
 */

const QUERY_KEYS = /** @type {const} */ (["search", "reason", "from"]);

/** @returns {Place} */
export function currentPlace() {
  const [path, ...rest] = location.hash.slice(1).split("?");
  const [pack, level = ""] = path.split("/").map(decoded);
  const query = new URLSearchParams(rest.join("?"));
  const [search, reason, from] = QUERY_KEYS.map((key) => query.get(key) ?? "");
  return { pack, level, search, reason, from };
}

/** The present address with these parts changed. @param {Partial<Place>} changes */
export function addressWith(changes) {
  const place = { ...currentPlace(), ...changes };
  const query = new URLSearchParams(QUERY_KEYS.filter((k) => place[k]).map((k) => [k, place[k]]));
  const path = `#${encodeURIComponent(place.pack)}/${encodeURIComponent(place.level)}`;
  return `${query}` ? `${path}?${query}` : path;
}

/** Changes the address and adds nothing to the history. @param {Partial<Place>} changes */
export const notePlace = (changes) => history.replaceState(history.state, "", addressWith(changes));

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text; // a link that was cut short
  }
}

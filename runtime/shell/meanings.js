import { el, fill } from "./dom.js";

/** @typedef {import("./pack.js").Pack} Pack */

const INDEX = "meanings/index.json";

/**
 * A word's senses with their credit, and a link to the online dictionary. Fills in when loaded.
 * @param {Pick<import("./app.js").App, "pack" | "t">} app
 * @param {string} word
 */
export function meaningOf({ pack, t }, word) {
  const element = el("div", { class: "meaning", "aria-live": "polite" });
  const href = pack.manifest.dictionary?.replace("{word}", () =>
    encodeURIComponent(pack.lowerCase(word)),
  );
  const link = href && el("a", { href, target: "_blank", rel: "noopener" }, t("meaning.online"));
  lookUp(pack, word).then(
    ({ senses, credit }) => {
      if (!senses.length) return fill(element, el("p", {}, t("meaning.none")), link);
      const list = el("ol", { lang: pack.language }, ...senses.map((s) => el("li", {}, s)));
      fill(element, list, link, el("small", {}, credit));
    },
    () => fill(element, el("p", {}, t("meaning.offline")), link),
  );
  return element;
}

/**
 * Stores these words' meanings for offline play.
 * @param {Pack} pack
 * @param {string[]} words
 */
export async function keepMeanings(pack, words) {
  if (!pack.has(INDEX)) return;
  try {
    const [{ shards }, { ids }] = await Promise.all([pack.json(INDEX), pack.words()]);
    await pack.keep([...new Set(words.map((word) => shardOf(ids.get(word), shards)))]);
  } catch {
    // Offline already: the meaning's dialog will say so.
  }
}

/**
 * @param {Pack} pack
 * @param {string} word
 * @returns {Promise<{senses: string[], credit: string}>}
 */
async function lookUp(pack, word) {
  if (!pack.has(INDEX)) return { senses: [], credit: "" };
  const [{ shards, credit }, { ids }] = await Promise.all([pack.json(INDEX), pack.words()]);
  const shard = shardOf(ids.get(word), shards);
  return { senses: (pack.has(shard) && (await pack.json(shard))[word]) || [], credit };
}

/**
 * @param {number | undefined} id
 * @param {number} shards
 */
const shardOf = (id, shards) => `meanings/${(id ?? 0) % shards}.json`;

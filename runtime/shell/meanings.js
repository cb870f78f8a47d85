import { el, fill } from "./dom.js";

/** @typedef {import("./pack.js").Pack} Pack */

const INDEX = "meanings/index.json";
const SPELLINGS = "meanings/spellings.json";

/**
 * A word's senses with their credit, and a link to the online dictionary. Fills in when loaded.
 * @param {import("./app.js").App} app
 * @param {string} word
 * @param {Pack} [pack] The one that has the word, if it is not the language's own.
 */
export function meaningOf(app, word, pack = app.pack) {
  const { t } = app;
  const element = el("div", { class: "meaning", "aria-live": "polite" });
  lookUp(pack, word).then(
    ({ headword, spelling, senses, credit }) => {
      const link = !app.isForChildren && dictionaryLink({ pack, t }, spelling);
      if (!senses.length) return fill(element, el("p", {}, t("meaning.none")), link);
      const lang = pack.language;
      const saysMore = headword !== word || spelling !== pack.lowerCase(word);
      const entry = saysMore && el("dfn", { lang }, spelling);
      const list = el("ol", { lang }, ...senses.map((sense) => el("li", {}, sense)));
      fill(element, entry, list, link, el("small", {}, credit));
    },
    () => {
      const link = !app.isForChildren && dictionaryLink({ pack, t }, pack.lowerCase(word));
      fill(element, el("p", {}, t("meaning.offline")), link);
    },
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
    const files = new Set(words.map((word) => shardOf("meanings", ids.get(word), shards)));
    if (pack.has(SPELLINGS)) files.add(SPELLINGS);
    await pack.keep([...files]);
  } catch {
    // Offline already: the meaning's dialog will say so.
  }
}

/**
 * @param {Pick<import("./app.js").App, "pack" | "t">} app
 * @param {string} spelling
 */
function dictionaryLink({ pack, t }, spelling) {
  const href = pack.manifest.dictionary?.replace("{word}", () => encodeURIComponent(spelling));
  return href && el("a", { href, target: "_blank", rel: "noopener" }, t("meaning.online"));
}

/**
 * The word's entry in the pack's dictionary. An inflection has that of its headword.
 * @param {Pack} pack
 * @param {string} word
 * @returns {Promise<{headword: string, spelling: string, senses: string[], credit: string}>}
 */
async function lookUp(pack, word) {
  const plain = { headword: word, spelling: pack.lowerCase(word), senses: [], credit: "" };
  if (!pack.has(INDEX)) return plain;
  const [index, { ids }] = await Promise.all([pack.json(INDEX), pack.words()]);
  /** @type {(path: string, key: string) => Promise<any>} */
  const read = async (path, key) => (pack.has(path) ? (await pack.json(path))[key] : undefined);
  /** @param {string} key */
  const sensesOf = (key) => read(shardOf("meanings", ids.get(key), index.shards), key);

  let headword = word;
  let senses = await sensesOf(word);
  if (!senses && index.headword_shards) {
    const shard = shardOf("meanings/headwords", ids.get(word), index.headword_shards);
    headword = (await read(shard, word)) ?? word;
    senses = await sensesOf(headword);
  }
  const spelling = (await read(SPELLINGS, headword)) ?? pack.lowerCase(headword);
  return { headword, spelling, senses: senses ?? [], credit: index.credit };
}

/**
 * @param {string} folder
 * @param {number | undefined} id
 * @param {number} shards
 */
const shardOf = (folder, id, shards) => `${folder}/${(id ?? 0) % shards}.json`;

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const RUNTIME = new URL("../../runtime/", import.meta.url);
const read = (path) => readFileSync(new URL(path, RUNTIME), "utf8");
const TEXTS = Object.fromEntries(
  readdirSync(new URL("text/", RUNTIME)).map((name) => [
    name.replace(".json", ""),
    JSON.parse(read(`text/${name}`)),
  ]),
);

// Letters and small words that only one of the languages has.
const MARKS = {
  en: /(?<![\p{L}'])(the|and|you|your|with|of|to|is|for|word|words|level|coins)(?!\p{L})/iu,
  tr: /[ğĞıİşŞçÇöÖ]|(?<!\p{L})(bir|ve|kelime|yok)(?!\p{L})/u,
  es: /[ñÑ¿¡áéíóú]|(?<!\p{L})(una|los|las|para|palabra|nivel|monedas)(?!\p{L})/u,
};
// Words that two of the languages really share.
const SHARED_WORDS = new Set(["Normal"]);

const placeholders = (text) => [...new Set(text.match(/\{[^}]*\}|[{}]/g))].sort();
const prose = (text) => text.replace(/\{\w+\}/g, "");

/** Every fault of a set of text files, as "language key: fault". */
function faultsOf(texts) {
  const keys = new Set(Object.values(texts).flatMap(Object.keys));
  const faults = [];
  for (const [language, strings] of Object.entries(texts)) {
    const others = Object.keys(texts).filter((other) => other !== language);
    for (const key of keys) {
      const text = strings[key];
      const note = (fault) => faults.push(`${language} ${key}: ${fault}`);
      if (!text?.trim()) {
        note("missing");
        continue;
      }
      if (`${placeholders(text)}` !== `${placeholders(texts.en[key] ?? text)}`)
        note("placeholders");
      const hasOwnWords = prose(text)
        .match(/\p{L}{3,}/gu)
        ?.some((word) => !SHARED_WORDS.has(word));
      if (hasOwnWords && others.some((other) => texts[other][key] === text)) note("copied");
      for (const other of others) if (MARKS[other]?.test(prose(text))) note(`reads as ${other}`);
    }
  }
  return faults;
}

test("each language has every text, with its placeholders, in its own words", () => {
  assert.deepEqual(faultsOf(TEXTS), []);
});

test("each kind of fault is noticed", () => {
  const en = { a: "Spin", b: "Level {level}", c: "Shuffle", d: "Find the word" };
  const tr = { b: "Bölüm {seviye}", c: "Shuffle", d: "Find the kelime" };
  assert.deepEqual(faultsOf({ en, tr }), [
    "en c: copied",
    "tr a: missing",
    "tr b: placeholders",
    "tr c: copied",
    "tr d: reads as en",
  ]);
});

test("every key that the code names has a text", () => {
  const sources = readdirSync(RUNTIME, { recursive: true }).filter((path) => path.endsWith(".js"));
  const keys = sources.flatMap((path) =>
    [...read(path).matchAll(/\bt\(\s*"([\w.]+)"/g)].map((m) => m[1]),
  );
  assert.ok(keys.length > 50);
  assert.deepEqual(
    keys.filter((key) => !(key in TEXTS.en)),
    [],
  );
});

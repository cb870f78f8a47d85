import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { translator } from "../../runtime/shell/text.js";

const RUNTIME = new URL("../../runtime/", import.meta.url);
const read = (path) => readFileSync(new URL(path, RUNTIME), "utf8");
const TEXTS = Object.fromEntries(
  readdirSync(new URL("text/", RUNTIME)).map((name) => [
    name.replace(".json", ""),
    JSON.parse(read(`text/${name}`)),
  ]),
);

// Small words that only English has.
const ENGLISH = /(?<![\p{L}'’])(the|and|you|your|with|of|is|word|words|coins)(?!\p{L})/iu;
// Words that another language really shares with English.
const SHARED_WORDS = new Set(["Normal", "Level"]);
const PLURAL_FORM = /\.(one|few|many)$/;

const placeholders = (text) => [...new Set(text.match(/\{[^}]*\}|[{}]/g))].sort();
const prose = (text) => text.replace(/\{\w+\}/g, "");

/** Every fault of a set of text files, as "language key: fault". */
function faultsOf(texts) {
  const { en, ...others } = texts;
  const faults = [];
  for (const [language, strings] of Object.entries(others)) {
    for (const key of new Set([...Object.keys(en), ...Object.keys(strings)])) {
      const text = strings[key];
      const note = (fault) => faults.push(`${language} ${key}: ${fault}`);
      if (!text?.trim()) {
        note("missing");
        continue;
      }
      // A plural form may show its count, or say it in words as the English does.
      const models = [en[key], en[key.replace(PLURAL_FORM, "")]].filter(Boolean);
      if (
        models.length &&
        !models.some((model) => `${placeholders(model)}` === `${placeholders(text)}`)
      )
        note("placeholders");
      const words = prose(text).match(/\p{L}{3,}/gu) ?? [];
      if (text === en[key] && words.some((word) => !SHARED_WORDS.has(word))) note("copied");
      if (ENGLISH.test(prose(text))) note("reads as en");
    }
  }
  return faults;
}

test("each language has every text, with its placeholders, in its own words", () => {
  assert.deepEqual(faultsOf(TEXTS), []);
});

test("Russian has the form for a few wherever it has the form for one", () => {
  const forms = (form) => Object.keys(TEXTS.ru).filter((key) => key.endsWith(form));
  assert.deepEqual(
    forms(".few"),
    forms(".one").map((key) => key.replace(/one$/, "few")),
  );
  const t = translator(TEXTS.ru, "ru");
  assert.deepEqual(
    [1, 3, 11, 21].map((count) => t("daily.days", { count })),
    ["1 день", "3 дня", "11 дней", "21 день"],
  );
});

test("no language has one word for the combo and the daily streak", () => {
  const stems = (text) =>
    prose(text)
      .toLowerCase()
      .match(/(?<!\p{L})\p{L}{4}/gu) ?? [];
  for (const [language, texts] of Object.entries(TEXTS)) {
    const combo = stems(`${texts["level.combo"]} ${texts["help.combo"].split(":")[0]}`);
    const shared = stems(texts["daily.streak"]).filter((stem) => combo.includes(stem));
    assert.deepEqual(shared, [], language);
  }
});

test("each kind of fault is noticed", () => {
  const en = { a: "Spin", b: "Level {level}", c: "Shuffle", d: "Find the word" };
  const tr = { b: "Bölüm {seviye}", c: "Shuffle", d: "Find the kelime" };
  assert.deepEqual(faultsOf({ en, tr }), [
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

import assert from "node:assert/strict";
import { test } from "node:test";

import { capital, lowerCase, parseAtlas, parseWords } from "../../runtime/shell/formats.js";
import { seasonOf } from "../../runtime/shell/season.js";
import { translator } from "../../runtime/shell/text.js";

const TURKISH = { upper: "AIİSŞ", lower: "aıisş", fold: { â: "A" } };

test("keys become the pack's own capitals", () => {
  const keys = ["i", "ı", "İ", "I", "â", "s\u0327", "q", "Enter", ""];
  assert.deepEqual(
    keys.map((key) => capital(TURKISH, key)),
    ["İ", "I", "İ", "I", "A", "Ş", null, null, null],
  );
  assert.equal(lowerCase(TURKISH, "ISİŞ"), "ısiş");
});

test("empty word lists are empty", () => {
  const { byId, vulgar } = parseWords("", "");
  assert.deepEqual([byId.size, vulgar.size], [0, 0]);
});

test("an atlas is read across pages, with frames and nine-patches", () => {
  const page = (name) =>
    `\n${name}\nsize: 64,64\nformat: RGBA8888\nfilter: Linear,Linear\nrepeat: none\n`;
  const region = (name, rotate, extra, index) =>
    `${name}\n  rotate: ${rotate}\n  xy: 2, 3\n  size: 8, 9\n${extra}  orig: 10, 12\n  offset: 1, 2\n  index: ${index}\n`;
  const text =
    page("a.png") +
    region("coin", true, "", 3) +
    page("b.png") +
    region("panel", false, "  split: 1, 2, 3, 4\n", -1);
  const common = { xy: [2, 3], size: [8, 9], orig: [10, 12], offset: [1, 2] };
  assert.deepEqual(parseAtlas(text), [
    { name: "coin_3", page: "a.png", rotate: true, ...common },
    { name: "panel", page: "b.png", rotate: false, split: [1, 2, 3, 4], ...common },
  ]);
});

test("text takes plurals and the language's numbers, and values stay as they are", () => {
  const t = translator({ coins: "{count} {name}s", "coins.one": "{count} {name}" }, "tr");
  assert.equal(t("coins", { count: 1, name: "$&{count}" }), "1 $&{count}");
  assert.equal(t("coins", { count: 12500, name: "x" }), "12.500 xs");
});

test("the title follows the season", () => {
  const seasons = {
    halloween: ["2026-10-24", "2026-11-01"],
    thanksgiving: ["2026-11-23", "2026-11-29", "2029-11-22", "2024-11-28", "2024-12-01"],
    new_year: ["2026-12-24", "2027-01-06"],
    default: ["2026-10-23", "2026-11-22", "2026-11-30", "2029-11-26", "2027-01-07", "2026-07-01"],
  };
  for (const [season, days] of Object.entries(seasons)) {
    for (const day of days) assert.equal(seasonOf(new Date(`${day}T12:00`)), season, day);
  }
});

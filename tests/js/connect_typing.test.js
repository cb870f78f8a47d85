import assert from "node:assert/strict";
import { test } from "node:test";

import { parseWords } from "../../runtime/shell/formats.js";
import { Player } from "./connect_table.js";

function turkish() {
  const words = parseWords("1:ÇABA:2:BACA:3:ACI:4:AÇI:5:BAÇ", "");
  return new Player({ words, file: { a: ["1,0,3", "3,0,0"], d: ["2,5,3"], o: "6,4,ÇABACI" } });
}

function type(player, text) {
  player.move({ type: "typed", text });
  const [event] = player.events;
  return `${event.type} ${event.text ?? event.word.text}`;
}

test("plain keys give the marked letters where that makes a new word", () => {
  const player = turkish();
  assert.deepEqual(
    ["CABA", "BAC", "ACİ", "ACİ", "ACİ", "BACA"].map((keys) => type(player, keys)),
    ["word ÇABA", "bonus BAÇ", "word ACI", "bonus AÇI", "repeat ACI", "word BACA"],
  );
});

test("a marked key never stands for the plain letter", () => {
  assert.equal(type(turkish(), "BAÇA"), "wrong BAÇA");
});

test("a key that the dial lacks scores nothing and breaks no combo", () => {
  const player = new Player();
  player.spell("RATE");
  assert.deepEqual([type(player, "SEXAT"), type(player, "SEATT")], ["stray SEXAT", "stray SEATT"]);
  assert.equal(player.round.combo, 1);
});

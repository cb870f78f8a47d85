import { readFileSync } from "node:fs";

import { newRound, submit } from "../../runtime/guess/rules/round.js";

export const readJson = (path) => JSON.parse(readFileSync(new URL(path, import.meta.url), "utf8"));
export const settings = readJson("../../runtime/guess/settings.json");

export const start = (answer, difficulty = "normal") =>
  newRound({ id: "a-round-id", date: null, difficulty, answer });

export const play = (round, ...words) =>
  words.reduce(
    (last, typed) => (last.outcome ? last : submit(settings, { ...last, typed }, () => true).round),
    round,
  );

import { ECONOMY } from "./economy.js";
import { solvedWords } from "./rules/board.js";
import { boosterFacts } from "./rules/boosters.js";
import { severalTiles } from "./rules/hints.js";
import { LESSONS } from "./rules/lessons.js";

/**
 * What the coach says during a tutorial, and where it points.
 * @param {import("./game.js").Game} game
 * @returns {import("./view/coach.js").Advice | null}
 */
export function lessonAdvice(game) {
  const { app, board, dial, level, round, tools } = game;
  const { booster, lesson } = round;
  if (!lesson || !LESSONS.includes(lesson)) return null;
  const dismiss = () => game.act({ type: "endLesson" });

  if (lesson === "dial") {
    const solved = solvedWords(level, round);
    const word = level.words.find((word) => !solved.includes(word))?.text ?? level.dial;
    const text = app.t("lesson.dial", { word });
    return { text, dismiss, target: dial.element, route: dial.route(word) };
  }
  if (lesson === "theme") return { text: app.t("lesson.theme"), dismiss };
  if (lesson === "wheel") return { text: app.t("lesson.wheel"), dismiss, target: game.wheel };
  if (booster?.kind === lesson) {
    if (booster.kind === "ufo" && booster.leavesAt === null)
      return { text: app.t("lesson.ufo_soon"), dismiss };
    const target = booster.kind === "ufo" ? game.ufo.element : board.tile(booster.cell);
    const text = app.t(`lesson.${lesson}`, boosterFacts(booster.kind));
    return { text, dismiss, target, isNotForTapping: booster.kind !== "ufo" };
  }
  const values = { count: severalTiles(level.number), coins: ECONOMY.rewards.rocket_tile };
  const target = Object.entries(tools.buttons).find(([tool]) => tool === lesson)?.[1];
  if (!target) return null;
  const isHint = lesson in ECONOMY.prices;
  const text = isHint
    ? `${app.t(`about.${lesson}`, values)} ${app.t("lesson.free")}`
    : app.t(`lesson.${lesson}`);
  return { text, dismiss, target };
}

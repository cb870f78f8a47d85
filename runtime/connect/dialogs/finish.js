import { dateText, today } from "../../shell/dates.js";
import { el } from "../../shell/dom.js";
import { confetti } from "../../shell/motion.js";
import { sprite } from "../../shell/sprites.js";
import { chapterAt, chaptersOf, nameOf } from "../rules/chapters.js";
import { diaryIn } from "../rules/save.js";
import { streakOf } from "../rules/schedule.js";
import { meter } from "../view/meter.js";
import { hero, showWithPays } from "./parts.js";
import { wordChips } from "./words.js";

/**
 * @typedef {import("../view/bar.js").Wallet} Wallet
 * @typedef {import("../course.js").Course} Course
 *
 * @typedef {object} Ending What the dialog says of the level's place.
 * @property {string} [title]
 * @property {string} picture
 * @property {import("../../shell/dom.js").Child[]} progress
 * @property {string} action
 */

/**
 * Celebrates a level's end, and settles when the player moves on.
 * @param {Wallet} wallet
 * @param {Course} course
 * @param {import("../rules/level.js").Level} level
 * @param {import("../rules/places.js").Pay[]} pays
 */
export function showFinish(wallet, course, level, pays) {
  const { app } = wallet;
  const { title, picture, progress, action } = ENDINGS[course.place.kind](wallet, course);
  const words = level.words.map(({ text }) => text).sort((a, b) => a.length - b.length);
  const closed = showWithPays(wallet, pays, (rows) => ({
    title: title ?? app.t("level.done", { level: level.number }),
    className: "finish",
    body: [hero(picture), ...progress, ...rows, wordChips(app, course.pack, words, course.theme)],
    actions: [{ label: action, value: "next" }],
  }));
  confetti();
  return closed;
}

const quiet = (/** @type {string} */ text) => el("p", { class: "quiet" }, text);

/** @type {(wallet: Wallet, course: Course) => Ending} */
function campaignEnding({ app: { t } }, { base, pack, number }) {
  const chapters = chaptersOf(base.manifest);
  const chapter = chapterAt(chapters, number);
  const name = nameOf(chapter, t);
  const [done, count] = [number - chapter.first + 1, chapter.last - chapter.first + 1];
  const next = chapters[chapters.indexOf(chapter) + 1];
  const isLast = number >= pack.manifest.levels;
  return {
    picture: done === count ? "trophy" : "star",
    progress: [
      el("p", { class: "result" }, t("map.chapter_place", { name, done, count })),
      el("div", { class: "chapter-meter" }, meter(name, done, count)),
      isLast ? quiet(t("level.last")) : outlook(t, count - done, next),
    ],
    action: t(isLast ? "level.finish" : "level.next"),
  };
}

/** @type {(wallet: Wallet, course: Course) => Ending} */
function runEnding({ app: { t } }, { pack, number, title }) {
  const { levels } = pack.manifest;
  const left = levels - number;
  return {
    picture: left ? "star" : "gift",
    progress: [
      el("p", { class: "result" }, left ? title : t("map.chapter_done", { name: title })),
      el("div", { class: "row" }, meter(title, number, levels), `${number} / ${levels}`),
    ],
    action: t(left ? "level.next" : "level.finish"),
  };
}

/** @type {(wallet: Wallet, course: Course) => Ending} */
function dayEnding({ app: { locale, t }, progress }, { pack, date = "" }) {
  const { solved } = diaryIn(progress.save, pack.language);
  const streak = t("daily.streak", { count: streakOf(solved, today()) });
  return {
    title: t("daily.done"),
    picture: "trophy",
    progress: [
      quiet(dateText(date, locale, { dateStyle: "full" })),
      solved[date] === "on time" && el("p", { class: "streak" }, sprite("flame"), streak),
    ],
    action: t("daily.calendar"),
  };
}

/** @type {(wallet: Wallet, course: Course) => Ending} */
function replayEnding({ app: { t } }, { date }) {
  return {
    title: date && t("daily.done"),
    picture: "star",
    progress: [quiet(t("map.unpaid"))],
    action: t(date ? "daily.calendar" : "map.title"),
  };
}

const ENDINGS = {
  campaign: campaignEnding,
  preview: runEnding,
  run: runEnding,
  day: dayEnding,
  replay: replayEnding,
};

/**
 * @param {import("../../shell/text.js").Translate} t
 * @param {number} left The levels still to play in the chapter.
 * @param {import("../rules/chapters.js").Chapter | undefined} next
 */
function outlook(t, left, next) {
  if (next?.picture) return quiet(left ? t("level.to_go", { count: left }) : t("level.scenery"));
  return left > 0 && quiet(t("level.left", { count: left }));
}

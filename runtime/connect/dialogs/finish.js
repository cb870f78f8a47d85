import { dateText, today } from "../../shell/dates.js";
import { el } from "../../shell/dom.js";
import { confetti } from "../../shell/motion.js";
import { sprite } from "../../shell/sprites.js";
import { chapterAt, chaptersOf } from "../rules/chapters.js";
import { diaryIn } from "../rules/save.js";
import { streakOf } from "../rules/schedule.js";
import { SETTINGS } from "../settings.js";
import { centreOf } from "../view/effects.js";
import { meter } from "../view/meter.js";
import { hero } from "./parts.js";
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
 * @param {{coins: number, reward: number}} pay
 */
export function showFinish(wallet, course, level, { coins, reward }) {
  const { app, purse } = wallet;
  const { t } = app;
  const { title, picture, progress, action } = ENDINGS[course.place.kind](wallet, course);
  const pays = [
    { label: t(course.date ? "daily.reward" : "event.reward"), count: reward },
    { label: t("level.combo"), count: coins },
  ]
    .filter(({ count }) => count > 0)
    .map((pay) => ({
      ...pay,
      sum: el("span", { class: "cost" }, sprite("coin"), `+${pay.count}`),
    }));
  const words = level.words.map(({ text }) => text).sort((a, b) => a.length - b.length);
  const dialog = app.dialogs.show({
    title: title ?? t("level.done", { level: level.number }),
    className: "finish",
    dismissible: false,
    body: [
      hero(picture),
      ...progress,
      ...pays.map(({ label, sum }) => el("div", { class: "row" }, label, sum)),
      wordChips(app, course.pack, words, course.theme),
    ],
    actions: [{ label: action, value: "next" }],
  });
  confetti();
  for (const { count, sum } of pays) purse.collect(count, [centreOf(sum)]);
  return dialog.closed;
}

const quiet = (/** @type {string} */ text) => el("p", { class: "quiet" }, text);

/** @type {(wallet: Wallet, course: Course) => Ending} */
function campaignEnding({ app: { t } }, { base, pack, number }) {
  const { levels } = SETTINGS.backgrounds;
  const done = ((number - 1) % levels) + 1;
  const left = pack.manifest.levels - number;
  const length = Math.min(levels, done + left);
  const steps = Array.from({ length }, (_, i) => el("i", { class: i < done && "done" }));
  const { name, first, last } = chapterAt(chaptersOf(base.manifest), number);
  const place = { name: name ?? "", done: number - first + 1, count: last - first + 1 };
  const chapter = t(number === last ? "map.chapter_done" : "map.chapter_place", place);
  return {
    picture: done === length ? "trophy" : "star",
    progress: [
      name && el("p", { class: "result" }, chapter),
      el("div", { class: "steps", "aria-hidden": "true" }, ...steps),
      quiet(outlook(t, left, levels - done)),
    ],
    action: t(left ? "level.next" : "level.finish"),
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
 * @param {number} left The levels still to play in the pack.
 * @param {number} leftInView Those with this background, were the pack long enough.
 */
function outlook(t, left, leftInView) {
  if (left === 0) return t("level.last");
  if (left <= leftInView) return t("level.left", { count: left });
  return leftInView ? t("level.to_go", { count: leftInView }) : t("level.scenery");
}

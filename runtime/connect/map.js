/** The map of the campaign, an event or a children's pack: a trail of levels for each chapter. */

import { moveByArrows } from "../shell/arrows.js";
import { setBackdrop } from "../shell/backdrop.js";
import { today, watchDate } from "../shell/dates.js";
import { el, fill, loadStyles } from "../shell/dom.js";
import { toast } from "../shell/messages.js";
import { sprite } from "../shell/sprites.js";
import { nextLevelOf, routeTo } from "./course.js";
import { ECONOMY } from "./economy.js";
import { keepLevelsAhead, range } from "./levels.js";
import { eventsOf } from "./offers.js";
import { chapterAt, chaptersOf, nameOf } from "./rules/chapters.js";
import { payRun } from "./rules/places.js";
import { daysLeft } from "./rules/schedule.js";
import { pictureOf, sceneryOf } from "./scenery.js";
import { homeBar, openWallet } from "./view/bar.js";
import { meter } from "./view/meter.js";
import { Pager } from "./view/pager.js";

/**
 * @typedef {import("../shell/app.js").App} App
 * @typedef {import("./course.js").Course} Course
 * @typedef {import("./rules/chapters.js").Chapter & {name: string}} Chapter
 */

const STOPS_A_ROW = 4;
// A chapter may have thousands of levels, and locked ones only need to show that it goes on.
const MOST_LOCKED_STOPS = 60;

/** @type {import("../shell/app.js").ScreenModule["open"]} */
export async function open(app, signal) {
  const { details, t } = app;
  const wallet = openWallet(app, signal);
  const course = await nextLevelOf(app, details.get("pack"));
  if (!course) return "title";
  payOwed(wallet, course);
  const chapters = chaptersFor(app, course);
  const wanted = Math.min(Number(details.get("level")) || course.number, course.number);
  let chapter = /** @type {Chapter} */ (chapterAt(chapters, wanted));
  await loadStyles("connect/map.css");

  const trail = el("div", { class: "trail" });
  const banner = el(chapters.length > 1 ? "button" : "div", { class: "banner" });
  const turnTo = (/** @type {Chapter} */ next) => {
    chapter = next;
    render()?.scrollIntoView({ block: "center" });
  };
  if (chapters.length > 1) {
    banner.ariaHasPopup = "dialog";
    banner.addEventListener("click", () => showChapters(app, course, chapters, turnTo));
  }
  const pager = new Pager(banner, [t("map.before"), t("map.after")], (step) =>
    turnTo(chapters[chapters.indexOf(chapter) + step]),
  );

  /** Returns the stop to start from. */
  const render = () => {
    const { name, first, last, line } = chapter;
    const focus = Math.min(Math.max(wanted, first), last);
    sceneryOf({ ...course, number: focus }).then((path) => {
      // The player may have turned to another chapter while the picture was on its way.
      if (!signal.aborted && chapter.first === first) setBackdrop(path);
    });
    const heading = [el("h1", {}, name), line && el("span", { class: "line" }, line)];
    fill(banner, ...heading, ...progressIn(course, chapter), timeLeft(app, course));
    pager.render(chapter !== chapters[0], chapter !== chapters.at(-1));
    const lastShown = Math.min(last, Math.max(first, course.number) + MOST_LOCKED_STOPS);
    const stops = range(first, lastShown).map((level) => stopButton(app, course, level));
    moveByArrows(stops, stops[focus - first]);
    const all = [...stops, ...(lastShown === last ? prize(app, course, last) : [])];
    const rows = range(0, Math.ceil(all.length / STOPS_A_ROW) - 1).map((row) =>
      all.slice(row * STOPS_A_ROW, (row + 1) * STOPS_A_ROW).map((stop) => el("span", {}, stop)),
    );
    fill(trail, ...rows.map((row) => el("div", {}, ...row)));
    return stops[focus - first];
  };
  const start = render();
  watchDate(() => app.reopen(), signal);
  keepLevelsAhead(app, signal);
  const shown = () => {
    start.scrollIntoView({ block: "center" });
    start.focus();
  };
  const element = el("div", { class: "map" }, homeBar(wallet, signal), pager.element, trail);
  return { element, isAtRest: true, shown };
}

/**
 * An event that has been shortened may end behind a player, who then has no last level to pay them.
 * @param {import("./view/bar.js").Wallet} wallet
 * @param {Course} course
 */
function payOwed({ app, progress }, { place }) {
  const { save } = progress;
  const count = place.kind === "run" && payRun(save, place);
  if (!count) return;
  progress.save = save;
  toast(app.t("gift.received", { count }));
}

/**
 * @param {App} app
 * @param {Course} course
 * @returns {Chapter[]}
 */
function chaptersFor({ t }, { base: { manifest }, place, title }) {
  if (place.kind !== "campaign" && !manifest.chapters?.length) {
    return [{ name: title, first: 1, last: manifest.levels }];
  }
  return chaptersOf(manifest).map((chapter) => ({ ...chapter, name: nameOf(chapter, t) }));
}

/**
 * @param {Course} course
 * @param {Chapter} chapter
 */
function progressIn({ number }, { name, first, last }) {
  const count = last - first + 1;
  const done = Math.min(Math.max(0, number - first), count);
  return [meter(name, done, count), el("b", {}, `${done} / ${count}`)];
}

/**
 * @param {App} app
 * @param {Course} course
 */
function timeLeft(app, { base }) {
  const event = eventsOf(app).find(({ name }) => name === base.name);
  const count = event && daysLeft(event, today());
  return count ? el("small", {}, sprite("icon_clock"), app.t("event.days_left", { count })) : null;
}

/**
 * @param {App} app
 * @param {Course} course
 * @param {number} level
 */
function stopButton(app, { number }, level) {
  const isSolved = level < number;
  const name = app.t("title.play", { level });
  const details = { pack: app.details.get("pack"), again: isSolved ? level : null };
  const attributes = {
    class: `stop ${isSolved ? "solved" : ""}`,
    "aria-label": isSolved ? app.t("map.solved", { name }) : name,
    "aria-current": level === number && "step",
    disabled: level > number,
    onclick: () => app.go(routeTo("connect", details)),
  };
  const mark = level !== number && sprite(isSolved ? "star" : "icon_lock");
  return el("button", attributes, String(level), mark);
}

/**
 * The reward at the end of a campaign's chapter, or of an event's trail.
 * @param {App} app
 * @param {Course} course
 * @param {number} last The chapter's last level.
 */
function prize({ t }, { place, number }, last) {
  const isEventsEnd = place.kind === "run" && last === place.levels;
  if (!isEventsEnd && place.kind !== "campaign") return [];
  const count = isEventsEnd ? place.reward : ECONOMY.rewards.chapter;
  if (!count) return [];
  const isWon = number > last;
  const sum = isWon ? [sprite("icon_check")] : [sprite("coin"), String(count)];
  const reason = t(isEventsEnd ? "event.reward" : "map.chapter_reward");
  const label = `${reason}: ${t("prize.coins", { count })}`;
  const attributes = { class: "goal", role: "img", "aria-label": label };
  return [el("div", attributes, sprite(isWon ? "trophy" : "gift"), el("b", {}, ...sum))];
}

/**
 * @param {App} app
 * @param {Course} course
 * @param {Chapter[]} chapters
 * @param {(chapter: Chapter) => void} turnTo
 */
function showChapters({ dialogs, t }, course, chapters, turnTo) {
  const current = chapterAt(chapters, course.number);
  const rows = chapters.map((chapter) => {
    const onclick = () => {
      dialog.close();
      turnTo(chapter);
    };
    const attributes = { class: "row chapter", autofocus: chapter === current, onclick };
    const name = el("span", { class: "name" }, chapter.name);
    return el(
      "button",
      attributes,
      thumbnail(course, chapter),
      name,
      ...progressIn(course, chapter),
    );
  });
  const dialog = dialogs.show({ title: t("map.chapters"), body: rows });
  dialog.element.querySelector("[autofocus]")?.scrollIntoView({ block: "center" });
}

/**
 * A chapter that the player has not reached shows a lock, so its picture is not downloaded.
 * @param {Course} course
 * @param {Chapter} chapter
 */
function thumbnail({ base, number }, { first, picture }) {
  if (!picture) return null;
  if (first > number) return el("span", { class: "thumbnail" }, sprite("icon_lock"));
  const frame = el("span", { class: "thumbnail" });
  pictureOf(base, picture).then((src) => src && fill(frame, el("img", { src, alt: "" })));
  return frame;
}

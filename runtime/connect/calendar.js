/** The daily puzzles' screen: a month, the streak, and the way to today's puzzle. */

import { moveByArrows } from "../shell/arrows.js";
import { setBackdrop, titleScene } from "../shell/backdrop.js";
import { button } from "../shell/controls.js";
import { addDays, dateText, isDate, today, watchDate } from "../shell/dates.js";
import { el, fill, loadStyles } from "../shell/dom.js";
import { sprite } from "../shell/sprites.js";
import { routeTo } from "./course.js";
import { ECONOMY } from "./economy.js";
import { keepLevelsAhead, range } from "./levels.js";
import { listed } from "./offers.js";
import { diaryIn, isDatePaid } from "./rules/save.js";
import { puzzleOn, streakOf } from "./rules/schedule.js";
import { homeBar, openWallet } from "./view/bar.js";
import { Pager } from "./view/pager.js";

/** @typedef {import("../shell/app.js").App} App */

const firstOfMonth = (/** @type {string} */ date) => `${date.slice(0, 8)}01`;
const monthAfter = (/** @type {string} */ first) => firstOfMonth(addDays(first, 31));
const monthBefore = (/** @type {string} */ first) => firstOfMonth(addDays(first, -1));

/** @type {import("../shell/app.js").ScreenModule["open"]} */
export async function open(app, signal) {
  const { locale, t } = app;
  const hasPuzzle = (/** @type {string} */ date) =>
    date <= today() && puzzleOn(listed(app, "daily"), date) !== null;
  if (!hasPuzzle(today())) return "title";
  const wallet = openWallet(app, signal);
  setBackdrop(titleScene());
  await loadStyles("connect/calendar.css");

  const asked = app.details.get("day") ?? "";
  let month = firstOfMonth(isDate(asked) && hasPuzzle(asked) ? asked : today());
  const heading = el("h3", { "aria-live": "polite" });
  const pager = new Pager(heading, [t("daily.month_before"), t("daily.month_after")], (step) => {
    month = step > 0 ? monthAfter(month) : monthBefore(month);
    render();
  });
  const [grid, tally] = [el("div", { class: "month" }), el("div", { class: "row tally" })];
  const footer = el("footer");

  const render = () => {
    const { solved } = diaryIn(wallet.progress.save, app.pack.language);
    const dates = range(0, 30)
      .map((days) => addDays(month, days))
      .filter((date) => date < monthAfter(month));
    const days = dates.map((date) => dayButton(app, date, solved[date], hasPuzzle(date)));
    const column = (new Date(month).getUTCDay() - firstWeekday(locale) + 7) % 7;
    days[0].style.gridColumnStart = String(column + 1);
    moveByArrows(days, days[dates.indexOf(today())]);
    fill(grid, ...weekdays(locale), ...days);
    heading.textContent = dateText(month, locale, { month: "long", year: "numeric" });
    pager.render(hasPuzzle(addDays(month, -1)), hasPuzzle(monthAfter(month)));

    const streak = t("daily.streak", { count: streakOf(solved, today()) });
    const count = dates.filter((date) => date in solved).length;
    fill(
      tally,
      el("span", { class: "streak" }, sprite("flame"), streak),
      el("span", { class: "streak" }, sprite("star"), `${count} / ${dates.length}`),
    );
    // Once today's is solved, the button leads to the latest day of this month that is not.
    const due = [...dates, today()].filter((date) => hasPuzzle(date) && !(date in solved)).at(-1);
    fill(
      footer,
      today() in solved && el("p", { class: "quiet" }, t("daily.tomorrow")),
      due && playButton(wallet, due),
    );
  };
  render();
  const turnToToday = () => {
    if (!hasPuzzle(today())) return void app.replace("title");
    month = firstOfMonth(today());
    render();
  };
  watchDate(turnToToday, signal);
  wallet.progress.watchOtherTabs(render, signal);
  keepLevelsAhead(app, signal);

  const panel = el(
    "div",
    { class: "panel" },
    el("header", {}, el("h2", {}, t("daily.title"))),
    el("div", { class: "dialog-body" }, pager.element, grid, tally, streakGoal(app)),
    footer,
  );
  const element = el("div", { class: "calendar" }, homeBar(wallet, signal), panel);
  return { element, isAtRest: true, shown: () => footer.querySelector("button")?.focus() };
}

/**
 * @param {App} app
 * @param {string} date
 * @param {"on time" | "late" | undefined} solved
 * @param {boolean} isOpen
 */
function dayButton(app, date, solved, isOpen) {
  const day = dateText(date, app.locale, { day: "numeric", month: "long" });
  const attributes = {
    class: `day ${solved ? "solved" : ""} ${solved === "on time" ? "on-time" : ""}`,
    "aria-label": solved ? app.t("map.solved", { name: day }) : day,
    "aria-current": date === today() && "date",
    "data-date": date,
    disabled: !isOpen,
    onclick: () => app.go(routeTo("connect", { day: date })),
  };
  return el("button", attributes, String(Number(date.slice(8))));
}

/**
 * @param {import("./view/bar.js").Wallet} wallet
 * @param {string} date
 */
function playButton({ app, progress }, date) {
  const day = dateText(date, app.locale, { day: "numeric", month: "short" });
  const label = date === today() ? app.t("daily.play") : app.t("daily.catch_up", { day });
  const pay =
    !isDatePaid(progress.save, date) &&
    el("span", { class: "cost" }, sprite("coin"), `+${ECONOMY.rewards.daily}`);
  const play = () => app.go(routeTo("connect", { day: date }));
  return button([label, pay], play, date === today() ? "primary" : "secondary");
}

/** @param {import("../shell/app.js").App} app */
function streakGoal({ t }) {
  const goal = { days: ECONOMY.every.streak_days, coins: ECONOMY.rewards.streak };
  return goal.coins > 0 && el("p", { class: "quiet" }, t("daily.streak_goal", goal));
}

/** From 1 for Monday to 7 for Sunday, by the player's own region where the browser tells. */
function firstWeekday(/** @type {string} */ locale) {
  const own = navigator.languages.find((tag) => tag.startsWith(locale)) ?? locale;
  return /** @type {any} */ (new Intl.Locale(own)).getWeekInfo?.().firstDay ?? 1;
}

function weekdays(/** @type {string} */ locale) {
  const A_SUNDAY = "2023-01-01";
  return range(0, 6).map((column) => {
    const date = addDays(A_SUNDAY, firstWeekday(locale) + column);
    return el("small", { "aria-hidden": "true" }, dateText(date, locale, { weekday: "short" }));
  });
}

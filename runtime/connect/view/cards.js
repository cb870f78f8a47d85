/** The title screen's cards: today's puzzle, the events that are running, and children's packs. */

import { dateText, today, watchDate } from "../../shell/dates.js";
import { el, fill } from "../../shell/dom.js";
import { sprite } from "../../shell/sprites.js";
import { routeTo } from "../course.js";
import { listed, placeOf, runsOnOffer } from "../offers.js";
import { diaryIn, runIn } from "../rules/save.js";
import { daysLeft, puzzleOn, streakOf } from "../rules/schedule.js";

/** @typedef {import("./bar.js").Wallet} Wallet */

/**
 * They follow the date, and play in other tabs.
 * @param {Wallet} wallet
 * @param {AbortSignal} signal
 */
export function packCards(wallet, signal) {
  const element = el("div", { class: "cards" });
  const render = () =>
    fill(element, dailyCard(wallet), ...runsOnOffer(wallet.app).map((run) => runCard(wallet, run)));
  watchDate(render, signal);
  wallet.progress.watchOtherTabs(render, signal);
  render();
  return element;
}

/** @param {Wallet} wallet */
function dailyCard({ app, progress }) {
  const { locale, t } = app;
  const date = today();
  if (!puzzleOn(listed(app, "daily"), date)) return null;
  const { solved } = diaryIn(progress.save, app.pack.language);
  const count = streakOf(solved, date);
  const leaf = el(
    "span",
    { class: "leaf", "aria-hidden": "true" },
    el("small", {}, dateText(date, locale, { month: "short" })),
    dateText(date, locale, { day: "numeric" }),
  );
  const notes = [
    !(date in solved) && note(t("daily.new")),
    count > 0 && note(sprite("flame"), t("daily.days", { count })),
  ];
  return card(leaf, t("daily.title"), notes, date in solved, () => app.go("daily"));
}

/**
 * @param {Wallet} wallet
 * @param {import("../../shell/files.js").Listing} listing
 */
function runCard({ app, progress }, listing) {
  const { kind, levels, name, title } = listing;
  const done = Math.min(runIn(progress.save, placeOf(listing).key).level - 1, levels);
  const count = kind === "event" ? daysLeft(listing, today()) : 0;
  const picture = el(
    "span",
    { class: "emblem" },
    sprite(count ? "gift" : "monster"),
    el("small", {}, `${done}/${levels}`),
  );
  const text = count ? app.t("event.days_left", { count }) : app.t("kids.note");
  return card(picture, title, [note(text)], done === levels, () =>
    app.go(routeTo("map", { pack: name })),
  );
}

/** @param {import("../../shell/dom.js").Child[]} parts */
const note = (...parts) => el("small", {}, ...parts);

/**
 * @param {HTMLElement} picture
 * @param {string} title
 * @param {import("../../shell/dom.js").Child[]} notes
 * @param {boolean} isDone
 * @param {() => void} onclick
 */
function card(picture, title, notes, isDone, onclick) {
  return el(
    "button",
    { type: "button", class: "button plain card", onclick },
    picture,
    el("span", {}, el("b", {}, title), ...notes),
    isDone && sprite("icon_check", "done"),
  );
}

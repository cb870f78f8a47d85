import { button } from "../../shell/controls.js";
import { el, fill } from "../../shell/dom.js";
import { drawOnChange } from "../game.js";
import { askForProfile, showProfile } from "./profile.js";

/**
 * @typedef {import("../game.js").Game} Game
 * @typedef {import("../scoreboard.js").Place} Place
 */

// Often enough to see a server come back, and far below its limit of requests.
const REFRESH_MS = 3000;

/** The top ten and the player's own rank, with the way to a profile. */
export function showRanking(/** @type {Game} */ game) {
  const { app, player, t } = game;
  /** @type {Place[] | "loading" | "unavailable"} */
  let top = "loading";
  const list = el("div", { class: "guess-ranking", "aria-live": "polite" });
  const links = el("div", { class: "links" });
  const dialog = app.dialogs.show({ title: t("guess.ranking"), body: [list, links] });

  const load = async () => {
    top = (await player.scoreboard?.top().catch(() => null)) ?? "unavailable";
    draw();
  };
  // Side by side, so that a server that hangs is waited for once.
  const refresh = async () => {
    const isWaiting = player.unsent > 0;
    const synced = player.sync();
    await load();
    if (!isWaiting || top === "unavailable") return;
    await synced;
    await load();
  };
  const keepFresh = async () => {
    while (dialog.element.isConnected) {
      if (!document.hidden) await refresh();
      await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
    }
  };
  const signIn = (/** @type {"create" | "recover"} */ way) => async () => {
    if (await askForProfile(game, way)) await refresh();
  };
  const create = button(t("guess.profile.create"), signIn("create"));
  const recover = button(t("guess.profile.recover"), signIn("recover"), "plain");
  const own = button(t("guess.profile"), () => showProfile(game), "plain");
  fill(links, create, recover, own);

  const draw = () => {
    const { profile, unsent, totals } = player;
    const places = typeof top === "string" ? [] : top;
    const isListed = places.some(({ name }) => name === profile?.name);
    const { name = "", isRemoved = false } = profile ?? {};
    const mine = profile?.token && !isListed ? [{ ...profile, points: totals.points }] : [];
    const notes = [
      typeof top === "string" ? t(`guess.ranking.${top}`) : !top.length && t("guess.ranking.empty"),
      isRemoved && t("guess.ranking.removed", { name }),
      profile && !profile.token && !isRemoved && t("guess.ranking.signed_out"),
      profile && !isRemoved && unsent > 0 && t("guess.ranking.unsent", { count: unsent }),
    ];
    const fresh = el(
      "div",
      {},
      el("ol", {}, ...[...places, ...mine].map((place) => placeRow(game, place))),
      ...notes.map((note) => note && el("p", { class: "guess-note" }, note)),
    );
    // A screen reader would read it all out again.
    if (!fresh.isEqualNode(list.firstChild)) fill(list, fresh);
    own.hidden = !profile?.token;
    create.hidden = recover.hidden = !own.hidden;
  };
  drawOnChange(game, dialog, draw);
  keepFresh();
}

/**
 * @param {Game} game
 * @param {Place} place
 */
function placeRow({ app, player }, { rank, name, points }) {
  const isOwn = player.profile?.token && name === player.profile.name;
  return el(
    "li",
    { "data-rank": rank, "aria-current": isOwn ? "true" : null },
    el("b", {}, rank.toLocaleString(app.locale)),
    el("bdi", {}, name),
    el("span", {}, points.toLocaleString(app.locale)),
  );
}
